//! The console as a [`Platform`].

use alloc::boxed::Box;
use core::borrow::BorrowMut;

use destructure_engine::assets::Pack;
use destructure_engine::audio::Audio;
use destructure_engine::input::Player;
use destructure_engine::platform::cartridge::{DUMP_PREFIX, Progress};
use destructure_engine::platform::named::Callback;
use destructure_engine::platform::{AudioAccess, Hot, Platform, Renderer};
use destructure_engine::profile::scoped;
use destructure_engine::runtime::{FRAME_CYCLES, Game, Simulation};
use destructure_engine::save::{AnySlots, Save};
use destructure_engine::state::Checksum;

use crate::display::Display;
use crate::mgba::Line;
use crate::speaker::{self, PlaySound};
use crate::sram::KeepSave;
use crate::verdict::{Card, Verdict, sum_patiently};
use crate::{cartridge, clock, start};

/// Background streaming stops this far into a frame.
const STREAM_UNTIL: u32 = FRAME_CYCLES / 10 * 7;

/// A game's state, with its bodies' hot data in IWRAM.
pub type State<G> = Simulation<G, &'static mut Hot<G>>;

pub struct Console {
    pub viewer: Player,
    display: Display,
    /// These two are `None` for a game that never plays a sound, or never saves.
    speaker: Option<&'static mut dyn PlaySound>,
    save_memory: Option<Box<dyn KeepSave>>,
    /// The clock at the last vblank.
    frame_start: u32,
    progress: Progress,
    wants_checksums: bool,
}

impl Console {
    /// Takes the speaker and the clock, and waits for a frame to begin.
    #[inline]
    pub fn start(display: Display, save_memory: Option<Box<dyn KeepSave>>) -> Self {
        let (viewer, speaker) = (Player::One, speaker::take_if_used());
        let (progress, wants_checksums) = (Progress::default(), cartridge::wants_checksums());
        clock::start();
        clock::wait_for_vblank();
        let frame_start = clock::now();
        Self { viewer, display, speaker, save_memory, frame_start, progress, wants_checksums }
    }

    /// Lets a frame go by with the picture as it is.
    pub fn wait(&mut self) {
        clock::wait_for_vblank();
        self.frame_start = clock::now();
    }

    /// Starts afresh, once all that the game has saved is written.
    #[inline(never)]
    pub fn reset<G: Game>(&mut self, simulation: &State<G>) -> ! {
        if let Some(memory) = &mut self.save_memory {
            memory.keep(simulation.save(), u32::MAX);
            if let Some(slots) = simulation.game().save_slots() {
                memory.write_slots(slots);
            }
        }
        start::restart()
    }

    /// Holds the last picture in silence, with a verdict if the ROM knows the desktop's checksum.
    #[inline(never)]
    pub fn end_replay<G: Game>(
        &mut self,
        simulation: &'static mut State<G>,
        renderer: &Renderer,
    ) -> ! {
        static SILENCE: Audio = Audio::SILENCE;
        let (speaker, pack) = (&mut self.speaker, simulation.pack());
        let rest = &mut || {
            speaker.iter_mut().for_each(|speaker| speaker.play(&SILENCE, &pack));
            clock::wait_for_vblank();
        };
        let Some(desktop) = cartridge::final_checksum() else {
            loop {
                rest();
            }
        };
        rest();
        let mut console = Checksum::EMPTY;
        simulation.write(&mut Callback(&mut |bytes| sum_patiently(&mut console, bytes, rest)));
        let verdict = Verdict { console, desktop, progress: self.progress };
        rest();
        verdict.show(Card::in_place_of(simulation), &mut self.display, renderer, rest)
    }
}

impl Platform for Console {
    #[inline]
    fn viewer(&self) -> Player {
        self.viewer
    }

    #[inline]
    fn play_sound(&mut self, audio: &Audio, pack: &Pack) {
        if let Some(speaker) = &mut self.speaker {
            speaker.play(audio, pack);
        }
    }

    #[inline]
    fn keep_save(&mut self, save: &Save) {
        if let Some(memory) = &mut self.save_memory {
            memory.keep(save, FRAME_CYCLES.saturating_sub(clock::since(self.frame_start)));
        }
    }

    #[inline]
    fn keep_slots(&mut self, slots: &dyn AnySlots) {
        if let Some(memory) = &mut self.save_memory {
            let frame_start = self.frame_start;
            memory.keep_slots(slots, &|| FRAME_CYCLES.saturating_sub(clock::since(frame_start)));
        }
    }

    #[inline]
    fn spare_cycles(&mut self) -> u32 {
        STREAM_UNTIL.saturating_sub(clock::since(self.frame_start))
    }

    #[inline]
    fn show<G: Game, H: BorrowMut<Hot<G>>>(
        &mut self,
        shown: &Simulation<G, H>,
        renderer: &Renderer,
    ) {
        self.progress.tick = shown.ticks();
        if self.wants_checksums {
            self.progress.checksum = shown.checksum().to_bits();
            if shown.ticks() == cartridge::dump_tick() {
                shown.write(&mut Callback(&mut dump));
            }
        }
        clock::wait_for_vblank();
        let last_start = core::mem::replace(&mut self.frame_start, clock::now());
        scoped("commit", || self.display.commit(renderer.frame(), renderer.staging()));
        // To the nearest frame, as an interrupt may hold either start up.
        let late = self.frame_start.wrapping_sub(last_start).saturating_sub(FRAME_CYCLES / 2);
        if late >= FRAME_CYCLES && self.progress.tick > 1 {
            self.progress.dropped_frames += late / FRAME_CYCLES;
        }
        cartridge::publish(self.progress);
    }
}

/// Sends some of the state to the emulator, so that `verify` can say which field differs.
fn dump(bytes: &[u8]) {
    for some in bytes.chunks(64) {
        let mut line = Line::new();
        line.push(DUMP_PREFIX.as_bytes());
        for byte in some {
            line.push(&[byte >> 4, byte & 15].map(|digit| b"0123456789abcdef"[usize::from(digit)]));
        }
    }
}
