//! A sword, or the like.

use destructure_engine::prelude::*;
use destructure_engine::state::{ReadError, Sink};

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
    swings: Swings,
}

/// Each player's. It is written as a bit for each, and then those that there are.
#[derive(Clone, Default)]
struct Swings([Option<Attack>; 4]);

impl State for Swings {
    const MAX_BYTES: Option<usize> = <(u8, [Attack; 4])>::MAX_BYTES;

    fn write(&self, out: &mut impl Sink) {
        self.0.iter().rfold(0, |bits, it| bits << 1 | u8::from(it.is_some())).write(out);
        self.0.iter().flatten().for_each(|attack| attack.write(out));
    }

    fn read(input: &mut Reader<'_>) -> Result<Self, ReadError> {
        let (mut swings, mut bits) = (Self::default(), input.read::<u8>()?);
        for swing in &mut swings.0 {
            *swing = (bits & 1 != 0).then(|| input.read()).transpose()?;
            bits >>= 1;
        }
        (bits == 0).then_some(swings).ok_or(ReadError::Invalid)
    }
}

impl Default for Melee {
    fn default() -> Self {
        Self {
            animation: const { SpriteId::named("hero/attack") },
            damage: 1,
            swings: Swings::default(),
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
        let (hero, swing) = (&cx.hero.character, &mut self.swings.0[cx.hero.player().index()]);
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
