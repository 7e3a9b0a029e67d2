//! Finds the bodies in an area. On the console, `search.s` does the work.

use crate::math::{Rect, Vec2};
use crate::physics::geometry::{
    MAX_SPEED, PX, Span, Spans, WORLD_MAX, WORLD_MIN, X, Y, rect, spans,
};
use crate::physics::store::{BodyId, Proxy, RowRange, Slot, Store, flag};

/// Since its proxy was made, a body can have gone a tick's travel in any direction.
pub const MARGIN: i32 = MAX_SPEED + 2 * PX;

/// Entering the kernel costs more than finding a body, so it finds several at a time.
pub type Batch<'a> = heapless::Vec<Found<'a>, 8>;

/// A body that a search has found: the half of it that is quick to read.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Found<'a>(pub(in crate::physics) &'a Slot);

impl Found<'_> {
    #[inline(always)]
    pub const fn rect(self) -> Rect {
        rect(self.0.now)
    }

    /// As [`Body::moved`](crate::physics::Body::moved).
    #[inline(always)]
    pub const fn moved(self) -> Vec2 {
        self.0.moved()
    }

    #[inline(always)]
    pub const fn is_one_way(self) -> bool {
        self.0.is(flag::ONE_WAY)
    }

    /// Whether the solver moves it, so that it can be pushed and cannot crush.
    #[inline(always)]
    pub const fn is_dynamic(self) -> bool {
        self.0.is(flag::DYNAMIC)
    }

    #[inline(always)]
    pub const fn is_circle(self) -> bool {
        self.0.is(flag::CIRCLE)
    }

    /// Whether it stands on the ground, or on something that does.
    #[inline(always)]
    pub const fn is_supported(self) -> bool {
        self.0.is(flag::SUPPORTED)
    }

    /// Whether links hold it up, rather than this body.
    #[inline(always)]
    pub const fn hangs_over(self, body: BodyId) -> bool {
        self.0.is(flag::LINKED)
            && !(self.0.is(flag::BOTTOM) && self.0.support as usize == body.index())
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0.index as usize
    }
}

/// A query that is under way.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Search {
    area: Spans,
    /// Bodies with any of these flags are passed over.
    ignored: u32,
    /// The next proxy to try, or zero at first.
    place: usize,
}

impl Search {
    #[inline(always)]
    pub const fn new(area: Spans) -> Self {
        Self { area, ignored: 0, place: 0 }
    }

    #[inline(always)]
    pub const fn ignoring(self, ignored: u32) -> Self {
        Self { ignored, ..self }
    }

    /// The position among the proxies of the body that [`next`](Self::next) last gave.
    pub const fn found_at(&self) -> usize {
        self.place - 1
    }

    #[inline(always)]
    pub fn next<'a>(&mut self, store: &'a Store<'_>) -> Option<Found<'a>> {
        let mut found = heapless::Vec::<_, 1>::new();
        self.refill(store, &mut found);
        found.first().copied()
    }

    #[inline(always)]
    pub fn for_each<'a>(mut self, store: &'a Store<'_>, mut visit: impl FnMut(Found<'a>)) {
        let mut batch = Batch::new();
        loop {
            self.refill(store, &mut batch);
            batch.iter().copied().for_each(&mut visit);
            if !batch.is_full() {
                return;
            }
        }
    }

    /// Replaces a list with the next bodies. If that does not fill it, there are no more.
    #[inline(always)]
    pub fn refill<'a, const N: usize>(
        &mut self,
        store: &'a Store<'_>,
        found: &mut heapless::Vec<Found<'a>, N>,
    ) {
        #[cfg(target_os = "none")]
        arm::refill(self, store, found);
        #[cfg(not(target_os = "none"))]
        {
            found.clear();
            found.extend(core::iter::from_fn(|| self.find(store)).take(N));
        }
    }

    /// The same for a kernel. Returns how many it found.
    #[inline(always)]
    pub fn fill<'a, const N: usize>(
        &mut self,
        store: &'a Store<'_>,
        found: &mut [Option<Found<'a>>; N],
    ) -> usize {
        #[cfg(target_os = "none")]
        return arm::fill(self, store, found);
        #[cfg(not(target_os = "none"))]
        found.iter_mut().map_while(|place| self.find(store).map(|it| *place = Some(it))).count()
    }

    #[cfg_attr(target_os = "none", expect(dead_code, reason = "the GBA runs its twin, search.s"))]
    fn find<'a>(&mut self, store: &'a Store<'_>) -> Option<Found<'a>> {
        let [x, y] = self.area;
        if self.place == 0 {
            let left = x.low.clamp(WORLD_MIN, WORLD_MAX)
                - i32::from(store.stats.max_width) * PX
                - 2 * MARGIN;
            let first = Proxy::column(left.max(WORLD_MIN - MARGIN));
            self.place = store.proxies.partition_point(|proxy| proxy.key < first);
        }
        let beyond = Proxy::column(x.high.clamp(WORLD_MIN, WORLD_MAX) + MARGIN);
        let rows = Span {
            low: y.low.clamp(WORLD_MIN, WORLD_MAX) - MARGIN,
            high: y.high.clamp(WORLD_MIN, WORLD_MAX) + MARGIN,
        };
        let row_range = RowRange::of(Proxy::rows(rows));
        while let Some(&proxy) = store.proxies.get(self.place).filter(|proxy| proxy.key < beyond) {
            self.place += 1;
            let slot = &store.slots[proxy.index()];
            if (row_range.crosses(proxy) || rows.size() >= RowRange::MAX_HEIGHT)
                && slot.now[X].meets(x)
                && slot.now[Y].meets(y)
                && !slot.is(self.ignored)
            {
                return Some(Found(slot));
            }
        }
        None
    }
}

