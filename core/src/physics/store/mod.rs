//! The data of a world: its bodies, links and contacts, and where they are kept.
//!
//! A body is split in two. Its `Slot` is read in every step and lives in IWRAM; its `ColdSlot`, at
//! the same index, lives in EWRAM. A `Store` borrows all of it, and is what the other modules take.

mod arrays;
mod attributes;
mod body;
mod cold_slot;
mod contact;
mod contact_list;
mod link;
mod proxy;
mod route;
mod slot;
mod slot_set;

pub use arrays::{Cold, Hot, MAX_LINKS, Shared, Store};
pub use attributes::{BodyId, BodyKind, Layers, Shape, Side};
pub use body::Body;
pub use cold_slot::{ColdSlot, Ramp, Surroundings, WetRows};
pub use contact::{Contact, Phase};
pub use contact_list::{ContactEntry, ContactList, MAX_CONTACTS};
pub use link::{Joint, JointKind, Link, LinkId, quarter_power};
pub use proxy::{Proxy, ProxyStats, RowRange};
pub use route::Route;
pub use slot::{Slot, flag};
pub use slot_set::SlotSet;
