//! A list with a fixed capacity, which is state.

use core::ops::{Deref, DerefMut};

use super::named::{read_item, write_items};
use super::{NamedSink, NamedSource, ReadError, Reader, Sink, State};

/// Up to `N` values in order, with no allocator. It dereferences to a slice.
#[derive(Debug, PartialEq, Eq)]
pub struct List<T, const N: usize>(heapless::Vec<T, N>);

impl<T, const N: usize> List<T, N> {
    /// An empty list.
    pub const fn new() -> Self {
        const { assert!(N <= u16::MAX as usize, "a List holds at most 65,535 values") };
        Self(heapless::Vec::new())
    }

    /// Adds a value at the end, or hands it back if the list is full.
    #[inline]
    pub fn push(&mut self, value: T) -> Result<(), T> {
        self.0.push(value)
    }

    /// Takes the last value.
    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        self.0.pop()
    }

    /// Takes the value at `index`, and closes the gap.
    pub fn remove(&mut self, index: usize) -> Option<T> {
        (index < self.len()).then(|| self.0.remove(index))
    }

    /// Keeps, in order, the values for which `keep` is true. It may change them.
    #[inline]
    pub fn retain(&mut self, keep: impl FnMut(&mut T) -> bool) {
        self.0.retain_mut(keep);
    }

    /// Removes every value.
    #[inline]
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Whether [`push`](Self::push) would refuse.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.0.is_full()
    }
}

impl<T: Clone, const N: usize> Clone for List<T, N> {
    #[inline]
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    /// In place, as a long list does not fit on the console's stack.
    fn clone_from(&mut self, source: &Self) {
        self.0.clear();
        self.0.extend_from_slice(source).ok();
    }
}

impl<T, const N: usize> Default for List<T, N> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T, const N: usize> Deref for List<T, N> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T, const N: usize> DerefMut for List<T, N> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

impl<'a, T, const N: usize> IntoIterator for &'a List<T, N> {
    type Item = &'a T;
    type IntoIter = core::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'a, T, const N: usize> IntoIterator for &'a mut List<T, N> {
    type Item = &'a mut T;
    type IntoIter = core::slice::IterMut<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter_mut()
    }
}

impl<T: State, const N: usize> State for List<T, N> {
    const MAX_BYTES: Option<usize> = <(u16, [T; N])>::MAX_BYTES;

    fn write(&self, out: &mut impl Sink) {
        (self.len() as u16).write(out);
        out.put_each(self);
    }

    fn read(input: &mut Reader<'_>) -> Result<Self, ReadError> {
        let mut list = Self::new();
        for _ in 0..input.read::<u16>()? {
            list.push(input.read()?).map_err(|_| ReadError::Invalid)?;
        }
        Ok(list)
    }

    fn write_named(&self, out: &mut dyn NamedSink) {
        write_items(out, self);
    }

    fn read_named(input: &mut dyn NamedSource) -> Result<Self, ReadError> {
        (0..input.count().min(N)).map(|at| read_item(input, at)).collect::<Result<_, _>>().map(Self)
    }
}
