//! Makes sure that a level has one `player`, in a place where play can begin.

use destructure_engine::level::Tile;
use destructure_engine::platform::built_in;
use serde::{Deserialize, Serialize};

use super::grid::{Area, CELL, Grid};
use super::marks::HOW_TO_MARK;
use super::objects::{Claim, Thing};
use super::{Object, Shape, pixel};
use crate::Diagnostic;

const HOW_TO_START: &str = "put an object of class `player` where the feet should be";
const FLOORS: Tile = Tile::SOLID.or(Tile::ONE_WAY).or(Tile::SLOPE);

/// How good a level is to begin a world in.
#[derive(Serialize, Deserialize)]
pub(crate) struct Opening {
    claim: Option<Claim>,
    /// Warnings that matter only if play does begin here.
    pub doubts: Vec<Diagnostic>,
}

impl Opening {
    pub fn is_marked(&self) -> bool {
        self.claim.is_some()
    }

    /// The less, the surer.
    pub fn rank(&self) -> impl Ord + use<> {
        (self.claim.is_none(), self.claim)
    }
}

/// If the ground `is_assumed`, a start over nothing is our fault, and is moved. A level that
/// `is_joined` to others keeps its collision as it is: it may be a shaft, or solid rock.
pub(super) fn settle(
    things: &mut Vec<Thing>,
    grid: &mut Grid,
    bodies: &[(Area, Tile)],
    is_assumed: bool,
    is_joined: bool,
    warnings: &mut Vec<Diagnostic>,
) -> Opening {
    if !is_joined && bodies.is_empty() && !grid.tiles.iter().any(|tile| tile.is(FLOORS)) {
        let (right, bottom) = (grid.columns * CELL, grid.rows * CELL);
        grid.fill(Area { left: 0, top: bottom - CELL, right, bottom }, Tile::SOLID);
        let problem = "no collision is marked, so a floor is assumed along the bottom";
        warnings.push(Diagnostic::new(problem, HOW_TO_MARK));
    }

    let place_near = |grid: &mut Grid, near| {
        let middle = [grid.columns, grid.rows].map(|cells| cells * CELL / 2);
        free_place(grid, bodies, near)
            .unwrap_or_else(|| if is_joined { middle } else { make_room(grid) })
    };
    let mut doubts = Vec::new();

    let claims = things.iter().enumerate().filter_map(|(at, thing)| Some((thing.claim?, at)));
    let Some((claim, at)) = claims.min() else {
        let [x, y] = place_near(grid, None);
        let (list, fault) = match is_joined {
            true => (&mut doubts, "no start is marked in any level"),
            false => (warnings, "no start is marked"),
        };
        let problem = format!("{fault}, so the player is assumed to start at {x},{y}");
        list.push(Diagnostic::new(problem, HOW_TO_START));
        things.push(player(Object::new(built_in::PLAYER, [x, y].map(f64::from), [0.0; 2])));
        return Opening { claim: None, doubts };
    };
    let place = things[at].place.clone();
    let note = |problem: String| Diagnostic::new(problem, HOW_TO_START).at(&place);
    // In a world, what is not plainly the player may be no start at all.
    let is_plain = !is_joined || claim <= Claim::PlayerLayer;
    let mut warn =
        |problem| if is_plain { warnings.push(note(problem)) } else { doubts.push(note(problem)) };
    if claim == Claim::PlayerClass && things.iter().filter(|it| it.claim == Some(claim)).count() > 1
    {
        warn("of several players this first one is the start, and the others are `spawn`s".into());
    }
    for thing in things
        .iter_mut()
        .filter(|it| it.claim.is_some_and(|it| it <= Claim::PlayerName || it == Claim::Start))
    {
        thing.class = built_in::SPAWN.to_owned();
    }
    let thing = if claim == Claim::MentionsStart {
        warn("nothing is called `player`, so this is assumed to be the start".into());
        let shape = things[at].object.shape.clone();
        things.push_mut(player(Object { shape, ..Object::default() }))
    } else {
        &mut things[at]
    };
    thing.class = built_in::PLAYER.to_owned();

    let (min, max) = thing.object.shape.bounds();
    let feet = [min[0].midpoint(max[0]), max[1]].map(pixel);
    let is_over_nothing = !has_ground_below(grid, bodies, feet);
    let falls = (is_assumed && is_over_nothing).then_some("over no ground");
    if let Some(fault) = fault(grid, bodies, feet).or(falls) {
        let [x, y] = place_near(grid, Some(feet));
        warn(format!("the start is {fault}, so it was moved to {x},{y}"));
        thing.object.shape = Shape::Box([x, y].map(f64::from), [x, y].map(f64::from));
    } else if is_over_nothing {
        let list = if is_joined { &mut doubts } else { warnings };
        list.push(note("there is no ground under the start".into()));
    }
    Opening { claim: Some(claim), doubts }
}

fn player(object: Object) -> Thing {
    Thing { object, class: built_in::PLAYER.to_owned(), claim: None, place: "the start".to_owned() }
}

