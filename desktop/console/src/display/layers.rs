//! Paints one scanline of a background layer, tiled or affine.

use destructure_engine::platform::frame::{BackgroundControl, SPRITE_VRAM};

use super::memory::VideoMemory;
use super::pixel::{Line, Pixel, Source, TopTwo};
use super::scanline::Scanline;
use super::windows::Control;

const CHARBLOCK_BYTES: usize = 0x4000;
const SCREENBLOCK_ENTRIES: usize = 32 * 32;

pub fn paint(
    memory: &VideoMemory,
    scanline: &Scanline,
    layer: usize,
    windows: &Line<Control>,
    line: &mut Line<TopTwo>,
) {
    let registers = &scanline.registers;
    let control = registers.layers[layer];
    let block = scanline.block(control.mosaic());
    let above = scanline.y % block;
    let mut cover = |colour_at: &dyn Fn(usize) -> Option<u16>| {
        for (start, pixels) in (0..).step_by(block).zip(line.chunks_mut(block)) {
            let Some(colour) = colour_at(start) else { continue };
            for (top_two, window) in pixels.iter_mut().zip(&windows[start..]) {
                if window.shows_layer(layer) {
                    top_two.cover(Pixel { colour, source: Source::Layer(layer as u8) });
                }
            }
        }
    };
    if layer == 2 && registers.has_affine_layer() {
        let affine = registers.affine.on_line(-(above as i32));
        let along = |axis: usize, x: usize| {
            (affine.origin[axis] + i32::from(affine.matrix[2 * axis]) * x as i32) >> 8
        };
        cover(&|x| affine_texel(memory, control, [along(0, x), along(1, x)]));
    } else {
        let [scroll_x, scroll_y] = registers.scroll[layer].map(usize::from);
        cover(&|x| tiled_texel(memory, control, x + scroll_x, scanline.y - above + scroll_y));
    }
}

#[inline]
fn tiled_texel(memory: &VideoMemory, control: BackgroundControl, x: usize, y: usize) -> Option<u16> {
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
    memory.texel(&memory.palettes[..16], bank, tile, flip(x, 10), flip(y, 11))
}

/// Its map has a byte for each cell, and its tiles have 256 colours.
fn affine_texel(memory: &VideoMemory, control: BackgroundControl, at: [i32; 2]) -> Option<u16> {
    let side = 128 << control.size();
    if !control.is_affine_wrapping() && at.iter().any(|it| !(0..side).contains(it)) {
        return None;
    }
    let [x, y] = at.map(|it| (it & (side - 1)) as usize);
    let map = 2 * SCREENBLOCK_ENTRIES * usize::from(control.screenblock());
    let number = memory.byte(map + y / 8 * (side as usize / 8) + x / 8);
    let tile = usize::from(control.charblock()) * CHARBLOCK_BYTES + 64 * usize::from(number);
    memory.texel(&memory.palettes[..16], None, tile, x % 8, y % 8)
}
