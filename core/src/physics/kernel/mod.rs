//! The loops that a step spends its time in, twice: in Rust, and for the GBA in assembly.
//!
//! The Rust is the definition, and what the desktop runs. The assembly never calls into ROM: when it
//! meets a body that needs more than it knows, it returns that body, and is called again to go on.

#[cfg(target_os = "none")]
mod arm;
pub mod direction;
pub mod integrate;
pub mod pairs;
pub mod search;
pub mod tiles;

use super::World;
use super::slot::Slot;
use crate::level::Terrain;

/// The stages of a step.
pub trait Kernels {
    /// Returns whether anything moves.
    fn integrate(world: &mut World<'_>, tick: integrate::Tick) -> bool;

    fn solve_pairs(world: &mut World<'_>);

    /// Confines the plain bodies, and hands over the others.
    fn finish(world: &mut World<'_>, special: impl FnMut(&mut World<'_>, usize));

    /// Sweeps one body through the terrain, and returns the flags of the edges that were stopped.
    fn confine(slot: &mut Slot, terrain: &Terrain) -> u32;
}

/// What a game runs.
#[cfg(target_os = "none")]
pub type Tuned = arm::Arm;
#[cfg(not(target_os = "none"))]
pub type Tuned = Portable<true>;

/// Without `PRUNE`, it tries every pair of bodies.
pub struct Portable<const PRUNE: bool>;

impl<const PRUNE: bool> Kernels for Portable<PRUNE> {
    fn integrate(world: &mut World<'_>, tick: integrate::Tick) -> bool {
        integrate::integrate(world, tick)
    }

    fn solve_pairs(world: &mut World<'_>) {
        pairs::solve::<PRUNE>(world);
    }

    fn finish(world: &mut World<'_>, special: impl FnMut(&mut World<'_>, usize)) {
        tiles::finish(world, special);
    }

    fn confine(slot: &mut Slot, terrain: &Terrain) -> u32 {
        tiles::confine(slot, terrain)
    }
}
