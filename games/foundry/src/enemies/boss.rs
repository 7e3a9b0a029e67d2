use destructure_engine::prelude::*;

use super::{BOSS_HEALTH, Surroundings, toward};
use crate::assets::{effects, sounds, sprites};
use crate::feedback;
use crate::kind::Kind;

/// Its moves, round and round. A crouch always ends in a leap.
const PATTERN: [Move; 8] = {
    use Move::*;
    [Rest, Spit, Rest, Crouch, Rest, Throw, Rest, Crouch]
};
/// It cannot be hurt again for this long, so that the fight is not won by the quickest thumb.
const GUARD_TICKS: u8 = 20;
const DYING_TICKS: u8 = 140;
/// The tick of an attack on which its mouth opens.
const ROAR_TICK: u8 = 18;

/// The furnace itself: it spits fire, throws bombs that can be shot back, and leaps so hard that
/// every crate in the room jumps.
#[derive(Clone, State)]
pub struct Boss {
    legs: Character,
    pub health: u8,
    doing: Move,
    /// For how long it has.
    ticks: u8,
    /// The place in the [`PATTERN`] of its next move.
    next: u8,
    guard: u8,
    /// Where it means to land.
    aim: Vec2,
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

impl Boss {
    pub fn spawn(world: &mut World, feet: Vec2, tuning: &Tuning) -> Option<Self> {
        // It wades through crates.
        let body = |def: BodyDef| def.tag(Kind::Boss.tag()).mask(Layers::NONE);
        let mut legs = Character::spawn_with(world, tuning, feet, body).ok()?;
        legs.face(Facing::Left);
        let (health, doing) = (BOSS_HEALTH, Move::Rest);
        Some(Self { legs, health, doing, ticks: 0, next: 0, guard: 0, aim: feet })
    }

    pub fn tick(&mut self, cx: &mut Context, tuning: &Tuning, around: &mut Surroundings) {
        self.ticks = self.ticks.saturating_add(1);
        self.guard = self.guard.saturating_sub(1);
        let centre = self.legs.rect().centre();
        let hero = around.hero.unwrap_or(centre);
        let is_angry = self.health <= BOSS_HEALTH / 2;
        let mut intent = Intent::NONE;

        let is_done = match self.doing {
            Move::Rest => {
                self.legs.face(toward(centre, hero));
                self.ticks >= if is_angry { 30 } else { 56 }
            }
            Move::Spit | Move::Throw => {
                if self.ticks == ROAR_TICK {
                    self.attack(cx, around);
                }
                self.ticks >= 44
            }
            Move::Crouch => {
                self.aim = hero;
                self.ticks >= 28
            }
            Move::Leap => {
                let is_far = (self.aim.x - centre.x).abs() > tuning.walk_speed;
                intent = Intent::walk(is_far.then_some(toward(centre, self.aim)));
                intent = intent.jump(self.ticks == 1);
                self.ticks > 1 && self.legs.is_grounded()
            }
            Move::Die => return self.burn_out(cx),
        };
        let events = self.legs.tick(&mut cx.world, tuning, intent);
        if events.has(Event::Died) {
            self.begin(Move::Die);
        } else if events.has(Event::Landed) {
            let feet = self.legs.rect().feet();
            feedback::slam(cx, feet, px(4));
            // From under the floor, so that things are thrown upward.
            cx.world.blast(feet + Vec2::px(0, 96), px(320), px(7));
        } else if is_done {
            self.go_on();
        }
    }

    fn go_on(&mut self) {
        if self.doing == Move::Crouch {
            return self.begin(Move::Leap);
        }
        self.begin(PATTERN[usize::from(self.next) % PATTERN.len()]);
        self.next = self.next.wrapping_add(1);
    }

    const fn begin(&mut self, doing: Move) {
        (self.doing, self.ticks) = (doing, 0);
    }

    fn attack(&mut self, cx: &mut Context, around: &mut Surroundings) {
        let ahead = |x: Fix, y: Fix| Vec2::new(self.legs.facing().apply(x), y);
        let mouth = self.legs.rect().feet() + ahead(px(14), px(-20));
        if self.doing == Move::Throw {
            around.machines.throw_bomb(&mut cx.world, mouth, ahead(px(2), px(-4)));
        } else {
            for rise in const { [ratio(1, 8), ratio(-5, 8), ratio(-11, 8)] } {
                around.shots.fire_hostile(mouth, ahead(px(2), rise));
            }
        }
        let roar = Sound::new(sounds::SHOOT).pitch(const { ratio(3, 8) });
        feedback::burst(cx, effects::EMBER, roar, mouth);
    }

    pub fn hurt(&mut self, cx: &mut Context, damage: u8) {
        // Its guard stops shots, and not bombs.
        if self.health == 0 || self.guard > 0 && damage == 1 {
            return;
        }
        (self.health, self.guard) = (self.health.saturating_sub(damage), GUARD_TICKS);
        cx.audio.play(sounds::HIT);
        if self.health == 0 {
            self.begin(Move::Die);
        }
    }

    fn burn_out(&mut self, cx: &mut Context) {
        let rect = self.legs.rect();
        if self.ticks == 1 {
            self.health = 0;
            self.legs.remove(&mut cx.world);
        } else if self.ticks == DYING_TICKS {
            cx.screen.flash(Colour::WHITE, 30);
            cx.particles.emit(effects::WRECK, rect.centre());
        } else if self.ticks < DYING_TICKS && self.ticks % 16 == 2 {
            let at =
                Vec2::new(cx.rng.fix(rect.min.x..rect.max.x), cx.rng.fix(rect.min.y..rect.max.y));
            feedback::burst(cx, effects::EXPLOSION, sounds::EXPLOSION, at);
            cx.camera.shake(px(3), 16);
        }
    }

    pub const fn body(&self) -> BodyId {
        self.legs.body()
    }

    pub fn is_beaten(&self) -> bool {
        self.doing == Move::Die && self.ticks >= DYING_TICKS
    }

    /// Its `state` in a trace.
    pub const fn state(&self) -> &'static str {
        self.legs.mode().name()
    }

    pub fn draw(&self, canvas: &mut Canvas, clock: u32) {
        let (art, ticks) = match self.doing {
            _ if self.is_beaten() => return,
            Move::Rest => (sprites::BOSS_IDLE, clock),
            Move::Spit | Move::Throw => (sprites::BOSS_ATTACK, self.ticks.into()),
            Move::Crouch => (sprites::BOSS_CROUCH, 0),
            Move::Leap => (sprites::BOSS_JUMP, clock),
            Move::Die => (sprites::BOSS_HURT, clock),
        };
        let sprite = Sprite::new(art).at(self.legs.rect().feet()).facing(self.legs.facing());
        let sprite = sprite.ticks(ticks).essential();
        canvas.draw(if self.guard > GUARD_TICKS - 4 {
            sprite.flash(Colour::WHITE)
        } else {
            sprite
        });
    }
}
