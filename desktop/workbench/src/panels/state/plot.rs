//! The watched field over the last ten seconds.

use egui::{Align, Align2, FontId, Label, Layout, Rangef, RichText, Sense, Stroke, Ui};
use egui::{pos2, remap, vec2};

use crate::command::{Command, Watch};
use crate::panels::theme;
use crate::time::OBSERVED_TICKS;
use crate::workbench::Workbench;

const HEIGHT: f32 = 96.0;
/// The room above and under the line for its figures.
const MARGIN: f32 = 16.0;

pub fn show(ui: &mut Ui, workbench: &Workbench) -> Option<Command> {
    let Some(Watch { path, mut pauses }) = workbench.status.watch.clone() else {
        ui.weak("Click a field's name to plot it. Drag or type a value to change it.");
        return None;
    };
    let mut command = None;
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.button("Close").clicked() {
                command = Some(Command::Watch(None));
            }
            if ui.checkbox(&mut pauses, "Pause on change").changed() {
                command = Some(Command::Watch(Some(Watch { path: path.clone(), pauses })));
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(RichText::new(path.to_string()).color(theme::AMBER)).truncate());
            });
        });
    });
    chart(ui, &workbench.samples, workbench.status.tick).map(Command::GoTo).or(command)
}

/// The last sample is that of tick `last`. Gives the tick that is clicked.
fn chart(ui: &mut Ui, samples: &[Option<f64>], last: u32) -> Option<u32> {
    let least = samples.iter().flatten().copied().reduce(f64::min)?;
    let most = samples.iter().flatten().copied().fold(least, f64::max);
    let (response, painter) =
        ui.allocate_painter(vec2(ui.available_width(), HEIGHT), Sense::click());
    let (rect, first) = (response.rect, (last + 1).saturating_sub(samples.len() as u32));
    let Rangef { min: left, max: right } = rect.x_range().shrink(4.0);
    let x = |tick: u32| right - (right - left) * (last - tick) as f32 / OBSERVED_TICKS as f32;
    let y = |value: f64| match most > least {
        true => remap(
            ((value - least) / (most - least)) as f32,
            0.0..=1.0,
            rect.bottom() - MARGIN..=rect.top() + MARGIN,
        ),
        false => rect.center().y,
    };
    painter.rect_filled(rect, 2, theme::BACKGROUND);

    let points = (first..).zip(samples).map(|(tick, value)| value.map(|it| pos2(x(tick), y(it))));
    for line in Vec::from_iter(points).split(Option::is_none).filter(|it| it.len() > 1) {
        painter.line(line.iter().flatten().copied().collect(), Stroke::new(1.5, theme::BLUE));
    }
    let write = |corner: Align2, text: String, colour| {
        let place = corner.pos_in_rect(&rect.shrink2(vec2(4.0, 1.0)));
        painter.text(place, corner, text, FontId::monospace(11.0), colour);
    };
    let short = |value: f64| (value * 1e4).round() / 1e4;
    write(Align2::LEFT_TOP, format!("most {}", short(most)), theme::DIM);
    write(Align2::LEFT_BOTTOM, format!("least {}", short(least)), theme::DIM);

    let age = (right - response.hover_pos()?.x) / (right - left) * OBSERVED_TICKS as f32;
    let tick = last.saturating_sub(age.round() as u32).max(first);
    let value =
        samples.get((tick - first) as usize)?.map_or("nothing".into(), |it| short(it).to_string());
    painter.vline(x(tick), rect.y_range(), Stroke::new(1.0, theme::AMBER));
    write(Align2::RIGHT_TOP, format!("tick {tick}: {value}"), theme::AMBER);
    response.clicked().then_some(tick)
}
