//! The paths of the effects that have been drawn lately, as a search of the pack takes too long.

use super::sprite::Sprite;
use crate::assets::{AssetId, EffectId};

const PLACES: usize = 32;

/// What the particles of one effect share.
#[derive(Clone, Copy)]
pub(crate) struct Trail {
    pub sprite: Sprite,
    /// As in the effect's record.
    pub ticks: &'static [[u32; 2]],
}

pub(crate) struct Trails {
    /// Open addressing, and never full. A key of 0 is an empty place.
    keys: [u32; PLACES],
    trails: [Option<Trail>; PLACES],
    count: usize,
}

impl Trails {
    pub(super) const fn new() -> Self {
        Self { keys: [0; _], trails: [None; _], count: 0 }
    }

    pub(super) fn clear(&mut self) {
        self.keys.fill(0);
        self.count = 0;
    }

    /// Where an id is, or else where it would go.
    #[inline(always)]
    fn place(&self, id: EffectId) -> Result<usize, usize> {
        let mut place = id.key() as usize % PLACES;
        loop {
            match self.keys[place] {
                key if key == id.key() => return Ok(place),
                0 => return Err(place),
                _ => place = (place + 1) % PLACES,
            }
        }
    }

    #[inline(always)]
    pub fn get(&self, id: EffectId) -> Option<&Trail> {
        match self.place(id) {
            Ok(place) => self.trails[place].as_ref(),
            Err(_) => None,
        }
    }

    pub fn insert(&mut self, id: EffectId, trail: Trail) {
        if self.count == PLACES * 3 / 4 {
            self.clear();
        }
        let (Ok(place) | Err(place)) = self.place(id);
        (self.keys[place], self.trails[place]) = (id.key(), Some(trail));
        self.count += 1;
    }
}
