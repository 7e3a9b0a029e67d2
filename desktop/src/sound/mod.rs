//! Plays the mixer's samples on the computer's audio device, or writes them to a file.

mod resampler;
mod speaker;
mod wav;

pub use speaker::Speaker;
pub use wav::WavFile;
