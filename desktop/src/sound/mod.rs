//! Sound: mixed as the console mixes it, and played through cpal.

mod queue;
mod speaker;
mod synth;

pub use speaker::Speaker;
pub use synth::Synth;
