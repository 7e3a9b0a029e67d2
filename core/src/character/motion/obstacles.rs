//! The bodies near a character, copied once so that each of his moves need not search the world.

use super::beside;
use crate::level::Tile;
use crate::math::{Facing, Fix, Rect, Vec2, px, ratio};
use crate::physics::{Body, BodyId, BodyKind, World};

/// How many bodies he can be among. Past that, crates are left out first.
const CAPACITY: usize = 16;

/// How far beyond what is asked for bodies are gathered, so that one search serves most ticks.
const MARGIN: Vec2 = Vec2::px(4, 8);

/// The solver lets crates sink into him a little. One that has come this far through his side is
/// no floor or ceiling, and one that has come this far through his head is no wall.
const SIDE_SLACK: Fix = ratio(1, 2);
const HEAD_SLACK: Fix = px(2);

/// A crate that is deeper in him than this does not stop him, so that he can always walk out of it.
const ENGULFED: Fix = px(4);

const NOWHERE: Rect = Rect { min: Vec2::new(Fix::MAX, Fix::MAX), max: Vec2::ZERO };

/// A body that is in the way. A circle counts as the square around it.
#[derive(Clone, Copy)]
pub(super) struct Obstacle {
    pub rect: Rect,
    pub moved: Vec2,
    pub id: BodyId,
    pub one_way: bool,
    /// Whether the solver moves it, so that it can be pushed and cannot crush.
    pub loose: bool,
}

pub(super) struct Obstacles {
    list: heapless::Vec<Obstacle, CAPACITY>,
    /// The area for which the list is complete.
    known: Rect,
    /// The character's own body, whose mask says which others he meets.
    owner: BodyId,
    passing: Option<BodyId>,
}

/// Whether a body is one that characters cannot walk through.
#[inline(always)]
fn is_obstacle(body: &Body<'_>) -> bool {
    matches!(body.kind(), BodyKind::Dynamic | BodyKind::Static | BodyKind::Kinematic)
}

impl Obstacles {
    #[inline(always)]
    pub fn new(owner: BodyId, passing: Option<BodyId>) -> Self {
        Self { list: heapless::Vec::new(), known: NOWHERE, owner, passing }
    }

    pub fn pass(&mut self, body: Option<BodyId>) {
        (self.passing, self.known) = (body, NOWHERE);
    }

    /// Every obstacle that overlaps an area, and perhaps others.
    #[inline(always)]
    pub fn near(&mut self, world: &World<'_>, area: &Rect) -> &[Obstacle] {
        let Rect { min, max } = self.known;
        if area.min.x < min.x || area.min.y < min.y || area.max.x > max.x || area.max.y > max.y {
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
    fn gather(&mut self, world: &World<'_>, area: &Rect) {
        self.known = area.grown(MARGIN);
        self.list.clear();
        if !world.is_vacant(self.known) {
            self.fill(world);
        }
    }

    #[inline(never)]
    fn fill(&mut self, world: &World<'_>) {
        let owner = world.body(self.owner);
        for body in world.bodies_in(self.known) {
            if !is_obstacle(&body)
                || Some(body.id()) == self.passing
                || owner.is_some_and(|owner| !owner.meets(&body))
            {
                continue;
            }
            if let Err(extra) = self.list.push(Obstacle::from(body))
                && !extra.loose
                && let Some(place) = self.list.iter_mut().find(|other| other.loose)
            {
                *place = extra;
            }
        }
    }
}

impl From<Body<'_>> for Obstacle {
    #[inline(always)]
    fn from(body: Body<'_>) -> Self {
        Self {
            rect: body.rect(),
            moved: body.moved(),
            id: body.id(),
            one_way: body.is_one_way(),
            loose: body.kind() == BodyKind::Dynamic,
        }
    }
}

impl Obstacle {
    /// What it is like to stand on.
    pub fn tile(&self) -> Tile {
        if self.one_way { Tile::ONE_WAY } else { Tile::SOLID }
    }

    /// Whether it is straight over or under a box, or in it.
    #[inline(always)]
    pub fn is_in_line_with(&self, rect: &Rect) -> bool {
        let slack = if self.loose { SIDE_SLACK } else { Fix::ZERO };
        self.rect.min.x + slack < rect.max.x && rect.min.x + slack < self.rect.max.x
    }

    /// How far a box can go this way before it meets this, if it ever does.
    #[inline(always)]
    pub fn gap_ahead_of(&self, rect: &Rect, way: Facing) -> Option<Fix> {
        let head = if self.loose { rect.min.y + HEAD_SLACK } else { rect.min.y };
        if self.one_way || self.rect.min.y >= rect.max.y || self.rect.max.y <= head {
            return None;
        }
        let gap = match way {
            Facing::Left => rect.min.x - self.rect.max.x,
            Facing::Right => self.rect.min.x - rect.max.x,
        };
        let ahead = if self.loose { gap >= -ENGULFED } else { !gap.is_negative() };
        (ahead || !self.loose && self.rect.overlaps(beside(*rect, way, Fix::DELTA)))
            .then_some(gap.max(Fix::ZERO))
    }

    /// How far a box can rise before it meets this, if it ever does.
    #[inline(always)]
    pub fn gap_over(&self, rect: &Rect) -> Option<Fix> {
        let gap = rect.min.y - self.rect.max.y;
        (!self.one_way && gap >= -ENGULFED && self.is_in_line_with(rect))
            .then_some(gap.max(Fix::ZERO))
    }
}
