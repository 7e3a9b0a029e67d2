//! Goes to any tick of a run, by restoring a snapshot and playing the input from there.
//!
//! The past is replayed with the assets that it was played with, so it stays as it was. The newest
//! assets are then loaded into the tick that is shown, and enter the history only when play goes on
//! from there.

#[cfg(test)]
mod tests;

use std::ops::{Range, RangeInclusive};
use std::time::Instant;

use destructure_desktop::Picture;
use destructure_desktop::platform::remote::{
    Bytes, Client, Difference, Failure, InspectOptions, Inspection, PackId, Path, Ran, Request,
    Run, Sequence, Text, Value,
};
use destructure_engine::input::Input;
use destructure_engine::math::Vec2;
use destructure_engine::physics::BodyId;
use destructure_engine::runtime::{CLOCK_HZ, FRAME_CYCLES};
use destructure_engine::state::State;

use super::history::{Assets, Author, Carried, Change, Edit, History, Snapshot};
use super::observations::Observations;
use super::resumed::Resumed;

pub const TICKS_PER_SECOND: f64 = CLOCK_HZ as f64 / FRAME_CYCLES as f64;
/// The memory that snapshots and old assets may take.
pub const BUDGET: usize = 64 << 20;
/// How far back a trail goes.
pub const TRAIL_TICKS: u32 = 180;
/// How far back the plot goes, and the log is made whole.
pub const OBSERVED_TICKS: u32 = 600;
const TICKS_PER_SNAPSHOT: u32 = 60;
/// How many are carried over to new code. The ticks before them are played again from power-on.
const CARRIED_SNAPSHOTS: u32 = 12;

type Result<T = ()> = std::result::Result<T, Failure>;

/// A run, and the game at one tick of it.
pub struct Timeline {
    /// What the game finds saved at power-on.
    pub save: Vec<u8>,
    pub observations: Observations,
    /// What the game has said of reloading its assets, and nobody has taken.
    pub warnings: Vec<String>,
    client: Client,
    history: History,
    newest: Assets,
    tick: u32,
    /// The assets that the history has at this tick. `None` if the game is not at it.
    played_with: Option<Assets>,
    /// The input from power-on that was being played when the game last crashed.
    crash_inputs: Vec<Input>,
}

/// Where the hero's feet have been in the last seconds.
#[derive(Clone, Debug, Default)]
pub struct Trails {
    pub played: Vec<Vec2>,
    /// Where the same buttons take him with the newest assets, if that is elsewhere.
    pub redrawn: Vec<Vec2>,
}

/// A new value for a field of the game's state.
#[derive(Clone, Debug, PartialEq, Eq, State)]
pub struct FieldEdit {
    pub path: Path,
    pub value: Value,
    /// Whether it is one step to undo with the edit before it.
    pub continues_drag: bool,
}

/// What came of some ticks.
#[derive(Default)]
pub struct Played {
    pub sound: Vec<[i8; 2]>,
    /// The watched field before and after the last tick that changed it.
    pub change: Option<[Option<Value>; 2]>,
    feet: Vec<Vec2>,
}

