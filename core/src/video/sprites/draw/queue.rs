//! Gathers sprites into batches, as a call into IWRAM costs as much as placing a few.

use crate::assets::SpriteId;
use crate::video::sprites::sprite::{Sprite, SpriteStyle, Turn};

pub const BATCH: usize = 16;

/// A place in the queue.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Queued(Sprite);

impl Queued {
    #[inline(always)]
    pub const fn sprite(&self) -> &Sprite {
        &self.0
    }

    /// Copies all but the extras.
    #[inline(always)]
    pub const fn set_plain(&mut self, sprite: Sprite) {
        (self.0.id, self.0.style, self.0.at) = (sprite.id, sprite.style, sprite.at);
    }
}

#[repr(C)]
pub struct Queue {
    len: usize,
    /// The last is only ever an end mark. Those not in use are not turned, which spares every
    /// other sprite from saying so.
    places: [Queued; BATCH + 1],
}

impl Queue {
    pub const EMPTY: Self = Self { len: 0, places: [Queued(Sprite::BLANK); _] };

    /// Adds a sprite. Returns whether the queue is now full, and so must be emptied before the next.
    #[inline(always)]
    pub const fn push(&mut self, sprite: Sprite) -> bool {
        let len = self.len;
        let place = &mut self.places[len % BATCH];
        place.set_plain(sprite);
        if sprite.style.has(SpriteStyle::EXTRA) {
            place.0.extra = sprite.extra;
            if sprite.is_turned() {
                place.0.turn = sprite.turn;
            }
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

    /// Must follow the drawing of a batch that had any turned sprites.
    #[inline(never)]
    pub fn clear_turns(&mut self) {
        self.places.iter_mut().for_each(|it| it.0.turn = Turn::NONE);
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

    /// The sprite that is so many after the next.
    #[inline(always)]
    pub const fn peek(&self, ahead: usize) -> Option<&'a Sprite> {
        if ahead + 1 < self.0.len() { Some(&self.0[ahead].0) } else { None }
    }

    /// The next sprite, which is turned, and those after it that it [turns like](Sprite::turns_like).
    #[inline(always)]
    pub fn run(&self) -> &'a [Queued] {
        let [Queued(first), rest @ ..] = self.0 else { return &[] };
        let (first, mut rest) = (*first, rest);
        // The end mark is like none.
        while let [Queued(next), others @ ..] = rest
            && next.turns_like(&first)
        {
            rest = others;
        }
        match self.0.split_at_checked(self.0.len() - rest.len()) {
            Some((run, _)) => run,
            None => &[],
        }
    }

    /// Passes some sprites, which it must have.
    #[inline(always)]
    pub const fn advance(&mut self, count: usize) {
        if let Some((_, rest)) = self.0.split_at_checked(count) {
            self.0 = rest;
        }
    }
}
