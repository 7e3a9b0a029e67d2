//! What is hidden and what is darkened, in a part of the screen.

use super::layer_set::LayerSet;
use crate::math::{Fix, sixteenths};
use crate::state::State;

/// What is hidden and what is darkened: inside a window, or else wherever there is none.
///
/// ```
/// # use destructure_engine::{prelude::*, video::{LayerSet, Shade}};
/// # fn tick(cx: &mut Context) {
/// cx.screen.set_shade(Shade::darkness(ratio(3, 4)));
/// # }
/// # fn draw(canvas: &mut Canvas, lamp: Vec2, hero: Vec2) {
/// canvas.light(lamp, px(48));
/// canvas.circle_window(hero, px(24), Shade::NONE.hiding(LayerSet::FOREGROUND));
/// # }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, State)]
#[must_use]
pub struct Shade {
    pub(crate) hidden: LayerSet,
    pub(crate) darkened: LayerSet,
    /// Of the way to black.
    pub(crate) sixteenths: u8,
}

impl Shade {
    /// Everything shows as it is.
    pub const NONE: Self = Self { hidden: LayerSet::NONE, darkened: LayerSet::NONE, sixteenths: 0 };

    /// Darkens everything: 0 is not at all, and 1 is black.
    pub fn darkness(amount: Fix) -> Self {
        Self::NONE.darkening(LayerSet::ALL, amount)
    }

    /// Darkening these layers. The UI, and sprites in front of every layer, are never darkened.
    pub fn darkening(self, layers: impl Into<LayerSet>, amount: Fix) -> Self {
        Self { darkened: layers.into(), sixteenths: sixteenths(amount), ..self }
    }

    /// Hiding these layers.
    pub fn hiding(self, layers: impl Into<LayerSet>) -> Self {
        Self { hidden: layers.into(), ..self }
    }

    #[inline(always)]
    pub(crate) const fn darkens(&self) -> bool {
        self.sixteenths > 0 && !self.darkened.is_empty()
    }

    /// Quicker than `==` for a light, which has none.
    #[inline(always)]
    pub(crate) fn looks_like(&self, other: &Self) -> bool {
        if other.is_none() { self.is_none() } else { self == other }
    }

    #[inline(always)]
    pub(crate) const fn is_none(&self) -> bool {
        !self.darkens() && self.hidden.is_empty()
    }
}
