//! The workbench's main loop: poll the builds, run the game, paint the window.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use anyhow::Result;
use destructure_desktop::platform::Pace;

use crate::panels::Panels;
use crate::window::{Controls, Window};
use crate::workbench::{Closing, Command, Setup, Workbench};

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
        workbench.advance(pace.ticks_due(Instant::now()), || controls.next_tick());

        let has_changed = workbench.refresh(panels.wants_trails());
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

/// The first Ctrl-C asks about unsaved edits, as closing the window does. A second one quits.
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
