//! Shows errors, warnings and the status line under the picture.

use egui::{Align, Align2, Area, Color32, Frame, Label, Layout, RichText, ScrollArea, Ui};

use super::theme;
use crate::workbench::Workbench;

/// A long error rises over the picture by so much, and then scrolls.
const TALLEST_FAULT: f32 = 190.0;
const ALERTS_AT_ONCE: usize = 3;

pub fn show(ui: &mut Ui, workbench: &mut Workbench) {
    let (is_building_code, room) = (workbench.status.is_building_code, ui.max_rect());
    let notices = workbench.notices();
    ui.with_layout(Layout::bottom_up(Align::Min), |ui| {
        if is_building_code {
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
    if notices.faults.is_empty() && notices.alerts.is_empty() {
        return;
    }

    let frame =
        Frame::new().fill(Color32::from_rgb(0x3A, 0x1B, 0x1E)).inner_margin(10).corner_radius(4);
    let area = Area::new(ui.scope_id().with("faults"))
        .pivot(Align2::LEFT_BOTTOM)
        .fixed_pos(room.left_bottom());
    area.fade_in(false).show(ui.ctx(), |ui| {
        let width = room.width() - frame.total_margin().sum().x;
        if !notices.alerts.is_empty() {
            let frame = frame.fill(Color32::from_rgb(0x3A, 0x2F, 0x16));
            frame.show(ui, |ui| alerts(ui, width, &mut notices.alerts));
        }
        for (fault, message) in &notices.faults {
            frame.show(ui, |ui| {
                ui.set_width(width);
                ui.colored_label(theme::RED, fault.headline());
                let scroll = ScrollArea::vertical().id_salt(fault.headline());
                let scroll = scroll.max_height(TALLEST_FAULT).min_scrolled_height(TALLEST_FAULT);
                scroll.auto_shrink([false, true]).show(ui, |ui| ui.monospace(message));
            });
        }
    });
}

fn alerts(ui: &mut Ui, width: f32, alerts: &mut Vec<String>) {
    ui.set_width(width);
    alerts.iter().take(ALERTS_AT_ONCE).for_each(|alert| _ = ui.colored_label(theme::AMBER, alert));
    ui.horizontal(|ui| {
        if ui.button("OK").clicked() {
            alerts.clear();
        }
        if alerts.len() > ALERTS_AT_ONCE {
            ui.weak(format!("The terminal has {} more.", alerts.len() - ALERTS_AT_ONCE));
        }
    });
}
