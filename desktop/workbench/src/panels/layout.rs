//! Lays out the window: toolbar, picture, playback controls, and the tabs at the side.

use destructure_desktop::platform::remote::InspectOptions;
use egui::{CentralPanel, Context, Frame, Panel, ScrollArea, Ui};

use super::editors::{Editor, Editors};
use super::{
    bodies, dialogs, hardware, level, log, notices, playback, state, theme, toolbar, viewport,
};
use crate::workbench::Workbench;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
enum Tab {
    Bodies,
    State,
    Log,
    Level,
    Edit(Editor),
    Hardware,
}

/// A row that looks into the game, and a row that edits its files.
const TABS: [[(Tab, &str); 5]; 2] = [
    [
        (Tab::Bodies, "Bodies"),
        (Tab::State, "State"),
        (Tab::Log, "Log"),
        (Tab::Level, "Level"),
        (Tab::Hardware, "Hardware"),
    ],
    [
        (Tab::Edit(Editor::Tuning), "Tuning"),
        (Tab::Edit(Editor::Values), "Values"),
        (Tab::Edit(Editor::Effects), "Effects"),
        (Tab::Edit(Editor::Animation), "Animation"),
        (Tab::Edit(Editor::Palettes), "Palettes"),
    ],
];

const SIDE_WIDTH: f32 = 480.0;

/// What the panels remember between frames. None of it is the user's work.
pub struct Panels {
    tab: Tab,
    picture: viewport::PictureView,
    bodies: bodies::Bodies,
    state: state::StateView,
    log: log::LogView,
    level: level::LevelView,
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
            state: Default::default(),
            log: Default::default(),
            level: Default::default(),
            editors: Default::default(),
            hardware: Default::default(),
        }
    }

    pub fn wants_trails(&self) -> bool {
        self.tab == Tab::Edit(Editor::Tuning)
    }

    pub fn show(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        let [hardware, state, log] = [Tab::Hardware, Tab::State, Tab::Log].map(|it| it == self.tab);
        workbench.inspect_options = InspectOptions { hardware, state, log, effect: None };
        let is_asking = dialogs::show(ui, workbench);
        if !is_asking {
            toolbar::take_shortcuts(ui, workbench);
        }

        let frame = Frame::new().fill(theme::PANEL).inner_margin(8);
        Panel::top("toolbar").frame(frame).show(ui, |ui| toolbar::show(ui, workbench));
        Panel::bottom("playback").frame(frame).show(ui, |ui| playback::show(ui, workbench));
        let side = Panel::right("side").frame(frame).resizable(false).exact_size(SIDE_WIDTH);
        side.show(ui, |ui| self.side(ui, workbench));
        CentralPanel::default()
            .frame(frame.fill(theme::BACKGROUND))
            .show(ui, |ui| self.centre(ui, workbench));

        if !ui.input(|input| input.pointer.any_down()) && !ui.ctx().text_edit_focused() {
            workbench.store.end_drag();
        }
    }

    fn side(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        for row in TABS {
            ui.columns(row.len(), |columns| {
                for (ui, (tab, name)) in columns.iter_mut().zip(row) {
                    ui.vertical_centered_justified(|ui| {
                        ui.selectable_value(&mut self.tab, tab, name)
                    });
                }
            });
        }
        ui.separator();
        let scroll = ScrollArea::vertical().id_salt(self.tab).auto_shrink(false);
        match self.tab {
            // These two have a part that stays in view.
            Tab::State => self.state.panel(ui, scroll, workbench),
            Tab::Log => self.log.panel(ui, scroll, workbench),
            Tab::Bodies => _ = scroll.show(ui, |ui| self.bodies.panel(ui, workbench)),
            Tab::Level => _ = scroll.show(ui, |ui| self.level.panel(ui, workbench)),
            Tab::Edit(editor) => {
                _ = scroll.show(ui, |ui| self.editors.panel(ui, editor, workbench))
            }
            Tab::Hardware => _ = scroll.show(ui, |ui| self.hardware.panel(ui, workbench)),
        }
    }

    fn centre(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        let viewport = self.picture.show(ui, workbench);
        match self.tab {
            Tab::Bodies => self.bodies.overlay(&viewport, workbench),
            Tab::Level => self.level.overlay(&viewport, workbench),
            Tab::Edit(editor) => self.editors.overlay(ui, &viewport, editor, workbench),
            Tab::Hardware => self.hardware.overlay(&viewport, workbench),
            Tab::State | Tab::Log => {}
        }
        // So that a body can be picked without first finding the tab.
        if viewport.response.clicked()
            && ![Tab::Bodies, Tab::Level].contains(&self.tab)
            && self.bodies.pick(&viewport, workbench)
        {
            self.tab = Tab::Bodies;
        }
        notices::show(ui, workbench);
    }
}
