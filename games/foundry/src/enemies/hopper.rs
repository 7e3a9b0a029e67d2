use destructure_engine::prelude::*;

use super::{sighted, toward};
use crate::assets::{sounds, sprites};
use crate::feedback::quietly;

const SIGHT: Vec2 = Vec2::px(104, 56);
const REST_TICKS: u8 = 70;
/// It crouches for the last of them, as a warning.
const CROUCH_TICKS: u8 = 18;

/// Sits until it sees the hero, and then comes at him in leaps.
#[derive(Clone, State)]
pub struct Hopper {
    pub legs: Character,
    rest: u8,
}

impl Hopper {
    pub fn new(mut legs: Character) -> Self {
        legs.face(Facing::Left);
        Self { legs, rest: REST_TICKS / 2 }
    }

    pub fn tick(&mut self, cx: &mut Context, tuning: &Tuning, hero: Option<Vec2>) -> Events {
        let centre = self.legs.rect().centre();
        let intent = match sighted(hero, centre, SIGHT) {
            _ if !self.legs.is_grounded() && self.rest == REST_TICKS => {
                Intent::walk(self.legs.facing())
            }
            _ if self.rest == 0 => {
                self.rest = REST_TICKS;
                cx.audio.play(quietly(sounds::JUMP).pitch(const { ratio(5, 8) }));
                Intent::walk(self.legs.facing()).jump(true)
            }
            None if self.rest > CROUCH_TICKS => Intent::NONE,
            hero => {
                hero.inspect(|&hero| self.legs.face(toward(centre, hero)));
                self.rest -= 1;
                Intent::NONE
            }
        };
        self.legs.tick(&mut cx.world, tuning, intent)
    }

    pub fn sprite(&self, world: &World) -> Sprite {
        let art = match self.legs.mode() {
            Mode::Jump => sprites::HOPPER_JUMP,
            Mode::Fall => sprites::HOPPER_FALL,
            _ if self.rest < CROUCH_TICKS => sprites::HOPPER_CROUCH,
            _ => sprites::HOPPER_IDLE,
        };
        Sprite::new(art).at(self.legs.feet(world)).facing(self.legs.facing())
    }
}
