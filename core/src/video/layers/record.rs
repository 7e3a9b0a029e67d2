//! A picture as the pack holds it. The layout is in `docs/formats.md`.

#![allow(missing_docs, reason = "only the asset compiler sees this module")]

use super::area::Area;
pub use super::area::CHUNK;
use crate::assets::{Blob, Blobs};
use crate::math::FRACTION;
use crate::state::{ReadError, Reader, State};
use crate::video::frame::BackgroundControl;

/// Cells in a chunk.
pub const CHUNK_CELLS: usize = (CHUNK * CHUNK) as usize;
/// The most columns and rows of a layer that the screen touches.
pub const WINDOW: [i32; 2] = [31, 21];
/// The columns that are painted while lines are shifted sideways: all that a map has.
pub const WIDE_WINDOW: i32 = CHUNK;
/// Layers that the hardware has.
pub const LAYERS: usize = 4;
/// Room for tiles in video memory, in tiles of 16 colours. The layers' maps follow it.
pub const TILE_SLOTS: usize = 1792;
/// Halfwords in a tile of 16 colours. One of 256 colours has twice as many.
pub const SLOT_HALFWORDS: usize = 16;
/// Halfwords in a page of streamed tiles.
pub const PAGE_HALFWORDS: usize = 1024;
/// The most pages that one chunk can list.
pub const CHUNK_PAGES: usize = 12;
/// Fills a chunk's list of pages.
pub const NO_PAGE: u16 = u16::MAX;
/// The most animations in a picture.
pub const ANIMATIONS: usize = 32;
/// The bits of a map entry that number its tile.
pub const TILE_BITS: u16 = 0x3ff;

/// How many of each thing follow.
#[derive(Clone, Copy, Debug, Default, State)]
pub struct Header {
    /// In pixels.
    pub size: [u32; 2],
    pub layers: u32,
    pub loads: u32,
    pub animations: u32,
    pub steps: u32,
    pub stamps: u32,
    pub stamp_cells: u32,
    /// The layer that stamps are drawn on.
    pub stamp_layer: u32,
    /// Of the layers that blend, from 0 to 255.
    pub opacity: u32,
    /// How many tile slots and how many palette banks, from the first, it takes.
    pub slots: u16,
    pub banks: u16,
    /// Bytes of the effects that its level's properties ask for, in fours.
    pub effect_words: u32,
}

/// What a layer is like.
#[derive(Clone, Copy, Debug, Default, State)]
pub struct LayerHeader {
    /// The bits of a `Fix`.
    pub parallax: [i32; 2],
    /// Which of its pixels is at the screen's corner when the camera is at the level's.
    pub offset: [i32; 2],
    /// Where in the level its first cell was drawn, in pixels.
    pub origin: [i32; 2],
    /// Chunks across and down.
    pub size: [u32; 2],
    /// The blob of a chunk with nothing in it.
    pub empty: u32,
    /// The blob of the first page of streamed tiles, if they are `paged`.
    pub first_page: u32,
    /// Streamed tiles that are in the record as they are.
    pub plain_tiles: u32,
    /// The first tile number that is kept for streamed tiles, and how many are.
    pub pool: [u16; 2],
    /// A map entry that shows nothing.
    pub blank: u16,
    /// Where its tile numbers count from, in steps of 16 KB.
    pub tile_base: u8,
    pub priority: u8,
    /// Whether its tiles have 256 colours.
    pub deep: bool,
    pub blends: bool,
    /// Whether any cell looks different when it is erased.
    pub erasable: bool,
    pub paged: bool,
    /// The short name of a layer that is `separate`, or 0.
    pub name: u16,
    /// How many of its columns video memory has room for.
    pub columns: u16,
    /// The pixels after which its art repeats, where it is drawn that much larger; or else 0.
    pub period: [u16; 2],
}

/// A picture, read in place.
#[derive(Clone, Copy, Default)]
pub struct PictureRecord {
    pub header: Header,
    pub blobs: Blobs,
    /// 256 colours, of which the first is the backdrop.
    pub palette: &'static [u16],
    /// The tiles that stay in video memory: a blob, and the halfword that it goes to.
    pub loads: &'static [[u32; 2]],
    /// A blob of frames, the halfword that one goes to, its halfwords, and a range of `steps`.
    pub animations: &'static [[u32; 5]],
    /// The tick of the cycle before which a step ends, and the halfword at which its frame starts.
    pub steps: &'static [[u32; 2]],
    /// A key, columns, rows, and the first of `stamp_cells`; sorted.
    pub stamps: &'static [[u32; 4]],
    pub stamp_cells: &'static [u16],
    /// As `Effects::write_authored` gives them, or nothing.
    pub effects: &'static [u8],
    layers: &'static [u8],
}

/// One hardware layer of a picture.
#[derive(Clone, Copy, Default)]
pub struct LayerRecord {
    pub header: LayerHeader,
    /// Each chunk's blob, row by row: map entries and then, if the layer has a pool, the number
    /// from 1 of each cell's streamed tile.
    chunks: &'static [u32],
    erased: &'static [u32],
    pages: &'static [[u16; CHUNK_PAGES]],
    pub plain_tiles: &'static [u16],
}

/// One of the two looks that every cell has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plane {
    Drawn,
    Erased,
}

impl PictureRecord {
    /// `None` if the record is damaged.
    pub fn open(record: &'static [u8]) -> Option<Self> {
        let (blobs, body) = Blobs::split(record)?;
        Self::read(blobs, Reader::new(body)).ok()
    }

