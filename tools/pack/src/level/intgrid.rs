//! Gives an IntGrid's slopes their heights, which one value cannot say for all of its cells.

use std::collections::{HashMap, HashSet};

use super::looks::Look;
use super::marks::read_tile;
use super::vocabulary::Vocabulary;
use super::words::{Meaning, Word};
use super::{Map, Tile, Value, values};
use crate::picture::Placement;

/// The longest run of cells that is taken for one slope.
const LONGEST_RUN: i32 = 16;

type Cells = HashMap<[i32; 2], Placement>;

/// A cell is a slope if its value is, or if the tile that is drawn on it is. It becomes a tile of its
/// own, with that tile's heights or else those that join it to the ground beside it.
pub(super) fn shape_slopes(map: &mut Map, vocabulary: &Vocabulary) {
    if map.layers.iter().all(|layer| layer.drawn_in.is_none()) {
        return;
    }
    let said = Vec::from_iter(map.tiles.iter().map(|tile| read_tile(tile, vocabulary).meaning));
    let looks = Vec::from_iter(map.tiles.iter().map(Look::of));
    let is_ramp = |look: &Look| !vocabulary.is_format_1 && matches!(look, Look::Slope(_));
    if !said.iter().any(|it| it.has(Word::Slope)) && !looks.iter().any(is_ramp) {
        return;
    }
    let is_unknown = |at: usize| map.tiles[at].is_value && values::is_unknown(map, at, vocabulary);
    let unknown = Vec::from_iter((0..map.tiles.len()).map(is_unknown));
    let grids = map.layers.iter().filter(|layer| layer.drawn_in.is_some()).count();
    let mut made = HashMap::new();
    for index in 0..map.layers.len() {
        let Some(picture) = map.layers[index].drawn_in else { continue };
        let cells = |layer: usize| -> Cells {
            // Of stacked tiles, a slope counts before the rest.
            let mut all = map.layers[layer].drawing.placements.clone();
            all.sort_by_key(|it| said[it.art as usize].has(Word::Slope));
            all.into_iter().map(|it| ([it.x, it.y], it)).collect()
        };
        let layer = &map.layers[index];
        let has_ground = grids == 1
            || values::declares_ground(layer, vocabulary)
            || vocabulary.read(&layer.labels.name).loose.meets(Meaning::SOLIDS);
        let (values, drawn) = (cells(index), cells(picture));
        let is_by_art = |(at, value): &(&[i32; 2], &Placement)| {
            has_ground
                && unknown[value.art as usize]
                && drawn
                    .get(*at)
                    .is_some_and(|it| is_ramp(&looks[it.art as usize]) && !it.flip.vertical)
        };
        let by_art = values.iter().filter(is_by_art).map(|(at, _)| *at).collect();
        let grid = IntGrid { values, drawn, by_art, said: &said };

        let mut placements = std::mem::take(&mut map.layers[index].drawing.placements);
        for cell in placements.iter_mut().filter(|it| grid.is_slope([it.x, it.y])) {
            let (at, side) = ([cell.x, cell.y], map.tiles[cell.art as usize].size[0]);
            let drawn = grid.drawn.get(&at).and_then(|it| as_drawn(&map.tiles, &looks, it, side));
            let heights = drawn.unwrap_or_else(|| grid.between_neighbours(at, side));
            cell.art = *made.entry((cell.art, heights)).or_insert_with(|| {
                let value = map.tiles[cell.art as usize].clone();
                map.tiles.push(sloped(value, heights));
                map.tiles.len() as u32 - 1
            });
        }
        map.layers[index].drawing.placements = placements;
    }
}

struct IntGrid<'a> {
    values: Cells,
    drawn: Cells,
    /// The cells of unknown values on which a ramp is drawn.
    by_art: HashSet<[i32; 2]>,
    /// What each of the map's tiles says.
    said: &'a [Meaning],
}

impl IntGrid<'_> {
    fn is_slope(&self, at: [i32; 2]) -> bool {
        let said = |cells: &Cells| cells.get(&at).map(|it| self.said[it.art as usize]);
        let is_decided = Meaning::TERRAIN.without(Meaning::SOLIDS) | Word::Empty | Word::Told;
        said(&self.values).is_some_and(|value| {
            let is_tagged = said(&self.drawn).is_some_and(|tile| tile.has(Word::Slope))
                || self.by_art.contains(&at);
            value.has(Word::Slope) || is_tagged && !value.meets(is_decided)
        })
    }

    fn is_ground(&self, at: [i32; 2]) -> bool {
        let is_open = Meaning::of(&[Word::Empty, Word::Ladder, Word::Water, Word::Hazard]);
        self.values.get(&at).is_some_and(|it| !self.said[it.art as usize].meets(is_open))
    }

    /// A row of slopes rises toward the ground at its end. With ground at both ends it is a dip, and
    /// with none a hump.
    fn between_neighbours(&self, [x, y]: [i32; 2], side: u32) -> [u32; 2] {
        let step = side as i32;
        let is_ceiling = self.is_ground([x, y - step]) && !self.is_ground([x, y + step]);
        let [(before, is_high_left), (after, is_high_right)] = [-step, step].map(|way| {
            let run = (1..LONGEST_RUN).take_while(|it| self.is_slope([x + it * way, y])).count();
            (run as u32, self.is_ground([x + (run as i32 + 1) * way, y]))
        });
        let length = before + 1 + after;
        [before, before + 1].map(|edge| {
            let hump = (side * edge.min(length - edge) / (length / 2).max(1)).min(side);
            match (is_high_left, is_high_right) {
                _ if is_ceiling => side,
                (false, true) => side * edge / length,
                (true, false) => side * (length - edge) / length,
                _ if length == 1 => side,
                (true, true) => side - hump,
                (false, false) => hump,
            }
        })
    }
}

/// The heights that the tile on a cell gives, in its custom data or by its picture.
fn as_drawn(tiles: &[Tile], looks: &[Look], placement: &Placement, side: u32) -> Option<[u32; 2]> {
    let tile = tiles.get(placement.art as usize).filter(|tile| tile.size == [side; 2])?;
    let given = ["left", "right"].map(|name| tile.labels.get(name).and_then(Value::as_number));
    let [left, right] = match (given, looks[placement.art as usize]) {
        ([None, None], Look::Slope(heights)) => heights,
        ([None, None], _) => return None,
        _ => given.map(|height| (height.unwrap_or(0.0) as u32).min(side)),
    };
    Some(match placement.flip {
        flip if flip.vertical => [side; 2],
        flip if flip.horizontal => [right, left],
        _ => [left, right],
    })
}

fn sloped(value: Tile, [left, right]: [u32; 2]) -> Tile {
    let value = value.property("slope", Value::Bool(true));
    value.property("left", Value::Int(left.into())).property("right", Value::Int(right.into()))
}
