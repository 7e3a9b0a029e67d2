//! The editor tabs: which files each can edit, choosing one, and showing its editor.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use egui::{ComboBox, Ui};

use super::form::Form;
use super::{animation, effects, palettes, tuning, values};
use crate::panels::file_names::short;
use crate::panels::theme;
use crate::panels::viewport::Viewport;
use crate::store::DocumentId;
use crate::workbench::Workbench;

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
    pub fn panel(&mut self, ui: &mut Ui, editor: Editor, workbench: &mut Workbench) {
        let Some(id) = self.choose(ui, editor, workbench) else { return };
        if editor == Editor::Palettes {
            return self.palettes.panel(ui, &mut workbench.store, id);
        }
        if editor == Editor::Tuning {
            tuning::legend(ui, workbench);
        }
        let Some(mut form) = Form::open(&mut workbench.store, id) else {
            ui.colored_label(
                theme::RED,
                "This file is not valid TOML in UTF-8. Mend it in a text editor.",
            );
            return;
        };
        match editor {
            Editor::Tuning => tuning::panel(ui, &mut form),
            Editor::Values => values::panel(ui, &mut form),
            Editor::Effects => {
                workbench.inspect_options.effect = Some(effects::panel(ui, &mut form))
            }
            Editor::Animation => self.animation.panel(ui, &mut form),
            Editor::Palettes => {}
        }
    }

    pub fn overlay(&self, ui: &Ui, viewport: &Viewport, editor: Editor, workbench: &mut Workbench) {
        if editor == Editor::Tuning {
            tuning::overlay(viewport, &workbench.trails);
        } else if editor == Editor::Values
            && let Some(mut form) =
                self.open.get(&editor).and_then(|&id| Form::open(&mut workbench.store, id))
        {
            values::overlay(ui, viewport, &mut form);
        }
    }

    fn choose(
        &mut self,
        ui: &mut Ui,
        editor: Editor,
        workbench: &mut Workbench,
    ) -> Option<DocumentId> {
        let assets = workbench.builds().assets_folder.as_ref();
        let inputs = workbench.builds().inputs.iter();
        let files: Vec<_> = inputs.filter(|it| editor.edits(it, assets) && it.is_file()).collect();
        let open = self.open.get(&editor).map(|&id| workbench.store.path(id));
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
        let opened = workbench.store.open(&chosen.clone());
        let id =
            opened.inspect_err(|error| _ = ui.colored_label(theme::RED, error.to_string())).ok()?;
        self.open.insert(editor, id);
        Some(id)
    }
}
