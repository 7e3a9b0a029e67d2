//! The solver's arithmetic. It works on raw `i32` bits, as kernels cannot call `Fix`'s operators.

mod direction;
mod span;

pub use direction::{
    Polar, Unit, direction, direction_inline, may_be_within, reciprocal, substep_shift,
};
pub use span::{
    MAX_SPEED, PX, Span, Spans, WORLD_MAX, WORLD_MIN, X, Y, bits, clamp, is_in_bounds, limit, max,
    min, rect, spans, vector,
};
