//! Reads particle effects from the pack. Their layout is in `docs/formats.md`.

use crate::assets::{EffectId, Pack, SpriteId};
use crate::state::Reader;

/// How many different bursts an effect's record holds.
pub const VARIANTS: usize = 8;

/// An effect, worked out ahead by the asset compiler.
#[derive(Clone, Copy)]
pub(super) struct Effect {
    pub id: EffectId,
    pub sprite: SpriteId,
    pub translucent: bool,
    /// How many particles one burst has.
    pub count: usize,
    /// How each particle starts, for several bursts to choose from: velocity, then offset and delay.
    pub launches: &'static [[u32; 2]],
    /// For each tick of a particle's life: how far it has travelled, in 256ths of its first velocity
    /// (low half), and which tick of the sprite shows (high half); then how far it has fallen.
    pub ticks: &'static [[u32; 2]],
    /// The effects that start with it.
    companions: &'static [[u8; 4]],
}

impl Effect {
    pub fn open(pack: &Pack, id: EffectId) -> Option<Self> {
        let mut record = Reader::new(pack.record(id)?);
        let sprite = record.read().ok()?;
        let &[count, launches, ticks, companions, translucent, _] = record.slice::<u16>(6).ok()?
        else {
            return None;
        };
        Some(Self {
            id,
            sprite,
            translucent: translucent != 0,
            count: count.into(),
            launches: record.slice(launches.into()).ok()?,
            ticks: record.slice(ticks.into()).ok()?,
            companions: record.slice(companions.into()).ok()?,
        })
    }

    pub fn companions(&self) -> impl Iterator<Item = EffectId> + use<> {
        self.companions.iter().filter_map(|key| Reader::new(key).read().ok())
    }
}