impl Timeline {
    pub fn new(client: Client, pack: &[u8], budget: usize) -> Self {
        let history = History::new(pack, budget);
        let newest = history.first.clone();
        Self {
            save: Vec::new(),
            observations: Observations::default(),
            warnings: Vec::new(),
            client,
            history,
            newest,
            tick: 0,
            played_with: None,
            crash_inputs: Vec::new(),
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
        self.history.marks()
    }

    pub fn bytes(&self) -> usize {
        self.history.chunk_store.bytes() + size_of_val(&self.history.inputs[..])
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
        self.newest = Assets { id, bytes: self.history.chunk_store.put(pack) };
        self.played_with = None;
        self.history.chunk_store.sweep();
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
    pub fn play(&mut self, inputs: &[Input], with_sound: bool) -> Result<Played> {
        let assets = self.branch()?;
        self.history.inputs.extend(inputs);
        self.played_with = None;
        let end = self.history.end();
        let played = self
            .advance(self.tick..=end, &assets, with_sound)
            .inspect_err(|_| self.history.cut(self.tick))?;
        (self.tick, self.played_with) = (end, Some(assets));
        self.history.forget_to_fit();
        Ok(played)
    }

    /// Moves a body at this tick, which forgets whatever followed it.
    pub fn move_body(&mut self, body: BodyId, centre: Vec2) -> Result {
        self.branch()?;
        self.history.push(Change::Move(body, centre));
        // From the snapshot again, as the history keeps only the last move of a drag.
        self.played_with = None;
        Ok(())
    }

    /// Gives a field a value at this tick. The input that follows is kept, and may lead elsewhere.
    pub fn edit(&mut self, field: FieldEdit, author: Author<'_>) -> Result {
        let FieldEdit { path, value, continues_drag } = field;
        self.sync()?;
        self.played_with = None;
        // The history takes only what the game does.
        self.client.tell(Request::Set(path.clone(), value.clone()))?;
        let (assets, made) = (self.newest.clone(), Instant::now());
        let edit = Edit { path, value, assets, made, author: author.map(Into::into), at: made };
        self.history.add_edit(self.tick, edit, continues_drag);
        self.history.undone.retain(|(_, edit)| edit.author.as_deref() != author);
        self.observations.forget_from(self.tick + 1);
        Ok(())
    }

    pub fn next_undo(&self, author: Author<'_>) -> Option<&Edit> {
        self.history.last_edit(author).map(|(_, edit)| edit)
    }

    pub fn next_redo(&self, author: Author<'_>) -> Option<&Edit> {
        self.history.last_undone(author).map(|at| &self.history.undone[at].1)
    }

    pub fn undo(&mut self, author: Author<'_>) {
        self.rewrite(|history| history.undo(author));
    }

    pub fn redo(&mut self, author: Author<'_>) {
        self.rewrite(|history| history.redo(author));
    }

    fn rewrite(&mut self, change: impl FnOnce(&mut History) -> Option<u32>) {
        if let Some(tick) = change(&mut self.history) {
            self.observations.forget_from(tick + 1);
            self.played_with = None;
        }
    }

    pub fn inspect(&mut self, inspect_options: InspectOptions) -> Result<Inspection> {
        self.sync()?;
        let inspection = self.client.ask::<Inspection>(Request::Inspect(inspect_options));
        self.observations.note_drawn(self.client.take_log());
        if let Ok(Inspection { state: Some(state), .. }) = &inspection {
            self.observations.sample_again(self.tick, state);
        }
        inspection.inspect_err(|_| self.note_crash(self.tick))
    }

    /// The ticks that [`observe`](Self::observe) covers.
    pub fn observed(&self) -> RangeInclusive<u32> {
        self.tick.saturating_sub(OBSERVED_TICKS).max(self.history.start) + 1..=self.tick
    }

    /// Runs again those of the last seconds that have not run with this code, or with this field watched.
    pub fn observe(&mut self) -> Result {
        let Some(first) = self.observations.first_unseen(self.observed()) else { return Ok(()) };
        self.played_with = None;
        let ran =
            self.replay_to(first - 1).and_then(|it| self.replay_range(first - 1..=self.tick, it));
        // So that a crash in the past is met only once.
        ran.map(drop).inspect_err(|_| self.observations.note(first..=self.tick, &[], &[]))
    }

    pub fn trails(&mut self) -> Result<Trails> {
        let (from, to) = (self.trail_start(), self.tick);
        self.played_with = None;
        let assets = self.replay_to(from)?;
        let (_, played) = self.replay_range(from..=to, assets)?;

        let assets = self.replay_to(from)?;
        self.swap_to_newest(&assets)?;
        let Ran { feet: Sequence(redrawn), .. } = self.client.ask(self.run(from..to, false))?;
        // A dragged body makes the paths differ too, but only new assets are of interest.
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
        self.history.undone.clear();
        self.observations.forget_from(tick + 1);
        if tick == 0 {
            (self.history.first, self.history.start) = (self.newest.clone(), 0);
            self.history.snapshots.clear();
        } else {
            self.history.changes.insert(tick, vec![Change::Assets(self.newest.clone())]);
        }
        self.played_with = None;
    }

    /// Carries on with another build of the game's code.
    pub fn set_client(&mut self, client: Client) -> Result<Resumed> {
        // The old code may be crashing, which is why there is new code.
        let present = self.sync().and_then(|it| Ok((it, self.client.ask(Request::Export)?)));
        let recent = self.export_recent();
        (self.client, self.played_with, self.history.start) = (client, None, 0);
        self.history.forget_states();
        self.observations.forget_from(0);

        let imported = present.and_then(|(played_with, state)| {
            self.import(self.newest.clone(), state).map(|imported| (played_with, imported))
        });
        let why = match imported {
            Ok(_) if self.tick == 0 => "it is at power-on".into(),
            Ok((played_with, (snapshot, differences))) => {
                for (tick, assets, state) in recent {
                    let Ok((snapshot, _)) = self.import(assets, state) else { break };
                    self.history.carry(tick, snapshot, false);
                }
                // For when the carried state no longer counts.
                if played_with.id != self.newest.id {
                    let changes = self.history.changes.entry(self.tick).or_default();
                    changes.push(Change::Assets(self.newest.clone()));
                }
                self.history.carry(self.tick, snapshot, true);
                return Ok(Resumed::ByName(differences));
            }
            Err(Failure::Refused(why)) => why,
            Err(Failure::Crashed(_)) => "carrying the state over led to a crash".into(),
        };
        self.sync().map(|_| Resumed::ByReplay(why))
    }

    /// The state at each of the last seconds before this tick, as another build can take it.
    fn export_recent(&mut self) -> Vec<(u32, Assets, Bytes)> {
        let first = self.tick.saturating_sub(CARRIED_SNAPSHOTS * TICKS_PER_SNAPSHOT);
        let ticks = first.max(self.history.start).max(1)..self.tick;
        let export =
            |tick| Some((tick, self.replay_to(tick).ok()?, self.client.ask(Request::Export).ok()?));
        ticks.filter(|tick| tick.is_multiple_of(TICKS_PER_SNAPSHOT)).map_while(export).collect()
    }

    fn import(&mut self, assets: Assets, state: Bytes) -> Result<(Snapshot, Vec<Difference>)> {
        let pack = self.load(&assets)?;
        let Sequence(differences) = self.client.ask(Request::Import(pack, state))?;
        Ok((self.snapshot(assets)?, differences))
    }

    /// The text of a recording up to this tick, and whether it ends in the state that is shown.
    pub fn record(&mut self) -> Result<(String, bool)> {
        self.sync()?;
        self.write_replay(self.inputs(), true)
    }

    /// The text of a replay that ends with the tick on which the game last crashed.
    pub fn record_crash(&mut self) -> Result<String> {
        self.write_replay(self.crash_inputs.clone(), false).map(|(text, _)| text)
    }

    /// The picture of every `step`th tick since `from`, as it was played.
    pub fn pictures_since(&mut self, from: u32, step: usize) -> Result<Vec<Picture>> {
        let mut tick = from.max(self.history.start);
        self.played_with = None;
        let (mut assets, mut pictures) = (self.replay_to(tick)?, Vec::new());
        for next in (tick..=self.tick).step_by(step) {
            (tick, assets) = (next, self.replay_range(tick..=next, assets)?.0);
            pictures.push(
                self.client
                    .ask::<Inspection>(Request::Inspect(InspectOptions::default()))?
                    .picture(),
            );
        }
        Ok(pictures)
    }

    fn write_replay(&mut self, inputs: Vec<Input>, play: bool) -> Result<(String, bool)> {
        let pack = self.load(&self.newest.clone())?;
        let answer = self.client.ask(Request::Record(
            pack,
            Bytes(self.save.clone()),
            Sequence(inputs),
            play,
        ));
        let (Text(text), same) = answer.inspect_err(|_| self.note_crash(self.tick))?;
        Ok((text, same))
    }

    /// Brings the game to this tick, under the newest assets. Gives those that it was played with.
    fn sync(&mut self) -> Result<Assets> {
        if let Some(assets) = &self.played_with {
            return Ok(assets.clone());
        }
        let assets = self.replay_to(self.tick)?;
        self.swap_to_newest(&assets).inspect_err(|_| self.note_crash(self.tick))?;
        Ok(self.played_with.insert(assets).clone())
    }

    /// Makes what is shown the end of the history.
    fn branch(&mut self) -> Result<Assets> {
        let is_outdated = self.sync()?.id != self.newest.id;
        self.history.cut(self.tick);
        self.observations.forget_from(self.tick + 1);
        if is_outdated {
            self.history.push(Change::Assets(self.newest.clone()));
        }
        Ok(self.played_with.insert(self.newest.clone()).clone())
    }

    fn swap_to_newest(&mut self, present: &Assets) -> Result {
        if present.id != self.newest.id {
            let warnings = self.swap_pack(&self.newest.clone())?;
            self.observations.note_reloaded(self.tick, self.client.take_log());
            self.warnings = warnings.into_iter().map(|Text(warning)| warning).collect();
        }
        Ok(())
    }

    /// Notes that the game's state is lost, and which input led to that.
    fn note_crash(&mut self, tick: u32) {
        (self.played_with, self.crash_inputs) = (None, self.history.inputs(0..tick));
    }

    /// Brings the game to a tick and its changes, as it was played. Gives its assets.
    fn replay_to(&mut self, tick: u32) -> Result<Assets> {
        self.client.free_old_packs();
        let kept = self.history.snapshots.range(..=tick).next_back().map(|(&at, it)| (at, it));
        let nearest = kept.into_iter().chain(self.history.last_carried(tick)).max_by_key(|it| it.0);
        let (from, assets) = match nearest.map(|(from, snapshot)| (from, snapshot.clone())) {
            Some((from, snapshot)) => self.restore(&snapshot).map(|()| (from, snapshot.assets))?,
            None => {
                let pack = self.load(&self.history.first.clone())?;
                let started = self.client.tell(Request::PowerOn(pack, Bytes(self.save.clone())));
                self.observations.note(0..=0, &self.client.take_log(), &[]);
                started.inspect_err(|_| self.note_crash(0))?;
                (0, self.history.first.clone())
            }
        };
        let assets = self.apply_changes(from, assets)?;
        self.replay_range(from..=tick, assets).map(|(assets, _)| assets)
    }

    /// Goes on from the first of these ticks to the last. Gives its assets, and the hero's path.
    fn replay_range(
        &mut self,
        ticks: RangeInclusive<u32>,
        mut assets: Assets,
    ) -> Result<(Assets, Vec<Vec2>)> {
        let (mut tick, last) = ticks.into_inner();
        let mut path = Vec::new();
        while tick < last {
            let change = self.history.changes.range(tick + 1..=last).next();
            let stop = change.map_or(last, |(&at, _)| at);
            path.extend(self.advance(tick..=stop, &assets, false)?.feet);
            (tick, assets) = (stop, self.apply_changes(stop, assets)?);
        }
        Ok((assets, path))
    }

    /// Runs ticks that have no change between them, and takes snapshots on the way.
    fn advance(
        &mut self,
        ticks: RangeInclusive<u32>,
        assets: &Assets,
        with_sound: bool,
    ) -> Result<Played> {
        let ((mut tick, last), mut played) = (ticks.into_inner(), Played::default());
        while tick < last {
            let stop = (tick + 1).next_multiple_of(TICKS_PER_SNAPSHOT).min(last);
            let ran = self.client.ask::<Ran>(self.run(tick..stop, with_sound));
            let watched =
                ran.as_ref().ok().and_then(|it| it.watched.0.get(1..)).unwrap_or_default();
            self.observations.note(tick + 1..=stop, &self.client.take_log(), watched);
            let Ran { feet, sound, watched } = ran.inspect_err(|_| self.note_crash(stop))?;
            played.feet.extend(feet.0);
            played.sound.extend(sound.samples());
            played.change =
                watched.0.array_windows().rfind(|[a, b]| a != b).cloned().or(played.change);
            tick = stop;
            if tick % TICKS_PER_SNAPSHOT == 0 && !self.history.snapshots.contains_key(&tick) {
                let snapshot = self.snapshot(assets.clone())?;
                self.history.keep(tick, snapshot);
            }
        }
        Ok(played)
    }

    fn run(&self, ticks: Range<u32>, with_sound: bool) -> Request {
        let inputs = Sequence(self.history.inputs(ticks));
        Request::Run(Run { inputs, with_sound, watched: self.observations.watched().cloned() })
    }

    fn apply_changes(&mut self, tick: u32, mut assets: Assets) -> Result<Assets> {
        for change in self.history.changes_at(tick) {
            match change {
                Change::Move(body, centre) => self.client.tell(Request::Move(body, centre))?,
                Change::Assets(new) => assets = self.upgrade(assets, new)?,
                Change::Edit(edit) => {
                    assets = self.upgrade(assets, edit.assets)?;
                    match self.client.tell(Request::Set(edit.path, edit.value)) {
                        // The code or an earlier tick has changed, and the field is gone.
                        Ok(()) | Err(Failure::Refused(_)) => {}
                        Err(crash) => return Err(crash),
                    }
                }
                Change::Carried(Carried { snapshot, .. }) => {
                    assets = self.restore(&snapshot).map(|()| snapshot.assets)?;
                }
            }
        }
        Ok(assets)
    }

    /// Goes on with the newer of two builds. An edit in the past can bring one in early.
    fn upgrade(&mut self, present: Assets, other: Assets) -> Result<Assets> {
        if other.id.0 > present.id.0 { self.swap_pack(&other).map(|_| other) } else { Ok(present) }
    }

    /// Gives the game's warnings.
    fn swap_pack(&mut self, assets: &Assets) -> Result<Vec<Text>> {
        let pack = self.load(assets)?;
        self.client.ask(Request::SwapPack(pack)).map(|Sequence(warnings)| warnings)
    }

    fn snapshot(&mut self, assets: Assets) -> Result<Snapshot> {
        let Bytes(state) = self.client.ask(Request::Snapshot)?;
        Ok(Snapshot { assets, state: self.history.chunk_store.put(&state) })
    }

    fn restore(&mut self, snapshot: &Snapshot) -> Result {
        let pack = self.load(&snapshot.assets)?;
        self.client.tell(Request::Restore(pack, Bytes(snapshot.state.to_vec())))
    }

    fn load(&mut self, assets: &Assets) -> Result<PackId> {
        self.client.load(assets.id, || assets.bytes.to_vec()).map(|()| assets.id)
    }
}
