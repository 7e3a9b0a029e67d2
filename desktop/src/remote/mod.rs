//! The game's side of the workbench: with no window, it answers requests on its standard streams.
//!
//! The workbench is another program, so a game needs nothing to get it, and it outlives a panic or
//! a rebuild. `main!` calls [`serve`] only in the build that `play --watch` makes.

mod hardware;
mod inspection;
mod patch;
mod protocol;
mod reload;
mod server;
mod wire;

pub use hardware::{HardwareInfo, SpriteInfo, StreamerInfo, TileUse};
pub use inspection::{BodyInfo, InspectOptions, Inspection};
pub use protocol::{PackId, Reply, Request, VERSION};
pub use server::{Server, serve};
pub use wire::{Bytes, Sequence, Text, receive, send};
