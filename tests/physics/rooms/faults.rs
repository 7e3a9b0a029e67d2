//! Judges a run from its rectangles alone, as a player would.

use std::fmt;

use destructure_engine::level::{Cell, Slope, Terrain};

use super::play::{Role, Run, Sample};
use super::room::{QUIET_TICKS, RANDOM_TICKS, Room};
use crate::rig::*;

/// The first time that a kind of fault was seen.
pub struct Fault {
    pub kind: &'static str,
    tick: usize,
    body: usize,
    role: Role,
}

/// What is wrong, with whom, and for how many ticks on end it must be so.
type Rule = (&'static str, &'static [Role], usize, fn(&Seen<'_>) -> bool);

const HERO: &[Role] = &[Role::Hero];
const CHARACTERS: &[Role] = &[Role::Hero, Role::Walker];
const LOOSE: &[Role] = &[Role::Crate, Role::Ball];

const RULES: &[Rule] = &[
    ("inside a tile", CHARACTERS, 1, |it| it.is_in_tiles(0.05)),
    ("inside a tile", &[Role::Crate], 3, |it| it.is_in_tiles(1.0)),
    ("inside a tile", &[Role::Ball], 3, |it| it.is_in_tiles(it.area().width * 0.15 + 1.0)),
    ("inside a lift", HERO, 3, |it| it.is_in(&[Role::Lift], 1.0)),
    ("the hero is inside a body", HERO, 60, |it| it.is_in(LOOSE, 4.0)),
    ("inside another body", LOOSE, 180, |it| it.is_in(LOOSE, 3.0)),
    ("under half its size", &[Role::Crate], 200, |it| it.is_under_half_size()),
    ("asleep in the air", LOOSE, 40, |it| it.sample().is_asleep && !it.is_held_up()),
    ("the hero hangs in the air", HERO, 40, |it| {
        it.moved().1 == 0.0 && it.sample().mode != Mode::Climb && !it.is_held_up()
    }),
    ("the hero jerks", HERO, 1, |it| it.jerks()),
    ("fired", &[Role::Crate], 3, |it| it.is_faster_than(7.0, 4.0) && !it.was_by_a_lift(20)),
    ("fired by a lift", LOOSE, 3, |it| it.is_faster_than(8.0, 5.0) && it.was_by_a_lift(20)),
    ("gains energy", &[Role::Ball], 3, |it| {
        // More than a fall from the ceiling gives.
        let (x, y) = it.moved();
        (x * x + y * y) / 2.0 > (it.area().y + 24.0) / 4.0 && !it.was_by_a_lift(60)
    }),
    ("sinks through a platform", LOOSE, 1, |it| it.has_sunk_through_a_platform()),
];

pub fn find(room: &Room, run: &Run) -> Vec<Fault> {
    let mut bodies = Bodies::<1>::new();
    let mut world = bodies.world();
    world.load(&run.level);
    let (mut faults, last) = (Vec::<Fault>::new(), run.ticks.len() - 1);
    for (body, &role) in run.roles.iter().enumerate() {
        let at = |tick| Seen { run, terrain: world.terrain(), tick, body };
        let mut note = |kind, tick: Option<usize>| {
            let is_new = faults.iter().all(|fault| fault.kind != kind);
            faults.extend(tick.filter(|_| is_new).map(|tick| Fault { kind, tick, body, role }));
        };
        let is_alive = |tick| at(tick).sample().mode != Mode::Dead;
        for &(kind, _, ticks, holds) in RULES.iter().filter(|rule| rule.1.contains(&role)) {
            // Any stretch of so many ticks has a multiple of that in it.
            let holds = |tick| is_alive(tick) && holds(&at(tick));
            let mut hits = (2..=last).step_by(ticks).filter(|&tick| holds(tick));
            let lasts = |&tick: &usize| {
                let before = (2..tick).rev().take_while(|&it| holds(it)).take(ticks).count();
                before + (tick..=last).take_while(|&it| holds(it)).take(ticks).count() >= ticks
            };
            note(kind, hits.find(lasts));
        }

        let first_dead = (0..=last).find(|&tick| !is_alive(tick));
        if role == Role::Hero {
            note("killed by nothing", first_dead.filter(|&tick| !at(tick).was_by_a_lift(1)));
            let escape = Vec::from_iter((RANDOM_TICKS + QUIET_TICKS..=last).map(at));
            let is_stuck = swing(&escape, |it| it.left).max(swing(&escape, |it| it.bottom)) < 3.0;
            let lives = escape.iter().all(|it| is_alive(it.tick));
            note("the hero is stuck", (is_stuck && lives).then_some(last));
        } else if LOOSE.contains(&role) {
            note("lost", first_dead);
        }
        if !room.is_driven {
            let end = RANDOM_TICKS + QUIET_TICKS - 1;
            let quiet = Vec::from_iter((end - 200..end).map(at));
            let is_awake = LOOSE.contains(&role) && quiet.iter().all(|it| !it.sample().is_asleep);
            let swing = swing(&quiet, |it| it.x).max(swing(&quiet, |it| it.y));
            let is_all_still = || (0..run.roles.len()).all(|it| at(end).of(it).has_stayed(200));
            note("shakes", (turns(&quiet) >= 20 && (0.5..8.0).contains(&swing)).then_some(end));
            note("never sleeps", (is_awake && is_all_still()).then_some(end));
        }
    }
    faults
}

fn swing(ticks: &[Seen<'_>], of: fn(Area) -> f64) -> f64 {
    let values = || ticks.iter().map(|it| of(it.area()));
    greatest(values()) - least(values())
}

fn turns(ticks: &[Seen<'_>]) -> usize {
    let turns = |pair: &&[Seen<'_>]| {
        let (before, after) = (pair[0].moved(), pair[1].moved());
        before.0 * after.0 < 0.0 || before.1 * after.1 < 0.0
    };
    ticks.windows(2).filter(turns).count()
}

/// One body on one tick.
#[derive(Clone, Copy)]
struct Seen<'a> {
    run: &'a Run,
    terrain: &'a Terrain,
    tick: usize,
    body: usize,
}

impl Seen<'_> {
    fn sample(&self) -> Sample {
        self.run.ticks[self.tick][self.body]
    }

    fn area(&self) -> Area {
        self.sample().area
    }

    fn role(&self) -> Role {
        self.run.roles[self.body]
    }

    fn of(&self, body: usize) -> Self {
        Self { body, ..*self }
    }

    fn ago(&self, ticks: usize) -> Self {
        Self { tick: self.tick.saturating_sub(ticks), ..*self }
    }

    fn others(&self, roles: &'static [Role]) -> impl Iterator<Item = Self> {
        let all = (0..self.run.roles.len()).filter(|&it| it != self.body).map(|it| self.of(it));
        all.filter(|it| roles.contains(&it.role()) && it.sample().mode != Mode::Dead)
    }

    fn moved(&self) -> (f64, f64) {
        let (now, before) = (self.area(), self.ago(1).area());
        (now.x - before.x, now.y - before.y)
    }

    fn has_stayed(&self, ticks: usize) -> bool {
        let past = Vec::from_iter((0..ticks).map(|it| self.ago(it)));
        swing(&past, |it| it.x).max(swing(&past, |it| it.y)) < 2.0
    }

    fn is_faster_than(&self, sideways: f64, upward: f64) -> bool {
        self.moved().0.abs() > sideways || -self.moved().1 > upward
    }

    fn was_by_a_lift(&self, ticks: usize) -> bool {
        let is_by =
            |it: Self| it.others(&[Role::Lift]).any(|lift| lift.area().depth_in(&it.area()) > -3.0);
        (0..ticks).any(|ago| is_by(self.ago(ago)))
    }

    fn is_under_half_size(&self) -> bool {
        let (now, first) = (self.area(), self.ago(self.tick).area());
        now.width < first.width / 2.0 || now.height < first.height / 2.0
    }

    fn is_in(&self, roles: &'static [Role], depth: f64) -> bool {
        // A ball is a point with a radius.
        let core = |it: &Self| {
            let Area { x, y, width, height, .. } = it.area();
            match it.role() {
                Role::Ball => (x, y, 0.0, 0.0, width / 2.0),
                _ => (x, y, width / 2.0, height / 2.0, 0.0),
            }
        };
        self.others(roles).any(|other| {
            let (a, b) = (core(self), core(&other));
            let (x, y) = ((a.0 - b.0).abs() - a.2 - b.2, (a.1 - b.1).abs() - a.3 - b.3);
            let gap = if x > 0.0 && y > 0.0 { x.hypot(y) } else { x.max(y) };
            a.4 + b.4 - gap > depth
        })
    }

    fn jerks(&self) -> bool {
        let (sideways, down) = (self.moved().0, self.area().bottom - self.ago(1).area().bottom);
        // He is centred on a ladder that he takes hold of, and may land on what is falling.
        let is_excused = || {
            let is_under = |it: Self| it.area().depth_in(&self.area()) > -1.0;
            self.ago(1).sample().mode == Mode::Dead
                || self.sample().mode == Mode::Climb
                || self.area().x % 16.0 == 8.0
                || down > 0.0 && self.others(LOOSE).any(|it| it.moved().1 > 3.0 && is_under(it))
        };
        (sideways.abs() > 7.5 || !(-8.0..=9.5).contains(&down)) && !is_excused()
    }

    fn is_in_tiles(&self, inset: f64) -> bool {
        let Area { left, right, top, bottom, .. } = self.area();
        self.meets_tiles([left + inset, right - inset], [top + inset, bottom - inset], Tile::SOLID)
    }

    fn is_held_up(&self) -> bool {
        let area = self.area();
        let from = if self.role() == Role::Ball { area.y } else { area.bottom - 1.5 };
        let (across, kinds) = ([area.left - 0.5, area.right + 0.5], Tile::SOLID | Tile::ONE_WAY);
        let holds = |it: Self| it.area().depth_in(&area) > -1.5 && it.area().bottom > from;
        self.meets_tiles(across, [from, area.bottom + 2.5], kinds | Tile::WATER)
            || self
                .others(&[Role::Hero, Role::Crate, Role::Ball, Role::Lift, Role::Walker])
                .any(holds)
    }

    fn has_sunk_through_a_platform(&self) -> bool {
        let [before, then, now] = [2, 1, 0].map(|ticks| self.ago(ticks).area());
        let floor = before.bottom.round();
        let is_over_one = |it: Area| {
            let reach = if self.role() == Role::Ball { 0.0 } else { it.width / 2.0 - 3.0 };
            let is_one = |x: f64| self.terrain.tile(cell_at(x, floor)).is(Tile::ONE_WAY);
            [it.x - reach, it.x + reach].into_iter().any(|x| is_one(x - 2.0) && is_one(x + 2.0))
        };
        (before.bottom - floor).abs() < 0.01
            && floor % 16.0 == 0.0
            && then.bottom.min(now.bottom) > floor + 0.5
            && [before, then, now].into_iter().all(is_over_one)
    }

    /// Whether an area reaches into any of these kinds of tile, or more than a pixel into a slope.
    fn meets_tiles(&self, [left, right]: [f64; 2], [top, bottom]: [f64; 2], kinds: Tile) -> bool {
        let (first, last) = (cell_at(left, top), cell_at(right - 1e-6, bottom - 1e-6));
        let meets = |column: i32, row: i32| {
            let tile = self.terrain.tile(Cell { column, row });
            let Some(Slope { left: from, right: to }) = tile.slope() else { return tile.is(kinds) };
            let uphill =
                (if to > from { right } else { left } / 8.0 - f64::from(column)).clamp(0.0, 1.0);
            let height = f64::from(from) * (1.0 - uphill) + f64::from(to) * uphill;
            bottom > f64::from(8 * row + 8) - height + 1.0
        };
        (first.row..=last.row)
            .any(|row| (first.column..=last.column).any(|column| meets(column, row)))
    }
}

fn cell_at(x: f64, y: f64) -> Cell {
    Cell { column: (x / 8.0).floor() as i32, row: (y / 8.0).floor() as i32 }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {:?} {}, at tick {}", self.kind, self.role, self.body, self.tick)
    }
}
