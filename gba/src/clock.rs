//! Counts the CPU's cycles on hardware timers 2 and 3. The speaker has timer 0.

const LOW: *mut u16 = 0x0400_0108 as _;
const HIGH: *mut u16 = 0x0400_010C as _;
const ENABLE: u32 = 1 << 23;
const CASCADE: u32 = 1 << 18;

/// Starts the count.
pub fn start() {
    // SAFETY: these are the timers' registers, each a reload value and then the control bits.
    unsafe {
        HIGH.cast::<u32>().write_volatile(ENABLE | CASCADE);
        LOW.cast::<u32>().write_volatile(ENABLE);
    }
}

/// Cycles since [`start`]. It wraps after 256 seconds.
#[inline]
pub fn now() -> u32 {
    loop {
        // SAFETY: reading a timer has no effect.
        let (high, low, again) =
            unsafe { (HIGH.read_volatile(), LOW.read_volatile(), HIGH.read_volatile()) };
        if high == again {
            return u32::from(high) << 16 | u32::from(low);
        }
    }
}

/// Cycles since an earlier [`now`].
#[inline]
pub fn since(earlier: u32) -> u32 {
    now().wrapping_sub(earlier)
}

/// The line that is being drawn. Those of vblank are 160 to 227.
#[inline(always)]
pub fn scanline() -> u16 {
    const VCOUNT: *const u16 = 0x0400_0006 as _;
    // SAFETY: reading it has no effect.
    unsafe { VCOUNT.read_volatile() }
}

/// Halts the CPU until the next vblank begins.
pub fn wait_for_vblank() {
    /// Another interrupt may hold the CPU up for a few lines.
    const START: core::ops::Range<u16> = 160..168;
    loop {
        // A fresh handle, because an old one returns at once if it has missed a vblank.
        agb::interrupt::VBlank::get().wait_for_vblank();
        // If the vblank comes just as the BIOS is about to halt, it sleeps on until the next
        // interrupt of any kind, and then returns in mid-picture.
        if START.contains(&scanline()) {
            return;
        }
    }
}
