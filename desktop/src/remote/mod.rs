//! A game as a server: with no window, it answers requests on its standard streams.
//!
//! The window and the workbench are in the command, so a game compiles neither, and they outlive
//! its panic or its rebuild. An exported program has both ends in one process.

mod characters;
mod client;
mod fields;
mod frames;
mod hardware;
mod inspection;
mod log;
mod panel;
mod panics;
mod process;
mod protocol;
mod reload;
mod rollback;
mod saves;
mod server;
mod trace;
mod tunings;
mod value;
mod wire;

pub use client::{Client, Failure};
pub use frames::{Frame, Wanted};
pub use hardware::{HardwareInfo, SpriteInfo, StreamerInfo, TileUse};
pub use inspection::{BodyInfo, InspectOptions, Inspection};
pub use log::Line;
pub use panel::PanelText;
#[cfg(feature = "player")]
pub(crate) use process::STACK_BYTES;
pub use process::{Program, serve};
pub use protocol::{PackId, Ran, Request, Rules, Run};
pub use rollback::{Prediction, Progress};
#[cfg(all(test, feature = "player"))]
pub(crate) use saves::SaveWatcher;
pub use saves::Saved;
pub use server::Server;
pub use trace::TRACE_HEADER;
pub use value::{Difference, Fields, Path, Step, Value, explain};
pub use wire::{Bytes, Sequence, Text};
