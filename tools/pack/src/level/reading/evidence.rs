//! Measures how much each tile layer is like the ground, and how much ground is marked already.

use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;

use destructure_engine::level::Tile as Cell;

use crate::level::collision::Collision;
use crate::level::grid::{Area, CELL, FLOORS, Grid};
use crate::level::looks::{self, Look};
use crate::level::marks::Marks;
use crate::level::start::feet_of;
use crate::level::vocabulary::Vocabulary;
use crate::level::words::{Meaning, Word};
use crate::level::{Content, Layer, Map, values};
use crate::picture::Placement;

/// So many of a layer's tiles, the lowest, and of a level's objects, are enough to judge by.
const MOST_TILES: usize = 200_000;
const MOST_OBJECTS: usize = 500;

pub(super) struct Evidence {
    /// The level's width, and the length of its floors that are marked plain solid, in pixels.
    pub width: u64,
    pub marked_floor: u64,
    /// Whether anything is marked solid.
    pub has_marks: bool,
    /// The feet of the object that is surest to be the start.
    pub start: Option<[i32; 2]>,
    /// The layers that might be ground, the likeliest first.
    pub candidates: Vec<Candidate>,
    /// Whether a layer of tiles says that it does not collide, which is to say that the others do.
    pub has_exception: bool,
}

pub(super) struct Candidate {
    pub layer: usize,
    pub said: Meaning,
    /// For each of the map's tiles, whether this layer uses it as air.
    pub air: Rc<[bool]>,
    /// The length of floor that its unmarked tiles would add, in pixels.
    pub floor: u64,
    /// Whether it fills the map, as a backdrop does.
    pub is_full: bool,
    /// Whether its author has marked enough of it that the rest is meant not to collide.
    pub is_marked: bool,
    /// Whether the start is placed on a stretch of its floor.
    pub bears_start: bool,
    /// Its tiles that are not marked and not air, with how often each is placed.
    tiles: BTreeMap<usize, u64>,
    cells: Cells,
}

impl Evidence {
    pub fn gather(map: &Map, marks: &Marks, marked: &Collision, vocabulary: &Vocabulary) -> Self {
        let grid = marked.with_bodies();
        let said = |index: usize| marks.layers[index].meaning;
        let is_tiles = |&index: &usize| map.layers[index].is_tiles();
        let layers = || (0..map.layers.len()).filter(is_tiles);
        // In a world, a level may be all air, and what is drawn in it only a backdrop.
        let has_collision = marks.layers.iter().any(|it| it.meaning.has(Word::Solid));
        let has_values =
            layers().any(|it| values::may_hold_ground(&map.layers[it], said(it), vocabulary));
        let may_be_ground = |&index: &usize| {
            let layer = &map.layers[index];
            let is_backdrop =
                has_values && layer.content != Content::Values || said(index).has(Word::Scenery);
            let is_decided = Meaning::TERRAIN.without(Word::Ground)
                | Meaning::of(&[Word::Empty, Word::Item, Word::Note, Word::Outright, Word::Told]);
            layer.moves_with_level()
                && !said(index).meets(is_decided)
                && !(map.is_joined
                    && (has_collision || is_backdrop && !said(index).has(Word::Ground)))
        };
        let side = map.tile_side() as i32;
        let claims =
            marked.objects.things.iter().filter(|it| it.claim.is_some_and(|it| !it.keeps_object()));
        let start = claims.min_by_key(|it| it.claim).map(|it| feet_of(&it.object));
        let candidates = layers()
            .filter(may_be_ground)
            .map(|it| Candidate::of(map, marks, it, side, &grid, start));
        let mut candidates = Vec::from_iter(candidates.filter(|it| it.floor > 0));

        let things =
            marked.objects.things.iter().filter(|it| it.origin.is_some() || it.claim.is_some());
        let mut things = Vec::from_iter(things);
        things.sort_by_key(|thing| thing.claim.is_none());
        let feet = Vec::from_iter(things.iter().take(MOST_OBJECTS).map(|it| feet_of(&it.object)));
        candidates.sort_by_cached_key(|it| {
            let is_values = map.layers[it.layer].content == Content::Values;
            let is_scenery = it.said.has(Word::Scenery);
            let weight = it.cells.all.len() as u64 * (1 + 2 * it.cells.bearing(&feet));
            std::cmp::Reverse((is_values, !is_scenery, !it.is_full, weight, it.layer))
        });
        Self {
            width: map.size[0].into(),
            marked_floor: grid.floor_length(Cell::SOLID | Cell::SLOPE),
            has_marks: grid.tiles.iter().any(|cell| cell.is(Cell::SOLID)),
            start,
            candidates,
            has_exception: layers()
                .any(|it| said(it).has(Word::Empty) && !said(it).has(Word::Told)),
        }
    }

