//! Rows of widgets that edit the values of a TOML document.

use std::ops::RangeInclusive;

use egui::{Align, Button, ComboBox, Label, Layout, RichText, Slider, SliderClamping, Ui};
use toml_edit::{DocumentMut, Item, Value};

use crate::panels::theme;
use crate::store::{DocumentId, Store, toml};

const LABEL_WIDTH: f32 = 140.0;
const SLIDER_WIDTH: f32 = 200.0;

pub struct Form<'a> {
    pub store: &'a mut Store,
    pub id: DocumentId,
    pub document: DocumentMut,
    /// Whether a key may be taken out of the file, to leave its default.
    pub has_defaults: bool,
}

/// What a slider runs over.
#[derive(Clone)]
pub struct SliderRange {
    pub range: RangeInclusive<f64>,
    pub step: f64,
}

impl SliderRange {
    pub const fn whole(least: i32, most: i32) -> Self {
        Self { range: least as f64..=most as f64, step: 1.0 }
    }

    pub const fn fine(least: f64, most: f64) -> Self {
        Self { range: least..=most, step: 0.01 }
    }

    /// A value from the file is left as it is, even off the slider's ends or between its steps.
    pub fn slider(&self, ui: &mut Ui, mut value: f64) -> Option<f64> {
        let decimals = if self.step < 1.0 { 4 } else { 1 };
        let slider = Slider::new(&mut value, self.range.clone()).clamping(SliderClamping::Never);
        let slider =
            slider.custom_formatter(|it, _| trimmed(it, decimals)).drag_value_speed(self.step);
        let response = ui.add(slider.smart_aim(false));
        // What is typed may be finer than a step, but not a fraction where none belongs.
        let is_typed = response.has_focus() || response.lost_focus();
        let step = if is_typed && self.step < 1.0 { 1e-4 } else { self.step };
        response.changed().then(|| (value / step).round() * step)
    }
}

fn trimmed(number: f64, decimals: usize) -> String {
    format!("{number:.decimals$}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

impl<'a> Form<'a> {
    pub fn open(store: &'a mut Store, id: DocumentId) -> Option<Self> {
        let document = toml::parse(&store.version(id))?;
        Some(Self { store, id, document, has_defaults: true })
    }

    pub fn value(&self, keys: &[&str]) -> Option<&Value> {
        toml::get(&self.document, keys).and_then(Item::as_value)
    }

    pub fn number(&self, keys: &[&str]) -> Option<f64> {
        self.value(keys).and_then(toml::as_number)
    }

    /// A list of two numbers, or one number that stands for both.
    pub fn pair(&self, keys: &[&str]) -> Option<[f64; 2]> {
        let listed = self.value(keys).and_then(toml::as_numbers).and_then(|it| it.try_into().ok());
        listed.or(self.number(keys).map(|number| [number; 2]))
    }

    pub fn set(&mut self, keys: &[&str], value: Option<Value>) {
        self.store.edit(self.id, &keys.join("."), |text| toml::with(text, keys, value));
    }

    /// A name, dim while the file leaves the key out, and a widget that may give a new value.
    pub fn row(
        &mut self,
        ui: &mut Ui,
        name: &str,
        keys: &[&str],
        widget: impl FnOnce(&mut Ui) -> Option<Value>,
    ) {
        let is_set = self.value(keys).is_some();
        let row = |ui: &mut Ui| {
            let colour = if is_set { theme::TEXT } else { theme::DIM };
            let label = Label::new(RichText::new(name.replace('_', " ")).color(colour)).truncate();
            let size = [LABEL_WIDTH, ui.spacing().interact_size.y].into();
            ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
                ui.set_min_width(LABEL_WIDTH);
                ui.add(label);
            });
            ui.spacing_mut().slider_width = SLIDER_WIDTH;
            if let Some(value) = widget(ui) {
                self.set(keys, Some(value));
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let hint = "Take it out of the file, to leave the default";
                let reset = |ui: &mut Ui| ui.add(Button::new("×").frame(false)).on_hover_text(hint);
                if is_set && self.has_defaults && reset(ui).clicked() {
                    self.set(keys, None);
                }
            });
        };
        ui.push_id((name, keys), |ui| ui.horizontal(row));
    }

    pub fn slider(&mut self, ui: &mut Ui, keys: &[&str], scale: &SliderRange, default: f64) {
        let value = self.number(keys).unwrap_or(default);
        self.row(ui, last(keys), keys, |ui| scale.slider(ui, value).map(toml::number));
    }

    /// A row for each of a pair.
    pub fn sliders(
        &mut self,
        ui: &mut Ui,
        names: [&str; 2],
        keys: &[&str],
        scale: &SliderRange,
        default: [f64; 2],
    ) {
        let mut pair = self.pair(keys).unwrap_or(default);
        for (at, name) in names.into_iter().enumerate() {
            self.row(ui, name, keys, |ui| {
                pair[at] = scale.slider(ui, pair[at])?;
                Some(toml::numbers(&pair))
            });
        }
    }

    pub fn flag(&mut self, ui: &mut Ui, keys: &[&str], default: bool) {
        let mut flag = self.value(keys).and_then(Value::as_bool).unwrap_or(default);
        self.row(ui, last(keys), keys, |ui| {
            ui.checkbox(&mut flag, "").changed().then(|| flag.into())
        });
    }

    pub fn choice(&mut self, ui: &mut Ui, keys: &[&str], choices: &[&str], default: &str) {
        let present = self.value(keys).and_then(Value::as_str).unwrap_or(default).to_owned();
        self.row(ui, last(keys), keys, |ui| {
            let combo =
                ComboBox::from_id_salt("choice").width(SLIDER_WIDTH).selected_text(&present);
            let list = |ui: &mut Ui| {
                let clicked =
                    choices.iter().filter(|&&it| ui.selectable_label(it == present, it).clicked());
                clicked.fold(None, |_, &choice| Some(choice.into()))
            };
            combo.show_ui(ui, list).inner?
        });
    }
}

fn last<'a>(keys: &[&'a str]) -> &'a str {
    keys.last().copied().unwrap_or_default()
}
