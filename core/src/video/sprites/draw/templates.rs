//! Caches the OAM templates of sprites, so that one that looks like an earlier one is only placed.
//!
//! The cache only saves time: with or without it, a sprite gets the same entries.

use destructure_macros::inner_kernel;

use super::animations::AnimationCache;
use super::context::DrawContext;
use super::parts::{CachedParts, MAX_CACHED_PARTS};
use super::transform::{Fill, Zoom};
use crate::assets::{AssetId, SpriteId};
use crate::video::sprites::oam::{Entry, OamTemplate};
use crate::video::sprites::sprite::{Extra, Sprite, SpriteStyle};
use crate::video::sprites::vram::{Slot, Versions, Vram};

/// How many bits of a key's hash choose a row of the table, and how many rows from there may hold it.
pub const HASH_BITS: u32 = 7;
pub const PROBES: usize = 4;
pub const HASH_MULTIPLIER: u32 = 0x9E37_79B9;
const ROWS: usize = (1 << HASH_BITS) + PROBES - 1;

/// All that decides a sprite's entries, but its position.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Key {
    id: SpriteId,
    /// Ticks other than 0 are replaced by their frame's first piece plus one, so that all the ticks
    /// of a frame share a key.
    style: SpriteStyle,
    extra: Extra,
}

impl Key {
    /// `first_piece` finds the frame that shows after some ticks.
    #[inline(always)]
    pub fn of(sprite: &Sprite, first_piece: impl FnOnce(u32) -> u16) -> Self {
        let Sprite { id, mut style, .. } = *sprite;
        if style.ticks() != 0 {
            style = sprite.ticks(u32::from(first_piece(style.ticks())) + 1).style;
        }
        let extra = if style.has(SpriteStyle::EXTRA) { sprite.extra } else { Extra::NONE };
        Self { id, style, extra }
    }

    /// That of the image that a turned sprite shows at any angle, given its frame's first piece.
    #[inline(always)]
    pub const fn turned(sprite: &Sprite, first_piece: u16) -> Self {
        /// No size has this bit.
        const TURNED: u32 = 1 << 15;
        let Sprite { id, mut style, mut extra, .. } = *sprite;
        if style.ticks() != 0 {
            style = sprite.ticks(first_piece as u32 + 1).style;
        }
        extra.fill.0 |= TURNED;
        Self { id, style, extra }
    }

    #[inline(always)]
    pub fn is(&self, other: &Self) -> bool {
        self.id.key() == other.id.key()
            && self.style.0 == other.style.0
            && self.extra.is(&other.extra)
    }

    #[inline(always)]
    pub fn first_row(&self) -> usize {
        let Extra { fill, resized, filter } = self.extra;
        let sum = (self.id.key().wrapping_add(self.style.0).wrapping_add(filter.0))
            .wrapping_add((fill.0 << 3).wrapping_add(resized.0 << 5));
        (sum.wrapping_mul(HASH_MULTIPLIER) >> (32 - HASH_BITS)) as usize
    }
}

/// How long a cached sprite can be used for.
#[derive(Clone, Copy)]
#[repr(u8)]
pub enum Validity {
    /// This frame only: it has a matrix that may not be the one it asked for, or a matrix and a
    /// dynamic palette.
    OneFrame,
    /// As [`Slot`](Self::Slot) with no matrix, but each frame has to give it a dynamic palette.
    Recoloured { generation: u32 },
    /// For as long as its slot in the tile cache has this generation. `matrix` is the steps of its
    /// matrix, or 0 if it has none.
    Slot { generation: u32, matrix: u32 },
    /// It has several parts, in this range of one `filling` of [`TemplateCache::parts`]. They last
    /// while their slots are no newer than `generation`.
    Parts { start: u8, end: u8, filling: u32, generation: u32 },
    /// It is the image of a turned sprite, for one `zoom`, and lasts as a [`Slot`](Self::Slot) does.
    /// Its art goes `extents` texels from its middle.
    Turned { zoom: Zoom, extents: [u8; 2], generation: u32, fill: Fill },
}

