//! Logs each scope's beginning and end by the hardware timers, for `destructure profile` to read.

use destructure_engine::platform::cartridge::{Log, Mark};

use crate::clock;

#[unsafe(no_mangle)]
#[unsafe(link_section = ".ewram.profile")]
static mut DESTRUCTURE_PROFILE: Log =
    Log { count: 0, marks: [Mark { name: 0, name_length: 0, cycles: 0 }; Log::MARKS] };

#[unsafe(no_mangle)]
#[inline(never)]
fn destructure_profile_mark(name: Option<&'static str>) {
    let (name, name_length) =
        name.map_or((0, 0), |it| (it.as_ptr().addr() as u32, it.len() as u32));
    let log = &raw mut DESTRUCTURE_PROFILE;
    // SAFETY: only this touches the log, and no interrupt opens a scope. The writes are volatile
    // because only an emulator reads them.
    unsafe {
        let count = (*log).count;
        let mark = Mark { name, name_length, cycles: clock::now() };
        (&raw mut (*log).marks[count as usize % Log::MARKS]).write_volatile(mark);
        (&raw mut (*log).count).write_volatile(count.wrapping_add(1));
    }
}
