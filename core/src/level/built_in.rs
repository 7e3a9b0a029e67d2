//! The object classes that every level may use, and the limits on the bodies that they become.
//!
//! The engine and the asset compiler both read these, so that `check` warns of what `spawn` refuses.

use core::ops::RangeInclusive;

/// The sides that a dynamic body may have, in pixels.
pub const DYNAMIC_SIDES: RangeInclusive<i32> = 2..=256;
/// The longest side of any other body, in pixels.
pub const MAX_SIDE: i32 = 8192;
/// Where a body may be on each axis, in pixels: the largest level, and a margin.
pub const PLACES: RangeInclusive<i32> = -8192..=40_960;

/// A class that a project need not declare.
#[derive(Clone, Copy, Debug)]
pub struct Class {
    /// As a pack stores it.
    pub name: &'static str,
    /// What its objects become.
    pub role: Role,
    /// The properties that `check` knows it to have, which are all numbers.
    pub properties: &'static [&'static str],
}

/// What the objects of a class become.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The hero's body.
    Hero,
    /// Static bodies, which `World::load` spawns.
    Collision,
    /// Moving bodies, which `World::populate` spawns.
    Prop,
    /// Whatever the game makes of them, which in most games has a body.
    Entity,
    /// No body: a place, or an area.
    Marker,
}

impl Role {
    /// Whether a class is built in, and has this role.
    pub fn has(self, class: &str) -> bool {
        CLASSES.iter().any(|it| it.role == self && it.name == class)
    }
}

/// Declares the table, and a constant for each name, which a `match` can use.
macro_rules! classes {
    ($($(#[$doc:meta])* $constant:ident = $name:literal, $role:ident, $properties:expr;)*) => {
        $($(#[$doc])* pub const $constant: &str = $name;)*

        /// Every built-in class.
        pub const CLASSES: &[Class] =
            &[$(Class { name: $constant, role: Role::$role, properties: &$properties },)*];
    };
}

classes! {
    /// Where the hero starts. The compiler gives every level exactly one.
    PLAYER = "player", Hero, [];
    /// Any other start point.
    SPAWN = "spawn", Marker, [];
    /// A dynamic box.
    CRATE = "crate", Prop, ["mass"];
    /// A dynamic circle.
    BALL = "ball", Prop, ["mass"];
    /// A platform that goes there and back.
    LIFT = "lift", Prop, ["dx", "dy", "speed"];
    /// An enemy that patrols.
    WALKER = "walker", Entity, [];
    /// Where the hero starts again.
    CHECKPOINT = "checkpoint", Entity, [];
    /// The end of the level.
    EXIT = "exit", Entity, [];
    /// An area that is played by itself.
    ROOM = "room", Marker, [];
    /// Solid collision that is off the grid.
    SOLID = "solid", Collision, [];
    /// One-way collision that is off the grid.
    ONE_WAY = "oneway", Collision, [];
    /// Carries the map's own properties.
    LEVEL = "level", Marker, [];
}
