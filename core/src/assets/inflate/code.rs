//! Huffman codes (RFC 1951, 3.2.2).

use destructure_macros::inner_kernel;

use super::bits::Bits;

/// What [`Code::decode`] gives for bits that are no symbol's.
pub const INVALID: u32 = 0xfff;

const LONGEST: usize = 15;
/// Codes of at most this many bits can be found with one look.
const TABLE_BITS: u32 = 9;
/// Room for every symbol, as a power of two so that an index needs a mask and no check.
const SYMBOLS: usize = 512;

/// One code, ready for decoding.
#[repr(C, align(4))]
pub struct Code {
    /// By the next bits of the stream: `symbol << 4 | length`, or zero if the code is longer.
    table: [u16; 1 << TABLE_BITS],
    /// In the order of their codes.
    symbols: [u16; SYMBOLS],
    /// How many codes have each length.
    counts: [u16; LONGEST + 1],
}

impl Code {
    pub const fn new() -> Self {
        Self { table: [0; _], symbols: [0; _], counts: [0; _] }
    }

    /// The code in which the symbols before each end have the length that goes with it.
    pub const fn of_runs(mut runs: &[(usize, u8)], table_bits: u32) -> Self {
        let (mut code, mut lengths, mut symbol) = (Self::new(), [0; SYMBOLS], 0);
        while let [(end, length), rest @ ..] = runs {
            lengths[symbol] = *length;
            symbol += 1;
            if symbol == *end {
                runs = rest;
            }
        }
        assert!(code.build(&lengths, table_bits));
        code
    }

    /// Makes the code in which symbol `n` is `lengths[n]` bits long, with a table for the first
    /// `table_bits` bits. False if there are more codes than those lengths allow.
    #[inner_kernel(load)]
    pub const fn build(&mut self, lengths: &[u8], table_bits: u32) -> bool {
        // On the stack, which is three times as fast as `self`.
        let mut ends = [0_u16; LONGEST + 1];
        let mut rest = lengths;
        while let [length, after @ ..] = rest {
            if *length != 0 {
                ends[*length as usize & LONGEST] += 1;
            }
            rest = after;
        }
        let (mut total, mut unused, mut length) = (0, 1, 1);
        while length <= LONGEST {
            let count = ends[length];
            (self.counts[length], ends[length]) = (count, total);
            total += count;
            unused = 2 * unused - count as i32;
            length += 1;
        }
        if unused < 0 {
            return false;
        }
        let mut symbol = 0;
        while symbol < lengths.len() {
            if lengths[symbol] != 0 {
                let end = &mut ends[lengths[symbol] as usize & LONGEST];
                self.symbols[*end as usize % SYMBOLS] = symbol as u16;
                *end += 1;
            }
            symbol += 1;
        }

        // The table for each length is two copies of the one before, plus the new codes. A stream
        // holds a code's highest bit first, so `code` counts with its bits reversed.
        let (mut code, mut at, mut length) = (0, 0, 1);
        self.table[0] = 0;
        while length <= table_bits as usize {
            let half = 1 << (length - 1);
            let mut from = 0;
            while from < half {
                self.table[(from + half) % (1 << TABLE_BITS)] =
                    self.table[from % (1 << TABLE_BITS)];
                from += 1;
            }
            while at < ends[length & LONGEST] as usize {
                self.table[code % (1 << TABLE_BITS)] =
                    self.symbols[at % SYMBOLS] << 4 | length as u16;
                at += 1;
                let mut bit = half;
                while code & bit != 0 {
                    code ^= bit;
                    bit >>= 1;
                }
                code |= bit;
            }
            length += 1;
        }
        true
    }

    /// Reads a symbol. `table_bits` is what the code was built with.
    #[inline(always)]
    pub fn decode(&self, bits: &mut Bits, stream: &[u16], table_bits: u32) -> u32 {
        let ahead = bits.peek(stream);
        let mut entry = self.table[(ahead & !(u32::MAX << table_bits)) as usize] as u32;
        if entry == 0 {
            entry = self.search(ahead);
        }
        bits.skip(entry & 15);
        entry >> 4
    }

    /// What a table for all lengths would hold.
    #[inner_kernel(load)]
    fn search(&self, mut ahead: u32) -> u32 {
        // Opaque, or the loop would be unrolled into four times the IWRAM.
        let (mut rank, mut passed, mut length) = (0, 0, core::hint::black_box(1));
        while length % (LONGEST + 1) != 0 {
            let count = self.counts[length & LONGEST] as usize;
            rank = rank << 1 | ahead as usize & 1;
            if rank < count {
                return (self.symbols[(passed + rank) % SYMBOLS] as u32) << 4 | length as u32;
            }
            rank -= count;
            passed += count;
            ahead >>= 1;
            length += 1;
        }
        INVALID << 4
    }
}
