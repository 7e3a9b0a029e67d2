//! Moves words over the link cable, in multi-play mode (GBATEK, "SIO Multi-Player Mode").
//!
//! No timer is free, so the parent starts transfers on certain lines of the picture. A handler of our
//! own comes before agb's, which would take several times as long for each word.

use core::mem::MaybeUninit;

use destructure_engine::input::Player;
use destructure_engine::platform::cable::{Transfer, WORDS_PER_FRAME, Words};
use destructure_macros::resident_kernel;

use crate::dma::fence;

const DISPSTAT: *mut u16 = 0x0400_0004 as _;
/// Its high byte: the line that interrupts.
const WANTED_LINE: *mut u8 = 0x0400_0005 as _;
const SIOMULTI: *const u32 = 0x0400_0120 as _;
const SIOCNT: *mut u16 = 0x0400_0128 as _;
const SIOMLT_SEND: *mut u16 = 0x0400_012A as _;
const RCNT: *mut u16 = 0x0400_0134 as _;
const IE: *mut u16 = 0x0400_0200 as _;
const IF: *mut u16 = 0x0400_0202 as _;
const IME: *mut u16 = 0x0400_0208 as _;
/// The BIOS's pointer to the handler.
const HANDLER: *mut unsafe extern "C" fn() = 0x0300_7FFC as _;

/// In SIOCNT: multi-play at 115,200 bits a second, with an interrupt.
const MODE: u16 = 0x6003;
const IS_CHILD: u16 = 1 << 2;
const ALL_READY: u16 = 1 << 3;
const FAILED: u16 = 1 << 6;
const BUSY: u16 = 1 << 7;
/// In IE and IF.
const LINE_INTERRUPT: u16 = 1 << 2;
const SERIAL_INTERRUPT: u16 = 1 << 7;
/// In DISPSTAT.
const INTERRUPTS_ON_LINE: u16 = 1 << 5;

const LINES: u32 = 228;
/// Just after a frame's words are usually given.
const FIRST_LINE: u8 = 180;
/// Transfers that may wait to be read. Any more are lost, which the protocol bears.
const KEPT: usize = 8;

/// How often a console starts a transfer, if it is the parent.
#[derive(Clone, Copy)]
pub enum Pace {
    /// Never, as it is known to be a child.
    Guest = 0,
    Play = LINES as isize / WORDS_PER_FRAME as isize,
    /// A transfer among four takes nearly ten lines.
    Bulk = 12,
}

/// What the handler shares with the game's loop.
#[repr(C)]
struct Shared {
    sending: Words,
    /// How many of those have gone, and how many transfers have come. Both wrap.
    sent: u8,
    received: u8,
    lines_apart: u8,
    transfers: [Transfer; KEPT],
}

#[unsafe(link_section = ".bss.serial")]
static mut SHARED: MaybeUninit<Shared> = MaybeUninit::zeroed();

/// The serial port. Unless it is closed, it goes on sending its last words.
pub struct Port {
    read: u8,
}

impl Port {
    pub fn open(pace: Pace) -> Self {
        let (on_line, interrupts) = match pace {
            Pace::Guest => (0, SERIAL_INTERRUPT),
            _ => (INTERRUPTS_ON_LINE, SERIAL_INTERRUPT | LINE_INTERRUPT),
        };
        // SAFETY: these are the port's registers and its interrupts, and the handler passes others on.
        without_interrupts(|shared| unsafe {
            shared.lines_apart = pace as u8;
            RCNT.write_volatile(0);
            // In the middle of a transfer, which this would end, it is in that mode already.
            if SIOCNT.read_volatile() & MODE != MODE {
                SIOMLT_SEND.write_volatile(0);
                SIOCNT.write_volatile(MODE);
            }
            HANDLER.write_volatile(on_interrupt);
            DISPSTAT.write_volatile(DISPSTAT.read_volatile() & !INTERRUPTS_ON_LINE | on_line);
            WANTED_LINE.write_volatile(FIRST_LINE);
            IE.write_volatile(IE.read_volatile() | interrupts);
            Self { read: shared.received }
        })
    }

