use destructure_kit::prelude::*;

use crate::assets::{effects, sounds, sprites, tuning};
use crate::feedback;

const HEALTH: u8 = 32;
const SIGHT: Vec2 = Vec2::px(32_768, 32_768);
/// Its moves, round and round. A crouch always ends in a leap.
const PATTERN: [Move; 8] = {
    use Move::*;
    [Rest, Spit, Rest, Crouch, Rest, Throw, Rest, Crouch]
};
/// It cannot be hurt again for this long, so that the fight is not won by the quickest thumb.
const GUARD_TICKS: u16 = 20;
const DYING_TICKS: u8 = 140;
/// The tick of an attack on which its mouth opens.
const ROAR_TICK: u8 = 18;

/// The furnace itself: it spits fire, throws bombs that can be shot back, and leaps so hard that
/// every crate in the room jumps.
#[derive(Clone, State)]
pub struct Boss {
    legs: Character,
    doing: Move,
    /// For how long it has.
    ticks: u8,
    /// The place in the [`PATTERN`] of its next move.
    next: u8,
    guard: Timer,
    /// Where it means to land.
    aim: Fix,
}

#[derive(Clone, Copy, PartialEq, Eq, State)]
enum Move {
    Rest,
    Spit,
    Throw,
    Crouch,
    Leap,
    Die,
}

impl Entity for Boss {
    const CLASSES: &[&str] = &["boss"];

    fn spawn(cx: &mut Play, object: &Object) -> Option<(Actor, Self)> {
        let (me, legs) = Actor::character(cx, tuning::BOSS, object.feet())?;
        // It wades through crates.
        cx.world.set_mask(legs.body(), Layers::NONE);
        let (doing, guard) = (Move::Rest, Timer::default());
        let boss = Self { legs, doing, ticks: 0, next: 0, guard, aim: px(0) };
        Some((me.enemy(HEALTH).showing(sprites::BOSS_IDLE), boss))
    }

    fn tick(&mut self, me: &mut Actor, cx: &mut Play) {
        self.ticks = self.ticks.saturating_add(1);
        self.guard.tick();
        let is_angry = me.health.left() <= HEALTH / 2;
        let mut intent = Intent::NONE;

        let is_done = match self.doing {
            Move::Rest => {
                me.watch(cx, SIGHT);
                self.ticks >= if is_angry { 30 } else { 56 }
            }
            Move::Spit | Move::Throw => {
                if self.ticks == ROAR_TICK {
                    self.attack(me, cx);
                }
                self.ticks >= 44
            }
            Move::Crouch => {
                self.aim = cx.nearest_hero(self.legs.rect().centre()).centre().x;
                self.ticks >= 28
            }
            Move::Leap => {
                let gap = self.aim - self.legs.rect().centre().x;
                let way = if gap < px(0) { Facing::Left } else { Facing::Right };
                intent = Intent::walk((gap.abs() > px(2)).then_some(way)).jump(self.ticks == 1);
                self.ticks > 1 && self.legs.is_grounded()
            }
            Move::Die => return self.burn_out(me, cx),
        };
        let events = me.walk(cx, &mut self.legs, intent);
        if events.has(Event::Died) {
            cx.win();
        } else if events.has(Event::Landed) {
            let feet = self.legs.rect().feet();
            feedback::slam(cx, feet, px(4));
            // From under the floor, so that things are thrown upward.
            cx.world.blast(feet + Vec2::px(0, 96), px(320), px(7));
        } else if is_done && self.doing == Move::Crouch {
            self.begin(me, cx, Move::Leap);
        } else if is_done {
            self.begin(me, cx, PATTERN[usize::from(self.next) % PATTERN.len()]);
            self.next = self.next.wrapping_add(1);
        }
    }

    fn hit(&mut self, me: &mut Actor, cx: &mut Play, hit: Hit) {
        // Its guard stops shots, and not bombs.
        if self.doing == Move::Die || self.guard.left() > 0 && hit.damage == 1 {
            return;
        }
        self.guard = Timer::new(GUARD_TICKS);
        if hit.damage < me.health.left() {
            return me.hurt(cx, hit);
        }
        me.health.lose(hit.damage);
        me.damage = 0;
        self.begin(me, cx, Move::Die);
    }

    fn draw(&self, me: &Actor, view: &View, canvas: &mut Canvas) {
        canvas.draw(me.sprite(view).essential());
    }
}

impl Boss {
    fn begin(&mut self, me: &mut Actor, cx: &Play, doing: Move) {
        (self.doing, self.ticks) = (doing, 0);
        let art = match doing {
            Move::Rest => sprites::BOSS_IDLE,
            Move::Spit | Move::Throw => sprites::BOSS_ATTACK,
            Move::Crouch => sprites::BOSS_CROUCH,
            Move::Leap => sprites::BOSS_JUMP,
            Move::Die => sprites::BOSS_HURT,
        };
        me.show(cx, art);
    }

    fn attack(&self, me: &Actor, cx: &mut Play) {
        let mouth = self.legs.rect().feet() + me.ahead(Vec2::px(14, -20));
        if self.doing == Move::Throw {
            cx.summon("bomb", mouth + Vec2::px(0, 7), me.ahead(Vec2::px(2, -4)));
        } else {
            for rise in const { [ratio(1, 8), ratio(-5, 8), ratio(-11, 8)] } {
                cx.fire(Shot::new(
                    sprites::ENEMY_SHOT_FLY,
                    mouth,
                    me.ahead(Vec2::new(px(2), rise)),
                ));
            }
        }
        cx.burst(effects::EMBER, Sound::new(sounds::SHOOT).pitch(const { ratio(3, 8) }), mouth);
    }

    fn burn_out(&self, me: &mut Actor, cx: &mut Play) {
        let Rect { min, max } = self.legs.rect();
        if self.ticks == DYING_TICKS {
            cx.screen.flash(Colour::WHITE, 30);
            cx.win();
            me.defeat(cx);
        } else if self.ticks % 16 == 2 {
            let at = Vec2::new(cx.rng.fix(min.x..max.x), cx.rng.fix(min.y..max.y));
            cx.burst(effects::EXPLOSION, sounds::EXPLOSION, at);
            cx.camera.shake(px(3), 16);
        }
    }
}
