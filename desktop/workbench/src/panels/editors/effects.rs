//! The Effects tab: edits a particle effect, which loops in the middle of the picture.

use destructure_engine::assets::EffectId;
use destructure_engine::particles::Particles;
use egui::{Color32, Ui};
use toml_edit::{Array, Value};

use super::form::{Form, SliderRange};
use crate::panels::theme;
use crate::time::TICKS_PER_SECOND;

/// The life of a particle whose file and sprite give none.
const LIFE: f64 = 20.0;
/// The preview waits so many ticks before it starts again.
const REST: f64 = 25.0;

/// Gives the effect, and how old its preview is by now.
pub fn panel(ui: &mut Ui, form: &mut Form<'_>) -> (EffectId, u16) {
    ui.weak("It plays in the middle of the picture, and is no part of the run.");
    theme::section(ui, "burst");
    form.slider(ui, &["count"], &SliderRange::whole(1, Particles::CAPACITY as i32), 1.0);
    form.slider(ui, &["life"], &SliderRange::whole(1, 120), LIFE);
    form.slider(ui, &["delay"], &SliderRange::whole(0, 60), 0.0);
    form.sliders(
        ui,
        ["area width", "area height"],
        &["area"],
        &SliderRange::whole(0, 128),
        [0.0; 2],
    );

    theme::section(ui, "motion");
    form.sliders(
        ui,
        ["least speed", "most speed"],
        &["speed"],
        &SliderRange::fine(0.0, 6.0),
        [0.0; 2],
    );
    form.slider(ui, &["direction"], &SliderRange::whole(0, 360), 90.0);
    form.slider(ui, &["spread"], &SliderRange::whole(0, 360), 360.0);
    form.slider(ui, &["gravity"], &SliderRange::fine(-0.5, 0.5), 0.0);
    form.slider(ui, &["drag"], &SliderRange::fine(0.0, 1.0), 0.0);

    theme::section(ui, "look");
    form.sliders(ui, ["first size", "last size"], &["size"], &SliderRange::whole(0, 32), [2.0; 2]);
    colours(ui, form);
    form.flag(ui, &["translucent"], false);

    ui.ctx().request_repaint();
    let lap = form.number(&["life"]).unwrap_or(2.0 * LIFE) + form.number(&["delay"]).unwrap_or(0.0);
    let age = ui.input(|input| input.time) * TICKS_PER_SECOND % (lap + REST);
    let name = form.store.path(form.id).file_stem().unwrap_or_default().to_string_lossy();
    (EffectId::named(&name.to_lowercase()), age as u16)
}

fn colours(ui: &mut Ui, form: &mut Form<'_>) {
    let keys = [if form.value(&["color"]).is_some() { "color" } else { "colour" }];
    let mut pair = [0, 1].map(|at| {
        let listed =
            |value: &'_ Value| value.as_array().map_or(Some(value), |it| it.get(at)).cloned();
        let hex = form.value(&keys).and_then(listed);
        let colour =
            hex.and_then(|it| Color32::from_hex(it.as_str()?).ok()).unwrap_or(Color32::WHITE);
        [colour.r(), colour.g(), colour.b()]
    });
    form.row(ui, "first, last colour", &keys, |ui| {
        let changed = pair.each_mut().map(|colour| ui.color_edit_button_srgb(colour).changed());
        let hex = pair.iter().map(|[red, green, blue]| format!("#{red:02x}{green:02x}{blue:02x}"));
        changed.contains(&true).then(|| hex.collect::<Array>().into())
    });
}
