//! Reads a recording: a WAV, FLAC, Ogg Vorbis or MP3 file, whatever its name says.

mod guard;
mod marks;
mod stream;
#[cfg(test)]
mod tests;
mod wav;
#[cfg(test)]
pub(crate) mod written;

use std::ops::Range;

use crate::Diagnostic;

pub const EXTENSIONS: &[&str] = &["wav", "flac", "ogg", "mp3"];

/// They take 960 MB.
const MOST_FRAMES: u64 = 120_000_000;
const CUT_SHORT: &str = "it ends sooner than its header says";

pub struct Recording {
    pub rate: u32,
    /// Left and right, from -1 to 1. Their mean is the mean of all the file's channels.
    pub frames: Vec<[f32; 2]>,
    /// The file's loop, which is within `frames` and not empty.
    pub repeat: Option<Range<usize>>,
    pub beats_per_minute: Option<f64>,
}

impl Recording {
    /// Writes its loop out as many times as make it last this long, so that it can be stretched to a whole
    /// number of the console's samples and stay in tune.
    pub fn lengthen_loop(&mut self, seconds: f64) {
        let Some(repeat) = &mut self.repeat else { return };
        let least = (seconds * f64::from(self.rate)) as usize;
        let copies = self.frames[repeat.start..repeat.end.min(repeat.start + least)]
            .repeat(least / repeat.len());
        self.frames.reserve_exact(copies.len());
        let end = repeat.end;
        repeat.end += copies.len();
        self.frames.splice(end..end, copies);
    }
}

pub fn read(
    file: &[u8],
    most_seconds: u32,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Recording, Diagnostic> {
    let (Track { rate, mut frames, flaw, .. }, marks) =
        if file.starts_with(b"RIFF") && file.get(8..12) == Some(b"WAVE") {
            wav::read(file, most_seconds)?
        } else {
            stream::read(file, most_seconds)?
        };
    if frames.is_empty() {
        return Err(fault("it holds no sound"));
    }
    frames.shrink_to_fit();
    warnings.extend(flaw.map(fault));
    let repeat = marks.repeat(rate, frames.len()).map_err(|it| warnings.push(it)).ok().flatten();
    Ok(Recording { rate, frames, repeat, beats_per_minute: marks.beats_per_minute() })
}

fn fault(problem: impl Into<String>) -> Diagnostic {
    Diagnostic::new(
        problem,
        "export it again as WAV, FLAC, Ogg Vorbis or MP3, with Audacity for one",
    )
}

/// The frames that have been decoded so far, held to the limits.
struct Track {
    rate: u32,
    most_seconds: u32,
    frames: Vec<[f32; 2]>,
    /// What is wrong with a file that plays all the same.
    flaw: Option<&'static str>,
}

impl Track {
    fn new(rate: u32, most_seconds: u32) -> Result<Self, Diagnostic> {
        if !(1_000..=768_000).contains(&rate) {
            return Err(fault(format!("its rate of {rate} Hz is not between 1,000 and 768,000")));
        }
        Ok(Self { rate, most_seconds, frames: Vec::new(), flaw: None })
    }

    fn check_length(&self, frames: u64) -> Result<(), Diagnostic> {
        let seconds = self.most_seconds;
        if frames > u64::from(seconds) * u64::from(self.rate) {
            let problem =
                format!("it lasts over {seconds} seconds, which is the most for its kind");
            return Err(Diagnostic::new(problem, "trim it"));
        }
        if frames > MOST_FRAMES {
            let problem = format!("it has over {MOST_FRAMES} samples in each channel");
            return Err(Diagnostic::new(problem, "export it at a lower rate, such as 44,100 Hz"));
        }
        Ok(())
    }

    fn extend(
        &mut self,
        frames: impl ExactSizeIterator<Item = [f32; 2]>,
    ) -> Result<(), Diagnostic> {
        let length = self.frames.len() + frames.len();
        self.check_length(length as u64)?;
        // Left to itself, a `Vec` could double to nearly twice the limit.
        let capacity = length.next_power_of_two().min(MOST_FRAMES as usize);
        self.frames.reserve_exact(capacity - self.frames.len());
        self.frames.extend(frames);
        Ok(())
    }
}

/// The first two channels keep their sides, and any others go in the middle.
fn mix(samples: impl Iterator<Item = f64>, channels: usize) -> [f32; 2] {
    let mut samples = samples.map(|it| if it.is_nan() { 0.0 } else { it.clamp(-1.0, 1.0) });
    let left = samples.next().unwrap_or(0.0);
    let Some(right) = samples.next() else { return [left as f32; 2] };
    let middle: f64 = samples.sum();
    [left, right].map(|side| ((2.0 * side + middle) / channels as f64).clamp(-1.0, 1.0) as f32)
}

/// The little-endian word at this place, if it is all there.
fn word(bytes: &[u8], at: usize) -> Option<u32> {
    bytes.get(at..at + 4).map(|it| u32::from_le_bytes(top(it)))
}

/// The bytes as the most significant of `N`.
fn top<const N: usize>(bytes: &[u8]) -> [u8; N] {
    let mut all = [0; N];
    all[N - bytes.len()..].copy_from_slice(bytes);
    all
}
