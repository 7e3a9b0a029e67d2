use destructure_kit::prelude::*;

use crate::assets::{sounds, sprites};

const SIGHT: Vec2 = Vec2::px(136, 56);
const RELOAD_TICKS: u8 = 120;
/// It glows for the last of them, as a warning.
const CHARGE_TICKS: u8 = 30;
const RECOIL_TICKS: u8 = 6;

/// Turns to the hero and fires along the ground. A crate is cover.
#[derive(Clone, State)]
pub struct Turret {
    reload: u8,
}

impl Turret {
    pub const NEW: Self = Self { reload: CHARGE_TICKS };

    #[inline(never)]
    pub fn tick(&mut self, me: &mut Actor, cx: &mut Play) {
        self.reload = me.watch(cx, SIGHT).map_or(CHARGE_TICKS, |_| self.reload - 1);
        if self.reload == 0 {
            self.reload = RELOAD_TICKS;
            let muzzle = me.feet(cx.world) + me.ahead(Vec2::px(8, -8));
            cx.fire(Shot::new(sprites::ENEMY_SHOT_FLY, muzzle, me.ahead(Vec2::px(2, 0))));
            cx.sound(Sound::new(sounds::SHOOT).pitch(const { ratio(1, 2) }), muzzle);
        }
        let art = match self.reload {
            ..CHARGE_TICKS => sprites::TURRET_CHARGE,
            reload if reload > RELOAD_TICKS - RECOIL_TICKS => sprites::TURRET_SHOOT,
            _ => sprites::TURRET_IDLE,
        };
        me.show(cx, art);
    }
}
