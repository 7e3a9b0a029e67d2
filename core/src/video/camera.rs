//! Which part of the level is shown: following, room bounds, cuts and shakes.

use super::screen_size::SCREEN;
use crate::math::{Facing, Fix, Rect, Rng, Vec2, pixel, px};
use crate::state::State;

/// Which part of the level is on the screen.
///
/// Tell it what to [`follow`](Self::follow) on each tick; it moves at the end of the tick.
#[derive(Clone, Debug, PartialEq, Eq, State)]
pub struct Camera {
    /// The top-left corner, before shake.
    corner: Vec2,
    target: Vec2,
    bounds: Rect,
    dead_zone: Vec2,
    look_ahead: Fix,
    facing: Option<Facing>,
    /// How far it has come to look ahead.
    lead: Fix,
    motion: Motion,
    shake: Shake,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
enum Motion {
    /// Goes straight to the next thing it is told to follow.
    Unplaced,
    Following,
    /// Slides into new bounds.
    Scrolling,
}

#[derive(Clone, Debug, PartialEq, Eq, State)]
struct Shake {
    strength: Fix,
    decay: Fix,
    offset: Vec2,
    /// A stream of its own, so that shaking never changes what happens in the game.
    rng: Rng,
}

impl Camera {
    /// The most that it moves in a tick along each axis, unless it cuts.
    pub const MAX_SPEED: Fix = px(8);
    /// The strongest shake, in pixels either way.
    pub const MAX_SHAKE: Fix = px(4);
    const SCROLL_SPEED: Fix = px(4);
    const LEAD_SPEED: Fix = Fix::lit("0.5");

    pub(crate) const fn new() -> Self {
        Self {
            corner: Vec2::ZERO,
            target: SCREEN.half(),
            bounds: Rect { min: Vec2::ZERO, max: SCREEN },
            dead_zone: Vec2::px(16, 48),
            look_ahead: Fix::ZERO,
            facing: None,
            lead: Fix::ZERO,
            motion: Motion::Unplaced,
            shake: Shake {
                strength: Fix::ZERO,
                decay: Fix::ZERO,
                offset: Vec2::ZERO,
                rng: Rng::new(0),
            },
        }
    }

    /// Starts afresh in a level, at its top-left corner.
    pub(crate) fn enter(&mut self, bounds: Rect) {
        *self =
            Self { bounds, dead_zone: self.dead_zone, look_ahead: self.look_ahead, ..Self::new() };
    }

    /// Keeps a point in view. The first call in a level goes straight there.
    pub fn follow(&mut self, target: Vec2) {
        if self.motion == Motion::Unplaced {
            self.cut_to(target);
        }
        self.target = target;
    }

    /// Looks ahead this way, by the distance given to [`set_look_ahead`](Self::set_look_ahead).
    pub fn face(&mut self, facing: Facing) {
        self.facing = Some(facing);
    }

    /// Centres on a point at once.
    pub fn cut_to(&mut self, target: Vec2) {
        self.target = target;
        self.lead = Fix::ZERO;
        self.corner = self.confine(target - SCREEN.half());
        self.motion = Motion::Following;
    }

    /// Sets the area in the middle of the screen in which the target moves freely: 16×48 at first.
    pub fn set_dead_zone(&mut self, size: Vec2) {
        self.dead_zone = Vec2::new(size.x.max(Fix::ZERO), size.y.max(Fix::ZERO));
    }

    /// Sets how far ahead of the target it looks: not at all at first.
    pub fn set_look_ahead(&mut self, distance: Fix) {
        self.look_ahead = distance;
    }

    /// Stays inside this area from now on. If it is outside, it slides there: a room-to-room scroll.
    ///
    /// An area smaller than the screen is shown at the screen's top left.
    pub fn set_bounds(&mut self, bounds: Rect) {
        self.bounds = bounds;
        if self.motion == Motion::Following && self.confine(self.corner) != self.corner {
            self.motion = Motion::Scrolling;
        }
    }

    /// The area that it stays inside.
    pub const fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Whether it is sliding into new bounds. A game may hold still meanwhile.
    pub fn is_scrolling(&self) -> bool {
        self.motion == Motion::Scrolling
    }

    /// Shakes by up to `strength` pixels, dying away over `ticks`. A weaker shake does not end a
    /// stronger one.
    pub fn shake(&mut self, strength: Fix, ticks: u16) {
        let strength = strength.min(Self::MAX_SHAKE);
        if strength >= self.shake.strength {
            self.shake.strength = strength;
            self.shake.decay = (strength / i32::from(ticks.max(1))).max(Fix::DELTA);
        }
    }

    /// What is on the screen, in whole pixels and with the shake.
    pub fn view(&self) -> Rect {
        let Vec2 { x, y } = self.corner + self.shake.offset;
        Rect::new(Vec2::new(x.floor(), y.floor()), SCREEN)
    }

