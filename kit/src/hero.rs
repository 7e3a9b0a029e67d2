//! The character that the player steers.

use destructure_engine::assets::{SwapId, TuningId};
use destructure_engine::physics::SpawnError;
use destructure_engine::prelude::*;
use destructure_engine::state::Checksum;

use crate::class::PLAYER;
use crate::damage::{Health, Team};
use crate::mode_animator::ModeAnimator;
use crate::seat::{Company, Seat};

const TUNING: TuningId = TuningId::named("hero");
const SHEET: SpriteId = SpriteId::named("hero");
const SWAPS: [SwapId; 3] =
    [SwapId::named("player_2"), SwapId::named("player_3"), SwapId::named("player_4")];

/// A player's character, with the tuning `hero` and the sprite `hero`.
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
    /// `None` if they are not counted. Several players share them.
    pub lives: Option<u8>,
    /// His animation. Replace it to give him another sheet.
    pub animator: ModeAnimator,
    /// What is shown in its place, for as long as it is set.
    pub pose: Option<Animator>,
    pub(crate) seat: Seat,
    /// Of the tuning's file, to tell when that has changed.
    tuning_sum: Checksum,
}

impl Hero {
    /// One who is in no level yet.
    pub(crate) fn new(cx: &mut Context<'_>, health: Health) -> Self {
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
            seat: Seat::of(Player::One),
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
        if core::mem::take(&mut self.seat.company).wait.is_some() {
            world.set_layers(self.character.body(), layers());
            world.set_mask(self.character.body(), Layers::ALL);
        }
        self.character.respawn(world, &self.tuning, feet);
        self.health.fill();
        self.pose = None;
    }

    /// Makes a copy of another hero into a player's own, with the same abilities.
    pub(crate) fn join(
        &mut self,
        world: &mut World<'_>,
        player: Player,
        feet: Vec2,
    ) -> Result<(), SpawnError> {
        self.character = Character::spawn_with(world, &self.tuning, feet, body)?;
        (self.seat, self.pose) = (Seat::of(player), None);
        self.health.fill();
        Ok(())
    }

    /// Takes him out of play for at least so many ticks. His body stays, so that he is sure to have one
    /// again, but meets nothing.
    pub(crate) fn sit_out(&mut self, world: &mut World<'_>, ticks: u8) {
        self.character.kill();
        self.character.let_go(world);
        world.set_layers(self.character.body(), Layers::NONE);
        world.set_mask(self.character.body(), Layers::NONE);
        self.seat.company = Company { wait: Some(ticks), ..Company::default() };
    }

    /// Puts him where another is, with what he carries.
    pub(crate) fn move_to(&mut self, world: &mut World<'_>, other: &Self) {
        self.character.shift(world, other.character.rect().feet() - self.character.rect().feet());
    }

    /// Ends his ride on a partner.
    pub(crate) fn slip_off(&mut self) {
        self.seat.company.carrier = None;
        self.character.launch(Vec2::ZERO);
    }

    /// Whose he is.
    #[inline]
    pub const fn player(&self) -> Player {
        self.seat.player
    }

    /// The player whose hero has him overhead: see [`Carrying`](crate::Carrying).
    #[inline]
    pub const fn carrier(&self) -> Option<Player> {
        self.seat.company.carrier
    }

    /// A sprite in his player's colours: its sheet's swap `player_2`, `player_3` or `player_4`.
    #[inline]
    pub const fn coloured(&self, sprite: Sprite) -> Sprite {
        match self.player().index() {
            0 => sprite,
            index => sprite.swapped(SWAPS[index - 1]),
        }
    }

    /// The middle of his body.
    #[inline]
    pub fn centre(&self) -> Vec2 {
        self.character.rect().centre()
    }

    /// Whether he is alive and in play, so that enemies go after him.
    #[inline]
    pub fn is_active(&self) -> bool {
        self.is_alive() && !self.seat.is_idle
    }

    #[inline]
    pub(crate) fn is_alive(&self) -> bool {
        self.character.mode() != Mode::Dead
    }

    /// Whether this is his body, or what he carries.
    pub(crate) fn has(&self, body: BodyId) -> bool {
        body == self.character.body() || Some(body) == self.character.carried()
    }

    /// What to draw, if anything.
    #[inline(always)]
    pub(crate) fn sprite(&self, world: &World<'_>, clock: u32) -> Option<Sprite> {
        let blinks = self.character.is_blinking() && !self.seat.is_idle && clock & 4 != 0;
        (self.is_alive() && !blinks).then(|| {
            let animator = self.pose.as_ref().unwrap_or(self.animator.animator());
            animator.sprite().on_character(&self.character, world).essential()
        })
    }
}

fn body(def: BodyDef) -> BodyDef {
    def.tag(PLAYER).layers(layers())
}

fn layers() -> Layers {
    Layers::DEFAULT | Team::Players.layer()
}
