//! A sword, or the like.

use destructure_engine::prelude::*;

use crate::attack::Attack;
use crate::cue::Cue;
use crate::damage::{Hit, Team};
use crate::play::Play;
use crate::plugin::Plugin;

/// B plays the animation `hero/attack` as an [`Attack`], and no longer shoots.
#[derive(Clone, State)]
#[non_exhaustive]
pub struct Melee {
    /// What he swings with.
    pub animation: SpriteId,
    /// The health that it takes: 1 at first.
    pub damage: u8,
    /// Each player's.
    swings: [Option<Attack>; 4],
}

impl Default for Melee {
    fn default() -> Self {
        Self {
            animation: const { SpriteId::named("hero/attack") },
            damage: 1,
            swings: Default::default(),
        }
    }
}

impl Plugin for Melee {
    #[inline]
    fn input(&mut self, cx: &mut Play<'_, '_>) {
        cx.each_hero(|cx| cx.hero.intent = cx.hero.intent.shoot(false));
    }

    #[inline]
    fn tick(&mut self, cx: &mut Play<'_, '_>) {
        cx.each_hero(|cx| self.swing(cx));
    }
}

impl Melee {
    fn swing(&mut self, cx: &mut Play<'_, '_>) {
        let (hero, swing) = (&cx.hero.character, &mut self.swings[cx.hero.player().index()]);
        let is_free = hero.can_act() && !hero.is_holding() && hero.mode() != Mode::Slide;
        if swing.is_none() && is_free && cx.pad().pressed(Button::B) {
            *swing = Some(Attack::new(self.animation, Hit::new(Team::Players, self.damage)));
            cx.cue(Cue::Attack, cx.hero.centre());
        }
        let Some(attack) = swing else { return };
        let (feet, facing) = (cx.hero.character.feet(cx.world), cx.hero.character.facing());
        let goes_on = is_free && attack.tick(cx, feet, facing);
        cx.hero.pose = goes_on.then(|| attack.animator());
        if !goes_on {
            *swing = None;
        }
    }
}
