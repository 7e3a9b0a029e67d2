//! Puts cells into a layer's map: first into its copy in staging memory, and from there by uploads.

use destructure_macros::kernel;

use super::area::Area;
use super::record::*;
use super::tile_pool::{Acquired, TilePool, TileSlots};
use super::upload::upload;
use crate::assets::{AssetId, Cache, StampId};
use crate::level::{Look, Patch};
use crate::video::frame::{Frame, Shape};

/// Where in staging memory the numbers of streamed tiles are put together, after the maps.
const STREAMED: usize = LAYERS * CHUNK_CELLS;
/// Where the maps are in video memory, in halfwords.
const MAPS: usize = TILE_SLOTS * SLOT_HALFWORDS;
const ROW: usize = CHUNK as usize;

/// What the layers share while they are painted.
pub struct PaintContext<'a> {
    pub picture: &'a PictureRecord,
    pub patches: &'a [Patch],
    pub slots: &'a mut TileSlots,
    pub frame: &'a mut Frame,
    pub cache: &'a mut Cache,
}

/// All that it takes to paint one layer.
pub struct Painter<'a> {
    pub picture: &'a PictureRecord,
    pub layer: &'a LayerRecord,
    /// Which layer it is, from the back, and so which map.
    pub index: usize,
    pub patches: &'a [Patch],
    pub pool: &'a mut TilePool,
    pub slots: &'a mut TileSlots,
    pub frame: &'a mut Frame,
    pub cache: &'a mut Cache,
    /// Whether something could not be had, so that the map is wrong.
    pub failed: bool,
}

/// The cells of a layer that a patch covers.
#[inline(always)]
pub fn patched(layer: &LayerHeader, Patch { cells, .. }: &Patch) -> Area {
    let [x, y] = layer.origin.map(|origin| 4_i32.wrapping_sub(origin) >> 3);
    Area {
        left: cells.first.column.wrapping_add(x),
        top: cells.first.row.wrapping_add(y),
        right: cells.last.column.saturating_add(x + 1),
        bottom: cells.last.row.saturating_add(y + 1),
    }
}

