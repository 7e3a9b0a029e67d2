//! The Values tab: edits a game's own numbers and points, such as the layout of its HUD.

use destructure_desktop::Picture;
use egui::{Align2, Color32, DragValue, FontId, Rect, Sense, Stroke, Ui, Vec2, vec2};
use toml_edit::TableLike;

use super::form::{Form, SliderRange};
use crate::panels::theme;
use crate::panels::viewport::Viewport;
use crate::store::toml;

/// The keys that lead to each value, in the order of the file.
fn entries(table: &dyn TableLike) -> Vec<Vec<String>> {
    let below = table.iter().flat_map(|(key, item)| {
        let inner = item.as_table_like().filter(|inner| !inner.contains_key("value"));
        let rests = inner.map_or(vec![Vec::new()], entries);
        rests.into_iter().map(move |rest| [vec![key.to_owned()], rest].concat())
    });
    below.collect()
}

fn for_each_entry(form: &mut Form<'_>, mut visit: impl FnMut(&mut Form<'_>, &[&str])) {
    for keys in entries(form.document.as_table()).iter().filter(|keys| *keys != &["format"]) {
        visit(form, &keys.iter().map(String::as_str).collect::<Vec<_>>());
    }
}

fn point(form: &Form<'_>, keys: &[&str]) -> Option<[f64; 2]> {
    toml::as_numbers(form.value(keys)?)?.try_into().ok()
}

pub fn panel(ui: &mut Ui, form: &mut Form<'_>) {
    form.has_defaults = false;
    ui.weak("Points can be dragged in the picture.");
    let mut section = String::new();
    for_each_entry(form, |form, keys| {
        let Some((name, tables)) = keys.split_last() else { return };
        if std::mem::replace(&mut section, tables.join(" ")) != section {
            theme::section(ui, &section);
        }
        match point(form, keys) {
            Some(mut point) => form.row(ui, name, keys, |ui| {
                let [x, y] = &mut point;
                let x = ui.add(DragValue::new(x).prefix("x ").max_decimals(2));
                let y = ui.add(DragValue::new(y).prefix("y ").max_decimals(2));
                (x.changed() || y.changed()).then(|| toml::numbers(&point))
            }),
            None => number(ui, form, name, keys),
        }
    });
}

fn number(ui: &mut Ui, form: &mut Form<'_>, name: &str, keys: &[&str]) {
    let under = |key| [keys, &[key]].concat();
    let (min, max) = (form.number(&under("min")), form.number(&under("max")));
    let keys = if form.value(&under("value")).is_some() { under("value") } else { keys.to_vec() };
    let Some(mut value) = form.number(&keys) else { return };
    let range = min.unwrap_or(f64::NEG_INFINITY)..=max.unwrap_or(f64::INFINITY);
    form.row(ui, name, &keys, |ui| {
        let changed = match range.end() - range.start() {
            f64::INFINITY => {
                let drag = DragValue::new(&mut value).speed(0.05).range(range).max_decimals(4);
                ui.add(drag.clamp_existing_to_range(false)).changed().then_some(value)
            }
            10.0.. => SliderRange { range, step: 1.0 }.slider(ui, value),
            _ => SliderRange { range, step: 0.01 }.slider(ui, value),
        };
        changed.map(toml::number)
    });
}

/// A handle on each point.
pub fn overlay(ui: &Ui, viewport: &Viewport, form: &mut Form<'_>) {
    let (painter, screen) = (ui.painter(), vec2(Picture::WIDTH as f32, Picture::HEIGHT as f32));
    for_each_entry(form, |form, keys| {
        let Some([x, y]) = point(form, keys) else { return };
        let place = viewport.on_screen(vec2(x as f32, y as f32));
        let handle = Rect::from_center_size(place, Vec2::splat(16.0));
        let response = ui.interact(handle, ui.scope_id().with(keys), Sense::drag());
        if response.drag_delta() != Vec2::ZERO
            && let Some(mouse) = response.interact_pointer_pos()
        {
            let to = viewport.screen_pixel(mouse).round().clamp(Vec2::ZERO, screen);
            form.set(keys, Some(toml::numbers(&[to.x.into(), to.y.into()])));
        }

        let colour =
            if response.hovered() || response.dragged() { Color32::WHITE } else { theme::AMBER };
        painter.circle(place, 5.0, colour, Stroke::new(1.5, Color32::BLACK));
        let name = painter.layout_no_wrap(keys.join("."), FontId::proportional(12.0), colour);
        let tag = Align2::LEFT_BOTTOM.anchor_size(place + vec2(8.0, -4.0), name.size());
        painter.rect_filled(tag.expand2(vec2(3.0, 1.0)), 2, Color32::from_black_alpha(200));
        painter.galley(tag.min, name, colour);
    });
}
