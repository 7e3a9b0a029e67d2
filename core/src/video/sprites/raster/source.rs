//! Says where a hardware sprite's pixels come from: the pack, a resized frame, glyphs or a block.

use super::glyph_run::GlyphRun;
use super::rect_block::RectBlock;
use super::resize::Resized;
use crate::assets::{Cache, Pack, SpriteId};
use crate::video::sprites::format::Format;
use crate::video::sprites::sheet::{Piece, Sheet};

/// All that is needed to make the tiles, now or again after they have been evicted.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub enum TileSource {
    Nothing,
    /// As it is in the pack.
    Piece {
        sheet: SpriteId,
        number: u16,
    },
    Resized(Resized),
    Glyphs(GlyphRun),
    Rect(RectBlock),
}

/// [`GlyphRun::stage`], as a pointer that drawing text supplies. A game with no text then does not
/// link the kernel that paints glyphs.
pub type StageGlyphs = fn(&GlyphRun, Format, &Pack, &mut Cache) -> Option<u32>;

impl TileSource {
    /// Puts its tiles in the staging memory, and returns their place there.
    #[inline(never)]
    pub fn stage(
        &self,
        format: Format,
        pack: &Pack,
        cache: &mut Cache,
        stage_glyphs: Option<StageGlyphs>,
    ) -> Option<u32> {
        match *self {
            Self::Nothing => None,
            Self::Piece { sheet, number } => {
                let sheet = Sheet::open(pack, sheet)?;
                let blob = sheet.blob(Piece(sheet.pieces.get(usize::from(number))?))?;
                Some(cache.require(blob)?.source())
            }
            Self::Resized(resized) => resized.stage(format, pack, cache),
            Self::Glyphs(ref run) => stage_glyphs?(run, format, pack, cache),
            Self::Rect(block) => block.stage(format, cache),
        }
    }
}

/// The tile cache's key for a source that is too large to be its own. The low two bits keep it apart
/// from a [`Piece::key`] and from a [`RectBlock::key`].
pub const fn hashed_key(hash: u32) -> u32 {
    hash.wrapping_mul(0x9E37_79B9).rotate_left(10) & !3 | 1
}
