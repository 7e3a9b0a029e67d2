//! The bodies near a character, listed once so that each of his moves need not search the world.

use super::rects::{Edges, NO_AREA, encloses};
use crate::level::{Surface, Tile};
use crate::math::{Facing, Fix, Rect, Vec2, px, ratio};
use crate::physics::{BodyId, Found, World};

/// How many bodies he can be among. Past that, crates are left out first.
const CAPACITY: usize = 16;

/// How far beyond what is asked for bodies are gathered, so that one search serves most ticks.
pub const MARGIN: Vec2 = Vec2::px(4, 8);

/// The solver lets crates sink into him a little. One that has come this far through his side is
/// no floor or ceiling, and one that has come this far through his head is no wall.
const SIDE_SLACK: i32 = ratio(1, 2).to_bits();
pub const HEAD_SLACK: i32 = px(2).to_bits();

/// A crate that is deeper in him than this does not stop him, so that he can always walk out of it.
pub(super) const MAX_BLOCKING_DEPTH: i32 = px(4).to_bits();

pub struct Obstacles<'a> {
    /// The character's own body, whose mask says which others he meets.
    pub owner: BodyId,
    passing: Option<BodyId>,
    /// The area for which the list is complete.
    known: Rect,
    /// The highest of their tops. Most of the bodies near him are those that he stands on.
    top: Fix,
    list: heapless::Vec<Obstacle<'a>, CAPACITY>,
}

impl<'a> Obstacles<'a> {
    #[inline(always)]
    pub fn new(owner: BodyId, passing: Option<BodyId>) -> Self {
        Self { list: heapless::Vec::new(), known: NO_AREA, top: Fix::MAX, owner, passing }
    }

    pub fn pass(&mut self, body: Option<BodyId>) {
        (self.passing, self.known) = (body, NO_AREA);
    }

    /// Every obstacle that overlaps an area, and perhaps others.
    #[inline(always)]
    pub fn near(&mut self, world: &'a World<'_>, area: &Rect) -> &[Obstacle<'a>] {
        self.cover(world, area);
        &self.list
    }

    /// Makes the list complete for an area.
    #[inline(always)]
    pub fn cover(&mut self, world: &'a World<'_>, area: &Rect) {
        if !encloses(&self.known, area) {
            core::hint::cold_path();
            self.gather(world, area);
        }
    }

    /// Whether any that the last search found comes higher than `y`.
    #[inline(always)]
    pub fn rise_over(&self, y: Fix) -> bool {
        self.top < y
    }

    /// What the last search found.
    #[inline(always)]
    pub fn listed(&self) -> &[Obstacle<'a>] {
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
        self.top = self.list.iter().fold(Fix::MAX, |top, it| top.min(it.rect().min.y));
    }
}

/// Raises a floor to the body that a box would stand on in the area `under` it, and gives that body.
#[inline(always)]
pub fn stand_among<'a>(
    near: impl Iterator<Item = Obstacle<'a>>,
    floor: &mut Surface,
    under: &Rect,
) -> Option<Obstacle<'a>> {
    let mut found = None;
    for it in near {
        // The first test rules out those beside it, where `is_over` would make them all.
        if it.rect().min.y >= under.min.y && it.is_over(floor, under) {
            (floor.y, found) = (it.rect().min.y, Some(it));
        }
    }
    found.inspect(|it| floor.tile = it.tile())
}

/// A body that may be in his way. A circle counts as the square around it.
pub type Obstacle<'a> = Found<'a>;

impl Obstacle<'_> {
    #[inline(always)]
    pub(in crate::character) const fn edges(self) -> Edges {
        Edges::of(self.rect())
    }

    /// What it is like to stand on.
    #[inline(always)]
    pub(in crate::character) const fn tile(self) -> Tile {
        if self.is_one_way() { Tile::ONE_WAY } else { Tile::SOLID }
    }

    /// Whether it is a crate or a ball that he cannot pass.
    #[inline(always)]
    pub(in crate::character) const fn is_loose(self) -> bool {
        self.is_dynamic() && !self.is_one_way()
    }

    /// Whether it is straight over or under a box, or in it.
    #[inline(always)]
    pub(in crate::character) const fn is_in_line_with(self, rect: &Rect) -> bool {
        let (it, me) = (self.edges(), Edges::of(*rect));
        let slack = if self.is_dynamic() { SIDE_SLACK } else { 0 };
        it.left + slack < me.right && me.left + slack < it.right
    }

    /// What of it a box must stay out of. A ball's corners may be in him, as the solver has it round.
    #[inline(always)]
    pub(in crate::character) const fn core(self) -> Rect {
        let it = self.edges();
        let inset = if self.is_circle() { ((it.right - it.left) * 5) >> 5 } else { 0 };
        it.grown(-inset, -inset).rect()
    }

    /// How far a box can go this way before it meets this, if it ever does.
    #[inline(always)]
    pub(in crate::character) const fn gap_ahead_of(self, rect: &Rect, way: Facing) -> Option<Fix> {
        let (it, me) = (self.edges(), Edges::of(*rect));
        let head = if self.is_dynamic() { me.top + HEAD_SLACK } else { me.top };
        if self.is_one_way() || it.top >= me.bottom || it.bottom <= head {
            return None;
        }
        let gap = match way {
            Facing::Left => me.left - it.right,
            Facing::Right => it.left - me.right,
        };
        // Any other body blocks for as long as some of it is ahead.
        let deepest = if self.is_dynamic() { MAX_BLOCKING_DEPTH } else { it.right - it.left - 1 };
        if gap >= -deepest { Some(Fix::from_bits(if gap > 0 { gap } else { 0 })) } else { None }
    }

    /// How far a box can rise before it meets this, if it ever does.
    #[inline(always)]
    pub(super) fn gap_over(self, rect: &Rect) -> Option<Fix> {
        let gap = rect.min.y - self.rect().max.y;
        (!self.is_one_way() && gap.to_bits() >= -MAX_BLOCKING_DEPTH && self.is_in_line_with(rect))
            .then_some(gap.max(Fix::ZERO))
    }

    /// Whether a box would stand on this, rather than on a `floor` in the `area` below it.
    #[inline(always)]
    pub(in crate::character) const fn is_over(self, floor: &Surface, area: &Rect) -> bool {
        let (it, under, floor) = (self.edges(), Edges::of(*area), floor.y.to_bits());
        let inset = (under.right - under.left - 1) >> 1;
        // Where a lift is level with the floor, he goes with whichever is under his middle.
        let is_under_his_middle = it.left < under.right - inset && under.left + inset < it.right;
        (under.top <= it.top && it.top < under.bottom)
            && (it.top < floor || it.top == floor && is_under_his_middle)
            && self.is_in_line_with(area)
    }
}
