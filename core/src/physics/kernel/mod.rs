//! The loops that a step spends its time in. On the GBA they are ARM code in IWRAM.
//!
//! A kernel never calls into ROM. When it meets a body that needs more than it knows, it returns
//! that body, and is called again to go on from there.

#![expect(unsafe_code, reason = "bounds checks would be a tenth of a step, and call into ROM")]

pub mod integrate;
pub mod pairs;
pub mod search;
pub mod tiles;

use core::marker::PhantomData;

use super::World;
use super::order::Entry;
use super::slot::Slot;
use super::storage::Detail;
use crate::level::Terrain;

/// A world, unchecked. It is sound because every index in the slots and the order names a slot.
pub(super) struct Raw<'a> {
    slots: *mut Slot,
    details: *const Detail,
    first: *mut Entry,
    end: *mut Entry,
    terrain: &'a Terrain,
    world: PhantomData<&'a mut Slot>,
}

impl<'a> Raw<'a> {
    #[inline(always)]
    pub fn new(world: &'a mut World<'_>) -> Self {
        let entries = world.order[..world.census.count.into()].as_mut_ptr_range();
        Self {
            slots: world.slots.as_mut_ptr(),
            details: world.details.as_ptr(),
            first: entries.start,
            end: entries.end,
            terrain: &world.shared.terrain,
            world: PhantomData,
        }
    }

    /// The slot of an entry that is in use.
    #[inline(always)]
    const fn slot(&self, entry: Entry) -> *mut Slot {
        self.slots.wrapping_byte_add(entry.offset())
    }

    /// The slot that another names.
    #[inline(always)]
    const fn named(&self, index: u8) -> *mut Slot {
        self.slots.wrapping_add(index as usize)
    }
}
