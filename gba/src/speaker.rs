//! Plays the conductor's voices on agb's mixer.

use alloc::boxed::Box;
use core::mem::MaybeUninit;

use agb::fixnum::Num;
use agb::sound::mixer::{self, ChannelId, Frequency, MixerController, SoundChannel, SoundData};
use destructure_engine::assets::Pack;
use destructure_engine::audio::Audio;
use destructure_engine::platform::score::{Sample, Tone, VOICES};
use destructure_engine::platform::{Conductor, Mixer, Overlay};
use destructure_macros::optional;

use crate::clock;

/// Keeps room for what agb's mixer allocates in IWRAM, which begins where the linker puts this.
#[unsafe(link_section = ".mixer_heap")]
static mut MIXER_HEAP: MaybeUninit<[u8; 3600]> = MaybeUninit::uninit();

/// A [`Speaker`], for code that must not keep the mixer in the ROM by naming it.
pub trait PlaySound {
    /// Sets the voices for one tick's sound.
    fn conduct(&mut self, audio: &Audio, pack: &Pack);

    /// Mixes it, which takes DMA channel 3.
    fn mix(&mut self);
}

/// Takes the hardware, unless the game never plays a sound.
pub fn take_if_used(gba: agb::Gba) -> Option<Box<dyn PlaySound>> {
    fn take(gba: agb::Gba) -> Box<dyn PlaySound> {
        Speaker::take(&mut Box::leak(Box::new(gba)).mixer)
    }
    optional!(sound: fn(agb::Gba) -> Box<dyn PlaySound> = take).map(|take| take(gba))
}

/// The sound hardware.
pub struct Speaker<'gba> {
    conductor: Conductor,
    voices: Voices<'gba>,
}

struct Voices<'gba> {
    mixer: mixer::Mixer<'gba>,
    channels: [Option<ChannelId>; VOICES],
}

impl<'gba> Speaker<'gba> {
    /// Takes the hardware, shortly before a vblank.
    #[inline(never)] // Or its value would stay on the caller's stack.
    pub fn take(hardware: &'gba mut MixerController) -> Box<Self> {
        // The mixer's interrupt comes at the line that it starts on. In vblank, the display's DMA
        // would hold it up, and that clicks.
        const LINE: u16 = 110;
        while clock::scanline() != LINE {}
        core::hint::black_box(&raw const MIXER_HEAP);
        Overlay::Sound.load();
        let mut mixer = hardware.mixer(Frequency::Hz18157);
        // A tick in hand, so that it does not matter on which side of the interrupt one is mixed.
        (0..2).for_each(|_| mixer.frame());
        let voices = Voices { mixer, channels: [None; VOICES] };
        Box::new(Self { conductor: Conductor::default(), voices })
    }
}

impl PlaySound for Speaker<'_> {
    #[inline(never)]
    fn conduct(&mut self, audio: &Audio, pack: &Pack) {
        self.conductor.conduct(audio, pack, &mut self.voices);
    }

    #[inline(never)]
    fn mix(&mut self) {
        Overlay::Sound.load();
        self.voices.mixer.frame();
    }
}

impl Voices<'_> {
    fn channel(&mut self, voice: usize) -> Option<&mut SoundChannel> {
        self.mixer.channel(self.channels[voice].as_ref()?)
    }
}

impl Mixer for Voices<'_> {
    fn start(&mut self, voice: usize, sample: Sample, tone: Tone) {
        self.stop(voice);
        // SAFETY: a `Sample` is aligned to four.
        let mut channel = SoundChannel::new(unsafe { SoundData::new(sample.data()) });
        channel.set_pos(sample.start());
        if let Some(from) = sample.repeat_from() {
            channel.should_loop().restart_point(from);
        }
        set(&mut channel, tone);
        self.channels[voice] = self.mixer.play_sound(channel);
    }

    fn adjust(&mut self, voice: usize, tone: Tone) {
        if let Some(channel) = self.channel(voice) {
            set(channel, tone);
        }
    }

    fn stop(&mut self, voice: usize) {
        if let Some(channel) = self.channel(voice) {
            channel.stop();
        }
        self.channels[voice] = None;
    }
}

fn set(channel: &mut SoundChannel, tone: Tone) {
    channel.playback(Num::from_raw(u32::from(tone.speed)));
    channel.volume(Num::from_raw(i16::from(tone.level) << 5));
    // What agb calls the right comes out on the left.
    channel.panning(Num::from_raw(-i16::from(tone.pan) << 2));
}