impl Validity {
    /// That of a sprite whose only entry has just been made.
    pub fn of(entry: Entry, cx: &mut DrawContext<'_>) -> Self {
        let generation = cx.vram.tiles.slot(entry.slot()).generation;
        match entry.matrix().map_or(Some(0), |it| cx.oam.matrices().exact_steps(it)) {
            Some(matrix) if entry.dynamic_palette() == 0 => Self::Slot { generation, matrix },
            Some(0) => Self::Recoloured { generation },
            _ => Self::OneFrame,
        }
    }
}

/// A row of the table. The assembly takes it to be 64 bytes.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct CachedSprite {
    pub key: Key,
    /// One of the [`Versions`]. Once that has changed, the template needs a [`refresh`].
    pub version: u32,
    /// [`Entry::presence`], worked out ahead.
    presence: u32,
    /// For a sprite of several parts it is blank, but that its entry's two words say where those
    /// start and end, in bytes from the start of the table. The assembly reads them.
    pub template: OamTemplate,
    pub validity: Validity,
}

#[repr(C)]
pub struct TemplateCache {
    pub table: [CachedSprite; ROWS],
    pub parts: CachedParts,
    /// How many times `parts` has been emptied.
    pub filling: u32,
    /// Which of a key's rows was last evicted.
    eviction_cursor: usize,
}

impl TemplateCache {
    pub const fn new() -> Self {
        let empty = CachedSprite {
            key: Key { id: SpriteId::ZERO, style: SpriteStyle(0), extra: Extra::NONE },
            version: 0,
            presence: 0,
            template: OamTemplate::ZERO,
            validity: Validity::OneFrame,
        };
        Self { table: [empty; _], parts: CachedParts::new(), filling: 0, eviction_cursor: 0 }
    }

    pub fn clear(&mut self) {
        for row in &mut self.table {
            (row.key.id, row.version, row.validity) = (SpriteId::ZERO, 0, Validity::OneFrame);
        }
    }

    #[inline]
    pub fn find(&self, key: &Key) -> Option<usize> {
        let first = key.first_row();
        (first..first + PROBES).find(|&row| self.table[row].key.is(key))
    }

    /// The row for a new key: one that is out of date, or else each of its rows in turn.
    pub fn row_to_evict(&mut self, key: &Key, versions: &Versions) -> usize {
        let first = key.first_row();
        let stale = (first..first + PROBES).find(|&row| self.table[row].version < versions.vram);
        stale.unwrap_or_else(|| {
            self.eviction_cursor = (self.eviction_cursor + 1) % PROBES;
            first + self.eviction_cursor
        })
    }

    /// The row for the image of a turned sprite, which may have one for each zoom.
    pub fn row_for_turned(&mut self, key: &Key, wanted: Zoom, versions: &Versions) -> usize {
        let first = key.first_row();
        let same = (first..first + PROBES).find(|&row| {
            let CachedSprite { key: its, validity, .. } = &self.table[row];
            its.is(key) && matches!(*validity, Validity::Turned { zoom, .. } if zoom == wanted)
        });
        same.unwrap_or_else(|| self.row_to_evict(key, versions))
    }

    /// Makes sure that `parts` has room for one more sprite's, and returns where they will start.
    pub fn reserve_parts(&mut self, versions: &mut Versions) -> u8 {
        if self.parts.len() + MAX_CACHED_PARTS > self.parts.capacity() {
            self.parts.clear();
            self.filling = self.filling.wrapping_add(1);
            versions.invalidate();
        }
        self.parts.len() as u8
    }

    /// The parts of a row's sprite, brought up to date for drawing it at a pixel of the screen.
    /// `None` if they must be made anew.
    #[inline(never)]
    pub fn parts_of(&mut self, row: usize, at: [i32; 2], vram: &Vram) -> Option<&[OamTemplate]> {
        let CachedSprite { validity, version, .. } = &mut self.table[row];
        let Validity::Parts { start, end, filling, generation } = *validity else { return None };
        let parts = self.parts.get_mut(start.into()..end.into())?;
        if *version == vram.versions.vram {
            return Some(parts);
        }
        let slots = parts.iter().map(|it| it.entry.slot());
        if filling != self.filling || !vram.tiles.unchanged_since(generation, slots) {
            return None;
        }
        // While any part is only reserved, its place is checked on every frame.
        let mut is_whole = true;
        for part in &mut *parts {
            let slot = vram.tiles.slot(part.entry.slot());
            if slot.is_reserved && part.shows(at) {
                return None;
            }
            is_whole &= !slot.is_reserved;
            part.entry = vram.resolve(part.entry, slot.palette);
        }
        *version = if is_whole { vram.versions.vram } else { vram.versions.frame.wrapping_sub(2) };
        Some(parts)
    }

