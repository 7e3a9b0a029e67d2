//! How a character comes into the world, and leaves it.

use super::motion::{Ground, Mover, Sight};
use super::senses::is_under_water;
use super::{Air, Character, Mode, Pace, Runway, Timers, Tuning};
use crate::level::CELL;
use crate::math::{Facing, Fix, Rect, Vec2, px};
use crate::physics::{BodyDef, BodyId, BodyKind, SpawnError, World};

impl Character {
    /// Adds a character to the world, standing at `feet` and facing right. His body has this `tag`.
    ///
    /// If the place is in the ground or in a wall he takes the nearest that is not.
    pub fn spawn(
        world: &mut World<'_>,
        tuning: &Tuning,
        feet: Vec2,
        tag: u16,
    ) -> Result<Self, SpawnError> {
        Self::spawn_with(world, tuning, feet, |body| body.tag(tag))
    }

    /// As [`spawn`](Self::spawn), with a say in his body: `|body| body.tag(GHOST).mask(!CRATES)`.
    pub fn spawn_with(
        world: &mut World<'_>,
        tuning: &Tuning,
        feet: Vec2,
        body: impl FnOnce(BodyDef) -> BodyDef,
    ) -> Result<Self, SpawnError> {
        let rect = Rect::standing_at(feet, tuning.size_when(false));
        // With any friction, he would carry about a crate that had fallen on him.
        let def = BodyDef::boxed(rect).friction(Fix::ZERO);
        let body = world.spawn(body(def).kind(BodyKind::Character))?;
        let mut character = Self::fresh(body, Facing::Right);
        character.respawn(world, tuning, feet);
        Ok(character)
    }

    /// Puts him at `feet`, alive and at rest, as [`spawn`](Self::spawn) does. He keeps his facing.
    pub fn respawn(&mut self, world: &mut World<'_>, tuning: &Tuning, feet: Vec2) {
        *self = Self::fresh(self.body, self.facing);
        (self.rect, self.ground) = find_footing(&mut Mover::new(world, self), tuning, feet);
        if self.ground.exists() {
            (self.mode, self.air.ticks) = (Mode::Stand, 0);
        }
        self.low = self.rect.height() < tuning.size_when(false).y;
        if self.low && self.ground.exists() {
            self.mode = Mode::Slide;
        }
        self.in_water = is_under_water(world.terrain(), self.rect);
        self.revision = world.terrain().revision();
        self.choose_pace(world.terrain(), &Rect::default());
        world.place(self.body, self.rect);
    }

    /// Kills him, and takes his body out of the world.
    pub fn remove(&mut self, world: &mut World<'_>) {
        self.kill();
        world.remove(self.body);
    }

    fn fresh(body: BodyId, facing: Facing) -> Self {
        Self {
            body,
            rect: Rect::default(),
            velocity: Vec2::ZERO,
            facing,
            mode: Mode::Fall,
            ground: Ground::NONE,
            caught_up: false,
            walled: false,
            low: false,
            in_water: false,
            air: Air { ticks: u8::MAX, ..Air::default() },
            timers: Timers::default(),
            revision: 0,
            pace: Pace::Full,
            runway: Runway::default(),
            sight: Sight::default(),
        }
    }
}

/// The place nearest to `feet` at which he fits. Start points are seldom placed to the pixel.
fn find_footing(mover: &mut Mover<'_>, tuning: &Tuning, feet: Vec2) -> (Rect, Ground) {
    const SUNK: Fix = px(4);
    let (size, bounds) = (tuning.size_when(false), mover.world.terrain().bounds());
    let mut feet = feet;
    if bounds.width() >= size.x {
        feet.x = feet.x.clamp(size.half().x, bounds.max.x - size.half().x);
    }
    let upright = Rect::standing_at(feet, size);

    // A little into a floor of any kind, or with his middle on a slope and so his corner in it.
    for lift in [SUNK, size.half().x + SUNK] {
        mover.rect = upright.moved(Vec2::new(Fix::ZERO, -lift));
        let ground = mover.settle(lift + Fix::ONE);
        if ground.exists() && mover.is_clear(&{ mover.rect }) {
            return (mover.rect, ground);
        }
        if mover.is_clear(&upright) {
            return (upright, Ground::NONE);
        }
    }

    let low = Rect::standing_at(feet, tuning.size_when(tuning.can_slide));
    let placed =
        [(upright, CELL), (low, CELL), (upright, 4 * CELL)].into_iter().any(|(rect, reach)| {
            mover.rect = rect;
            mover.make_room(Vec2::px(reach, reach))
        });
    // Buried: the top of a level is open, so there is room somewhere above.
    while !placed && mover.rect.max.y.is_positive() && !mover.make_room(Vec2::px(0, CELL)) {
        mover.rect = mover.rect.moved(Vec2::px(0, -CELL));
    }
    let ground = mover.settle(Fix::ONE);
    (mover.rect, ground)
}
