//! Guesses what an IntGrid's value is, when its name says nothing that we know.

use std::collections::HashMap;

use super::looks::{self, Look};
use super::marks::{BY_ART, Marks, read_tile};
use super::vocabulary::Vocabulary;
use super::words::{Meaning, Word, parts};
use super::{Content, Layer, Map};

/// So many of a layer's cells are enough to judge by.
const MOST_CELLS: usize = 200_000;

/// Names that mean something only in a grid that has the ground. Elsewhere they name art, or objects.
const NAMES: [(Word, &str); 4] = [
    (Word::Hazard, "fire flame"),
    (Word::Ladder, "vine rope"),
    (Word::Empty, "door gate trigger camera room"),
    (
        Word::Solid,
        "grass wood metal steel iron sand snow earth soil mud clay concrete marble cliff bridge roof",
    ),
];

/// Whether an IntGrid has, in any level, a value that is called ground and not `platform`.
pub(super) fn declares_ground(layer: &Layer, vocabulary: &Vocabulary) -> bool {
    let mut meanings = layer.value_names.iter().map(|name| vocabulary.read(name).loose);
    meanings.any(|it| it.meets(Meaning::SOLIDS) && !it.is_platform())
}

/// Whether an IntGrid has, in any level, a value that may be ground.
pub(super) fn may_hold_ground(layer: &Layer, said: Meaning, vocabulary: &Vocabulary) -> bool {
    let not_ground =
        Meaning::of(&[Word::Hazard, Word::Ladder, Word::Water, Word::Scenery, Word::Item]);
    let mut meanings = layer.value_names.iter().map(|name| vocabulary.read(name).loose);
    layer.content == Content::Values
        && !said.meets(not_ground)
        && meanings.any(|it| !it.meets(not_ground))
}

pub(super) fn guess(map: &mut Map, vocabulary: &Vocabulary) {
    let grids =
        Vec::from_iter((0..map.layers.len()).filter(|&it| map.layers[it].drawn_in.is_some()));
    if vocabulary.is_format_1 || grids.is_empty() {
        return;
    }
    let marks = Marks::read(map, vocabulary);
    for &index in &grids {
        let (layer, said) = (&map.layers[index], marks.layers[index].meaning);
        let is_firm = |tile: &usize| marks.tiles[*tile].meaning.meets(Meaning::SOLIDS | Word::Ice);
        let has_firm = declares_ground(layer, vocabulary) || layer.census().keys().any(is_firm);
        let is_filled = marks.filling(index) != Meaning::NONE;
        let is_decided = Meaning::TERRAIN.without(Meaning::SOLIDS) | Word::Scenery | Word::Empty;
        if said.meets(is_decided) || !(has_firm || is_filled || grids.len() == 1) {
            continue;
        }
        let grid = Grid::of(map, layer, &marks);
        let unknown =
            layer.census().into_keys().filter(|&it| marks.tiles[it].meaning == Meaning::NONE);
        let guesses = Vec::from_iter(unknown.map(|value| (value, grid.judge(value))));
        for (value, guess) in guesses {
            // With no other ground in it, whether the layer is ground is for its own evidence to say.
            let is_open = |&(word, _): &(Word, _)| word != Word::Solid || has_firm && !is_filled;
            map.tiles[value].guess = guess.filter(is_open);
        }
    }
}

/// Whether a value has no meaning but a guessed one.
pub(super) fn is_unknown(map: &Map, tile: usize, vocabulary: &Vocabulary) -> bool {
    let tile = &map.tiles[tile];
    tile.guess.is_some() || read_tile(tile, vocabulary).meaning == Meaning::NONE
}

struct Grid<'a> {
    map: &'a Map,
    marks: &'a Marks,
    values: HashMap<[i32; 2], usize>,
    /// For each cell, the fullest tile that is drawn on it, and how much of that is drawn.
    drawn: HashMap<[i32; 2], (usize, usize)>,
    /// Each value's cells.
    cells: HashMap<usize, Vec<[i32; 2]>>,
}

impl<'a> Grid<'a> {
    fn of(map: &'a Map, layer: &Layer, marks: &'a Marks) -> Self {
        let mut grid = Self {
            map,
            marks,
            values: HashMap::new(),
            drawn: HashMap::new(),
            cells: HashMap::new(),
        };
        for it in layer.drawing.placements.iter().rev().take(MOST_CELLS) {
            grid.values.insert([it.x, it.y], it.art as usize);
            grid.cells.entry(it.art as usize).or_default().push([it.x, it.y]);
        }
        let mut covers = HashMap::new();
        let picture = layer.drawn_in.iter().flat_map(|&it| &map.layers[it].drawing.placements);
        for it in picture.filter(|it| grid.values.contains_key(&[it.x, it.y])) {
            let tile = it.art as usize;
            let cover = *covers.entry(tile).or_insert_with(|| looks::cover(&map.tiles[tile]));
            let fullest = grid.drawn.entry([it.x, it.y]).or_insert((cover, tile));
            *fullest = (cover, tile).max(*fullest);
        }
        grid
    }

    fn judge(&self, value: usize) -> Option<(Word, &'static str)> {
        let (tile, cells) = (&self.map.tiles[value], self.cells.get(&value)?);
        let words = parts(&tile.labels.class);
        let is_named = |names: &str| {
            names.split(' ').any(|name| {
                words.iter().any(|it| it.strip_suffix('s').unwrap_or(it) == name || it == name)
            })
        };
        if let Some(&(word, _)) = NAMES.iter().find(|(_, names)| is_named(names)) {
            return Some((word, "its name"));
        }

        let side = tile.size[0] as i32;
        let most = |test: &dyn Fn([i32; 2]) -> bool| {
            3 * cells.iter().filter(|&&it| test(it)).count() > 2 * cells.len()
        };
        let is_same = |[x, y]: [i32; 2], [dx, dy]: [i32; 2]| {
            self.values.get(&[x + dx * side, y + dy * side]) == Some(&value)
        };
        let look = |at| self.drawn.get(&at).map(|&(_, tile)| self.marks.looks[tile]);
        let is_whole = |at| self.drawn.get(&at).is_some_and(|&(cover, _)| cover >= 85);
        let is_upright = |at| {
            (is_same(at, [0, -1]) || is_same(at, [0, 1]))
                && !is_same(at, [-1, 0])
                && !is_same(at, [1, 0])
        };
        if most(&|at| look(at) == Some(Look::Ledge)) {
            Some((Word::OneWay, BY_ART))
        } else if most(&|at| is_upright(at) && look(at).is_some() && !is_whole(at)) {
            Some((Word::Ladder, BY_ART))
        } else if tile.labels.class.is_empty() && tile.key.ends_with(" 1") {
            Some((Word::Solid, "it is the first value"))
        } else if most(&|at| is_whole(at) || matches!(look(at), Some(Look::Slope(_)))) {
            (!self.is_back_wall(value, cells, side)).then_some((Word::Solid, BY_ART))
        } else {
            None
        }
    }

    /// Whether it is tall, and stands on the other values.
    fn is_back_wall(&self, value: usize, cells: &[[i32; 2]], side: i32) -> bool {
        let under = cells.iter().map(|&[x, y]| self.values.get(&[x, y + side]));
        let bottoms = Vec::from_iter(under.filter(|&it| it != Some(&value)));
        cells.len() >= 2 * bottoms.len() && 2 * bottoms.iter().flatten().count() > bottoms.len()
    }
}
