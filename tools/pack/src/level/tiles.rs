//! The collision of tile layers.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use destructure_engine::level::Tile as Cell;
use destructure_engine::platform::built_in;

use super::grid::Area;
use super::ground::{Ground, Source, cell_for};
use super::looks::Look;
use super::marks::{Cause, Marks};
use super::notes::Notes;
use super::vocabulary::Vocabulary;
use super::words::{Meaning, Word};
use super::{Labels, Layer, Map, Object, Shape, Tile, flip_point, polygon};
use crate::Diagnostic;
use crate::picture::Flip;

/// What one tile, flipped one way, adds in one layer. Shapes are measured from its corner.
#[derive(Default)]
struct Stencil {
    pieces: Vec<(Shape, Cell)>,
    /// The class of object that it stands for.
    marker: Option<&'static str>,
}

/// Adds every placed tile to the ground. Gives a layer of the objects that tiles stand for, and the
/// layer and the tile of whatever can be broken.
pub(super) fn add(
    map: &Map,
    marks: &Marks,
    vocabulary: &Vocabulary,
    ground: &mut Ground,
    notes: &mut Notes,
) -> Result<(Layer, HashSet<(usize, u32)>), Diagnostic> {
    let (mut markers, mut breakable) = (BTreeMap::<_, Vec<Area>>::new(), HashSet::new());
    for (index, layer) in map.layers.iter().enumerate() {
        let mut stencils = HashMap::new();
        for run in layer.drawing.placements.chunk_by(|a, b| (a.art, a.flip) == (b.art, b.flip)) {
            let (art, flip) = (run[0].art, run[0].flip);
            let tile = &map.tiles[art as usize];
            let stencil = stencils.entry((art, flip)).or_insert_with(|| {
                match (marks.placed(map, index, art as usize), marks.looks[art as usize]) {
                    ((meaning, Cause::Picture), Look::Slope(heights))
                        if meaning.has(Word::Slope) =>
                    {
                        Ok(Stencil::as_drawn(tile, flip, heights))
                    }
                    ((meaning, _), _) => {
                        Stencil::new(tile, flip, meaning, &layer.labels, vocabulary, notes)
                    }
                }
            });
            let stencil = stencil.as_ref().map_err(|error| error.clone().at(&tile.place))?;
            if stencil.pieces.iter().any(|(_, cell)| cell.is(Cell::BREAKABLE)) {
                breakable.insert((index, art));
            }
            for placement in run {
                let corner = [placement.x, placement.y].map(f64::from);
                for (shape, cell) in &stencil.pieces {
                    let losses = ground.add(&shape.moved(corner), *cell, Source::Tile)?;
                    notes.lost(losses, || tile.place.clone());
                }
                if let Some(class) = stencil.marker {
                    markers.entry(class).or_default().push(map.area_of(placement));
                }
            }
        }
    }

    let mut layer = Layer::new("tiles");
    for (class, mut areas) in markers {
        Area::merge(&mut areas);
        crate::limits::OBJECTS.check(areas.len() as u64)?;
        for Area { left, top, right, bottom } in areas {
            let (corner, size) = ([left, top], [right - left, bottom - top]);
            layer.add_object(Object::new(class, corner.map(f64::from), size.map(f64::from)));
        }
    }
    Ok((layer, breakable))
}

/// Lets the pictures of what can be broken be erased. An IntGrid's are in the layer that it draws.
pub(super) fn mark_erasable(map: &mut Map, breakable: &HashSet<(usize, u32)>) {
    for index in BTreeSet::from_iter(breakable.iter().map(|&(layer, _)| layer)) {
        let layer = &mut map.layers[index];
        let placements = &mut layer.drawing.placements;
        placements.iter_mut().for_each(|it| it.erasable = breakable.contains(&(index, it.art)));
        let Some(picture) = layer.drawn_in else { continue };
        let cells: HashSet<_> =
            placements.iter().filter(|it| it.erasable).map(|it| [it.x, it.y]).collect();
        let drawn = map.layers[picture].drawing.placements.iter_mut();
        drawn.for_each(|it| it.erasable = cells.contains(&[it.x, it.y]));
    }
}

