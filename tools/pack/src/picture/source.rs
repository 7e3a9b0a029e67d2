//! A level's picture as an importer hands it over, with no limits yet.

use destructure_engine::math::Vec2;
use serde::{Deserialize, Serialize};

use crate::Image;

/// All that is visible in a level.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Picture {
    /// In pixels. What lies outside the level is cut off, unless its layer has parallax or repeats.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// The red, green and blue that show where no layer does.
    pub backdrop: Option<[u8; 3]>,
    /// The tiles and images that the layers place.
    pub art: Vec<Art>,
    /// From back to front.
    pub layers: Vec<Layer>,
    /// Hardware layers to leave free, with their video memory: 1 for a page, or 2 for an affine layer.
    pub free_layers: usize,
    /// The screen's effects, as `Effects::write_authored` gives them, or nothing.
    pub effects: Vec<u8>,
}

/// A tile or an image.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Art {
    /// One, or those of its animation.
    pub frames: Vec<ArtFrame>,
    /// A name by which a game can draw it into the level at run time, placed or not.
    pub stamp: Option<String>,
}

/// One step of an animation.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ArtFrame {
    /// With colour key and tint already applied.
    pub image: Image,
    /// How long it shows. With 0, the last frame stays for good.
    pub ticks: u16,
}

/// One of the editor's layers, with what its groups add already applied.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Layer {
    /// For messages.
    pub name: String,
    /// How far it moves when the camera moves a pixel. As in Tiled, it lies where it was drawn
    /// when the centre of the screen is at `parallax_origin`.
    #[serde(with = "bits")]
    pub parallax: Vec2,
    /// In the level's pixels.
    pub parallax_origin: [i32; 2],
    /// From 0 to 255.
    pub opacity: u8,
    /// Whether its one placement repeats along x, and along y.
    pub repeat: [bool; 2],
    /// Whether it covers sprites.
    pub foreground: bool,
    /// Whether it has a hardware layer to itself, which a game can name.
    pub separate: bool,
    /// In the order they are drawn. They may overlap, and lie off any grid.
    pub placements: Vec<Placement>,
}

/// One piece of art in one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Placement {
    /// The left edge after flipping, in the level's pixels.
    pub x: i32,
    /// The top edge after flipping.
    pub y: i32,
    /// Which of the picture's art.
    pub art: u32,
    /// How it is turned.
    pub flip: Flip,
    /// From 0 to 255, on top of its layer's.
    pub opacity: u8,
    /// Whether it goes when the game erases its cells, as a breakable tile does.
    pub erasable: bool,
}

/// One of eight orientations. As in Tiled, the diagonal flip comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Flip {
    /// Swaps x and y.
    pub diagonal: bool,
    /// Swaps left and right.
    pub horizontal: bool,
    /// Swaps top and bottom.
    pub vertical: bool,
}

impl Picture {
    /// The width and height that a placement covers.
    pub(super) fn size_of(&self, placement: &Placement) -> [u32; 2] {
        let [width, height] = self.art[placement.art as usize].size();
        if placement.flip.diagonal { [height, width] } else { [width, height] }
    }
}

impl Art {
    /// The width and height that hold every frame.
    pub(super) fn size(&self) -> [u32; 2] {
        let images = self.frames.iter().map(|frame| &frame.image);
        images.fold([0; 2], |[width, height], it| [width.max(it.width), height.max(it.height)])
    }
}

/// The engine has no serde.
mod bits {
    use destructure_engine::math::{Fix, Vec2};
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(vector: &Vec2, to: S) -> Result<S::Ok, S::Error> {
        [vector.x, vector.y].map(Fix::to_bits).serialize(to)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Vec2, D::Error> {
        let [x, y] = <[i32; 2]>::deserialize(from)?.map(Fix::from_bits);
        Ok(Vec2::new(x, y))
    }
}
