//! The workbench: change a game while it runs, and go back in time.
//!
//! ```text
//! files ── watcher ── builds ─┬─ pack ────┐
//!   │                   │     └─ program ─┴─ timeline ── runner ══ the game, in its own process
//!   └───── store ── unsaved                     │
//!            └────────────── panels ────────────┘
//! ```
//!
//! It serves the `destructure` command, and makes no promise of stability.

mod builds;
mod captures;
mod controls;
mod notices;
mod panels;
mod runner;
mod store;
mod task;
mod time;
mod toolchain;
mod watcher;
mod window;
mod workbench;

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use anyhow::Result;
use destructure_desktop::window::Pace;

pub use runner::Program;
pub use toolchain::{Setup, Toolchain};

use controls::Controls;
use panels::Panels;
use window::Window;
use workbench::{Closing, Command, Workbench};

/// Shows the workbench until it is closed.
pub fn open(setup: Setup) -> Result<()> {
    static INTERRUPTED: AtomicBool = AtomicBool::new(false);

    let mut controls = Controls::open(setup.controls.as_deref())?;
    let mut window = Window::open(&format!("{} - workbench", setup.title))?;
    let mut workbench = Workbench::new(setup)?;
    let mut panels = Panels::new(&window.egui);
    let mut pace = Pace::starting(Instant::now());
    ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed)).ok();

    while workbench.closing != Closing::Now {
        workbench.poll();
        controls.feed(window.take_game_keys(), window.is_focused());
        workbench.pass(pace.ticks_due(Instant::now()), || controls.next_tick());

        let has_changed = workbench.look(panels.wants_trails());
        if has_changed || window.is_due() {
            window.show(|ui| panels.show(ui, &mut workbench))?;
            workbench.shown();
        }
        window.wait_until(pace.next_tick());

        if INTERRUPTED.swap(false, Ordering::Relaxed) {
            interrupt(&mut workbench);
        } else if !window.is_open() {
            workbench.run(Command::Close);
            if workbench.closing == Closing::Asking {
                window.reopen()?;
            }
        }
    }
    workbench.finish()
}

/// Ctrl-C asks as closing does, and a second time does not.
fn interrupt(workbench: &mut Workbench) {
    if workbench.closing == Closing::Asking {
        workbench.closing = Closing::Now;
        return;
    }
    workbench.run(Command::Close);
    if workbench.closing == Closing::Asking {
        eprintln!(
            "There are unsaved edits. Answer in the window, or press Ctrl-C again to lose them."
        );
    }
}
