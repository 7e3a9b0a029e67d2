//! A melee attack, which reaches as far as its animation's boxes.

use destructure_engine::assets::BoxId;
use destructure_engine::level::CELL;
use destructure_engine::prelude::*;

use crate::actor::Actor;
use crate::damage::{Hit, Team};
use crate::play::{Play, STRUCK};

const HIT: BoxId = BoxId::named("hit");

/// One swing, the hero's or an enemy's. It hits each body once, in the boxes called `hit` of its
/// animation's frames. The hero's also breaks blocks.
#[derive(Clone, State)]
pub struct Attack {
    animator: Animator,
    hit: Hit,
    struck: List<BodyId, STRUCK>,
    /// What the actor that swings showed before.
    before: Option<SpriteId>,
}

impl Attack {
    /// At the start of an animation.
    pub const fn new(animation: SpriteId, hit: Hit) -> Self {
        Self { animator: Animator::new(animation), hit, struck: List::new(), before: None }
    }

    /// Plays a tick for one who stands at `feet`. False once the animation has ended.
    pub fn tick(&mut self, cx: &mut Play<'_, '_>, feet: Vec2, facing: Facing) -> bool {
        self.animator.advance();
        for area in self.animator.frame(cx.assets).at(feet).facing(facing).boxes(HIT) {
            cx.strike_once(area, self.hit.going(facing), &mut self.struck);
            if self.hit.team == Team::Players {
                // One a tick, as each takes a while.
                let mut cells = Cells::under(area).iter();
                let block = cells.find(|&it| cx.world.terrain().tile(it).is(Tile::BREAKABLE));
                block.map(|cell| cx.break_block(cell.rect().min + Vec2::px(CELL / 2, CELL / 2)));
            }
        }
        !self.animator.has_finished(cx.assets)
    }

    /// What to draw meanwhile.
    pub const fn animator(&self) -> Animator {
        self.animator
    }
}

impl Actor {
    /// Plays a tick of an attack, if there is one, and shows its animation. When that ends, it takes the
    /// attack away and shows what it did before. True while it lasts.
    pub fn swing(&mut self, cx: &mut Play<'_, '_>, attack: &mut Option<Attack>) -> bool {
        let Some(swing) = attack else { return false };
        let before = *swing.before.get_or_insert(self.sprite);
        let goes_on = swing.tick(cx, self.feet(cx.world), self.facing);
        self.show(cx, if goes_on { swing.animator.playing() } else { before });
        if !goes_on {
            *attack = None;
        }
        goes_on
    }
}
