//! The timeline, and the buttons that move along it.

use egui::{Align, Layout, RichText, Slider, Stroke, Ui, remap};

use super::theme;
use super::toolbar::button;
use crate::command::Command;
use crate::time::TICKS_PER_SECOND;
use crate::workbench::Workbench;

pub fn show(ui: &mut Ui, workbench: &mut Workbench) {
    slider(ui, workbench);
    ui.horizontal(|ui| {
        let verb = if workbench.status.is_paused { "Resume" } else { "Pause" };
        ui.allocate_ui_with_layout(
            [96.0, 22.0].into(),
            Layout::top_down_justified(Align::Min),
            |ui| {
                button(ui, workbench, verb, Command::PauseOrResume)
                    .on_hover_text("Resuming in the past replaces what came after")
            },
        );
        button(ui, workbench, "Rewind 1 s", Command::Step(-60));
        button(ui, workbench, "Back", Command::Step(-1));
        button(ui, workbench, "Step", Command::Step(1));
        let speed = match workbench.status.slowdown {
            1 => "Full speed".to_owned(),
            slowdown => format!("1/{slowdown} speed"),
        };
        button(ui, workbench, &speed, Command::SlowDown);
        button(ui, workbench, "Restart", Command::Restart);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| status(ui, workbench));
    });
}

fn slider(ui: &mut Ui, workbench: &mut Workbench) {
    let (mut tick, [first, last]) = (workbench.status.tick, workbench.status.span);
    ui.spacing_mut().slider_width = ui.available_width();
    let response = ui.add(Slider::new(&mut tick, first..=last).show_value(false).smart_aim(false));
    if response.changed() {
        workbench.run(Command::GoTo(tick));
    }

    let rail = response.rect.x_range().shrink(response.rect.height() / 2.5);
    let span = first as f32..=last.max(first + 1) as f32;
    for &mark in &workbench.status.marks.0 {
        let x = remap(mark as f32, span.clone(), rail.min..=rail.max);
        let top = response.rect.top();
        ui.painter().vline(x.round(), top - 2.0..=top + 4.0, Stroke::new(2.0, theme::AMBER));
    }
}

fn status(ui: &mut Ui, workbench: &Workbench) {
    let (tick, last) = (workbench.status.tick, workbench.status.span[1]);
    let megabytes = workbench.status.timeline_bytes as f64 / 1e6;
    let hint =
        format!("The timeline takes {megabytes:.1} MB. Its marks are reloads, drags and edits.");
    let time = format!("{} of {}", clock(tick), clock(last));
    ui.label(RichText::new(time).monospace().weak()).on_hover_text(hint);
    ui.add_space(8.0);
    let (colour, state) = if workbench.status.is_paused {
        (theme::AMBER, "Paused at")
    } else {
        (theme::GREEN, "Playing")
    };
    ui.label(RichText::new(format!("{state} tick {tick}")).monospace().color(colour));
}

fn clock(tick: u32) -> String {
    let tenths = (f64::from(tick) * 10.0 / TICKS_PER_SECOND) as u32;
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}
