//! What a transition does to one frame.

use super::requests::Outline;
use super::spans::Opening;
use crate::math::{Facing, pixel};
use crate::video::colour::Colour;
use crate::video::effects::Transition;
use crate::video::fade::Fade;
use crate::video::screen_size::{HEIGHT, WIDTH};
use crate::video::sprites::PixelRect;
use crate::video::tint::Tint;
use crate::video::view::View;

const WHOLE: i32 = Fade::WHOLE as i32;

pub struct Cover {
    pub tint: Tint,
    pub opening: Option<Opening>,
    /// The side of a block, less one.
    pub mosaic: u8,
}

impl Cover {
    const NONE: Self = Self { tint: Tint::NONE, opening: None, mosaic: 0 };

    #[inline(never)]
    pub fn of(view: &View<'_>, fade: &Fade) -> Self {
        let covered = fade.share() as i32;
        let tinted = |colour, share: i32| Self {
            tint: Tint::toward(colour, share as u32 * Tint::FULL / Fade::WHOLE),
            ..Self::NONE
        };
        let open = |length: i32| length * (WHOLE - covered) / WHOLE;
        let iris = |[x, y]: [i32; 2]| {
            let (x, y) = (x.clamp(0, WIDTH), y.clamp(0, HEIGHT));
            let furthest = (x.max(WIDTH - x).pow(2) + y.max(HEIGHT - y).pow(2)).isqrt() + 1;
            Outline::circle([x, y], open(furthest))
        };
        // The edge goes the same way when it uncovers the picture as when it covers it.
        let wipe = |length: i32, forward: bool| match forward == fade.is_fade_out() {
            true => (length - open(length), length),
            false => (0, open(length)),
        };
        let outline = match view.screen.transition() {
            _ if covered == 0 => return Self::NONE,
            Transition::Fade => return Self { tint: fade.tint(), ..Self::NONE },
            Transition::Mosaic => {
                let mosaic = (covered * 15 / WHOLE) as u8;
                return Self { mosaic, ..tinted(fade.colour(), covered * covered / WHOLE) };
            }
            // A mosaic has no windows.
            _ if covered == WHOLE || view.screen.effects().mosaic > 0 => {
                return tinted(Colour::BLACK, covered);
            }
            Transition::Iris => iris(view.camera.target_on_screen()),
            Transition::IrisAt(point) => iris([pixel(point.x), pixel(point.y)]),
            Transition::Wipe(way) => {
                let (left, right) = wipe(WIDTH, way == Facing::Right);
                Outline::rect(PixelRect { left, right, ..PixelRect::SCREEN })
            }
            Transition::WipeDown => {
                let (top, bottom) = wipe(HEIGHT, true);
                Outline::rect(PixelRect { top, bottom, ..PixelRect::SCREEN })
            }
        };
        Self { opening: Some(Opening(outline)), ..Self::NONE }
    }
}
