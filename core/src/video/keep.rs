//! The assets that a game has preloaded or pinned.

use super::layers::record::PictureRecord;
use super::sprites::sheet_blobs;
use crate::assets::{AssetId, Blobs, Cache, Pack, PictureId, RELEASE_TICKS, RENEW_TICKS};
use crate::state::{List, State};

/// Oldest first.
#[derive(Clone, Debug, PartialEq, Eq, State)]
pub struct Keep(List<Kept, { Keep::CAPACITY }>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
struct Kept {
    key: u32,
    picture: bool,
    /// Ticks since it was first asked for.
    age: u16,
    /// `None` if it is pinned.
    ticks_left: Option<u16>,
}

impl Keep {
    pub const CAPACITY: usize = 16;
    /// More of one asset would only push its own first blobs out.
    const BLOBS: usize = 96;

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
        let picture = Id::KIND == PictureId::KIND;
        self.0.push(Kept { key: id.key(), picture, age: 0, ticks_left }).is_ok()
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

    /// Requests the assets that are new, and the one whose turn it is.
    #[inline]
    pub fn renew(&self, pack: &Pack, cache: &mut Cache) {
        let turn = (cache.now().wrapping_sub(RENEW_TICKS / 2) % RENEW_TICKS) as usize;
        for (index, kept) in self.0.iter().enumerate() {
            if index == turn || kept.age == 1 {
                kept.request(pack, cache);
            }
        }
    }
}

impl Kept {
    #[inline(never)]
    fn request(&self, pack: &Pack, cache: &mut Cache) -> Option<()> {
        let record = pack.record_by_key(self.key)?;
        let want = |blob| match self.ticks_left {
            Some(_) => cache.request(blob),
            None => cache.pin(blob),
        };
        if self.picture {
            // Which of its chunks will be needed depends on where the camera starts.
            let picture = PictureRecord::open(record)?;
            picture.tile_blobs().chain(picture.frame_blobs()).take(Keep::BLOBS).for_each(want);
        } else {
            let blobs = sheet_blobs(pack, record).or_else(|| Some(Blobs::split(record)?.0))?;
            blobs.iter().take(Keep::BLOBS).for_each(want);
        }
        Some(())
    }
}
