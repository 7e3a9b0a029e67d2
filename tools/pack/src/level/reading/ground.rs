//! Decides which layers are ground, each by its own evidence.

use destructure_engine::level::Tile as Cell;

use super::evidence::{Candidate, Cells, Evidence, air_tiles};
use super::platforms;
use super::trial::Trial;
use crate::Diagnostic;
use crate::level::Options;
use crate::level::collision::Collision;
use crate::level::marks::{Marks, Verdict};
use crate::level::words::{Meaning, Word};
use crate::level::{Content, Map};

/// So many layers are compared with each other.
const MOST_ALIKE: usize = 32;

const HAS_OTHER_GROUND: &str = "its name, and other layers have the ground";
const TRIED: &str = "the hero gets further so";

/// What surely collides: all that is marked, but for platforms and for solid tiles in a backdrop.
pub(super) fn as_marked(
    map: &Map,
    said: &Marks,
    options: &Options<'_>,
) -> Result<(Marks, Collision), Diagnostic> {
    let (mut marks, side) = (said.clone(), map.tile_side());
    let mut back_floor = 0;
    for (index, layer) in map.layers.iter().enumerate() {
        let meaning = said.layers[index].meaning;
        if meaning.has(Word::Scenery) && !meaning.has(Word::Solid) && !said.is_apart(map, index) {
            let is_solid =
                |tile: u32| said.placed(map, index, tile as usize).0.meets(Meaning::SOLIDS);
            if layer.census().keys().any(|&tile| is_solid(tile as u32)) {
                let solid = layer.drawing.placements.iter().filter(|it| is_solid(it.art));
                let tops = Cells::of(map, solid, side as i32).tops().count() as u64;
                marks = marks.with(index, Verdict::Scenery, HAS_OTHER_GROUND);
                back_floor += tops * u64::from(side);
            }
        }
    }
    let mut collision = Collision::of(map, &marks, options)?;
    if marks.verdicts != said.verdicts {
        let floor = collision.with_bodies().floor_length(Cell::SOLID | Cell::SLOPE);
        if floor < back_floor.max(u64::from(map.size[0]) / 2) {
            (marks, collision) = (said.clone(), Collision::of(map, said, options)?);
        }
    }
    if platforms::are_mentioned(&marks, &collision) {
        marks.are_platforms_one_way = true;
        collision = Collision::of(map, &marks, options)?;
    }
    Ok((marks, collision))
}

/// The reading that the evidence favours.
pub(super) fn likeliest(marks: &Marks, evidence: &Evidence) -> Marks {
    let open = || evidence.candidates.iter().filter(|it| !it.is_marked);
    let sparse = || open().filter(|it| !it.is_full && !it.said.has(Word::Scenery));
    let mut chosen = Chosen(Vec::new());

    // `Ground` is meant to be stood on, but `Walls` may be a back wall.
    let named = |is_material| {
        sparse().filter(move |it| {
            it.said.has(Word::Ground) && it.said.has(Word::Material) == is_material
        })
    };
    chosen.add(named(false), "its name");
    let walls =
        named(true).filter(|it| it.floor > 2 * evidence.marked_floor && !chosen.is_buried_by(it));
    chosen.add(Vec::from_iter(walls), "its name");
    if chosen.0.is_empty() && evidence.has_exception {
        chosen.add(sparse(), "another layer says that it does not collide");
    }
    let bearing = sparse().filter(|it| it.bears_start && !evidence.is_scant(it.floor));
    if !chosen.0.iter().any(|(it, _)| it.bears_start) {
        chosen.add(bearing.take(1), "the start stands on it");
    }

    // A layer of platforms may be all the ground that there is.
    let firm = chosen.0.iter().filter(|(it, _)| !it.said.is_platform()).map(|(it, _)| it.floor);
    let floor = evidence.marked_floor + firm.sum::<u64>();
    if chosen.0.iter().all(|(it, _)| evidence.is_scant(it.floor)) && evidence.is_scant(floor) {
        let is_all_there_is = chosen.0.is_empty() && floor == 0;
        let is_needed = |it: &&Candidate| {
            let is_ample = !evidence.is_scant(it.floor) && !it.said.has(Word::Scenery);
            !it.is_marked && it.floor > 2 * floor && (is_all_there_is || is_ample)
        };
        let best = evidence.candidates.iter().find(|it| !chosen.has(it));
        chosen.add(best.filter(is_needed), "it is the most like ground");
    }

    let is_more = |it: &&Candidate| {
        !it.said.has(Word::Foreground)
            && chosen.0.iter().take(MOST_ALIKE).any(|(ground, _)| it.continues(ground))
    };
    chosen.add(
        Vec::from_iter(sparse().take(MOST_ALIKE).filter(is_more)),
        "it has the ground's tiles",
    );
    let mut marks = marks.clone();
    for (it, why) in chosen.0 {
        marks.verdicts[it.layer] = (Verdict::Ground { air: it.air.clone() }, Some(why));
    }
    marks
}

