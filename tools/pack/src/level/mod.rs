//! Levels: the [`Map`] that an importer builds, and the way from it to what the engine reads.

mod bodies;
mod cost;
mod effects;
mod grid;
mod ground;
mod ids;
mod labels;
mod map;
mod marks;
mod notes;
mod objects;
mod polygon;
mod records;
mod rooms;
mod scenery;
mod shape;
mod start;
mod tiles;
mod unlinked;
mod words;

use destructure_engine::level::Tile as Cell;
use destructure_engine::platform::built_in;
use destructure_format::{LevelRecord, stable_id};

pub(crate) use ground::CONVEYOR_SPEED;
pub(crate) use labels::Labels;
pub use labels::Value;
pub(crate) use map::{Content, Identity};
pub use map::{Layer, Map, Object, Tile, TileId};
pub(crate) use shape::{Point, Shape, flip_point, pixel};
pub(crate) use unlinked::{Link, Target, Unlinked, UnlinkedObject};
pub(crate) use words::Word;

use crate::importer::Settings;
use crate::picture::Picture;
use crate::project::Vocabulary;
use crate::{Diagnostic, limits};
use grid::Area;
use ground::Ground;
use marks::Marks;
use notes::Notes;
use objects::Thing;
use words::Meaning;

/// A level in the engine's terms.
pub(crate) struct Lowered {
    /// Its record, up to its objects.
    pub record: Vec<u8>,
    pub rest: Unlinked,
    pub picture: Picture,
    /// The picture's layers that show tile objects.
    pub props: Vec<usize>,
    pub objects: usize,
    pub bodies: usize,
    /// An estimate of its dearest room.
    pub cycles: u32,
}

pub(crate) fn lower(
    mut map: Map,
    name: &str,
    settings: &Settings<'_>,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Lowered, Diagnostic> {
    check_size(map.size.map(u64::from))?;
    map.check_tiles()?;
    let vocabulary = settings.vocabulary;
    let mut marks = Marks::read(&map, vocabulary);
    let (mut ground, mut things, mut notes) = (Ground::new(map.size), Vec::new(), Notes::default());

    let effects = effects::read(&map, &mut notes);
    let free_layers = effects::free_layers(&map, &mut notes);

    let mut drawn = Meaning::NONE;
    for (layer, &meaning) in map.layers.iter_mut().zip(&marks.layers) {
        drawn =
            drawn | objects::sort(layer, meaning, settings, &mut ground, &mut things, &mut notes)?;
    }
    let assumption = marks.assume_ground(&map, drawn);
    let is_assumed = assumption.is_some();
    warnings.extend(assumption);
    let mut markers = tiles::add(&mut map, &marks, vocabulary, &mut ground, &mut notes)?;
    objects::sort(&mut markers, Meaning::NONE, settings, &mut ground, &mut things, &mut notes)?;

    let (mut grid, off_grid) = ground.finish(warnings);
    let opening =
        start::settle(&mut things, &mut grid, &off_grid, is_assumed, map.is_joined, warnings);
    objects::note_unknown(&things, vocabulary, &mut notes);
    things.extend(off_grid.into_iter().map(static_body));
    things.extend(own_properties(&map, vocabulary));

    let bodies = bodies::count(&things, vocabulary.bodies, &mut notes)?;
    let cycles = cost::estimate(&things, &grid, &mut notes);
    let unique = map.iid.as_deref().unwrap_or(name);
    let objects =
        records::encode(&things, &ids::of(&things, unique), &map.foreign, settings, &mut notes)?;
    warnings.extend(notes.into_warnings());

    let level = LevelRecord {
        stable_id: Some(stable_id(unique)),
        columns: grid.columns as u16,
        rows: grid.rows as u16,
        tiles: grid.tiles,
        objects: Vec::new(),
    };
    let record = level.encode_terrain(name);
    let rest = Unlinked {
        name: name.to_owned(),
        title: name.to_owned(),
        is_whole_file: false,
        stable_id: stable_id(unique).to_bits(),
        corner: map.corner,
        size: map.size,
        opening,
        objects,
    };
    let (picture, props) = scenery::picture(map, &marks)?;
    let picture = Picture { effects, free_layers, ..picture };
    Ok(Lowered { record, rest, picture, props, objects: things.len(), bodies, cycles })
}

fn static_body((Area { left, top, right, bottom }, kind): (Area, Cell)) -> Thing {
    let class = if kind == Cell::SOLID { built_in::SOLID } else { built_in::ONE_WAY };
    let (corner, size) = ([left, top], [right - left, bottom - top]);
    let object = Object::new(class, corner.map(f64::from), size.map(f64::from));
    Thing { object, class: class.to_owned(), claim: None, place: format!("{left},{top}") }
}

/// The map's own properties reach the game as an object that is as large as the level.
fn own_properties(map: &Map, vocabulary: &Vocabulary) -> Option<Thing> {
    let mut labels = map.labels.clone();
    labels.properties.extend(block_size(map));
    let mut declared = vocabulary.class(built_in::LEVEL)?.properties.values();
    let is_needed = !labels.properties.is_empty() || declared.any(|it| it.default.is_some());
    let object = Object { labels, ..Object::new("", [0.0; 2], map.size.map(f64::from)) };
    let thing = Thing {
        object,
        class: built_in::LEVEL.to_owned(),
        claim: None,
        place: "the level's properties".to_owned(),
    };
    is_needed.then_some(thing)
}

/// The side of the breakable tiles, unless it is 16 px. Collision has only cells of 8, so a game
/// cannot otherwise tell how much to break.
fn block_size(map: &Map) -> Option<(String, Value)> {
    let mut placements = map.layers.iter().flat_map(|layer| &layer.drawing.placements);
    let [width, height] = map.tiles[placements.find(|it| it.erasable)?.art as usize].size;
    let side = width.min(height);
    (side != 16).then(|| ("block_size".to_owned(), Value::Int(side.into())))
}

/// Refuses a level that is empty, or too large.
pub(crate) fn check_size(size: [u64; 2]) -> Result<[u32; 2], Diagnostic> {
    if size.contains(&0) {
        return Err(Diagnostic::new("the level has no width or no height", "resize it"));
    }
    limits::LEVEL_SIDE.check(size[0].max(size[1]))?;
    Ok(size.map(|side| side as u32))
}

/// Refuses tiles that the hardware's cannot make up.
pub(crate) fn check_grid([width, height]: [u32; 2]) -> Result<(), Diagnostic> {
    if [width, height].iter().any(|side| *side == 0 || side % 8 != 0) {
        let problem = format!("the tile size {width}x{height} is not a multiple of 8");
        return Err(Diagnostic::new(
            problem,
            "use tiles of 8, 16, 24 or 32 pixels, or any multiple of 8",
        ));
    }
    limits::TILE_SIDE.check(width.max(height).into())
}
