//! The fast path: sweeps each edge of a body through square tiles, and stops it at the first wall.
//!
//! It also keeps a body from being squeezed too small. In assembly: `arm/terrain.s`.

use destructure_macros::kernel_or_rom;

use super::cells::scan;
use crate::level::{CELL_SHIFT, Terrain, Tile};
use crate::physics::geometry::{MAX_SPEED, PX, Span, WORLD_MAX, WORLD_MIN, X, Y, limit, max, min};
use crate::physics::store::{Slot, Store, flag};

/// An edge of a body that lies deep in another travels no further in a tick.
pub const DEEP_OVERLAP_SPEED: i32 = 2 * PX;
/// A supported box takes back a sideways travel under this, 1/16 px for each edge, or piles creep.
pub const STICK_TRAVEL: i32 = PX / 8;
/// A conveyor slips under a box that is squeezed by this much, or a long one would flatten a row.
pub const BELT_JAM: i32 = PX;
/// How many lines of cells the world has before the first.
pub const LINES_BEFORE_ORIGIN: i32 = -WORLD_MIN >> CELL_SHIFT;

/// How many columns and rows the world has. A body whose edge leaves them is out of bounds.
#[inline(always)]
pub const fn world_lines(terrain: &Terrain) -> [u32; 2] {
    /// Deep enough to hide the tallest body.
    const ROWS_BELOW_LEVEL: u32 = 36;
    let (all, rows) = (((WORLD_MAX - WORLD_MIN) >> CELL_SHIFT) as u32, terrain.grid().rows);
    [all, if rows == 0 { all } else { LINES_BEFORE_ORIGIN as u32 + rows + ROWS_BELOW_LEVEL }]
}

/// The bodies that have no flag of `SLOW_TERRAIN` but `COMPLEX_TERRAIN`.
pub type ComplexBodies = heapless::Vec<u8, 256>;

