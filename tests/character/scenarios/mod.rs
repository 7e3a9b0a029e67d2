//! Eleven things that have gone wrong in other engines.

mod buttons;
mod crates;
mod knockback;
mod ladder_tops;
mod lifts;
mod one_way_platforms;
mod seams;
mod slopes;
mod tunnels;

use super::scene::*;

/// The height of a classic jump.
const JUMP: Fix = Fix::lit("50.390625");
