//! The two questions that keep work from being lost.

use std::path::Path;

use egui::{Modal, Ui};

use crate::notices::Fault;
use crate::store::DocumentId;
use crate::workbench::{Closing, Command, Workbench};

/// Says whether a question is being asked.
pub fn show(ui: &Ui, bench: &mut Workbench) -> bool {
    let conflict = bench.store.conflicts().next();
    if conflict.is_none() && bench.closing != Closing::Asking {
        return false;
    }
    Modal::new(ui.scope_id().with("question")).show(ui.ctx(), |ui| {
        ui.set_width(440.0);
        ui.spacing_mut().item_spacing.y = 12.0;
        match conflict {
            Some(document) => ask_whose(ui, bench, document),
            None => ask_to_save(ui, bench),
        }
    });
    true
}

fn ask_whose(ui: &mut Ui, bench: &mut Workbench, document: DocumentId) {
    ui.heading(format!("{} has changed on disk", short(bench.store.path(document))));
    ui.label("It also has unsaved edits here. If you take the file, Undo brings them back.");
    ui.horizontal(|ui| {
        let (theirs, mine) = (ui.button("Take the file"), ui.button("Overwrite it with my edits"));
        let done = match (theirs.clicked(), mine.clicked()) {
            (true, _) => bench.store.take_theirs(document),
            (_, true) => bench.store.keep_mine(document),
            _ => return,
        };
        bench.notices.check(Fault::Command, done.map_err(Into::into));
    });
}

fn ask_to_save(ui: &mut Ui, bench: &mut Workbench) {
    ui.heading("Save before closing?");
    ui.label(format!("There are unsaved edits in {}.", unsaved_names(bench).join(", ")));
    ui.horizontal(|ui| {
        if ui.button("Save and close").clicked() {
            bench.run(Command::Save);
            bench.run(Command::Close);
        }
        if ui.button("Close without saving").clicked() {
            bench.closing = Closing::Now;
        }
        if ui.button("Cancel").clicked() || ui.input(|input| input.key_pressed(egui::Key::Escape)) {
            bench.closing = Closing::No;
        }
    });
}

pub fn unsaved_names(bench: &Workbench) -> Vec<String> {
    let mut names: Vec<_> = bench.store.unsaved().keys().map(|path| short(path)).collect();
    names.sort();
    names
}

/// A file's name after its folder's: `tuning/hero.toml`.
pub fn short(path: &Path) -> String {
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    match path.parent().map(name).filter(|folder| !folder.is_empty()) {
        Some(folder) => format!("{folder}/{}", name(path)),
        None => name(path),
    }
}