    /// Whether a row's sprite has art that no budget has allowed for yet, and can still do without it
    /// at a pixel of the screen.
    pub fn is_waiting_to_show(&self, row: usize, at: [i32; 2], vram: &Vram) -> bool {
        let CachedSprite { template, validity, .. } = &self.table[row];
        matches!(validity, Validity::Slot { matrix: 0, .. } | Validity::Recoloured { .. })
            && vram.tiles.slot(template.entry.slot()).is_reserved
            && !template.shows(at)
    }

    pub fn insert(
        &mut self,
        row: usize,
        key: Key,
        mut template: OamTemplate,
        validity: Validity,
        versions: &Versions,
    ) {
        let version = match validity {
            Validity::Slot { matrix: 0, .. } => versions.vram,
            Validity::Turned { .. } if template.entry.dynamic_palette() == 0 => versions.vram,
            Validity::Slot { .. } | Validity::Turned { .. } | Validity::OneFrame => versions.frame,
            Validity::Recoloured { .. } => versions.frame,
            // Not current yet, as its first parts may have lost their slots to the later ones.
            Validity::Parts { .. } => versions.frame.wrapping_sub(2),
        };
        let mut entry = template.entry;
        if let Validity::Parts { start, end, .. } = validity {
            let offset = |part: u8| {
                let part = self.parts.as_ptr().wrapping_add(part.into());
                (part.addr() - self.table.as_ptr().addr()) as u32
            };
            template.entry = Entry { attr01: offset(start), attr2: offset(end) };
            entry = self.parts.get(usize::from(start)).map_or(Entry::ZERO, |it| it.entry);
        }
        let presence = if entry.slot() == 0 { 0 } else { entry.presence() };
        self.table[row] = CachedSprite { key, version, presence, template, validity };
    }
}

/// Gives a [`Validity::Recoloured`] template this frame's palette. `None` if it must be made anew.
#[inline(never)]
pub fn recolour(
    cx: &mut DrawContext<'_>,
    cached: &mut CachedSprite,
    animations: &mut AnimationCache,
) -> Option<()> {
    let (entry, Key { id, style, extra }) = (cached.template.entry, cached.key);
    let Slot { generation, format, palette, is_reserved, .. } = *cx.vram.tiles.slot(entry.slot());
    if is_reserved
        || !matches!(cached.validity, Validity::Recoloured { generation: its } if its == generation)
    {
        return None;
    }
    let (sheet, palettes) =
        (animations.open(id, cx.pack, cx.cache)?.sheet.id, &mut cx.vram.palettes);
    let dynamic =
        palettes.of_sheet(cx.pack, sheet, (palette, palettes.in_pack(palette)?), extra.filter);
    let image = cx.entry_of_slot(entry.slot(), format, style, dynamic);
    (cached.template.entry, cached.version) = (entry.with_image_of(image), cx.vram.versions.frame);
    Some(())
}

/// Gives an out-of-date template its present tile, bank and matrix. False if it must be made anew.
#[inner_kernel(draw)]
pub extern "C" fn refresh(cx: &mut DrawContext<'_>, cached: &mut CachedSprite) -> bool {
    let Validity::Slot { generation, matrix } = cached.validity else { return false };
    let (vram, mut entry) = (&*cx.vram, cached.template.entry);
    let slot = vram.tiles.slot(entry.slot());
    if slot.generation != generation || slot.is_reserved {
        return false;
    }
    // If nothing in video memory has moved, only its matrix can have changed.
    if cached.version < vram.versions.vram {
        entry = vram.resolve(entry, slot.palette);
    }
    let mut version = vram.versions.vram;
    if matrix != 0 {
        let Some(number) = cx.oam.matrices().find_or_add(matrix) else { return false };
        (entry, version) = (entry.with_matrix(number), cx.vram.versions.frame);
    }
    (cached.template.entry, cached.version) = (entry, version);
    true
}
