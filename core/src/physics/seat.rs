//! Puts a load on its lift before their first step.
//!
//! A step finds riders one layer at a time, and a lift that started under them would leave them.

use super::kernel::search::Search;
use super::set::Set;
use super::slot::{PX, Slot, Span, X, Y, flag};
use super::{BodyKind, Obstacle, World};

impl World<'_> {
    /// Seats a new body on a lift or a rider, and on it whatever is stacked there already.
    pub(super) fn seat(&mut self, newcomer: usize) {
        let is_lift = |index: usize| self.details[index].kind == BodyKind::Kinematic;
        if !self.shared.movers.iter().any(is_lift) {
            return;
        }
        if !is_lift(newcomer) {
            let slot = &self.slots[newcomer];
            let bearer = self.along(slot, slot.now[Y].high, |lower| {
                rests_on(slot, lower) && (lower.is(flag::RIDING) || is_lift(lower.index.into()))
            });
            let Some(bearer) = bearer else { return };
            self.put_on(newcomer, bearer);
        }

        let mut bearers = Set::EMPTY;
        bearers.insert(newcomer);
        while let Some(bearer) = bearers.next(0) {
            let slot = &self.slots[bearer];
            let is_unseated = |upper: &Slot| !upper.is(flag::RIDING) && rests_on(upper, slot);
            match self.along(slot, slot.now[Y].low, is_unseated) {
                Some(rider) => {
                    self.put_on(rider, bearer);
                    bearers.insert(rider);
                }
                None => bearers.remove(bearer),
            }
        }
    }

    /// A body that lies along one of this one's level edges, and meets it.
    fn along(&self, slot: &Slot, edge: i32, wanted: impl Fn(&Slot) -> bool) -> Option<usize> {
        let mut search = Search::new([slot.now[X], Span { low: edge - PX, high: edge + PX }]);
        let mut found = core::iter::from_fn(|| search.next(self));
        found.find(|it| wanted(it.0) && self.meet(slot, it.0)).map(Obstacle::index)
    }

    fn put_on(&mut self, rider: usize, bearer: usize) {
        let base = self.slots[bearer].base;
        let slot = &mut self.slots[rider];
        slot.wake();
        (slot.support, slot.base) = (bearer as u8, base);
        slot.flags |= flag::SUPPORTED | flag::RIDING;
    }
}

fn rests_on(upper: &Slot, lower: &Slot) -> bool {
    upper.is(flag::DYNAMIC)
        && (upper.now[Y].high - lower.now[Y].low).abs() < PX
        && upper.now[X].overlap(lower.now[X]) > PX
}
