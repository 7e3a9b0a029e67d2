//! Sound as the pack holds it and a mixer plays it. The layouts are in `docs/formats.md`.

use crate::state::Reader;

/// Samples a second: the console's clock divided by 924, so that a frame has a whole number.
pub const RATE: u32 = 18_157;
/// Samples in a tick.
pub const TICK_SAMPLES: usize = 304;
/// How many samples the mixer plays at once.
pub const VOICES: usize = 8;
/// How many of those effects may take. They have the last voices, and music the first.
pub const EFFECT_VOICES: usize = 4;
/// The longest sample. Positions in it have 8 fractional bits.
pub const MAX_SAMPLE_BYTES: usize = 1 << 23;

/// Signed 8-bit sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample {
    data: &'static [u8],
    start: u32,
    repeat_from: Option<u32>,
}

impl Sample {
    /// `None` unless a mixer can play it without reading outside it.
    pub fn new(data: &'static [u8], start: u32, repeat_from: Option<u32>) -> Option<Self> {
        let is_sound = data.as_ptr().addr().is_multiple_of(4)
            && data.len() <= MAX_SAMPLE_BYTES
            && (start as usize) < data.len()
            && repeat_from
                .is_none_or(|from| data.len().saturating_sub(from as usize) >= Tone::SHORTEST_LOOP);
        is_sound.then_some(Self { data, start, repeat_from })
    }

    /// Its bytes, aligned to four.
    pub const fn data(self) -> &'static [u8] {
        self.data
    }

    /// Where it starts to play.
    pub const fn start(self) -> u32 {
        self.start
    }

    /// Where it goes on from when it reaches its end, if it does.
    pub const fn repeat_from(self) -> Option<u32> {
        self.repeat_from
    }
}

/// How a voice plays its sample.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tone {
    /// How far it moves through the sample for each one that is heard, in 256ths.
    pub speed: u16,
    /// In the centre, each side has this many sixteenths of the sample.
    pub level: u8,
    /// In 64ths: -64 is all on the left, twice as strong, and 64 all on the right.
    pub pan: i8,
}

impl Tone {
    /// The sample as it is.
    pub const FULL: u8 = 16;
    /// No speed steps over a whole loop of this length.
    pub const SHORTEST_LOOP: usize = 256;
}

/// A change to a voice: the tick, the voice and its sample, the speed, and the level and pan.
pub type Cue = [u16; 4];

/// A tune: what the tracker did to each voice on each tick.
#[derive(Clone, Copy, Debug)]
pub struct Score {
    record: &'static [u8],
    ticks: u32,
    repeat_from: u32,
    /// Offset, length, start, and where it repeats from.
    samples: &'static [[u32; 4]],
    cues: &'static [Cue],
}

impl Score {
    /// In the table of samples, marks one that plays once.
    pub const NO_REPEAT: u32 = u32::MAX;

    /// `None` if the record is damaged.
    pub fn open(record: &'static [u8]) -> Option<Self> {
        let mut input = Reader::new(record);
        let &[ticks, repeat_from, samples, cues] = input.slice::<u32>(4).ok()? else { return None };
        let (samples, cues) = (input.slice(samples as _).ok()?, input.slice(cues as _).ok()?);
        (repeat_from < ticks).then_some(Self { record, ticks, repeat_from, samples, cues })
    }

    /// How long it is.
    pub const fn ticks(&self) -> u32 {
        self.ticks
    }

    /// Where it goes on from when it reaches its end.
    pub const fn repeat_from(&self) -> u32 {
        self.repeat_from
    }

    /// The cues of this tick and all after it.
    pub(super) fn cues_from(&self, tick: u32) -> &'static [Cue] {
        &self.cues[self.cues.partition_point(|cue| u32::from(cue[0]) < tick)..]
    }

    /// A cue's voice and tone, and the sample that it starts, if it starts one.
    pub(super) fn read(&self, &[_, note, speed, gain]: &Cue) -> (usize, Tone, Option<Sample>) {
        let (voice, number) = (usize::from(note) % VOICES, usize::from(note) / VOICES);
        let [level, pan] = gain.to_le_bytes();
        let tone = Tone { speed, level: level.min(Tone::FULL), pan: (pan as i8).clamp(-64, 64) };
        (voice, tone, number.checked_sub(1).and_then(|index| self.sample(index)))
    }

    fn sample(&self, index: usize) -> Option<Sample> {
        let &[offset, length, start, repeat_from] = self.samples.get(index)?;
        let data = self.record.get(offset as usize..)?.get(..length as usize)?;
        Sample::new(data, start, (repeat_from != Self::NO_REPEAT).then_some(repeat_from))
    }
}
