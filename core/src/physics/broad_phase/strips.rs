//! Which strips of the world have a body that blocks characters, so that most of a crowd need not search.

use super::search::MARGIN;
use crate::math::FRACTION;
use crate::physics::geometry::{PX, Span};
use crate::physics::store::{Proxy, Store, flag};

/// A strip is 64 px wide, and strips are counted modulo 32.
const STRIP_SHIFT: u32 = 6;

/// True only if a search between these two columns would find nothing but characters and sensors.
///
/// The first call after a step reads every proxy, which costs about a search for each eight.
#[inline(always)]
pub fn is_surely_vacant(store: &mut Store<'_>, x: Span) -> bool {
    if store.stats.count as u32 > 8 * store.stats.characters as u32 {
        return false;
    }
    let strips = match store.shared.blocked_strips {
        Some(strips) => strips,
        None => survey(store),
    };
    // The left edges of the proxies that a search tries.
    let left = x.low - store.stats.max_width as i32 * PX - 2 * MARGIN;
    let (first, last) = (strip(left >> FRACTION), strip((x.high + MARGIN) >> FRACTION));
    let from_first = strips >> (first & 31) | strips << (-first & 31);
    last - first < 32 && from_first << (31 - (last - first)) == 0
}

#[inline(always)]
fn survey(store: &mut Store<'_>) -> u32 {
    let (mut strips, mut rest) = (0, &*store.proxies);
    // The sentinel's index is past any slot.
    while let [proxy, others @ ..] = rest
        && proxy.index() < store.slots.len()
    {
        if !store.slots[proxy.index()].is(flag::NON_BLOCKING) {
            strips |= 1 << (strip((proxy.key >> 16) as i32 - Proxy::BIAS) & 31);
        }
        rest = others;
    }
    store.shared.blocked_strips = Some(strips);
    strips
}

#[inline(always)]
const fn strip(pixel: i32) -> i32 {
    pixel >> STRIP_SHIFT
}
