//! What a ROM shows after its replay: whether it reached the desktop's checksum, and at what pace.
//!
//! All of it is spread over frames, so that the CPU still halts in each.

mod card;
mod font;

use destructure_engine::platform::Renderer;
use destructure_engine::platform::cartridge::{PICTURE_FRAMES, Progress, Timing, VERDICT_FRAMES};
use destructure_engine::state::{Checksum, Sink};

use crate::display::Display;
use crate::{clock, start};
pub use card::Card;

const GREEN: u16 = 0x1A03;
const RED: u16 = 0x0C79;

pub struct Verdict {
    pub console: Checksum,
    pub desktop: Checksum,
    pub progress: Progress,
}

impl Verdict {
    /// Shows the last picture and the verdict in turn, for good. `rest` waits for the next frame.
    pub fn show(
        &self,
        card: &mut Card,
        display: &mut Display,
        renderer: &Renderer,
        rest: &mut dyn FnMut(),
    ) -> ! {
        self.write_on(card, rest);
        loop {
            (0..PICTURE_FRAMES).for_each(|_| rest());
            display.hide();
            card.swap_with_video_memory();
            rest();
            display.show_doubled_bitmap();

            (0..VERDICT_FRAMES).for_each(|_| rest());
            display.hide();
            card.swap_with_video_memory();
            rest();
            display.commit(renderer.frame(), renderer.staging());
        }
    }

    fn write_on(&self, card: &mut Card, rest: &mut dyn FnMut()) {
        let (console, desktop) = (self.console.to_bits(), self.desktop.to_bits());
        let timing = match start::timing() {
            Timing::Fast => "FAST 3/1",
            Timing::Slow => "SLOW 4/2",
        };
        rest();
        if console == desktop {
            card.write_banner(GREEN, "CHECKSUM MATCHES");
        } else {
            card.write_banner(RED, "CHECKSUM DIFFERS");
        }
        let lines = [
            format_args!("CONSOLE   {console:08X}"),
            format_args!("DESKTOP   {desktop:08X}"),
            format_args!("TICKS{:>13}", self.progress.tick),
            format_args!("DROPPED{:>11}", self.progress.dropped_frames),
            format_args!("TIMING    {timing}"),
        ];
        for (line, text) in lines.into_iter().enumerate() {
            rest();
            card.write_line(line, text);
        }
    }
}

/// Adds to a checksum, and calls `rest` whenever a frame is nearly over.
pub fn sum_patiently(sum: &mut Checksum, bytes: &[u8], rest: &mut dyn FnMut()) {
    const LAST_LINES: core::ops::Range<u16> = 130..160;
    for some in bytes.chunks(128) {
        if LAST_LINES.contains(&clock::scanline()) {
            rest();
        }
        sum.put(some);
    }
}
