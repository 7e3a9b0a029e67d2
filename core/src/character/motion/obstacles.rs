//! The bodies near a character, listed once so that each of his moves need not search the world.

use super::rects::{NO_AREA, beside, encloses};
use crate::level::Tile;
use crate::math::{Facing, Fix, Rect, Vec2, px, ratio};
use crate::physics::{BodyId, Found, World};

/// How many bodies he can be among. Past that, crates are left out first.
const CAPACITY: usize = 16;

/// How far beyond what is asked for bodies are gathered, so that one search serves most ticks.
const MARGIN: Vec2 = Vec2::px(4, 8);

/// The solver lets crates sink into him a little. One that has come this far through his side is
/// no floor or ceiling, and one that has come this far through his head is no wall.
const SIDE_SLACK: Fix = ratio(1, 2);
const HEAD_SLACK: Fix = px(2);

/// A crate that is deeper in him than this does not stop him, so that he can always walk out of it.
const MAX_BLOCKING_DEPTH: Fix = px(4);

pub struct Obstacles<'a> {
    list: heapless::Vec<Obstacle<'a>, CAPACITY>,
    /// The area for which the list is complete.
    known: Rect,
    /// The character's own body, whose mask says which others he meets.
    owner: BodyId,
    passing: Option<BodyId>,
}

impl<'a> Obstacles<'a> {
    #[inline(always)]
    pub fn new(owner: BodyId, passing: Option<BodyId>) -> Self {
        Self { list: heapless::Vec::new(), known: NO_AREA, owner, passing }
    }

    pub fn pass(&mut self, body: Option<BodyId>) {
        (self.passing, self.known) = (body, NO_AREA);
    }

    /// Every obstacle that overlaps an area, and perhaps others.
    #[inline(always)]
    pub fn near(&mut self, world: &'a World<'_>, area: &Rect) -> &[Obstacle<'a>] {
        if !encloses(&self.known, area) {
            core::hint::cold_path();
            self.gather(world, area);
        }
        &self.list
    }

    /// Whether the last search found nothing.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    #[inline(never)]
    pub fn gather(&mut self, world: &'a World<'_>, area: &Rect) {
        self.known = area.grown(MARGIN);
        world.list_obstacles(self.known, self.owner, self.passing, &mut self.list);
    }
}

/// A body that may be in his way. A circle counts as the square around it.
pub type Obstacle<'a> = Found<'a>;

impl Obstacle<'_> {
    /// What it is like to stand on.
    pub(super) fn tile(self) -> Tile {
        if self.is_one_way() { Tile::ONE_WAY } else { Tile::SOLID }
    }

    /// Whether it is straight over or under a box, or in it.
    #[inline(always)]
    pub(super) fn is_in_line_with(self, rect: &Rect) -> bool {
        let slack = if self.is_dynamic() { SIDE_SLACK } else { Fix::ZERO };
        self.rect().min.x + slack < rect.max.x && rect.min.x + slack < self.rect().max.x
    }

    /// How far a box can go this way before it meets this, if it ever does.
    #[inline(always)]
    pub(super) fn gap_ahead_of(self, rect: &Rect, way: Facing) -> Option<Fix> {
        let head = if self.is_dynamic() { rect.min.y + HEAD_SLACK } else { rect.min.y };
        if self.is_one_way() || self.rect().min.y >= rect.max.y || self.rect().max.y <= head {
            return None;
        }
        let gap = match way {
            Facing::Left => rect.min.x - self.rect().max.x,
            Facing::Right => self.rect().min.x - rect.max.x,
        };
        let ahead = if self.is_dynamic() { gap >= -MAX_BLOCKING_DEPTH } else { !gap.is_negative() };
        (ahead || !self.is_dynamic() && self.rect().overlaps(beside(*rect, way, Fix::DELTA)))
            .then_some(gap.max(Fix::ZERO))
    }

    /// How far a box can rise before it meets this, if it ever does.
    #[inline(always)]
    pub(super) fn gap_over(self, rect: &Rect) -> Option<Fix> {
        let gap = rect.min.y - self.rect().max.y;
        (!self.is_one_way() && gap >= -MAX_BLOCKING_DEPTH && self.is_in_line_with(rect))
            .then_some(gap.max(Fix::ZERO))
    }
}
