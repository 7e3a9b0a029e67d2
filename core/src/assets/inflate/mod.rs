//! Inflates a raw deflate stream (RFC 1951) a slice at a time.
//!
//! The whole output stays in memory, so it is its own window.

mod bits;
mod code;
#[cfg(test)]
mod tests;

use destructure_macros::inner_kernel;

use bits::Bits;
use code::Code;

use crate::memory::overlay::Overlay;

/// A header is read in steps, so that a frame with little time to spare still gets somewhere.
pub const HEADER_STEP_COST: u32 = 10_000;

/// About how many cycles the header of a stream's first block takes.
pub const fn header_cost(stream: &[u16]) -> u32 {
    if matches!(stream, [first, ..] if *first >> 1 & 3 == 2) { 3 * HEADER_STEP_COST } else { 0 }
}

/// About how many cycles it takes to turn so many bytes into so many, headers aside.
pub const fn cost(read: usize, written: usize) -> u32 {
    (read as u32).saturating_mul(56).saturating_add(written as u32 * 14)
}

const LITERAL_BITS: u32 = 9;
const DISTANCE_BITS: u32 = 6;
const LENGTH_BITS: u32 = 7;
const END_OF_BLOCK: u32 = 256;

/// The literals' and the distances' codes that the format lays down (RFC 1951, 3.2.6).
static FIXED: [Code; 2] = [
    Code::of_runs(&[(144, 8), (256, 9), (280, 7), (288, 8)], LITERAL_BITS),
    Code::of_runs(&[(32, 5)], DISTANCE_BITS),
];

/// The bytes are not a deflate stream of the length expected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Damaged;

/// What comes next.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Block,
    CodeLengths,
    Codes,
    Symbols,
    Stored,
    Done,
}

/// How far one stream has been inflated.
#[repr(C)]
pub struct Inflater {
    bits: Bits,
    written: usize,
    /// What is left of a stored block.
    stored: usize,
    literal_count: usize,
    distance_count: usize,
    stage: Stage,
    last_block: bool,
    /// Whether the block uses [`FIXED`].
    fixed: bool,
    /// The literals' code lengths, then the distances'.
    lengths: [u8; 320],
    /// The literals' and the distances'. The second is the code lengths' while those are read.
    codes: [Code; 2],
}

impl Inflater {
    pub const fn new() -> Self {
        Self {
            bits: Bits::START,
            written: 0,
            stored: 0,
            literal_count: 0,
            distance_count: 0,
            stage: Stage::Block,
            last_block: false,
            fixed: false,
            lengths: [0; _],
            codes: [Code::new(), Code::new()],
        }
    }

    /// Gets ready for another stream.
    pub fn restart(&mut self) {
        (self.bits, self.written, self.stage) = (Bits::START, 0, Stage::Block);
    }

    pub fn is_done(&self) -> bool {
        self.stage == Stage::Done
    }

    pub fn is_in_header(&self) -> bool {
        matches!(self.stage, Stage::Block | Stage::CodeLengths | Stage::Codes)
    }

    /// Bytes read and bytes written.
    pub const fn progress(&self) -> (usize, usize) {
        (self.bits.bytes_read(), self.written)
    }

    /// Reads a part of a header, or writes `bytes` bytes and the rest of the match they end in.
    ///
    /// Every call must pass the same `stream`, and the same `out`, which is as long as the result.
    pub fn step(&mut self, stream: &[u16], out: &mut [u8], bytes: usize) -> Result<(), Damaged> {
        Overlay::Load.load();
        let stop = self.written.saturating_add(bytes.max(1));
        self.stage = match self.stage {
            Stage::Block => self.begin_block(stream)?,
            Stage::CodeLengths => {
                self.read_lengths(stream).then_some(Stage::Codes).ok_or(Damaged)?
            }
            Stage::Codes => self.build_codes()?,
            Stage::Symbols => match self.read_symbols(stream, out, stop).ok_or(Damaged)? {
                Stage::Symbols if self.written == out.len() => self.read_end_of_block(stream)?,
                stage => stage,
            },
            Stage::Stored => self.read_stored(stream, out, stop)?,
            Stage::Done => Stage::Done,
        };
        let short = self.is_done() && self.written != out.len();
        if short || self.bits.bytes_read() > stream.len() * 2 { Err(Damaged) } else { Ok(()) }
    }

    fn begin_block(&mut self, stream: &[u16]) -> Result<Stage, Damaged> {
        let mut bits = self.bits;
        self.last_block = bits.take(stream, 1) == 1;
        let stage = match bits.take(stream, 2) {
            0 => {
                bits.skip_to_byte();
                let (length, complement) = (bits.take(stream, 16), bits.take(stream, 16));
                self.stored = length as usize;
                (length ^ complement == 0xffff).then_some(Stage::Stored)
            }
            1 => {
                self.fixed = true;
                Some(Stage::Symbols)
            }
            2 => {
                const ORDER: [u8; 19] =
                    [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];
                self.fixed = false;
                self.literal_count = 257 + bits.take(stream, 5) as usize;
                self.distance_count = 1 + bits.take(stream, 5) as usize;
                let mut lengths = [0; ORDER.len()];
                for &symbol in &ORDER[..4 + bits.take(stream, 4) as usize] {
                    lengths[usize::from(symbol)] = bits.take(stream, 3) as u8;
                }
                self.codes[1].build(&lengths, LENGTH_BITS).then_some(Stage::CodeLengths)
            }
            _ => None,
        };
        self.bits = bits;
        stage.ok_or(Damaged)
    }

