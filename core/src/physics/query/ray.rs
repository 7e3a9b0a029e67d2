//! Ray casts: the first tile or body along a line.

use super::area::bodies_in;
use crate::level::{CELL_SHIFT, Cell, Slope, Terrain, Tile};
use crate::math::{FRACTION, Vec2};
use crate::physics::geometry::{
    PX, Polar, Span, Spans, Unit, WORLD_MAX, WORLD_MIN, X, Y, bits, direction, rect, spans, vector,
};
use crate::physics::store::{BodyId, Layers, Slot, Store, flag};

/// Where a ray ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RayHit {
    point: Vec2,
    normal: Vec2,
    body: Option<BodyId>,
}

impl RayHit {
    /// Where.
    pub const fn point(&self) -> Vec2 {
        self.point
    }

    /// The way that the surface faces, of length one.
    pub const fn normal(&self) -> Vec2 {
        self.normal
    }

    /// What it hit: a body, or `None` for the terrain.
    pub const fn body(&self) -> Option<BodyId> {
        self.body
    }
}

pub fn cast(store: &Store<'_>, from: Vec2, to: Vec2, layers: Layers) -> Option<RayHit> {
    let [from, to] =
        [from, to].map(|point| bits(point).map(|part| part.clamp(WORLD_MIN, WORLD_MAX)));
    let ray = Ray { from, travel: [to[X] - from[X], to[Y] - from[Y]] };
    let mut first = ray.through_terrain(store.terrain()).map(|impact| (impact, None));
    let span = |axis: usize| Span { low: from[axis].min(to[axis]), high: from[axis].max(to[axis]) };
    for body in bodies_in(store, rect([span(X), span(Y)]).grown(Vec2::px(1, 1))) {
        let counts = body.layers().intersects(layers) && !body.slot.is(flag::SENSOR);
        if let Some(impact) = counts.then(|| ray.through_body(body.slot)).flatten()
            && first.is_none_or(|(first, _)| impact.time < first.time)
        {
            first = Some((impact, Some(body.id())));
        }
    }
    let (Impact { time, normal }, body) = first?;
    let normal = vector(normal.0.map(|part| part >> (Unit::BITS - FRACTION)));
    Some(RayHit { point: vector(ray.at(time)), normal, body })
}

struct Ray {
    from: [i32; 2],
    travel: [i32; 2],
}

/// The time at the end of a ray.
const END: i64 = 1 << 30;

#[derive(Clone, Copy)]
struct Impact {
    time: i64,
    normal: Unit,
}

impl Impact {
    fn is_from_above(&self) -> bool {
        self.normal.0[Y] < 0
    }
}

impl Ray {
    fn at(&self, time: i64) -> [i32; 2] {
        let along = |axis: usize| (i64::from(self.travel[axis]) * time + END / 2) >> END.ilog2();
        [self.from[X] + along(X) as i32, self.from[Y] + along(Y) as i32]
    }

    /// Walks the cells that it crosses, in order.
    fn through_terrain(&self, terrain: &Terrain) -> Option<Impact> {
        let mut at = self.from.map(|part| part >> CELL_SHIFT);
        let last = self.at(END).map(|part| part >> CELL_SHIFT);
        loop {
            let cell = Cell { column: at[X], row: at[Y] };
            if let Some(impact) = self.through_cell(spans(cell.rect()), terrain.tile(cell)) {
                return Some(impact);
            }
            // The times to the two next sides, each multiplied by both speeds.
            let wait = |axis: usize| {
                let side = (at[axis] + i32::from(self.travel[axis] > 0)) << CELL_SHIFT;
                i64::from((side - self.from[axis]).abs()) * i64::from(self.travel[1 - axis].abs())
            };
            let axis = match (at[X] == last[X], at[Y] == last[Y]) {
                (true, true) => return None,
                (false, false) => usize::from(wait(Y) < wait(X)),
                (column_is_last, _) => usize::from(column_is_last),
            };
            at[axis] += self.travel[axis].signum();
        }
    }

    fn through_cell(&self, cell: Spans, tile: Tile) -> Option<Impact> {
        if !tile.is(Tile::FLOORS) {
            return None;
        }
        let (impact, exit) = self.through_box(cell)?;
        let Some(Slope { left, right }) = tile.slope() else {
            return Some(impact)
                .filter(|it| it.time >= 0 && (tile.is(Tile::SOLID) || it.is_from_above()));
        };
        let rise = i32::from(right) - i32::from(left);
        let height = |time: i64| {
            let [x, y] = self.at(time);
            i64::from(cell[Y].high - y - i32::from(left) * PX - (x - cell[X].low) * rise / 8)
        };
        let (start, end) = (impact.time.max(0), exit.min(END));
        match (height(start), height(end)) {
            (..0, _) => Some(impact).filter(|impact| impact.time >= 0),
            (above, below @ ..=0) => Some(Impact {
                time: start + (end - start) * above / (above - below).max(1),
                normal: direction(-rise, -8).0,
            }),
            _ => None,
        }
    }

    fn through_body(&self, slot: &Slot) -> Option<Impact> {
        let impact = match slot.radius() {
            0 => self.through_box(slot.now)?.0,
            radius => self.through_circle(slot.now.map(Span::middle), radius)?,
        };
        Some(impact).filter(|it| it.time >= 0 && (!slot.is(flag::ONE_WAY) || it.is_from_above()))
    }

    /// Where it enters, which may be before its start, and when it leaves.
    fn through_box(&self, area: Spans) -> Option<(Impact, i64)> {
        let (mut impact, mut exit) = (Impact { time: i64::MIN, normal: Unit::along(Y) }, i64::MAX);
        for axis in [X, Y] {
            let (Span { low, high }, from, travel) =
                (area[axis], self.from[axis], self.travel[axis]);
            if travel == 0 {
                (low..high).contains(&from).then_some(())?;
                continue;
            }
            let [low, high] =
                [low, high].map(|side| i64::from(side - from) * END / i64::from(travel));
            if low.min(high) >= impact.time {
                let normal =
                    if travel > 0 { Unit::along(axis).reversed() } else { Unit::along(axis) };
                impact = Impact { time: low.min(high), normal };
            }
            exit = exit.min(low.max(high));
        }
        (impact.time <= exit.min(END) && exit > 0).then_some((impact, exit))
    }

    fn through_circle(&self, centre: [i32; 2], radius: i32) -> Option<Impact> {
        let Polar(way, length) = direction(self.travel[X], self.travel[Y]);
        let offset = [centre[X] - self.from[X], centre[Y] - self.from[Y]];
        let aside = i64::from(Unit([-way.0[Y], way.0[X]]).dot(offset));
        let half_chord = (i64::from(radius).pow(2) - aside.pow(2)).checked_isqrt()?;
        let time = ((i64::from(way.dot(offset)) - half_chord) * END).checked_div(length.into())?;
        let [x, y] = self.at(Some(time).filter(|time| (0..=END).contains(time))?);
        Some(Impact { time, normal: direction(x - centre[X], y - centre[Y]).0 })
    }
}
