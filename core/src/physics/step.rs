//! One step of the solver. The stages are described in the parent module.

use destructure_macros::kernel;

use super::World;
use super::kernel::integrate::{self, Tick};
use super::kernel::pairs::{self, Cursor};
use super::kernel::{Raw, tiles};
use super::slot::{PX, Slot, Span, X, Y, flag};
use crate::level::{Terrain, Tile};

/// Every so many steps, the bodies that have not stirred since the last time fall asleep.
const BEDTIME: u32 = 16;

impl World<'_> {
    /// Ends a tick: dynamic bodies move and collide.
    #[doc(hidden)]
    pub fn step(&mut self) {
        if self.shared.paused {
            return;
        }
        self.apply_launches();
        self.shared.steps = self.shared.steps.wrapping_add(1);
        let bedtime = self.shared.steps.is_multiple_of(BEDTIME);
        let tick = Tick { gravity: self.shared.gravity, bedtime };
        if !integrate(&mut Raw::new(self), tick) {
            return;
        }
        let mut cursor = Cursor::START;
        while let Some((a, b)) = solve(&mut Raw::new(self), &mut cursor) {
            let Ok([first, second]) = self.slots.get_disjoint_mut([a, b].map(usize::from)) else {
                continue;
            };
            let meets = self.details[usize::from(a)].meets(&self.details[usize::from(b)]);
            let meeting = pairs::meet(first, second);
            let (low, high) = if meeting.in_order { (first, second) } else { (second, first) };
            let lands = meeting.axis == Y && meeting.old_depth <= PX;
            let passes = low.is(flag::SENSOR | flag::ONE_WAY)
                || high.is(flag::SENSOR)
                || high.is(flag::ONE_WAY) && !lands
                || low.is(flag::CHARACTER) && meeting.axis == Y;
            if meets && meeting.depth > 0 && !passes {
                pairs::push_apart(low, high, meeting);
            }
        }
        let mut place = 0;
        while let Some(index) = finish(&mut Raw::new(self), &mut place) {
            let slot = &mut self.slots[usize::from(index)];
            slot.flags &= !flag::ROUGH;
            confine(slot, &self.shared.terrain);
        }
        let _ = X;
    }

    pub(super) fn arrive(&mut self, _index: usize) {}
}

#[kernel]
fn integrate(world: &mut Raw<'_>, tick: Tick) -> bool {
    integrate::integrate(world, tick)
}

#[kernel]
fn solve(world: &mut Raw<'_>, cursor: &mut Cursor) -> Option<(u8, u8)> {
    pairs::solve::<true>(world, cursor)
}

#[kernel]
fn finish(world: &mut Raw<'_>, place: &mut usize) -> Option<u8> {
    tiles::finish(world, place, confine)
}

#[kernel]
pub(super) fn confine(slot: &mut Slot, terrain: &Terrain) {
    tiles::confine(
        slot,
        #[inline(always)]
        |axis, line, across| scan(terrain, axis, line, across),
        i32::MAX,
    );
}

#[kernel]
pub(super) fn scan(terrain: &Terrain, axis: usize, line: i32, across: Span) -> Tile {
    tiles::scan(terrain, axis, line, across)
}
