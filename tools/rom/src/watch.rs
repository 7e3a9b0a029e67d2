use std::fmt;

use anyhow::{Context, Result, anyhow, bail};
use destructure_emulator::{Console, Tally};
use destructure_engine::input::Buttons;
use destructure_engine::platform::cartridge::{Progress, Timing};
use destructure_engine::runtime::FRAME_CYCLES;
use destructure_engine::state::Reader;
use destructure_engine::video::{HEIGHT, WIDTH};

use crate::{Heard, Rom};

/// A game's ROM in the emulator, followed tick by tick.
pub struct Running {
    /// The console that it runs on.
    pub console: Console,
    /// How its frames have been spent.
    pub pacing: Pacing,
    /// What it has sent to the sound hardware since the tick before the latest.
    pub heard: Heard,
    progress_address: u32,
    /// The latest tick that it has shown.
    pub(crate) shown: u32,
}

/// What a console made of a tick.
pub(crate) struct Shown {
    pub progress: Progress,
    pub pixels: Vec<u32>,
    pub heard: Heard,
}

/// How a game's frames have been spent.
#[derive(Clone, Debug, Default)]
pub struct Pacing {
    /// Frames until the first tick was on the screen.
    pub boot_frames: u32,
    /// Each frame from then on, with the tick that it showed.
    pub frames: Vec<(u32, Tally)>,
}

impl Running {
    /// A ROM that shows no new tick for this long has hung.
    pub(crate) const PATIENCE_FRAMES: u32 = 300;

    /// Powers on with empty save memory.
    pub fn new(rom: &Rom) -> Result<Self> {
        Self::with_timing(rom, Timing::Fast)
    }

    /// The same, on a cartridge that bears no faster timing than this.
    pub fn with_timing(rom: &Rom, timing: Timing) -> Result<Self> {
        let mut console = Console::new(&rom.bytes)?;
        if timing == Timing::Slow {
            console.slow_the_cartridge();
        }
        Self::on(console, rom)
    }

    /// Follows a console that has this ROM in it and has not yet run.
    pub fn on(console: Console, rom: &Rom) -> Result<Self> {
        let progress_address = rom.progress.context("the ROM is not a game")?;
        let (pacing, heard) = Default::default();
        Ok(Self { console, pacing, heard, progress_address, shown: 0 })
    }

    /// Runs, with these buttons down, until the next tick has been drawn on the screen.
    pub fn next_tick(&mut self, buttons: Buttons) -> Result<Progress> {
        self.heard.begin_tick();
        for _ in 0..Self::PATIENCE_FRAMES {
            let tally = self.console.run_frame(buttons.to_bits());
            if let Some(progress) = self.note_frame(tally)? {
                return Ok(progress);
            }
        }
        Err(self.hung())
    }

    /// Takes a frame that the console has just run. Gives its progress if it showed the next tick.
    pub(crate) fn note_frame(&mut self, tally: Result<Tally>) -> Result<Option<Progress>> {
        self.heard.add_frame(&self.console.log.sent);
        if self.console.log.panicked {
            // The message follows once the panic screen has been drawn.
            (0..Self::PATIENCE_FRAMES).for_each(|_| drop(self.console.run_frame(0)));
            let message = self.console.log.printed.join("\n");
            bail!("the ROM panicked after tick {}: {message}", self.shown);
        }
        let progress = self.progress()?;
        let is_next = progress.tick == self.shown + 1;
        self.shown += u32::from(is_next);
        match self.shown {
            0 => self.pacing.boot_frames += 1,
            tick => self.pacing.frames.push((tick, tally?)),
        }
        Ok(is_next.then_some(progress))
    }

    pub(crate) fn hung(&self) -> anyhow::Error {
        let complaint = self.console.log.complaints.first().map(|it| format!("; mGBA says: {it}"));
        anyhow!("the ROM hung after tick {}{}", self.shown, complaint.unwrap_or_default())
    }

    pub(crate) fn shown(&self, progress: Progress) -> Shown {
        let mut pixels = vec![0; (WIDTH * HEIGHT) as usize];
        self.console.copy_pixels(&mut pixels);
        Shown { progress, pixels, heard: self.heard.clone() }
    }

    /// What the ROM has last put on the screen.
    pub fn progress(&self) -> Result<Progress> {
        Ok(Reader::new(&self.console.read(self.progress_address, size_of::<Progress>())).read()?)
    }

    /// The timing that the ROM has chosen.
    pub fn timing(&self) -> Timing {
        const WAITCNT: u32 = 0x0400_0204;
        Timing::of(self.console.read(WAITCNT, 1)[0].into())
    }

    /// Runs this many ticks of a ROM that holds its own input.
    pub fn play(&mut self, ticks: u32) -> Result<&Pacing> {
        (0..ticks).try_for_each(|_| self.next_tick(Buttons::NONE).map(drop))?;
        Ok(&self.pacing)
    }
}

impl AsMut<Console> for Running {
    fn as_mut(&mut self) -> &mut Console {
        &mut self.console
    }
}

impl Pacing {
    /// The CPU wakes just after vblank begins, so the end of one frame's halt falls in the next.
    const WAKING_CYCLES: u32 = 16;

    /// For each frame in which the CPU never halted, the tick that it was working on.
    pub fn dropped(&self) -> Vec<u32> {
        self.frames
            .iter()
            .filter(|(_, tally)| tally.halted_cycles <= Self::WAKING_CYCLES)
            .map(|(shown, _)| shown + 1)
            .collect()
    }

    /// How many frames before the last tick have shown no new one, though the CPU had time to halt: on
    /// a cable, those spent waiting for another console.
    pub fn waits(&self) -> usize {
        let last = self.frames.last().map_or(0, |&(tick, _)| tick);
        let repeats = self.frames.array_windows().filter(|[a, b]| a.0 == b.0 && b.0 < last);
        repeats.count().saturating_sub(self.dropped().len())
    }

    /// The ticks whose frames were written to while they were being drawn.
    pub fn torn(&self) -> Vec<u32> {
        self.frames
            .iter()
            .filter(|(_, tally)| tally.writes_outside_vblank > 0)
            .map(|&(tick, _)| tick)
            .collect()
    }

    /// The cycles that the CPU worked in an average frame.
    pub fn mean_cycles(&self) -> u32 {
        let total: u64 = self.frames.iter().map(|(_, tally)| u64::from(tally.busy_cycles())).sum();
        total.checked_div(self.frames.len() as u64).unwrap_or(0) as u32
    }

    /// The cycles that the CPU worked in the worst frame.
    pub fn most_cycles(&self) -> u32 {
        self.frames.iter().map(|(_, tally)| tally.busy_cycles()).max().unwrap_or(0)
    }
}

impl fmt::Display for Pacing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let percent = |cycles| f64::from(cycles) * 100.0 / f64::from(FRAME_CYCLES);
        let (mean, most, dropped) =
            (percent(self.mean_cycles()), percent(self.most_cycles()), self.dropped());
        write!(
            f,
            "{mean:.0}% of a frame on average, {most:.0}% at most, {} frames dropped",
            dropped.len()
        )?;
        dropped.first().map_or(Ok(()), |tick| write!(f, " (the first at tick {tick})"))
    }
}
