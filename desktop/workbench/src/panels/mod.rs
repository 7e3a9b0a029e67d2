//! All that the window shows. A panel reads the workbench, and changes it by commands and edits.

mod bodies;
mod dialogs;
mod editors;
mod hardware;
mod notices;
mod picture;
mod theme;
mod toolbar;
mod transport;

use destructure_desktop::remote::Lens;
use egui::{CentralPanel, Context, Frame, Panel, ScrollArea, Ui};

use crate::workbench::Workbench;
use editors::{Editor, Editors};

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
enum Tab {
    Bodies,
    Edit(Editor),
    Hardware,
}

const TABS: [(Tab, &str); 7] = [
    (Tab::Bodies, "Bodies"),
    (Tab::Edit(Editor::Tuning), "Tuning"),
    (Tab::Edit(Editor::Values), "Values"),
    (Tab::Edit(Editor::Effects), "Effects"),
    (Tab::Edit(Editor::Animation), "Animation"),
    (Tab::Edit(Editor::Palettes), "Palettes"),
    (Tab::Hardware, "Hardware"),
];

const SIDE_WIDTH: f32 = 480.0;

/// What the panels remember between frames. None of it is the user's work.
pub struct Panels {
    tab: Tab,
    picture: picture::PictureView,
    bodies: bodies::Bodies,
    editors: Editors,
    hardware: hardware::HardwareView,
}

impl Panels {
    pub fn new(egui: &Context) -> Self {
        theme::apply(egui);
        Self {
            tab: Tab::Bodies,
            picture: Default::default(),
            bodies: Default::default(),
            editors: Default::default(),
            hardware: Default::default(),
        }
    }

    pub fn wants_trails(&self) -> bool {
        self.tab == Tab::Edit(Editor::Tuning)
    }

    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        bench.lens = Lens { hardware: self.tab == Tab::Hardware, effect: None };
        let is_asking = dialogs::show(ui, bench);
        if !is_asking {
            toolbar::take_shortcuts(ui, bench);
        }

        let frame = Frame::new().fill(theme::PANEL).inner_margin(8);
        Panel::top("toolbar").frame(frame).show(ui, |ui| toolbar::show(ui, bench));
        Panel::bottom("transport").frame(frame).show(ui, |ui| transport::show(ui, bench));
        let side = Panel::right("side").frame(frame).resizable(false).exact_size(SIDE_WIDTH);
        side.show(ui, |ui| self.side(ui, bench));
        CentralPanel::default()
            .frame(frame.fill(theme::WELL))
            .show(ui, |ui| self.centre(ui, bench));

        if !ui.input(|input| input.pointer.any_down()) && !ui.ctx().text_edit_focused() {
            bench.store.settle();
        }
    }

    fn side(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        theme::tabs(ui, &mut self.tab, &TABS);
        ui.separator();
        ScrollArea::vertical().id_salt(self.tab).auto_shrink(false).show(ui, |ui| match self.tab {
            Tab::Bodies => self.bodies.panel(ui, bench),
            Tab::Edit(editor) => self.editors.panel(ui, editor, bench),
            Tab::Hardware => self.hardware.panel(ui, bench),
        });
    }

    fn centre(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        let stage = self.picture.show(ui, bench);
        match self.tab {
            Tab::Bodies => self.bodies.overlay(&stage, bench),
            Tab::Edit(editor) => self.editors.overlay(ui, &stage, editor, bench),
            Tab::Hardware => self.hardware.overlay(&stage, bench),
        }
        // So that a body can be picked without first finding the tab.
        if stage.response.clicked() && self.tab != Tab::Bodies && self.bodies.pick(&stage, bench) {
            self.tab = Tab::Bodies;
        }
        notices::show(ui, bench);
    }
}
