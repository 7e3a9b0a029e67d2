//! Times agb's tracker and mixer, on the work that the probe `sound` gives the engine.

#![no_std]
#![no_main]

extern crate alloc;

use agb::sound::mixer::{ChannelId, Frequency, SoundChannel, SoundData};
use agb_tracker::{Track, Tracker, include_xm};
use destructure_engine::assets::{Pack, SoundId};
use destructure_gba::clock;
use destructure_probes::{cycles, probe, report, report_ticks, spin_through_a_picture};

probe!(measure);

static TUNE: Track = include_xm!("../../../levels/foundry/music/stage1.xm");

fn measure(mut gba: agb::Gba, pack: Pack) {
    clock::wait_for_vblank();
    let undisturbed = spin_through_a_picture();
    let mut mixer = gba.mixer.mixer(Frequency::Hz18157);
    clock::wait_for_vblank();
    report("hardware", spin_through_a_picture() - undisturbed);
    report_ticks("silence", 10, |_| cycles(|| mixer.frame()));

    let record = pack.record(SoundId::named("a")).expect("the pack has an effect");
    for (name, ticks, has_effects) in [("tune", 2400, false), ("tune, plain", 300, true)] {
        let (mut tracker, mut effects) = (Tracker::new(&TUNE), [None::<ChannelId>; 4]);
        report_ticks(name, ticks, |tick| {
            cycles(|| {
                for effect in effects.iter_mut().filter(|_| has_effects && tick % 30 == 0) {
                    effect.and_then(|it| mixer.channel(&it)).map(SoundChannel::stop);
                    #[expect(unsafe_code, reason = "agb takes samples in no other way")]
                    // SAFETY: a record is aligned to four.
                    let samples = unsafe { SoundData::new(record) };
                    *effect = mixer.play_sound(SoundChannel::new(samples));
                }
                tracker.step(&mut mixer);
                mixer.frame();
            })
        });
        tracker.stop(&mut mixer);
    }
}
