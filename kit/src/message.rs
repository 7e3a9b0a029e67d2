//! What plug-ins tell each other, and what the stage tells the game.

use destructure_engine::assets::{EventId, NodeId};
use destructure_engine::prelude::*;
use destructure_engine::story::Command;

use crate::damage::{Hit, Team};

/// What every plug-in [receives](crate::Plugin::receive), in the tick that it is sent.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Message {
    /// The hero has come to a room that is made afresh, as after a death. Its objects are spawned next.
    Entered,
    /// Some bodies or entities have gone: the time to look over a list of them.
    Removed,
    /// The hero overlaps this body, or is against it if it is solid. It is sent on every tick that he is,
    /// for any body but a crate, a ball, a lift or the level's own collision.
    Touched(BodyId),
    /// A body has been hit.
    Hit(BodyId, Hit),
    /// Fires a shot, if the game has [`Shots`](crate::Shots).
    Fire(Shot),
    /// Runs a node of the story, if the game has [`Story`](crate::Story).
    Talk(NodeId),
    /// A story has given a command.
    Command(Command),
    /// A game's or a plug-in's own, by a name such as `EventId::named("alarm")`, with any number.
    Event(EventId, i32),
}

/// Something that flies until it hits.
#[derive(Clone, Copy, Debug, State)]
#[non_exhaustive]
#[must_use]
pub struct Shot {
    /// Its art.
    pub sprite: SpriteId,
    /// Where its middle is.
    pub at: Vec2,
    /// Up to 8 px a tick on each axis, so that it passes no wall.
    pub velocity: Vec2,
    /// What its downward speed gains in a tick.
    pub gravity: Fix,
    /// What it does to what it meets.
    pub hit: Hit,
}

impl Shot {
    /// An enemy's, which flies straight and takes one of health.
    pub const fn new(sprite: SpriteId, at: Vec2, velocity: Vec2) -> Self {
        Self { sprite, at, velocity, gravity: px(0), hit: Hit::new(Team::Enemies, 1) }
    }

    /// With another team or damage.
    pub const fn dealing(self, hit: Hit) -> Self {
        Self { hit, ..self }
    }

    /// Flying in an arc.
    pub const fn falling(self, gravity: Fix) -> Self {
        Self { gravity, ..self }
    }
}

/// What a tick of a [`Stage`](crate::Stage) has led to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
#[non_exhaustive]
pub enum Outcome {
    /// The hero has reached a checkpoint: the time to save.
    Checkpoint,
    /// He has reached an exit, a story has said `<<end>>`, or a plug-in has said so.
    Won,
    /// He has lost his last life, or a plug-in has said so.
    Lost,
}
