//! The robots. All but the boss are one entity, so that any of them can fill a level.

mod boss;
mod flyer;
mod hopper;
mod turret;

use destructure_kit::prelude::*;

use crate::assets::{sprites, tuning};
pub use boss::Boss;
use flyer::Flyer;
use hopper::Hopper;
use turret::Turret;

#[derive(Clone, State)]
pub enum Enemy {
    Walker(Character),
    Hopper(Hopper),
    Flyer(Flyer),
    Turret(Turret),
}

impl Entity for Enemy {
    const CLASSES: &[&str] = &["walker", "hopper", "flyer", "turret"];

    fn spawn(cx: &mut Play, object: &Object) -> Option<(Actor, Self)> {
        let area = Rect::standing_at(object.feet(), Vec2::px(14, 14));
        let (mut me, enemy) = match object.class() {
            "walker" => {
                let (me, legs) = Actor::character(cx, tuning::WALKER, object.feet())?;
                return Some((me.enemy(2).showing(sprites::WALKER_WALK), Self::Walker(legs)));
            }
            "hopper" => {
                let (me, legs) = Actor::character(cx, tuning::HOPPER, object.feet())?;
                (me.enemy(3).showing(sprites::HOPPER_IDLE), Self::Hopper(Hopper::new(legs)))
            }
            "flyer" => {
                let me = Actor::sensor(cx, area)?.enemy(1).showing(sprites::FLYER_FLY);
                (me, Self::Flyer(Flyer::new(area.centre())))
            }
            _ => {
                let me = Actor::sensor(cx, area)?.enemy(4).showing(sprites::TURRET_IDLE);
                (me, Self::Turret(Turret::NEW))
            }
        };
        me.facing = Facing::Left;
        Some((me, enemy))
    }

    #[inline(always)]
    fn tick(&mut self, me: &mut Actor, cx: &mut Play) {
        match self {
            Self::Walker(legs) => _ = me.patrol(cx, legs),
            Self::Hopper(hopper) => hopper.tick(me, cx),
            Self::Flyer(flyer) => flyer.tick(me, cx),
            Self::Turret(turret) => turret.tick(me, cx),
        }
    }
}
