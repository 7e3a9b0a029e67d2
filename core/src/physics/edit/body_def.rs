//! `BodyDef`: how a game describes a body, and how that becomes a slot.

use core::fmt;

use super::properties::{has_allowed_size, scaled, store_filter, store_kind};
use crate::level::{Object, built_in};
use crate::math::{Fix, Rect, Vec2, px, ratio};
use crate::physics::geometry::{MAX_SPEED, bits, is_in_bounds, limit, spans};
use crate::physics::store::{BodyKind, ColdSlot, Layers, Route, Shape, Slot, flag};

/// A body to be spawned. It starts out as a crate: change what differs.
///
/// A value outside its stated range is taken as the nearest that is inside.
///
/// ```
/// # use destructure_engine::prelude::*;
/// # let mut bodies = Bodies::<8>::new();
/// # let mut world = bodies.world();
/// let jelly = BodyDef::boxed(Rect::px(0, 0, 16, 16)).stiffness(px(0)).mass(px(2));
/// let ball = BodyDef::circle(Vec2::px(40, 8), px(8)).bounce(ratio(3, 4));
/// let lift = BodyDef::lift(Rect::px(0, 64, 48, 8), Vec2::px(0, -32), px(1)).pause(30);
/// for def in [jelly, ball, lift] {
///     world.spawn(def)?;
/// }
/// # Ok::<(), destructure_engine::physics::SpawnError>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct BodyDef {
    rect: Rect,
    kind: BodyKind,
    flags: u32,
    velocity: Vec2,
    mass: Option<Fix>,
    friction: Fix,
    bounce: Fix,
    drag: Fix,
    stiffness: Fix,
    gravity_scale: Fix,
    layers: Layers,
    mask: Layers,
    tag: u16,
    route: Option<Route>,
}

/// Why a body was not spawned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SpawnError {
    /// The world holds as many bodies as the game's `Bodies<N>` allows.
    Full,
    /// A side is not from 2 to 256 px for a dynamic body, or from 1/16 to 8,192 px for another.
    Size,
    /// It is not within -8,192 to 40,960 px on both axes.
    Position,
}

impl BodyDef {
    /// A box that falls, stacks and squishes.
    pub const fn boxed(rect: Rect) -> Self {
        Self {
            rect,
            kind: BodyKind::Dynamic,
            flags: 0,
            velocity: Vec2::ZERO,
            mass: None,
            friction: ratio(5, 8),
            bounce: Fix::ZERO,
            drag: Fix::ZERO,
            stiffness: ratio(1, 2),
            gravity_scale: px(1),
            layers: Layers::DEFAULT,
            mask: Layers::ALL,
            tag: 0,
            route: None,
        }
    }

    /// A ball that rolls. It is rigid, and has a friction of 1/32.
    pub fn circle(centre: Vec2, radius: Fix) -> Self {
        let corner = Vec2::new(radius, radius);
        let rect = Rect { min: centre - corner, max: centre + corner };
        Self { flags: flag::CIRCLE, ..Self::boxed(rect) }.friction(ratio(1, 32)).stiffness(px(1))
    }

    /// A platform or a piston that goes `travel` and back for ever, at `speed` pixels a tick.
    pub fn lift(rect: Rect, travel: Vec2, speed: Fix) -> Self {
        Self { route: Route::new(travel, speed), ..Self::boxed(rect) }.kind(BodyKind::Kinematic)
    }

    /// What a level's object of class `crate`, `ball`, `lift`, `solid` or `oneway` describes.
    ///
    /// It reads the properties `mass`, `friction`, `bounce`, `stiffness` and `drag`, and a lift's `dx`, `dy`,
    /// `speed` and `pause`. A crate or a ball that is a point is 16 px across, and stands on it.
    pub fn from_object(object: &Object) -> Option<Self> {
        let number = |name| object.get::<Fix>(name);
        let rect = match object.rect() {
            point if point.size() == Vec2::ZERO => Rect::standing_at(point.min, Vec2::px(16, 16)),
            rect => rect,
        };
        let mut def = match object.class() {
            built_in::CRATE => Self::boxed(rect),
            built_in::BALL => Self::circle(rect.centre(), rect.width().min(rect.height()) / 2),
            built_in::SOLID => Self::boxed(object.rect()).kind(BodyKind::Static),
            built_in::ONE_WAY => Self::boxed(object.rect()).kind(BodyKind::Static).one_way(),
            built_in::LIFT => {
                let [dx, dy] = ["dx", "dy"].map(|name| number(name).unwrap_or_default());
                let pause = object.get::<i32>("pause").unwrap_or(0).clamp(0, u16::MAX.into());
                Self::lift(rect, Vec2::new(dx, dy), number("speed").unwrap_or(px(1)))
                    .pause(pause as u16)
            }
            _ => return None,
        };
        def.mass = number("mass");
        def.friction = number("friction").unwrap_or(def.friction);
        def.bounce = number("bounce").unwrap_or(def.bounce);
        def.stiffness = number("stiffness").unwrap_or(def.stiffness);
        def.drag = number("drag").unwrap_or(def.drag);
        Some(def)
    }

    /// What moves it.
    pub const fn kind(self, kind: BodyKind) -> Self {
        Self { kind, ..self }
    }

