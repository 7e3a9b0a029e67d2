//! Chooses how to read a map whose marks leave something open, and tries the result.
//!
//! Each file uses only those after it: `doubts`, `format_1`, `ground`, `trial`, `platforms`, `evidence`.

mod doubts;
mod evidence;
mod format_1;
mod ground;
mod platforms;
mod trial;

use super::collision::Collision;
use super::grid::Area;
use super::marks::Marks;
use super::reach::{Hero, Idle, idle};
use super::start::{self, Fault, Rules, Start};
use super::{Map, values};
use crate::Diagnostic;
use crate::level::Options;
use evidence::Evidence;
use trial::Trial;

/// A level's cells and placed tiles, times the readings that are tried after the first, stay under this.
const MOST_WORK: usize = 20_000_000;
const MOST_READINGS: usize = 12;

pub(super) struct Reading {
    pub marks: Marks,
    pub collision: Collision,
    pub start: Start,
    trial: Trial,
}

pub(super) fn choose(map: &Map, options: &Options<'_>) -> Result<Reading, Diagnostic> {
    let is_format_1 = options.vocabulary.is_format_1;
    let said = Marks::read(map, options.vocabulary);
    let (marks, marked) = match is_format_1 {
        true => (said.clone(), Collision::of(map, &said, options)?),
        false => ground::as_marked(map, &said, options)?,
    };
    let evidence = Evidence::gather(map, &marks, &marked, options.vocabulary);
    let first = match is_format_1 {
        true => format_1::assume_ground(map, &marks, &marked),
        false => ground::likeliest(&marks, &evidence),
    };
    let is_same = first.verdicts == marks.verdicts;
    let mut best = Reading::of(map, first, is_same.then_some(marked), options)?;

    // A game of format 1 may have come to rely on any reading in which its hero lives.
    let falls = || {
        best.start.fault == Some(Fault::OverNothing)
            && best.marks.assumed().count() == 0
            && idle(&start::standing_room(&best.collision), best.start.feet) == Idle::Falls
    };
    if best.trial.is_poor && !map.is_joined && (!is_format_1 || falls()) {
        let affordable = MOST_WORK / (map.placed_tiles() + best.collision.grid.tiles.len());
        let others = ground::others(map, &best.marks, &evidence, &best.trial);
        // One that cannot be built is only one that does not help.
        let tried = |marks| Reading::of(map, marks, None, options).ok();
        let better = others
            .take(affordable.min(MOST_READINGS))
            .filter_map(tried)
            .find(|it| it.trial.is_much_better_than(&best.trial));
        best = better.unwrap_or(best);
    }
    best.warn(map, &evidence, options);
    Ok(best)
}

impl Reading {
    /// `known` is the marks' collision, if that has been worked out.
    fn of(
        map: &Map,
        mut marks: Marks,
        known: Option<Collision>,
        options: &Options<'_>,
    ) -> Result<Self, Diagnostic> {
        let mut collision = known.map_or_else(|| Collision::of(map, &marks, options), Ok)?;
        // What an IntGrid declares holds for every level of its world.
        let is_declared =
            map.layers.iter().any(|it| values::declares_ground(it, options.vocabulary));
        if marks.are_platforms_one_way && !is_declared {
            let solid = Marks { are_platforms_one_way: false, ..marks.clone() };
            let as_solid = Collision::of(map, &solid, options)?;
            if platforms::are_the_ground(map, &as_solid, &collision) {
                (marks, collision) = (solid, as_solid);
            }
        }
        let rules = rules(map, &marks, options);
        let start = start::settle(&mut collision, rules);
        let trial = Trial::of(map, &collision, &start);
        Ok(Self { marks, collision, start, trial })
    }

    /// The floor that the usual hero can get to from the start, and its part of all floor in percent.
    pub fn reach(&self) -> (&[Area], u32) {
        (&self.trial.usual_floors, self.trial.usual_percent)
    }

    fn warn(&mut self, map: &Map, evidence: &Evidence, options: &Options<'_>) {
        let Self { marks, collision: Collision { warnings, .. }, start, trial } = self;
        warnings.splice(0..0, doubts::of(map, marks, evidence, options.vocabulary));
        // A game that marks no start may have no hero.
        let has_hero = options.bare || start.marker.is_some();
        if let Some(warning) = trial.warning(start, options.bare).filter(|_| has_hero) {
            start.doubt(warning, rules(map, marks, options), warnings);
        }
    }
}

fn rules(map: &Map, marks: &Marks, options: &Options<'_>) -> Rules {
    Rules {
        is_joined: map.is_joined,
        moves_a_fall: marks.assumed().count() > 0 || options.bare && !map.is_joined,
        tester: (!options.vocabulary.is_format_1).then(|| Hero::for_tiles(map.tile_side())),
    }
}
