//! A level as an editor has it. Every level format is read into this, and nothing after it knows
//! which format that was.

use std::collections::{BTreeMap, HashSet};

use destructure_engine::math::Vec2;
use serde::{Deserialize, Serialize};

use super::grid::Area;
use super::shape::fix;
use super::vocabulary::Subject;
use super::{Labels, Shape, Value, Word};
use crate::Diagnostic;
use crate::picture::{self, ArtFrame, Flip, Image, Placement};

/// A level before its words are understood: tiles, layers and objects.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Map {
    pub(crate) size: [u32; 2],
    pub(crate) backdrop: Option<[u8; 3]>,
    pub(crate) labels: Labels,
    pub(crate) tiles: Vec<Tile>,
    pub(crate) layers: Vec<Layer>,
    /// What tells it from all other levels, if the editor has something better than its name.
    pub(crate) iid: Option<String>,
    /// The texts among its properties that are the iids of other levels' objects.
    pub(crate) foreign: HashSet<String>,
    /// Where the editor has its top-left corner, if it was cropped.
    pub(crate) corner: [i64; 2],
    /// Whether it is one level of a world, and so need have no start and no floor.
    pub(crate) is_joined: bool,
}

/// Names one of a [`Map`]'s tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileId(u32);

/// Something that layers place: a picture, a meaning, or both.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tile {
    /// Empty if it is never drawn.
    pub(crate) frames: Vec<ArtFrame>,
    pub(crate) size: [u32; 2],
    pub(crate) labels: Labels,
    /// Its collision shapes, measured from its top-left corner.
    pub(crate) shapes: Vec<Object>,
    /// Which tile it is, for messages.
    pub(crate) place: String,
    /// What a project file calls it if it has no class: its tileset or IntGrid, and its number there.
    pub(crate) key: String,
    /// Whether it is one of an IntGrid's values.
    pub(crate) is_value: bool,
    /// The name of a value's group.
    pub(crate) group: String,
    /// What a value whose words are unknown is taken for, and why.
    #[serde(skip)]
    pub(crate) guess: Option<(Word, &'static str)>,
}

/// Tiles and objects at one depth.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Layer {
    pub(crate) content: Content,
    pub(crate) labels: Labels,
    /// Those of the groups around it, from the inside out.
    pub(crate) groups: Vec<Labels>,
    pub(crate) visible: bool,
    pub(crate) tint: [u8; 4],
    /// Its placements' `art` counts the map's tiles.
    pub(crate) drawing: picture::Layer,
    pub(crate) objects: Vec<Object>,
    /// Of an IntGrid, which of the map's layers has the tiles that its rules draw.
    pub(crate) drawn_in: Option<usize>,
    /// Of an IntGrid, the names of all its values, also of those that only other levels use.
    pub(crate) value_names: Vec<String>,
}

/// What a layer's placements are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Content {
    Tiles,
    /// A picture, which never collides.
    Image,
    /// LDtk's IntGrid: meanings with no picture.
    Values,
    /// The pictures of tile objects that are scenery, perhaps drawn from the highest down.
    Objects {
        by_height: bool,
    },
}

/// A thing placed in a level.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Object {
    /// 0 if the editor gave it none.
    pub(crate) id: u32,
    pub(crate) identity: Identity,
    pub(crate) labels: Labels,
    pub(crate) shape: Shape,
    /// If the editor shows it as a tile, that tile's collision shapes.
    pub(crate) tile_shapes: Option<Vec<Shape>>,
    /// How the editor shows it.
    pub(crate) art: Option<Placement>,
    /// The `y` by which the editor orders it, in a layer that is drawn from the highest down.
    pub(crate) sort_y: f64,
}

/// What stays the same about an object while its map is edited.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) enum Identity {
    /// Its id in its level, if it has one.
    #[default]
    Number,
    /// An iid.
    Unique(String),
    /// Only its class and its place, as its id is a place in a list.
    Place,
}

