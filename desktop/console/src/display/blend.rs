//! Alpha blending, brightening and darkening.
//!
//! They are worked at 8 bits a channel, rounding as mGBA does, so that the two can be compared
//! exactly. The console works at 5 bits, and may differ by one step.

use destructure_engine::platform::frame::{BlendControl, ColorEffectMode, Registers};

use super::pixel::{Source, TopTwo};

/// The colour on the screen, as `0xRRGGBB`. A translucent sprite blends even with no `has_effect`.
#[inline]
pub fn resolve(registers: &Registers, TopTwo { top, below }: TopTwo, has_effect: bool) -> u32 {
    let control = registers.blend;
    let upper = expand(top.colour);
    let effect = match control.mode() {
        ColorEffectMode::NoEffect => ColorEffectMode::NoEffect,
        mode if has_effect && is_first_target(control, top.source) => mode,
        _ => ColorEffectMode::NoEffect,
    };
    let blends =
        effect == ColorEffectMode::AlphaBlend || top.source == Source::Sprite { translucent: true };
    let amount = u32::from(registers.brightness & 31).min(16);

    let [red, green, blue] = match below
        .filter(|below| blends && is_second_target(control, below.source))
    {
        Some(below) => {
            let [upper_share, lower_share] = registers.alpha.map(|it| u32::from(it & 31).min(16));
            let lower = expand(below.colour);
            core::array::from_fn(|at| {
                ((upper[at] * upper_share + lower[at] * lower_share) >> 4).min(255)
            })
        }
        None if effect == ColorEffectMode::Brighten => {
            upper.map(|it| it + (((255 - it) * amount) >> 4))
        }
        None if effect == ColorEffectMode::Darken => {
            let rounding = [0, 15, 15];
            core::array::from_fn(|at| upper[at] - ((upper[at] * amount + rounding[at]) >> 4))
        }
        None => upper,
    };
    red << 16 | green << 8 | blue
}

fn expand(colour: u16) -> [u32; 3] {
    [0, 5, 10].map(|shift| u32::from(colour >> shift & 31)).map(|it| it << 3 | it >> 2)
}

fn is_first_target(control: BlendControl, source: Source) -> bool {
    match source {
        Source::Layer(0) => control.target1_bg0(),
        Source::Layer(1) => control.target1_bg1(),
        Source::Layer(2) => control.target1_bg2(),
        Source::Layer(_) => control.target1_bg3(),
        Source::Sprite { .. } => control.target1_obj(),
        Source::Backdrop => control.target1_backdrop(),
    }
}

fn is_second_target(control: BlendControl, source: Source) -> bool {
    match source {
        Source::Layer(0) => control.target2_bg0(),
        Source::Layer(1) => control.target2_bg1(),
        Source::Layer(2) => control.target2_bg2(),
        Source::Layer(_) => control.target2_bg3(),
        Source::Sprite { .. } => control.target2_obj(),
        Source::Backdrop => control.target2_backdrop(),
    }
}
