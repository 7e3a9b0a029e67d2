//! The character that the player steers.

use destructure_engine::assets::TuningId;
use destructure_engine::prelude::*;
use destructure_engine::state::Checksum;

use crate::class::PLAYER;
use crate::damage::{Health, Team};
use crate::mode_animator::ModeAnimator;

const TUNING: TuningId = TuningId::named("hero");
const SHEET: SpriteId = SpriteId::named("hero");

/// The player's character, with the tuning `hero` and the sprite `hero`.
#[derive(Clone, State)]
#[non_exhaustive]
pub struct Hero {
    /// Where he is, and what he is doing. Behind a menu he is dead, and has no body.
    pub character: Character,
    /// How he moves. Change it to give him an ability.
    pub tuning: Tuning,
    /// What he is about to do. A plug-in may change it in [`input`](crate::Plugin::input).
    pub intent: Intent,
    /// What he has just done.
    pub events: Events,
    /// He dies when it runs out.
    pub health: Health,
    /// `None` if they are not counted.
    pub lives: Option<u8>,
    /// His animation. Replace it to give him another sheet.
    pub animator: ModeAnimator,
    /// What is shown in its place, for as long as it is set.
    pub pose: Option<Animator>,
    /// Whether the game has taken him out of play, as when a level is won.
    pub(crate) is_idle: bool,
    /// Of the tuning's file, to tell when that has changed.
    tuning_sum: Checksum,
}

impl Hero {
    /// One who is in no level yet.
    pub(crate) fn new(cx: &mut Context<'_>, health: Health) -> Self {
        let body = |def: BodyDef| def.tag(PLAYER).layers(Layers::DEFAULT | Team::Players.layer());
        let mut character =
            Character::spawn_with(&mut cx.world, &Tuning::CLASSIC, Vec2::ZERO, body)
                .expect("the world has room for a hero as the game starts");
        character.remove(&mut cx.world);
        let mut hero = Self {
            character,
            tuning: Tuning::CLASSIC,
            intent: Intent::NONE,
            events: Events::NONE,
            health,
            lives: None,
            animator: ModeAnimator::new(SHEET),
            pose: None,
            is_idle: false,
            tuning_sum: Checksum::EMPTY,
        };
        hero.read_tuning(&cx.assets);
        hero
    }

    /// As he is in a new game.
    pub(crate) fn reset(&mut self, assets: &Pack, hearts: u8, lives: Option<u8>) {
        self.tuning = Tuning::open(assets, TUNING).unwrap_or(Tuning::CLASSIC);
        (self.health, self.lives, self.animator) =
            (Health::new(hearts), lives, ModeAnimator::new(SHEET));
        self.character.face(Facing::Right);
    }

    /// What the game has changed of it stays, unless the file has changed too.
    pub(crate) fn read_tuning(&mut self, assets: &Pack) {
        let sum = Checksum::EMPTY.with(assets.record(TUNING).unwrap_or_default());
        if core::mem::replace(&mut self.tuning_sum, sum) != sum {
            self.tuning = Tuning::open(assets, TUNING).unwrap_or(Tuning::CLASSIC);
        }
    }

    pub(crate) fn respawn(&mut self, world: &mut World<'_>, feet: Vec2) {
        self.character.respawn(world, &self.tuning, feet);
        self.health.fill();
        self.pose = None;
    }

    /// The middle of his body.
    #[inline]
    pub fn centre(&self) -> Vec2 {
        self.character.rect().centre()
    }

    /// Whether he is alive and in play, so that enemies go after him.
    #[inline]
    pub fn is_active(&self) -> bool {
        self.is_alive() && !self.is_idle
    }

    #[inline]
    pub(crate) fn is_alive(&self) -> bool {
        self.character.mode() != Mode::Dead
    }

    /// Whether this is his body, or what he carries.
    pub(crate) fn has(&self, body: BodyId) -> bool {
        body == self.character.body() || Some(body) == self.character.carried()
    }

    pub(crate) fn draw(&self, world: &World<'_>, canvas: &mut Canvas<'_>, clock: u32) {
        let blinks = self.character.is_blinking() && !self.is_idle && clock & 4 != 0;
        if self.is_alive() && !blinks {
            let animator = self.pose.as_ref().unwrap_or(self.animator.animator());
            canvas.draw(animator.sprite().on_character(&self.character, world).essential());
        }
    }
}
