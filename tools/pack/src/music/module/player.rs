//! Plays a song, a tick at a time.

use xmrs::prelude::{Amplification, Period, PeriodHelper};
use xmrsplayer::xmrsplayer::XmrsPlayer;

use super::Song;
use super::instruments::is_fm;

/// The player's mixer clips, so it is turned down by this much.
const HEADROOM: i16 = 16;
const FULL_SCALE: f32 = 32_768.0;

/// A song in play.
pub struct Player<'a> {
    song: &'a Song,
    inner: XmrsPlayer<'a>,
    next_tick: usize,
    channel_count: usize,
    /// FM is heard only in the player's mix, and not in its channels.
    has_fm: bool,
    /// Brings a usual mix to about full scale.
    gain: f32,
}

/// What a channel is doing in a tick.
#[derive(Clone, Copy, Debug)]
pub struct Channel {
    /// Source samples in each frame.
    pub speed: f64,
    /// Whether a sample starts in this tick.
    pub is_struck: bool,
}

impl<'a> Player<'a> {
    pub(super) fn new(song: &'a Song) -> Self {
        let mut inner = XmrsPlayer::new(&song.module, song.player_rate, 0);
        inner.set_amplification(Amplification::from_raw_q4_12((1 << 12) / HEADROOM));
        let channel_count = song.module.get_num_channels();
        let has_fm = song.module.instrument.iter().any(is_fm);
        let gain = 1.0 / FULL_SCALE / (channel_count as f32).sqrt();
        Self { song, inner, next_tick: 0, channel_count, has_fm, gain }
    }

    /// Starts the next tick and gives its length in frames. The song repeats for ever.
    pub fn next_tick(&mut self) -> usize {
        let clock = &self.song.clock;
        let tick =
            if self.next_tick < clock.ticks.len() { self.next_tick } else { clock.repeat_tick };
        self.next_tick = tick + 1;
        self.inner.advance_trace_tick();
        clock.ticks[tick]
    }

    /// The next frame of the mix: about -1 to 1, and not clipped.
    pub fn frame(&mut self) -> [f32; 2] {
        self.channel_frames().fold([0.0; 2], |sum, it| [sum[0] + it[0], sum[1] + it[1]])
    }

    /// Instead of [`frame`](Self::frame), each channel's part of it. With FM, the first has it all.
    pub fn channel_frames(&mut self) -> impl Iterator<Item = [f32; 2]> + use<> {
        let (frames, volume) = if self.has_fm {
            let mut frames = vec![(0, 0); self.channel_count];
            frames[0] = self.inner.sample(true).unwrap_or_default();
            (frames, f32::from(HEADROOM))
        } else {
            let volume = self.inner.global_volume().as_q15_i32() as f32 / FULL_SCALE;
            (self.inner.samples_from_channels().unwrap_or_default(), volume)
        };
        let gain = volume * self.gain;
        frames
            .into_iter()
            .map(move |(left, right)| [f32::from(left) * gain, f32::from(right) * gain])
    }

    /// Each channel in the current tick.
    pub fn channels(&self) -> Vec<Channel> {
        let periods = PeriodHelper::new(self.song.module.frequency_type, false);
        let channels = self.inner.channel_snapshots().into_iter().map(|channel| {
            let frequency = periods.period_to_frequency(Period::from_raw(channel.effective_period));
            // The player's step has 25 bits of fraction.
            let step = (u64::from(frequency.raw_q24_8()) << 17) / u64::from(self.song.player_rate);
            let speed = step.min(u32::MAX.into()) as f64 / f64::from(1 << 25);
            Channel { speed, is_struck: channel.struck }
        });
        channels.collect()
    }
}
