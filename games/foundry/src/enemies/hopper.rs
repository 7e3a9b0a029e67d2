use destructure_kit::prelude::*;

use crate::assets::{sounds, sprites};
use crate::feedback::quietly;

const SIGHT: Vec2 = Vec2::px(104, 56);
const REST_TICKS: u8 = 70;
/// It crouches for the last of them, as a warning.
const CROUCH_TICKS: u8 = 18;

/// Sits until it sees the hero, and then comes at him in leaps.
#[derive(Clone, State)]
pub struct Hopper {
    legs: Character,
    rest: u8,
}

impl Hopper {
    pub const fn new(legs: Character) -> Self {
        Self { legs, rest: REST_TICKS / 2 }
    }

    #[inline(never)]
    pub fn tick(&mut self, me: &mut Actor, cx: &mut Play) {
        let intent = if !self.legs.is_grounded() && self.rest == REST_TICKS {
            Intent::walk(me.facing)
        } else if self.rest == 0 {
            self.rest = REST_TICKS;
            cx.sound(quietly(sounds::JUMP).pitch(const { ratio(5, 8) }), self.legs.rect().feet());
            Intent::walk(me.facing).jump(true)
        } else {
            self.rest -= u8::from(me.watch(cx, SIGHT).is_some() || self.rest <= CROUCH_TICKS);
            Intent::NONE
        };
        me.walk(cx, &mut self.legs, intent);
        let art = match self.legs.mode() {
            Mode::Jump => sprites::HOPPER_JUMP,
            Mode::Fall => sprites::HOPPER_FALL,
            _ if self.rest < CROUCH_TICKS => sprites::HOPPER_CROUCH,
            _ => sprites::HOPPER_IDLE,
        };
        me.show(cx, art);
    }
}
