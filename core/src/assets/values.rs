//! Numbers and points that a game keeps in its assets, so that they can be changed while it runs.

use super::{AssetId, NumberId, Pack, PointId};
use crate::math::{Fix, Vec2};
use crate::state::{Reader, State};

impl Pack {
    /// A number from a file in `values/`, or zero if the pack lacks it.
    pub fn number(&self, id: NumberId) -> Fix {
        self.value(id).unwrap_or(Fix::ZERO)
    }

    /// A point from a file in `values/`, or the origin if the pack lacks it.
    pub fn point(&self, id: PointId) -> Vec2 {
        self.value(id).unwrap_or(Vec2::ZERO)
    }

    fn value<T: State>(&self, id: impl AssetId) -> Option<T> {
        Reader::new(self.record(id)?).read().ok()
    }
}
