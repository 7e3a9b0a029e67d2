//! More things for the hero's buttons to do.

use destructure_engine::prelude::*;

use crate::attack::Attack;
use crate::cue::Cue;
use crate::damage::{Hit, Team};
use crate::play::Play;
use crate::plugin::Plugin;

const THROW: Vec2 = Vec2::px(3, -2);
/// Just enough to clear his head.
const DROP: Vec2 = Vec2::new(ratio(5, 4), px(-1));

/// B plays the animation `hero/attack` as an [`Attack`], and no longer shoots.
#[derive(Clone, State)]
#[non_exhaustive]
pub struct Melee {
    /// What he swings with.
    pub animation: SpriteId,
    /// The health that it takes: 1 at first.
    pub damage: u8,
    attack: Option<Attack>,
}

impl Default for Melee {
    fn default() -> Self {
        Self { animation: const { SpriteId::named("hero/attack") }, damage: 1, attack: None }
    }
}

impl Plugin for Melee {
    #[inline]
    fn input(&mut self, cx: &mut Play<'_, '_>) {
        cx.hero.intent = cx.hero.intent.shoot(false);
    }

    fn tick(&mut self, cx: &mut Play<'_, '_>) {
        let hero = &cx.hero.character;
        let is_free = hero.can_act() && !hero.is_holding() && hero.mode() != Mode::Slide;
        if self.attack.is_none() && is_free && cx.pad().pressed(Button::B) {
            self.attack = Some(Attack::new(self.animation, Hit::new(Team::Players, self.damage)));
            cx.cue(Cue::Attack, cx.hero.centre());
        }
        let Some(attack) = &mut self.attack else { return };
        let (feet, facing) = (cx.hero.character.feet(cx.world), cx.hero.character.facing());
        let goes_on = is_free && attack.tick(cx, feet, facing);
        cx.hero.pose = goes_on.then(|| attack.animator());
        if !goes_on {
            self.attack = None;
        }
    }
}

/// R lifts the crate or the ball before the hero, and then throws it or, with Down, drops it before him.
/// He takes it from room to room.
#[derive(Clone, Default, State)]
#[non_exhaustive]
pub struct Carrying;

impl Plugin for Carrying {
    #[inline]
    fn tick(&mut self, cx: &mut Play<'_, '_>) {
        if cx.pad().pressed(Button::R) {
            let Vec2 { x, y } = if cx.pad().held(Button::Down) { DROP } else { THROW };
            let hero = &mut cx.hero.character;
            if hero.throw(cx.world, Vec2::new(hero.facing().apply(x), y)).is_none()
                && let Some(body) = hero.body_in_reach(cx.world)
            {
                hero.pick_up(cx.world, body).ok();
            }
        }
    }
}
