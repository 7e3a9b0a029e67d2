use destructure_engine::prelude::*;

use crate::assets::{effects, sounds, sprites, tuning};
use crate::feedback::{self, loudly, quietly};
use crate::kind::Kind;
use crate::shots::Shots;

pub const HEARTS: u8 = 6;
/// On a sagging bridge, each plank is a step up from the last.
const PLANK_STEP: Fix = px(7);

#[derive(Clone, State)]
pub struct Hero {
    pub character: Character,
    pub health: u8,
    tuning: Tuning,
    animator: Animator,
}

impl Hero {
    pub fn spawn(cx: &mut Context, feet: Vec2) -> Option<Self> {
        let tuning = Tuning::open(&cx.assets, tuning::HERO).unwrap_or(Tuning::CLASSIC);
        let character = Character::spawn(&mut cx.world, &tuning, feet, Kind::Player.tag()).ok()?;
        Some(Self {
            character,
            health: HEARTS,
            tuning,
            animator: Animator::new(sprites::HERO_IDLE),
        })
    }

    pub fn respawn(&mut self, world: &mut World, feet: Vec2) {
        self.character.respawn(world, &self.tuning, feet);
        self.health = HEARTS;
        self.animator.play(sprites::HERO_IDLE);
    }

    pub fn catch_up(&mut self, world: &mut World) {
        self.character.catch_up(world, &self.tuning);
    }

    pub fn tick(&mut self, cx: &mut Context, intent: Intent, shots: &mut Shots) {
        let step = self.tuning.step;
        let under = self.character.riding().and_then(|id| cx.world.body(id));
        if under.is_some_and(|body| Kind::of(body) == Kind::Bridge) {
            self.tuning.step = PLANK_STEP;
        }
        let intent = if shots.can_fire() { intent } else { intent.shoot(false) };
        let events = self.character.tick(&mut cx.world, &self.tuning, intent);
        self.tuning.step = step;

        if !events.is_empty() {
            events.iter().for_each(|event| self.answer(cx, event, shots));
        }
        self.animate();
    }

    fn answer(&mut self, cx: &mut Context, event: Event, shots: &mut Shots) {
        let (rect, facing) = (self.character.rect(), self.character.facing());
        match event {
            Event::Jumped => cx.audio.play(sounds::JUMP),
            Event::Landed => feedback::burst(cx, effects::DUST, quietly(sounds::LAND), rect.feet()),
            Event::Slid => feedback::burst(cx, effects::DUST, sounds::SLIDE, rect.feet()),
            Event::Splashed => feedback::burst(cx, effects::SPLASH, sounds::SPLASH, rect.centre()),
            Event::Shot => {
                // It leaves from inside him, or it would begin beyond a thin wall that he touches.
                let muzzle = self.character.muzzle(&self.tuning);
                shots.fire(muzzle - Vec2::new(facing.apply(px(6)), px(0)), facing);
                cx.audio.play(sounds::SHOOT);
            }
            Event::HurtByHazard => self.lose_heart(cx),
            Event::Died => self.die(cx),
            _ => {}
        }
    }

    /// Knocks him back and takes a heart, unless he is still blinking from the last time.
    pub fn hurt(&mut self, cx: &mut Context) {
        if self.character.hurt(&self.tuning) {
            self.lose_heart(cx);
        }
    }

    fn lose_heart(&mut self, cx: &mut Context) {
        self.health = self.health.saturating_sub(1);
        if self.health == 0 {
            return self.die(cx);
        }
        feedback::burst(cx, effects::SPARK, loudly(sounds::HURT), self.centre());
        cx.camera.shake(px(2), 8);
    }

    fn die(&mut self, cx: &mut Context) {
        self.character.kill();
        self.health = 0;
        cx.particles.emit(effects::WRECK, self.centre());
        cx.audio.play(loudly(sounds::DIE));
        cx.camera.shake(px(3), 20);
    }

    /// Comes down to the ground, and cheers there.
    pub fn celebrate(&mut self, world: &mut World) {
        self.character.protect(2);
        self.character.tick(world, &self.tuning, Intent::NONE);
        let grounded = self.character.is_grounded();
        self.animator.play(if grounded { sprites::HERO_WIN } else { sprites::HERO_FALL });
        self.animator.advance();
    }

    fn animate(&mut self) {
        let mode = self.character.mode();
        let animation = match (mode, self.character.is_shooting()) {
            (Mode::Walk | Mode::Push, true) => sprites::HERO_WALK_SHOOT,
            (Mode::Walk, false) => sprites::HERO_WALK,
            (Mode::Push, false) => sprites::HERO_PUSH,
            (Mode::Jump | Mode::Fall, true) => sprites::HERO_JUMP_SHOOT,
            (Mode::Jump, false) => sprites::HERO_JUMP,
            (Mode::Fall, false) => sprites::HERO_FALL,
            (Mode::Climb, true) => sprites::HERO_CLIMB_SHOOT,
            (Mode::Climb, false) => sprites::HERO_CLIMB,
            (Mode::Slide, _) => sprites::HERO_SLIDE,
            (Mode::Hurt, _) => sprites::HERO_HURT,
            (_, true) => sprites::HERO_SHOOT,
            (_, false) => sprites::HERO_IDLE,
        };
        if mode == Mode::Walk {
            // He keeps his stride as the gun comes out.
            self.animator.switch(animation);
        } else {
            self.animator.play(animation);
        }
        if mode != Mode::Climb || self.character.velocity().y != px(0) {
            self.animator.advance();
        }
    }

    pub fn centre(&self) -> Vec2 {
        self.character.rect().centre()
    }

    pub const fn is_dead(&self) -> bool {
        self.health == 0
    }

    pub fn draw(&self, world: &World, canvas: &mut Canvas, clock: u32) {
        let is_celebrating = self.animator.playing() == sprites::HERO_WIN;
        let blinks = self.character.is_blinking() && !is_celebrating && clock & 4 != 0;
        if !self.is_dead() && !blinks {
            let sprite = self.animator.sprite().at(self.character.feet(world));
            canvas.draw(sprite.facing(self.character.facing()).essential());
        }
    }
}
