//! Health, hits, and the teams that decide whom a hit hurts.

use destructure_engine::prelude::*;

/// Hearts, or hit points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, State)]
pub struct Health {
    left: u8,
    most: u8,
}

impl Health {
    /// Full.
    pub const fn new(most: u8) -> Self {
        Self { left: most, most }
    }

    /// How much is left.
    pub const fn left(self) -> u8 {
        self.left
    }

    /// How much there is when it is full.
    pub const fn most(self) -> u8 {
        self.most
    }

    /// Takes some away.
    pub const fn lose(&mut self, amount: u8) {
        self.left = self.left.saturating_sub(amount);
    }

    /// Gives some back, up to the most. False if it was full already.
    pub fn gain(&mut self, amount: u8) -> bool {
        let before = self.left;
        self.left = before.saturating_add(amount).min(self.most);
        before < self.most
    }

    /// Gives it all back.
    pub const fn fill(&mut self) {
        self.left = self.most;
    }
}

/// A side. Only the bodies of a team are targets, and a hit spares its own team.
///
/// Each is a collision layer, so a body's team is known at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
#[non_exhaustive]
pub enum Team {
    /// What anybody can strike, such as a switch. Its own hits, such as an explosion, spare nobody.
    Neutral,
    /// The hero.
    Players,
    /// His enemies, whose bodies pass through each other.
    Enemies,
}

impl Team {
    /// A body's team, if it has one.
    #[inline]
    pub fn of(body: Body<'_>) -> Option<Self> {
        let all = [Self::Enemies, Self::Players, Self::Neutral];
        all.into_iter().find(|team| body.layers().intersects(team.layer()))
    }

    /// The layer that its bodies are on.
    pub const fn layer(self) -> Layers {
        Layers::layer(13 + self as u8)
    }

    /// Puts a body on this team.
    pub fn add(self, world: &mut World<'_>, id: BodyId) {
        let Some(body) = world.body(id) else { return };
        let (layers, mask) = (body.layers() | self.layer(), body.mask());
        if self == Self::Enemies {
            // This spares the solver a contact for each that passes another.
            world.set_layers(id, layers & !Layers::DEFAULT);
            world.set_mask(id, mask & !self.layer());
        } else {
            world.set_layers(id, layers);
        }
    }
}

/// A blow, a shot's or a blast's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
#[non_exhaustive]
pub struct Hit {
    /// The health that it takes.
    pub damage: u8,
    /// Whose it is.
    pub team: Team,
    /// The way that it goes.
    pub way: Facing,
}

impl Hit {
    /// One that goes to the right.
    pub const fn new(team: Team, damage: u8) -> Self {
        Self { damage, team, way: Facing::Right }
    }

    /// Going another way.
    #[must_use]
    pub const fn going(self, way: Facing) -> Self {
        Self { way, ..self }
    }

    /// Whether it meets a body: one of another team, or else a solid one.
    pub fn meets(self, body: Body<'_>) -> bool {
        match Team::of(body) {
            Some(team) => team != self.team || team == Team::Neutral,
            None => {
                !matches!(body.kind(), BodyKind::Sensor | BodyKind::Character) && !body.is_one_way()
            }
        }
    }
}