impl Stencil {
    /// A tile of plain ground whose picture is a slope.
    fn as_drawn(tile: &Tile, flip: Flip, heights: [u32; 2]) -> Self {
        let size = tile.size.map(f64::from);
        let shape = match flip.vertical || flip.diagonal {
            true => Shape::Box([0.0; 2], size),
            false => ramp(size, heights.map(f64::from)),
        };
        let shape = shape.mapped(|point| flip_point(point, size, flip));
        Self { pieces: vec![(shape, Cell::SOLID)], marker: None }
    }

    fn new(
        tile: &Tile,
        flip: Flip,
        meaning: Meaning,
        layer: &Labels,
        vocabulary: &Vocabulary,
        notes: &mut Notes,
    ) -> Result<Self, Diagnostic> {
        let size = tile.size.map(f64::from);
        let flipped = |shape: &Shape| shape.mapped(|point| flip_point(point, size, flip));
        let whole = flipped(&Shape::Box([0.0; 2], size));
        let markers = [
            (Word::Exit, built_in::EXIT),
            (Word::Checkpoint, built_in::CHECKPOINT),
            (Word::Player, built_in::PLAYER),
            (Word::Start, built_in::SPAWN),
        ];
        let marker = markers.iter().find(|(word, _)| meaning.has(*word)).map(|marker| marker.1);
        let mut stencil = Self { pieces: Vec::new(), marker };
        if !meaning.meets(Meaning::TERRAIN) {
            return Ok(stencil);
        }

        let cell = cell_for(meaning, &[&tile.labels, layer], flip.horizontal)?;
        let drawn: Vec<_> = tile.shapes.iter().filter(|it| !it.shape.is_point()).collect();
        let has_heights = ["left", "right"].iter().any(|side| tile.labels.get(side).is_some());
        if meaning.has(Word::Slope) && (has_heights || drawn.is_empty()) {
            if !has_heights {
                notes.slope_from_art(&tile.place);
            }
            stencil.pieces.push((flipped(&slope(tile, has_heights)?), cell));
        } else if drawn.is_empty() || cell.is(Cell::LADDER | Cell::WATER) {
            stencil.pieces.push((whole.clone(), cell));
        } else {
            for Object { labels, shape, .. } in drawn {
                let own = vocabulary.read_object(labels).meaning.only(Meaning::TERRAIN);
                let cell = match own.without(Word::Solid).without(Word::Ground) {
                    Meaning::NONE => cell,
                    _ => cell_for(own, &[labels, &tile.labels], flip.horizontal)?,
                };
                stencil.pieces.push((flipped(shape), cell));
            }
        }

        for (shape, _) in stencil.pieces.iter_mut().filter(|(_, cell)| cell.is(Cell::SOLID)) {
            if polygon::is_upside_down(shape) {
                notes.lost(polygon::Losses { overhang: true, steep: false }, || tile.place.clone());
                let (min, max) = if has_heights { whole.bounds() } else { shape.bounds() };
                *shape = Shape::Box(min, max);
            }
        }
        Ok(stencil)
    }
}

/// A slope from its `left` and `right`, or else from how high its picture reaches at each side.
fn slope(tile: &Tile, has_heights: bool) -> Result<Shape, Diagnostic> {
    let [width, height] = tile.size.map(f64::from);
    let given = |side: &str| {
        let number = tile.labels.get(side).map_or(Some(0.0), super::Value::as_number);
        number.filter(|number| (0.0..=height).contains(number)).ok_or_else(|| {
            let remedy = format!("give the floor's height at that edge, from 0 to {height} pixels");
            Diagnostic::new(
                format!("this slope's `{side}` is not a height within the tile"),
                remedy,
            )
        })
    };
    let drawn = |column: u32| {
        let Some(image) = tile.frames.first().map(|frame| &frame.image) else { return height };
        let pixels = image.pixels.iter().skip(column as usize).step_by(image.width.max(1) as usize);
        let clear = pixels.take_while(|pixel| pixel[3] < 128).count() as f64;
        // A slope's art stops a pixel or so short of its corners.
        ((height - clear) / 4.0).round() * 4.0
    };
    let heights = match has_heights {
        true => [given("left")?, given("right")?],
        false => [0, tile.size[0].saturating_sub(1)].map(drawn),
    };
    Ok(ramp([width, height], heights))
}

fn ramp([width, height]: [f64; 2], [left, right]: [f64; 2]) -> Shape {
    Shape::Polygon(vec![
        [0.0, height - left],
        [width, height - right],
        [width, height],
        [0.0, height],
    ])
}
