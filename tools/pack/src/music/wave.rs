//! A module's sample as plain numbers, with a loop that only goes forward.

use xmrs::prelude::{LoopType, Sample};

#[derive(PartialEq)]
pub struct Wave {
    /// From -1 to 1. It ends where its loop does.
    pub data: Vec<f32>,
    pub loop_start: Option<usize>,
}

impl Wave {
    /// As it plays while its key is held.
    pub fn new(sample: &Sample) -> Self {
        let (kind, start, length) = match sample.sustain_loop_flag {
            LoopType::No => (sample.loop_flag, sample.loop_start, sample.loop_length),
            kind => (kind, sample.sustain_loop_start, sample.sustain_loop_length),
        };
        let end = (start as usize).saturating_add(length as usize).min(sample.len());
        let loop_start = Some(start as usize).filter(|&start| kind != LoopType::No && start < end);
        let value = |at| {
            let (left, right) = sample.at(at);
            f32::from(left.as_q15_i16()).midpoint(right.as_q15_i16().into()) / 32_768.0
        };
        let mut data = Vec::from_iter((0..loop_start.map_or(sample.len(), |_| end)).map(value));
        if let (LoopType::PingPong, Some(start)) = (kind, loop_start) {
            data.extend((start..end).rev().map(value));
        }
        Self { data, loop_start }
    }

    /// Its loop's length.
    pub fn period(&self) -> Option<usize> {
        self.loop_start.map(|start| self.data.len() - start)
    }

    /// A sample, however far on.
    pub fn get(&self, at: usize) -> f32 {
        match (self.data.get(at), self.loop_start) {
            (Some(&value), _) => value,
            (None, Some(start)) => self.data[start + (at - start) % (self.data.len() - start)],
            (None, None) => 0.0,
        }
    }

    /// Between two samples, as the player has it.
    pub fn between(&self, position: f64) -> f32 {
        let at = position as usize;
        let (from, to) = (self.get(at), self.get(at + 1));
        from + (to - from) * (position - at as f64) as f32
    }

    pub fn has_ended(&self, position: f64) -> bool {
        self.loop_start.is_none() && position >= self.data.len() as f64
    }
}
