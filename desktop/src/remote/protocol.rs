//! The requests that the command and the workbench send to a game, and the replies.

use destructure_engine::input::{Input, Player};
use destructure_engine::math::Vec2;
use destructure_engine::physics::BodyId;
use destructure_engine::state::{ReadError, Reader, Sink, State};

use super::frames::Wanted;
use super::inspection::InspectOptions;
use super::log::Line;
use super::panel::PanelText;
use super::rollback::Prediction;
use super::value::{Path, Value};
use super::wire::{Bytes, Sequence, Text};

/// Both sides must come from the same release.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Stands for a pack that was sent with [`Request::Load`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, State)]
pub struct PackId(pub u32);

/// A request. Each says what its answer holds, if anything.
#[derive(Debug, State)]
pub enum Request {
    /// Gives the engine's version, as [`Text`]. This one must stay the first.
    Hello,
    /// Keeps a pack until the program ends.
    Load(PackId, Bytes),
    /// Starts the game, with this save.
    PowerOn(PackId, Bytes),
    /// Goes back to a snapshot, or refuses one that this build cannot read.
    Restore(PackId, Bytes),
    /// Gives the state, as [`Bytes`].
    Snapshot,
    /// Ticks, and draws nothing. Gives a [`Ran`].
    Run(Run),
    /// Switches the running game to another pack. Gives a [`Sequence`] of warnings, as [`Text`].
    SwapPack(PackId),
    /// Moves a body's centre.
    Move(BodyId, Vec2),
    /// Gives an [`Inspection`](super::Inspection).
    Inspect(InspectOptions),
    /// Gives the [`Text`] of a recording from power-on with this save, and whether it ends in the
    /// present state. Unless the flag is set it is not played, and so has no checks.
    Record(PackId, Bytes, Sequence<Input>, bool),
    /// Does whole frames, drawing included. Gives a [`Frame`](super::Frame) for each.
    Frames(Sequence<Input>, Wanted),
    /// Gives the pixels, as [`Bytes`]; with the debug view over them if the flag is set.
    Picture(bool),
    /// Gives the bits of the state's checksum.
    Checksum,
    /// Chooses whose picture and sound are given from now on.
    LookAs(Player),
    /// Gives the [`Rules`] of the game with a pack.
    Rules(PackId),
    /// Rolls back and runs as far as needed. Gives the [`Progress`](super::Progress). From the first of
    /// these to the next power-on, nothing else may tick the game.
    Follow(Prediction),
    /// As [`Picture`](Self::Picture), but a [`Sequence`]: one for each player, if they do not share one.
    Pictures(bool),
    /// Gives the pixels of a panel over the game, as [`Bytes`].
    Panel(PanelText),
    /// Gives the whole state, as a [`Value`].
    Describe,
    /// Changes a field of the game's own state.
    Set(Path, Value),
    /// Gives the state in a form that another build can take, as [`Bytes`].
    Export,
    /// Goes to such a state. Gives a [`Difference`](super::Difference) for each of the game's fields
    /// that is not as it was.
    Import(PackId, Bytes),
    /// Gives the snapshot after a network game's confirmed tick, as an `Option` of [`Bytes`].
    Confirmed(u32),
    /// Gives each [`Difference`](super::Difference) between two snapshots.
    Compare(PackId, [Bytes; 2]),
}

/// Some ticks to run.
#[derive(Debug, State)]
pub struct Run {
    /// One for each.
    pub inputs: Sequence<Input>,
    /// Whether to make their sound.
    pub with_sound: bool,
    /// A field of the game's own state to follow.
    pub watched: Option<Path>,
}

/// What came of a [`Run`].
#[derive(Debug, State)]
pub struct Ran {
    /// Where the hero's feet were after each tick that had a hero.
    pub feet: Sequence<Vec2>,
    /// The samples.
    pub sound: Bytes,
    /// The watched field, if there is one: before the first tick, and after each.
    pub watched: Sequence<Option<Value>>,
}

/// What a shell must know of a game's code.
#[derive(Clone, Copy, Debug, State)]
pub struct Rules {
    /// How many can play.
    pub most_players: u8,
    /// If several can: the bits of the checksum at power-on with no save, which tells most builds apart.
    pub start: Option<u32>,
}

/// How a request went.
#[derive(Debug, State)]
pub enum Reply {
    /// It was done, and this is the answer.
    Done(Bytes),
    /// It could not be done, for this reason, and nothing has changed.
    Refused(Text),
    /// The game panicked, with this message.
    Panicked(Text),
}

/// A reply, and what the game logged on the way to it.
pub struct Response {
    pub reply: Reply,
    pub log: Vec<Line>,
}

/// The log has no count before it, so that every release can read another's answer to `Hello`.
impl State for Response {
    fn write(&self, out: &mut impl Sink) {
        self.reply.write(out);
        out.put_each(&self.log);
    }

    fn read(input: &mut Reader<'_>) -> Result<Self, ReadError> {
        let reply = input.read()?;
        let lines = std::iter::from_fn(|| (!input.rest().is_empty()).then(|| input.read()));
        Ok(Self { reply, log: lines.collect::<Result<_, _>>()? })
    }
}
