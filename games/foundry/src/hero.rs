use destructure_engine::prelude::*;

use crate::assets::{sprites, tuning};
use crate::kind::Kind;
use crate::walker::Walkers;

/// How long a death is shown.
const DYING_TICKS: u8 = 60;

#[derive(Clone, State)]
pub struct Hero {
    character: Character,
    tuning: Tuning,
    animator: Animator,
    dead_for: u8,
}

impl Hero {
    pub fn spawn(cx: &mut Context, feet: Vec2) -> Option<Self> {
        let tuning = Tuning::open(&cx.assets, tuning::HERO).unwrap_or(Tuning::CLASSIC);
        let character = Character::spawn(&mut cx.world, feet, &tuning, Kind::Player.tag()).ok()?;
        cx.camera.follow(character.rect().centre());
        Some(Self { character, tuning, animator: Animator::new(sprites::HERO_IDLE), dead_for: 0 })
    }

    pub fn tick(&mut self, cx: &mut Context, walkers: &Walkers) {
        let intent = Intent::from(cx.pad());
        self.character.tick(&mut cx.world, &self.tuning, intent);
        if walkers.touch(&self.character) {
            self.character.hurt(&self.tuning);
        }
        self.dead_for += u8::from(self.mode() == Mode::Dead);
        self.animator.advance();
        self.animator.play(match self.mode() {
            Mode::Walk => sprites::HERO_WALK,
            Mode::Push => sprites::HERO_PUSH,
            Mode::Jump => sprites::HERO_JUMP,
            Mode::Fall => sprites::HERO_FALL,
            Mode::Slide => sprites::HERO_SLIDE,
            Mode::Climb => sprites::HERO_CLIMB,
            Mode::Hurt | Mode::Dead => sprites::HERO_HURT,
            _ => sprites::HERO_IDLE,
        });
        cx.camera.follow(self.character.rect().centre());
    }

    pub const fn mode(&self) -> Mode {
        self.character.mode()
    }

    pub const fn is_gone(&self) -> bool {
        self.dead_for >= DYING_TICKS
    }

    pub fn draw(&self, world: &World, canvas: &mut Canvas) {
        let sprite = self.animator.sprite().at(self.character.feet(world));
        canvas.draw(sprite.facing(self.character.facing()).essential());
    }
}
