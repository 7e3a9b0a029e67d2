//! The `border` of a sprite's file: what resizing keeps of each side.

use serde::Deserialize;

use crate::art::aseprite::Slice;
use crate::spelling::listed;
use crate::{Diagnostic, Image};

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "`border` must be a number of pixels, `[across, down]`, or the name of a slice"
)]
pub(super) enum Border {
    All(u16),
    Each([u16; 2]),
    Slice(String),
}

impl Border {
    /// Across and down.
    pub fn resolve(self, slices: &[Slice], frame: &Image) -> Result<[u8; 2], Diagnostic> {
        let size = [frame.width, frame.height].map(i64::from);
        let border = match self {
            Self::All(pixels) => [pixels.into(); 2],
            Self::Each(pixels) => pixels.map(i64::from),
            Self::Slice(name) => around_centre(&name, slices, size)?,
        };
        let most = size.map(|side| ((side - 1) / 2).min(u8::MAX.into()));
        if border[0] > most[0] || border[1] > most[1] {
            let problem = format!("a border of {border:?} is too thick for a frame of {size:?}");
            return Err(Diagnostic::new(problem, format!("leave a middle: the most is {most:?}")));
        }
        Ok(border.map(|pixels| pixels as u8))
    }
}

/// Opposite sides have one border, so it is the thicker of the two.
fn around_centre(name: &str, slices: &[Slice], size: [i64; 2]) -> Result<[i64; 2], Diagnostic> {
    let centred = slices.iter().filter_map(|slice| {
        let key = slice.keys.first()?;
        Some((&slice.name, key.bounds.map(i64::from), key.centre?.map(i64::from)))
    });
    let Some((_, bounds, centre)) = centred.clone().find(|it| it.0.eq_ignore_ascii_case(name))
    else {
        let remedy = match listed(centred.map(|it| it.0)) {
            known if known.is_empty() => {
                "tick 9-Slices in an Aseprite slice, or give a number".into()
            }
            known => format!("choose from {known}"),
        };
        return Err(Diagnostic::new(format!("there is no 9-slice called `{name}`"), remedy));
    };
    Ok([0, 1].map(|axis| {
        let near = bounds[axis] + centre[axis];
        near.max(size[axis] - near - centre[axis + 2]).max(0)
    }))
}
