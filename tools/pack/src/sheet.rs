//! A sprite sheet as an importer hands it over, with no limits yet.

use crate::Image;

/// The frames of one sprite.
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Sheet {
    /// The asset's name. It stands for the first animation or, with none, for the first frame.
    pub name: String,
    /// All of one size.
    pub frames: Vec<Image>,
    /// The point of a frame that is placed at the sprite's position.
    pub origin: [i32; 2],
    /// Each is an asset, named `sheet/animation`.
    pub animations: Vec<Animation>,
}

/// Frames in an order.
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Animation {
    /// Its name within the sheet.
    pub name: String,
    /// Which of the sheet's frames, and for how many ticks.
    pub steps: Vec<(u16, u16)>,
    /// Whether it starts again, or holds its last frame.
    pub looping: bool,
}
