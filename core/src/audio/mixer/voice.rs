//! Plays a sample at a speed, round its loop or to its end.

use destructure_macros::inner_kernel;

use super::bus::{Buses, Gains, Run};
use super::sums::Stage;
use super::{cost, kernels};
use crate::audio::record::{BLOCK_SAMPLES, Sample};

/// The speed at which a sample was recorded.
const ONE: u32 = 1 << 16;
const SILENCE: u8 = 128;

#[derive(Clone, Copy)]
pub struct Voice {
    /// Up to the end of the loop, if there is one.
    data: &'static [u8],
    loop_length: u32,
    index: u32,
    /// This and the speed are in 65,536ths.
    fraction: u16,
    speed: u32,
}

impl Voice {
    pub const STOPPED: Self = Self { data: &[], loop_length: 0, index: 0, fraction: 0, speed: 0 };

    #[inline(always)]
    pub fn new(sample: Sample, index: u32, fraction: u16, speed: u32) -> Self {
        let data = sample.data.get(..sample.end()).unwrap_or_default();
        let mut voice = Self {
            data,
            loop_length: sample.loop_end - sample.loop_start,
            index,
            fraction,
            speed: 0,
        };
        voice.set_speed(speed);
        voice
    }

    /// Below 128, so that a tick's distance fits a word.
    #[inline(always)]
    pub fn set_speed(&mut self, speed: u32) {
        self.speed = speed % (128 * ONE);
    }

    /// Adds itself to a run of the tick's blocks.
    #[inner_kernel(sound)]
    pub fn play(&mut self, buses: &mut Buses, Run { mut at, count }: Run, gains: Gains) {
        let (Buses { sides, stage, cycles }, end) = (buses, at + count);
        while at < end && (self.index as usize) < self.data.len() {
            let (first, skipped) = (self.index as usize & !3, self.index % 4);
            let position = skipped << 16 | self.fraction as u32;
            let mut count = self.pass(end - at);
            let (source, is_plain, block_cost) = if count == 0 {
                count = 1;
                cycles.add(cost::LAST_BLOCK);
                (self.gather(stage), true, cost::PLAIN_BLOCK)
            } else if gains == Gains::SILENT {
                (self.data, true, 0)
            } else {
                let words = (self.index as usize - first) / 4 + 1;
                let Some((_, source)) = self.data.split_at_checked(first) else { return };
                if self.speed == ONE && skipped == 0 {
                    (source, true, cost::PLAIN_BLOCK)
                } else if let Some(staged) = kernels::stage(stage, source, words) {
                    cycles.add(words * cost::STAGED_WORD);
                    (staged, false, cost::STAGED_BLOCK)
                } else {
                    (source, false, cost::UNSTAGED_BLOCK)
                }
            };
            cycles.add(cost::RUN);
            sides.each::<true>(
                Run { at, count },
                gains,
                cycles,
                block_cost,
                #[inline(always)]
                |blocks, gain| match is_plain {
                    true => kernels::add_plain(blocks, source, gain),
                    false => kernels::add_resampled(blocks, source, position, self.speed, gain),
                },
            );
            at += count;
        }
    }

    /// Moves on by as many of `count` blocks as lie wholly within the sample, and says how many.
    #[inline(always)]
    fn pass(&mut self, mut count: usize) -> usize {
        let (room, step) =
            (self.data.len() - self.index as usize, self.speed * BLOCK_SAMPLES as u32);
        let mut reach = self.fraction as u32 + count as u32 * step;
        while count > 0 && (reach >> 16) as usize >= room {
            (count, reach) = (count - 1, reach - step);
        }
        (self.index, self.fraction) = (self.index + (reach >> 16), reach as u16);
        count
    }

    /// Moves on by a block in which the sample ends or loops, and gives its samples.
    #[inline(always)]
    fn gather<'a>(&mut self, stage: &'a mut Stage) -> &'a [u8] {
        let (mut index, mut fraction, mut count) = (self.index, self.fraction as u32, 0);
        loop {
            let is_within = (index as usize) < self.data.len();
            if !is_within && self.loop_length != 0 {
                index -= self.loop_length;
            } else if count < BLOCK_SAMPLES {
                stage.0[count] = if is_within { self.data[index as usize] } else { SILENCE };
                fraction += self.speed;
                (index, fraction, count) = (index + (fraction >> 16), fraction & 0xFFFF, count + 1);
            } else {
                (self.index, self.fraction) = (index, fraction as u16);
                return &stage.0;
            }
        }
    }
}
