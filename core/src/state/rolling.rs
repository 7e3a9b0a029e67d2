//! A checksum that takes in a little of the state on each tick, and so all of it in time.

use super::{Sink, State};

/// About how many bytes it takes in at once.
const PART: usize = 64;
/// A value that lies within so many others is taken whole, however large.
const DEPTH: usize = 12;

/// A checksum of a state that is too large to be summed in one frame.
///
/// It goes round the state, a part at a time. Two that have been given different parts differ from
/// then on, but a difference that is gone before its turn is missed.
#[derive(Clone, Debug, Default)]
pub struct RollingChecksum {
    sum: Sum,
    /// Which part of the whole is next, which part of that, and so on.
    path: [u16; DEPTH],
}

impl RollingChecksum {
    /// Takes in the next part of what `write` writes. True if that was the last.
    #[inline]
    pub(crate) fn roll(&mut self, write: impl FnOnce(&mut Picker<'_>)) -> bool {
        let [part, deeper @ ..] = &mut self.path;
        pick(part, deeper, &mut self.sum, write)
    }

    /// Of all that it has taken in.
    pub const fn to_bits(&self) -> u32 {
        self.sum.0.wrapping_mul(0x9E37_79B1)
    }
}

/// Adds one part of a value to the sum, and moves on to the next. True if that was the last.
#[inline(always)]
fn pick(
    part: &mut u16,
    deeper: &mut [u16],
    sum: &mut Sum,
    write: impl FnOnce(&mut Picker<'_>),
) -> bool {
    let mut picker = Picker { wanted: usize::from(*part), passed: 0, is_done: true, deeper, sum };
    write(&mut picker);
    let next = picker.wanted + usize::from(picker.is_done);
    let was_last = next * PART >= picker.passed;
    *part = if was_last { 0 } else { next as u16 };
    was_last
}

/// Lays a value's fields end to end, and lets through those of one part. Small fields share a part, and
/// a large one is a part by itself, which is divided in its turn. So the others cost next to nothing.
pub(crate) struct Picker<'a> {
    wanted: usize,
    /// The room that the fields so far have taken.
    passed: usize,
    /// False if the wanted part is a large field with parts still to come.
    is_done: bool,
    deeper: &'a mut [u16],
    sum: &'a mut Sum,
}

impl Picker<'_> {
    /// Passes a small field, and says whether it is wanted.
    #[inline(always)]
    fn pass_bytes(&mut self, count: usize) -> bool {
        let is_wanted = self.passed / PART == self.wanted;
        self.passed += count;
        is_wanted
    }

    /// Passes some whole parts, and says which of them is wanted.
    #[inline(always)]
    fn pass_parts(&mut self, count: usize) -> Option<usize> {
        let first = self.passed.div_ceil(PART);
        self.passed = (first + count) * PART;
        Some(self.wanted.wrapping_sub(first)).filter(|&index| index < count)
    }

    /// Passes a list, with `each` items to a part, and gives those that are wanted.
    #[inline(always)]
    fn pass_list<'a, T>(&mut self, items: &'a [T], each: usize) -> Option<&'a [T]> {
        items.chunks(each).nth(self.pass_parts(items.len().div_ceil(each))?)
    }
}

impl Sink for Picker<'_> {
    #[inline(always)]
    fn put(&mut self, bytes: &[u8]) {
        let wanted = match bytes.len() {
            ..=PART => self.pass_bytes(bytes.len()).then_some(bytes),
            _ => self.pass_list(bytes, PART),
        };
        wanted.inspect(|bytes| self.sum.add(|sum| sum.put(bytes)));
    }

    #[inline(always)]
    fn put_value<T: State>(&mut self, value: &T) {
        match T::MAX_BYTES {
            Some(bytes @ ..=PART) if self.pass_bytes(bytes) => self.sum.add(|sum| value.write(sum)),
            Some(..=PART) => {}
            _ if self.pass_parts(1).is_some() => self.is_done = enter(value, self.deeper, self.sum),
            _ => {}
        }
    }

    #[inline(always)]
    fn put_each<T: State>(&mut self, values: &[T]) {
        if let Some(bytes @ ..=PART) = T::MAX_BYTES {
            // A power of two, as the console cannot divide. A byte takes as long as a word.
            let each = PART / bytes.next_power_of_two().max(4);
            self.pass_list(values, each).inspect(|values| self.sum.add(|sum| sum.put_each(values)));
        } else if let Some([value]) = self.pass_list(values, 1) {
            self.is_done = enter(value, self.deeper, self.sum);
        }
    }
}

/// As [`pick`], for a large field.
#[inline(never)]
fn enter(value: &impl State, path: &mut [u16], sum: &mut Sum) -> bool {
    let [part, deeper @ ..] = path else {
        value.write(sum);
        return true;
    };
    pick(part, deeper, sum, |picker| value.write(picker))
}

/// Two instructions for a number, where [`Checksum`](super::Checksum) multiplies for each byte.
#[derive(Clone, Copy, Debug, Default)]
struct Sum(u32);

impl Sum {
    /// Lends a copy, which stays in a register.
    #[inline(always)]
    fn add(&mut self, write: impl FnOnce(&mut Self)) {
        let mut copy = *self;
        write(&mut copy);
        *self = copy;
    }
}

impl Sink for Sum {
    #[inline(always)]
    fn put(&mut self, bytes: &[u8]) {
        for some in bytes.chunks(4) {
            let number = some.iter().rfold(0, |number, &byte| number << 8 | u32::from(byte));
            self.0 = self.0.rotate_right(7).wrapping_add(number);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::state::{List, Reader};

    #[derive(State)]
    struct Room {
        seen: u8,
        heights: [i32; 40],
        chest: Option<[u16; 50]>,
    }

    #[derive(State)]
    struct Castle {
        gold: u32,
        flags: [u8; 300],
        rooms: [Room; 3],
        names: List<(u8, u16), 70>,
        key: u16,
    }

    /// The sum after a round, and how many parts that took.
    fn round(castle: &Castle) -> (u32, usize) {
        let mut sum = RollingChecksum::default();
        let parts = (1..).find(|_| sum.roll(|picker| castle.write(picker))).unwrap();
        assert_eq!(sum.path, [0; DEPTH]);
        (sum.to_bits(), parts)
    }

    #[test]
    fn a_change_to_any_byte_is_found_within_a_round_of_small_parts() {
        let room = |chest| Room { seen: 1, heights: [7; 40], chest };
        let mut names = List::new();
        (0..45).for_each(|number| names.push((number, 9)).unwrap());
        let rooms = [room(None), room(Some([3; 50])), room(None)];
        let mut bytes = Vec::new();
        Castle { gold: 5, flags: [0; 300], rooms, names, key: 2 }.write(&mut bytes);

        let (sum, parts) = round(&Reader::new(&bytes).read().unwrap());
        assert!((bytes.len() / PART..bytes.len() / 16).contains(&parts), "{parts} parts");
        let mut readable = 0;
        for at in 0..bytes.len() {
            let mut changed = bytes.clone();
            changed[at] ^= 4;
            if let Ok(castle) = Reader::new(&changed).read() {
                assert_ne!(round(&castle).0, sum, "byte {at}");
                readable += 1;
            }
        }
        assert!(readable > bytes.len() - 8);
    }
}
