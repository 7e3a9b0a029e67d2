//! A dark room, and the lamp that the hero has in it.

use destructure_engine::prelude::*;
use destructure_engine::video::Shade;

/// How dark it gets, in sixteenths. It takes as many ticks to get there.
const DARKEST: u8 = 12;
const LAMP: Fix = px(52);

#[derive(Clone, Default, State)]
pub struct Darkness {
    sixteenths: u8,
    wanted: u8,
}

impl Darkness {
    pub const fn set(&mut self, is_dark: bool) {
        self.wanted = if is_dark { DARKEST } else { 0 };
    }

    pub fn tick(&mut self, cx: &mut Context) {
        if self.sixteenths != self.wanted {
            self.sixteenths =
                self.wanted.clamp(self.sixteenths.saturating_sub(1), self.sixteenths + 1);
            cx.screen.set_shade(Shade::darkness(px(self.sixteenths.into()) >> 4));
        }
    }

    pub fn draw_lamp(&self, canvas: &mut Canvas, at: impl FnOnce() -> Vec2) {
        if self.sixteenths > 0 {
            canvas.light(at(), LAMP);
        }
    }
}
