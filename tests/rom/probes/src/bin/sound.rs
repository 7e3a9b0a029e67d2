//! Times a tick's sound, and the writing of a save.

#![no_std]
#![no_main]

use destructure_engine::assets::{MusicId, Pack, SoundId};
use destructure_engine::audio::{Audio, Sound};
use destructure_engine::math::ratio;
use destructure_engine::platform::{AudioAccess, SaveAccess};
use destructure_engine::save::Save;
use destructure_gba::clock;
use destructure_gba::speaker::{PlaySound, Speaker};
use destructure_gba::sram::Sram;
use destructure_probes::{cycles, probe, report, report_ticks, spin_through_a_picture};
use destructure_save::Vault;

probe!(measure);

const EFFECTS: [SoundId; 4] =
    [SoundId::named("a"), SoundId::named("b"), SoundId::named("c"), SoundId::named("d")];
/// How they are played: the pitch in quarters, and the pan in halves.
const KINDS: [(&str, i32, i32); 4] =
    [("plain", 4, 0), ("panned", 4, 1), ("pitched", 5, 0), ("both", 5, 1)];
/// With the header: 16 bytes of data, the least that takes two blocks, and the most of all.
const SAVE_LENGTHS: [usize; 3] = [25, 120, 265];

fn measure(_: agb::Gba, pack: Pack) {
    let mut vault = Vault::open(Sram::take()).0;
    for length in SAVE_LENGTHS {
        let save = Save::from_bytes(&[7; 512][..length]);
        // Replacing the largest takes longest.
        vault.write(&Save::from_bytes(&[8; 512]));
        report(format_args!("save {length}"), cycles(|| vault.write(&save)));
    }

    clock::wait_for_vblank();
    let undisturbed = spin_through_a_picture();
    let speaker = Speaker::take();
    clock::wait_for_vblank();
    report("hardware", spin_through_a_picture() - undisturbed);

    // In EWRAM, as a game's state is.
    let audio = destructure_gba::place!(".data", Audio = Audio::SILENCE);
    let mut play = |name: &dyn core::fmt::Display, ticks, ask: &dyn Fn(&mut Audio, u32)| {
        *audio = Audio::SILENCE;
        report_ticks(name, ticks, |tick| {
            let advancing = cycles(|| audio.advance(&pack));
            ask(audio, tick);
            advancing
                + cycles(|| {
                    audio.end_tick(&pack);
                    speaker.play(audio, &pack);
                })
        });
    };
    play(&"silence", 10, &|_, _| {});
    for tune in pack.all::<MusicId>() {
        let name = pack.name(tune).unwrap_or_default();
        play(&name, 2400, &|audio, _| audio.play_music(tune));
        for (kind, pitch, pan) in KINDS {
            play(&format_args!("{name}, {kind}"), 300, &|audio, tick| {
                audio.play_music(tune);
                for effect in EFFECTS.into_iter().filter(|_| tick % 30 == 0) {
                    audio.play(Sound::new(effect).pitch(ratio(pitch, 4)).pan(ratio(pan, 2)));
                }
            });
        }
    }
}
