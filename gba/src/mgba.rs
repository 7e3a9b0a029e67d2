//! mGBA's debug port, which writes lines to its log. A console ignores it.

use core::fmt;

const TEXT: *mut u8 = 0x04FF_F600 as _;
const TEXT_BYTES: usize = 255;
const SEND: *mut u16 = 0x04FF_F700 as _;
const ENABLE: *mut u16 = 0x04FF_F780 as _;

/// A warning, as mGBA shows nothing below that unless it is asked to.
const LEVEL: u16 = 2;

/// A line, which is sent when it is dropped. A long one is cut.
pub struct Line {
    length: usize,
}

impl Line {
    pub fn new() -> Self {
        // SAFETY: only mGBA has anything at this address.
        unsafe { ENABLE.write_volatile(0xC0DE) };
        Self { length: 0 }
    }

    pub fn push(&mut self, bytes: &[u8]) {
        for &byte in bytes.iter().take(TEXT_BYTES - self.length) {
            // SAFETY: as above, and it is within the port's buffer.
            unsafe { TEXT.add(self.length).write_volatile(byte) };
            self.length += 1;
        }
    }
}

impl fmt::Write for Line {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push(text.as_bytes());
        Ok(())
    }
}

impl Drop for Line {
    fn drop(&mut self) {
        // SAFETY: as above.
        unsafe { SEND.write_volatile(0x100 | LEVEL) };
    }
}
