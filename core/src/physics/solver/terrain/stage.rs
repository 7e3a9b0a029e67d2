//! The terrain stage: sends each body to the sweep that it needs, and acts on what it met.

use super::cells::Walls;
use super::complex;
use super::flat::{ComplexBodies, Sweeper};
use crate::memory::overlay::Overlay;
use crate::physics::solver::bounce::{self, MIN_BOUNCE_SPEED};
use crate::physics::solver::contacts;
use crate::physics::store::{SlotSet, Store, flag};

/// Fewer bodies than this are solved from ROM sooner than an overlay is loaded for them.
const KERNEL_BODIES: usize = 7;

/// Adds the bodies that have left the world to `lost`.
#[inline(always)]
pub fn solve<S: Sweeper>(store: &mut Store<'_>, lost: &mut SlotSet) {
    let (mut sweeper, mut silent, mut heard) =
        (S::new(store), ComplexBodies::new(), ComplexBodies::new());
    store.shared.crushed.clear();
    sweeper.sweep_all(store, &mut silent, |sweeper, store, index| {
        if !store.slots[index].is(flag::COMPLEX_TERRAIN) {
            sweep_and_respond(sweeper, store, index, lost);
        }
        if store.slots[index].is(flag::COMPLEX_TERRAIN) {
            let _ = heard.push(index as u8);
        }
    });
    if !(silent.is_empty() && heard.is_empty()) {
        solve_complex(&mut sweeper, store, &mut silent, &mut heard, lost);
    }
    if store.shared.crushed.next(0).is_some() {
        contacts::record_crushes(store);
    }
}

/// What the `heard` bodies meet is reported, or bounced off. The `silent` ones go in one batch.
#[inline(never)]
fn solve_complex(
    sweeper: &mut impl Sweeper,
    store: &mut Store<'_>,
    silent: &mut [u8],
    heard: &mut [u8],
    lost: &mut SlotSet,
) {
    heard.iter().for_each(|&index| note_fate(store, index.into(), lost));
    let (mut flat, is_kernel) = (SlotSet::EMPTY, silent.len() + heard.len() >= KERNEL_BODIES);
    let mut solve = |bodies: &mut [u8]| match bodies {
        [] => 0,
        _ if is_kernel => {
            Overlay::Terrain.load();
            complex::solve::<true>(store, bodies, &mut flat)
        }
        _ => complex::solve::<false>(store, bodies, &mut flat),
    };
    let (silent_count, heard_count) = (solve(silent), solve(heard));
    let (silent, heard) = (&silent[..silent_count], &heard[..heard_count]);
    match silent.len() + heard.len() {
        0 => {}
        1..KERNEL_BODIES => sweep_complex::<false>(store, silent, heard),
        _ => {
            Overlay::Slopes.load();
            sweep_complex::<true>(store, silent, heard);
        }
    }
    flat.retain(|index| {
        Overlay::Solver.load();
        sweep_and_respond(sweeper, store, index, lost);
        complex::finish(store, index);
        false
    });
}

#[inline(never)]
fn sweep_complex<const KERNEL: bool>(store: &mut Store<'_>, silent: &[u8], heard: &[u8]) {
    complex::sweep::<KERNEL>(store, silent, &mut { Walls::NONE });
    for &index in heard {
        let (before, mut walls) = (store.slots[usize::from(index)].velocity(), Walls::NONE);
        complex::sweep::<KERNEL>(store, &[index], &mut walls);
        respond(store, index.into(), before, &walls);
    }
}

#[inline(never)]
fn sweep_and_respond(
    sweeper: &mut impl Sweeper,
    store: &mut Store<'_>,
    index: usize,
    lost: &mut SlotSet,
) {
    if store.slots[index].is(flag::BOUNCY | flag::REPORTS) {
        let before = store.slots[index].velocity();
        let sides = sweeper.sweep(store, index);
        if sides != 0 {
            respond(store, index, before, &Walls { sides, ..Walls::NONE });
        }
    } else {
        sweeper.sweep(store, index);
    }
    note_fate(store, index, lost);
}

/// Reports the walls that a body met at the velocity `before`, and bounces it off them.
fn respond(store: &mut Store<'_>, index: usize, before: [i32; 2], walls: &Walls) {
    let flags = store.slots[index].flags;
    for (side, wall) in walls.iter() {
        let (closing, cold) = (wall.dot(before), &store.cold_slots[index]);
        if flags & flag::REPORTS != 0 {
            contacts::record_terrain(&mut store.shared.contacts, index, cold, side, closing);
        }
        if flags & flag::BOUNCY != 0 && closing > MIN_BOUNCE_SPEED {
            let change = closing + bounce::returned_speed(store, closing, cold.bounce);
            bounce::deflect(store, index, before, wall, -change);
        }
    }
}

#[inline(always)]
fn note_fate(store: &mut Store<'_>, index: usize, lost: &mut SlotSet) {
    if store.slots[index].is(flag::OUT_OF_BOUNDS) {
        lost.insert(index);
    } else if store.slots[index].is(flag::CRUSHED) {
        store.shared.crushed.insert(index);
    }
}
