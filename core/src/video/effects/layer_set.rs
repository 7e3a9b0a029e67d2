//! Which parts of the picture an effect applies to.

use core::ops::BitOr;

use crate::assets::{AssetId, LayerId};
use crate::state::State;

/// Some of the picture's layers, its sprites and its backdrop. Join them with `|`.
///
/// A [`LayerId`] is a set of that one layer. A set holds four of those, as the hardware has no more
/// layers; further ones are left out.
///
/// ```
/// # use destructure_engine::{assets::LayerId, video::LayerSet};
/// const CLOUDS: LayerId = LayerId::named("clouds");
/// let set = LayerSet::FOREGROUND | LayerSet::SPRITES | CLOUDS;
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, State)]
pub struct LayerSet {
    pub(crate) kinds: u16,
    /// Each is a [`short_name`], or 0 from the first free place on.
    pub(crate) names: [u16; 4],
}

impl LayerSet {
    /// Nothing.
    pub const NONE: Self = Self::of(0);
    /// The parallax layers behind the level.
    pub const BACKGROUND: Self = Self::of(1);
    /// The layers from the hindmost that moves with the level, up to the foreground.
    pub const LEVEL: Self = Self::of(2);
    /// The layers that cover sprites.
    pub const FOREGROUND: Self = Self::of(4);
    /// The affine layer, or the floor.
    pub const AFFINE: Self = Self::of(8);
    /// Sprites, particles and the UI.
    pub const SPRITES: Self = Self::of(16);
    /// The colour, or the gradient, that shows where no layer does.
    pub const BACKDROP: Self = Self::of(32);
    /// Every layer.
    pub const LAYERS: Self = Self::of(15);
    /// Every layer, the sprites and the backdrop.
    pub const ALL: Self = Self::of(63);

    const fn of(kinds: u16) -> Self {
        Self { kinds, names: [0; 4] }
    }

    /// Whether it has all the kinds of layer that another has.
    #[inline(always)]
    pub(crate) const fn has(&self, kinds: Self) -> bool {
        self.kinds & kinds.kinds == kinds.kinds
    }

    #[inline(always)]
    pub(crate) const fn is_empty(&self) -> bool {
        self.kinds | self.names[0] == 0
    }
}

/// What a set and a picture know a layer by. It is never 0.
pub fn short_name(layer: LayerId) -> u16 {
    ((layer.key() ^ layer.key() >> 16) as u16).max(1)
}

impl From<LayerId> for LayerSet {
    fn from(layer: LayerId) -> Self {
        Self { kinds: 0, names: [short_name(layer), 0, 0, 0] }
    }
}

impl<T: Into<Self>> BitOr<T> for LayerSet {
    type Output = Self;

    #[inline]
    fn bitor(mut self, other: T) -> Self {
        let other = other.into();
        self.kinds |= other.kinds;
        for name in other.names.into_iter().take_while(|&name| name != 0) {
            if let Some(place) = self.names.iter_mut().find(|it| **it == 0 || **it == name) {
                *place = name;
            }
        }
        self
    }
}

impl<T: Into<LayerSet>> BitOr<T> for LayerId {
    type Output = LayerSet;

    fn bitor(self, other: T) -> LayerSet {
        LayerSet::from(self) | other
    }
}
