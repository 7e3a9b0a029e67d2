//! The pack, which holds a game's levels, art, sound and tuning, and the ids that name them.

mod allocator;
mod blob;
mod cache;
mod id;
mod inflate;
mod pack;
mod store;
mod streamer;
mod values;

pub use id::*;
pub use pack::{Pack, PackError};

pub(crate) use allocator::{Allocator, Span};
#[doc(hidden)]
pub use blob::{Blob, Blobs};
#[doc(hidden)]
pub use cache::{Cache, Resident};
pub(crate) use store::{RELEASE_TICKS, RENEW_TICKS};
