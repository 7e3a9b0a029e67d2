use serde::{Deserialize, Serialize};

use super::survey::Survey;
use crate::picture::PictureBudget;

/// What a level takes of the hardware.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LevelBudget {
    /// Its name in the pack.
    pub name: String,
    /// Its width and height in pixels.
    pub size: [u32; 2],
    /// How many objects it has.
    pub objects: usize,
    /// How many of them are bodies.
    pub bodies: usize,
    /// An estimate of the console's cycles in a frame of its dearest room, with everything moving.
    pub cycles: u32,
    /// Its size in the pack, picture included.
    pub bytes: usize,
    /// Its tiles, palettes and layers.
    pub(crate) picture: PictureBudget,
    pub(crate) survey: Survey,
}
