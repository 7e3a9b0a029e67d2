//! Finds the hardware layers that a [`LayerSet`] stands for.
//!
//! They are given as the hardware's window and blend registers have them: a bit for each of BG0 to
//! BG3, one for sprites, and one for the backdrop.

use crate::video::effects::LayerSet;
use crate::video::frame::{BlendControl, DisplayControl};
use crate::video::layers::Layer;

pub const LAYER_BITS: u8 = 15;
/// The only layer that can be affine beside others that are not.
pub const AFFINE: u8 = 1 << 2;
pub const SPRITES: u8 = 1 << 4;
pub const BACKDROP: u8 = 1 << 5;

/// Which hardware layer is which, on one frame.
pub struct Numbering<'a> {
    /// The level's, from back to front.
    pub layers: &'a [Layer],
    /// The number of the level's front layer: 1 if a page of text is BG0.
    pub first: usize,
    pub has_affine: bool,
}

impl Numbering<'_> {
    /// The level's layers from front to back, and their numbers.
    #[inline(always)]
    pub fn level(&self) -> impl Iterator<Item = (usize, &Layer)> {
        (self.first..).zip(self.layers.iter().rev())
    }

    #[inline(always)]
    pub fn bits(&self, set: &LayerSet) -> u8 {
        if set.is_empty() { 0 } else { self.find(set) }
    }

    #[inline(never)]
    fn find(&self, set: &LayerSet) -> u8 {
        let mut bits = 0;
        for layer in self.layers {
            bits = bits << 1 | u8::from(layer.is_in(set));
        }
        let bit = |kind: LayerSet, bit: u8| if set.has(kind) { bit } else { 0 };
        bits << self.first
            | bit(LayerSet::AFFINE, if self.has_affine { AFFINE } else { 0 })
            | bit(LayerSet::SPRITES, SPRITES)
            | bit(LayerSet::BACKDROP, BACKDROP)
    }
}

/// With these layers, and perhaps the sprites, turned off.
pub const fn without(display: DisplayControl, bits: u8) -> DisplayControl {
    display
        .with_show_bg0(display.show_bg0() && bits & 1 == 0)
        .with_show_bg1(display.show_bg1() && bits & 2 == 0)
        .with_show_bg2(display.show_bg2() && bits & 4 == 0)
        .with_show_bg3(display.show_bg3() && bits & 8 == 0)
        .with_show_obj(display.show_obj() && bits & SPRITES == 0)
}

/// The layers that a colour effect changes.
pub const fn targets(blend: BlendControl) -> u8 {
    blend.target1_bg0() as u8
        | (blend.target1_bg1() as u8) << 1
        | (blend.target1_bg2() as u8) << 2
        | (blend.target1_bg3() as u8) << 3
}

pub const fn with_targets(blend: BlendControl, bits: u8) -> BlendControl {
    blend
        .with_target1_bg0(bits & 1 != 0)
        .with_target1_bg1(bits & 2 != 0)
        .with_target1_bg2(bits & 4 != 0)
        .with_target1_bg3(bits & 8 != 0)
        .with_target1_obj(bits & SPRITES != 0)
        .with_target1_backdrop(bits & BACKDROP != 0)
}