    /// Whether so little floor is a few marked things, and cannot be the level's ground.
    pub fn is_scant(&self, floor: u64) -> bool {
        2 * floor < self.width
    }
}

impl Candidate {
    fn of(
        map: &Map,
        marks: &Marks,
        index: usize,
        side: i32,
        marked: &Grid,
        start: Option<[i32; 2]>,
    ) -> Self {
        let layer = &map.layers[index];
        let (census, mut air) = (layer.census(), air_tiles(map, layer, start));
        let (mut firm, mut incidental, mut is_free) = (0, 0, vec![false; map.tiles.len()]);
        let is_incidental = |own: Meaning| own.has(Word::Incidental) && !own.has(Word::Solid);
        for (&tile, count) in &census {
            let (meaning, own) = (marks.placed(map, index, tile).0, marks.tiles[tile].meaning);
            air[tile] &= marks.looks[tile] == Look::Block;
            let says = Meaning::TERRAIN
                | Meaning::MARKERS
                | Word::Empty
                | Word::Item
                | Word::Shaped
                | Word::Nature;
            is_free[tile] = !own.meets(says) && !air[tile];
            if is_incidental(own) {
                incidental += count;
            } else if meaning.meets(Meaning::SOLIDS) || own.is_platform() {
                firm += count;
            }
        }
        // A layer of `dirtLeft` and `dirtMid` is the ground, and so is its `bridge`.
        let (said, placed) = (marks.layers[index].meaning, census.values().sum::<u64>());
        let is_named_by_art = 2 * incidental >= placed && !said.has(Word::Scenery);

        let placements = || layer.drawing.placements.iter().rev().take(MOST_TILES);
        let cells = Cells::of(map, placements().filter(|it| is_free[it.art as usize]), side);
        let tops = Vec::from_iter(cells.tops());
        let is_covered = |&&[column, row]: &&[i32; 2]| {
            let (x, y) = (column * side + side / 2, row * side);
            let near = Area { left: x, top: y - CELL, right: x + 1, bottom: y + side / 2 };
            marked.cells(near).any(|(column, row)| marked.get(column, row).is(FLOORS))
        };
        let covered = tops.iter().filter(is_covered).count();
        let is_solid = |it: &&Placement| {
            let own = marks.tiles[it.art as usize].meaning;
            own.meets(Meaning::SOLIDS | Word::Shaped) && !is_incidental(own)
        };
        let own_floor =
            Cells::of(map, placements().filter(is_solid), side).tops().count() * side as usize;
        Self {
            layer: index,
            said: if is_named_by_art { said | Word::Ground } else { said },
            air: air.into(),
            floor: (tops.len() * side as usize) as u64,
            is_full: map.is_filled_by(layer),
            is_marked: 2 * covered >= tops.len()
                || 3 * firm >= placed
                || 3 * own_floor >= 2 * map.size[0] as usize,
            bears_start: start.is_some_and(|[x, y]| {
                let [column, row] = [x, y + side / 2].map(|it| it.div_euclid(side));
                let is_top = |column| {
                    cells.all.contains(&[column, row]) && !cells.all.contains(&[column, row - 1])
                };
                (y - row * side).abs() <= side / 4
                    && is_top(column)
                    && (column - 2..=column + 2).filter(|&it| is_top(it)).count() >= 3
            }),
            tiles: census.into_iter().filter(|&(tile, _)| is_free[tile]).collect(),
            cells,
        }
    }

