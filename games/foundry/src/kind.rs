use destructure_engine::prelude::*;

/// What a body is. It is kept in the body's tag.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A rectangle of collision that the engine made, and did not tag.
    Solid,
    Player,
    Walker,
    Crate,
    Ball,
    Lift,
}

const CLASSES: [(Kind, &str); 6] = [
    (Kind::Solid, "solid"),
    (Kind::Player, "player"),
    (Kind::Walker, "walker"),
    (Kind::Crate, "crate"),
    (Kind::Ball, "ball"),
    (Kind::Lift, "lift"),
];

impl Kind {
    pub fn of(body: Body) -> Self {
        CLASSES.get(usize::from(body.tag())).map_or(Self::Solid, |&(kind, _)| kind)
    }

    /// What the game spawns for an object.
    pub fn of_object(object: &Object) -> Option<Self> {
        let class = object.class();
        CLASSES[1..].iter().find(|&&(_, name)| name == class).map(|&(kind, _)| kind)
    }

    pub const fn tag(self) -> u16 {
        self as u16
    }

    pub const fn class(self) -> &'static str {
        CLASSES[self as usize].1
    }
}
