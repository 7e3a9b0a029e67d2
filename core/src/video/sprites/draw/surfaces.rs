//! Draws a surface, as blocks of up to 64×32 pixels.
//!
//! Tiles are uploaded after the game has drawn, when its state is out of reach, and making room for
//! one image can unload another. So the staging memory has a copy of each block that is on the screen.

use super::context::DrawContext;
use crate::video::sprites::format::Format;
use crate::video::sprites::oam::OamTemplate;
use crate::video::sprites::pixel_rect::PixelRect;
use crate::video::sprites::raster::{BLOCK, Bitmap, SurfaceView, TileSource, hashed_key, mixed};
use crate::video::sprites::sprite::SpriteStyle;

const BLOCK_WORDS: usize = 8 * BLOCK[0] * BLOCK[1];

/// Draws what `clip` leaves of a surface, with its top-left corner at a pixel of the screen.
pub fn draw_surface(
    cx: &mut DrawContext<'_>,
    surface: &SurfaceView<'_>,
    [x, y]: [i32; 2],
    clip: PixelRect,
    style: SpriteStyle,
) {
    let clip = Some(clip).filter(|&clip| clip != PixelRect::SCREEN);
    let ([columns, rows], mut palette, mut begun) = (surface.size, None, false);
    for (row, hashes) in (0..rows).step_by(BLOCK[1]).zip(surface.hashes) {
        for (column, history) in (0..columns).step_by(BLOCK[0]).zip(hashes) {
            let size = [BLOCK[0].min(columns - column), BLOCK[1].min(rows - row)];
            let (left, top) = (x + 8 * column as i32, y + 8 * row as i32);
            let (width, height) = (8 * size[0] as i32, 8 * size[1] as i32);
            let rect = PixelRect { left, top, right: left + width, bottom: top + height };
            let Some(window) = rect.window(clip).filter(|_| *history != 0) else { continue };

            let format = Format::holding(width, height);
            let hash = mixed(mixed(*history, (size[0] | size[1] << 8) as u32), window);
            let owner = core::ptr::from_ref(history).addr();
            let Some(place) = cx.cache.keep::<BLOCK_WORDS>(owner, hash, |words| {
                let bitmap = Bitmap::over(words, format);
                copy(surface, row * columns + column, size, window, bitmap);
            }) else {
                continue;
            };
            let palette = *palette.get_or_insert_with(|| cx.vram.palettes.exactly(surface.colours));
            let source = TileSource::Staged { hash, place };
            let entry = cx.entry((hashed_key(hash), &source), format, style, (0, palette));
            cx.vram.tiles.set_source(entry.slot(), source);
            begun |= cx.oam.place(&OamTemplate::plain(entry, format, [0, 0]), [left, top], begun);
        }
    }
}

/// Copies a block of some `size` in tiles, from its `first` tile.
#[inline(never)]
fn copy(
    surface: &SurfaceView<'_>,
    first: usize,
    size: [usize; 2],
    window: u32,
    mut to: Bitmap<'_>,
) {
    let mut rows = surface.tiles[first..].chunks(surface.size[0]).take(size[1]);
    for words in to.words.chunks_mut(8 * to.columns) {
        let from = rows.next().map_or(&[][..], |row| row[..size[0]].as_flattened());
        let (used, spare) = words.split_at_mut(from.len());
        used.copy_from_slice(from);
        spare.fill(0);
    }
    if window != 0 {
        to.crop(window.to_le_bytes());
    }
}
