//! What every painter draws with: one frame's OAM, the video memory and the assets.

use core::ops::Range;

use crate::assets::{Cache, Pack};
use crate::math::{Vec2, pixel};
use crate::video::frame::{Palettes, Upload};
use crate::video::sprites::dropped::Dropped;
use crate::video::sprites::format::Format;
use crate::video::sprites::oam::{Entry, OamList, OamTemplate};
use crate::video::sprites::raster::TileSource;
use crate::video::sprites::sprite::SpriteStyle;
use crate::video::sprites::vram::{PaletteCache, Vram};

/// A frame that is being drawn. It lives on the stack, which is the console's fast memory.
#[repr(C)]
pub struct DrawContext<'a> {
    pub oam: OamList<'a>,
    /// The pixel of the level at the screen's top-left corner.
    pub camera: [i32; 2],
    pub vram: &'a mut Vram,
    pub pack: &'a Pack,
    pub cache: &'a mut Cache,
}

impl DrawContext<'_> {
    /// The pixel of the screen that a point of the level is on.
    #[inline(always)]
    pub const fn on_screen(&self, point: Vec2) -> [i32; 2] {
        [pixel(point.x) - self.camera[0], pixel(point.y) - self.camera[1]]
    }

    /// An entry that shows an image, with no position. The image gets a slot in the tile cache if its
    /// `key` has none. `dynamic` is a dynamic palette to use in place of its `own`, or 0.
    pub fn entry(
        &mut self,
        (key, source): (u32, &TileSource),
        format: Format,
        style: SpriteStyle,
        (own, dynamic): (u8, u8),
    ) -> Entry {
        let vram = &mut *self.vram;
        let slot = vram.tiles.find(key, source).unwrap_or_else(|| {
            if vram.tiles.is_full() {
                vram.free_slots(self.oam.drawn());
            }
            vram.tiles.insert(key, source, format, own)
        });
        vram.resolve(Entry::new(format, style, slot, dynamic), PaletteCache::number(own, dynamic))
    }

    /// As [`entry`](Self::entry), for an image on the screen whose `cost` comes out of the frame's
    /// budget. `None` if it is not loaded, and `waits` for a budget that has no room.
    #[inline(always)]
    pub fn budgeted_entry(
        &mut self,
        image @ (key, source): (u32, &TileSource),
        format: Format,
        style: SpriteStyle,
        palettes @ (own, dynamic): (u8, u8),
        waits: bool,
        cost: impl FnOnce() -> u32,
    ) -> Option<Entry> {
        if let Some(slot) = self.vram.tiles.find_shown(key, source) {
            let entry = Entry::new(format, style, slot, dynamic);
            return Some(self.vram.resolve(entry, PaletteCache::number(own, dynamic)));
        }
        if waits && !self.vram.budget.admits_image() {
            return None;
        }
        self.vram.budget.spend(cost());
        let entry = self.entry(image, format, style, palettes);
        self.vram.tiles.set_reserved(entry.slot(), false);
        Some(entry)
    }

    /// As [`entry`](Self::entry), for an image that has a slot and no palette of its own.
    #[inline(always)]
    pub const fn entry_of_slot(
        &self,
        slot: u8,
        format: Format,
        style: SpriteStyle,
        dynamic: u8,
    ) -> Entry {
        self.vram
            .resolve(Entry::new(format, style, slot, dynamic), PaletteCache::number(0, dynamic))
    }

    /// Places a sprite of one entry at a pixel of the screen.
    #[inline(always)]
    pub fn place(&mut self, template: &OamTemplate, at: [i32; 2]) {
        self.oam.place(template, at, false);
    }

    /// Makes the frame fit the hardware, and adds the palettes and the uploads that it needs. Returns
    /// the OAM entries that have changed, and what was left out.
    #[inline(always)]
    pub fn finish<const N: usize>(
        &mut self,
        palettes: &mut Palettes,
        uploads: &mut heapless::Vec<Upload, N>,
    ) -> (Range<usize>, Dropped) {
        let (entries, scanlines) = (self.oam.overflowed(), self.oam.fit_scanlines());
        let mut dropped =
            Dropped { entries, scanlines, degraded: self.oam.degraded(), ..Dropped::NONE };
        if self.oam.has_pending() {
            self.vram.load(&mut self.oam, self.pack, self.cache, palettes, uploads, &mut dropped);
        }
        (self.oam.finish(), dropped)
    }
}

/// The address and the length of the pack that a cache was filled from.
#[derive(PartialEq, Eq)]
pub struct LastPack(usize, usize);

impl LastPack {
    pub const NONE: Self = Self(0, 0);

    /// Remembers a pack, and says whether it is another one.
    #[inline(always)]
    pub fn replace(&mut self, pack: &Pack) -> bool {
        let new = Self(pack.bytes().as_ptr().addr(), pack.bytes().len());
        let differs = *self != new;
        if differs {
            *self = new;
        }
        differs
    }
}