impl Map {
    /// An empty level, with its size in pixels.
    pub fn new(width: u32, height: u32) -> Self {
        Self { size: [width, height], ..Self::default() }
    }

    /// Adds a tile for layers to place.
    pub fn add_tile(&mut self, tile: Tile) -> TileId {
        self.tiles.push(tile);
        TileId(self.tiles.len() as u32 - 1)
    }

    /// Adds a layer in front of the others.
    pub fn add_layer(&mut self, layer: Layer) {
        self.layers.push(layer);
    }

    /// Refuses what only an importer's mistake can cause.
    pub(crate) fn check_tiles(&self) -> Result<(), Diagnostic> {
        let mut placements = self.layers.iter().flat_map(|layer| &layer.drawing.placements);
        let mut images = self.tiles.iter().flat_map(|tile| &tile.frames).map(|frame| &frame.image);
        let problem = if placements.any(|it| it.art as usize >= self.tiles.len()) {
            "a layer places a tile of another map"
        } else if images
            .any(|it| it.pixels.len() as u64 != u64::from(it.width) * u64::from(it.height))
        {
            "a tile's image has the wrong number of pixels for its size"
        } else {
            return Ok(());
        };
        Err(Diagnostic::new(problem, "mend the importer of this format"))
    }

    /// What a placed tile covers.
    pub(super) fn area_of(&self, placement: &Placement) -> Area {
        let [width, height] = self.tiles[placement.art as usize].size.map(|side| side as i32);
        let [width, height] =
            if placement.flip.diagonal { [height, width] } else { [width, height] };
        let (left, top) = (placement.x, placement.y);
        Area { left, top, right: left.saturating_add(width), bottom: top.saturating_add(height) }
    }

    /// How many tiles its layers place.
    pub(super) fn placed_tiles(&self) -> usize {
        self.layers.iter().map(|layer| layer.drawing.placements.len()).sum()
    }

    /// Whether a layer covers about all of it, as a backdrop does.
    pub(super) fn is_filled_by(&self, layer: &Layer) -> bool {
        let area = |[width, height]: [u32; 2]| u64::from(width) * u64::from(height);
        let tiles = layer.drawing.placements.iter().map(|it| &self.tiles[it.art as usize]);
        tiles.map(|tile| area(tile.size)).sum::<u64>() >= area(self.size) / 10 * 9
    }

    /// The width of the tiles that it is mostly drawn in.
    pub(super) fn tile_side(&self) -> u32 {
        let mut counts = BTreeMap::<_, u64>::new();
        for (tile, count) in self.layers.iter().filter(|it| it.is_tiles()).flat_map(Layer::census) {
            *counts.entry(self.tiles[tile].size[0]).or_default() += count;
        }
        counts.into_iter().max_by_key(|&(_, count)| count).map_or(16, |(side, _)| side.max(8))
    }

    /// Moves everything in it.
    pub(crate) fn shift(&mut self, [x, y]: [i32; 2]) {
        let by = [x, y].map(f64::from);
        for layer in &mut self.layers {
            let [left, top] = layer.drawing.parallax_origin;
            layer.drawing.parallax_origin = [left + x, top + y];
            let art = layer.objects.iter_mut().filter_map(|object| object.art.as_mut());
            for placement in layer.drawing.placements.iter_mut().chain(art) {
                (placement.x, placement.y) = (placement.x + x, placement.y + y);
            }
            for object in &mut layer.objects {
                let shapes = object.tile_shapes.iter_mut().flatten().chain([&mut object.shape]);
                shapes.for_each(|shape| *shape = shape.moved(by));
            }
        }
    }
}

impl TileId {
    pub(crate) fn at(self, x: i32, y: i32, flip: Flip) -> Placement {
        Placement { x, y, art: self.0, flip, opacity: 255, erasable: false }
    }
}

impl Tile {
    /// A tile that looks like this.
    pub fn new(image: Image) -> Self {
        let size = [image.width, image.height];
        Self { frames: vec![ArtFrame { image, ticks: 1 }], size, ..Self::default() }
    }

