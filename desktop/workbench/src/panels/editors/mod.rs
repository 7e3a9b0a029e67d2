//! The editors. Each shows one document of the store, and keeps nothing of it.

mod animation;
mod effects;
mod form;
mod palettes;
mod tuning;
mod values;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use egui::{ComboBox, Ui};

use super::dialogs::short;
use super::picture::Stage;
use super::theme;
use crate::store::DocumentId;
use crate::workbench::Workbench;
use form::Form;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Editor {
    Tuning,
    Values,
    Effects,
    Animation,
    Palettes,
}

#[derive(Default)]
pub struct Editors {
    open: HashMap<Editor, DocumentId>,
    animation: animation::Animation,
    palettes: palettes::Palettes,
}

impl Editor {
    /// Where in the assets its files lie, if it matters, and their extension.
    fn files(self) -> (Option<&'static str>, &'static str) {
        match self {
            Self::Tuning => (Some("tuning"), "toml"),
            Self::Values => (Some("values"), "toml"),
            Self::Effects => (Some("effects"), "toml"),
            Self::Animation => (Some("sprites"), "toml"),
            Self::Palettes => (None, "png"),
        }
    }

    fn edits(self, file: &Path, assets: Option<&PathBuf>) -> bool {
        let (folder, extension) = self.files();
        let top = assets.and_then(|assets| file.strip_prefix(assets).ok()?.iter().next());
        file.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension))
            && folder.is_none_or(|folder| top.is_some_and(|it| it.eq_ignore_ascii_case(folder)))
    }
}

impl Editors {
    pub fn panel(&mut self, ui: &mut Ui, editor: Editor, bench: &mut Workbench) {
        let Some(id) = self.choose(ui, editor, bench) else { return };
        if editor == Editor::Palettes {
            return self.palettes.panel(ui, &mut bench.store, id);
        }
        if editor == Editor::Tuning {
            tuning::legend(ui, bench);
        }
        let Some(mut form) = Form::open(&mut bench.store, id) else {
            ui.colored_label(theme::RED, "This file is not valid TOML. Mend it in a text editor.");
            return;
        };
        match editor {
            Editor::Tuning => tuning::panel(ui, &mut form),
            Editor::Values => values::panel(ui, &mut form),
            Editor::Effects => bench.lens.effect = Some(effects::panel(ui, &mut form)),
            Editor::Animation => self.animation.panel(ui, &mut form),
            Editor::Palettes => {}
        }
    }

    pub fn overlay(&self, ui: &Ui, stage: &Stage, editor: Editor, bench: &mut Workbench) {
        if editor == Editor::Tuning {
            tuning::overlay(stage, &bench.trails);
        } else if editor == Editor::Values
            && let Some(mut form) =
                self.open.get(&editor).and_then(|&id| Form::open(&mut bench.store, id))
        {
            values::overlay(ui, stage, &mut form);
        }
    }

    fn choose(&mut self, ui: &mut Ui, editor: Editor, bench: &mut Workbench) -> Option<DocumentId> {
        let assets = bench.builds.assets_folder.as_ref();
        let inputs = bench.builds.inputs.iter();
        let files: Vec<_> = inputs.filter(|it| editor.edits(it, assets) && it.is_file()).collect();
        let open = self.open.get(&editor).map(|&id| bench.store.path(id));
        let first = files.iter().find(|file| Some(file.as_path()) == open);
        let is_hero =
            |file: &&&PathBuf| file.file_stem().is_some_and(|it| it == "hero" || it == "player");
        let Some(mut chosen) = first.or(files.iter().find(is_hero)).or(files.first()).copied()
        else {
            let (folder, extension) = editor.files();
            let folder = folder.unwrap_or("sprites");
            ui.weak(format!(
                "Nothing to edit yet: add a .{extension} file to {folder}/ in the assets."
            ));
            self.open.remove(&editor);
            return None;
        };

        let combo = ComboBox::from_id_salt(editor).width(ui.available_width() - 4.0).height(440.0);
        combo.selected_text(short(chosen)).show_ui(ui, |ui| {
            for file in files {
                ui.selectable_value(&mut chosen, file, short(file));
            }
        });
        let opened = bench.store.open(chosen);
        let id =
            opened.inspect_err(|error| _ = ui.colored_label(theme::RED, error.to_string())).ok()?;
        self.open.insert(editor, id);
        Some(id)
    }
}
