//! The screen's size.

use crate::math::Vec2;

/// The screen's width in pixels.
pub const WIDTH: i32 = 240;
/// The screen's height in pixels.
pub const HEIGHT: i32 = 160;
/// The screen's size.
pub const SCREEN: Vec2 = Vec2::px(WIDTH, HEIGHT);