    /// Whether it is more of another layer: mostly the same tiles, and neither behind it nor upon it.
    pub fn continues(&self, other: &Self) -> bool {
        let shared = self.tiles.iter().filter(|(tile, _)| other.tiles.contains_key(tile));
        let touches =
            |&&[x, y]: &&[i32; 2]| [y, y + 1].iter().any(|&y| other.cells.all.contains(&[x, y]));
        2 * shared.map(|(_, count)| count).sum::<u64>() > self.tiles.values().sum::<u64>()
            && 4 * self.cells.all.iter().filter(touches).count() <= self.cells.tops().count()
    }

    /// Whether it stands on most of another layer's floor, as a back wall does.
    pub fn buries(&self, other: &Self) -> bool {
        let buried = other.cells.tops().filter(|&[x, y]| self.cells.all.contains(&[x, y - 1]));
        2 * buried.count() > other.cells.tops().count()
    }
}

/// Where some tiles are, in cells as large as the map's usual tile.
pub(super) struct Cells {
    all: HashSet<[i32; 2]>,
    side: i32,
}

impl Cells {
    pub fn of<'a>(map: &Map, placements: impl Iterator<Item = &'a Placement>, side: i32) -> Self {
        let cells = |Area { left, top, right, bottom }| {
            let span = |from: i32, to: i32| {
                ((from + side / 2).div_euclid(side)..(to + side / 2).div_euclid(side)).take(16)
            };
            let columns = span(left, right);
            span(top, bottom).flat_map(move |row| columns.clone().map(move |column| [column, row]))
        };
        let all = placements.flat_map(|it| cells(map.area_of(it))).take(4 * MOST_TILES).collect();
        Self { all, side }
    }

    /// Those that could be stood on. The level's roof is no floor.
    pub fn tops(&self) -> impl Iterator<Item = [i32; 2]> {
        self.all.iter().copied().filter(|&[x, y]| y > 0 && !self.all.contains(&[x, y - 1]))
    }

    /// How many more of these feet stand on the cells than are buried in them.
    fn bearing(&self, feet: &[[i32; 2]]) -> u64 {
        let has = |x: i32, y: i32| self.all.contains(&[x, y].map(|it| it.div_euclid(self.side)));
        let vote = |&[x, y]: &[i32; 2]| match has(x, y - self.side / 2) {
            true => -1,
            false => i64::from(has(x, y + self.side / 4) || has(x, y + self.side)),
        };
        feet.iter().map(vote).sum::<i64>().max(0) as u64
    }
}

/// For each of the map's tiles, whether this layer uses it as air: it is mostly clear or, in a
/// layer with no gaps, it is the one at the `start` or else the commonest.
pub(super) fn air_tiles(map: &Map, layer: &Layer, start: Option<[i32; 2]>) -> Vec<bool> {
    let area = |[width, height]: [u32; 2]| u64::from(width) * u64::from(height);
    let (mut air, counts, mut clear_area) = (vec![false; map.tiles.len()], layer.census(), 0);
    for (&tile, count) in &counts {
        air[tile] = looks::cover(&map.tiles[tile]) < 25;
        clear_area += if air[tile] { count * area(map.tiles[tile].size) } else { 0 };
    }
    if map.is_filled_by(layer) && clear_area < area(map.size) / 10 {
        let shin = start.map(|[x, y]| Area { left: x, top: y - 4, right: x + 1, bottom: y - 3 });
        let at_start = shin.and_then(|shin| {
            layer.drawing.placements.iter().find(|it| map.area_of(it).overlaps(shin))
        });
        let commonest = counts.iter().max_by_key(|&(tile, count)| (count, tile)).map(|it| *it.0);
        // The start may stand before a door or a bush.
        let is_common = |tile: &usize| 5 * counts[tile] >= counts.values().sum::<u64>();
        if let Some(tile) = at_start.map(|it| it.art as usize).filter(is_common).or(commonest) {
            air[tile] = true;
        }
    }
    air
}
