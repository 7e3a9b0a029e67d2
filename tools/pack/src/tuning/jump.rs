//! From a jump's height and time to a launch speed and gravity. All of it is in raw fixed-point bits.

use destructure_engine::character::Tuning;
use destructure_engine::math::Fix;

use super::Entry;
use crate::Diagnostic;

/// A height alone keeps the preset's gravity, and a time alone keeps its height.
pub(super) fn shape(
    tuning: &mut Tuning,
    height: Option<&Entry<'_>>,
    ticks: Option<&Entry<'_>>,
) -> Result<(), Diagnostic> {
    let Some(blamed) = ticks.or(height) else { return Ok(()) };
    let mut gravity = i64::from(tuning.gravity.to_bits());
    let height = match height {
        Some(entry) => entry.pixels(1024.0)?.to_bits().into(),
        None => reached(tuning.jump_speed.to_bits().into(), gravity),
    };
    if let Some(entry) = ticks.filter(|_| height > 0) {
        let ticks = u64::from(entry.whole(1..=120)?);
        gravity = (height as u64).div_ceil(ticks * (ticks + 1) / 2) as i64;
    }

    // The least speed that is enough, so that a jump of 48 px gets onto a ledge of 48 px.
    let mut speeds = 0..=i64::from(Tuning::MAX_SPEED.to_bits());
    let Some(speed) = speeds.find(|&speed| reached(speed, gravity) >= height) else {
        let problem = format!("this jump would start faster than {} px a tick", Tuning::MAX_SPEED);
        let least = (1..).find(|ticks| (ticks + 1) * speeds.end() / 2 >= height).unwrap_or(1);
        let remedy = format!("lower `height`, or set `ticks_to_top` to {least} or more");
        return Err(blamed.refuse(problem, remedy));
    };
    tuning.jump_speed = Fix::from_bits(speed as i32);
    tuning.gravity = Fix::from_bits(gravity as i32);
    Ok(())
}

/// He moves and then slows, for as long as he is going up.
fn reached(speed: i64, gravity: i64) -> i64 {
    let ticks = (speed + gravity - 1) / gravity;
    ticks * speed - gravity * ticks * (ticks - 1) / 2
}
