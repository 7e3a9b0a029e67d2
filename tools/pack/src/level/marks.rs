//! Works out what each layer and tile stands for and, if nothing is marked solid, what should be.

use std::collections::HashMap;

use super::words::{Meaning, Word};
use super::{Content, Labels, Layer, Map, Point, Shape, Tile};
use crate::Diagnostic;
use crate::project::Vocabulary;
use crate::spelling::listed;

const SOLIDS: Meaning = Meaning::of(&[Word::Solid, Word::Ground]);

pub(super) const HOW_TO_MARK: &str =
    "give tiles the class `solid`, or draw the collision in a layer called `collision`";

/// The meanings of a map's layers and tiles, in the map's order.
pub(super) struct Marks {
    pub layers: Vec<Meaning>,
    pub tiles: Vec<Meaning>,
    /// A layer that was only guessed to be solid, and its tiles that look like air.
    guess: Option<(usize, Vec<bool>)>,
}

impl Marks {
    pub fn read(map: &Map, vocabulary: &Vocabulary) -> Self {
        let layers = map.layers.iter().map(|layer| read_layer(layer, vocabulary)).collect();
        let tiles = map.tiles.iter().map(|tile| read_tile(tile, vocabulary)).collect();
        Self { layers, tiles, guess: None }
    }

    /// What a tile is in a layer.
    pub fn placed(&self, map: &Map, layer: usize, tile: usize) -> Meaning {
        let (outer, own) = (self.layers[layer], self.tiles[tile]);
        let is_air =
            self.guess.as_ref().is_some_and(|(guessed, air)| *guessed == layer && air[tile]);
        let drawn = &map.layers[layer];
        let is_apart = outer.has(Word::Empty)
            || !drawn.is_tiles()
            || drawn.content == Content::Values && outer.has(Word::Scenery)
            || !drawn.moves_with_level() && !outer.has(Word::Solid);
        if is_apart {
            return Meaning::NONE;
        }

        let own = if own.has(Word::Shaped) && !(own | outer).has(Word::Item) {
            own | Word::Solid
        } else {
            own
        };
        let mut outer = outer.only(Meaning::TERRAIN | Meaning::MARKERS).without(Word::Ground);
        // A tile that says what it is, is not made solid by its layer.
        if is_air || own.meets(Meaning::TERRAIN | Meaning::MARKERS | Word::Empty) {
            outer = outer.without(Word::Solid);
        }
        // A layer of ladders or of spikes makes them of whatever is drawn in it.
        let own =
            if outer.without(Word::Solid) == Meaning::NONE { own } else { own.without(SOLIDS) };
        (own | outer).only(Meaning::TERRAIN | Meaning::MARKERS)
    }

    /// Makes something solid if nothing is, and says what. `objects` is what objects add.
    pub fn assume_ground(&mut self, map: &Map, objects: Meaning) -> Option<Diagnostic> {
        let (mut marked, mut shaped) = (Meaning::NONE, 0);
        for (index, layer) in map.layers.iter().enumerate() {
            for (tile, count) in census(layer) {
                let meaning = self.placed(map, index, tile);
                // Many maps give shapes only to slopes and the like, and leave plain ground unsaid.
                let is_shape_only =
                    self.tiles[tile].has(Word::Shaped) && !self.layers[index].has(Word::Solid);
                if is_shape_only && !is_block(&map.tiles[tile]) {
                    shaped += if meaning.has(Word::Solid) { count } else { 0 };
                } else {
                    marked = marked | meaning;
                }
            }
        }
        // To say that one layer of tiles does not collide is to say that the others do.
        let has_exception = map
            .layers
            .iter()
            .zip(&self.layers)
            .any(|(layer, it)| layer.is_tiles() && it.has(Word::Empty));
        if marked.meets(SOLIDS) || objects.meets(SOLIDS) && !has_exception {
            return None;
        }

        // In a world, a level may be all air, and what is drawn in it only a backdrop.
        let has_collision =
            self.layers.iter().any(|it| it.has(Word::Solid) && !it.has(Word::Ground));
        if map.is_joined && has_collision {
            return None;
        }
        let has_values = map.layers.iter().any(|layer| layer.content == Content::Values);
        let is_backdrop = |index: usize| {
            let is_picture = has_values && map.layers[index].content != Content::Values;
            map.is_joined && (is_picture || self.layers[index].has(Word::Scenery))
        };

        let is_candidate = |&index: &usize| {
            let layer = &map.layers[index];
            layer.is_tiles()
                && layer.moves_with_level()
                && !layer.drawing.placements.is_empty()
                && !self.layers[index]
                    .meets(Meaning::TERRAIN.without(SOLIDS) | Word::Empty | Word::Item)
        };
        let candidates: Vec<_> = (0..map.layers.len()).filter(is_candidate).collect();
        let those = |test: &dyn Fn(Meaning) -> bool| -> Vec<_> {
            candidates.iter().copied().filter(|&index| test(self.layers[index])).collect()
        };
        // A layer that fills the map is a backdrop, or a floor seen from above.
        let mut chosen = those(&|layer| layer.has(Word::Ground));
        chosen.retain(|&index| !is_full(map, &map.layers[index]));
        if chosen.is_empty() && has_exception {
            chosen = those(&|layer| !layer.has(Word::Scenery));
            chosen.retain(|&index| !is_full(map, &map.layers[index]));
        }
        let mut exception = "";
        if chosen.is_empty() && !(marked | objects).meets(Meaning::SPECIAL_FLOORS) {
            let possible = candidates.iter().copied().filter(|&it| !is_backdrop(it));
            let likeliest = possible.max_by_key(|&it| self.likelihood(map, it))?;
            let air = air_tiles(map, &map.layers[likeliest]);
            if air.contains(&true) {
                exception = ", but for those that look like air or background";
            }
            self.guess = Some((likeliest, air));
            chosen.push(likeliest);
        }

        let placed: usize = chosen.iter().map(|&it| map.layers[it].drawing.placements.len()).sum();
        if 3 * shaped >= placed as u64 {
            self.guess = None;
            return None;
        }
        chosen.iter().for_each(|&index| self.layers[index] = self.layers[index] | Word::Solid);
        let names = listed(chosen.iter().map(|&index| &map.layers[index].labels.name));
        let problem = format!(
            "no collision is marked, so the tiles of {names} are assumed to be solid{exception}"
        );
        Some(Diagnostic::new(problem, HOW_TO_MARK))
    }

