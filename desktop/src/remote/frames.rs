//! Whole frames of a game that is being played, and what comes of each.

use anyhow::Result;
use destructure_console::Outputs;
use destructure_engine::input::Input;
use destructure_engine::platform::SimulationAccess;
use destructure_engine::runtime::Game;
use destructure_engine::state::State;
use destructure_format::report;

use super::saves::{SaveWatcher, Saved};
use super::trace;
use super::wire::Bytes;
use crate::session::Session;

/// The parts of a [`Frame`] to make. Each takes time.
#[derive(Clone, Copy, Debug, Default, State)]
pub struct Wanted {
    /// [`Frame::sound`].
    pub sound: bool,
    /// [`Frame::checksum`].
    pub checksum: bool,
    /// [`Frame::trace`].
    pub trace: bool,
}

/// What came of a frame.
#[derive(Debug, State)]
pub struct Frame {
    /// Its samples, each left and right.
    pub sound: Bytes,
    /// Of the state after it.
    pub checksum: Option<u32>,
    /// Its rows of `--trace`.
    pub trace: Bytes,
    /// What the game has saved in it.
    pub saved: Saved,
    /// Whether it has asked for the lobby.
    pub wants_lobby: bool,
}

/// What lasts from one frame to the next.
#[derive(Default)]
pub struct Frames {
    saves: SaveWatcher,
    has_dropped_sprites: bool,
    has_degraded_sprites: bool,
}

impl Frames {
    pub fn run<G: Game>(
        &mut self,
        session: &mut Session<G>,
        input: Input,
        wanted: Wanted,
    ) -> Result<Frame> {
        let frame = self.run_with(session, input, wanted, true)?;
        self.warn_of_sprites(session);
        Ok(frame)
    }

    /// The same with no video, for a tick that is run again.
    pub fn run_unseen<G: Game>(
        &mut self,
        session: &mut Session<G>,
        input: Input,
        wanted: Wanted,
    ) -> Result<Frame> {
        self.run_with(session, input, wanted, false)
    }

    /// Has the next frame tell of every slot, as the state is no longer the one that was watched.
    pub fn forget_saves(&mut self) {
        self.saves = SaveWatcher::default();
    }

    fn run_with<G: Game>(
        &mut self,
        session: &mut Session<G>,
        input: Input,
        wanted: Wanted,
        video: bool,
    ) -> Result<Frame> {
        let (mut sound, mut trace) = (Vec::<[i8; 2]>::new(), Vec::new());
        let save = Some(&mut self.saves as _);
        let outputs = Outputs { sound: wanted.sound.then_some(&mut sound as _), save, video };
        session.run_frame(input, outputs);
        if wanted.trace {
            session.inspect(|simulation| trace::write_rows(&mut trace, simulation))?;
        }
        Ok(Frame {
            sound: Bytes::of(&sound),
            checksum: wanted.checksum.then(|| session.simulation().checksum().to_bits()),
            trace: Bytes(trace),
            saved: std::mem::take(&mut self.saves.saved),
            wants_lobby: session.simulation().wants_lobby(),
        })
    }

    /// Warns the first time that a frame has left sprites out, and the first that it has degraded any.
    fn warn_of_sprites<G: Game>(&mut self, session: &Session<G>) {
        let dropped = session.console().renderer().dropped();
        let is_new = |is_so: bool, was_so: &mut bool| is_so && !std::mem::replace(was_so, true);
        if is_new(dropped.any(), &mut self.has_dropped_sprites)
            | is_new(dropped.degraded > 0, &mut self.has_degraded_sprites)
        {
            report!(
                "warning: at tick {}, {dropped}\n  \
                 help: the console does the same; draw fewer or smaller, or mark what matters as \
                 `essential`",
                session.simulation().ticks()
            );
        }
    }
}
