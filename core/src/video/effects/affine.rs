//! The hardware's one affine layer: a picture that turns and zooms, or a floor in perspective.

use crate::assets::AffineId;
use crate::math::{Angle, Fix, Vec2, px};
use crate::state::State;
use crate::video::screen_size::{HEIGHT, SCREEN, WIDTH};

/// How far the eye is from the screen, in pixels: it sees 74° from side to side.
pub const FOCAL_LENGTH: i32 = 160;

/// A picture from `pictures/affine` that turns and zooms, behind the level and over its background.
///
/// ```
/// # use destructure_engine::{assets::AffineId, math::Angle, prelude::*, video::AffineLayer};
/// # fn tick(cx: &mut Context) {
/// let angle = Angle::degrees(2) * cx.ticks() as i32;
/// let wheel = AffineLayer::new(AffineId::named("wheel")).at(Vec2::px(120, 60));
/// cx.screen.set_affine_layer(wheel.rotated(angle).scaled(ratio(3, 2)));
/// # }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
#[must_use]
pub struct AffineLayer {
    pub(crate) id: AffineId,
    pub(crate) at: Vec2,
    /// From the picture's centre.
    pub(crate) pivot: Vec2,
    pub(crate) scale: Fix,
    pub(crate) angle: Angle,
    pub(crate) repeats: bool,
    pub(crate) is_in_front: bool,
}

impl AffineLayer {
    /// As it was drawn, in the middle of the level's first screen.
    pub const fn new(id: AffineId) -> Self {
        Self {
            id,
            at: SCREEN.half(),
            pivot: Vec2::ZERO,
            scale: Fix::ONE,
            angle: Angle::ZERO,
            repeats: false,
            is_in_front: false,
        }
    }

    /// With its pivot on a point of the level.
    pub const fn at(self, at: Vec2) -> Self {
        Self { at, ..self }
    }

    /// With its pivot this far from the picture's centre, where it is at first.
    pub const fn pivot(self, pivot: Vec2) -> Self {
        Self { pivot, ..self }
    }

    /// Turned about its pivot, clockwise.
    pub const fn rotated(self, angle: Angle) -> Self {
        Self { angle, ..self }
    }

    /// So many times as large, from 1/64 to 64.
    pub fn scaled(self, scale: Fix) -> Self {
        Self { scale: scale.clamp(Fix::ONE >> 6, px(64)), ..self }
    }

    /// Repeated in every direction. Its sides should be powers of two.
    pub const fn repeating(self) -> Self {
        Self { repeats: true, ..self }
    }

    /// Over the level and its sprites, and under its foreground and the UI.
    pub const fn in_front(self) -> Self {
        Self { is_in_front: true, ..self }
    }
}

/// A picture from `pictures/affine`, laid flat and seen in perspective, as in a racing game.
///
/// ```
/// # use destructure_engine::{assets::AffineId, math::Angle, prelude::*, video::Floor};
/// let floor = Floor::new(AffineId::named("track")).eye(Vec2::px(64, 200), Angle::degrees(-90));
/// // A tree that stands 160 px ahead is at its own size, as far under the horizon as the eye is high.
/// assert_eq!(floor.project(Vec2::px(74, 40)), Some((Vec2::px(130, 80), px(1))));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
#[must_use]
pub struct Floor {
    pub(crate) id: AffineId,
    pub(crate) eye: Vec2,
    pub(crate) height: Fix,
    pub(crate) heading: Angle,
    pub(crate) horizon: i16,
    pub(crate) repeats: bool,
}

impl Floor {
    /// Seen from 32 px over its top-left corner, with the horizon on line 48.
    pub const fn new(id: AffineId) -> Self {
        let (eye, heading) = (Vec2::ZERO, Angle::ZERO);
        Self { id, eye, height: px(32), heading, horizon: 48, repeats: false }
    }

    /// Seen from over a point of the picture, looking in a direction across it.
    pub const fn eye(self, eye: Vec2, heading: Angle) -> Self {
        Self { eye, heading, ..self }
    }

    /// Seen from this high, from 1 to 127 px.
    pub fn height(self, height: Fix) -> Self {
        Self { height: height.clamp(px(1), px(127)), ..self }
    }

    /// With the horizon on a line of the screen, or up to 96 above it. The floor is under that.
    pub fn horizon(self, line: i32) -> Self {
        Self { horizon: line.clamp(-96, HEIGHT) as i16, ..self }
    }

    /// Repeated in every direction. Its sides should be powers of two.
    pub const fn repeating(self) -> Self {
        Self { repeats: true, ..self }
    }

    /// Where on the screen a point of the picture is, and the scale of a sprite that stands there.
    /// `None` if it is behind the eye, or far to one side. It divides.
    pub fn project(&self, point: Vec2) -> Option<(Vec2, Fix)> {
        let Vec2 { x: ahead, y: across } = (point - self.eye).rotated(-self.heading);
        if ahead < Fix::ONE || across.saturating_abs() >> 3 > ahead {
            return None;
        }
        let scale = px(FOCAL_LENGTH) / ahead;
        let centre = Vec2::px(WIDTH / 2, self.horizon.into());
        Some((centre + Vec2::new(across, self.height) * scale, scale))
    }
}

/// What the affine layer shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
pub enum AffineView {
    Flat(AffineLayer),
    Floor(Floor),
}

impl AffineView {
    pub const fn id(&self) -> AffineId {
        match self {
            Self::Flat(AffineLayer { id, .. }) | Self::Floor(Floor { id, .. }) => *id,
        }
    }

    pub const fn repeats(&self) -> bool {
        match self {
            Self::Flat(AffineLayer { repeats, .. }) | Self::Floor(Floor { repeats, .. }) => {
                *repeats
            }
        }
    }
}
