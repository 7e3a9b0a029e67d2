//! The arrays that hold a world: `Hot` in IWRAM, `Cold` in EWRAM, and `Store`, which borrows both.

use super::attributes::BodyId;
use super::body::Body;
use super::cold_slot::ColdSlot;
use super::contact_list::ContactList;
use super::link::Joint;
use super::proxy::{Proxy, ProxyStats};
use super::slot::{Slot, flag};
use super::slot_set::SlotSet;
use crate::level::Terrain;
use crate::physics::geometry::PX;
use crate::state::named::{read_field, write_struct};
use crate::state::{List, NamedSink, NamedSource, ReadError, Reader, Sink, State};

pub const MAX_LINKS: usize = 64;

/// A world's data, as slices: code that takes it exists once, whatever the capacity.
#[derive(Debug)]
pub struct Store<'a> {
    pub slots: &'a mut [Slot],
    /// Sorted from left to right. One longer than the slots, so that a sentinel always ends it.
    pub proxies: &'a mut [Proxy],
    pub stats: &'a mut ProxyStats,
    /// As many as there are slots.
    pub cold_slots: &'a mut [ColdSlot],
    pub shared: &'a mut Shared,
}

impl<'a> Store<'a> {
    #[inline]
    pub fn new<const N: usize>(hot: &'a mut Hot<N>, cold: &'a mut Cold<N>) -> Self {
        let whole = &raw mut *hot;
        #[expect(unsafe_code, reason = "an array cannot yet have the length `N + 1`")]
        // SAFETY: `sentinel` follows `proxies` with no padding, and the three borrows do not overlap.
        let (slots, proxies, stats) = unsafe {
            let proxies = (&raw mut (*whole).proxies).cast();
            (
                &mut (*whole).slots,
                core::slice::from_raw_parts_mut(proxies, N + 1),
                &mut (*whole).stats,
            )
        };
        Self { slots, proxies, stats, cold_slots: &mut cold.cold_slots, shared: &mut cold.shared }
    }

    /// How many bodies there are.
    #[inline(always)]
    pub const fn len(&self) -> usize {
        self.stats.count as usize
    }

    /// The level's collision.
    #[inline(always)]
    pub const fn terrain(&self) -> &Terrain {
        &self.shared.terrain
    }

    /// The slot of a living body.
    #[inline(always)]
    pub fn find(&self, id: BodyId) -> Option<usize> {
        let index = id.index();
        let lives = index < self.slots.len()
            && index < self.cold_slots.len()
            && self.cold_slots[index].generation == id.generation
            && id.generation % 2 == 1;
        if lives { Some(index) } else { None }
    }

    #[inline(always)]
    pub fn body(&self, index: usize) -> Body<'_> {
        Body { slot: &self.slots[index], cold: &self.cold_slots[index] }
    }

    /// Wakes a body because something has changed around it, so that it has time to respond.
    #[inline]
    pub fn disturb(&mut self, index: usize) {
        self.slots[index].wake();
        self.cold_slots[index].stalls = 0;
    }

    /// Whether two bodies meet, by their masks and their links.
    #[inline(always)]
    pub fn can_collide(&self, a: &Slot, b: &Slot) -> bool {
        let are_linked = a.flags & b.flags & flag::LINKED != 0;
        if (a.flags | b.flags) & flag::FILTERED == 0 && !are_linked {
            return true;
        }
        let (a, b, all) = (a.index as usize, b.index as usize, &*self.cold_slots);
        a < all.len()
            && b < all.len()
            && all[a].can_collide(&all[b])
            && !(are_linked && all[a].link_group == all[b].link_group)
    }
}

/// The part of a world that goes to IWRAM.
///
/// The assembly indexes it without checks, and relies on what [`is_sound`](Self::is_sound) tests.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Hot<const N: usize> {
    slots: [Slot; N],
    proxies: [Proxy; N],
    /// Ends the proxies even when all are in use.
    sentinel: Proxy,
    stats: ProxyStats,
}

impl<const N: usize> Hot<N> {
    pub(in crate::physics) const EMPTY: Self = {
        assert!(N <= 256, "a world holds at most 256 bodies");
        Self {
            slots: [Slot::EMPTY; N],
            proxies: [Proxy::SENTINEL; N],
            sentinel: Proxy::SENTINEL,
            stats: ProxyStats::EMPTY,
        }
    };

