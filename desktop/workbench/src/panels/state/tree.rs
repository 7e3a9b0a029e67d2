//! Shows the rows, and turns what is done to them into commands.

use std::collections::HashSet;

use destructure_desktop::platform::remote::{Path, Sequence, Value};
use destructure_engine::platform::named::NumberType;
use egui::{Align, Button, ComboBox, DragValue, Label, Layout, RichText, ScrollArea, Sense, Ui};

use super::plot;
use super::rows::{Row, rows};
use crate::command::{Command, Watch};
use crate::panels::theme;
use crate::time::FieldEdit;
use crate::workbench::Workbench;

const ROW_HEIGHT: f32 = 20.0;
const INDENT: f32 = 12.0;
const NAME_WIDTH: f32 = 230.0;
/// A longer name loses its start, as a path's end says most.
const NAME_LETTERS: usize = 25;

#[derive(Default)]
pub struct StateView {
    open: HashSet<Path>,
    search: String,
    /// The field that has been edited since the mouse went down.
    dragged: Option<Path>,
}

impl StateView {
    pub fn panel(&mut self, ui: &mut Ui, scroll: ScrollArea, workbench: &mut Workbench) {
        let mut commands = Vec::from_iter(plot::show(ui, workbench));
        let search = theme::search(ui, &mut self.search, "Find a field");
        if let Some(game) = &workbench.inspection.state {
            let (rows, watch) = (rows(game, &self.open, &search), workbench.status.watch.as_ref());
            let spacing = ui.spacing_mut();
            (spacing.item_spacing.y, spacing.button_padding.y) = (2.0, 1.0);
            spacing.interact_size.y = ROW_HEIGHT;
            scroll.show_rows(ui, ROW_HEIGHT, rows.len(), |ui, shown| {
                for row in &rows[shown] {
                    // A drag must stay with its field while rows come and go.
                    let builder =
                        egui::UiBuilder::new().scope_id(ui.scope_id().with(&row.layers()[0].0));
                    ui.scope_builder(builder, |ui| {
                        ui.horizontal(|ui| self.row(ui, row, watch, &mut commands));
                    });
                }
            });
        }
        self.dragged.take_if(|_| !ui.input(|input| input.pointer.any_down()));
        commands.into_iter().for_each(|command| workbench.run(command));
    }

    fn row(
        &mut self,
        ui: &mut Ui,
        row: &Row<'_>,
        watch: Option<&Watch>,
        commands: &mut Vec<Command>,
    ) {
        let (path, content) = row.content();
        let watching = |path: &Path| {
            let pauses = watch.is_some_and(|it| it.pauses);
            Command::Watch(Some(Watch { path: path.clone(), pauses }))
        };
        let is_watched = watch.is_some_and(|it| row.layers().iter().any(|(at, _)| *at == it.path));
        if self.name(ui, row, is_watched).clicked() {
            if !row.can_open() {
                commands.push(watching(path));
            } else if !self.open.remove(path) {
                self.open.insert(path.clone());
            }
        }
        for (path, value) in row.layers() {
            if let Some(value) = editor(ui, path, value) {
                let continues_drag = self.dragged.replace(path.clone()).as_ref() == Some(path);
                commands.push(Command::Edit(FieldEdit {
                    path: path.clone(),
                    value,
                    continues_drag,
                }));
            }
        }
        let summary = match content {
            Value::Variant(..) if row.can_open() => "{ … }".into(),
            Value::Number(..) | Value::Bool(_) | Value::Variant(..) => return,
            _ => content.to_string(),
        };
        let summary = Label::new(RichText::new(summary).monospace().weak()).truncate();
        if ui.add(summary.sense(Sense::click())).on_hover_text("Click to watch it").clicked() {
            commands.push(watching(path));
        }
    }

    fn name(&self, ui: &mut Ui, row: &Row<'_>, is_watched: bool) -> egui::Response {
        let (path, content) = row.content();
        let cut = row.name.char_indices().rev().nth(NAME_LETTERS).map(|(at, _)| &row.name[at..]);
        let name = RichText::new(cut.map_or(row.name.clone(), |end| format!("…{end}")));
        let name = name.color(if is_watched { theme::AMBER } else { theme::TEXT });
        let size = [NAME_WIDTH, ROW_HEIGHT].into();
        let cell = ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_width(NAME_WIDTH);
            (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (0.0, 2.0);
            ui.add_space(INDENT * row.depth as f32);
            let (_, arrow) = ui.allocate_exact_size([INDENT; 2].into(), Sense::click());
            if row.can_open() {
                let openness = f32::from(self.open.contains(path));
                egui::collapsing_header::paint_default_icon(ui, openness, &arrow);
            }
            ui.add(Button::new(name).frame_when_inactive(false).truncate()) | arrow
        });
        cell.inner.on_hover_text(format!("{path}: {}", content.type_name()))
    }
}

/// Shows a number, a flag or the choice of a variant. Gives the value that the user has made of it.
fn editor(ui: &mut Ui, path: &Path, value: &Value) -> Option<Value> {
    match value {
        &Value::Number(kind, _) => {
            let (mut number, is_whole) = (value.to_f64()?, kind != NumberType::Fix);
            let text = value.to_string();
            let drag = DragValue::new(&mut number).speed(if is_whole { 0.25 } else { 0.02 });
            let drag = drag.max_decimals(if is_whole { 0 } else { 4 }).update_while_editing(false);
            let has_changed = ui.add(drag.custom_formatter(|_, _| text.clone())).changed();
            Some(Value::nearest(kind, number)).filter(|new| has_changed && new != value)
        }
        &Value::Bool(mut is_so) => {
            let text = value.to_string();
            ui.checkbox(&mut is_so, text).changed().then_some(Value::Bool(is_so))
        }
        Value::Variant(names, index, _) => {
            let (mut chosen, menu) = (*index, ComboBox::from_id_salt(path).width(0.0));
            menu.selected_text(value.variant()?).show_ui(ui, |ui| {
                for (place, name) in (0..=u8::MAX).zip(&names.0) {
                    ui.selectable_value(&mut chosen, place, &name.0);
                }
            });
            (chosen != *index).then(|| Value::Variant(names.clone(), chosen, Sequence(Vec::new())))
        }
        _ => None,
    }
}
