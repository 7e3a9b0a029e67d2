//! The camera's paths in the scrolling benchmark, which the desktop writes and the probe reads.

use destructure_engine::prelude::*;

/// A straight run of the camera.
#[derive(Clone, Copy, State)]
pub struct Course {
    /// The screen's top-left pixel.
    pub start: [i32; 2],
    /// Pixels a tick, right and down.
    pub velocity: [i32; 2],
    /// How long it goes on.
    pub ticks: u32,
}
