//! Finds the pairs of bodies that may have touched in a step.
//!
//! On the console, `solver/arm/pairs.s` does the same.

use crate::physics::geometry::{PX, X};
use crate::physics::store::{Proxy, Store};

/// With `PRUNE`, it stops looking for a body's partners at the first that begins to its right.
#[inline(always)]
pub fn for_each_pair<const PRUNE: bool>(
    store: &mut Store<'_>,
    mut visit: impl FnMut(&mut Store<'_>, usize, usize),
) {
    for place in 0..store.len() {
        let first = store.proxies[place];
        let (a, row_range) = (first.index(), first.row_range());
        let sweep = store.slots[a].now[X].union(store.slots[a].was[X]);
        let beyond = Proxy::column(sweep.high + PX - 1);
        for place in place + 1..store.len() {
            let second = store.proxies[place];
            if PRUNE && second.key >= beyond {
                break;
            }
            if second.key < beyond
                && row_range.crosses(second)
                && (first.is_moving() || second.is_moving())
            {
                visit(store, a, second.index());
            }
        }
    }
}
