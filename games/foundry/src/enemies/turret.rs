use destructure_engine::prelude::*;

use super::{Surroundings, sighted, toward};
use crate::assets::{sounds, sprites};

const SIGHT: Vec2 = Vec2::px(136, 56);
const RELOAD_TICKS: u8 = 120;
/// It glows for the last of them, as a warning.
const CHARGE_TICKS: u8 = 30;
const RECOIL_TICKS: u8 = 6;
const SHOT_SPEED: Fix = px(2);

/// Turns to the hero and fires along the ground. A crate is cover.
#[derive(Clone, State)]
pub struct Turret {
    feet: Vec2,
    facing: Facing,
    reload: u8,
}

impl Turret {
    pub const fn new(feet: Vec2) -> Self {
        Self { feet, facing: Facing::Left, reload: CHARGE_TICKS }
    }

    pub fn tick(&mut self, cx: &mut Context, around: &mut Surroundings) -> Events {
        let Some(hero) = sighted(around.hero, self.feet, SIGHT) else {
            self.reload = CHARGE_TICKS;
            return Events::NONE;
        };
        self.facing = toward(self.feet, hero);
        self.reload = self.reload.saturating_sub(1);
        if self.reload == 0 {
            self.reload = RELOAD_TICKS;
            let ahead = |distance| Vec2::new(self.facing.apply(distance), px(0));
            around.shots.fire_hostile(self.feet + ahead(px(8)) - Vec2::px(0, 8), ahead(SHOT_SPEED));
            cx.audio.play(Sound::new(sounds::SHOOT).pitch(const { ratio(1, 2) }));
        }
        Events::NONE
    }

    pub fn sprite(&self) -> Sprite {
        let art = match self.reload {
            ..CHARGE_TICKS => sprites::TURRET_CHARGE,
            reload if reload > RELOAD_TICKS - RECOIL_TICKS => sprites::TURRET_SHOOT,
            _ => sprites::TURRET_IDLE,
        };
        Sprite::new(art).at(self.feet).facing(self.facing)
    }
}
