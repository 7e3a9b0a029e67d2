//! Which art is in the sprites' video memory, and where. Art stays until its room is needed.

use super::art::Art;
use super::entry::Format;
use crate::assets::{Allocator, Span};

/// Tiles of 16 colours that the sprites' video memory holds.
pub(super) const TILES: usize = 1024;
/// What is in video memory at once is never more than one vblank can copy there, so no frame has to
/// wait for its art. This is that limit, in the time that a tile takes.
pub(super) const CAPACITY: usize = 1072;

/// An upload takes as long to start as three tiles take to copy.
pub(super) const fn weight(format: Format) -> usize {
    format.tiles() + 3
}

const SLOTS: usize = 256;

/// Which of 256 things are meant.
#[derive(Clone, Copy)]
pub(super) struct Set([u32; 8]);

impl Set {
    pub const EMPTY: Self = Self([0; 8]);

    #[inline(always)]
    pub const fn has(&self, member: u8) -> bool {
        self.0[member as usize / 32] >> (member % 32) & 1 != 0
    }

    /// Whether it is new.
    #[inline(always)]
    pub const fn insert(&mut self, member: u8) -> bool {
        let new = !self.has(member);
        self.0[member as usize / 32] |= 1 << (member % 32);
        new
    }
}

#[derive(Clone, Copy)]
pub(super) struct Slot {
    /// 0 if the slot is free.
    key: u32,
    /// Tells this use of the slot from every other.
    pub born: u32,
    /// Its first tile plus one, or 0 if it is not in video memory.
    home: u16,
    /// The next slot with the same bucket or, if this one is free, the next free one.
    next: u8,
    pub palette: u8,
    pub format: Format,
    pub art: Art,
}

impl Slot {
    const FREE: Self = Self {
        key: 0,
        born: 0,
        home: 0,
        next: 0,
        palette: 0,
        format: Format::from_bits(0),
        art: Art::Nothing,
    };

    #[inline(always)]
    pub const fn tile(&self) -> Option<u16> {
        if self.home == 0 { None } else { Some(self.home - 1) }
    }
}

pub(super) struct Tiles {
    /// Slot 0 is never used: it ends a chain.
    slots: [Slot; SLOTS],
    buckets: [u8; SLOTS],
    free: u8,
    /// The highest slot that has ever been used.
    highest: u8,
    /// The last slot that eviction looked at.
    hand: u8,
    /// Changes whenever a slot loses its art.
    generation: u32,
    /// Of all that is in video memory.
    weight: usize,
    allocator: Allocator<TILES>,
}

impl Tiles {
    pub const fn new() -> Self {
        Self {
            slots: [Slot::FREE; SLOTS],
            buckets: [0; SLOTS],
            free: 0,
            highest: 0,
            hand: 0,
            generation: 0,
            weight: 0,
            allocator: Allocator::new(),
        }
    }

    pub fn clear(&mut self) {
        self.unload_all();
        self.buckets.fill(0);
        (self.free, self.highest, self.hand) = (0, 0, 0);
        self.generation = self.generation.wrapping_add(1);
    }

    pub const fn generation(&self) -> u32 {
        self.generation
    }

    #[inline(always)]
    pub const fn slot(&self, slot: u8) -> &Slot {
        &self.slots[slot as usize]
    }

    #[inline(always)]
    const fn bucket(key: u32) -> usize {
        (key >> 2) as usize % SLOTS
    }

    /// The slot of art that its key is enough to know it by, or 0.
    #[inline(always)]
    pub const fn find_unique(&self, key: u32) -> u8 {
        let mut slot = self.buckets[Self::bucket(key)];
        while slot != 0 && self.slot(slot).key != key {
            slot = self.slot(slot).next;
        }
        slot
    }

    #[inline]
    pub fn find(&self, key: u32, art: &Art) -> Option<u8> {
        let mut slot = self.buckets[Self::bucket(key)];
        while slot != 0 {
            let it = self.slot(slot);
            if it.key == key && it.art == *art {
                return Some(slot);
            }
            slot = it.next;
        }
        None
    }

    pub const fn is_full(&self) -> bool {
        self.free == 0 && self.highest == u8::MAX
    }

    /// There must be room.
    pub fn insert(&mut self, key: u32, art: &Art, format: Format, palette: u8) -> u8 {
        let mut slot = self.free;
        if slot == 0 {
            self.highest += 1;
            slot = self.highest;
        } else {
            self.free = self.slot(slot).next;
        }
        let next = core::mem::replace(&mut self.buckets[Self::bucket(key)], slot);
        let born = self.generation;
        self.slots[usize::from(slot)] =
            Slot { key, born, home: 0, next, palette, format, art: *art };
        slot
    }

    /// Forgets the next slot in turn that is not in `keep`. Gives the length of the free run
    /// that its tiles join, or `None` if there is no such slot.
    pub fn evict(&mut self, keep: &Set) -> Option<u16> {
        for _ in 0..self.highest {
            self.hand = if self.hand >= self.highest { 1 } else { self.hand + 1 };
            if self.slot(self.hand).key != 0 && !keep.has(self.hand) {
                let run = self.unload(self.hand);
                self.remove(self.hand);
                return Some(run);
            }
        }
        None
    }

    fn remove(&mut self, slot: u8) {
        self.generation = self.generation.wrapping_add(1);
        let Slot { key, next, .. } = *self.slot(slot);
        let mut before = self.buckets[Self::bucket(key)];
        if before == slot {
            self.buckets[Self::bucket(key)] = next;
        } else {
            while self.slot(before).next != slot {
                before = self.slot(before).next;
            }
            self.slots[usize::from(before)].next = next;
        }
        let freed = &mut self.slots[usize::from(slot)];
        freed.born = self.generation;
        (freed.key, freed.next) = (0, core::mem::replace(&mut self.free, slot));
    }

    /// Finds tiles for a slot, at the cost of those not in `keep`. False if no gap is long enough.
    pub fn house(&mut self, slot: u8, keep: &Set) -> bool {
        let format = self.slot(slot).format;
        let tiles = format.tiles() as u16;
        let mut may_fit = true;
        loop {
            if may_fit && self.weight + weight(format) <= CAPACITY {
                if let Some(span) = self.allocator.allocate(tiles) {
                    self.slots[usize::from(slot)].home = span.start + 1;
                    self.weight += weight(format);
                    return true;
                }
                may_fit = false;
            }
            let Some(run) = self.evict(keep) else { return false };
            may_fit |= run >= tiles;
        }
    }

    /// Frees a slot's tiles, and gives the length of the free run that they join.
    pub fn unload(&mut self, slot: u8) -> u16 {
        let slot = &mut self.slots[usize::from(slot)];
        let Some(start) = slot.tile() else { return 0 };
        self.weight -= weight(slot.format);
        slot.home = 0;
        self.allocator.free(Span { start, len: slot.format.tiles() as u16 })
    }

    pub fn unload_all(&mut self) {
        self.slots[..=usize::from(self.highest)].iter_mut().for_each(|slot| slot.home = 0);
        self.allocator.clear();
        self.weight = 0;
    }

    /// Tiles that the allocator has given out and no slot holds. There should never be any.
    pub fn leaked(&self) -> usize {
        let housed = self.slots.iter().filter(|slot| slot.tile().is_some());
        (TILES - self.allocator.available()).abs_diff(housed.map(|it| it.format.tiles()).sum())
    }
}
