//! Finds the bodies in an area.

use crate::physics::order::{Band, Entry};
use crate::physics::slot::{PX, Span, Spans, TOP_SPEED, X, Y};
use crate::physics::{FAR, NEAR, Obstacle, World};

/// Since its entry was made, a body can have gone a tick's travel in any direction.
pub const SLACK: i32 = TOP_SPEED + 2 * PX;

/// Entering the kernel costs more than finding a body, so it finds several at a time.
pub type Batch<'a> = heapless::Vec<Obstacle<'a>, 8>;

/// A query that is under way.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Search {
    area: Spans,
    /// Bodies with any of these flags are passed over.
    ignored: u32,
    /// The next entry to try, or zero at first.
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

    /// Where in the order the body that [`next`](Self::next) last gave is.
    pub const fn found_at(&self) -> usize {
        self.place - 1
    }

    #[inline(always)]
    pub fn next<'a>(&mut self, world: &'a World<'_>) -> Option<Obstacle<'a>> {
        let mut found = heapless::Vec::<_, 1>::new();
        self.refill(world, &mut found);
        found.first().copied()
    }

    #[inline(always)]
    pub fn for_each<'a>(mut self, world: &'a World<'_>, mut visit: impl FnMut(Obstacle<'a>)) {
        let mut batch = Batch::new();
        loop {
            self.refill(world, &mut batch);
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
        world: &'a World<'_>,
        found: &mut heapless::Vec<Obstacle<'a>, N>,
    ) {
        #[cfg(target_os = "none")]
        super::arm::refill(self, world, found);
        #[cfg(not(target_os = "none"))]
        {
            found.clear();
            found.extend(core::iter::from_fn(|| self.find(world)).take(N));
        }
    }

    #[cfg_attr(target_os = "none", expect(dead_code, reason = "the GBA runs its twin, search.s"))]
    fn find<'a>(&mut self, world: &'a World<'_>) -> Option<Obstacle<'a>> {
        let [x, y] = self.area;
        if self.place == 0 {
            let left = x.low.clamp(NEAR, FAR) - i32::from(world.census.widest) * PX - 2 * SLACK;
            let first = Entry::column(left.max(NEAR - SLACK));
            self.place = world.order.partition_point(|entry| entry.head < first);
        }
        let beyond = Entry::column(x.high.clamp(NEAR, FAR) + SLACK);
        let rows =
            Span { low: y.low.clamp(NEAR, FAR) - SLACK, high: y.high.clamp(NEAR, FAR) + SLACK };
        let band = Band::of(Entry::rows(rows));
        while let Some(&entry) = world.order.get(self.place).filter(|entry| entry.head < beyond) {
            self.place += 1;
            let slot = &world.slots[entry.index()];
            if (band.crosses(entry) || rows.size() >= Band::TALLEST)
                && slot.now[X].meets(x)
                && slot.now[Y].meets(y)
                && !slot.is(self.ignored)
            {
                return Some(Obstacle(slot));
            }
        }
        None
    }
}
