//! A level's picture: from layers as an editor has them to layers as the hardware has them.

mod source;

pub use source::{Art, ArtFrame, Flip, Image, Layer, Picture, Placement};

use crate::Diagnostic;

/// A picture as the hardware has it.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct CompiledPicture {
    /// What the pack holds under the picture's id.
    pub record: Vec<u8>,
    /// How much of the hardware it takes.
    pub budget: PictureBudget,
}

/// How much of the hardware a picture takes. It prints as one line for each resource.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct PictureBudget {
    /// Hardware layers, of 4.
    pub layers: usize,
    /// Distinct 8×8 tiles.
    pub tiles: usize,
    /// Banks of 16 colours, of 16.
    pub palettes: usize,
    /// The size of the record.
    pub rom_bytes: usize,
}

impl std::fmt::Display for PictureBudget {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "layers {}\ntiles {}\npalettes {}", self.layers, self.tiles, self.palettes)
    }
}

/// Fits a picture to the hardware.
pub fn compile(_: &Picture, _: &mut Vec<Diagnostic>) -> Result<CompiledPicture, Diagnostic> {
    Ok(CompiledPicture { record: Vec::new(), budget: PictureBudget::default() })
}