/// The flat sweeps of one step, in Rust or in assembly.
pub trait Sweeper {
    fn new(store: &Store<'_>) -> Self;

    /// Sweeps the plain bodies, lists those in `complex` terrain, and calls `slow_path` for the others.
    fn sweep_all(
        &mut self,
        store: &mut Store<'_>,
        complex: &mut ComplexBodies,
        slow_path: impl FnMut(&mut Self, &mut Store<'_>, usize),
    );

    /// Sweeps one body, and returns the flags of the edges that were stopped.
    fn sweep(&mut self, store: &mut Store<'_>, index: usize) -> u32;
}

pub struct PortableSweeper;

impl Sweeper for PortableSweeper {
    fn new(_: &Store<'_>) -> Self {
        Self
    }

    fn sweep_all(
        &mut self,
        store: &mut Store<'_>,
        complex: &mut ComplexBodies,
        mut slow_path: impl FnMut(&mut Self, &mut Store<'_>, usize),
    ) {
        sweep_all(store, complex, |store, index| slow_path(self, store, index));
    }

    fn sweep(&mut self, store: &mut Store<'_>, index: usize) -> u32 {
        sweep_body(&mut store.slots[index], &store.shared.terrain)
    }
}

fn sweep_all(
    store: &mut Store<'_>,
    complex: &mut ComplexBodies,
    mut slow_path: impl FnMut(&mut Store<'_>, usize),
) {
    for place in 0..store.len() {
        let index = store.proxies[place].index();
        let [_, [lift, _]] = store.slots[usize::from(store.slots[index].lift)].lift_travel();
        let slot = &mut store.slots[index];
        if !slot.is(flag::AWAKE) {
            slot.flags &= !(flag::MOVED | flag::DEEP_OVERLAP | flag::SLIDING);
            continue;
        }
        if slot.is(flag::WAS_SUPPORTED) && slot.is(flag::SLIDING | flag::WAS_RIDING) {
            apply_static_friction(slot, if slot.is(flag::WAS_RIDING) { lift } else { 0 });
        }
        if !slot.is(flag::ALWAYS_SLOW_TERRAIN) && !needs_sweep(slot) {
            continue;
        }
        if !slot.is(flag::SLOW_TERRAIN) {
            sweep_body(slot, &store.shared.terrain);
        }
        if slot.flags & flag::SLOW_TERRAIN == flag::COMPLEX_TERRAIN {
            let _ = complex.push(slot.index);
        } else if slot.is(flag::SLOW_TERRAIN) {
            slow_path(store, index);
        }
    }
}

fn apply_static_friction(slot: &mut Slot, lift: i32) {
    let slip = slot.travel(X) - 2 * lift;
    if slip.abs() < STICK_TRAVEL && !slot.is(flag::CIRCLE) {
        slot.now[X].low -= slip >> 1;
        slot.now[X].high -= slip - (slip >> 1);
    }
}

#[inline(always)]
pub const fn needs_sweep(slot: &Slot) -> bool {
    changes_cells(slot) || slot.is(flag::DEEP_OVERLAP) || is_too_small(slot)
}

#[inline(always)]
pub const fn changes_cells(Slot { was, now, .. }: &Slot) -> bool {
    (crossings(was[X], now[X]) | crossings(was[Y], now[Y])) >> CELL_SHIFT != 0
}

#[inline(always)]
const fn is_too_small(slot: &Slot) -> bool {
    slot.now[X].size() < slot.min_size(X) || slot.now[Y].size() < slot.min_size(Y)
}

/// The bits in which either edge has changed.
#[inline(always)]
pub const fn crossings(was: Span, now: Span) -> i32 {
    (was.low ^ now.low) | ((was.high - 1) ^ (now.high - 1))
}

/// Sweeps a body from where it was, y and then x, and stops each edge at the first wall. Returns
/// the edges that were stopped.
///
/// A body that meets a slope, or a circle that meets a corner, is left part-way and `COMPLEX_TERRAIN`.
fn sweep_body(slot: &mut Slot, terrain: &Terrain) -> u32 {
    let mut stopped = 0;
    for axis in [Y, X] {
        clamp_edges(slot, axis);
        for high in [true, false] {
            match sweep_edge(slot, terrain, axis, high) {
                Swept::Free => {}
                Swept::Stopped => stopped |= flag::low_edge(axis) << u32::from(high),
                Swept::Complex => {
                    slot.flags |= flag::COMPLEX_TERRAIN;
                    return stopped;
                }
            }
        }
    }
    stopped
}

enum Swept {
    Free,
    Stopped,
    Complex,
}

/// Takes one edge through each line of cells that it enters.
fn sweep_edge(slot: &mut Slot, terrain: &Terrain, axis: usize, high: bool) -> Swept {
    let (was, now) = (slot.was[axis], slot.now[axis]);
    let (step, from, to) =
        if high { (1, was.high - 1, now.high - 1) } else { (-1, was.low, now.low) };
    let across = if axis == Y { slot.was[X] } else { slot.now[Y] };
    let lands = high && axis == Y;
    let walls = if lands { Tile::SOLID | Tile::ONE_WAY } else { Tile::SOLID };
    let mut line = from >> CELL_SHIFT;
    while ((to >> CELL_SHIFT) - line) * step > 0 {
        line += step;
        if (line + LINES_BEFORE_ORIGIN) as u32 >= world_lines(terrain)[axis] {
            slot.flags |= flag::OUT_OF_BOUNDS;
        }
        let tile = scan(terrain, axis, line, across);
        if tile.is(Tile::WATER) {
            slot.flags |= flag::COMPLEX_TERRAIN;
        }
        // A circle meets a flat wall with its middle.
        let middle = Span::at(across.middle());
        let is_flat = || !slot.is(flag::CIRCLE) || scan(terrain, axis, line, middle).is(walls);
        if tile.is(walls) && !tile.is(Tile::SLOPE) && is_flat() {
            slot.flags |= flag::blocked(flag::low_edge(axis) << u32::from(high));
            if high {
                slot.now[axis].high = line << CELL_SHIFT;
            } else {
                slot.now[axis].low = (line + 1) << CELL_SHIFT;
            }
            back_off(slot, axis, high);
            if lands {
                land(slot, tile, now.high - (line << CELL_SHIFT));
            }
            return Swept::Stopped;
        }
        if tile.is(Tile::WALLS) {
            return Swept::Complex;
        }
    }
    Swept::Free
}

/// Whether [`clamp_both_axes`] may have anything to do.
#[inline(always)]
pub const fn may_need_clamping(slot: &Slot) -> bool {
    may_be_too_fast(slot) || is_too_small(slot)
}

#[kernel_or_rom(terrain)]
pub fn clamp_both_axes<const KERNEL: bool>(slot: &mut Slot) {
    let mut axis = X;
    while axis <= Y {
        clamp_edges(slot, axis % 2);
        axis += 1;
    }
}

/// Whether any edge passes the lower of the speed limits.
#[inline(always)]
const fn may_be_too_fast(Slot { was, now, .. }: &Slot) -> bool {
    !(is_slower(was[X], now[X], DEEP_OVERLAP_SPEED) & is_slower(was[Y], now[Y], DEEP_OVERLAP_SPEED))
}

/// Whether neither edge travels as far as `speed`, which is a power of two.
#[inline(always)]
pub const fn is_slower(was: Span, now: Span, speed: i32) -> bool {
    (((now.low - was.low + speed) | (now.high - was.high + speed)) as u32) < 2 * speed as u32
}

/// Holds a body's edges to the speed limit, and its size to its minimum.
#[inline(always)]
const fn clamp_edges(slot: &mut Slot, axis: usize) {
    let (mut now, least) = (slot.now[axis], slot.min_size(axis));
    let lacking = least - now.size();
    if lacking > 0 {
        detect_crush(slot, axis);
        // The edge that is pushed harder stays. On a support, that is the bottom.
        let edges = slot.flags >> (2 * axis);
        let low = edges & flag::blocked(flag::LEFT);
        let mut high = edges >> 1 & flag::blocked(flag::LEFT);
        if axis == Y && slot.is(flag::SUPPORTED) {
            high += 1;
        }
        now.low -= if high > low {
            lacking
        } else if high < low {
            0
        } else {
            lacking >> 1
        };
        now.high = now.low + least;
    }
    slot.now[axis] = within_speed_limit(slot, axis, now);
}

/// As far toward `to` as a body's edges may go in a step.
#[inline(always)]
pub const fn within_speed_limit(slot: &Slot, axis: usize, to: Span) -> Span {
    let speed = if slot.is(flag::DEEP_OVERLAP) { DEEP_OVERLAP_SPEED } else { MAX_SPEED };
    let Span { low, high } = slot.was[axis];
    Span { low: low + limit(to.low - low, speed), high: high + limit(to.high - high, speed) }
}

/// After one edge met a wall, takes the other back as far as its minimum size needs.
const fn back_off(slot: &mut Slot, axis: usize, high: bool) {
    let (was, now, least) = (slot.was[axis], slot.now[axis], slot.min_size(axis));
    if now.size() < least {
        detect_crush(slot, axis);
        // It goes no further than where it was, which is known to be free.
        if high {
            slot.now[axis].low = max(now.high - least, min(was.low, now.low));
        } else {
            slot.now[axis].high = min(now.low + least, max(was.high, now.high));
        }
    }
}

#[inline(always)]
const fn detect_crush(slot: &mut Slot, axis: usize) {
    let both = 3 * flag::low_edge(axis);
    if slot.flags & both == both && slot.now[axis].size() < slot.rest_size(axis) >> 2 {
        slot.flags |= flag::CRUSHED;
    }
}

/// Stands a body on a tile that has pushed it up by `depth`.
fn land(slot: &mut Slot, tile: Tile, depth: i32) {
    stand_on_tile(slot);
    apply_tile_friction(slot, tile, depth);
    if slot.is(flag::CIRCLE) && tile.conveyor_speed() != 0 {
        // Only `roll` tells how far it is carried from how far it rolls.
        slot.flags |= flag::COMPLEX_TERRAIN;
    }
}

#[inline(always)]
pub const fn stand_on_tile(slot: &mut Slot) {
    slot.flags = slot.flags & !flag::RIDING | flag::SUPPORTED;
    slot.support = slot.index;
}

/// Friction against a tile, which may be ice or a conveyor.
#[inline(always)]
pub const fn apply_tile_friction(slot: &mut Slot, tile: Tile, depth: i32) {
    let grip = (depth * slot.friction as i32) >> if tile.is(Tile::ICE) { 11 } else { 7 };
    let is_jammed = slot.rest_size(X) - slot.was[X].size() > BELT_JAM;
    let belt = if is_jammed { 0 } else { tile.conveyor_speed().to_bits() };
    slot.now[X].shift(-limit(slot.travel(X) - 2 * belt, grip) / 2);
}
