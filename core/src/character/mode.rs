//! What a character is doing: standing, jumping, climbing and so on.

use crate::state::State;

/// What a character is doing. Games choose an animation by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
#[non_exhaustive]
pub enum Mode {
    /// On the ground, and not asked to move. On ice he may still skid.
    Stand,
    /// On the ground, and asked to move.
    Walk,
    /// Walking into a crate.
    Push,
    /// In the air, going up.
    Jump,
    /// In the air, going down.
    Fall,
    /// Low and fast along the ground.
    Slide,
    /// Upright and fast along the ground.
    Dash,
    /// On a ladder.
    Climb,
    /// Slipping down a wall.
    WallSlide,
    /// Being knocked back.
    Hurt,
    /// Still, until he respawns.
    Dead,
    /// In a move of the game's own: see [`Character::drive`](super::Character::drive).
    Custom,
    /// Walking backward with a body that he has hold of.
    Pull,
    /// In the air, held up by a link.
    Hang,
}

impl Mode {
    /// One lower-case word, as in a trace.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Stand => "stand",
            Self::Walk => "walk",
            Self::Push => "push",
            Self::Jump => "jump",
            Self::Fall => "fall",
            Self::Slide => "slide",
            Self::Dash => "dash",
            Self::Climb => "climb",
            Self::WallSlide => "wallslide",
            Self::Hurt => "hurt",
            Self::Dead => "dead",
            Self::Custom => "custom",
            Self::Pull => "pull",
            Self::Hang => "hang",
        }
    }
}
