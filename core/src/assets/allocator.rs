//! Hands out runs of blocks, for the art cache and for the sprites' tiles.

use core::ops::Range;

/// Neighbouring blocks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub start: u16,
    pub len: u16,
}

impl Span {
    const fn end(self) -> u16 {
        self.start + self.len
    }
}

/// Hands out runs of `BLOCKS` blocks, each from the smallest gap that holds it.
pub(crate) struct Allocator<const BLOCKS: usize> {
    /// Every block from here on is free.
    top: u16,
    /// How many of the last blocks it does not have.
    missing: u16,
    /// The gaps below `top`, in order. None touches another, or `top`.
    gaps: heapless::Vec<Span, BLOCKS>,
}

impl<const BLOCKS: usize> Allocator<BLOCKS> {
    pub const fn new() -> Self {
        Self::of(0..BLOCKS)
    }

    /// One that has only these blocks.
    pub const fn of(blocks: Range<usize>) -> Self {
        const { assert!(BLOCKS <= u16::MAX as usize) };
        Self {
            top: blocks.start as u16,
            missing: (BLOCKS - blocks.end) as u16,
            gaps: heapless::Vec::new(),
        }
    }

    /// `None` if no gap is that long, or `len` is zero.
    pub fn allocate(&mut self, len: u16) -> Option<Span> {
        if len == 0 {
            return None;
        }
        let tail = self.tail();
        let (mut best, mut best_len) = (None, if tail >= len { tail + 1 } else { u16::MAX });
        for (at, gap) in self.gaps.iter().enumerate() {
            if (len..best_len).contains(&gap.len) {
                (best, best_len) = (Some(at), gap.len);
                if gap.len == len {
                    break;
                }
            }
        }
        let Some(at) = best else {
            return (tail >= len).then(|| {
                self.top += len;
                Span { start: self.top - len, len }
            });
        };
        let start = self.gaps[at].start;
        if best_len == len {
            self.gaps.remove(at);
        } else {
            self.gaps[at] = Span { start: start + len, len: best_len - len };
        }
        Some(Span { start, len })
    }

    /// As [`allocate`](Self::allocate), at a multiple of `len`, which is a power of two. Runs of one
    /// length then never leave gaps between them that are too short for another.
    pub fn allocate_aligned(&mut self, len: u16) -> Option<Span> {
        let aligned = |start: u16| Span { start: (start + len - 1) & !(len - 1), len };
        let (mut best, mut best_len) = (None, u16::MAX);
        for (at, gap) in self.gaps.iter().enumerate() {
            if gap.len < best_len && aligned(gap.start).end() <= gap.end() {
                (best, best_len) = (Some(at), gap.len);
                if gap.len == len {
                    break;
                }
            }
        }
        let before = |start: u16| Span { start, len: aligned(start).start - start };
        let Some(at) = best else {
            let (before, span) = (before(self.top), aligned(self.top));
            return (before.len + len <= self.tail()).then(|| {
                self.gaps.extend((before.len > 0).then_some(before));
                self.top = span.end();
                span
            });
        };
        let gap = self.gaps[at];
        let (before, span) = (before(gap.start), aligned(gap.start));
        let after = Span { start: span.end(), len: gap.end() - span.end() };
        match (before.len, after.len) {
            (0, 0) => _ = self.gaps.remove(at),
            (0, _) => self.gaps[at] = after,
            (_, 0) => self.gaps[at] = before,
            _ => {
                self.gaps[at] = after;
                _ = self.gaps.insert(at, before);
            }
        }
        Some(span)
    }

