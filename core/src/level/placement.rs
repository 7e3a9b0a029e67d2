//! Where a level lies in a world of several.

use super::index::{self, WORLDS_KEY};
use crate::assets::{AssetId, LevelId, Pack};
use crate::math::{Rect, Vec2};

/// A level's key, its world, its depth, its four edges, and a range of the list of neighbours.
type Row = [u32; 9];

/// Where a level lies in an LDtk world, or in a Tiled `.world`.
///
/// ```
/// # use destructure_engine::{level::Placement, prelude::*};
/// /// The level that a point beyond this one's edge is in, and the point there.
/// fn beyond(assets: &Pack, level: LevelId, point: Vec2) -> Option<(LevelId, Vec2)> {
///     let here = Placement::of(assets, level)?;
///     let point = here.rect().min + point;
///     let there = here.neighbours().find(|it| it.rect().contains(point))?;
///     Some((there.level(), point - there.rect().min))
/// }
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    row: &'static Row,
    rows: &'static [Row],
    neighbours: &'static [u32],
}

impl Placement {
    /// A level's place, if it is in a world.
    pub fn of(pack: &Pack, level: LevelId) -> Option<Self> {
        let (rows, neighbours) = index::table(pack, WORLDS_KEY)?;
        Some(Self { row: index::find(rows, level.key())?, rows, neighbours })
    }

    /// The level.
    pub const fn level(&self) -> LevelId {
        LevelId::from_key(self.row[0])
    }

    /// Its area in the world, whose top-left corner is the origin.
    pub const fn rect(&self) -> Rect {
        let [_, _, _, left, top, right, bottom, ..] = *self.row;
        Rect { min: Vec2::px(left as i32, top as i32), max: Vec2::px(right as i32, bottom as i32) }
    }

    /// Its depth in LDtk. Levels of different depths are joined only by doors.
    pub const fn depth(&self) -> i32 {
        self.row[2] as i32
    }

    /// The levels of its depth that touch it.
    pub fn neighbours(&self) -> impl Iterator<Item = Self> + use<> {
        let (this, [.., first, end]) = (*self, *self.row);
        let numbers = self.neighbours.get(first as usize..end as usize).unwrap_or_default();
        numbers
            .iter()
            .filter_map(move |&it| Some(Self { row: this.rows.get(it as usize)?, ..this }))
    }

    /// Every level of its world, itself included, in no useful order.
    pub fn world(&self) -> impl Iterator<Item = Self> + use<> {
        let this = *self;
        self.rows
            .iter()
            .filter(move |row| row[1] == this.row[1])
            .map(move |row| Self { row, ..this })
    }
}
