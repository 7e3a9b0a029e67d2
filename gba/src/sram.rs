//! The cartridge's battery-backed memory.

use alloc::boxed::Box;

use destructure_engine::save::Save;
use destructure_macros::{optional, resident_kernel};
use destructure_save::{BYTES, Memory, Vault};

const START: *mut u8 = 0x0E00_0000 as _;

/// Flash carts and emulators search a ROM for this, at a multiple of four, to choose its memory.
static MARKER: [u32; 3] =
    [u32::from_le_bytes(*b"SRAM"), u32::from_le_bytes(*b"_V11"), u32::from_le_bytes(*b"3\0\0\0")];

/// A [`Vault`], for code that must not keep it in the ROM by naming it.
pub trait KeepSave {
    /// As [`Vault::keep`].
    fn keep(&mut self, save: &Save, spare_cycles: u32);
}

impl KeepSave for Vault<Sram> {
    fn keep(&mut self, save: &Save, spare_cycles: u32) {
        Vault::keep(self, save, spare_cycles);
    }
}

type Opened = (Option<Box<dyn KeepSave>>, Save);

/// Opens the memory and gives the save in it, unless the game never loads or stores one.
pub fn open_if_used() -> Opened {
    fn open() -> Opened {
        let (vault, save) = Vault::open(Sram::take());
        (Some(Box::new(vault)), save)
    }
    optional!(save: fn() -> Opened = open).map(|open| open()).unwrap_or_default()
}

/// The memory.
pub struct Sram(());

impl Sram {
    /// Takes the hardware.
    pub fn take() -> Self {
        const WAITCNT: *mut u16 = 0x0400_0204 as _;
        const SLOWEST_SRAM: u16 = 0b11;
        core::hint::black_box(&MARKER);
        // SAFETY: this changes only how long the console waits for the save memory.
        unsafe { WAITCNT.write_volatile(WAITCNT.read_volatile() | SLOWEST_SRAM) };
        Self(())
    }
}

impl Memory for Sram {
    fn read(&self, at: usize, bytes: &mut [u8]) {
        // SAFETY: `bytes` is ours, and the memory repeats beyond its end.
        unsafe { copy(START.add(at % BYTES), bytes.as_mut_ptr(), bytes.len()) }
    }

    fn write(&mut self, at: usize, bytes: &[u8]) {
        // SAFETY: as for reading.
        unsafe { copy(bytes.as_ptr(), START.add(at % BYTES), bytes.len()) }
    }
}

/// A byte at a time, as the bus is a byte wide; and from IWRAM, as the ROM shares that bus.
///
/// # Safety
///
/// Both ends must be valid for that many.
#[resident_kernel]
unsafe fn copy(from: *const u8, to: *mut u8, count: usize) {
    // SAFETY: the caller's promise.
    unsafe {
        core::arch::asm!(
            "2: subs {count}, #1",
            "ldrbhs {byte}, [{from}], #1",
            "strbhs {byte}, [{to}], #1",
            "bhi 2b",
            from = inout(reg) from => _,
            to = inout(reg) to => _,
            count = inout(reg) count => _,
            byte = out(reg) _,
            options(nostack),
        );
    }
}
