//! The levels that the scenes are built in.

/// A level that scenes are built in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// A floor one screen wide.
    Pit,
    /// A floor two screens wide.
    Yard,
    /// Slopes on either side of a pool.
    Hills,
    /// Two cliffs, 176 px apart.
    Gorge,
}

impl Stage {
    /// Every stage.
    pub const ALL: [Self; 4] = [Self::Pit, Self::Yard, Self::Hills, Self::Gorge];

    /// The height of the floor in every stage.
    pub const FLOOR: i32 = 304;

    /// The name of the testbed's level.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Pit => "pit",
            Self::Yard => "yard",
            Self::Hills => "hills",
            Self::Gorge => "gorge",
        }
    }

    /// Its 20 rows of tiles, as `destructure_format::sketch` reads them.
    pub const fn sketch(self) -> &'static str {
        match self {
            Self::Pit => ". . . . . . . . . . . . . . . . . . . ###############",
            Self::Yard => ". . . . . . . . . . . . . . . . . . . ##############################",
            Self::Hills => {
                r". . . . . . . . . . . . .
                  \..............
                  #\.............
                  ##\.........12#
                  ###34......####
                  #####~~~~~#####
                  #####~~~~~#####
                  ###############"
            }
            Self::Gorge => {
                ". . . . . . . . . . . . . . .
                 ##...........##
                 ##...........##
                 ##...........##
                 ##...........##
                 ###############"
            }
        }
    }
}
