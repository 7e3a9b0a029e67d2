//! A team-mate's workbench on the same game.
//!
//! The game and its builds run on the host. A guest sends its buttons, commands and edits, and is sent
//! what its panels show. Saved files take another way: `destructure_share` copies them.

// Imports run one way: message, team → boundary, unsaved → peer → host; pending → guest.
mod boundary;
mod guest;
mod host;
mod message;
mod peer;
mod pending;
mod team;
mod unsaved;

pub use guest::{Join, Remote};
pub use host::{Share, Sharing};
pub use team::Team;
