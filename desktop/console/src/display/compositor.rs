//! Draws the screen a scanline at a time: layers and sprites by priority, then blending.

use destructure_engine::platform::frame::Frame;
use destructure_engine::video::{HEIGHT, WIDTH};

use super::memory::VideoMemory;
use super::pixel::{Line, Pixel, Source, TopTwo};
use super::{blend, layers, sprites};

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
            for (pixel, top_two) in row.iter_mut().zip(self.scanline(y)) {
                *pixel = blend::resolve(registers, top_two);
            }
        }
    }

    /// What the hardware holds now.
    pub const fn memory(&self) -> &VideoMemory {
        &self.memory
    }

    /// The cycles that the sprites ask of a scanline, which may be more than it has.
    pub fn sprite_cycles(&self, y: usize) -> i32 {
        sprites::cycles_wanted(&self.memory, y)
    }

    /// Paints one scanline from back to front.
    fn scanline(&self, y: usize) -> Line<TopTwo> {
        let memory = &self.memory;
        let backdrop = Pixel { colour: memory.palettes[0][0], source: Source::Backdrop };
        let mut line = [TopTwo { top: backdrop, below: None }; _];
        let sprites = sprites::scanline(memory, y);
        for priority in (0..4).rev() {
            for layer in (0..4).rev().filter(|&layer| memory.shows_layer(layer)) {
                if memory.registers.layers[layer].priority() == priority {
                    layers::paint(memory, layer, y, &mut line);
                }
            }
            for (top_two, sprite) in line.iter_mut().zip(&sprites) {
                match *sprite {
                    Some((pixel, its_priority)) if its_priority == priority => top_two.cover(pixel),
                    _ => {}
                }
            }
        }
        line
    }
}
