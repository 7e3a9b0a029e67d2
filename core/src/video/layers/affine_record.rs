//! An affine picture as the pack holds it. The layout is in `docs/formats.md`.

#![allow(missing_docs, reason = "only the asset compiler sees this module")]

use crate::state::{Reader, State};

/// The most tiles that an affine layer has, as a byte numbers them.
pub const AFFINE_TILES: usize = 256;
/// The sides that its map can have, in pixels.
pub const AFFINE_SIDES: [u32; 4] = [128, 256, 512, 1024];
/// The most palette banks that it takes, which leaves a level half.
pub const AFFINE_BANKS: usize = 8;

#[derive(Clone, Copy, Debug, Default, State)]
pub struct AffineHeader {
    /// In pixels, as it was drawn.
    pub size: [u16; 2],
    pub tiles: u16,
    /// Which of [`AFFINE_SIDES`] its map has.
    pub map_size: u8,
    /// How many times it was halved to fit.
    pub halvings: u8,
    /// How many of the layers' last banks it takes.
    pub banks: u16,
    /// 2 if it does not fill its map: the second has it repeated.
    pub maps: u16,
}

/// An affine picture, read in place.
#[derive(Clone, Copy)]
pub struct AffineRecord {
    pub header: AffineHeader,
    pub palette: &'static [[u16; 16]],
    /// Of 256 colours.
    pub tiles: &'static [u16],
    maps: &'static [u16],
}

impl AffineHeader {
    pub const fn map_halfwords(&self) -> usize {
        128 << (2 * (self.map_size & 3))
    }
}

impl AffineRecord {
    /// `None` if the record is damaged.
    pub fn open(record: &'static [u8]) -> Option<Self> {
        let mut body = Reader::new(record);
        let header: AffineHeader = body.read().ok()?;
        let (banks, tiles) = (usize::from(header.banks), usize::from(header.tiles));
        let is_valid = banks <= AFFINE_BANKS && tiles <= AFFINE_TILES && header.halvings <= 9;
        (is_valid && header.maps > 0).then_some(Self {
            header,
            palette: body.slice(banks).ok()?,
            tiles: body.slice(32 * tiles).ok()?,
            maps: body.slice(usize::from(header.maps) * header.map_halfwords()).ok()?,
        })
    }

    pub fn map(&self, repeats: bool) -> &'static [u16] {
        let length = self.header.map_halfwords();
        &self.maps[if repeats { self.maps.len() - length } else { 0 }..][..length]
    }

    pub const fn first_bank(&self) -> usize {
        16 - self.palette.len()
    }

    /// One of the layers' sixteen, if it is among its own.
    pub fn bank(&self, index: usize) -> Option<&'static [u16; 16]> {
        self.palette.get(index.checked_sub(self.first_bank())?)
    }
}
