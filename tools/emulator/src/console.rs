use std::collections::BTreeMap;
use std::ffi::{CStr, c_char, c_int, c_void};
use std::num::NonZeroU32;

use anyhow::{Result, ensure};

use crate::ffi::{Handle, Listener, Shim};
use crate::library;

pub(crate) const HALTED: &str = "the ROM has halted, and nothing can wake it";

/// An emulated console with a cartridge in it.
pub struct Console {
    shim: &'static Shim,
    handle: Handle,
    sampling: bool,
    listening: bool,
    /// What has been heard since power-on.
    pub log: Log,
}

/// How one frame was spent, from the start of a vblank to the start of the next.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Tally {
    /// All of it.
    pub cycles: u32,
    /// The part with the CPU halted. A frame with none is a dropped frame.
    pub halted_cycles: u32,
    /// Changes to video memory and registers while a picture was being drawn.
    pub writes_outside_vblank: u32,
}

/// What the ROM and the emulator have said.
#[derive(Clone, Debug, Default)]
pub struct Log {
    /// The ROM's own lines, from `agb::println!` and from a panic.
    pub printed: Vec<String>,
    /// mGBA's complaints about what the ROM did to the hardware.
    pub complaints: Vec<String>,
    /// Whether the ROM has reported an error of its own: a panic.
    pub panicked: bool,
    /// Cycles by the address of the instruction that took them, while sampling is on.
    ///
    /// One in IWRAM is at the mirror of its address whose number is its word modulo 509.
    pub samples: BTreeMap<u32, u64>,
    /// What was played while listening was on: left and right, 65,536 times a second.
    pub sound: Vec<[i16; 2]>,
    /// The samples that went to the sound hardware in the last frame, for the left and for the right.
    pub sent: [Vec<i8>; 2],
}

impl Tally {
    /// The cycles that the CPU worked.
    pub const fn busy_cycles(self) -> u32 {
        self.cycles.saturating_sub(self.halted_cycles)
    }
}

impl std::ops::AddAssign for Tally {
    fn add_assign(&mut self, more: Self) {
        self.cycles += more.cycles;
        self.halted_cycles += more.halted_cycles;
        self.writes_outside_vblank += more.writes_outside_vblank;
    }
}

impl AsMut<Self> for Console {
    fn as_mut(&mut self) -> &mut Self {
        self
    }
}

impl Console {
    /// Powers on with empty save memory.
    pub fn new(rom: &[u8]) -> Result<Self> {
        Self::with_save(rom, &[])
    }

    /// Powers on with the contents of a `.sav` file.
    pub fn with_save(rom: &[u8], save: &[u8]) -> Result<Self> {
        let shim = library::shim()?;
        // SAFETY: the shim copies both slices.
        let handle = unsafe { (shim.open)(rom.as_ptr(), rom.len(), save.as_ptr(), save.len()) };
        ensure!(!handle.is_null(), "libmgba refused the ROM");
        Ok(Self { shim, handle, sampling: false, listening: false, log: Log::default() })
    }

    /// From now on, the cartridge gives bad data and bad instructions whenever the console waits
    /// for it less than at power-on.
    pub fn slow_the_cartridge(&mut self) {
        // SAFETY: the handle is open.
        unsafe { (self.shim.slow_cartridge)(self.handle) }
    }

    /// Whether to note every instruction's cycles in the log, which is slow.
    pub fn set_sampling(&mut self, sampling: bool) {
        self.sampling = sampling;
    }

    /// Whether to keep the sound in the log.
    pub fn set_listening(&mut self, listening: bool) {
        self.listening = listening;
    }

    /// The save memory: what mGBA would write to a `.sav` file.
    pub fn save(&self) -> Vec<u8> {
        self.read(0x0E00_0000, 32 * 1024)
    }

    /// Runs to the start of the next vblank, with a bit set in `keys` for each one that is down.
    pub fn run_frame(&mut self, keys: u16) -> Result<Tally> {
        self.begin_frame();
        let (tally, ended) = self.run(keys, None);
        ensure!(ended, "{HALTED}");
        Ok(tally)
    }

    pub(crate) fn begin_frame(&mut self) {
        self.log.sent.iter_mut().for_each(Vec::clear);
    }

