//! The loop and the tempo, as editors leave them in chunks and tags.

use std::ops::Range;

use symphonia::core::meta::RawTag;

use super::{Diagnostic, word};

/// As text, since a time means nothing until the rate is known.
#[derive(Default)]
pub struct Marks {
    start: Option<String>,
    end: Option<String>,
    length: Option<String>,
    tempo: Option<String>,
}

impl Marks {
    pub fn add_chunk(&mut self, name: &[u8], body: &[u8]) {
        const ONE_SHOT: u32 = 1;
        if name == b"smpl"
            && let [Some(_loops @ 1..), Some(first), Some(last @ 1..)] =
                [28, 44, 48].map(|at| word(body, at))
        {
            self.start = Some(first.to_string());
            self.end = Some((u64::from(last) + 1).to_string());
        } else if name == b"acid" && word(body, 0).is_some_and(|flags| flags & ONE_SHOT == 0) {
            self.tempo = word(body, 20).map(|bits| f32::from_bits(bits).to_string());
        }
    }

    pub fn add_tag(&mut self, tag: &RawTag) {
        let name = match (tag.key.as_str(), tag.sub_fields.as_deref()) {
            ("TXXX" | "TXX", Some([description, ..])) => description.value.to_string(),
            (key, _) => key.into(),
        };
        let mark = match name.to_ascii_uppercase().replace(['_', '-', ' '], "").as_str() {
            "LOOPSTART" | "LOOPBEGIN" => &mut self.start,
            "LOOPEND" => &mut self.end,
            "LOOPLENGTH" | "LOOPLEN" => &mut self.length,
            "BPM" | "TBPM" | "TBP" | "TEMPO" => &mut self.tempo,
            _ => return,
        };
        *mark = Some(tag.value.to_string().trim().chars().take(40).collect());
    }

    pub fn beats_per_minute(&self) -> Option<f64> {
        self.tempo.as_ref()?.replace(',', ".").parse().ok().filter(|it| (20.0..=999.0).contains(it))
    }

    pub fn repeat(&self, rate: u32, frames: usize) -> Result<Option<Range<usize>>, Diagnostic> {
        let read = |mark: &Option<String>| mark.as_deref().map(|it| frame(it, rate)).transpose();
        let (start, end) = match (read(&self.start)?, read(&self.length)?, read(&self.end)?) {
            (start, Some(length @ 1..), _) => (start, length.saturating_add(start.unwrap_or(0))),
            (start, _, Some(end @ 1..)) => (start, end),
            (None, ..) => return Ok(None),
            (start, ..) => (start, frames),
        };
        // Editors disagree on whether the end is a part of the loop, so one over is forgiven.
        let repeat = start.unwrap_or(0)..if end == frames + 1 { frames } else { end };
        if repeat.is_empty() || repeat.end > frames {
            let Range { start, end } = repeat;
            return Err(Diagnostic::new(
                format!("its loop from {start} to {end} does not fit its {frames} samples"),
                "set the loop again; trimming a sound or changing its rate moves the points",
            ));
        }
        Ok(Some(repeat))
    }
}

/// A whole number counts frames, and anything else is a time.
fn frame(text: &str, rate: u32) -> Result<usize, Diagnostic> {
    let number = |part: &str| part.parse::<f64>().ok().filter(|it| (0.0..1e9).contains(it));
    let seconds = text.split(':').try_fold(0.0, |sum, part| Some(sum * 60.0 + number(part)?));
    let timed = seconds.map(|seconds| (seconds * f64::from(rate)).round() as usize);
    text.parse().ok().or(timed).ok_or_else(|| {
        Diagnostic::new(
            format!("its loop point {text:?} cannot be read"),
            "write a number of samples, such as 88200, or a time, such as 1:02.5",
        )
    })
}
