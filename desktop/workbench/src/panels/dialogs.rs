//! The dialogs for a file that changed on disk, and for closing with unsaved edits.

use egui::{Modal, Ui};

use super::file_names::{short, unsaved_names};
use crate::command::Command;
use crate::notices::Fault;
use crate::store::DocumentId;
use crate::workbench::{Closing, Workbench};

/// Says whether a question is being asked.
pub fn show(ui: &Ui, workbench: &mut Workbench) -> bool {
    let conflict = workbench.store.conflicts().next();
    if conflict.is_none() && workbench.closing != Closing::Asking {
        return false;
    }
    Modal::new(ui.scope_id().with("question")).show(ui.ctx(), |ui| {
        ui.set_width(440.0);
        ui.spacing_mut().item_spacing.y = 12.0;
        match conflict {
            Some(document) => ask_about_conflict(ui, workbench, document),
            None => ask_to_save(ui, workbench),
        }
    });
    true
}

fn ask_about_conflict(ui: &mut Ui, workbench: &mut Workbench, document: DocumentId) {
    ui.heading(format!("{} has changed on disk", short(workbench.store.path(document))));
    ui.label("It also has unsaved edits here. If you take the file, Undo brings them back.");
    ui.horizontal(|ui| {
        let (theirs, mine) = (ui.button("Take the file"), ui.button("Overwrite it with my edits"));
        let done = match (theirs.clicked(), mine.clicked()) {
            (true, _) => workbench.store.take_theirs(document),
            (_, true) => workbench.store.keep_mine(document),
            _ => return,
        };
        workbench.notices().check(Fault::Command, done.map_err(Into::into));
    });
}

fn ask_to_save(ui: &mut Ui, workbench: &mut Workbench) {
    ui.heading("Save before closing?");
    ui.label(format!("There are unsaved edits in {}.", unsaved_names(workbench).join(", ")));
    ui.horizontal(|ui| {
        if ui.button("Save and close").clicked() {
            workbench.run(Command::Save);
            workbench.run(Command::Close);
        }
        if ui.button("Close without saving").clicked() {
            workbench.closing = Closing::Now;
        }
        if ui.button("Cancel").clicked() || ui.input(|input| input.key_pressed(egui::Key::Escape)) {
            workbench.closing = Closing::No;
        }
    });
}
