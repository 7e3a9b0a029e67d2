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
    /// Shallow slopes up and down, for four screens.
    Ridges,
    /// Water, as wide.
    Pool,
}

impl Stage {
    /// Those that the testbed has as levels.
    pub const SHOWN: [Self; 4] = [Self::Pit, Self::Yard, Self::Hills, Self::Gorge];
    /// Every stage.
    pub const ALL: [Self; 6] =
        [Self::Pit, Self::Yard, Self::Hills, Self::Gorge, Self::Ridges, Self::Pool];

    /// The height of the floor in every stage.
    pub const FLOOR: i32 = 304;

    /// The name of its level.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Pit => "pit",
            Self::Yard => "yard",
            Self::Hills => "hills",
            Self::Gorge => "gorge",
            Self::Ridges => "ridges",
            Self::Pool => "pool",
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
            Self::Ridges => {
                ". . . . . . . . . . . . . . . . . .
                 1234123412341234123412341234123412341234123412341234123412341234
                 ################################################################"
            }
            Self::Pool => {
                ". . . . . . . . . . . . . . . . .
                 ~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
                 ~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
                 ################################################################"
            }
        }
    }
}
