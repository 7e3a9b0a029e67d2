//! Reads a deflate stream bit by bit.

/// A place in a stream that is read from the lowest bit up. Past the end it reads zeros.
#[derive(Clone, Copy)]
pub struct Bits {
    buffer: u32,
    /// How many bits of `buffer` are unread.
    count: u32,
    /// The next halfword to go into `buffer`: the cartridge's bus is that wide.
    next: usize,
}

impl Bits {
    pub const START: Self = Self { buffer: 0, count: 0, next: 0 };

    pub fn at_byte(stream: &[u16], byte: usize) -> Self {
        let mut bits = Self { next: byte / 2, ..Self::START };
        bits.take(stream, byte as u32 % 2 * 8);
        bits
    }

    /// At least the next 16 bits, which stay unread.
    #[inline(always)]
    pub fn peek(&mut self, stream: &[u16]) -> u32 {
        if self.count < 16 {
            if self.next < stream.len() {
                self.buffer |= (stream[self.next] as u32) << self.count;
            }
            self.next += 1;
            self.count += 16;
        }
        self.buffer
    }

    /// Passes over bits that [`peek`](Self::peek) has shown.
    #[inline(always)]
    pub fn skip(&mut self, count: u32) {
        self.buffer >>= count;
        self.count -= count;
    }

    /// Reads up to 16 bits.
    #[inline(always)]
    pub fn take(&mut self, stream: &[u16], count: u32) -> u32 {
        let value = self.peek(stream) & !(u32::MAX << count);
        self.skip(count);
        value
    }

    pub fn skip_to_byte(&mut self) {
        self.skip(self.count % 8);
    }

    /// How many bytes have been read, whole or in part.
    pub const fn bytes_read(&self) -> usize {
        self.next * 2 - self.count as usize / 8
    }
}