    /// The greater, the likelier that a layer is the ground.
    fn likelihood(&self, map: &Map, index: usize) -> impl Ord + use<> {
        let layer = &map.layers[index];
        let air = air_tiles(map, layer);
        let solid = layer.drawing.placements.iter().filter(|it| !air[it.art as usize]).count();
        let is_scenery = self.layers[index].has(Word::Scenery);
        (solid > 0, layer.content == Content::Values, !is_scenery, !is_full(map, layer), solid)
    }
}

fn read_layer(layer: &Layer, vocabulary: &Vocabulary) -> Meaning {
    let read = |labels: &Labels| {
        let names = [&labels.name, &labels.class].map(|name| vocabulary.read(name));
        let hints =
            Meaning::of(&[Word::Empty, Word::Foreground, Word::Scenery, Word::OneWay, Word::Item]);
        let named = names
            .iter()
            .fold(Meaning::NONE, |all, it| all | it.strict | it.loose.only(SOLIDS | hints));
        let said = vocabulary.read_properties(labels);
        // A property is said on purpose, so `ground = true` is more than a hint.
        if said.meets(SOLIDS) {
            named.without(Word::Empty) | said | Word::Solid
        } else {
            named | said
        }
    };
    // The innermost that says what collides decides it. Any of them may say `foreground`.
    let mut meaning = read(&layer.labels);
    for group in layer.groups.iter().map(read) {
        let decided = meaning.meets(Meaning::TERRAIN | Word::Empty | Word::Scenery);
        meaning = meaning | if decided { group.only(Word::Foreground.into()) } else { group };
    }
    // One or two tiles may mark the start. A whole layer called `player` is the one that he walks in.
    if layer.drawing.placements.len() > 4 {
        meaning = meaning.without(Word::Player).without(Word::Start);
    }
    let is_outright = layer.content == Content::Values || layer.drawing.placements.is_empty();
    if is_outright && meaning.has(Word::Ground) { meaning | Word::Solid } else { meaning }
}

fn read_tile(tile: &Tile, vocabulary: &Vocabulary) -> Meaning {
    let class = vocabulary.read(&tile.labels.class);
    let said = vocabulary.read_properties(&tile.labels);
    let meaning = class.loose.without(Meaning::MARKERS) | class.strict | said;
    if meaning.has(Word::Empty) || meaning.has(Word::Scenery) && !meaning.has(Word::Solid) {
        meaning.without(SOLIDS) | Word::Empty
    } else if !meaning.meets(Meaning::TERRAIN | Meaning::MARKERS)
        && tile.shapes.iter().any(|object| !object.shape.is_point())
    {
        meaning | Word::Shaped
    } else {
        meaning
    }
}

/// Whether a tile has a rectangle that covers about all of it.
fn is_block(tile: &Tile) -> bool {
    let covers = |min: Point, max: Point| {
        (0..2).all(|it| max[it] - min[it] >= f64::from(tile.size[it]) - 2.0)
    };
    tile.shapes
        .iter()
        .any(|object| matches!(object.shape, Shape::Box(min, max) if covers(min, max)))
}

/// How often a layer places each tile.
fn census(layer: &Layer) -> HashMap<usize, u64> {
    let mut counts = HashMap::new();
    for run in layer.drawing.placements.chunk_by(|a, b| a.art == b.art) {
        *counts.entry(run[0].art as usize).or_default() += run.len() as u64;
    }
    counts
}

fn area([width, height]: [u32; 2]) -> u64 {
    u64::from(width) * u64::from(height)
}

fn is_full(map: &Map, layer: &Layer) -> bool {
    let placements = layer.drawing.placements.iter();
    let covered: u64 = placements.map(|it| area(map.tiles[it.art as usize].size)).sum();
    covered >= area(map.size) / 10 * 9
}

/// For each of the map's tiles, whether this layer uses it as air: it is mostly clear or, in a
/// layer with no gaps, it is the commonest.
fn air_tiles(map: &Map, layer: &Layer) -> Vec<bool> {
    let mut air = vec![false; map.tiles.len()];
    let counts = census(layer);
    let mut clear_area = 0;
    for (&tile, count) in &counts {
        let Some(frame) = map.tiles[tile].frames.first() else { continue };
        let drawn = frame.image.pixels.iter().filter(|pixel| pixel[3] >= 128).count();
        air[tile] = drawn * 4 < frame.image.pixels.len();
        clear_area += if air[tile] { count * area(map.tiles[tile].size) } else { 0 };
    }
    let commonest = counts.iter().max_by_key(|&(tile, count)| (count, tile));
    if let Some((&tile, _)) =
        commonest.filter(|_| is_full(map, layer) && clear_area < area(map.size) / 10)
    {
        air[tile] = true;
    }
    air
}