    fn checked(
        slots: [Slot; N],
        proxies: [Proxy; N],
        stats: ProxyStats,
    ) -> Result<Self, ReadError> {
        let hot = Self { slots, proxies, sentinel: Proxy::SENTINEL, stats };
        if hot.is_sound() { Ok(hot) } else { Err(ReadError::Invalid) }
    }

    /// Every index names a slot, no slot has two proxies, and sentinels follow the last.
    fn is_sound(&self) -> bool {
        let mut seen = [false; N];
        let mut is_new = |proxy: &Proxy| {
            let index = proxy.index();
            self.slots.get(index).is_some_and(|slot| usize::from(slot.index) == index)
                && proxy.offset() == index * size_of::<Slot>()
                && !core::mem::replace(&mut seen[index], true)
        };
        let Some((listed, rest)) = self.proxies.split_at_checked(self.stats.count.into()) else {
            return false;
        };
        listed.iter().all(&mut is_new)
            && rest.iter().all(|&proxy| proxy == Proxy::SENTINEL)
            && self.slots.iter().all(|it| usize::from(it.index.max(it.support).max(it.lift)) < N)
    }
}

impl<const N: usize> State for Hot<N> {
    fn write(&self, out: &mut impl Sink) {
        self.slots.write(out);
        self.proxies.write(out);
        self.stats.write(out);
    }

    fn read(input: &mut Reader<'_>) -> Result<Self, ReadError> {
        let (slots, proxies, stats) = input.read()?;
        Self::checked(slots, proxies, stats)
    }

    fn write_named(&self, out: &mut dyn NamedSink) {
        let Self { slots, proxies, stats, .. } = self;
        write_struct::<Self>(out, &[("slots", slots), ("proxies", proxies), ("stats", stats)]);
    }

    fn read_named(input: &mut dyn NamedSource) -> Result<Self, ReadError> {
        let (slots, proxies) = (read_field(input, "slots")?, read_field(input, "proxies")?);
        Self::checked(slots, proxies, read_field(input, "stats")?)
    }
}

/// The part of a world that goes to EWRAM.
#[derive(Clone, Debug, State)]
pub struct Cold<const N: usize> {
    cold_slots: [ColdSlot; N],
    shared: Shared,
}

impl<const N: usize> Cold<N> {
    pub(in crate::physics) const EMPTY: Self =
        Self { cold_slots: [ColdSlot::EMPTY; N], shared: Shared::new() };
}

/// What belongs to no one body.
#[derive(Clone, Debug, State)]
pub struct Shared {
    pub terrain: Terrain,
    pub used: SlotSet,
    /// Lifts, sensors and characters that are moving, or have just stopped.
    pub movers: SlotSet,
    /// Dynamic bodies that have a pending velocity.
    pub pending: SlotSet,
    pub crushed: SlotSet,
    /// Boxes that have been crushed, and are not yet whole again.
    pub recovering: SlotSet,
    /// Dynamic bodies that have any drag.
    pub dragged: SlotSet,
    /// Characters that have any pressure on them.
    pub pressed: SlotSet,
    pub contacts: ContactList,
    pub joints: List<Joint, MAX_LINKS>,
    pub links_made: u32,
    /// How often a body has been removed, or all have.
    pub removals: u16,
    pub has_broken_links: bool,
    pub gravity: i32,
    pub steps: u32,
    /// How far bodies have been shoved since the last step, in all.
    pub shoved: i32,
    pub paused: bool,
    /// A cache, until the proxies change: see `broad_phase::strips`.
    #[state(skip)]
    pub blocked_strips: Option<u32>,
}

impl Shared {
    pub const GRAVITY: i32 = PX / 4;

    const fn new() -> Self {
        Self {
            terrain: Terrain::new(),
            used: SlotSet::EMPTY,
            movers: SlotSet::EMPTY,
            pending: SlotSet::EMPTY,
            crushed: SlotSet::EMPTY,
            recovering: SlotSet::EMPTY,
            dragged: SlotSet::EMPTY,
            pressed: SlotSet::EMPTY,
            contacts: ContactList::EMPTY,
            joints: List::new(),
            links_made: 0,
            removals: 0,
            has_broken_links: false,
            gravity: Self::GRAVITY,
            steps: 0,
            shoved: 0,
            paused: false,
            blocked_strips: None,
        }
    }
}