    /// Lends each transfer since the last call. True if there was any.
    #[inline]
    pub fn receive(&mut self, mut take: impl FnMut(&Transfer)) -> bool {
        // SAFETY: a byte is read whole.
        let received = unsafe { (&raw const (*shared()).received).read_volatile() };
        // The oldest places are the next to be written.
        let count = received.wrapping_sub(self.read).min(KEPT as u8 - 2);
        self.read = received;
        fence();
        let first = usize::from(received.wrapping_sub(count));
        for place in first..first + usize::from(count) {
            // SAFETY: the handler is writing another place.
            take(unsafe { &(*shared()).transfers[place % KEPT] });
        }
        count > 0
    }

    /// Sends these from the next transfer on, in turn and over and over.
    #[inline]
    pub fn send(&mut self, words: Words) {
        // SAFETY: the register is left alone while it is being sent.
        without_interrupts(|shared| unsafe {
            (shared.sending, shared.sent) = (words, 0);
            if SIOCNT.read_volatile() & BUSY == 0 {
                shared.load_next_word();
            }
        });
    }

    /// Falls silent. The port stays in its mode, so that consoles further along the cable are reached.
    pub fn close(&mut self) {
        self.send(Words::default());
        // SAFETY: this undoes `open`.
        without_interrupts(|_| unsafe {
            SIOMLT_SEND.write_volatile(0);
            IE.write_volatile(IE.read_volatile() & !(SERIAL_INTERRUPT | LINE_INTERRUPT));
            HANDLER.write_volatile(InterruptHandler);
        });
    }
}

impl Shared {
    #[inline(always)]
    fn keep_transfer(&mut self, control: u16) {
        // SAFETY: reading them has no effect.
        let words = unsafe { [SIOMULTI.read_volatile(), SIOMULTI.add(1).read_volatile()] };
        let (own, words) = (Player::ALL[usize::from(control >> 4) % 4], bytemuck::must_cast(words));
        self.transfers[usize::from(self.received) % KEPT] = Transfer { own, words };
        self.received = self.received.wrapping_add(u8::from(control & FAILED == 0));
    }

    #[inline(always)]
    fn load_next_word(&mut self) {
        // SAFETY: it only says what the next transfer is to carry.
        unsafe {
            SIOMLT_SEND.write_volatile(self.sending[usize::from(self.sent) % WORDS_PER_FRAME])
        };
        self.sent = self.sent.wrapping_add(1);
    }
}

#[inline(always)]
fn shared() -> *mut Shared {
    (&raw mut SHARED).cast()
}

#[inline(always)]
fn without_interrupts<T>(work: impl FnOnce(&mut Shared) -> T) -> T {
    // SAFETY: with IME off the handler cannot run, and nothing else has the static.
    unsafe {
        IME.write_volatile(0);
        fence();
        let result = work(&mut *shared());
        fence();
        IME.write_volatile(1);
        result
    }
}

unsafe extern "C" {
    /// agb's.
    fn InterruptHandler();
}

/// Serves the port's interrupts, and passes on any others. The BIOS calls it as ARM code, with 136 bytes
/// of stack.
#[resident_kernel]
unsafe extern "C" fn on_interrupt() {
    // SAFETY: the game's loop holds the static only with interrupts off, and these are the port's
    // registers. agb's handler is called as the BIOS would call it.
    unsafe {
        let (shared, waiting) = (&mut *shared(), IE.read_volatile() & IF.read_volatile());
        IF.write_volatile(waiting & (SERIAL_INTERRUPT | LINE_INTERRUPT));
        let control = SIOCNT.read_volatile();
        if waiting & SERIAL_INTERRUPT != 0 {
            shared.keep_transfer(control);
            shared.load_next_word();
        }
        if waiting & LINE_INTERRUPT != 0 {
            let line = u32::from(WANTED_LINE.read_volatile()) + u32::from(shared.lines_apart);
            WANTED_LINE.write_volatile(line.checked_sub(LINES).unwrap_or(line) as u8);
            if control & (IS_CHILD | ALL_READY | BUSY) == ALL_READY {
                SIOCNT.write_volatile(MODE | BUSY);
            }
        }
        if waiting & !(SERIAL_INTERRUPT | LINE_INTERRUPT) != 0 {
            InterruptHandler();
        }
    }
}
