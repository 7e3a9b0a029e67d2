//! Caches the animations that have been drawn lately, as a search of the pack takes too long.

use crate::assets::{AssetId, Cache, Pack, SpriteId};
use crate::video::sprites::sheet::{Animation, Timeline};

pub const SLOTS: usize = 128;

/// An animation's key, and its timeline as the console's assembly reads it.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct RawTimeline {
    key: u32,
    first_pieces: usize,
    length: usize,
    reciprocal: u32,
}

impl RawTimeline {
    const NONE: Self = Self { key: 0, first_pieces: 0, length: 0, reciprocal: 0 };

    fn of(Timeline { first_pieces, reciprocal, .. }: Timeline) -> Self {
        Self {
            key: 0,
            first_pieces: first_pieces.as_ptr().expose_provenance(),
            length: first_pieces.len(),
            reciprocal,
        }
    }
}

#[repr(C)]
pub struct AnimationCache {
    /// Open addressing, and never full. A key of 0 is an empty slot.
    pub timelines: [RawTimeline; SLOTS],
    /// `None` for an id that the pack lacks.
    animations: [Option<Animation>; SLOTS],
    count: usize,
}

impl AnimationCache {
    pub const fn new() -> Self {
        Self { timelines: [RawTimeline::NONE; SLOTS], animations: [None; SLOTS], count: 0 }
    }

    pub fn clear(&mut self) {
        self.timelines = [RawTimeline::NONE; SLOTS];
        self.count = 0;
    }

    /// Where an id is, or else where it would go.
    #[inline(always)]
    fn slot(&self, id: SpriteId) -> Result<usize, usize> {
        let mut slot = id.key() as usize % SLOTS;
        loop {
            match self.timelines[slot].key {
                0 => return Err(slot),
                key if key == id.key() => return Ok(slot),
                _ => slot = (slot + 1) % SLOTS,
            }
        }
    }

    /// An animation that has been opened.
    #[inline(always)]
    pub fn get(&self, id: SpriteId) -> Option<&Animation> {
        match self.slot(id) {
            Ok(slot) if let Some(animation) = &self.animations[slot] => Some(animation),
            _ => None,
        }
    }

    /// The first call for an id also has its frames fetched ahead.
    #[inline]
    pub fn open(&mut self, id: SpriteId, pack: &Pack, cache: &mut Cache) -> Option<&Animation> {
        let slot = self.slot(id).unwrap_or_else(|_| self.add(id, pack, cache));
        self.animations[slot].as_ref()
    }

    #[cold]
    #[inline(never)]
    fn add(&mut self, id: SpriteId, pack: &Pack, cache: &mut Cache) -> usize {
        if self.count == SLOTS * 3 / 4 {
            self.clear();
        }
        let (Ok(slot) | Err(slot)) = self.slot(id);
        let animation = Animation::open(pack, id).inspect(|animation| animation.prefetch(cache));
        let timeline =
            animation.map_or(RawTimeline::NONE, |animation| RawTimeline::of(animation.timeline));
        (self.timelines[slot], self.animations[slot]) =
            (RawTimeline { key: id.key(), ..timeline }, animation);
        self.count += 1;
        slot
    }
}
