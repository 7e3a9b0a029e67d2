//! The DMA channels. The display has 0 and 3, and the speaker 1 and 2.

/// Copies words, and not halfwords.
pub const WORDS: u32 = 1 << 26;
/// Copies to the same place again on each hblank, and goes on through the source.
pub const EACH_HBLANK: u32 = 2 << 28 | 1 << 25 | 3 << 21;
/// Copies four words to a sound FIFO whenever it asks.
pub const TO_FIFO: u32 = 3 << 28 | WORDS | 1 << 25 | 2 << 21 | 4;
/// Copies the same source again and again.
pub const FIXED_SOURCE: u32 = 2 << 23;
const ENABLE: u32 = 1 << 31;

/// A channel's registers: its source, its target, and its count and control.
#[derive(Clone, Copy)]
pub struct Channel(*mut u32);

impl Channel {
    /// It comes before the speaker's, and cannot read the cartridge.
    pub const ZERO: Self = Self(0x0400_00B0 as _);
    /// These two can feed the sound FIFOs.
    pub const ONE: Self = Self(0x0400_00BC as _);
    pub const TWO: Self = Self(0x0400_00C8 as _);
    /// The one for plain copies.
    pub const THREE: Self = Self(0x0400_00D4 as _);

    /// Starts to copy `count` halfwords, or words, which must not be zero.
    ///
    /// # Safety
    ///
    /// The channel must be stopped. Both ends must be valid and aligned for all that it will copy.
    #[inline(always)]
    pub unsafe fn start(self, source: usize, target: usize, count_and_control: u32) {
        fence();
        // SAFETY: the caller's promise.
        unsafe {
            self.0.write_volatile(source as u32);
            self.0.add(1).write_volatile(target as u32);
            self.0.add(2).write_volatile(ENABLE | count_and_control);
        }
        fence();
    }

    #[inline(always)]
    pub fn stop(self) {
        // SAFETY: a channel that is stopped touches no memory.
        unsafe { self.0.add(2).write_volatile(0) };
    }
}

/// Keeps the compiler from moving any use of memory past it. `compiler_fence` would be a call.
#[inline(always)]
pub fn fence() {
    // SAFETY: it is no instruction at all.
    unsafe { core::arch::asm!("", options(nostack, preserves_flags)) };
}

/// Copies `count` halfwords, or words, on channel 3. The CPU stands still until it is done.
///
/// # Safety
///
/// As for [`Channel::start`].
#[inline(always)]
pub unsafe fn copy<T>(source: *const T, target: usize, count: usize, control: u32) {
    // To the hardware, a count of zero means the most it can.
    if count != 0 {
        // SAFETY: the caller's promise.
        unsafe { Channel::THREE.start(source.expose_provenance(), target, control | count as u32) };
    }
}

/// Sets words to zero.
///
/// # Safety
///
/// As for [`copy`].
pub unsafe fn clear(target: usize, words: usize) {
    // SAFETY: the caller's promise. The first word is the source of the rest: a constant would be in
    // the cartridge, where DMA cannot keep to one address.
    unsafe {
        (target as *mut u32).write_volatile(0);
        copy(target as *const u32, target, words, WORDS | FIXED_SOURCE);
    }
}
