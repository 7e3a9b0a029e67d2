//! Each command's name and key, and the row of buttons along the top.

use egui::{
    Align, Button, Event, Key, KeyboardShortcut, Label, Layout, Modifiers, RichText, Sense, Ui,
};

use super::file_names::unsaved_names;
use super::theme;
use crate::command::Command;
use crate::share::Team;
use crate::workbench::Workbench;

const fn plain(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}

const fn control(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

/// The letters are the game's. A shortcut with Shift comes before the same one without.
const SHORTCUTS: [(KeyboardShortcut, Command); 15] = [
    (plain(Key::F4), Command::Restart),
    (plain(Key::F5), Command::PauseOrResume),
    (plain(Key::F6), Command::Step(-1)),
    (plain(Key::F7), Command::Step(1)),
    (plain(Key::F8), Command::SlowDown),
    (plain(Key::PageUp), Command::Step(-60)),
    (plain(Key::PageDown), Command::Step(60)),
    (plain(Key::F9), Command::SaveReplay),
    (plain(Key::F10), Command::SaveGif),
    (plain(Key::F12), Command::SaveScreenshot),
    (control(Key::Y), Command::Redo),
    (KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), Key::Z), Command::Redo),
    (control(Key::Z), Command::Undo),
    (control(Key::S), Command::Save),
    (control(Key::Q), Command::Close),
];

pub fn take_shortcuts(ui: &mut Ui, workbench: &mut Workbench) {
    for command in ui.input_mut(|input| take_commands(&mut input.events)) {
        workbench.run(command);
    }
}

/// In the order that they were typed, as a slow frame may hold several.
fn take_commands(events: &mut Vec<Event>) -> Vec<Command> {
    let command = |event: &Event| {
        let &Event::Key { key, modifiers, pressed: true, .. } = event else { return None };
        let is_typed = |it: &KeyboardShortcut| {
            it.logical_key == key && modifiers.matches_logically(it.modifiers)
        };
        SHORTCUTS
            .iter()
            .find(|(shortcut, _)| is_typed(shortcut))
            .map(|(_, command)| command.clone())
    };
    let taken = events.extract_if(.., |event| command(event).is_some());
    taken.filter_map(|event| command(&event)).collect()
}

/// A button that shows its command's key.
pub fn button(
    ui: &mut Ui,
    workbench: &mut Workbench,
    name: &str,
    command: Command,
) -> egui::Response {
    let shortcut = SHORTCUTS.into_iter().find(|(_, its_command)| *its_command == command);
    let mut button = Button::new(name);
    if let Some((shortcut, _)) = shortcut {
        button = button.shortcut_text(RichText::new(ui.ctx().format_shortcut(&shortcut)).small());
    }
    let response = ui.add(button);
    if response.clicked() {
        workbench.run(command);
    }
    response
}

pub fn show(ui: &mut Ui, workbench: &mut Workbench) {
    ui.horizontal(|ui| {
        for (name, command, hint) in [
            ("Replay", Command::SaveReplay, "Save the run up to this tick, for a test or `verify`"),
            ("GIF", Command::SaveGif, "Save the five seconds before this tick"),
            ("Screenshot", Command::SaveScreenshot, "Save this picture"),
        ] {
            button(ui, workbench, name, command).on_hover_text(hint);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            documents(ui, workbench);
            if let Some(team) = workbench.team() {
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| show_team(ui, &team));
            }
        });
    });
}

fn show_team(ui: &mut Ui, team: &Team) {
    let (colour, text) = match team {
        Team::Waiting => (theme::DIM, "Shared, and nobody has joined".to_owned()),
        Team::With(names) => (theme::GREEN, format!("With {}", names.join(", "))),
        Team::Copying(files) => (theme::BLUE, format!("Copying {files} files…")),
        Team::Lost => (theme::RED, "Not connected. Trying again…".to_owned()),
    };
    ui.add_space(12.0);
    let (dot, _) = ui.allocate_exact_size([8.0; 2].into(), Sense::hover());
    ui.painter().circle_filled(dot.center(), 4.0, colour);
    ui.add(Label::new(RichText::new(text).color(colour)).truncate());
}

fn documents(ui: &mut Ui, workbench: &mut Workbench) {
    let unsaved = unsaved_names(workbench);
    let [undo, redo] = workbench.next_steps();
    let save = (!unsaved.is_empty()).then(|| unsaved.join(", "));
    for (name, command, object) in [
        ("Save", Command::Save, save),
        ("Redo", Command::Redo, redo),
        ("Undo", Command::Undo, undo),
    ] {
        ui.add_enabled_ui(object.is_some(), |ui| {
            let hint = format!("{name}: {}", object.unwrap_or_default());
            // This row runs from the right, and a button's name and key should not.
            ui.allocate_ui_with_layout(
                [96.0, 22.0].into(),
                Layout::top_down_justified(Align::Min),
                |ui| button(ui, workbench, name, command).on_hover_text(hint),
            );
        });
    }
    match &unsaved[..] {
        [] => ui.weak("No unsaved edits"),
        [file] => ui.colored_label(theme::AMBER, format!("Unsaved: {file}")),
        files => ui.colored_label(theme::AMBER, format!("Unsaved: {} files", files.len())),
    };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_keys_of_one_frame_keep_their_order_and_others_are_left() {
        let mut events = Vec::from([Key::PageDown, Key::A, Key::F6].map(|key| Event::Key {
            key,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: Modifiers::NONE,
        }));
        assert!(take_commands(&mut events) == [Command::Step(60), Command::Step(-1)]);
        assert_eq!(events.len(), 1);
    }
}
