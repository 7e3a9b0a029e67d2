//! What a level's picture leaves of the hardware, and where a page of text and an affine layer go.
//!
//! ```text
//! 0 KB          16            32            48          56     60     64
//! | the level's tiles ...                               | its maps    |
//!                                  | a page's tiles     |        | map|
//!               | a large map | affine tiles| a small map|
//! ```
//!
//! The level's colours fill the banks from the first, a page takes the next, and an affine picture
//! fills them from the last. A page and an affine layer overlap, so only one of them is shown.

use super::affine_record::AffineHeader;
use super::record::{CHUNK_CELLS, Header, LAYERS, SLOT_HALFWORDS, TILE_SLOTS};
use crate::video::frame::BackgroundControl;

/// Halfwords in the 16 KB that a layer's tiles count from.
const CHARBLOCK: usize = 8192;

/// How much of the hardware a picture takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Room {
    /// Hardware layers.
    pub layers: usize,
    /// Video memory, in tiles of 16 colours from the first.
    pub slots: usize,
    /// Palette banks, from the first.
    pub banks: usize,
}

impl Room {
    /// With no picture.
    pub const ALL: Self = Self { layers: 0, slots: 0, banks: 0 };

    /// A page's tiles: one for each cell of the screen, and a blank one.
    pub const PAGE_TILES: usize = 30 * 20 + 1;
    /// The slot of a page's first tile.
    pub const PAGE_SLOT: usize = TILE_SLOTS - Self::PAGE_TILES;
    /// That tile's number in the page's map.
    pub const PAGE_TILE: u16 = (Self::PAGE_SLOT % 512) as u16;
    /// Where that map is, in halfwords: in the last layer's place.
    pub const PAGE_MAP: usize = TILE_SLOTS * SLOT_HALFWORDS + (LAYERS - 1) * CHUNK_CELLS;
    /// The register of a page's layer.
    pub const PAGE_CONTROL: BackgroundControl = BackgroundControl::new()
        .with_charblock((Self::PAGE_SLOT / 512) as u16)
        .with_screenblock((Self::PAGE_MAP / CHUNK_CELLS) as u16);

    /// The most that a picture may take beside a page.
    pub const MOST_BESIDE_PAGE: Self =
        Self { layers: LAYERS - 1, slots: Self::PAGE_SLOT, banks: 15 };

    /// Where an affine layer's tiles are, in halfwords.
    pub const AFFINE_TILES: usize = 2 * CHARBLOCK;

    /// Beside a picture.
    pub const fn beside(picture: &Header) -> Self {
        Self {
            layers: picture.layers as usize,
            slots: picture.slots as usize,
            banks: picture.banks as usize,
        }
    }

    /// The bank that a page's colours go in, if there is room for a page. The first colour of bank 0
    /// is the backdrop, so it is never that.
    pub const fn page_bank(self) -> Option<usize> {
        let bank = if self.banks == 0 { 1 } else { self.banks };
        if self.is_within(Self::MOST_BESIDE_PAGE) { Some(bank) } else { None }
    }

    const fn is_within(self, most: Self) -> bool {
        self.layers <= most.layers && self.slots <= most.slots && self.banks <= most.banks
    }

    /// Where an affine layer's map is, in halfwords.
    pub const fn affine_map(affine: &AffineHeader) -> usize {
        if affine.map_halfwords() < CHARBLOCK { 3 * CHARBLOCK } else { CHARBLOCK }
    }

    /// The register of an affine layer.
    pub const fn affine_control(affine: &AffineHeader) -> BackgroundControl {
        BackgroundControl::new()
            .with_charblock((Self::AFFINE_TILES / CHARBLOCK) as u16)
            .with_bpp8(true)
            .with_screenblock((Self::affine_map(affine) / CHUNK_CELLS) as u16)
            .with_size(affine.map_size as u16 & 3)
    }

    /// The most that a picture may take beside an affine layer, which stands in for two others.
    pub fn most_beside_affine(affine: &AffineHeader) -> Self {
        Self {
            layers: LAYERS - 2,
            slots: Self::affine_map(affine).min(Self::AFFINE_TILES) / SLOT_HALFWORDS,
            banks: 16_usize.saturating_sub(affine.banks.into()),
        }
    }

    /// Whether there is room for an affine layer.
    pub fn fits_affine(self, affine: &AffineHeader) -> bool {
        self.is_within(Self::most_beside_affine(affine))
    }
}
