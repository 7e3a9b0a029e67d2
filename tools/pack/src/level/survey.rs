//! How a level was read, for people to see and correct.

use std::collections::BTreeSet;
use std::fmt;

use destructure_engine::level::{Slope, Tile};
use serde::{Deserialize, Serialize};

pub use super::grid::Area;
use super::grid::{CELL, Grid};
pub use super::vocabulary::Subject;

const START: [u8; 3] = [255, 255, 255];
const OBJECT: [u8; 3] = [255, 130, 220];

/// How one level was read.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Survey {
    /// What each layer, value, tile and class was taken for.
    pub guesses: Vec<Guess>,
    /// Its collision: runs of like cells, then the rectangles that lie off the grid.
    pub patches: Vec<Patch>,
    /// The hero's feet at the start.
    pub start: [i32; 2],
    /// What marks the start, or why it is there.
    pub why_start: String,
    /// The floor that the controller's default hero can get to.
    pub reached: Vec<Area>,
    /// Its part of all the floor.
    pub reached_percent: u32,
    /// The keys under `[meanings]` that name something in it.
    pub(crate) corrected: BTreeSet<(Subject, String)>,
}

/// What one layer, value, tile or class was taken for.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Guess {
    /// Which of those it is.
    pub subject: Subject,
    /// What to call it under `[meanings]`.
    pub key: String,
    /// Another name that it answers to there, such as a value's own. It may be empty.
    pub alias: String,
    /// In the words that `[meanings]` takes, unless it is `objects`, `unknown` or `data`.
    pub meaning: String,
    /// The evidence.
    pub why: String,
    /// Whether it only follows its layer, and so needs no line of its own.
    pub is_minor: bool,
    /// Where it is.
    pub areas: Vec<Area>,
}

/// A rectangle of one kind of collision.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Patch {
    /// Where.
    pub area: Area,
    /// What.
    pub kind: Kind,
    /// A slope's heights at its left and right edges. It is then one cell.
    pub heights: Option<[u8; 2]>,
}

/// What collision is shown as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the level words say what each is")]
pub enum Kind {
    Solid,
    Slope,
    OneWay,
    Ladder,
    Hazard,
    Water,
    Ice,
    Conveyor,
    Breakable,
}

impl Survey {
    /// The colour of the floor that can be reached.
    pub const REACHED: [u8; 3] = [110, 255, 110];

    /// The name, the place and the colour of each object that is not collision or scenery, and then of
    /// the default hero at the start.
    pub fn labels(&self) -> impl Iterator<Item = (&str, Area, [u8; 3])> {
        let is_thing = |it: &&Guess| {
            let first = it.meaning.split(',').next().unwrap_or_default();
            let is_collision = Kind::ALL.iter().any(|kind| kind.name() == first);
            it.subject == Subject::Object
                && !is_collision
                && !["scenery", "player"].contains(&first)
        };
        let things = self.guesses.iter().filter(is_thing);
        let [x, y] = self.start;
        let hero = Area { left: x - 7, top: y - 22, right: x + 7, bottom: y };
        let objects = things.flat_map(|it| it.areas.iter().map(|&area| (&*it.key, area, OBJECT)));
        objects.chain([("start", hero, START)])
    }

    /// The names and colours of what it has to show.
    pub fn legend(&self) -> Vec<(String, [u8; 3])> {
        let kinds =
            Kind::ALL.into_iter().filter(|&kind| self.patches.iter().any(|it| it.kind == kind));
        let mut entries = Vec::from_iter(kinds.map(|kind| (kind.name().to_owned(), kind.colour())));
        entries.push(("start".to_owned(), START));
        entries.extend(self.labels().nth(1).map(|_| ("object".to_owned(), OBJECT)));
        entries.push((format!("floor in reach ({}%)", self.reached_percent), Self::REACHED));
        entries
    }
}

impl Kind {
    /// In the order of a legend.
    pub const ALL: [Self; 9] = [
        Self::Solid,
        Self::Slope,
        Self::OneWay,
        Self::Ladder,
        Self::Hazard,
        Self::Water,
        Self::Ice,
        Self::Conveyor,
        Self::Breakable,
    ];

    /// Its level word.
    pub fn name(self) -> &'static str {
        self.style().0
    }

    /// The colour that it is shown in.
    pub fn colour(self) -> [u8; 3] {
        self.style().1
    }

    fn style(self) -> (&'static str, [u8; 3]) {
        match self {
            Self::Solid => ("solid", [70, 130, 255]),
            Self::Slope => ("slope", [170, 120, 255]),
            Self::OneWay => ("oneway", [255, 225, 60]),
            Self::Ladder => ("ladder", [255, 150, 40]),
            Self::Hazard => ("hazard", [255, 50, 50]),
            Self::Water => ("water", [30, 210, 210]),
            Self::Ice => ("ice", [200, 240, 255]),
            Self::Conveyor => ("conveyor", [150, 190, 90]),
            Self::Breakable => ("breakable", [190, 130, 90]),
        }
    }

    /// The most telling thing about a cell, unless it is empty.
    fn of(tile: Tile) -> Option<Self> {
        let kinds = [
            (tile.is(Tile::HAZARD), Self::Hazard),
            (tile.is(Tile::SLOPE), Self::Slope),
            (tile.is(Tile::LADDER), Self::Ladder),
            (tile.is(Tile::BREAKABLE), Self::Breakable),
            (tile.is(Tile::ICE), Self::Ice),
            (tile.conveyor_speed() != 0, Self::Conveyor),
            (tile.is(Tile::SOLID), Self::Solid),
            (tile.is(Tile::ONE_WAY), Self::OneWay),
            (tile.is(Tile::WATER), Self::Water),
        ];
        kinds.into_iter().find(|it| it.0).map(|it| it.1)
    }
}

impl fmt::Display for Guess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A name may hold anything, and this goes to a terminal.
        let clean =
            |name: &str| String::from_iter(name.chars().filter(|it| !it.is_control()).take(40));
        match (clean(&self.key), clean(&self.alias)) {
            (key, _) if key.is_empty() => f.pad("\"\""),
            (key, alias) if alias.is_empty() || alias == key => f.pad(&key),
            (key, alias) => f.pad(&format!("{key} ({alias})")),
        }
    }
}

pub(super) fn patches(grid: &Grid, bodies: &[(Area, Tile)]) -> Vec<Patch> {
    let patch = |area, tile: Tile| {
        let heights = tile.slope().map(|Slope { left, right }| [left, right]);
        Some(Patch { area, kind: Kind::of(tile)?, heights })
    };
    let mut patches = Vec::new();
    for (row, cells) in (0..).zip(grid.tiles.chunks(grid.columns as usize)) {
        let (mut left, top) = (0, row * CELL);
        for run in cells.chunk_by(|a, b| a == b && !a.is(Tile::SLOPE)) {
            let right = left + run.len() as i32 * CELL;
            patches.extend(patch(Area { left, top, right, bottom: top + CELL }, run[0]));
            left = right;
        }
    }
    patches.extend(bodies.iter().filter_map(|&(area, tile)| patch(area, tile)));
    patches
}
