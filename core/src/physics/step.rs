//! One step of the solver: its four stages, in order.
//!
//! Each runs once, as more passes would erase the squish.
//!
//! 1. **Integrate.** Each body moves by its velocity and gravity, and its springs restore its size.
//!    The proxies are sorted again, which is quick, as they are nearly in order.
//! 2. **Pairs.** Two boxes that overlap have their touching edges pushed apart. Only those edges
//!    move, so they squish. A supported box takes less of the push than the one on top of it, which
//!    holds towers up; for that it may not keep an upward velocity.
//! 3. **Links**, after the pairs, so that a bridge spreads a load in the step it gets it.
//! 4. **Terrain.** Each edge is swept from where it was, so nothing tunnels. This comes last, so
//!    tiles never yield.

use destructure_macros::optional;

use super::edit::{self, bodies};
use super::solver::{
    self, Kernels, StepParams, contacts, links, pressure, settle, terrain, velocity,
};
use super::store::{SlotSet, Store};
use crate::memory::overlay::Overlay;
use crate::profile::scoped;

/// The kernels that a game runs.
#[cfg(target_os = "none")]
type Fastest = solver::Arm;
#[cfg(not(target_os = "none"))]
type Fastest = solver::Portable<true>;

/// The kernels that the others are tested against: no assembly, and every pair tried.
pub type Reference = solver::Portable<false>;

/// Every so many steps, the bodies that have not moved since the last time fall asleep.
const SLEEP_INTERVAL: u32 = 32;

/// Without a call to `spawn` a ROM has no solver, and then no body for it to move either.
#[inline]
pub fn run_fastest(store: &mut Store<'_>) {
    match optional!(solver: fn(&mut Store<'_>) = run::<Fastest>) {
        Some(run) => run(store),
        None => {
            store.shared.steps = store.shared.steps.wrapping_add(u32::from(!store.shared.paused))
        }
    }
}

pub fn run<K: Kernels>(store: &mut Store<'_>) {
    if store.shared.has_broken_links {
        edit::links::remove_broken(store);
    }
    if store.shared.paused {
        return contacts::hold(store);
    }
    let moves = scoped("integrate", || integrate::<K>(store));
    contacts::age(store);
    pressure::clear(store);
    solver::slow_recovery(store);
    if moves {
        Overlay::Solver.load();
        scoped("pairs", || K::solve_pairs(store));
        scoped("links", || links::solve(store));
        scoped("terrain", || solve_terrain::<K>(store));
    }
}

/// Returns whether anything moves.
fn integrate<K: Kernels>(store: &mut Store<'_>) -> bool {
    store.shared.steps = store.shared.steps.wrapping_add(1);
    let checks_sleep = store.shared.steps.is_multiple_of(SLEEP_INTERVAL);
    if checks_sleep {
        settle::check(store);
    }
    velocity::apply_all(store);
    velocity::apply_drag(store);
    (store.shared.shoved, store.shared.blocked_strips) = (0, None);
    Overlay::Integrate.load();
    K::integrate(store, StepParams { gravity: store.shared.gravity, checks_sleep })
}

/// Inlined, its lists would lie on the stack under the links' rows, and 4 KB would not hold both.
#[inline(never)]
fn solve_terrain<K: Kernels>(store: &mut Store<'_>) {
    let mut lost = SlotSet::EMPTY;
    // Another overlay may have been loaded over it.
    Overlay::Solver.load();
    terrain::solve::<K::Sweeper>(store, &mut lost);
    while let Some(index) = lost.next(0) {
        lost.remove(index);
        let id = store.body(index).id();
        bodies::remove(store, id);
    }
}
