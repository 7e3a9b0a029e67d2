//! Where LDtk's layouts put a world's levels.

use super::schema::Level;
use crate::world::Member;

/// `prefix` goes before the levels' names.
pub(super) fn lay_out(layout: Option<&str>, levels: &[Level], prefix: &str) -> Vec<Member> {
    // A linear layout stores no places. Nor does a project from before there were layouts.
    let is_placed = levels.iter().all(|level| level.world_x.is_some());
    let axis = match layout {
        Some("LinearVertical") => Some(1),
        Some("LinearHorizontal") => Some(0),
        _ => (!is_placed).then_some(0),
    };
    let mut next = [0_i64; 2];
    let member = |level: &Level| {
        let origin = match axis {
            Some(axis) => {
                let origin = next;
                next[axis] = next[axis].saturating_add_unsigned([level.px_wid, level.px_hei][axis]);
                origin
            }
            None => [level.world_x, level.world_y].map(|it| it.unwrap_or(0.0) as i64),
        };
        let depth = level.world_depth.unwrap_or(0.0) as i32;
        Member { level: format!("{prefix}{}", level.identifier), origin, depth }
    };
    levels.iter().map(member).collect()
}
