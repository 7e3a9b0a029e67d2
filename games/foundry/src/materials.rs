//! The figures of `values/solver.toml`.

use destructure_kit::prelude::*;

use crate::assets::numbers::*;

#[derive(Clone, Default, State)]
pub struct Materials {
    pub gravity: Fix,
    /// The friction, bounce and stiffness of each.
    crates: [Fix; 3],
    balls: [Fix; 3],
}

impl Materials {
    pub fn makes_bodies_like(&self, other: &Self) -> bool {
        (self.crates, self.balls) == (other.crates, other.balls)
    }

    pub fn read(assets: &Pack) -> Self {
        let read = |id| assets.number(id);
        Self {
            gravity: read(SOLVER_GRAVITY),
            crates: [SOLVER_CRATE_FRICTION, SOLVER_CRATE_BOUNCE, SOLVER_CRATE_STIFFNESS].map(read),
            balls: [SOLVER_BALL_FRICTION, SOLVER_BALL_BOUNCE, SOLVER_BALL_STIFFNESS].map(read),
        }
    }

    /// A crate or a ball, with these figures where it has none of its own.
    pub fn body_of(&self, object: &Object) -> Option<BodyDef> {
        let def = BodyDef::from_object(object)?;
        let [friction, bounce, stiffness] =
            if def.shape() == Shape::Circle { self.balls } else { self.crates };
        let own = |name, usual| object.get(name).unwrap_or(usual);
        let def = def.friction(own("friction", friction)).bounce(own("bounce", bounce));
        Some(def.stiffness(own("stiffness", stiffness)))
    }
}
