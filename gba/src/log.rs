//! Sends the lines of `log!` to mGBA.

use core::fmt::{Arguments, Write};

use crate::mgba::Line;

static mut TICK: u32 = 0;

#[unsafe(no_mangle)]
fn destructure_log_set_tick(tick: u32) {
    // SAFETY: no interrupt logs, or runs a tick.
    unsafe { TICK = tick };
}

#[unsafe(no_mangle)]
#[inline(never)]
fn destructure_log_write(line: Arguments<'_>) {
    // SAFETY: as above.
    let tick = unsafe { TICK };
    write!(Line::new(), "tick {tick}: {line}").ok();
}
