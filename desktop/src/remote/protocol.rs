//! The requests that the command and the workbench send to a game, and the replies.

use destructure_engine::input::{Input, Player};
use destructure_engine::math::Vec2;
use destructure_engine::physics::BodyId;
use destructure_engine::state::State;

use super::frames::Wanted;
use super::inspection::InspectOptions;
use super::panel::PanelText;
use super::rollback::Prediction;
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
    /// Ticks, with sound if the flag is set. Gives where the hero's feet were after each tick, and
    /// the sound.
    Run(Sequence<Input>, bool),
    /// Switches the running game to another pack.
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
