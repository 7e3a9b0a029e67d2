//! Plays a song, a tick at a time.

use xmrs::core::fixed::units::Period;
use xmrs::prelude::PeriodHelper;
use xmrsplayer::xmrsplayer::XmrsPlayer;

use super::Song;

/// A song in play.
pub struct Player<'a> {
    song: &'a Song,
    inner: XmrsPlayer<'a>,
    next_tick: usize,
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
        Self { song, inner: XmrsPlayer::new(&song.module, song.player_rate, 0), next_tick: 0 }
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
        self.channel_frames().iter().fold([0.0; 2], |sum, it| [sum[0] + it[0], sum[1] + it[1]])
    }

    /// Instead of [`frame`](Self::frame), each channel's part of it.
    pub fn channel_frames(&mut self) -> Vec<[f32; 2]> {
        let gain = self.inner.global_volume().as_q15_i32() as f32 / (1u32 << 31) as f32;
        let frames = self.inner.samples_from_channels().unwrap_or_default();
        frames.iter().map(|&(left, right)| [left, right].map(|it| f32::from(it) * gain)).collect()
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
