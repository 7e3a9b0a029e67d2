//! Draws the screen a scanline at a time: layers and sprites by priority, through the windows, then
//! blending.

use destructure_engine::platform::frame::Frame;
use destructure_engine::video::{HEIGHT, WIDTH};

use super::memory::VideoMemory;
use super::pixel::{Line, Pixel, Source, TopTwo};
use super::scanline::Scanline;
use super::windows::Windows;
use super::{blend, layers, mgba, sprites};

/// The video hardware. Its memory changes only as a frame says, so a forgotten upload shows here as
/// it would on the console.
#[derive(Default)]
pub struct Display {
    memory: VideoMemory,
}

impl Display {
    /// Makes a frame's changes, as the console does in vblank.
    pub fn commit(&mut self, frame: &Frame, staging: &[u16]) {
        self.memory.commit(frame, staging);
    }

    /// Draws the screen into 240×160 pixels of `0xRRGGBB`, row by row.
    ///
    /// # Panics
    /// If `pixels` has another length.
    pub fn draw(&self, pixels: &mut [u32]) {
        assert_eq!(pixels.len(), (WIDTH * HEIGHT) as usize);
        let registers = &self.memory.registers;
        if registers.display.forced_blank() {
            return pixels.fill(0xFF_FFFF);
        }
        for (y, row) in pixels.chunks_exact_mut(WIDTH as usize).enumerate() {
            let scanline = self.memory.scanline(y);
            let sprites = sprites::paint(&self.memory, &scanline);
            let windows = Windows::of(&scanline, &sprites.masked);
            let line = self.stack(&scanline, &sprites.pixels, &windows);
            let backdrop_effects = mgba::backdrop_effects(&windows.spans);
            for (x, pixel) in row.iter_mut().enumerate() {
                let is_backdrop = line[x].top.source == Source::Backdrop;
                let has_effect = if is_backdrop {
                    backdrop_effects[x]
                } else {
                    windows.controls[x].has_effect()
                };
                *pixel = blend::resolve(registers, line[x], has_effect);
            }
        }
    }

    /// What the hardware holds now.
    pub const fn memory(&self) -> &VideoMemory {
        &self.memory
    }

    /// The cycles that the sprites ask of a scanline, which may be more than it has.
    pub fn sprite_cycles(&self, y: usize) -> i32 {
        sprites::cycles_wanted(&self.memory, &self.memory.scanline(y))
    }

    /// Paints one scanline from back to front.
    fn stack(
        &self,
        scanline: &Scanline,
        sprites: &Line<Option<(Pixel, u16)>>,
        windows: &Windows,
    ) -> Line<TopTwo> {
        let memory = &self.memory;
        let backdrop = Pixel { colour: scanline.backdrop, source: Source::Backdrop };
        let mut line = [TopTwo { top: backdrop, below: None }; _];
        let count = if scanline.registers.has_affine_layer() { 3 } else { 4 };
        for priority in (0..4).rev() {
            for layer in (0..count).rev().filter(|&layer| memory.shows_layer(layer)) {
                if scanline.registers.layers[layer].priority() == priority {
                    layers::paint(memory, scanline, layer, windows, &mut line);
                }
            }
            for ((top_two, sprite), window) in line.iter_mut().zip(sprites).zip(windows.controls) {
                match *sprite {
                    Some((pixel, its)) if its == priority && window.shows_sprites() => {
                        top_two.cover(pixel);
                    }
                    _ => {}
                }
            }
        }
        line
    }
}