    /// Takes back what [`allocate`](Self::allocate) gave, and merges it with free neighbours. Gives
    /// the length of the free run that it is now part of.
    pub fn free(&mut self, mut span: Span) -> u16 {
        if span.len == 0 {
            return 0;
        }
        let after = self.gaps.partition_point(|gap| gap.start < span.start);
        let mut merged = after..after;
        if let Some(next) = self.gaps.get(after).filter(|next| next.start == span.end()) {
            (span.len, merged.end) = (span.len + next.len, after + 1);
        }
        if let Some(last) = self.gaps[..after].last().filter(|last| last.end() == span.start) {
            (span, merged.start) = (Span { len: last.len + span.len, ..*last }, after - 1);
        }
        if span.end() == self.top {
            self.top = span.start;
            self.gaps.truncate(merged.start);
            return self.tail();
        }
        // Moving the later gaps is what takes the time, so it is done once at most.
        match merged.len() {
            // There are fewer gaps than blocks, so there is always room.
            0 => _ = self.gaps.insert(after, span),
            2 => _ = self.gaps.remove(after),
            _ => {}
        }
        self.gaps[merged.start] = span;
        span.len
    }

    #[inline(always)]
    const fn tail(&self) -> u16 {
        BLOCKS as u16 - self.missing - self.top
    }

    /// Frees every block, from the very first.
    pub fn clear(&mut self) {
        self.top = 0;
        self.gaps.clear();
    }

    /// How many blocks are free, in all.
    pub fn available(&self) -> usize {
        usize::from(self.tail()) + self.gaps.iter().map(|gap| usize::from(gap.len)).sum::<usize>()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// The first of the shortest runs of free blocks that are long enough.
    fn best_fit(taken: &[bool], len: u16) -> Option<Span> {
        let mut start = 0;
        let runs = taken.chunk_by(|a, b| a == b).map(|run| {
            start += run.len() as u16;
            (run[0], run.len() as u16, start - run.len() as u16)
        });
        let (.., start) = runs.filter(|&(taken, run, _)| !taken && run >= len).min()?;
        Some(Span { start, len })
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn an_aligned_run_is_found_whenever_there_is_one(
            steps in prop::collection::vec((any::<bool>(), 0..20_usize), 0..200),
        ) {
            let (mut allocator, mut taken, mut live) = (Allocator::<96>::new(), [false; 96], vec![]);
            for (allocates, number) in steps {
                let span = if allocates {
                    let len = 1 << (number % 5);
                    let span = allocator.allocate_aligned(len as u16);
                    prop_assert_eq!(span.is_some(), taken.chunks(len).any(|it| !it.contains(&true)));
                    prop_assert!(span.is_none_or(|it| usize::from(it.start) % len == 0));
                    span.inspect(|&span| live.push(span))
                } else {
                    let at = number.checked_rem(live.len());
                    at.map(|at| live.swap_remove(at)).inspect(|&span| _ = allocator.free(span))
                };
                if let Some(span) = span {
                    let blocks = &mut taken[span.start.into()..span.end().into()];
                    prop_assert!(!blocks.contains(&allocates));
                    blocks.fill(allocates);
                }
                prop_assert_eq!(allocator.available(), taken.iter().filter(|&&it| !it).count());
            }
        }

        #[test]
        fn it_agrees_with_a_map_of_every_block(
            steps in prop::collection::vec((any::<bool>(), 1..20_u16), 0..200),
        ) {
            let (mut allocator, mut taken, mut live) = (Allocator::<96>::new(), [false; 96], vec![]);
            for (allocates, number) in steps {
                let span = if allocates {
                    let span = allocator.allocate(number);
                    prop_assert_eq!(span, best_fit(&taken, number));
                    span.inspect(|&span| live.push(span))
                } else {
                    let at = usize::from(number).checked_rem(live.len());
                    at.map(|at| live.swap_remove(at)).inspect(|&span| _ = allocator.free(span))
                };
                if let Some(span) = span {
                    taken[span.start.into()..span.end().into()].fill(allocates);
                }
                prop_assert_eq!(allocator.available(), taken.iter().filter(|&&it| !it).count());
            }
            allocator.clear();
            prop_assert_eq!(allocator.allocate(96), Some(Span { start: 0, len: 96 }));
        }
    }
}
