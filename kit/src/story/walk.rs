//! Walks the hero somewhere, in a cutscene.

use destructure_engine::prelude::*;

use crate::play::Play;

/// A walk ends when he has come no further for so many ticks, as at a wall.
const PATIENCE: u8 = 30;
/// More than this in one tick is no step: he has crossed to another level, or come back from the dead.
const LONGEST_STEP: Fix = px(16);

#[derive(Clone, State)]
pub(super) struct Walk {
    way: Facing,
    /// How far he has yet to go, and where he was on the last tick.
    left: Fix,
    x: Fix,
    stuck_for: u8,
}

impl Walk {
    /// To the left if `pixels` is negative.
    pub fn new(cx: &Play<'_, '_>, pixels: i32) -> Self {
        let way = if pixels < 0 { Facing::Left } else { Facing::Right };
        let left = px(pixels.saturating_abs().min(i16::MAX.into()));
        Self { way, left, x: cx.hero.centre().x, stuck_for: 0 }
    }

    /// Says whether it is over.
    pub fn tick(&mut self, cx: &mut Play<'_, '_>) -> bool {
        let x = cx.hero.centre().x;
        let step = self.way.apply(x - core::mem::replace(&mut self.x, x));
        if px(0) < step && step <= LONGEST_STEP {
            (self.left, self.stuck_for) = (self.left - step, 0);
        }
        self.stuck_for += 1;
        let goes_on = self.left > px(0) && self.stuck_for <= PATIENCE;
        cx.hero.intent = Intent::walk(goes_on.then_some(self.way));
        !goes_on
    }
}
