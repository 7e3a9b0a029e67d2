//! Plays the conductor's voices on agb's mixer.

use alloc::boxed::Box;

use agb::fixnum::Num;
use agb::sound::mixer::{self, ChannelId, Frequency, MixerController, SoundChannel, SoundData};
use destructure_engine::assets::Pack;
use destructure_engine::audio::score::{Sample, Tone, VOICES};
use destructure_engine::audio::{Audio, Conductor, Mixer};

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
        const VCOUNT: *const u16 = 0x0400_0006 as _;
        const LINE: u16 = 110;
        // SAFETY: reading the line has no effect.
        while unsafe { VCOUNT.read_volatile() } != LINE {}
        let mut mixer = hardware.mixer(Frequency::Hz18157);
        // A tick in hand, so that it does not matter on which side of the interrupt one is mixed.
        (0..2).for_each(|_| mixer.frame());
        let voices = Voices { mixer, channels: [None; VOICES] };
        Box::new(Self { conductor: Conductor::default(), voices })
    }

    /// Mixes one tick's sound.
    #[inline(never)]
    pub fn play(&mut self, audio: &Audio, pack: &Pack) {
        self.conductor.conduct(audio, pack, &mut self.voices);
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
