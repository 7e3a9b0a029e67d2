//! `Contact`: what touched what in the last step, as a game reads it.

use super::attributes::{BodyId, Side};
use crate::math::Fix;
use crate::state::State;

/// Two bodies that touch, or a body and the terrain.
///
/// ```
/// # use destructure_engine::prelude::*;
/// # let mut bodies = Bodies::<8>::new();
/// # let mut world = bodies.world();
/// let wall = world.spawn(BodyDef::boxed(Rect::px(18, -32, 8, 64)).kind(BodyKind::Static))?;
/// let thrown = BodyDef::boxed(Rect::px(0, 0, 16, 16)).velocity(Vec2::px(4, 0));
/// let thrown = world.spawn(thrown.report_contacts())?;
/// world.advance();
///
/// let hit = world.contacts_of(thrown).find(Contact::has_begun).unwrap();
/// assert_eq!((hit.other(), hit.side(), hit.strength()), (Some(wall), Side::Right, px(4)));
/// # Ok::<(), destructure_engine::physics::SpawnError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
pub struct Contact {
    pub(in crate::physics) body: BodyId,
    pub(in crate::physics) other: Option<BodyId>,
    pub(in crate::physics) strength: Fix,
    pub(in crate::physics) side: Side,
    pub(in crate::physics) phase: Phase,
    pub(in crate::physics) crushing: bool,
}

/// Where a contact is in its life.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
#[non_exhaustive]
pub enum Phase {
    /// They touched in this step, and not in the one before.
    Begun,
    /// They still touch.
    Held,
    /// They have parted, or one is gone. This is the last step that lists it.
    Ended,
}

impl Contact {
    /// The body whose side of it this is.
    pub const fn body(&self) -> BodyId {
        self.body
    }

    /// What it touches: another body, or `None` for the terrain.
    pub const fn other(&self) -> Option<BodyId> {
        self.other
    }

    /// Which of the body's sides touches.
    pub const fn side(&self) -> Side {
        self.side
    }

    /// How fast the two were closing, in pixels a tick. At rest it is about a tick of gravity,
    /// and it is zero once they sleep or part.
    pub const fn strength(&self) -> Fix {
        self.strength
    }

    /// Where it is in its life.
    pub const fn phase(&self) -> Phase {
        self.phase
    }

    /// Whether they touched in this step, and not in the one before.
    pub const fn has_begun(&self) -> bool {
        matches!(self.phase, Phase::Begun)
    }

    /// Whether they have parted.
    pub const fn has_ended(&self) -> bool {
        matches!(self.phase, Phase::Ended)
    }

    /// Whether either body is crushed.
    pub const fn is_crushing(&self) -> bool {
        self.crushing
    }

    /// The same contact as this body has it, if it is one of the two.
    pub(in crate::physics) fn seen_by(self, id: BodyId) -> Option<Self> {
        let turned = Self { body: id, other: Some(self.body), side: self.side.opposite(), ..self };
        if self.body == id { Some(self) } else { (self.other == Some(id)).then_some(turned) }
    }
}