    /// With a class, such as `solid`.
    pub fn class(mut self, class: &str) -> Self {
        self.labels.class = class.to_owned();
        self
    }

    /// With a property, such as a slope's `left`.
    pub fn property(mut self, name: &str, value: Value) -> Self {
        self.labels.properties.push((name.to_owned(), value));
        self
    }

    pub(super) fn subject(&self) -> Subject {
        if self.is_value { Subject::Value } else { Subject::Tile }
    }
}

impl Layer {
    /// An empty layer. Its name has a meaning if it is a level word, such as `collision`.
    pub fn new(name: &str) -> Self {
        Self {
            content: Content::Tiles,
            labels: Labels { name: name.to_owned(), ..Labels::default() },
            groups: Vec::new(),
            visible: true,
            tint: [255; 4],
            drawing: picture::Layer {
                name: name.to_owned(),
                parallax: Vec2::px(1, 1),
                parallax_origin: [0, 0],
                opacity: 255,
                repeat: [false; 2],
                foreground: false,
                separate: false,
                placements: Vec::new(),
            },
            objects: Vec::new(),
            drawn_in: None,
            value_names: Vec::new(),
        }
    }

    /// Not drawn. It still collides.
    pub fn hidden(mut self) -> Self {
        self.visible = false;
        self
    }

    /// Moving this far when the camera moves a pixel.
    pub fn parallax(mut self, x: f64, y: f64) -> Self {
        self.drawing.parallax = Vec2::new(fix(x), fix(y));
        self
    }

    /// Puts a tile's top-left corner at a pixel.
    pub fn place(&mut self, tile: TileId, x: i32, y: i32) {
        let [x, y] = [x, y].map(|it| super::pixel(it.into()));
        self.drawing.placements.push(tile.at(x, y, Flip::default()));
    }

    /// Adds an object.
    pub fn add_object(&mut self, object: Object) {
        self.objects.push(object);
    }

    /// Whether its placements can have a meaning.
    pub(crate) fn is_tiles(&self) -> bool {
        matches!(self.content, Content::Tiles | Content::Values)
    }

    /// How often it places each tile.
    pub(super) fn census(&self) -> BTreeMap<usize, u64> {
        let mut counts = BTreeMap::new();
        for run in self.drawing.placements.chunk_by(|a, b| a.art == b.art) {
            *counts.entry(run[0].art as usize).or_default() += run.len() as u64;
        }
        counts
    }

    /// What a game calls it, if it is to have a hardware layer to itself.
    pub(crate) fn separate_name(&self) -> Option<String> {
        let is_separate = self.labels.get("separate").and_then(Value::as_bool)?;
        is_separate.then(|| self.labels.name.trim().to_lowercase())
    }

    pub(crate) fn moves_with_level(&self) -> bool {
        self.drawing.parallax == Vec2::px(1, 1)
    }

    pub(crate) fn place_name(&self) -> String {
        format!("layer `{}`", self.labels.name)
    }
}

impl Object {
    /// A rectangle from its top-left corner and its size, in pixels. A point has no size.
    pub fn new(class: &str, [x, y]: [f64; 2], [width, height]: [f64; 2]) -> Self {
        let labels = Labels { class: class.to_owned(), ..Labels::default() };
        Self { labels, shape: Shape::Box([x, y], [x + width, y + height]), ..Self::default() }
    }

    /// About how many small values it holds.
    pub(crate) fn weight(&self) -> usize {
        let shapes = self.tile_shapes.iter().flatten().chain([&self.shape]);
        self.labels.weight() + shapes.map(|shape| 1 + shape.points().len()).sum::<usize>()
    }

    /// With a name.
    pub fn name(mut self, name: &str) -> Self {
        self.labels.name = name.to_owned();
        self
    }

    /// With a property. Repeat the name for an array.
    pub fn property(mut self, name: &str, value: Value) -> Self {
        self.labels.properties.push((name.to_owned(), value));
        self
    }
}
