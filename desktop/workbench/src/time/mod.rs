//! Goes to any tick of a run, by restoring a snapshot and playing the input from there.
//!
//! The past is worked out with the assets that it was played with, so it stays as it was. The
//! newest assets are then laid over the tick that is shown, and enter the history only when play
//! goes on from there.

mod history;
mod shelf;
#[cfg(test)]
mod tests;
mod travel;

use std::ops::RangeInclusive;

use destructure_desktop::Picture;
use destructure_desktop::remote::{Bytes, Lens, Many, PackId, Request, Sight, Text};
use destructure_engine::input::Input;
use destructure_engine::math::Vec2;
use destructure_engine::physics::BodyId;
use destructure_engine::runtime::{CLOCK_HZ, FRAME_CYCLES};

use crate::runner::{Failure, Runner};
use history::{Assets, Change, History};

pub const TICKS_A_SECOND: f64 = CLOCK_HZ as f64 / FRAME_CYCLES as f64;
/// The memory that snapshots and old assets may take.
pub const BUDGET: usize = 64 << 20;
/// How far back a trail goes.
pub const TRAIL_TICKS: u32 = 180;

type Result<T = ()> = std::result::Result<T, Failure>;

/// A run, and the game at one tick of it.
pub struct Timeline {
    /// What the game finds saved at power-on.
    pub save: Vec<u8>,
    runner: Runner,
    history: History,
    newest: Assets,
    tick: u32,
    /// The assets that the history has at this tick. `None` if the game is not at it.
    played_with: Option<Assets>,
    /// The input from power-on that was being played when the game last crashed.
    fatal: Vec<Input>,
}

/// Where the hero's feet have been in the last seconds.
#[derive(Debug, Default)]
pub struct Trails {
    pub played: Vec<Vec2>,
    /// Where the same buttons take him with the newest assets, if that is elsewhere.
    pub redrawn: Vec<Vec2>,
}

/// How a moment was reached again with new code.
#[derive(Debug, PartialEq, Eq)]
pub enum Return {
    ByReplay,
    /// The input no longer leads there, but the state still reads.
    BySnapshot,
    /// Neither: the input was replayed, and has taken the hero somewhere else.
    Elsewhere,
}

impl Timeline {
    pub fn new(runner: Runner, pack: &[u8], budget: usize) -> Self {
        let history = History::new(pack, budget);
        let newest = history.first.clone();
        Self {
            save: Vec::new(),
            runner,
            history,
            newest,
            tick: 0,
            played_with: None,
            fatal: Vec::new(),
        }
    }

    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// The ticks that can be gone to.
    pub fn span(&self) -> RangeInclusive<u32> {
        self.history.start..=self.history.end()
    }

    /// The ticks after which the game was changed.
    pub fn marks(&self) -> impl Iterator<Item = u32> {
        self.history.changes.keys().copied()
    }

    pub fn bytes(&self) -> usize {
        self.history.shelf.bytes() + size_of_val(&self.history.inputs[..])
    }

    /// The input from power-on to this tick.
    pub fn inputs(&self) -> Vec<Input> {
        self.history.inputs(0..self.tick)
    }

    pub fn pack(&self) -> Vec<u8> {
        self.newest.bytes.to_vec()
    }

    /// Takes a new build of the assets, and says whether it differs from the last.
    pub fn set_pack(&mut self, pack: &[u8]) -> bool {
        if pack == self.pack() {
            return false;
        }
        let id = PackId(self.newest.id.0 + 1);
        self.newest = Assets { id, bytes: self.history.shelf.put(pack) };
        self.played_with = None;
        self.history.shelf.sweep();
        true
    }

    /// Goes to a tick, or as near to it as the history reaches.
    pub fn seek(&mut self, tick: u32) {
        let tick = tick.clamp(self.history.start, self.history.end());
        if std::mem::replace(&mut self.tick, tick) != tick {
            self.played_with = None;
        }
    }

    /// Plays on from this tick, in place of whatever followed it.
    pub fn play(&mut self, inputs: &[Input], aloud: bool) -> Result {
        let assets = self.branch()?;
        self.history.inputs.extend(inputs);
        self.played_with = None;
        let end = self.history.end();
        self.advance(self.tick..=end, &assets, aloud)
            .inspect_err(|_| self.history.cut(self.tick))?;
        (self.tick, self.played_with) = (end, Some(assets));
        self.history.forget_to_fit();
        Ok(())
    }

    /// Moves a body at this tick, which forgets whatever followed it.
    pub fn move_body(&mut self, body: BodyId, centre: Vec2) -> Result {
        self.branch()?;
        self.history.push(Change::Move(body, centre));
        // From the snapshot again, as the history keeps only the last move of a drag.
        self.played_with = None;
        Ok(())
    }

    pub fn look(&mut self, lens: Lens) -> Result<Sight> {
        self.arrive()?;
        self.runner.ask(Request::Look(lens)).inspect_err(|_| self.lose(self.tick))
    }

