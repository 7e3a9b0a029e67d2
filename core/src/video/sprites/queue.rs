//! Sprites that wait to be placed. A call into fast memory costs as much as placing a few, so they
//! go in batches.

use super::sprite::{Sprite, Style};
use crate::assets::SpriteId;

pub(crate) const BATCH: usize = 16;

/// A power of two in size, which spares the game's code a multiplication.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Queued(Sprite, u32);

impl Queued {
    /// Copies all but the extras.
    #[inline(always)]
    pub const fn set_plain(&mut self, sprite: Sprite) {
        (self.0.id, self.0.style, self.0.at) = (sprite.id, sprite.style, sprite.at);
    }
}

#[repr(C)]
pub(crate) struct Queue {
    len: usize,
    /// The last is only ever an end mark.
    places: [Queued; BATCH + 1],
}

impl Queue {
    pub const EMPTY: Self = Self { len: 0, places: [Queued(Sprite::BLANK, 0); _] };

    /// Whether it is now full, and must be taken before the next.
    #[inline(always)]
    pub const fn push(&mut self, sprite: Sprite) -> bool {
        let len = self.len;
        let place = &mut self.places[len % BATCH];
        place.set_plain(sprite);
        if sprite.style.has(Style::EXTRA) {
            place.0.extra = sprite.extra;
        }
        self.len = len + 1;
        len == BATCH - 1
    }

    /// Has an empty queue filled at once. `fill` gives how many places it set.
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
    pub(super) fn take(&mut self) -> Batch<'_> {
        let len = core::mem::take(&mut self.len).min(BATCH);
        self.places[len].0.id = SpriteId::ZERO;
        Batch(&self.places[..=len])
    }
}

/// Some sprites, and after them one with no id, which marks the end for the assembly.
pub(super) struct Batch<'a>(&'a [Queued]);

impl<'a> Batch<'a> {
    #[cfg(target_os = "none")]
    #[inline(always)]
    pub const fn marked(&mut self) -> &mut &'a [Queued] {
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
