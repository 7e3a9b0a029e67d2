//! Times a tick's sound, and the writing of a save.

#![no_std]
#![no_main]

use destructure_engine::assets::{MusicId, Pack, SoundId};
use destructure_engine::audio::Audio;
use destructure_engine::platform::{AudioAccess, SaveAccess};
use destructure_engine::save::Save;
use destructure_gba::clock;
use destructure_gba::speaker::{PlaySound, Speaker};
use destructure_gba::sram::Sram;
use destructure_probes::{cycles, probe, report};
use destructure_save::Vault;

probe!(measure);

fn measure(mut gba: agb::Gba, pack: Pack) {
    let mut vault = Vault::open(Sram::take()).0;
    for length in SAVE_LENGTHS {
        let save = Save::from_bytes(&[7; 512][..length]);
        // Replacing the largest takes longest.
        vault.write(&Save::from_bytes(&[8; 512]));
        report(format_args!("save {length}"), cycles(|| vault.write(&save)));
    }

    let (mut speaker, mut audio) = (Speaker::take(&mut gba.mixer), Audio::new());
    let mut play = |name: &str, ticks: u32, ask: &dyn Fn(&mut Audio, u32)| {
        let (mut total, mut most) = (0, 0_u32);
        for tick in 0..ticks {
            clock::wait_for_vblank();
            ask(&mut audio, tick);
            let taken = cycles(|| {
                speaker.conduct(&audio, &pack);
                speaker.mix();
            });
            (total, most) = (total + taken, taken.max(most));
            audio.advance();
        }
        report(name, total / ticks);
        report(format_args!("{name}, worst"), most);
    };
    play("silence", 10, &|_, _| {});
    play("music", 1200, &|audio, _| audio.play_music(MusicId::named("tune")));
    play("everything", 300, &|audio, tick| {
        if tick % 30 == 0 {
            audio.stop_music();
            audio.play_music(MusicId::named("tune"));
            ["a", "b", "c", "d"].into_iter().for_each(|name| audio.play(SoundId::named(name)));
        }
    });
}

/// With the header: 16 bytes of data, the least that takes two blocks, and the most of all.
const SAVE_LENGTHS: [usize; 3] = [25, 120, 265];
