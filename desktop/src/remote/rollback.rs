//! Runs a network game ahead on guesses, and goes back to where one was wrong.
//!
//! The snapshots stay here, beside the game, so a frame takes one request however far it goes back.

use std::collections::VecDeque;

use anyhow::Result;
use destructure_engine::input::Input;
use destructure_engine::runtime::{Game, Simulation};
use destructure_engine::state::{Checksum, State};

use super::fields::snapshot;
use super::frames::{Frame, Frames, Wanted};
use super::log::{self, Line};
use super::wire::{Bytes, Sequence};
use crate::session::Session;

/// How many confirmed states are kept, for a desync: more than the longest silence that a game survives.
const KEPT_STATES: usize = 400;

/// The input of the ticks that follow the last confirmed one, as it is now known.
#[derive(Debug, State)]
pub struct Prediction {
    /// These ticks are final.
    pub confirmed: Sequence<Input>,
    /// These come after them, and replace all earlier guesses.
    pub predicted: Sequence<Input>,
    /// What to make of the confirmed ticks. It must be the same each time.
    pub wanted: Wanted,
    /// Whether to make [`Progress::sound`].
    pub is_heard: bool,
}

/// What came of a [`Prediction`].
#[derive(Debug, State)]
pub struct Progress {
    /// A frame for each confirmed tick, as a game with no guesses would have had it.
    pub confirmed: Sequence<Frame>,
    /// The sound of the ticks that were reached for the first time.
    pub sound: Bytes,
    /// How many ticks were undone.
    pub rolled_back: u32,
}

pub struct Rollback {
    /// The last confirmed tick, and the state after it.
    tick: u32,
    confirmed: Vec<u8>,
    /// The states before that one, the latest first.
    earlier: VecDeque<Vec<u8>>,
    /// The ticks that have run since.
    ahead: VecDeque<Tick>,
    /// The latest tick that has ever run.
    newest: u32,
}

struct Tick {
    input: Input,
    frame: Frame,
    /// It is held back until the tick is confirmed.
    log: Vec<Line>,
    /// The state after it.
    state: Vec<u8>,
}

impl Rollback {
    /// With the present state as the confirmed one.
    pub fn new<G: Game>(simulation: &Simulation<G>) -> Self {
        let (tick, earlier, ahead) = (simulation.ticks(), VecDeque::new(), VecDeque::new());
        Self { tick, confirmed: snapshot(simulation), earlier, ahead, newest: tick }
    }

    /// The state after a confirmed tick, unless that is too long ago.
    pub fn confirmed_at(&self, tick: u32) -> Option<&Vec<u8>> {
        let age = self.tick.checked_sub(tick)?;
        [&self.confirmed].into_iter().chain(&self.earlier).nth(age as usize)
    }

    pub fn follow<G: Game>(
        &mut self,
        prediction: Prediction,
        session: &mut Session<G>,
        frames: &mut Frames,
    ) -> Result<Progress> {
        let Prediction { confirmed: Sequence(confirmed), predicted, wanted, is_heard } = prediction;
        let inputs = [&confirmed[..], &predicted.0].concat();
        let right =
            self.ahead.iter().zip(&inputs).take_while(|(ran, now)| ran.input == **now).count();
        let rolled_back = self.ahead.len() - right;
        let (again, new) = inputs[right..].split_at(rolled_back.min(inputs.len() - right));
        // A checksum is taken from the snapshot, and only once that is final.
        let unchecked = Wanted { checksum: false, ..wanted };

        if rolled_back > 0 {
            self.go_back_to(right, session)?;
            frames.forget_saves();
            for &input in again {
                let (frame, log) = log::capture(|| frames.run_unseen(session, input, unchecked));
                self.keep(input, frame?, log, session);
            }
            log::capture(|| session.show_again());
        }
        let mut sound = Vec::new();
        for &input in new {
            let is_first_time = is_heard && session.simulation().ticks() >= self.newest;
            let with_sound = Wanted { sound: wanted.sound || is_first_time, ..unchecked };
            let (frame, log) = log::capture(|| frames.run(session, input, with_sound));
            let mut frame = frame?;
            sound.extend(frame.sound.0.iter().filter(|_| is_first_time));
            frame.sound.0.retain(|_| wanted.sound);
            self.keep(input, frame, log, session);
        }
        let confirmed = Sequence(self.confirm(confirmed.len(), wanted));
        Ok(Progress { confirmed, sound: Bytes(sound), rolled_back: rolled_back as u32 })
    }

    /// Undoes all but this many of the ticks that are ahead.
    fn go_back_to<G: Game>(&mut self, ticks: usize, session: &mut Session<G>) -> Result<()> {
        self.ahead.truncate(ticks);
        let state = self.ahead.back().map_or(&self.confirmed, |tick| &tick.state);
        session.roll_back(Simulation::read(session.simulation().pack(), state)?);
        Ok(())
    }

    fn keep<G: Game>(&mut self, input: Input, frame: Frame, log: Vec<Line>, session: &Session<G>) {
        self.newest = self.newest.max(session.simulation().ticks());
        self.ahead.push_back(Tick { input, frame, log, state: snapshot(session.simulation()) });
    }

    fn confirm(&mut self, ticks: usize, wanted: Wanted) -> Vec<Frame> {
        let frames = self.ahead.drain(..ticks).map(|Tick { frame, log, state, .. }| {
            let checksum = wanted.checksum.then(|| Checksum::EMPTY.with(&state).to_bits());
            self.earlier.truncate(KEPT_STATES);
            self.earlier.push_front(std::mem::replace(&mut self.confirmed, state));
            self.tick += 1;
            log::release(log);
            Frame { checksum, ..frame }
        });
        frames.collect()
    }
}
