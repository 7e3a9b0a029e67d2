//! All the effects that are set on a screen.

#![allow(missing_docs, reason = "each field is what a method of `Screen` sets")]

use super::affine::AffineView;
use super::cycle::Cycle;
use super::layer_set::LayerSet;
use super::scanlines::{Gradient, LineParallax, Waves};
use super::shade::Shade;
use crate::state::{List, ReadError, Reader, Sink, State};
use crate::video::colour::Colour;

/// They last until the next picture. What is read on every frame comes first, where Thumb code
/// reaches it quickest.
#[derive(Clone, Debug, PartialEq, Eq, State)]
#[repr(C)]
pub struct Effects {
    /// Whether any has been set. If not, the renderer looks no further.
    pub is_used: bool,
    /// It differs whenever anything else here does from one tick to the next.
    pub revision: u16,
    /// The side of a block, less one.
    pub mosaic: u8,
    /// In sixteenths.
    pub greyscale: u8,
    pub tint_strength: u8,
    pub tint: Colour,
    pub mosaic_layers: LayerSet,
    pub hidden: LayerSet,
    pub shade: Shade,
    pub gradient: Option<Gradient>,
    pub line_parallax: Option<LineParallax>,
    pub affine: Option<AffineView>,
    /// In pixels.
    pub offsets: List<(LayerSet, [i32; 2]), { Self::MOST }>,
    pub waves: List<Waves, { Self::MOST }>,
    pub cycles: List<Cycle, { Self::MOST }>,
}

impl Effects {
    /// How many offsets there can be, and as many waves and cycles.
    pub const MOST: usize = 4;

    pub const NONE: Self = Self {
        is_used: false,
        revision: 0,
        mosaic: 0,
        greyscale: 0,
        tint_strength: 0,
        tint: Colour::BLACK,
        mosaic_layers: LayerSet::NONE,
        hidden: LayerSet::NONE,
        shade: Shade::NONE,
        gradient: None,
        line_parallax: None,
        affine: None,
        offsets: List::new(),
        waves: List::new(),
        cycles: List::new(),
    };

    /// Writes those that a level's properties can set.
    pub fn write_authored(&self, out: &mut impl Sink) {
        self.gradient.write(out);
        (self.waves.len() as u8, self.cycles.len() as u8).write(out);
        self.waves.iter().for_each(|waves| waves.write(out));
        self.cycles.iter().for_each(|cycle| cycle.write(out));
    }

    /// Adds what that wrote, one at a time, as the console's stack has no room for a copy of them all.
    pub fn read_authored(&mut self, input: &mut Reader<'_>) -> Result<(), ReadError> {
        self.gradient = input.read()?;
        let (waves, cycles) = input.read::<(u8, u8)>()?;
        self.is_used = true;
        (0..waves).try_for_each(|_| self.waves.push(input.read()?).or(Err(ReadError::Invalid)))?;
        (0..cycles).try_for_each(|_| self.cycles.push(input.read()?).or(Err(ReadError::Invalid)))
    }
}
