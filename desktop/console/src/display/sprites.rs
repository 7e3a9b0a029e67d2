//! Paints one scanline of the sprites, plain and affine, within the hardware's cycle limit.

use destructure_engine::platform::frame::{
    OamEntry, ObjDisplayStyle, ObjEffectMode, SCANLINE_CYCLES, SPRITE_VRAM,
};
use destructure_engine::video::WIDTH;

use super::memory::VideoMemory;
use super::pixel::{Line, Pixel, Source};
use super::scanline::Scanline;

/// The cycles that a scanline has for sprites when OAM may be written during hblank.
const SHORT_SCANLINE_CYCLES: i32 = 954;
const SPRITE_TILES: usize = 1024;

/// What the sprites make of one scanline.
pub struct SpriteLine {
    /// The uppermost pixel at each place, and its priority.
    pub pixels: Line<Option<(Pixel, u16)>>,
    /// Where they make a window.
    pub masked: Line<bool>,
}

impl SpriteLine {
    const EMPTY: Self = Self { pixels: [None; _], masked: [false; _] };
}

pub fn paint(memory: &VideoMemory, scanline: &Scanline) -> SpriteLine {
    let mut line = SpriteLine::EMPTY;
    let display = memory.registers.display;
    if !display.show_obj() {
        return line;
    }
    let mut cycles =
        if display.hblank_oam_free() { SHORT_SCANLINE_CYCLES } else { SCANLINE_CYCLES };
    for sprite in &memory.oam {
        cycles -= paint_sprite(memory, sprite, scanline, &mut line);
        // The hardware cuts the last sprite short; mGBA, and so this, draws it whole.
        if cycles <= 0 {
            break;
        }
    }
    line
}

pub fn cycles_wanted(memory: &VideoMemory, scanline: &Scanline) -> i32 {
    let mut line = SpriteLine::EMPTY;
    memory.oam.iter().map(|sprite| paint_sprite(memory, sprite, scanline, &mut line)).sum()
}

/// Paints one sprite's part of a scanline, and gives the cycles that it took.
fn paint_sprite(
    memory: &VideoMemory,
    sprite: &OamEntry,
    scanline: &Scanline,
    line: &mut SpriteLine,
) -> i32 {
    let (width, height) = sprite.size();
    let (span_x, span_y, cycles) = match sprite.attr0.style() {
        ObjDisplayStyle::NotDisplayed => return 0,
        ObjDisplayStyle::Normal => (width, height, width),
        ObjDisplayStyle::Affine => (width, height, 10 + 2 * width),
        ObjDisplayStyle::DoubleSizeAffine => (2 * width, 2 * height, 10 + 4 * width),
    };
    // Coordinates wrap: y at 256, and x at 512.
    let y = scanline.y as i32;
    let row = (y - i32::from(sprite.attr0.y())) & 0xFF;
    let left = i32::from((sprite.attr1.x() << 7) as i16 >> 7);
    if row >= span_y || left >= WIDTH || left + span_x < 0 {
        return 0;
    }

    let priority = sprite.attr2.priority();
    let source =
        Source::Sprite { translucent: sprite.attr0.mode() == ObjEffectMode::SemiTransparent };
    // A mosaic's blocks lie on the screen's grid. Where a block begins outside the sprite, hardware
    // and emulators differ, and this follows mGBA.
    let block = scanline.block(sprite.attr0.mosaic()) as i32;
    let (row, right) = ((row - y % block).max(0), left + span_x);
    let is_affine = sprite.attr0.style() != ObjDisplayStyle::Normal;
    let is_mask = sprite.attr0.mode() == ObjEffectMode::Window;
    let block = if is_mask { 1 } else { block };
    for x in left.max(0)..(right + (-right).rem_euclid(block)).min(WIDTH) {
        let place = &mut line.pixels[x as usize];
        if !is_mask && place.is_some_and(|(_, earlier)| earlier <= priority) {
            continue;
        }
        let column = (x - x % block - left).max(if is_affine { -1 } else { 0 });
        let (u, v) = sample_point(memory, sprite, column - span_x / 2, row - span_y / 2);
        match sprite_texel(memory, sprite, u + width / 2, v + height / 2) {
            Some(_) if is_mask => line.masked[x as usize] = true,
            Some(colour) => *place = Some((Pixel { colour, source }, priority)),
            None => {}
        }
    }
    cycles
}

/// From a place on the screen to one in the sprite's art, both measured from its centre.
fn sample_point(memory: &VideoMemory, sprite: &OamEntry, x: i32, y: i32) -> (i32, i32) {
    if sprite.attr0.style() == ObjDisplayStyle::Normal {
        let flip = |at: i32, flipped: bool| if flipped { -1 - at } else { at };
        return (flip(x, sprite.attr1.hflip()), flip(y, sprite.attr1.vflip()));
    }
    let first = 4 * usize::from(sprite.attr1.affine_index());
    let [a, b, c, d] = core::array::from_fn(|at| i32::from(memory.oam[first + at].matrix));
    ((a * x + b * y) >> 8, (c * x + d * y) >> 8)
}

fn sprite_texel(memory: &VideoMemory, sprite: &OamEntry, x: i32, y: i32) -> Option<u16> {
    let (width, height) = sprite.size();
    if !(0..width).contains(&x) || !(0..height).contains(&y) {
        return None;
    }
    let (x, y) = (x as usize, y as usize);
    // Tile numbers count 32 bytes, and a tile of 256 colours takes two.
    let step = if sprite.attr0.bpp8() { 2 } else { 1 };
    let stride =
        if memory.registers.display.obj_vram_1d() { width as usize / 8 * step } else { 32 };
    let tile = (usize::from(sprite.attr2.tile_id()) + y / 8 * stride + x / 8 * step) % SPRITE_TILES;
    let bank = (!sprite.attr0.bpp8()).then_some(sprite.attr2.palbank());
    memory.texel(&memory.palettes[16..], bank, SPRITE_VRAM + 32 * tile, x % 8, y % 8)
}