    /// Runs until the frame ends, a transfer starts or the cycles are up. Says whether the frame has ended.
    pub(crate) fn run(&mut self, keys: u16, most_cycles: Option<NonZeroU32>) -> (Tally, bool) {
        let sample = self.sampling.then_some(on_sample as _);
        let sound = self.listening.then_some(on_sound as _);
        let context = (&raw mut self.log).cast();
        let listener = Listener { context, log: on_log, sample, sound, fifo: on_fifo };
        let (mut tally, cycles) = (Tally::default(), most_cycles.map_or(0, NonZeroU32::get));
        // SAFETY: the handle is open, and the log is not otherwise touched during the call.
        let ended =
            unsafe { (self.shim.run)(self.handle, keys.into(), cycles, &listener, &mut tally) };
        (tally, ended)
    }

    /// SIOCNT, and the word that it would send.
    pub(crate) fn serial(&self) -> (u16, u16) {
        // SAFETY: the handle is open.
        let both = unsafe { (self.shim.serial)(self.handle) };
        (both as u16, (both >> 16) as u16)
    }

    /// Sets the bits of SIOCNT that a cable drives. With `words`, a transfer has just ended.
    pub(crate) fn set_serial(&mut self, status: u16, words: Option<&[u16; 4]>) {
        // SAFETY: the handle is open.
        unsafe { (self.shim.set_serial)(self.handle, status, words) }
    }

    /// Copies the last picture, as `0xRRGGBB`.
    ///
    /// # Panics
    ///
    /// Unless there is room for exactly 240×160 pixels.
    pub fn copy_pixels(&self, pixels: &mut [u32]) {
        assert_eq!(pixels.len(), 240 * 160);
        // SAFETY: the handle is open, and the length was checked.
        unsafe { (self.shim.pixels)(self.handle, pixels.as_mut_ptr()) }
    }

    /// Reads memory, with no effect on the console.
    pub fn read(&self, address: u32, count: usize) -> Vec<u8> {
        let mut bytes = vec![0; count];
        // SAFETY: the handle is open, and `bytes` holds `count`.
        unsafe { (self.shim.read)(self.handle, address, bytes.as_mut_ptr(), count) };
        bytes
    }

    /// Writes whole halfwords of memory.
    pub fn write(&mut self, address: u32, bytes: &[u8]) {
        // SAFETY: the handle is open, and the shim reads only the slice.
        unsafe { (self.shim.write)(self.handle, address, bytes.as_ptr(), bytes.len()) }
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        // SAFETY: the handle is open, and is not used again.
        unsafe { (self.shim.close)(self.handle) }
    }
}

unsafe extern "C" fn on_log(
    log: *mut c_void,
    category: *const c_char,
    level: c_int,
    text: *const c_char,
) {
    const ERRORS: c_int = 0x01 | 0x02;
    const COMPLAINTS: c_int = ERRORS | 0x04 | 0x40;
    /// A ROM that has gone astray complains on every instruction.
    const MOST_COMPLAINTS: usize = 100;

    // SAFETY: the shim passes `run`'s context and two C strings.
    let (log, category, text) =
        unsafe { (&mut *log.cast::<Log>(), CStr::from_ptr(category), CStr::from_ptr(text)) };
    let text = text.to_string_lossy().into_owned();
    if category == c"gba.debug" {
        log.panicked |= level & ERRORS != 0;
        log.printed.push(text);
    } else if level & COMPLAINTS != 0 && log.complaints.len() < MOST_COMPLAINTS {
        log.complaints.push(text);
    }
}

unsafe extern "C" fn on_sample(log: *mut c_void, address: u32, cycles: u32) {
    // SAFETY: the shim passes `run`'s context.
    let log = unsafe { &mut *log.cast::<Log>() };
    *log.samples.entry(address).or_default() += u64::from(cycles);
}

unsafe extern "C" fn on_sound(log: *mut c_void, left: i16, right: i16) {
    // SAFETY: the shim passes `run`'s context.
    unsafe { &mut *log.cast::<Log>() }.sound.push([left, right]);
}

unsafe extern "C" fn on_fifo(log: *mut c_void, is_right: bool, samples: u32) {
    // SAFETY: the shim passes `run`'s context.
    let log = unsafe { &mut *log.cast::<Log>() };
    log.sent[usize::from(is_right)].extend(samples.to_le_bytes().map(u8::cast_signed));
}
