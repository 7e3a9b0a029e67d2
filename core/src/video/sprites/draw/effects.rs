//! Caches the particle effects that have been drawn lately, as a search of the pack takes too long.

use super::context::LastPack;
use crate::assets::{AssetId, EffectId, Pack, SpriteId};
use crate::video::sprites::sprite::SpriteStyle;

const SLOTS: usize = 32;

/// What the particles of one effect share.
#[derive(Clone, Copy)]
pub struct CachedEffect {
    pub sprite: SpriteId,
    pub style: SpriteStyle,
    /// A particle's path, as in the effect's record.
    pub ticks: &'static [[u32; 2]],
}

pub struct EffectCache {
    /// Open addressing, and never full. A key of 0 is an empty slot.
    keys: [u32; SLOTS],
    effects: [Option<CachedEffect>; SLOTS],
    count: usize,
    pack: LastPack,
}

impl EffectCache {
    pub const fn new() -> Self {
        Self { keys: [0; _], effects: [None; _], count: 0, pack: LastPack::NONE }
    }

    /// Forgets every effect, if they came from another pack.
    #[inline]
    pub fn use_pack(&mut self, pack: &Pack) {
        if self.pack.replace(pack) {
            self.clear();
        }
    }

    fn clear(&mut self) {
        self.keys.fill(0);
        self.count = 0;
    }

    /// Where an id is, or else where it would go.
    #[inline(always)]
    fn slot(&self, id: EffectId) -> Result<usize, usize> {
        let mut slot = id.key() as usize % SLOTS;
        loop {
            match self.keys[slot] {
                key if key == id.key() => return Ok(slot),
                0 => return Err(slot),
                _ => slot = (slot + 1) % SLOTS,
            }
        }
    }

    #[inline(always)]
    pub fn get(&self, id: EffectId) -> Option<&CachedEffect> {
        match self.slot(id) {
            Ok(slot) => self.effects[slot].as_ref(),
            Err(_) => None,
        }
    }

    pub fn insert(&mut self, id: EffectId, effect: CachedEffect) {
        if self.count == SLOTS * 3 / 4 {
            self.clear();
        }
        let (Ok(slot) | Err(slot)) = self.slot(id);
        (self.keys[slot], self.effects[slot]) = (id.key(), Some(effect));
        self.count += 1;
    }
}