    /// RFC 1951, 3.2.7. False if the stream is damaged.
    #[inner_kernel(load)]
    fn read_lengths(&mut self, stream: &[u16]) -> bool {
        let mut bits = self.bits;
        let (mut at, mut length) = (0, 0);
        let count = (self.literal_count + self.distance_count).min(self.lengths.len());
        while at < count {
            let symbol = self.codes[1].decode(&mut bits, stream, LENGTH_BITS);
            if symbol < 16 {
                length = symbol as u8;
                self.lengths[at] = length;
                at += 1;
                continue;
            }
            let (extra, least) = match symbol {
                16 if at > 0 => (2, 3),
                17 => (3, 3),
                18 => (7, 11),
                _ => return false,
            };
            if symbol != 16 {
                length = 0;
            }
            let end = at + least + bits.take(stream, extra) as usize;
            if end > count {
                return false;
            }
            while at < end {
                self.lengths[at] = length;
                at += 1;
            }
        }
        self.bits = bits;
        true
    }

    fn build_codes(&mut self) -> Result<Stage, Damaged> {
        let (literals, rest) = self.lengths.split_at(self.literal_count);
        let built = self.codes[0].build(literals, LITERAL_BITS)
            && self.codes[1].build(&rest[..self.distance_count], DISTANCE_BITS);
        built.then_some(Stage::Symbols).ok_or(Damaged)
    }

    /// RFC 1951, 3.2.5. `None` if the stream is damaged.
    #[inner_kernel(load)]
    fn read_symbols(&mut self, stream: &[u16], out: &mut [u8], stop: usize) -> Option<Stage> {
        let (mut bits, mut at) = (self.bits, self.written);
        let [literals, distances] = if self.fixed { &FIXED } else { &self.codes };
        let (mut stage, stop) = (Stage::Symbols, if stop < out.len() { stop } else { out.len() });
        while at < stop {
            let symbol = literals.decode(&mut bits, stream, LITERAL_BITS);
            if symbol < END_OF_BLOCK {
                out[at] = symbol as u8;
                at += 1;
                continue;
            }
            let length = match symbol - END_OF_BLOCK {
                0 => {
                    stage = self.after_block();
                    break;
                }
                short @ 1..=8 => short + 2,
                long @ 9..=28 => {
                    let extra = (long - 5) / 4;
                    3 + ((4 + (long - 1) % 4) << extra) + bits.take(stream, extra)
                }
                29 => 258,
                _ => return None,
            };
            let distance = match distances.decode(&mut bits, stream, DISTANCE_BITS) {
                near @ 0..4 => near + 1,
                far @ 4..30 => {
                    let extra = far / 2 - 1;
                    1 + ((2 + far % 2) << extra) + bits.take(stream, extra)
                }
                _ => return None,
            };
            let (end, distance) = (at + length as usize, distance as usize);
            // From before the first byte, `start` wraps past `end`.
            let start = at.wrapping_sub(distance);
            if start > end || end > out.len() {
                return None;
            }
            repeat(&mut out[start..end], distance);
            at = end;
        }
        (self.bits, self.written) = (bits, at);
        Some(stage)
    }

    /// The only symbol that may follow the last byte.
    fn read_end_of_block(&mut self, stream: &[u16]) -> Result<Stage, Damaged> {
        let [literals, _] = if self.fixed { &FIXED } else { &self.codes };
        let symbol = literals.decode(&mut self.bits, stream, LITERAL_BITS);
        (symbol == END_OF_BLOCK).then(|| self.after_block()).ok_or(Damaged)
    }

    fn read_stored(
        &mut self,
        stream: &[u16],
        out: &mut [u8],
        stop: usize,
    ) -> Result<Stage, Damaged> {
        let (from, count) = (self.bits.bytes_read(), self.stored.min(stop - self.written));
        let source = bytemuck::cast_slice(stream).get(from..from + count).ok_or(Damaged)?;
        out.get_mut(self.written..self.written + count).ok_or(Damaged)?.copy_from_slice(source);
        self.bits = Bits::at_byte(stream, from + count);
        self.written += count;
        self.stored -= count;
        Ok(if self.stored == 0 { self.after_block() } else { Stage::Stored })
    }

    #[inline(always)]
    const fn after_block(&self) -> Stage {
        if self.last_block { Stage::Done } else { Stage::Block }
    }
}

/// Fills the rest of `bytes` with their first `distance`, over and over.
#[inline(always)]
#[expect(
    unsafe_code,
    reason = "a map is nearly all matches, and halfwords copy them twice as fast"
)]
fn repeat(bytes: &mut [u8], distance: usize) {
    let core::ops::Range { start, end } = bytes.as_mut_ptr_range();
    let (mut from, mut to) = (start, start.wrapping_add(distance));
    // SAFETY: `to` stays below `end`, and `from` between `start` and `to`. Halfwords are copied only
    // between even addresses. Volatile, so that the loops stay loops and call nothing in ROM.
    unsafe {
        if distance & 1 == 0 && to.wrapping_add(4) < end {
            if to.addr() & 1 == 1 {
                to.write(from.read());
                (from, to) = (from.add(1), to.add(1));
            }
            let last = end.sub(1);
            while to < last {
                to.cast::<u16>().write_volatile(from.cast::<u16>().read_volatile());
                (from, to) = (from.add(2), to.add(2));
            }
        }
        while to < end {
            to.write_volatile(from.read_volatile());
            (from, to) = (from.add(1), to.add(1));
        }
    }
}
