//! Takes a part of a value's bytes, so that a large one can be copied out over several frames.

use core::{mem, slice};

use crate::state::{Sink, State};

/// How many bytes the values take. For a type of fixed size, the compiler makes this a product.
#[inline]
pub fn length_of<T: State>(values: &[T]) -> usize {
    struct Counter(usize);

    impl Sink for Counter {
        #[inline(always)]
        fn put(&mut self, bytes: &[u8]) {
            self.0 += bytes.len();
        }
    }

    let mut counter = Counter(0);
    counter.put_each(values);
    counter.0
}

/// Passes over `skip` bytes, fills `room` with the next, and drops the rest.
pub struct Window<'a> {
    pub skip: usize,
    pub room: &'a mut [u8],
}

impl Window<'_> {
    /// Passes over these values, if none of their bytes is wanted.
    #[inline(always)]
    fn passes<T: State>(&mut self, values: &[T]) -> bool {
        if self.skip == 0 {
            return self.room.is_empty();
        }
        let left = self.skip.checked_sub(length_of(values));
        self.skip = left.unwrap_or(self.skip);
        left.is_some()
    }

    #[inline(never)]
    fn put_part(&mut self, bytes: &[u8]) {
        let wanted = bytes.get(self.skip..).unwrap_or_default();
        self.skip = self.skip.saturating_sub(bytes.len());
        let count = wanted.len().min(self.room.len());
        let (filled, room) = mem::take(&mut self.room).split_at_mut(count);
        filled.copy_from_slice(&wanted[..count]);
        self.room = room;
    }
}

impl Sink for Window<'_> {
    /// Inline, so that a field is copied with no call.
    #[inline]
    fn put(&mut self, bytes: &[u8]) {
        if self.skip == 0
            && let Some(filled) = self.room.split_off_mut(..bytes.len())
        {
            filled.copy_from_slice(bytes);
        } else {
            self.put_part(bytes);
        }
    }

    fn put_each<T: State>(&mut self, values: &[T]) {
        const STRIDE: usize = 64;
        for run in values.chunks(STRIDE) {
            if self.passes(run) {
                continue;
            }
            for value in run {
                if !self.passes(slice::from_ref(value)) {
                    value.write(self);
                }
            }
        }
    }
}