    fn read(blobs: Blobs, mut body: Reader<'static>) -> Result<Self, ReadError> {
        let header: Header = body.read()?;
        Ok(Self {
            header,
            blobs,
            palette: body.slice(256)?,
            loads: body.slice(header.loads as usize)?,
            animations: body.slice(header.animations as usize)?,
            steps: body.slice(header.steps as usize)?,
            stamps: body.slice(header.stamps as usize)?,
            stamp_cells: body.slice(header.stamp_cells as usize)?,
            effects: body.bytes((header.effect_words as usize).saturating_mul(4))?,
            layers: body.rest(),
        })
    }

    /// From back to front.
    pub fn layers(&self) -> impl Iterator<Item = LayerRecord> + use<> {
        let mut rest = Reader::new(self.layers);
        (0..self.header.layers).take(LAYERS).map_while(move |_| LayerRecord::read(&mut rest).ok())
    }

    /// The blobs of the tiles that stay in video memory.
    pub fn tile_blobs(&self) -> impl Iterator<Item = Blob> {
        self.loads.iter().filter_map(|&[blob, _]| self.blobs.get(blob))
    }

    /// The blobs of the animations' frames.
    pub fn frame_blobs(&self) -> impl Iterator<Item = Blob> {
        self.animations.iter().take(ANIMATIONS).filter_map(|&[blob, ..]| self.blobs.get(blob))
    }
}

impl LayerRecord {
    fn read(body: &mut Reader<'static>) -> Result<Self, ReadError> {
        let header: LayerHeader = body.read()?;
        let places = (header.size[0] as usize).saturating_mul(header.size[1] as usize);
        let plain = (header.plain_tiles as usize).saturating_mul(header.tile_halfwords());
        let pool_end = header.slot(header.pool[0].saturating_add(header.pool[1]));
        if pool_end > TILE_SLOTS || header.parallax.iter().any(|it| it.unsigned_abs() > 1 << 16) {
            return Err(ReadError::Invalid);
        }
        Ok(Self {
            header,
            chunks: body.slice(places)?,
            erased: body.slice(if header.erasable { places } else { 0 })?,
            pages: body.slice(if header.paged { places } else { 0 })?,
            plain_tiles: body.slice(plain)?,
        })
    }

    /// The blob of the chunk in a column and row of chunks.
    #[inline]
    pub fn chunk(&self, plane: Plane, column: i32, row: i32) -> u32 {
        let erased = plane == Plane::Erased && self.header.erasable;
        let table = if erased { self.erased } else { self.chunks };
        self.place(column, row).and_then(|at| table.get(at).copied()).unwrap_or(self.header.empty)
    }

    /// The blobs that hold a chunk's streamed tiles.
    pub(super) fn pages(&self, column: i32, row: i32) -> impl Iterator<Item = u32> {
        let pages = self.place(column, row).and_then(|at| self.pages.get(at));
        let pages = pages.map_or(&[][..], |pages| pages).iter().take_while(|&&it| it != NO_PAGE);
        pages.map(|&page| self.header.first_page.wrapping_add(page.into()))
    }

    #[inline(always)]
    fn place(&self, column: i32, row: i32) -> Option<usize> {
        let ([columns, rows], column, row) = (self.header.size, column as u32, row as u32);
        (column < columns && row < rows).then(|| (row * columns + column) as usize)
    }
}

impl LayerHeader {
    /// Which of its pixels is at the screen's corner, given where the camera's is.
    #[inline(always)]
    pub const fn scroll(&self, camera: [i32; 2]) -> [i32; 2] {
        // In two parts, so that neither overflows.
        #[inline(always)]
        const fn scale(pixels: i32, by: i32) -> i32 {
            pixels * (by >> FRACTION) + ((pixels * (by & ((1 << FRACTION) - 1))) >> FRACTION)
        }
        [
            scale(camera[0], self.parallax[0]).wrapping_add(self.offset[0]),
            scale(camera[1], self.parallax[1]).wrapping_add(self.offset[1]),
        ]
    }

    /// The cells that the screen can touch.
    #[inline(always)]
    pub(super) const fn window(&self, camera: [i32; 2]) -> Area {
        let [x, y] = self.scroll(camera);
        Area::new(x >> 3, y >> 3, WINDOW[0], WINDOW[1])
    }

    /// Whether its lines can be shifted sideways.
    pub const fn can_widen(&self) -> bool {
        self.columns as i32 >= WIDE_WINDOW
    }

    /// Whether it moves with the level, so that changes to the terrain show on it.
    pub const fn is_fixed(&self) -> bool {
        self.parallax[0] == 1 << FRACTION && self.parallax[1] == 1 << FRACTION
    }

    /// Whether some of its tiles are in video memory only while they are on the screen.
    #[inline(always)]
    pub const fn streams(&self) -> bool {
        self.pool[1] > 0
    }

    #[inline(always)]
    pub const fn tile_halfwords(&self) -> usize {
        SLOT_HALFWORDS << self.deep as u32
    }

    /// Where the tile with a number is in video memory, in tiles of 16 colours.
    #[inline(always)]
    pub const fn slot(&self, tile: u16) -> usize {
        self.tile_base as usize * 512 + ((tile as usize) << self.deep as u32)
    }

    pub(super) const fn control(&self, map: usize) -> BackgroundControl {
        BackgroundControl::new()
            .with_priority(self.priority as u16 & 3)
            .with_charblock(self.tile_base as u16 & 3)
            .with_bpp8(self.deep)
            .with_screenblock((TILE_SLOTS * SLOT_HALFWORDS / CHUNK_CELLS + map) as u16)
    }
}
