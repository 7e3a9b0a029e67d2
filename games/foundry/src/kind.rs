use destructure_engine::prelude::*;

/// Declares [`Kind`] from each variant's object class.
macro_rules! kinds {
    ($($kind:ident = $class:literal,)*) => {
        /// What an object or a body is. A body keeps it in its tag.
        #[derive(Clone, Copy, PartialEq, Eq, State)]
        pub enum Kind {
            $($kind,)*
        }

        impl Kind {
            const ALL: &[Self] = &[$(Self::$kind,)*];

            pub fn named(class: &str) -> Option<Self> {
                match class {
                    $($class => Some(Self::$kind),)*
                    _ => None,
                }
            }

            pub const fn class(self) -> &'static str {
                match self {
                    $(Self::$kind => $class,)*
                }
            }
        }
    };
}

// The engine leaves the tag of its own rectangles of collision at zero, so `Solid` comes first.
kinds! {
    Solid = "solid",
    OneWay = "oneway",
    Player = "player",
    Crate = "crate",
    Ball = "ball",
    Lift = "lift",
    Checkpoint = "checkpoint",
    Exit = "exit",
    Health = "health",
    Life = "life",
    Piston = "piston",
    Chute = "chute",
    Boulder = "boulder",
    Hanging = "hanging",
    Bridge = "bridge",
    Wall = "wall",
    Rubble = "rubble",
    Bomb = "bomb",
    Walker = "walker",
    Hopper = "hopper",
    Flyer = "flyer",
    Turret = "turret",
    Boss = "boss",
}

impl Kind {
    #[inline]
    pub fn of(body: Body) -> Self {
        match Self::ALL.get(usize::from(body.tag())) {
            Some(Self::Solid) if body.is_one_way() => Self::OneWay,
            kind => kind.copied().unwrap_or(Self::Solid),
        }
    }

    pub const fn tag(self) -> u16 {
        self as u16
    }

    pub const fn is_enemy(self) -> bool {
        matches!(self, Self::Walker | Self::Hopper | Self::Flyer | Self::Turret | Self::Boss)
    }

    /// Adds a body of this kind, unless the world is full.
    pub fn spawn(self, world: &mut World, def: BodyDef) -> Option<BodyId> {
        world.spawn(def.tag(self.tag())).ok()
    }

    /// Adds a body that nothing collides with, and that is found by looking where it is.
    pub fn spawn_ghost(self, world: &mut World, rect: Rect) -> Option<BodyId> {
        self.spawn(world, BodyDef::boxed(rect).kind(BodyKind::Sensor).mask(Layers::NONE))
    }
}
