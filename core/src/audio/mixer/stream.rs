//! Plays a tune that was mixed when the pack was built.

use super::bus::{Buses, Gains, Run};
use super::{cost, kernels};
use crate::audio::record::Stream;

/// Adds its blocks from `position` on to a run of the tick's. The gain is in 64ths.
#[inline(always)]
pub fn play(stream: &Stream, position: usize, buses: &mut Buses, run: Run, gain: u32) {
    if stream.is_stereo {
        play_channel(stream, position, buses, run, Gains::new(gain, 0));
        play_channel(stream, position + stream.codes.len() / 2, buses, run, Gains::new(0, gain));
    } else {
        play_channel(stream, position, buses, run, Gains::new(gain, gain));
    }
}

#[inline(never)]
fn play_channel(stream: &Stream, first: usize, buses: &mut Buses, run: Run, gains: Gains) {
    let Some((headers, codes)) = stream.headers.get(first..).zip(stream.codes.get(first..)) else {
        return;
    };
    let Buses { sides, cycles, .. } = buses;
    cycles.add(cost::STREAM_RUN);
    sides.each::<false>(run, gains, cycles, cost::STREAM_BLOCK, |blocks, gain| {
        kernels::add_stream(blocks, headers, codes, gain);
    });
}
