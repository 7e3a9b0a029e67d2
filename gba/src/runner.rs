use destructure_engine::audio::Audio;
use destructure_engine::input::{Buttons, Input};
use destructure_engine::profile::scoped;
use destructure_engine::runtime::cartridge::{Progress, play_back};
use destructure_engine::runtime::{FRAME_CYCLES, Game, Hot, Simulation};
use destructure_save::Vault;
use gba::keys::KeyInput;

use crate::display::Display;
use crate::speaker::Speaker;
use crate::sram::Sram;
use crate::{cartridge, clock, memory};

/// Background streaming stops this far into a frame.
const STREAM_UNTIL: u32 = FRAME_CYCLES / 10 * 7;

/// Plays the game for good: one tick a frame, halting in between.
pub fn run<G: Game + 'static>(mut gba: agb::Gba, hot: &'static mut Hot<G>) -> ! {
    let mut display = Display::take();
    let mut replay = cartridge::replay().map(play_back);
    let ((simulation, vault), renderer) = memory::beside_renderer(|| {
        // A replay brings its own save, and leaves the player's alone.
        let (vault, save) = if replay.is_some() {
            (None, cartridge::replay_save())
        } else {
            let (vault, save) = Vault::open(Sram::take());
            (Some(vault), save)
        };
        (Simulation::<G, _>::with_hot(cartridge::pack(), save, hot), vault)
    });
    let mut speaker = Speaker::take(&mut gba.mixer);
    let wants_checksums = cartridge::wants_checksums();
    let mut progress = Progress::default();

    clock::start();
    clock::wait_for_vblank();
    let mut frame_start = clock::now();
    while let Some(input) = replay.as_mut().map_or_else(|| Some(read_keys()), Iterator::next) {
        scoped("tick", || apart(|| simulation.tick(input)));
        scoped("sound", || speaker.play(simulation.audio(), &simulation.pack()));
        scoped("render", || apart(|| simulation.render(renderer)));
        if let Some(vault) = vault {
            let spare = FRAME_CYCLES.saturating_sub(clock::since(frame_start));
            apart(|| vault.keep(simulation.save(), spare));
        }
        scoped("stream", || {
            apart(|| renderer.stream(|| STREAM_UNTIL.saturating_sub(clock::since(frame_start))));
        });

        progress.tick = simulation.ticks();
        progress.late_ticks += u32::from(clock::since(frame_start) >= FRAME_CYCLES);
        if wants_checksums {
            progress.checksum = apart(|| simulation.checksum().to_bits());
        }

        clock::wait_for_vblank();
        frame_start = clock::now();
        scoped("commit", || apart(|| display.commit(renderer.frame(), renderer.staging())));
        cartridge::publish(progress);
    }

    loop {
        speaker.play(&Audio::new(), &simulation.pack());
        clock::wait_for_vblank();
    }
}

/// Does some work in a stack frame of its own, so that no other work has to run on top of it.
#[inline(never)]
fn apart<T>(work: impl FnOnce() -> T) -> T {
    work()
}

fn read_keys() -> Input {
    const KEYINPUT: *const KeyInput = 0x0400_0130 as _;
    // SAFETY: reading the keys has no effect.
    let released = unsafe { KEYINPUT.read_volatile() };
    Buttons::from_bits(!released.to_u16()).into()
}
