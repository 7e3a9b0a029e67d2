//! A set of slot indices, as 256 bits.

use crate::state::State;

/// Some of the slots.
#[derive(Clone, Copy, Debug, State)]
pub struct SlotSet {
    words: [u32; 8],
    /// Which words are not zero, so that an empty set takes no time.
    filled: u8,
}

impl SlotSet {
    pub const EMPTY: Self = Self { words: [0; 8], filled: 0 };

    #[inline(always)]
    pub const fn insert(&mut self, index: usize) {
        self.words[index / 32 % 8] |= 1 << (index % 32);
        self.filled |= 1 << (index / 32 % 8);
    }

    #[inline(always)]
    pub const fn contains(&self, index: usize) -> bool {
        self.words[index / 32 % 8] >> (index % 32) & 1 != 0
    }

    #[inline]
    pub const fn remove(&mut self, index: usize) {
        let word = index / 32 % 8;
        self.words[word] &= !(1 << (index % 32));
        if self.words[word] == 0 {
            self.filled &= !(1 << word);
        }
    }

    #[inline]
    pub const fn clear(&mut self) {
        if self.filled != 0 {
            *self = Self::EMPTY;
        }
    }

    /// Visits the members in order, and keeps those for which `keep` is true.
    #[inline]
    pub fn retain(&mut self, mut keep: impl FnMut(usize) -> bool) {
        let (mut word, mut filled) = (0, self.filled);
        while filled != 0 {
            let (mut kept, mut index) = (self.words[word % 8], word * 32);
            // By shifts, as the console has no instruction that counts zeros.
            let mut left = kept;
            while left != 0 {
                if left & 0xF == 0 {
                    (left, index) = (left >> 4, index + 4);
                    continue;
                }
                if left & 1 != 0 && !keep(index) {
                    kept &= !(1 << (index % 32));
                }
                (left, index) = (left >> 1, index + 1);
            }
            self.words[word % 8] = kept;
            if kept == 0 {
                self.filled &= !(1 << word);
            }
            (word, filled) = (word + 1, filled >> 1);
        }
    }

    /// The least member that is not under `from`.
    #[inline]
    pub const fn next(&self, mut from: usize) -> Option<usize> {
        while self.filled as u32 >> (from / 32) != 0 {
            let rest = self.words[from / 32 % 8] >> (from % 32);
            if rest != 0 {
                return Some(from + rest.trailing_zeros() as usize);
            }
            from = (from | 31) + 1;
        }
        None
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        core::iter::successors(self.next(0), |index| self.next(index + 1))
    }

    /// The least index that is not a member.
    pub fn first_free(&self) -> Option<usize> {
        let word = self.words.iter().position(|&word| word != u32::MAX)?;
        Some(word * 32 + self.words[word].trailing_ones() as usize)
    }
}
