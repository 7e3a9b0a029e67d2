//! Estimates what a room's bodies cost on the console, to warn of one that would drop frames.
//!
//! The figures are cycles in a tick in which every body moves and is drawn. `./dev bench mixed`
//! prints each estimate beside the cost that it measures.

use destructure_engine::level::{CELL, Tile};
use destructure_engine::platform::built_in;
use destructure_engine::runtime::FRAME_CYCLES;
use destructure_format::word;

use super::grid::Grid;
use super::notes::Notes;
use super::objects::Thing;
use super::rooms::{Room, rooms};

/// Music, the layers, a hero and a status bar.
const BASE: u32 = 70_000;
/// A room that is estimated at more leaves too little for art that is shown for the first time.
const MOST: u32 = FRAME_CYCLES / 100 * 85;

/// What is counted, and its cycles: on flat ground, and over slopes or water.
const COSTS: [(&str, &str, [u32; 2]); 4] = [
    (built_in::CRATE, "crates", [750, 1700]),
    (built_in::BALL, "balls", [1700, 3200]),
    (built_in::WALKER, "walkers", [1400, 1900]),
    (built_in::LIFT, "lifts", [1200, 1200]),
];
/// What a walker costs besides, if there is a loose body for each.
const WALKER_AMONG_BODIES: u32 = 2200;

/// The cycles of the dearest room, or of the level if it has none. It warns of each that is too dear.
pub(super) fn estimate(things: &[Thing], grid: &Grid, notes: &mut Notes) -> u32 {
    let estimate = |room: Room<'_>| {
        let mut items = itemise(&room, grid);
        let total = BASE + items.iter().map(|item| item.cycles).sum::<u32>();
        if total > MOST {
            items.sort_by_key(|item| std::cmp::Reverse(item.cycles));
            let dearest = items.iter().take_while(|item| item.cycles >= total / 10);
            let dearest = Vec::from_iter(
                dearest.map(|it| format!("{} take {}%", it.name, per_cent(it.cycles))),
            );
            let problem = format!(
                "this may drop frames: with everything moving it needs about {}% of one, and {}",
                per_cent(total),
                dearest.join(", ")
            );
            let remedy = "remove some of those, or divide it with `room` objects; `destructure verify` measures it";
            notes.add(problem, remedy, room.place.into());
        }
        total
    };
    rooms(things).map(estimate).max().unwrap_or(BASE)
}

struct Item {
    name: String,
    cycles: u32,
}

fn itemise(room: &Room<'_>, grid: &Grid) -> Vec<Item> {
    let of = |class| room.things.iter().filter(move |thing| word(&thing.class) == class);
    let loose = of(built_in::CRATE).count() + of(built_in::BALL).count();
    let item = |(class, name, [flat, uneven]): (&'static str, &str, [u32; 2])| {
        let count = of(class).count();
        let over_uneven = of(class).filter(|thing| is_over_uneven_ground(thing, grid)).count();
        let crowded = if class == built_in::WALKER { count.min(loose) } else { 0 };
        let cycles =
            [(count - over_uneven, flat), (over_uneven, uneven), (crowded, WALKER_AMONG_BODIES)];
        let on_what =
            if 2 * over_uneven > count && uneven > flat { " on slopes or in water" } else { "" };
        Item {
            name: format!("{count} {name}{on_what}"),
            cycles: cycles.iter().map(|&(count, each)| count.min(1 << 16) as u32 * each).sum(),
        }
    };
    COSTS.map(item).into()
}

/// Whether it would fall into water or onto a slope, or beside one.
fn is_over_uneven_ground(thing: &Thing, grid: &Grid) -> bool {
    /// How many cells it is followed down, and how many are looked at on each side.
    const DEPTH: usize = 64;
    const BESIDE: i32 = 1;
    let cell = |pixels: f64| (pixels / f64::from(CELL)) as i32;
    let (min, max) = thing.object.shape.bounds();
    let columns = cell(min[0]).saturating_sub(BESIDE).max(0)
        ..=cell(max[0]).saturating_add(BESIDE).min(grid.columns - 1);
    let lands_unevenly = |column: i32| {
        let below = (cell(min[1]).max(0)..grid.rows)
            .take(DEPTH)
            .map(|row| grid.tiles[(row * grid.columns + column) as usize]);
        let first = below
            .into_iter()
            .find(|tile| tile.is(Tile::SOLID | Tile::ONE_WAY | Tile::SLOPE | Tile::WATER));
        first.is_some_and(|tile| tile.is(Tile::SLOPE | Tile::WATER))
    };
    columns.take(DEPTH).any(lands_unevenly)
}

fn per_cent(cycles: u32) -> u32 {
    cycles.div_ceil(FRAME_CYCLES / 100)
}
