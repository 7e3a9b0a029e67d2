//! What the two scrolling probes share: they follow the same courses, and report the same figures.
//!
//! A reading is all the work of a frame: building it, and copying it to the hardware.

#[path = "course.rs"]
mod course;

use alloc::vec::Vec;

pub use course::Course;
use destructure_engine::assets::{DataId, Pack};
use destructure_engine::state::Reader;
use destructure_probes::{report, screenshot};

/// The frames for which the camera stands at the start of each course.
const WARM_UP: u32 = 64;

pub fn courses(pack: Pack) -> Vec<Course> {
    let mut reader = Reader::new(data(pack, "courses"));
    core::iter::from_fn(|| reader.read().ok()).collect()
}

pub fn data(pack: Pack, name: &str) -> &'static [u8] {
    pack.record(DataId::named(name)).expect("the pack has it")
}

/// Follows each course, and reports it. `frame` shows the map from a pixel, and gives the cycles
/// that it took in all and the part of them that was streaming.
pub fn follow(who: &str, courses: &[Course], mut frame: impl FnMut([i32; 2]) -> [u32; 2]) {
    for (index, &Course { start, velocity, ticks }) in courses.iter().enumerate() {
        let report = |figure, cycles| report(format_args!("{who} {index}, {figure}"), cycles);

        // Loading is all that the warm-up costs beyond standing still.
        let warm_up: u32 = (0..WARM_UP).map(|_| frame(start)[0]).sum();
        let [still, _] = frame(start);
        report("loading", warm_up.saturating_sub(WARM_UP * still));
        report("still", still);
        screenshot(format_args!("{who} {index}, start"));

        let (mut total, mut streaming, mut worst) = (0, 0, 0);
        for tick in 1..=ticks as i32 {
            let [all, part] = frame([0, 1].map(|axis| start[axis] + tick * velocity[axis]));
            (total, streaming, worst) = (total + all, streaming + part, all.max(worst));
        }
        report("mean", total / ticks);
        report("streaming", streaming / ticks);
        report("worst", worst);
        screenshot(format_args!("{who} {index}, end"));
    }
}
