//! Has DMA copy a frame's [`LineTable`]s to the hardware, a line in each hblank.
//!
//! A channel does not go back to the start of its table by itself. An interrupt sends it back on every
//! vblank, so the picture holds still when a frame is late.

use agb::interrupt::{Interrupt, InterruptHandler, add_interrupt_handler};
use destructure_engine::platform::frame::{Frame, LINES, LineTable, LineTarget};

use crate::clock;
use crate::dma::{Channel, EACH_HBLANK, WORDS};

const IO: usize = 0x0400_0000;
const BACKDROP: usize = 0x0500_0000;
/// A line takes at most 100 cycles, and the speaker's channels can wait for over 14,000.
const CHANNELS: [Channel; 2] = [Channel::ZERO, Channel::THREE];

/// A table, as a channel takes it.
#[derive(Clone, Copy)]
struct Transfer {
    source: usize,
    /// 0 if there is no table.
    line_bytes: usize,
    target: usize,
    count_and_control: u32,
}

/// Those that the interrupt is to restart. It is read only in that interrupt, and written only just
/// after one.
static mut RUNNING: [Transfer; 2] = [Transfer::NONE; 2];

pub struct LineTables {
    shown: [Option<LineTable>; 2],
    /// Only while there are tables, so that other frames pay nothing.
    interrupt: Option<InterruptHandler>,
}

impl LineTables {
    pub const fn new() -> Self {
        Self { shown: [None; 2], interrupt: None }
    }

    /// Whether a commit has to stop the channels and start them again. The interrupt has already
    /// started a table that stays, unless its channel is needed or its first line is written over.
    #[inline(always)]
    pub fn are_in_the_way(&self, frame: &Frame) -> bool {
        match (&self.shown, &frame.line_tables) {
            ([None, _], [None, _]) => false,
            ([shown, None], [next, None]) => {
                shown != next
                    || frame.palettes.changed & 1 != 0
                    || frame.registers.has_affine_layer()
            }
            _ => true,
        }
    }

    /// Frees channel 3, at the start of vblank. Says whether the next tables have other targets.
    #[inline(always)]
    pub fn stop(&mut self, next: &[Option<LineTable>; 2]) -> bool {
        CHANNELS.into_iter().for_each(Channel::stop);
        self.shown
            .iter()
            .zip(next)
            .any(|(old, new)| old.map(|it| it.target) != new.map(|it| it.target))
    }

    /// Starts the tables, once channel 3 has made the frame's other copies.
    #[inline(never)]
    pub fn start(&mut self, tables: &[Option<LineTable>; 2], staging: &[u16]) {
        self.shown = *tables;
        let running = &raw mut RUNNING;
        // SAFETY: the next interrupt is a frame away.
        for (place, table) in unsafe { &mut *running }.iter_mut().zip(tables) {
            match table.and_then(|table| Transfer::of(table, staging)) {
                Some(transfer) => *place = transfer,
                None => place.line_bytes = 0,
            }
        }
        if tables[0].is_none() {
            self.interrupt = None;
        } else if self.interrupt.is_none() {
            // SAFETY: the handler allocates nothing.
            self.interrupt =
                Some(unsafe { add_interrupt_handler(Interrupt::VBlank, |_| restart(0)) });
        }
        restart(next_line());
    }
}

impl Transfer {
    const NONE: Self = Self { source: 0, line_bytes: 0, target: 0, count_and_control: 0 };

    /// Copies a line, and has the rest follow. With no table, it leaves the channel alone.
    #[inline(always)]
    fn start(&self, channel: Channel, line: usize) {
        let Self { source, line_bytes: line_bytes @ 1.., target, count_and_control } = *self else {
            return;
        };
        let source = source + line * line_bytes;
        channel.stop();
        // SAFETY: the table was checked, and the engine keeps it until another frame is committed. The
        // first copy has begun by the time that the channel is written again, and the CPU waits for it.
        unsafe {
            channel.start(source, target, count_and_control);
            core::arch::asm!("nop", "nop", options(nomem, nostack, preserves_flags));
            channel.start(source + line_bytes, target, count_and_control | EACH_HBLANK);
        }
    }

    #[inline(always)]
    fn of(LineTable { source, target }: LineTable, staging: &[u16]) -> Option<Self> {
        let table = staging.get(source as usize..)?.get(..(LINES + 1) * target.halfwords())?;
        let (address, count_and_control) = match target {
            LineTarget::Registers { words: 0, .. } => return None,
            LineTarget::Registers { first, words } => {
                (IO + usize::from(first), WORDS | u32::from(words))
            }
            LineTarget::Backdrop => (BACKDROP, 1),
        };
        let (source, line_bytes) = (table.as_ptr().expose_provenance(), 2 * target.halfwords());
        Some(Self { source, line_bytes, target: address, count_and_control })
    }
}

/// The line that a table starts from: the first, unless work has run on into the picture.
fn next_line() -> usize {
    Some(usize::from(clock::scanline())).filter(|&line| line < LINES).unwrap_or(0)
}

fn restart(line: usize) {
    let running = &raw const RUNNING;
    // SAFETY: nothing writes it meanwhile.
    for (channel, transfer) in CHANNELS.into_iter().zip(unsafe { &*running }) {
        transfer.start(channel, line);
    }
}
