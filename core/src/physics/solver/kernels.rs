//! The stages that exist both in Rust and in assembly, as a trait, and its Rust implementation.

use super::integrate::{self, StepParams};
use super::pairs;
use super::terrain::flat::{PortableSweeper, Sweeper};
use crate::physics::broad_phase::for_each_pair;
use crate::physics::store::Store;

/// The loops that a step spends its time in.
pub trait Kernels {
    type Sweeper: Sweeper;

    /// Returns whether anything moves.
    fn integrate(store: &mut Store<'_>, params: StepParams) -> bool;

    fn solve_pairs(store: &mut Store<'_>);
}

/// The Rust kernels. Without `PRUNE`, it tries every pair of bodies.
pub struct Portable<const PRUNE: bool>;

impl<const PRUNE: bool> Kernels for Portable<PRUNE> {
    type Sweeper = PortableSweeper;

    fn integrate(store: &mut Store<'_>, params: StepParams) -> bool {
        integrate::integrate(store, params)
    }

    fn solve_pairs(store: &mut Store<'_>) {
        for_each_pair::<PRUNE>(store, pairs::solve);
    }
}
