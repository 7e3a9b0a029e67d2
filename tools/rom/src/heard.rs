//! Holds what the console sends to its sound hardware to the desktop's samples.

use std::fmt;

use destructure_engine::platform::sound::TICK_SAMPLES;

/// The frames of sound that a console has sent in one tick.
///
/// One of them should be the tick's samples. In any other the tick was late, and the wave should stand
/// still.
#[derive(Clone, Debug, Default)]
pub struct Heard {
    frames: Vec<[Vec<i8>; 2]>,
    /// The last samples before them.
    held: [i8; 2],
    has_started: bool,
}

/// How a tick's sound is not the desktop's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WrongSound {
    /// A sample differs.
    Sample {
        /// Which of the frame's.
        index: usize,
        /// Its left and right on the desktop.
        desktop: [i8; 2],
        /// The same on the console.
        gba: [i8; 2],
    },
    /// A frame has too many or too few, on the left and on the right.
    Count([usize; 2]),
}

impl Heard {
    pub(crate) fn begin_tick(&mut self) {
        if let Some([left, right]) = self.frames.last() {
            self.held = [left, right].map(|side| side.last().copied().unwrap_or_default());
        }
        self.frames.clear();
    }

    /// The hardware is started part of the way through a frame, with silence, and only by a game that
    /// has sound.
    pub(crate) fn add_frame(&mut self, sent: &[Vec<i8>; 2]) {
        let is_silent = sent.iter().flatten().all(|&sample| sample == 0);
        self.has_started |= !is_silent || sent[0].len() == TICK_SAMPLES;
        self.frames.push(if self.has_started {
            sent.clone()
        } else {
            std::array::from_fn(|_| vec![0; TICK_SAMPLES])
        });
    }

    /// Compares every sample with the desktop's for the tick.
    pub fn compare(&self, desktop: &[[i8; 2]]) -> Result<(), WrongSound> {
        let (mut held, mut to_come) = (self.held, Some(desktop));
        for (number, [left, right]) in self.frames.iter().enumerate() {
            if [left.len(), right.len()] != [TICK_SAMPLES; 2] {
                return Err(WrongSound::Count([left.len(), right.len()]));
            }
            let sent = Vec::from_iter(left.iter().zip(right).map(|(&left, &right)| [left, right]));
            let (still, is_last) = ([held; TICK_SAMPLES], number + 1 == self.frames.len());
            let wanted = to_come.take_if(|_| is_last || sent != still).unwrap_or(&still);
            if let Some(index) = (0..TICK_SAMPLES).find(|&at| wanted.get(at) != Some(&sent[at])) {
                let desktop = wanted.get(index).copied().unwrap_or_default();
                return Err(WrongSound::Sample { index, desktop, gba: sent[index] });
            }
            held = sent[TICK_SAMPLES - 1];
        }
        Ok(())
    }
}

impl fmt::Display for WrongSound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sample { index, desktop, gba } => {
                write!(f, "sample {index} is {desktop:?} on the desktop, {gba:?} on the GBA")
            }
            Self::Count([left, right]) => write!(
                f,
                "the GBA sent {left} samples to the left and {right} to the right in a frame, not {TICK_SAMPLES}"
            ),
        }
    }
}
