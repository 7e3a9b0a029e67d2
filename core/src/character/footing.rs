//! Finds where a character can stand, near the point that he is spawned at.

use super::motion::{Crates, Ground, Mover};
use super::tuning::Tuning;
use crate::level::CELL;
use crate::math::{Fix, Rect, Vec2, px};

/// The place nearest to `feet` at which he fits. Start points are seldom placed to the pixel.
pub fn find_footing(mover: &mut Mover<'_>, tuning: &Tuning, feet: Vec2) -> (Rect, Ground) {
    const SUNK: Fix = px(4);
    let (size, bounds) = (tuning.size_when(false), mover.world.terrain().bounds());
    let mut feet = feet;
    if bounds.width() >= size.x {
        feet.x = feet.x.clamp(size.half().x, bounds.max.x - size.half().x);
    }
    let upright = Rect::standing_at(feet, size);

    // A little into a floor of any kind, or with his middle on a slope and so his corner in it.
    for lift in [SUNK, size.half().x + SUNK] {
        mover.rect = upright.moved(Vec2::new(Fix::ZERO, -lift));
        let ground = mover.snap_to_ground(lift + Fix::ONE);
        if ground.exists() && mover.is_clear(&{ mover.rect }) {
            return (mover.rect, ground);
        }
        if mover.is_clear(&upright) {
            return (upright, Ground::NONE);
        }
    }

    let crouched = Rect::standing_at(feet, tuning.size_when(tuning.can_slide));
    let placed = [(upright, CELL), (crouched, CELL), (upright, 4 * CELL)].into_iter().any(
        |(rect, reach)| {
            mover.rect = rect;
            mover.move_to_free_space(Vec2::px(reach, reach), Crates::Pass)
        },
    );
    // Buried: the top of a level is open, so there is room somewhere above.
    while !placed
        && mover.rect.max.y.is_positive()
        && !mover.move_to_free_space(Vec2::px(0, CELL), Crates::Pass)
    {
        mover.rect = mover.rect.moved(Vec2::px(0, -CELL));
    }
    let ground = mover.snap_to_ground(Fix::ONE);
    (mover.rect, ground)
}
