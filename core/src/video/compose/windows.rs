//! Decides which layers show and which are darkened, in each window and outside them.
//!
//! The hardware has two windows, each one span of a line, and a third made of sprites. It has one colour
//! effect, with one strength, which each window turns on or off.

use super::numbering::{self, BACKDROP, LAYER_BITS, Numbering, SPRITES};
use super::requests::{MASK, Requests};
use crate::video::effects::Shade;
use crate::video::frame::{ColorEffectMode, Registers};

/// In a window's control, lets the colour effect work.
const EFFECT: u8 = 1 << 5;

/// What is asked of the windows on one frame.
pub struct Shading<'a> {
    pub outside: &'a Shade,
    pub requests: &'a Requests,
    /// Whether an iris or a wipe has the second window, and all outside that is to be black.
    pub has_opening: bool,
    pub has_black_backdrop: bool,
}

/// What the registers alone cannot do.
#[derive(Clone, Copy)]
pub struct Arrangement {
    /// Whether either plain window is in use.
    pub has_spans: bool,
    /// How many sixteenths the backdrop's own colour is to be darkened by.
    pub backdrop_darkness: u8,
    /// A bit for each priority whose sprites are to be translucent. The others are not to be.
    pub spared_sprites: Option<u8>,
}

impl Arrangement {
    pub const NONE: Self = Self { has_spans: false, backdrop_darkness: 0, spared_sprites: None };
}

/// Sets the registers that say what shows where.
#[inline(never)]
pub fn arrange(
    shading: &Shading<'_>,
    numbering: &Numbering<'_>,
    registers: &mut Registers,
) -> Arrangement {
    let Shading { outside, requests, has_opening, .. } = *shading;
    // Emulators disagree on a mosaic that a window cuts, so there are then none.
    let usable = if registers.mosaic > 0 {
        0
    } else if has_opening {
        1
    } else {
        MASK + 1
    };
    let [first, second, mask] = [0, 1, MASK].map(|it| requests.shade(it).filter(|_| it < usable));
    let dark = [Some(outside), first, second, mask].into_iter().flatten().find(|it| it.darkens());
    let control = |shade: Option<&Shade>| {
        let Some(shade) = shade else { return 0 };
        let shown = (LAYER_BITS | SPRITES) & !numbering.bits(&shade.hidden);
        if dark.is_none() || shade.darkens() { shown | EFFECT } else { shown }
    };
    registers.window_layers = match has_opening {
        true => [control(first), control(Some(outside)), EFFECT, 0],
        false => [control(first), control(second), control(Some(outside)), control(mask)],
    };
    registers.display = registers
        .display
        .with_enable_win0(first.is_some())
        .with_enable_win1(second.is_some() || has_opening)
        .with_enable_obj_win(mask.is_some());
    if !registers.has_windows() {
        // With none the hardware shows everything, and has the effect everywhere.
        registers.display = numbering::without(registers.display, !control(Some(outside)));
    }

    let mut rest = Arrangement { has_spans: first.is_some() || has_opening, ..Arrangement::NONE };
    if let Some(shade) = dark {
        let mut targets = numbering.bits(&shade.darkened);
        if has_opening {
            (targets, rest.backdrop_darkness) = (targets & !BACKDROP, 16);
        } else if mask.is_some() && targets & BACKDROP != 0 {
            // mGBA does not light the backdrop through a mask, and the console does.
            targets &= !BACKDROP;
            rest.backdrop_darkness = if outside.darkens() { shade.sixteenths } else { 0 };
        }
        darken(registers, targets, shade.sixteenths);
        // A translucent sprite is never darkened. All of the upper pixel and none of the lower makes
        // it look opaque. Beside a mask, mGBA darkens any other sprite.
        registers.alpha = [16, 0];
        rest.spared_sprites =
            if targets & SPRITES != 0 { Some(0b0001) } else { mask.map(|_| 0b1111) };
    } else if has_opening && !shading.has_black_backdrop {
        darken(registers, BACKDROP, 16);
        registers.window_layers[..2].iter_mut().for_each(|control| *control &= !EFFECT);
    }
    rest
}

/// Takes the colour effect from translucent layers, which are then opaque or, if they were faint, gone.
fn darken(registers: &mut Registers, targets: u8, sixteenths: u8) {
    if registers.alpha[0] < 8 {
        let faint = numbering::targets(registers.blend);
        registers.display = numbering::without(registers.display, faint);
    }
    registers.blend =
        numbering::with_targets(registers.blend, targets).with_mode(ColorEffectMode::Darken);
    registers.brightness = sixteenths.into();
}
