//! Physics scenes. The testbed shows them, the tests judge them, and the benchmark times them.

#![no_std]

mod build;
pub mod checks;
pub mod random;
mod stage;

pub use build::{pile, scatter};
pub use stage::Stage;

use destructure_engine::prelude::*;

/// What a body is drawn as.
pub mod tag {
    /// A wooden box.
    pub const CRATE: u16 = 0;
    /// A box that sinks.
    pub const HEAVY: u16 = 1;
    /// A circle.
    pub const BALL: u16 = 2;
    /// Part of a bridge.
    pub const PLANK: u16 = 3;
    /// A moving platform.
    pub const LIFT: u16 = 4;
    /// What crushes.
    pub const PISTON: u16 = 5;
    /// Part of a wall.
    pub const BRICK: u16 = 6;
    /// A box that wobbles.
    pub const JELLY: u16 = 7;
}

/// An arrangement of bodies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
pub enum Scene {
    /// Sixteen crates, one on another.
    Tower,
    /// Fifty-five crates in ten rows.
    Pyramid,
    /// 128 crates thrown into a pit.
    Pile,
    /// Balls that roll down hills into a pool.
    Circles,
    /// A rope bridge with a load, and a wrecking ball.
    Bridge,
    /// A piston that crushes, and a lift that carries a stack.
    Piston,
    /// A masonry wall and a bomb.
    Blast,
    /// Boxes from jelly to rigid, and from dead to bouncy.
    Materials,
    /// 120 crates that lifts never let rest.
    Churn,
    /// Bodies that change their kind, layers and mass, a parachute, and a rope that breaks.
    Changes,
}

impl Scene {
    /// Every scene.
    pub const ALL: [Self; 10] = [
        Self::Tower,
        Self::Pyramid,
        Self::Pile,
        Self::Circles,
        Self::Bridge,
        Self::Piston,
        Self::Blast,
        Self::Materials,
        Self::Churn,
        Self::Changes,
    ];

    /// The tick at which the bomb of [`Scene::Blast`] goes off.
    pub const FUSE: u32 = 60;
    /// Where that bomb lies.
    pub const BOMB: Vec2 = Vec2::px(92, Stage::FLOOR - 10);

    /// Its name in a menu.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Tower => "Tower",
            Self::Pyramid => "Pyramid",
            Self::Pile => "Pile",
            Self::Circles => "Circles",
            Self::Bridge => "Rope bridge",
            Self::Piston => "Piston",
            Self::Blast => "Blast",
            Self::Materials => "Materials",
            Self::Churn => "Churn",
            Self::Changes => "Changes",
        }
    }

    /// The level that it needs.
    pub const fn stage(self) -> Stage {
        match self {
            Self::Circles => Stage::Hills,
            Self::Bridge => Stage::Gorge,
            Self::Churn => Stage::Yard,
            _ => Stage::Pit,
        }
    }

    /// Spawns it into a world that has loaded its stage, as far as there is room.
    pub fn build(self, world: &mut World<'_>) {
        match self {
            Self::Tower => build::tower(world),
            Self::Pyramid => build::pyramid(world),
            Self::Pile => pile(world, 128, 1, |def| def, Shape::Box),
            Self::Circles => build::circles(world),
            Self::Bridge => build::bridge(world),
            Self::Piston => build::piston(world),
            Self::Blast => build::wall(world),
            Self::Materials => build::materials(world),
            Self::Churn => build::churn(world),
            Self::Changes => build::changes(world),
        }
    }

    /// Does what happens in it at a tick, counted from 0.
    pub fn act(self, world: &mut World<'_>, tick: u32) {
        if self == Self::Blast && tick == Self::FUSE {
            world.blast(Self::BOMB, px(96), px(7));
        } else if self == Self::Changes {
            build::change(world, tick);
        }
    }
}
