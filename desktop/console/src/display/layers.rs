//! Paints one scanline of a tiled background layer.

use destructure_engine::platform::frame::SPRITE_VRAM;

use super::memory::VideoMemory;
use super::pixel::{Line, Pixel, Source, TopTwo};

const CHARBLOCK_BYTES: usize = 0x4000;
const SCREENBLOCK_ENTRIES: usize = 32 * 32;

pub fn paint(memory: &VideoMemory, layer: usize, y: usize, line: &mut Line<TopTwo>) {
    let control = memory.registers.layers[layer];
    let [scroll_x, scroll_y] = memory.registers.scroll[layer].map(usize::from);
    let blocks_across = 1 + usize::from(control.size() & 1);
    let blocks_down = 1 + usize::from(control.size() >> 1);
    let tile_bytes = if control.bpp8() { 64 } else { 32 };
    let y = (y + scroll_y) % (256 * blocks_down);

    for (x, top_two) in line.iter_mut().enumerate() {
        let x = (x + scroll_x) & (256 * blocks_across - 1);
        let block = usize::from(control.screenblock()) + y / 256 * blocks_across + x / 256;
        let entry = memory.vram[block * SCREENBLOCK_ENTRIES + y % 256 / 8 * 32 + x % 256 / 8];
        let tile = usize::from(control.charblock()) * CHARBLOCK_BYTES
            + usize::from(entry & 0x3FF) * tile_bytes;
        if tile >= SPRITE_VRAM {
            continue;
        }
        let flip = |at: usize, bit: u16| if entry >> bit & 1 != 0 { 7 - at % 8 } else { at % 8 };
        let bank = (!control.bpp8()).then_some(entry >> 12);
        if let Some(colour) =
            memory.texel(&memory.palettes[..16], bank, tile, flip(x, 10), flip(y, 11))
        {
            top_two.cover(Pixel { colour, source: Source::Layer(layer as u8) });
        }
    }
}
