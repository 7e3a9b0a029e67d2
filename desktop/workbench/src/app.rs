//! The workbench's main loop: poll the builds, run the game, paint the window.

use std::time::Instant;

use anyhow::Result;
use destructure_format::report;
use destructure_system::{Bindings, Controls, Interrupt, Pace};

use crate::command::Command;
use crate::panels::Panels;
use crate::share::Join;
use crate::window::Window;
use crate::workbench::{Closing, Setup, Workbench};

const HEADLESS: &str =
    "run it on a desktop, or leave out `--watch` and add `--headless --replay FILE`";

/// Shows the workbench until it is closed.
pub fn open(setup: Setup) -> Result<()> {
    let controls = Controls::open(Bindings::open(setup.controls.as_deref())?);
    let window = Window::open(&format!("{} - workbench", setup.title), HEADLESS)?;
    show(Workbench::new(setup)?, window, controls)
}

/// The same for a game that a team-mate shares.
pub fn join(join: Join) -> Result<()> {
    let controls = Controls::open(Bindings::open(join.controls.as_deref())?);
    let (workbench, game) = Workbench::join(join)?;
    let window = Window::open(&format!("{game} - shared workbench"), "run it on a desktop")?;
    show(workbench, window, controls)
}

fn show(mut workbench: Workbench, mut window: Window, mut controls: Controls) -> Result<()> {
    let mut panels = Panels::new(&window.egui);
    let mut pace = Pace::starting(Instant::now());
    let ctrl_c = Interrupt::catch();

    while workbench.closing != Closing::Now {
        workbench.poll();
        window.take_game_keys().into_iter().for_each(|(key, down)| controls.feed(key, down));
        controls.share_keyboard(workbench.inspection.is_multiplayer);
        workbench.advance(pace.ticks_due(Instant::now()), || controls.next_tick());

        let has_changed = workbench.refresh(panels.wants_trails());
        if has_changed || window.is_due() {
            window.show(|ui| panels.show(ui, &mut workbench))?;
            workbench.shown();
        }
        window.wait_until(pace.next_tick());

        if ctrl_c.take() {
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
        report!(
            "There are unsaved edits. Answer in the window, or press Ctrl-C again to lose them."
        );
    }
}