    /// A number of the game's own, to tell bodies apart by.
    pub const fn tag(self, tag: u16) -> Self {
        Self { tag, ..self }
    }

    /// How fast it starts, up to 16 px a tick on each axis.
    pub const fn velocity(self, velocity: Vec2) -> Self {
        Self { velocity, ..self }
    }

    /// From 1/16 to 1,024. Unless set it follows the area, and is 1 for 16×16 px. A body floats if
    /// it has under twice that mass.
    pub const fn mass(self, mass: Fix) -> Self {
        Self { mass: Some(mass), ..self }
    }

    /// From 0 to 2; a crate's is 5/8. Of two bodies the lesser counts.
    pub const fn friction(self, friction: Fix) -> Self {
        Self { friction, ..self }
    }

    /// How much of its speed it keeps in a collision, from 0 to 1. Of two bodies the greater counts.
    pub const fn bounce(self, bounce: Fix) -> Self {
        Self { bounce, ..self }
    }

    /// How much of its velocity it loses in each tick, from 0 to 1 in 256ths. It then falls no faster
    /// than gravity over that.
    pub const fn drag(self, drag: Fix) -> Self {
        Self { drag, ..self }
    }

    /// From 0, a jelly that wobbles, through 1/2, a crate, to 1, which never squishes.
    pub const fn stiffness(self, stiffness: Fix) -> Self {
        Self { stiffness, ..self }
    }

    /// How much of the world's gravity it feels, from -8 to 8 in sixteenths.
    pub const fn gravity_scale(self, gravity_scale: Fix) -> Self {
        Self { gravity_scale, ..self }
    }

    /// The layers that it is in.
    pub const fn layers(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    /// The layers that it meets. Two bodies meet if each is in a layer of the other's mask.
    pub const fn mask(self, mask: Layers) -> Self {
        Self { mask, ..self }
    }

    /// Makes a lift wait at each end.
    pub fn pause(self, ticks: u16) -> Self {
        Self { route: self.route.map(|route| route.pausing(ticks)), ..self }
    }

    /// Blocks only what comes down onto its top.
    pub const fn one_way(self) -> Self {
        Self { flags: self.flags | flag::ONE_WAY, ..self }
    }

    /// Lists what it touches in the world's contacts. Sensors and characters always do.
    pub const fn report_contacts(self) -> Self {
        Self { flags: self.flags | flag::REPORTS, ..self }
    }

    /// Is simulated even while it rests.
    pub const fn sleepless(self) -> Self {
        Self { flags: self.flags | flag::NEVER_SLEEPS, ..self }
    }

    /// Its shape.
    pub const fn shape(&self) -> Shape {
        if self.flags & flag::CIRCLE == 0 { Shape::Box } else { Shape::Circle }
    }

    /// The two halves of the body, as they are stored.
    pub(super) fn build(&self, index: u8) -> Result<(Slot, ColdSlot), SpawnError> {
        check(self.rect, self.kind)?;
        let stiffness = scaled(self.stiffness, 256, 0, 256);
        let mut slot = Slot {
            index,
            flags: self.flags,
            friction: scaled(self.friction, 128, 0, 255) as u8,
            gravity_scale: scaled(self.gravity_scale, 16, -128, 127) as i8,
            spring: if stiffness < 128 {
                (24 + ((stiffness * stiffness * 7) >> 9)) as u8
            } else {
                0
            },
            min_scale: (32 + (stiffness - 128).max(0) * 3 / 4) as u8,
            ..Slot::EMPTY
        };
        let mut cold = ColdSlot {
            velocity: bits(self.velocity).map(|part| limit(part, MAX_SPEED)),
            mass: self.mass.unwrap_or_default(),
            has_own_mass: self.mass.is_some(),
            route: self.route.filter(|_| self.kind != BodyKind::Dynamic),
            rolled: self.rect.centre().x.to_bits().wrapping_neg(),
            tag: self.tag,
            bounce: scaled(self.bounce, 256, 0, 255) as u8,
            drag: scaled(self.drag, 256, 0, 255) as u8,
            link_group: index,
            ..ColdSlot::EMPTY
        };
        slot.set(flag::CUSTOM_MIN_SIZE, slot.min_scale != 32);
        slot.set(flag::BOUNCY, cold.bounce != 0);
        store_filter(&mut slot, &mut cold, self.layers, self.mask);
        store_kind(&mut slot, &mut cold, self.kind, self.rect);
        Ok((slot, cold))
    }
}

/// Whether a body of this kind may have this place and size.
pub(super) fn check(rect: Rect, kind: BodyKind) -> Result<(), SpawnError> {
    if !has_allowed_size(rect, kind) {
        return Err(SpawnError::Size);
    }
    if is_in_bounds(spans(rect)) { Ok(()) } else { Err(SpawnError::Position) }
}

impl fmt::Display for SpawnError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Full => "the world is full; remove a body, or raise the N of `Bodies<N>`",
            Self::Size => {
                "a side must be 2 to 256 px if the body is dynamic, and else at most 8,192"
            }
            Self::Position => "a body must lie within -8,192 to 40,960 px on both axes",
        })
    }
}

impl core::error::Error for SpawnError {}
