//! The stages that exist both in Rust and in assembly, as a trait, and its Rust implementation.

use super::integrate::{self, StepParams};
use super::pairs;
use super::terrain::flat;
use crate::level::Terrain;
use crate::physics::broad_phase::for_each_pair;
use crate::physics::store::{Slot, Store};

/// The loops that a step spends its time in.
pub trait Kernels {
    /// Returns whether anything moves.
    fn integrate(store: &mut Store<'_>, params: StepParams) -> bool;

    fn solve_pairs(store: &mut Store<'_>);

    /// Sweeps the plain bodies through the terrain, and calls `slow_path` for each of the others.
    fn solve_terrain(store: &mut Store<'_>, slow_path: impl FnMut(&mut Store<'_>, usize));

    /// Sweeps one body through the terrain, and returns the flags of the edges that were stopped.
    fn sweep_body(slot: &mut Slot, terrain: &Terrain) -> u32;
}

/// The Rust kernels. Without `PRUNE`, it tries every pair of bodies.
pub struct Portable<const PRUNE: bool>;

impl<const PRUNE: bool> Kernels for Portable<PRUNE> {
    fn integrate(store: &mut Store<'_>, params: StepParams) -> bool {
        integrate::integrate(store, params)
    }

    fn solve_pairs(store: &mut Store<'_>) {
        for_each_pair::<PRUNE>(store, pairs::solve);
    }

    fn solve_terrain(store: &mut Store<'_>, slow_path: impl FnMut(&mut Store<'_>, usize)) {
        flat::solve_terrain(store, slow_path);
    }

    fn sweep_body(slot: &mut Slot, terrain: &Terrain) -> u32 {
        flat::sweep_body(slot, terrain)
    }
}
