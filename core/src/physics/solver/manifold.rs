//! The normal and depth of a collision between any two shapes.

use super::boxes::{self, BoxOverlap};
use crate::physics::geometry::Unit;
use crate::physics::store::Slot;

/// Where two bodies touch.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Manifold {
    /// From the first toward the second.
    pub normal: Unit,
    pub depth: i32,
    /// The depth before the step.
    pub old_depth: i32,
}

impl Manifold {
    #[inline(always)]
    pub const fn of_boxes(a: &Slot, b: &Slot) -> Option<Self> {
        let BoxOverlap { axis, in_order, depth, old_depth } = boxes::overlap(a, b);
        let normal = if in_order { Unit::along(axis) } else { Unit::along(axis).reversed() };
        if depth > 0 { Some(Self { normal, depth, old_depth }) } else { None }
    }
}
