//! Takes the game through its history.

use std::ops::RangeInclusive;

use destructure_desktop::remote::{Bytes, Many, PackId, Request};
use destructure_engine::math::Vec2;

use super::history::{Assets, Change, Snapshot};
use super::{Result, Timeline};
use crate::runner::Failure;

const TICKS_A_SNAPSHOT: u32 = 60;

impl Timeline {
    /// Brings the game to a tick and its changes, as it was played. Gives its assets.
    pub(super) fn work_out(&mut self, tick: u32) -> Result<Assets> {
        self.runner.tidy();
        let nearest = self.history.snapshots.range(..=tick).next_back();
        let (from, assets) = match nearest.map(|(&from, snapshot)| (from, snapshot.clone())) {
            Some((from, snapshot)) => self.restore(&snapshot).map(|()| (from, snapshot.assets))?,
            None => {
                let pack = self.load(&self.history.first.clone())?;
                self.runner
                    .tell(Request::PowerOn(pack, Bytes(self.save.clone())))
                    .inspect_err(|_| self.lose(0))?;
                (0, self.history.first.clone())
            }
        };
        let assets = self.apply_changes(from, assets)?;
        self.follow(from..=tick, assets).map(|(assets, _)| assets)
    }

    /// Goes on from the first of these ticks to the last. Gives its assets, and the hero's path.
    pub(super) fn follow(
        &mut self,
        ticks: RangeInclusive<u32>,
        mut assets: Assets,
    ) -> Result<(Assets, Vec<Vec2>)> {
        let (mut tick, last) = ticks.into_inner();
        let mut path = Vec::new();
        while tick < last {
            let change = self.history.changes.range(tick + 1..=last).next();
            let stop = change.map_or(last, |(&at, _)| at);
            path.extend(self.advance(tick..=stop, &assets, false)?);
            (tick, assets) = (stop, self.apply_changes(stop, assets)?);
        }
        Ok((assets, path))
    }

    /// As [`follow`](Self::follow), where there is no change on the way. It leaves snapshots.
    pub(super) fn advance(
        &mut self,
        ticks: RangeInclusive<u32>,
        assets: &Assets,
        aloud: bool,
    ) -> Result<Vec<Vec2>> {
        let (mut tick, last) = ticks.into_inner();
        let mut path = Vec::new();
        while tick < last {
            let stop = (tick + 1).next_multiple_of(TICKS_A_SNAPSHOT).min(last);
            let run = Request::Run(Many(self.history.inputs(tick..stop)), aloud);
            let Many::<Vec2>(steps) = self.runner.ask(run).inspect_err(|_| self.lose(stop))?;
            path.extend(steps);
            tick = stop;
            if tick % TICKS_A_SNAPSHOT == 0 && !self.history.snapshots.contains_key(&tick) {
                let snapshot = self.snapshot(assets.clone())?;
                self.history.keep(tick, snapshot);
            }
        }
        Ok(path)
    }

    fn apply_changes(&mut self, tick: u32, mut assets: Assets) -> Result<Assets> {
        for change in self.history.changes.get(&tick).cloned().unwrap_or_default() {
            match change {
                Change::Move(body, centre) => self.runner.tell(Request::Move(body, centre))?,
                Change::Assets(new) => assets = self.adopt(new)?,
                Change::State(snapshot) => match self.restore(&snapshot) {
                    Ok(()) => assets = snapshot.assets,
                    // The code has changed again, and only the assets can be carried over.
                    Err(Failure::Refused(_)) => assets = self.adopt(snapshot.assets)?,
                    Err(crash) => return Err(crash),
                },
            }
        }
        Ok(assets)
    }

    pub(super) fn adopt(&mut self, assets: Assets) -> Result<Assets> {
        let pack = self.load(&assets)?;
        self.runner.tell(Request::Adopt(pack)).map(|()| assets)
    }

    pub(super) fn snapshot(&mut self, assets: Assets) -> Result<Snapshot> {
        let Bytes(state) = self.runner.ask(Request::Snapshot)?;
        Ok(Snapshot { assets, state: self.history.shelf.put(&state) })
    }

    pub(super) fn restore(&mut self, snapshot: &Snapshot) -> Result {
        let pack = self.load(&snapshot.assets)?;
        self.runner.tell(Request::Restore(pack, Bytes(snapshot.state.to_vec())))
    }

    pub(super) fn load(&mut self, assets: &Assets) -> Result<PackId> {
        self.runner.load(assets.id, || assets.bytes.to_vec()).map(|()| assets.id)
    }
}
