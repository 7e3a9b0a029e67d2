//! Shows errors, warnings and the status line under the picture.

use egui::{Align, Align2, Area, Color32, Frame, Label, Layout, RichText, ScrollArea, Ui};

use super::theme;
use crate::workbench::Workbench;

/// A long error rises over the picture by so much, and then scrolls.
const TALLEST_FAULT: f32 = 190.0;

pub fn show(ui: &mut Ui, workbench: &Workbench) {
    let (notices, room) = (&workbench.notices, ui.max_rect());
    ui.with_layout(Layout::bottom_up(Align::Min), |ui| {
        if workbench.rebuilder.is_building_code() {
            ui.colored_label(theme::BLUE, "Building the code…");
        } else if notices.status.is_empty() {
            ui.weak("Save a level, art, a sound or Rust source, and it shows here.");
        } else {
            ui.add(Label::new(&notices.status).truncate());
        }
        if let Some(first) = notices.warnings.first().and_then(|it| it.lines().next()) {
            let text = format!("Warnings ({}): {first}", notices.warnings.len());
            let label = Label::new(RichText::new(text).color(theme::AMBER)).truncate();
            let label = label.show_tooltip_when_elided(false);
            ui.add(label).on_hover_text(notices.warnings.join("\n"));
        }
    });
    if notices.faults.is_empty() {
        return;
    }

    let frame =
        Frame::new().fill(Color32::from_rgb(0x3A, 0x1B, 0x1E)).inner_margin(10).corner_radius(4);
    let area = Area::new(ui.scope_id().with("faults"))
        .pivot(Align2::LEFT_BOTTOM)
        .fixed_pos(room.left_bottom());
    area.fade_in(false).show(ui.ctx(), |ui| {
        for (fault, message) in &notices.faults {
            frame.show(ui, |ui| {
                ui.set_width(room.width() - frame.total_margin().sum().x);
                ui.colored_label(theme::RED, fault.headline());
                let scroll = ScrollArea::vertical().id_salt(fault.headline());
                let scroll = scroll.max_height(TALLEST_FAULT).min_scrolled_height(TALLEST_FAULT);
                scroll.auto_shrink([false, true]).show(ui, |ui| ui.monospace(message));
            });
        }
    });
}
