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

use super::record::{CHUNK_CELLS, Header, LAYERS, SLOT_HALFWORDS, TILE_SLOTS};
use crate::video::frame::BackgroundControl;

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
        let fits = self.layers < LAYERS && self.slots <= Self::PAGE_SLOT && bank < 16;
        if fits { Some(bank) } else { None }
    }
}
