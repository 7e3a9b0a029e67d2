//! The ways in which a picture can come and go.

use crate::math::{Facing, Vec2};
use crate::state::State;

/// How [`Screen::fade_out`](crate::video::Screen::fade_out) covers the picture, and how
/// [`fade_in`](crate::video::Screen::fade_in) and a new level uncover it.
///
/// An iris and a wipe are black, whatever colour the fade is to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, State)]
#[non_exhaustive]
pub enum Transition {
    /// Every colour turns to the fade's.
    #[default]
    Fade,
    /// A circle closes on what the camera follows.
    Iris,
    /// A circle closes on a point of the screen.
    IrisAt(Vec2),
    /// An edge crosses the screen this way.
    Wipe(Facing),
    /// An edge comes down the screen.
    WipeDown,
    /// The pixels grow into blocks, and then fade.
    Mosaic,
}
