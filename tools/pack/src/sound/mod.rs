//! Compiles a WAV file into an effect: signed bytes, in mono, at the mixer's rate.

#[cfg(test)]
mod tests;
mod wav;

use std::f64::consts::PI;

use destructure_engine::assets::SoundId;
use destructure_engine::platform::score::RATE;
use destructure_format::align;

use crate::{Diagnostic, Import};

/// The share of the output's range that an effect has. Music has the rest.
const GAIN: f64 = 0.45;
const MOST_SECONDS: usize = 120;

pub(crate) fn import(import: &mut Import<'_>) -> Result<(), Diagnostic> {
    import.add_compiled::<SoundId>(compile)
}

/// The record of a WAV file.
pub fn compile(file: &[u8], warnings: &mut Vec<Diagnostic>) -> Result<Vec<u8>, Diagnostic> {
    let wav::Wav { rate, samples } = wav::read(file, warnings)?;
    if samples.len() > MOST_SECONDS * rate as usize {
        return Err(Diagnostic::new(
            format!("it lasts over {MOST_SECONDS} seconds, which is the most for an effect"),
            "trim it; a tune belongs in `music`, as an XM module",
        ));
    }
    let samples = if rate == RATE { samples } else { resample(&samples, rate) };
    let mut record = samples.iter().map(|it| (it * GAIN * 128.0).round() as i8 as u8).collect();
    align(&mut record);
    Ok(record)
}

/// Through a windowed sinc, so that what is too high for the console is lost and not folded down.
fn resample(samples: &[f64], rate: u32) -> Vec<f64> {
    const LOBES: f64 = 12.0;
    let step = f64::from(rate) / f64::from(RATE);
    let width = step.max(1.0) * 1.05;
    let sinc = |x: f64| if x == 0.0 { 1.0 } else { libm::sin(PI * x) / (PI * x) };
    let at = |index: usize| {
        let centre = index as f64 * step;
        let near = (centre - LOBES * width).ceil() as usize..=(centre + LOBES * width) as usize;
        let weighted = near.filter_map(|source| {
            let distance = (source as f64 - centre) / width;
            Some(samples.get(source)? * sinc(distance) * sinc(distance / LOBES))
        });
        weighted.sum::<f64>() / width
    };
    (0..(samples.len() as f64 / step).ceil() as usize).map(at).collect()
}
