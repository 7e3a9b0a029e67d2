//! All the effects that are set on a screen.

#![allow(missing_docs, reason = "each field is what a method of `Screen` sets")]

use super::affine::AffineView;
use super::cycle::Cycle;
use super::layer_set::LayerSet;
use super::scanlines::{Gradient, LineParallax, Waves};
use super::shade::Shade;
use crate::state::{List, State};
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
}