fn fault(grid: &Grid, bodies: &[(Area, Tile)], [x, y]: [i32; 2]) -> Option<&'static str> {
    // A marker that is placed by eye may be a little way into the floor, which the engine forgives.
    let shin = y - 3;
    let in_body = bodies.iter().any(|(it, kind)| {
        *kind == Tile::SOLID
            && (it.left..it.right).contains(&x)
            && (it.top..it.bottom).contains(&shin)
    });
    if !(0..=grid.columns * CELL).contains(&x) || y > grid.rows * CELL {
        Some("outside the level")
    } else {
        (in_body || grid.get(x / CELL, shin.div_euclid(CELL)).is(Tile::SOLID))
            .then_some("inside a wall")
    }
}

fn has_ground_below(grid: &Grid, bodies: &[(Area, Tile)], [x, y]: [i32; 2]) -> bool {
    let under = Area { left: x - CELL, top: y - CELL, right: x + CELL, bottom: grid.rows * CELL };
    grid.cells(under).any(|(column, row)| grid.get(column, row).is(FLOORS | Tile::WATER))
        || bodies
            .iter()
            .any(|(it, _)| it.left < under.right && under.left < it.right && it.bottom > under.top)
}

/// Where feet can stand: the nearest such place to `near`, or else the leftmost in the open space
/// that has the most.
fn free_place(grid: &Grid, bodies: &[(Area, Tile)], near: Option<[i32; 2]>) -> Option<[i32; 2]> {
    let mut all = grid.clone();
    bodies.iter().for_each(|&(area, kind)| all.fill(area, kind));

    // Half the width, and the height, of the room that is asked for, in cells.
    let rooms = [(2, 5), (1, 4), (1, 3)];
    for (reach, height) in rooms.into_iter().skip(usize::from(near.is_some())) {
        let can_stand = |column: i32, row: i32| {
            (column - reach..column + reach).all(|x| {
                let floor = all.get(x, row);
                let is_free = |y| !all.get(x, y).is(Tile::SOLID | Tile::SLOPE | Tile::HAZARD);
                floor.is(Tile::SOLID | Tile::ONE_WAY)
                    && !floor.is(Tile::HAZARD)
                    && (row - height..row).all(is_free)
            })
        };
        // The top edge of a walled-in level is its roof.
        let places = (1..all.columns)
            .flat_map(|x| (height.min(all.rows - 1)..all.rows).map(move |y| (x, y)));
        let mut places = places.filter(|&(column, row)| can_stand(column, row));
        let found = match near {
            Some([x, y]) => {
                places.min_by_key(|it| (it.0 * CELL).abs_diff(x) + (it.1 * CELL).abs_diff(y))
            }
            None => in_largest_space(&all, &mut places, &can_stand),
        };
        if let Some((column, row)) = found {
            return Some([column * CELL, row * CELL]);
        }
    }

    // A level that is all slopes or narrow ledges: any floor with air over it will have to do.
    let is_open = |x, y| (y - 3..y).all(|above| !all.get(x, above).is(FLOORS | Tile::HAZARD));
    let mut cells = (0..all.columns).flat_map(|x| (2..all.rows).map(move |y| (x, y)));
    let (x, y) = cells.find(|&(x, y)| all.get(x, y).is(FLOORS) && is_open(x, y))?;
    Some([(x * CELL + CELL / 2).max(CELL), y * CELL])
}

/// Clears a place to stand in the bottom-left corner.
fn make_room(grid: &mut Grid) -> [i32; 2] {
    let (column, row) = (2.min(grid.columns / 2), grid.rows - 1);
    for (x, y) in (column - 2..column + 2).flat_map(|x| (row - 5..=row).map(move |y| (x, y))) {
        if let Some(at) = grid.index(x, y) {
            grid.tiles[at] = if y == row { Tile::SOLID } else { Tile::EMPTY };
        }
    }
    [column * CELL, row * CELL]
}

/// The first of `places` in the connected open space that holds the most.
fn in_largest_space(
    grid: &Grid,
    places: impl Iterator<Item = (i32, i32)>,
    can_stand: &impl Fn(i32, i32) -> bool,
) -> Option<(i32, i32)> {
    let mut seen = vec![false; grid.tiles.len()];
    let mut best = None;
    for (column, row) in places {
        let (mut count, mut first) = (0, None);
        let mut frontier = std::collections::VecDeque::from([(column, row - 1)]);
        while let Some((x, y)) = frontier.pop_front() {
            let Some(at) =
                grid.index(x, y).filter(|&at| !seen[at] && !grid.tiles[at].is(Tile::SOLID))
            else {
                continue;
            };
            seen[at] = true;
            if y >= 2 && can_stand(x, y + 1) {
                count += 1;
                // Dry before wet, then leftmost, then lowest.
                let rank = (grid.tiles[at].is(Tile::WATER), x, -(y + 1));
                first = Some(first.map_or(rank, |first| rank.min(first)));
            }
            frontier.extend([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]);
        }
        let place = first.map_or((column, row), |(_, x, y)| (x, -y));
        if best.is_none_or(|(most, _)| count > most) {
            best = Some((count, place));
        }
    }
    best.map(|(_, place)| place)
}
