//! A sprite sheet as an importer hands it over, with no limits yet.

mod load;

use std::collections::BTreeMap;

pub(crate) use load::Load;

use crate::Image;

/// The longest animation, in ticks: 18 minutes.
pub(crate) const MAX_TICKS: usize = u16::MAX as usize;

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

impl Animation {
    /// The frame that shows on each tick of one lap.
    pub(crate) fn frames_by_tick(&self) -> impl Iterator<Item = u16> + Clone {
        self.steps.iter().flat_map(|&(frame, ticks)| std::iter::repeat_n(frame, ticks.into()))
    }
}

/// What a sprite's own files say of it beyond a [`Sheet`], whose fields are promised.
#[derive(Clone, Debug, Default, Hash, serde::Serialize, serde::Deserialize)]
pub(crate) struct Details {
    /// The events and boxes of each frame. Those of the last frames may be left out.
    pub marks: Vec<Vec<Mark>>,
    /// What resizing keeps, across and down, if it is not to be guessed.
    pub border: Option<[u8; 2]>,
    /// By name, the colours that each swap replaces and what with, in the hardware's form.
    pub swaps: BTreeMap<String, BTreeMap<u16, u16>>,
}

/// An event or a box on one frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub(crate) struct Mark {
    /// That of its id.
    pub key: u32,
    /// A box's x and y from the frame's top left, its width and its height. An event has none.
    pub rect: Option<[i16; 4]>,
}