impl Painter<'_> {
    /// Gives back the tiles of cells that leave the screen, or are to be painted again.
    pub fn release(&mut self, area: &Area) {
        let header = &self.layer.header;
        let map = &self.cache.staging()[self.index * CHUNK_CELLS..][..CHUNK_CELLS];
        area.pieces(|piece| {
            for at in cells(piece) {
                self.pool.release(self.slots, header, map[at % CHUNK_CELLS] & TILE_BITS);
            }
        });
    }

    pub fn paint(&mut self, area: &Area) {
        area.pieces(|piece| self.failed |= self.paint_piece(piece).is_none());
    }

    #[inline(always)]
    fn paint_piece(&mut self, piece: &Area) -> Option<()> {
        self.copy(Plane::Drawn, piece)?;
        if !self.patches.is_empty() {
            self.apply_patches(piece)?;
        }
        if self.layer.header.streams() {
            self.upload_new_tiles(piece)?;
        }

        let first = self.index * CHUNK_CELLS + piece.first();
        let (width, height) = (piece.width() as usize, piece.height() as usize);
        if width <= 2 && height > 1 {
            (first..first + width)
                .try_for_each(|at| upload(self.frame, at as u32, MAPS + at, height, Shape::Column))
        } else {
            // The cells between its rows go up as they were.
            let (start, end) = (first & !1, (first + (height - 1) * ROW + width + 1) & !1);
            upload(self.frame, start as u32, MAPS + start, end - start, Shape::Run)
        }
    }

    /// Copies cells that are all in one chunk.
    #[inline(always)]
    fn copy(&mut self, plane: Plane, piece: &Area) -> Option<()> {
        let chunk = piece.chunks();
        let blob = self.picture.blobs.get(self.layer.chunk(plane, chunk.left, chunk.top))?;
        let source = self.cache.borrow(blob)?.source() as usize;
        let (maps, rest) = self.cache.staging_mut().split_at_mut_checked(source)?;
        copy_cells(rest.first_chunk()?, maps[self.index * CHUNK_CELLS..].first_chunk_mut()?, piece);
        if self.layer.header.streams() {
            let numbers = rest.get(CHUNK_CELLS..)?.first_chunk()?;
            copy_cells(numbers, maps[STREAMED..].first_chunk_mut()?, piece);
        }
        Some(())
    }

    #[inline(never)]
    fn apply_patches(&mut self, piece: &Area) -> Option<()> {
        for patch in self.patches {
            let whole = patched(&self.layer.header, patch);
            let part = whole.within(piece);
            if part.is_empty() {
                continue;
            }
            match patch.look {
                Look::Stamp(id) if self.index == self.picture.header.stamp_layer as usize => {
                    self.stamp(id, &whole, &part).or_else(|| self.copy(Plane::Erased, &part))?;
                }
                Look::Unchanged => self.copy(Plane::Drawn, &part)?,
                Look::Erased | Look::Stamp(_) => self.copy(Plane::Erased, &part)?,
            }
        }
        Some(())
    }

    /// Paints `part` of a stamp that repeats over `whole`. `None` if the picture has no such stamp.
    fn stamp(&mut self, id: StampId, whole: &Area, part: &Area) -> Option<()> {
        let stamps = self.picture.stamps;
        let [_, columns, rows, first] =
            stamps[stamps.binary_search_by_key(&id.key(), |it| it[0]).ok()?];
        let first_column = (part.left.wrapping_sub(whole.left) as u32).checked_rem(columns)?;
        let mut row = (part.top.wrapping_sub(whole.top) as u32).checked_rem(rows)?;
        let staging = self.cache.staging_mut();
        for start in (part.first()..).step_by(ROW).take(part.height() as usize) {
            let mut column = first_column;
            for at in start..start + part.width() as usize {
                let cell = first.wrapping_add(row.wrapping_mul(columns)).wrapping_add(column);
                staging[self.index * CHUNK_CELLS + at] =
                    *self.picture.stamp_cells.get(cell as usize)?;
                staging[STREAMED + at] = 0;
                column = if column + 1 == columns { 0 } else { column + 1 };
            }
            row = if row + 1 == rows { 0 } else { row + 1 };
        }
        Some(())
    }

    /// Finds room for the streamed tiles of cells, and uploads those that are new.
    #[inline(never)]
    fn upload_new_tiles(&mut self, piece: &Area) -> Option<()> {
        for at in cells(piece) {
            let streamed = self.cache.staging()[STREAMED + at % CHUNK_CELLS];
            if streamed == 0 {
                continue;
            }
            let tile = match self.pool.acquire(self.slots, &self.layer.header, streamed)? {
                Acquired::Resident(tile) => tile,
                Acquired::New(tile) => self.upload_tile(streamed, tile).map(|()| tile)?,
            };
            self.cache.staging_mut()[self.index * CHUNK_CELLS + at] |= tile;
        }
        Some(())
    }

    fn upload_tile(&mut self, streamed: u16, tile: u16) -> Option<()> {
        let header = &self.layer.header;
        let length = header.tile_halfwords();
        let start = usize::from(streamed - 1) * length;
        let source = if header.paged {
            let page = header.first_page.wrapping_add((start / PAGE_HALFWORDS) as u32);
            let from = self.cache.require(self.picture.blobs.get(page)?)?.source() as usize;
            let from = from + start % PAGE_HALFWORDS;
            let (source, _) = self.cache.scratch(length)?;
            let staging = self.cache.staging_mut();
            let to = source as usize;
            let [from, to] =
                staging.get_disjoint_mut([from..from + length, to..to + length]).ok()?;
            copy_tile(from, to)?;
            source
        } else {
            let (source, scratch) = self.cache.scratch(length)?;
            copy_tile(self.layer.plain_tiles.get(start..start + length)?, scratch)?;
            source
        };
        let target = header.slot(tile) * SLOT_HALFWORDS;
        match self.frame.uploads.last_mut() {
            Some(last)
                if usize::from(last.target + last.length) == target
                    && u32::from(last.source + last.length) == source =>
            {
                last.length += length as u16;
                Some(())
            }
            _ => upload(self.frame, source, target, length, Shape::Run),
        }
    }
}

/// Copies by whole words, which is several times as fast.
#[inline(always)]
fn copy_tile(from: &[u16], to: &mut [u16]) -> Option<()> {
    let from: &[u32] = bytemuck::try_cast_slice(from).ok()?;
    bytemuck::try_cast_slice_mut(to).ok()?.copy_from_slice(from);
    Some(())
}

/// The places of cells that are all in one chunk.
#[inline(always)]
fn cells(piece: &Area) -> impl Iterator<Item = usize> {
    let (mut at, width) = (piece.first(), piece.width() as usize);
    let (mut row_end, end) = (at + width, at + piece.height() as usize * ROW);
    core::iter::from_fn(move || {
        if at == row_end {
            at += ROW - width;
            row_end += ROW;
        }
        at += 1;
        (at <= end).then_some(at - 1)
    })
}

/// Copies cells that are all in one chunk, along their longer side.
#[kernel(paint)]
fn copy_cells(from: &[u16; CHUNK_CELLS], to: &mut [u16; CHUNK_CELLS], piece: &Area) {
    let (width, height) = (piece.width() as usize, piece.height() as usize);
    let (mut lines, across, length, along) =
        if width >= height { (height, ROW, width, 1) } else { (width, 1, height * ROW, ROW) };
    let mut start = piece.first();
    while lines > 0 {
        let (mut at, end) = (start, (start + length + 1 - along).min(CHUNK_CELLS));
        while at < end {
            to[at] = from[at];
            at += along;
        }
        start += across;
        lines -= 1;
    }
}