    pub fn trails(&mut self) -> Result<Trails> {
        let (from, to) = (self.trail_start(), self.tick);
        self.played_with = None;
        let assets = self.work_out(from)?;
        let (_, played) = self.follow(from..=to, assets)?;

        let assets = self.work_out(from)?;
        self.adopt_newest(&assets)?;
        let Many(redrawn) =
            self.runner.ask(Request::Run(Many(self.history.inputs(from..to)), false))?;
        // Dragging a body parts them too, which is not what is asked.
        let differs = assets.id != self.newest.id && redrawn != played;
        Ok(Trails { played, redrawn: if differs { redrawn } else { Vec::new() } })
    }

    pub fn trail_start(&self) -> u32 {
        self.tick.saturating_sub(TRAIL_TICKS).max(self.history.start)
    }

    /// Rewrites the history from a tick on, as the same input goes with the newest assets.
    pub fn replay_from(&mut self, tick: u32) {
        self.history.changes.split_off(&tick);
        self.history.snapshots.split_off(&(tick + 1));
        if tick == 0 {
            (self.history.first, self.history.start) = (self.newest.clone(), 0);
            self.history.snapshots.clear();
        } else {
            self.history.changes.insert(tick, vec![Change::Assets(self.newest.clone())]);
        }
        self.played_with = None;
    }

    /// Carries on with another build of the game's code.
    pub fn set_runner(&mut self, runner: Runner) -> Result<Return> {
        // The old code may be crashing, which is why there is new code.
        let before = self.look(Lens::default()).ok().zip(self.snapshot(self.newest.clone()).ok());
        (self.runner, self.played_with, self.history.start) = (runner, None, 0);
        self.history.snapshots.clear();

        let replayed = self.look(Lens::default());
        let Some((sight, snapshot)) = before else { return replayed.map(|_| Return::ByReplay) };
        let feet = |sight: &Sight| sight.hero().map(|hero| hero.rect.feet());
        if replayed.as_ref().is_ok_and(|replayed| feet(replayed) == feet(&sight)) {
            return Ok(Return::ByReplay);
        }
        // A snapshot can read back as nonsense, if fields of one size have changed places.
        self.played_with = None;
        let restored =
            self.restore(&snapshot).and_then(|()| self.runner.ask(Request::Look(Lens::default())));
        if replayed.is_ok() && restored.is_ok_and(|restored| feet(&restored) == feet(&sight)) {
            self.history.cut(self.tick);
            self.history.push(Change::State(snapshot));
            return Ok(Return::BySnapshot);
        }
        replayed.map(|_| Return::Elsewhere)
    }

    /// The text of a recording up to this tick, and whether it ends in the state that is shown.
    pub fn record(&mut self) -> Result<(String, bool)> {
        self.arrive()?;
        self.write_replay(self.inputs(), true)
    }

    /// The text of a replay that ends with the tick on which the game last crashed.
    pub fn record_crash(&mut self) -> Result<String> {
        self.write_replay(self.fatal.clone(), false).map(|(text, _)| text)
    }

    /// The picture of every `step`th tick since `from`, as it was played.
    pub fn film(&mut self, from: u32, step: usize) -> Result<Vec<Picture>> {
        let mut tick = from.max(self.history.start);
        self.played_with = None;
        let (mut assets, mut pictures) = (self.work_out(tick)?, Vec::new());
        for next in (tick..=self.tick).step_by(step) {
            (tick, assets) = (next, self.follow(tick..=next, assets)?.0);
            pictures.push(self.runner.ask::<Sight>(Request::Look(Lens::default()))?.picture());
        }
        Ok(pictures)
    }

    fn write_replay(&mut self, inputs: Vec<Input>, play: bool) -> Result<(String, bool)> {
        let pack = self.load(&self.newest.clone())?;
        let answer =
            self.runner.ask(Request::Record(pack, Bytes(self.save.clone()), Many(inputs), play));
        let (Text(text), same) = answer.inspect_err(|_| self.lose(self.tick))?;
        Ok((text, same))
    }

    /// Brings the game to this tick, under the newest assets. Gives those that it was played with.
    fn arrive(&mut self) -> Result<Assets> {
        if let Some(assets) = &self.played_with {
            return Ok(assets.clone());
        }
        let assets = self.work_out(self.tick)?;
        self.adopt_newest(&assets).inspect_err(|_| self.lose(self.tick))?;
        Ok(self.played_with.insert(assets).clone())
    }

    /// Makes what is shown the end of the history.
    fn branch(&mut self) -> Result<Assets> {
        let is_outdated = self.arrive()?.id != self.newest.id;
        self.history.cut(self.tick);
        if is_outdated {
            self.history.push(Change::Assets(self.newest.clone()));
        }
        Ok(self.played_with.insert(self.newest.clone()).clone())
    }

    fn adopt_newest(&mut self, present: &Assets) -> Result {
        if present.id != self.newest.id {
            self.adopt(self.newest.clone())?;
        }
        Ok(())
    }

    fn lose(&mut self, tick: u32) {
        (self.played_with, self.fatal) = (None, self.history.inputs(0..tick));
    }
}
