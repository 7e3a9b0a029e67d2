//! Things that have gone wrong in other engines, and what he does with loose bodies and links.

mod buttons;
mod carrying;
mod crates;
mod hanging;
mod knockback;
mod ladder_tops;
mod lifts;
mod one_way_platforms;
mod overhead;
mod respawning;
mod seams;
mod slopes;
mod tunnels;

use super::scene::*;

/// The height of a classic jump.
const JUMP: Fix = Fix::lit("50.390625");
