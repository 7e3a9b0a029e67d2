//! The way through each stage.

use destructure_engine::input::Button::{A, B, Left, R, Right};

use crate::search::Goal::{self, *};

const LOOK: Goal = Press(&[(&[], 90)]);
const SHOOT: Goal = Press(&[(&[Right], 1), (&[B], 1), (&[], 50)]);
const JUMP_AND_SHOOT: Goal = Press(&[(&[Right], 1), (&[A], 7), (&[A, B], 1), (&[A], 70)]);
const LIGHT_THE_BOMB: Goal =
    Press(&[(&[Right], 1), (&[B], 1), (&[Left], 24), (&[Right], 1), (&[], 170)]);

/// One lifts a partner, carries him a few steps, and throws him.
const LIFT_AND_THROW: Goal = Duet(&[
    (&[R], &[], 12),
    (&[Left], &[], 24),
    (&[Right], &[], 4),
    (&[R], &[], 1),
    (&[], &[], 60),
]);

/// Two lifts a crate that is in the way, and throws it.
const CLEAR_A_CRATE: Goal =
    Duet(&[(&[], &[Right], 4), (&[], &[R], 24), (&[], &[], 1), (&[], &[R], 20)]);

/// Two does as much for One.
const THROW_BACK: Goal =
    Duet(&[(&[], &[Right], 4), (&[], &[R], 20), (&[], &[], 1), (&[], &[R], 30)]);

/// Crate Works, for two.
pub const TOGETHER: &[Goal] = &[
    Stand(4.0, 18.0),
    LOOK,
    LIFT_AND_THROW,
    Stand(21.0, 18.0),
    Stand(30.0, 18.0),
    Stand(38.0, 18.0),
    Stand(43.4, 18.0),
    Press(&[(&[Right], 100)]),
    Stand(50.0, 16.0),
    Stand(52.0, 14.0),
    Stand(56.5, 14.0),
    SHOOT,
    Stand(62.0, 18.0),
    Stand(67.0, 18.0),
    JUMP_AND_SHOOT,
    Stand(70.2, 15.5),
    Stand(73.5, 13.0),
    Stand(73.5, 8.0),
    Stand(79.0, 8.0),
    Stand(88.5, 8.0),
    Stand(94.5, 8.0),
    Stand(106.0, 8.0),
    Stand(114.0, 8.0),
    // All ride the same lift.
    Await(115.2, 8.0),
    Stand(117.5, 7.75),
    CLEAR_A_CRATE,
    Stand(121.5, 7.75),
    Stand(125.2, 8.0),
    THROW_BACK,
    Finish(137.5, 6.0),
];

pub const STAGES: [(&str, &[Goal]); 3] = [
    (
        "Crate Works",
        &[
            Stand(4.0, 18.0),
            LOOK,
            Stand(21.0, 18.0),
            Stand(30.0, 18.0),
            Stand(38.0, 18.0),
            Stand(43.4, 18.0),
            Press(&[(&[Right], 100)]),
            Stand(50.0, 16.0),
            Stand(52.0, 14.0),
            Stand(56.5, 14.0),
            SHOOT,
            Stand(62.0, 18.0),
            Stand(67.0, 18.0),
            JUMP_AND_SHOOT,
            Stand(70.2, 15.5),
            Stand(73.5, 13.0),
            Stand(73.5, 8.0),
            Stand(79.0, 8.0),
            Stand(88.5, 8.0),
            Stand(94.5, 8.0),
            Stand(106.0, 8.0),
            Stand(114.0, 8.0),
            Stand(126.0, 8.0),
            Finish(137.5, 6.0),
        ],
    ),
    (
        "the Cistern",
        &[
            Stand(5.5, 6.0),
            JUMP_AND_SHOOT,
            Stand(16.0, 6.0),
            Stand(34.0, 6.0),
            Stand(52.0, 6.0),
            Stand(58.5, 6.0),
            Stand(58.5, 15.0),
            Stand(60.0, 15.0),
            Stand(67.0, 19.0),
            Stand(72.5, 19.0),
            Stand(81.0, 14.0),
            Stand(88.0, 14.0),
            Stand(93.0, 14.0),
            Stand(112.0, 6.0),
            Stand(126.0, 6.0),
            Stand(136.0, 6.0),
            Finish(142.5, 6.0),
        ],
    ),
    (
        "the Furnace",
        &[
            Stand(7.0, 8.0),
            LIGHT_THE_BOMB,
            Stand(16.0, 8.0),
            Stand(28.0, 8.0),
            Stand(40.0, 7.0),
            Stand(44.5, 5.0),
            Stand(53.0, 7.0),
            Stand(61.0, 6.0),
            Stand(71.0, 8.0),
            Stand(80.2, 8.0),
            Stand(86.0, 8.0),
            Stand(97.0, 8.0),
            Stand(98.0, 8.0),
            Press(&[(&[Right], 130), (&[Left], 30)]),
            LIGHT_THE_BOMB,
            Stand(111.5, 8.0),
            Stand(113.0, 3.0),
            Stand(118.0, 8.0),
            Fight,
            Finish(122.5, 8.0),
        ],
    ),
];
