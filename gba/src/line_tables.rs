//! Has DMA copy a frame's [`LineTable`]s to the hardware, a line in each hblank.
//!
//! A channel does not go back to the start of its table by itself. An interrupt sends it back on every
//! vblank, so the picture holds still when a frame is late.

use agb::interrupt::{Interrupt, InterruptHandler, add_interrupt_handler};
use destructure_engine::platform::frame::{LINES, LineTable, LineTarget};

use crate::dma::{Channel, EACH_HBLANK, WORDS};

const IO: usize = 0x0400_0000;
const BACKDROP: usize = 0x0500_0000;
/// The longer table is on channel 3, which gives way to the mixer's.
const CHANNELS: [Channel; 2] = [Channel::THREE, Channel::ZERO];

/// A table, as a channel takes it.
#[derive(Clone, Copy)]
struct Transfer {
    source: usize,
    line_bytes: usize,
    target: usize,
    count_and_control: u32,
}

/// Those that the interrupt is to restart.
static mut RUNNING: [Option<Transfer>; 2] = [None; 2];

pub struct LineTables {
    targets: [Option<LineTarget>; 2],
    /// Only while there are tables, so that other frames pay nothing.
    interrupt: Option<InterruptHandler>,
}

impl LineTables {
    pub const fn new() -> Self {
        Self { targets: [None; 2], interrupt: None }
    }

    #[inline(always)]
    pub const fn are_running(&self) -> bool {
        self.interrupt.is_some()
    }

    /// Frees the channels, at the start of vblank. Says whether the next tables have other targets.
    #[inline(never)]
    pub fn stop(&mut self, next: &[Option<LineTable>; 2]) -> bool {
        set_running([None; 2]);
        CHANNELS.into_iter().for_each(Channel::stop);
        let targets = next.map(|table| Some(table?.target));
        core::mem::replace(&mut self.targets, targets) != targets
    }

    /// Starts the tables, once channel 3 has made the frame's other copies.
    #[inline(never)]
    pub fn start(&mut self, tables: &[Option<LineTable>; 2], staging: &[u16]) {
        let transfers = tables.map(|table| Transfer::of(table?, staging));
        if let [None, None] = transfers {
            self.interrupt = None;
            return;
        }
        // SAFETY: the handler allocates nothing.
        self.interrupt.get_or_insert_with(|| unsafe {
            add_interrupt_handler(Interrupt::VBlank, |_| restart())
        });
        set_running(transfers);
        restart();
    }
}

impl Transfer {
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

#[inline(always)]
fn set_running(transfers: [Option<Transfer>; 2]) {
    // SAFETY: this is called just after a vblank's interrupt, long before the next.
    unsafe { (&raw mut RUNNING).write_volatile(transfers) };
}

/// Copies each table's first line, and has the rest follow.
fn restart() {
    let running = &raw const RUNNING;
    // SAFETY: as in `set_running`.
    for (channel, transfer) in CHANNELS.into_iter().zip(unsafe { &*running }) {
        let Some(Transfer { source, line_bytes, target, count_and_control }) = *transfer else {
            continue;
        };
        channel.stop();
        // SAFETY: the table was checked, and the engine keeps it until another frame is committed. The
        // first copy has begun by the time that the channel is written again, and the CPU waits for it.
        unsafe {
            channel.start(source, target, count_and_control);
            core::arch::asm!("nop", "nop", options(nomem, nostack, preserves_flags));
            channel.start(source + line_bytes, target, count_and_control | EACH_HBLANK);
        }
    }
}
