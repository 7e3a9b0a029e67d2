//! The workbench's colours, and the few pieces that every panel shares.

use egui::{Color32, Context, Grid, RichText, TextEdit, TextStyle, Theme, Ui, vec2};

pub const BACKGROUND: Color32 = Color32::from_rgb(0x13, 0x15, 0x1B);
pub const PANEL: Color32 = Color32::from_rgb(0x1F, 0x23, 0x2C);
pub const TEXT: Color32 = Color32::from_rgb(0xE4, 0xE8, 0xF0);
pub const DIM: Color32 = Color32::from_rgb(0x9C, 0xA5, 0xB8);
pub const BLUE: Color32 = Color32::from_rgb(0x62, 0xB4, 0xFF);
pub const AMBER: Color32 = Color32::from_rgb(0xFF, 0xC2, 0x4B);
pub const GREEN: Color32 = Color32::from_rgb(0x7B, 0xDC, 0x8E);
pub const RED: Color32 = Color32::from_rgb(0xFF, 0x7B, 0x72);

pub fn apply(egui: &Context) {
    egui.set_theme(Theme::Dark);
    egui.global_style_mut(|style| {
        for (text_style, font) in &mut style.text_styles {
            font.size = match text_style {
                TextStyle::Heading => 17.0,
                TextStyle::Small => 11.0,
                TextStyle::Monospace => 12.0,
                _ => 14.0,
            };
        }
        style.spacing.item_spacing = vec2(6.0, 5.0);
        style.spacing.button_padding = vec2(7.0, 3.0);
        style.spacing.interact_size.y = 22.0;
        style.spacing.scroll = egui::style::ScrollStyle::solid();
        style.interaction.selectable_labels = false;

        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) =
            (PANEL, PANEL, BACKGROUND);
        (visuals.weak_text_color, visuals.slider_trailing_fill) = (Some(DIM), true);
        visuals.selection.bg_fill = Color32::from_rgb(0x2B, 0x62, 0x9E);
        visuals.selection.stroke.color = Color32::WHITE;
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.fg_stroke.color = TEXT;
        widgets.noninteractive.bg_stroke.color = Color32::from_rgb(0x34, 0x3A, 0x48);
        for (widget, fill) in [
            (&mut widgets.inactive, Color32::from_rgb(0x34, 0x3A, 0x48)),
            (&mut widgets.hovered, Color32::from_rgb(0x45, 0x4D, 0x60)),
            (&mut widgets.active, Color32::from_rgb(0x56, 0x60, 0x78)),
        ] {
            (widget.bg_fill, widget.weak_bg_fill, widget.fg_stroke.color) = (fill, fill, TEXT);
        }
    });
}

pub fn tabs<T: Copy + PartialEq>(ui: &mut Ui, chosen: &mut T, tabs: &[(T, &str)]) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.spacing_mut().button_padding.x = 4.0;
        for &(tab, name) in tabs {
            ui.selectable_value(chosen, tab, name);
        }
    });
}

/// A line to type a search in. Gives it in lower case.
pub fn search(ui: &mut Ui, text: &mut String, hint: &str) -> String {
    ui.add(TextEdit::singleline(text).hint_text(hint).desired_width(f32::INFINITY));
    text.trim().to_lowercase()
}

pub fn section(ui: &mut Ui, name: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(name).color(BLUE));
}

/// Names beside their values.
pub fn facts(ui: &mut Ui, id: &str, facts: &[(&str, String)]) {
    Grid::new(id).min_col_width(110.0).min_row_height(16.0).show(ui, |ui| {
        for (name, value) in facts {
            ui.weak(*name);
            ui.monospace(value);
            ui.end_row();
        }
    });
}
