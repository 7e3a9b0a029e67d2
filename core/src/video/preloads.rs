//! The assets that a game has preloaded or pinned.

use crate::assets::{AssetId, PictureId, RELEASE_TICKS};
use crate::state::{List, State};

/// Oldest first.
#[derive(Clone, Debug, PartialEq, Eq, State)]
pub struct Preloads(List<Preload, { Preloads::CAPACITY }>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
pub struct Preload {
    pub key: u32,
    pub is_picture: bool,
    /// Ticks since it was first asked for.
    pub age: u16,
    /// `None` if it is pinned.
    pub ticks_left: Option<u16>,
}

impl Preloads {
    pub const CAPACITY: usize = 16;

    pub const fn new() -> Self {
        Self(List::new())
    }

    pub fn add<Id: AssetId>(&mut self, id: Id, pinned: bool) -> bool {
        let ticks_left = (!pinned).then_some(RELEASE_TICKS as u16);
        if let Some(kept) = self.0.iter_mut().find(|kept| kept.key == id.key()) {
            kept.ticks_left = kept.ticks_left.and(ticks_left);
            return true;
        }
        if self.0.is_full()
            && let Some(oldest) = self.0.iter().position(|kept| kept.ticks_left.is_some())
        {
            self.0.remove(oldest);
        }
        let is_picture = Id::KIND == PictureId::KIND;
        self.0.push(Preload { key: id.key(), is_picture, age: 0, ticks_left }).is_ok()
    }

    pub fn remove(&mut self, id: impl AssetId) {
        self.0.retain(|kept| kept.key != id.key());
    }

    /// For how many ticks an asset has been kept.
    pub fn age(&self, id: impl AssetId) -> u16 {
        self.0.iter().find(|kept| kept.key == id.key()).map_or(0, |kept| kept.age)
    }

    #[inline]
    pub fn end_tick(&mut self) {
        if !self.0.is_empty() {
            self.0.retain(|kept| {
                kept.age = kept.age.saturating_add(1);
                kept.ticks_left = kept.ticks_left.map(|ticks| ticks.saturating_sub(1));
                kept.ticks_left != Some(0)
            });
        }
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &Preload> {
        self.0.iter()
    }
}