    /// The top-left pixel of the [`view`](Self::view).
    #[inline(always)]
    pub(super) const fn corner(&self) -> [i32; 2] {
        let (corner, shake) = (self.corner, self.shake.offset);
        [pixel(corner.x.wrapping_add(shake.x)), pixel(corner.y.wrapping_add(shake.y))]
    }

    /// The pixel of the screen that what it follows is on.
    pub(super) const fn target_on_screen(&self) -> [i32; 2] {
        let [x, y] = self.corner();
        [pixel(self.target.x) - x, pixel(self.target.y) - y]
    }

    #[inline]
    pub(crate) fn end_tick(&mut self) {
        let lead = self.facing.map_or(Fix::ZERO, |facing| facing.apply(self.look_ahead));
        self.lead = approach(self.lead, lead, Self::LEAD_SPEED);

        let centred = self.target + Vec2::new(self.lead, Fix::ZERO) - SCREEN.half();
        let slack = self.dead_zone.half();
        let goal = self.confine(Vec2::new(
            approach(centred.x, self.corner.x, slack.x),
            approach(centred.y, self.corner.y, slack.y),
        ));
        let speed = if self.is_scrolling() { Self::SCROLL_SPEED } else { Self::MAX_SPEED };
        self.corner = Vec2::new(
            approach(self.corner.x, goal.x, speed),
            approach(self.corner.y, goal.y, speed),
        );
        if self.is_scrolling() && self.confine(self.corner) == self.corner {
            self.motion = Motion::Following;
        }
        self.shake.advance();
    }

    /// The same, for a player's own camera, which shakes with the shared one while it is itself still.
    pub(crate) fn end_tick_beside(&mut self, shared: &Self) {
        self.end_tick();
        if self.shake.offset == Vec2::ZERO {
            self.shake.offset = shared.shake.offset;
        }
    }

    fn confine(&self, corner: Vec2) -> Vec2 {
        let (first, last) = (self.bounds.min, self.bounds.max - SCREEN);
        Vec2::new(corner.x.min(last.x).max(first.x), corner.y.min(last.y).max(first.y))
    }
}

impl Shake {
    fn advance(&mut self) {
        self.offset = Vec2::ZERO;
        if self.strength > Fix::ZERO {
            let reach = -self.strength..self.strength;
            self.offset =
                Vec2::new(self.rng.fix(reach.clone()).round(), self.rng.fix(reach).round());
            self.strength = (self.strength - self.decay).max(Fix::ZERO);
        }
    }
}

/// `from`, moved toward `to` by at most `step`.
fn approach(from: Fix, to: Fix, step: Fix) -> Fix {
    to.min(from.saturating_add(step)).max(from.saturating_sub(step))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn camera_at(x: i32, y: i32) -> Camera {
        let mut camera = Camera::new();
        camera.enter(Rect::px(0, 0, 960, 480));
        camera.follow(Vec2::px(x, y));
        camera
    }

    fn corner_after(camera: &mut Camera, ticks: u32) -> Vec2 {
        (0..ticks).for_each(|_| camera.end_tick());
        camera.view().min
    }

    #[test]
    fn it_moves_only_when_the_target_leaves_the_dead_zone() {
        let mut camera = camera_at(400, 200);
        camera.follow(Vec2::px(408, 224));
        assert_eq!(corner_after(&mut camera, 1), Vec2::px(280, 120));
        camera.follow(Vec2::px(411, 226));
        assert_eq!(corner_after(&mut camera, 1), Vec2::px(283, 122));
    }

    #[test]
    fn it_looks_ahead_and_stays_in_bounds() {
        let mut camera = camera_at(400, 470);
        camera.set_look_ahead(px(32));
        camera.face(Facing::Left);
        assert_eq!(corner_after(&mut camera, 100), Vec2::px(280 - 32 + 8, 320));
        camera.set_bounds(Rect::px(16, 8, 96, 96));
        assert_eq!(corner_after(&mut camera, 100), Vec2::px(16, 8));
    }

    #[test]
    fn the_next_room_slides_in_over_a_second() {
        let mut camera = camera_at(230, 80);
        camera.set_bounds(Rect::px(0, 0, 240, 160));
        camera.cut_to(Vec2::px(241, 80));
        camera.set_bounds(Rect::px(240, 0, 240, 160));
        assert_eq!(corner_after(&mut camera, 59), Vec2::px(236, 0));
        assert!(camera.is_scrolling());
        assert_eq!(corner_after(&mut camera, 1), Vec2::px(240, 0));
        assert!(!camera.is_scrolling());
    }

    #[test]
    fn a_shake_is_bounded_and_dies_away() {
        let mut camera = camera_at(400, 200);
        camera.shake(px(100), 20);
        let offsets: Vec<_> =
            (0..22).map(|_| corner_after(&mut camera, 1) - Vec2::px(280, 120)).collect();
        assert!(offsets.iter().any(|it| it.x.abs() >= 2));
        assert!(offsets.iter().all(|it| it.x.abs() <= 4 && it.y.abs() <= 4));
        assert_eq!(offsets.last(), Some(&Vec2::ZERO));
    }
}
