//! Levels: the [`Map`] that an importer builds, and the way from it to what the engine reads.

// Words are read (`words`, `marks`), a reading of them is chosen and tried (`reading`, over
// `collision`, `start` and `reach`), and the result is written (`records`, `scenery`, `explain`).
mod bodies;
pub(crate) mod budget;
mod claims;
mod collision;
mod cost;
mod effects;
mod explain;
mod free_ground;
mod grid;
mod ground;
mod ids;
mod intgrid;
mod labels;
mod looks;
mod map;
mod markers;
mod marks;
mod notes;
mod objects;
mod polygon;
mod reach;
mod reading;
mod records;
mod rooms;
mod scenery;
mod shape;
mod start;
pub(crate) mod survey;
mod tiles;
mod unlinked;
mod unseen;
mod values;
pub(crate) mod vocabulary;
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
pub(crate) use words::{Meaning, Word};

use crate::picture::Picture;
use crate::{Diagnostic, limits};
use collision::Collision;
use grid::Area;
use objects::Thing;
use reading::Reading;
use survey::Survey;
use vocabulary::Vocabulary;

/// What the reading of a map depends on, besides the map.
#[derive(Clone, Copy)]
pub(crate) struct Options<'a> {
    pub vocabulary: &'a Vocabulary,
    /// Whether the file was given by itself, and so was not written for this project.
    pub bare: bool,
    /// Whether its picture has its objects, and lacks its marker layers.
    pub is_for_play: bool,
}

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
    pub survey: Survey,
}

pub(crate) fn lower(
    mut map: Map,
    name: &str,
    options: &Options<'_>,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Lowered, Diagnostic> {
    check_size(map.size.map(u64::from))?;
    map.check_tiles()?;
    let vocabulary = options.vocabulary;
    values::guess(&mut map, vocabulary);
    intgrid::shape_slopes(&mut map, vocabulary);
    let reading = reading::choose(&map, options)?;
    let hidden = markers::find(&map, &reading.marks, vocabulary);
    let survey = explain::survey(&map, &reading, &hidden, vocabulary);
    let Reading { marks, collision, start, .. } = reading;
    let Collision { grid, bodies, objects, breakable, mut notes, warnings: more } = collision;
    warnings.extend(more);

    let effects = effects::read(&map, &mut notes);
    let free_layers = effects::free_layers(&map, &mut notes);
    tiles::mark_erasable(&mut map, &breakable);
    for (layer, props) in objects.props {
        map.layers[layer].drawing.placements.extend(props);
    }
    if !vocabulary.is_format_1 {
        warnings.extend(unseen::hazard(&map, &hidden, &grid));
    }
    for (layer, _) in map.layers.iter_mut().zip(hidden).filter(|it| it.1.is_some()) {
        layer.visible &= !options.is_for_play;
    }

    let mut things = objects.things;
    objects::note_unknown(&things, vocabulary, &mut notes);
    things.extend(bodies.into_iter().map(static_body));
    things.extend(own_properties(&map, vocabulary));

    let bodies = bodies::count(&things, vocabulary.bodies, &mut notes)?;
    let cycles = cost::estimate(&things, &grid, &mut notes);
    let unique = map.iid.as_deref().unwrap_or(name);
    let objects =
        records::encode(&things, &ids::of(&things, unique), &map.foreign, options, &mut notes)?;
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
        opening: start.opening,
        objects,
    };
    let (picture, props) = scenery::picture(map, &marks)?;
    let picture = Picture { effects, free_layers, ..picture };
    Ok(Lowered { record, rest, picture, props, objects: things.len(), bodies, cycles, survey })
}

fn static_body((Area { left, top, right, bottom }, kind): (Area, Cell)) -> Thing {
    let class = if kind == Cell::SOLID { built_in::SOLID } else { built_in::ONE_WAY };
    let (corner, size) = ([left, top], [right - left, bottom - top]);
    let object = Object::new(class, corner.map(f64::from), size.map(f64::from));
    Thing::made(class, object, format!("{left},{top}"))
}

/// The map's own properties reach the game as an object that is as large as the level.
fn own_properties(map: &Map, vocabulary: &Vocabulary) -> Option<Thing> {
    let mut labels = map.labels.clone();
    labels.properties.extend(block_size(map));
    let mut declared = vocabulary.class(built_in::LEVEL)?.properties.values();
    let is_needed = !labels.properties.is_empty() || declared.any(|it| it.default.is_some());
    let object = Object { labels, ..Object::new("", [0.0; 2], map.size.map(f64::from)) };
    is_needed.then(|| Thing::made(built_in::LEVEL, object, "the level's properties".to_owned()))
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
