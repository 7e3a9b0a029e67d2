//! Paints one scanline of a background layer, tiled or affine.

use destructure_engine::platform::frame::{AffineRegisters, BackgroundControl, SPRITE_VRAM};
use destructure_engine::video::WIDTH;

use super::memory::VideoMemory;
use super::mgba::WithinTile;
use super::pixel::{Line, Pixel, Source, TopTwo};
use super::scanline::Scanline;
use super::windows::{Span, Windows};

const CHARBLOCK_BYTES: usize = 0x4000;
const SCREENBLOCK_ENTRIES: usize = 32 * 32;

pub fn paint(
    memory: &VideoMemory,
    scanline: &Scanline,
    layer: usize,
    windows: &Windows,
    line: &mut Line<TopTwo>,
) {
    let registers = &scanline.registers;
    let control = registers.layers[layer];
    let block = scanline.block(control.mosaic());
    let above = scanline.y % block;
    let mut cover = |x: usize, colour: Option<u16>| {
        if let Some(colour) = colour.filter(|_| windows.controls[x].shows_layer(layer)) {
            line[x].cover(Pixel { colour, source: Source::Layer(layer as u8) });
        }
    };
    if layer == 2 && registers.has_affine_layer() {
        let AffineRegisters { matrix, origin } = registers.affine.on_line(-(above as i32));
        let mut x = 0;
        while x < WIDTH as usize {
            let at =
                [0, 1].map(|axis| (origin[axis] + i32::from(matrix[2 * axis]) * x as i32) >> 8);
            // As in mGBA, a mosaic's blocks begin where the map does.
            let (colour, width) = match within_map(control, at) {
                Some(at) => (affine_texel(memory, control, at), block),
                None => (None, 1),
            };
            (x..(x + width).min(WIDTH as usize)).for_each(|x| cover(x, colour));
            x += width;
        }
        return;
    }
    let [scroll_x, scroll_y] = registers.scroll[layer].map(usize::from);
    let y = scanline.y - above + scroll_y;
    for Span { pixels, .. } in &windows.spans {
        let narrow = WithinTile::of(pixels, scroll_x).filter(|_| block == 1);
        for x in pixels.clone() {
            let from = if block == 1 { x } else { x - x % block };
            cover(x, tiled_texel(memory, control, [from + scroll_x, y], narrow));
        }
    }
}

#[inline]
fn tiled_texel(
    memory: &VideoMemory,
    control: BackgroundControl,
    [x, y]: [usize; 2],
    narrow: Option<WithinTile>,
) -> Option<u16> {
    let blocks_across = 1 + usize::from(control.size() & 1);
    let blocks_down = 1 + usize::from(control.size() >> 1);
    let (x, y) = (x & (256 * blocks_across - 1), y & (256 * blocks_down - 1));
    let block = usize::from(control.screenblock()) + y / 256 * blocks_across + x / 256;
    let entry = memory.vram[block * SCREENBLOCK_ENTRIES + y % 256 / 8 * 32 + x % 256 / 8];
    let tile = usize::from(control.charblock()) * CHARBLOCK_BYTES
        + usize::from(entry & 0x3FF) * if control.bpp8() { 64 } else { 32 };
    if tile >= SPRITE_VRAM {
        return None;
    }
    let flip = |at: usize, bit: u16| if entry >> bit & 1 != 0 { 7 - at % 8 } else { at % 8 };
    let bank = (!control.bpp8()).then_some(entry >> 12);
    let column = match narrow {
        Some(span) => span.column(x % 8, entry >> 10 & 1 != 0, control.bpp8())?,
        None => flip(x, 10),
    };
    memory.texel(&memory.palettes[..16], bank, tile, column, flip(y, 11))
}

/// The pixel of an affine layer's map that a place stands for, if any.
fn within_map(control: BackgroundControl, at: [i32; 2]) -> Option<[usize; 2]> {
    let side = 128 << control.size();
    (control.is_affine_wrapping() || at.iter().all(|it| (0..side).contains(it)))
        .then(|| at.map(|it| (it & (side - 1)) as usize))
}

/// Its map has a byte for each cell, and its tiles have 256 colours.
fn affine_texel(
    memory: &VideoMemory,
    control: BackgroundControl,
    [x, y]: [usize; 2],
) -> Option<u16> {
    let map = 2 * SCREENBLOCK_ENTRIES * usize::from(control.screenblock());
    let number = memory.byte(map + y / 8 * (16 << control.size()) + x / 8);
    let tile = usize::from(control.charblock()) * CHARBLOCK_BYTES + 64 * usize::from(number);
    memory.texel(&memory.palettes[..16], None, tile, x % 8, y % 8)
}
