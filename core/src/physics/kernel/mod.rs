//! The loops that a step spends its time in. On the GBA they are ARM code in IWRAM.
//!
//! A kernel never calls into ROM. When it meets a body that needs more than it knows, it returns
//! that body, and is called again to go on from there.

#![expect(unsafe_code, reason = "bounds checks would be a tenth of a step, and call into ROM")]

pub mod direction;
pub mod integrate;
pub mod pairs;
pub mod search;
pub mod tiles;

use core::marker::PhantomData;

use destructure_macros::kernel;

use super::World;
use super::order::Entry;
use super::slot::Slot;
use super::storage::Detail;
use crate::level::Terrain;

/// The stages of a step.
pub(super) struct Kernels {
    pub integrate: fn(&mut Raw<'_>, integrate::Tick) -> bool,
    pub solve: fn(&mut Raw<'_>, &mut pairs::Cursor) -> Option<(u8, u8)>,
    pub finish: fn(&mut Raw<'_>, &mut usize) -> Option<u8>,
    pub confine: tiles::Confine,
}

impl Kernels {
    pub const TUNED: Self = Self {
        integrate: tuned_integrate,
        solve: tuned_solve,
        finish: tuned_finish,
        confine: tuned_confine,
    };

    /// The same source, left where the compiler puts it.
    pub const PLAIN: Self = Self {
        integrate: integrate::integrate,
        solve: pairs::solve::<false>,
        finish: |world, place| tiles::finish(world, place, plain_confine),
        confine: plain_confine,
    };
}

#[kernel]
fn tuned_integrate(world: &mut Raw<'_>, tick: integrate::Tick) -> bool {
    integrate::integrate(world, tick)
}

#[kernel]
fn tuned_solve(world: &mut Raw<'_>, cursor: &mut pairs::Cursor) -> Option<(u8, u8)> {
    pairs::solve::<true>(world, cursor)
}

#[kernel]
fn tuned_finish(world: &mut Raw<'_>, place: &mut usize) -> Option<u8> {
    tiles::finish(world, place, tuned_confine)
}

#[kernel]
fn tuned_confine(slot: &mut Slot, terrain: &Terrain) -> u32 {
    tiles::confine(slot, terrain, tiles::scan)
}

fn plain_confine(slot: &mut Slot, terrain: &Terrain) -> u32 {
    tiles::confine(slot, terrain, tiles::gather)
}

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
