//! Gathers sprites into batches, as a call into IWRAM costs as much as placing a few.

use crate::assets::SpriteId;
use crate::video::sprites::sprite::{Sprite, SpriteStyle};

pub const BATCH: usize = 16;

/// A sprite, padded to a power of two in size, which spares the game's code a multiplication.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Queued(Sprite, u32);

impl Queued {
    /// Copies all but the extras.
    #[inline(always)]
    pub const fn set_plain(&mut self, sprite: Sprite) {
        (self.0.id, self.0.style, self.0.at) = (sprite.id, sprite.style, sprite.at);
    }
}

#[repr(C)]
pub struct Queue {
    len: usize,
    /// The last is only ever an end mark.
    places: [Queued; BATCH + 1],
}

impl Queue {
    pub const EMPTY: Self = Self { len: 0, places: [Queued(Sprite::BLANK, 0); _] };

    /// Adds a sprite. Returns whether the queue is now full, and so must be emptied before the next.
    #[inline(always)]
    pub const fn push(&mut self, sprite: Sprite) -> bool {
        let len = self.len;
        let place = &mut self.places[len % BATCH];
        place.set_plain(sprite);
        if sprite.style.has(SpriteStyle::EXTRA) {
            place.0.extra = sprite.extra;
        }
        self.len = len + 1;
        len == BATCH - 1
    }

    /// Lets `fill` write into an empty queue. It returns how many sprites it wrote.
    #[inline(always)]
    pub fn fill(&mut self, fill: impl FnOnce(&mut [Queued; BATCH]) -> usize) {
        let [places @ .., _] = &mut self.places;
        self.len = fill(places);
    }

    #[inline(always)]
    pub const fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Empties it.
    #[inline(always)]
    pub fn take(&mut self) -> Batch<'_> {
        let len = core::mem::take(&mut self.len).min(BATCH);
        self.places[len].0.id = SpriteId::ZERO;
        Batch(&self.places[..=len])
    }
}

/// Some sprites, and after them one with no id, which marks the end for the assembly.
pub struct Batch<'a>(&'a [Queued]);

impl<'a> Batch<'a> {
    #[cfg(target_os = "none")]
    #[inline(always)]
    pub const fn with_end_mark(&mut self) -> &mut &'a [Queued] {
        &mut self.0
    }
}

impl<'a> Iterator for Batch<'a> {
    type Item = &'a Sprite;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let (first, rest) = self.0.split_first().filter(|(_, rest)| !rest.is_empty())?;
        self.0 = rest;
        Some(&first.0)
    }
}
