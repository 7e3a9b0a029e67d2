//! The console's video hardware in software: mode 0, with its limits.

mod blend;
pub(crate) mod inspect;
mod layers;
mod sprites;
#[cfg(test)]
mod tests;

use destructure_engine::video::frame::{
    Frame, OAM_ENTRIES, OamEntry, Registers, Shape, VRAM_BYTES,
};

use crate::Picture;

/// Registers and video memory, changed only as a frame says, so that a forgotten upload shows here
/// as it would on the console.
pub struct Display {
    registers: Registers,
    palettes: [[u16; 16]; 32],
    oam: [OamEntry; OAM_ENTRIES],
    vram: Box<[u16]>,
}

/// A pixel of a layer or a sprite, before blending.
#[derive(Clone, Copy)]
struct Dot {
    colour: u16,
    source: Source,
}

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Layer(u8),
    Sprite { translucent: bool },
    Backdrop,
}

/// The two uppermost pixels at a place: all that blending can see.
#[derive(Clone, Copy)]
struct Pile {
    top: Dot,
    below: Option<Dot>,
}

impl Pile {
    fn cover(&mut self, dot: Dot) {
        self.below = Some(std::mem::replace(&mut self.top, dot));
    }
}

type Line<T> = [T; Picture::WIDTH];

impl Display {
    /// Makes a frame's changes.
    pub fn commit(&mut self, frame: &Frame, staging: &[u16]) {
        self.registers = frame.registers;
        for (index, bank) in frame.palettes.banks.iter().enumerate() {
            if frame.palettes.changed >> index & 1 != 0 {
                self.palettes[index] = *bank;
            }
        }
        if let Some(entries) = frame.oam.entries.get(frame.oam.changed.clone()) {
            self.oam[frame.oam.changed.clone()].copy_from_slice(entries);
        }
        for upload in &frame.uploads {
            let step = match upload.shape {
                Shape::Run => 1,
                Shape::Column => 32,
            };
            let source = staging.iter().skip(upload.source as usize).step_by(step);
            let target = self.vram.iter_mut().skip(upload.target.into()).step_by(step);
            target.zip(source).take(upload.length.into()).for_each(|(to, from)| *to = *from);
        }
    }

    /// Draws what the screen shows now.
    pub fn draw(&self, picture: &mut Picture) {
        for (y, line) in picture.pixels_mut().chunks_exact_mut(Picture::WIDTH).enumerate() {
            if self.registers.display.forced_blank() {
                line.fill(0xFF_FFFF);
                continue;
            }
            for (pixel, pile) in line.iter_mut().zip(self.piles(y)) {
                *pixel = blend::resolve(&self.registers, pile);
            }
        }
    }

    /// Paints one scanline from back to front.
    fn piles(&self, y: usize) -> Line<Pile> {
        let backdrop = Dot { colour: self.palettes[0][0], source: Source::Backdrop };
        let mut piles = [Pile { top: backdrop, below: None }; Picture::WIDTH];
        let sprites = self.sprite_line(y);
        for priority in (0..4).rev() {
            for layer in (0..4).rev() {
                if self.shows_layer(layer) && self.registers.layers[layer].priority() == priority {
                    self.paint_layer(layer, y, &mut piles);
                }
            }
            for (pile, sprite) in piles.iter_mut().zip(&sprites) {
                match *sprite {
                    Some((dot, its_priority)) if its_priority == priority => pile.cover(dot),
                    _ => {}
                }
            }
        }
        piles
    }

    /// The colour of a tile's pixel, unless it is transparent. `bank` is `None` for 256 colours.
    #[inline]
    fn texel(
        &self,
        palettes: &[[u16; 16]],
        bank: Option<u16>,
        tile: usize,
        x: usize,
        y: usize,
    ) -> Option<u16> {
        let byte = |address: usize| {
            self.vram.get(address / 2).map_or(0, |it| it.to_le_bytes()[address % 2])
        };
        let (bank, index) = match bank {
            Some(bank) => (bank, byte(tile + 4 * y + x / 2) >> (x % 2 * 4) & 0xF),
            None => (0, byte(tile + 8 * y + x)),
        };
        (index != 0).then(|| palettes.as_flattened()[usize::from(16 * bank) + usize::from(index)])
    }
}

impl Default for Display {
    /// With every register and all memory zero, as the console's runner leaves them.
    fn default() -> Self {
        Self {
            registers: Registers::default(),
            palettes: [[0; 16]; 32],
            oam: [OamEntry::default(); OAM_ENTRIES],
            vram: vec![0; VRAM_BYTES / 2].into(),
        }
    }
}