/// The layers that are taken for ground, each with the reason.
struct Chosen<'a>(Vec<(&'a Candidate, &'static str)>);

impl<'a> Chosen<'a> {
    fn add(&mut self, candidates: impl IntoIterator<Item = &'a Candidate>, why: &'static str) {
        for candidate in candidates {
            if !self.has(candidate) {
                self.0.push((candidate, why));
            }
        }
    }

    fn has(&self, candidate: &Candidate) -> bool {
        self.0.iter().any(|(it, _)| it.layer == candidate.layer)
    }

    fn is_buried_by(&self, candidate: &Candidate) -> bool {
        self.0.iter().take(MOST_ALIKE).any(|(ground, _)| candidate.buries(ground))
    }
}

/// Other readings, for when the hero does badly in `first`. Only if he is trapped is anything that the
/// author has named taken away.
pub(super) fn others<'a>(
    map: &'a Map,
    first: &'a Marks,
    evidence: &'a Evidence,
    &Trial { is_trapped, is_unplayable, .. }: &Trial,
) -> impl Iterator<Item = Marks> {
    let is_assumed = |layer| first.assumed().any(|it| it == layer);
    // Where the ground is marked, a hero who gets nowhere may only lack a move.
    let may_lack_ground = is_unplayable || evidence.is_scant(evidence.marked_floor);
    let is_open = move |it: &&Candidate| {
        let is_likely = it.said.has(Word::Ground) || it.floor > 2 * evidence.marked_floor;
        may_lack_ground
            && is_likely
            && !is_assumed(it.layer)
            && !it.is_marked
            && !it.said.has(Word::Scenery)
    };
    let open = move || evidence.candidates.iter().filter(is_open);
    let without = |layer| first.with(layer, Verdict::AsMarked, TRIED);

    let added = open().map(|it| as_ground(first, it, TRIED));
    let removed = first
        .assumed()
        .filter(move |_| first.assumed().count() > 1 || evidence.marked_floor > 0)
        .map(without);
    let replaced = first
        .assumed()
        .flat_map(move |old| open().map(move |it| as_ground(&without(old), it, TRIED)));
    let backdrops =
        (0..map.layers.len()).filter(|&it| first.verdicts[it].0 == Verdict::Scenery).map(without);
    let thinner = is_trapped.then(|| thinner(map, first, evidence.start)).into_iter().flatten();
    removed.chain(backdrops).chain(added).chain(replaced).chain(thinner)
}

/// Readings in which less of what is marked is solid.
fn thinner<'a>(
    map: &'a Map,
    first: &'a Marks,
    start: Option<[i32; 2]>,
) -> impl Iterator<Item = Marks> {
    let is_free = |index: usize| !first.layers[index].meaning.has(Word::Told);
    let layers = move || map.layers.iter().enumerate().filter(move |it| is_free(it.0));
    // A layer with no gaps has a tile for air.
    let full = layers().filter(|&(index, layer)| {
        layer.is_tiles() && first.filling(index) != Meaning::NONE && map.is_filled_by(layer)
    });
    let airy = full.map(move |(index, layer)| {
        first.with(index, Verdict::Ground { air: air_tiles(map, layer, start).into() }, TRIED)
    });
    let has_shapes = layers().any(|(_, layer)| !layer.objects.is_empty());
    let hollow = has_shapes.then(|| Marks { are_large_shapes_hollow: true, ..first.clone() });
    let grids = move || layers().filter(|(_, layer)| layer.content == Content::Values);
    let hinted = grids()
        .filter(move |it| grids().count() > 1 && !first.layers[it.0].meaning.has(Word::Solid));
    airy.chain(hollow).chain(hinted.map(|(index, _)| first.with(index, Verdict::Scenery, TRIED)))
}

fn as_ground(marks: &Marks, candidate: &Candidate, why: &'static str) -> Marks {
    marks.with(candidate.layer, Verdict::Ground { air: candidate.air.clone() }, why)
}