/// Visits the bodies within a pixel or two of an area. `visit` must leave the proxies alone.
pub fn for_each_near(
    store: &mut Store<'_>,
    area: Rect,
    mut visit: impl FnMut(&mut Store<'_>, usize),
) {
    let mut search = Search::new(spans(area.grown(Vec2::px(2, 2))));
    while let Some(index) = search.next(store).map(Found::index) {
        visit(store, index);
    }
}

/// Wakes whatever a body may be touching.
pub fn wake_around(store: &mut Store<'_>, index: usize) {
    if !store.slots[index].is(flag::SENSOR) {
        let area = rect(store.slots[index].swept_area());
        for_each_near(store, area, |store, other| store.disturb(other));
    }
}

#[cfg(target_os = "none")]
#[expect(unsafe_code, reason = "this is a measured kernel")]
mod arm {
    use core::mem::offset_of;

    use super::{Found, MARGIN, Search};
    use crate::physics::geometry::{PX, WORLD_MAX, WORLD_MIN};
    use crate::physics::store::{Proxy, ProxyStats, RowRange, Slot, Store};

    unsafe extern "C" {
        #[expect(improper_ctypes, reason = "the assembly is told the offsets")]
        fn destructure_search<'a>(
            store: &'a Store<'_>,
            search: &mut Search,
            found: *mut Found<'a>,
            room: usize,
        ) -> usize;
    }

    #[inline(always)]
    pub fn refill<'a, const N: usize>(
        search: &mut Search,
        store: &'a Store<'_>,
        found: &mut heapless::Vec<Found<'a>, N>,
    ) {
        const { assert!(N > 0) };
        // SAFETY: every proxy names a slot, and a sentinel ends them. The list has room for `N`,
        // and the kernel says how much of it is left.
        unsafe {
            let left = destructure_search(store, search, found.as_mut_ptr(), N);
            found.set_len(N - left);
        }
    }

    #[inline(always)]
    pub fn fill<'a, const N: usize>(
        search: &mut Search,
        store: &'a Store<'_>,
        found: &mut [Option<Found<'a>>; N],
    ) -> usize {
        const { assert!(N > 0) };
        // SAFETY: as in `refill`. An optional reference is laid out as a reference is.
        N - unsafe { destructure_search(store, search, (&raw mut *found).cast(), N) }
    }

    core::arch::global_asm!(
        ".pushsection .iwram.search, \"ax\", %progbits",
        ".arm",
        ".balign 4",
        include_str!("search.s"),
        ".thumb",
        ".popsection",
        PX = const PX,
        WORLD_MIN = const WORLD_MIN,
        WORLD_MAX = const WORLD_MAX,
        MARGIN = const MARGIN,
        BIAS = const Proxy::BIAS,
        MAX_HEIGHT = const RowRange::MAX_HEIGHT,
        SLOTS = const offset_of!(Store, slots),
        PROXIES = const offset_of!(Store, proxies),
        STATS = const offset_of!(Store, stats),
        COUNT = const offset_of!(ProxyStats, count),
        MAX_WIDTH = const offset_of!(ProxyStats, max_width),
        NOW = const offset_of!(Slot, now),
        FLAGS = const offset_of!(Slot, flags),
    );
}
