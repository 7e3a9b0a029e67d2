//! The Palettes tab: edits the colours of a sprite's, tileset's or backdrop's PNG file.

use egui::{Button, Color32, Image, Slider, Stroke, Ui, Vec2, vec2};
use image::RgbaImage;

use crate::panels::texture::{Texture, fitted, to_egui};
use crate::panels::theme;
use crate::store::png::{self, Rgb};
use crate::store::{DocumentId, Store, Version};

/// An image with more is not pixel art, and is fitted to the hardware anyway.
const MAX_COLOURS: usize = 256;

#[derive(Default)]
pub struct Palettes {
    texture: Texture<Version>,
    colours: Vec<Rgb>,
    chosen: Rgb,
    /// The chosen colour before this drag, so that it does not merge with one that it passes.
    dragged_from: Option<Rgb>,
}

impl Palettes {
    pub fn panel(&mut self, ui: &mut Ui, store: &mut Store, id: DocumentId) {
        let version = store.version(id);
        let texture = self.texture.get(ui, version.clone(), || {
            let image = png::decode(&version).unwrap_or(RgbaImage::new(1, 1));
            self.colours = png::colours(&image);
            to_egui(&image)
        });
        let size = fitted(texture.resolution_vec2(), vec2(ui.available_width(), 230.0));
        let preview = Image::new((texture.id(), size)).bg_fill(theme::BACKGROUND);

        match self.colours.len() {
            0 => _ = ui.weak("This file cannot be read, or nothing in it shows."),
            1..=MAX_COLOURS => {
                self.swatches(ui);
                self.sliders(ui, store, id);
            }
            count => _ = ui.weak(format!("With {count} colours, this is one for a paint program.")),
        }
        ui.add_space(6.0);
        ui.vertical_centered(|ui| ui.add(preview));
    }

    fn swatches(&mut self, ui: &mut Ui) {
        if !self.colours.contains(&self.chosen) {
            self.chosen = self.colours[0];
        }
        theme::section(ui, &format!("{} colours", self.colours.len()));
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(3.0);
            for &colour @ [red, green, blue] in &self.colours {
                let edge = if colour == self.chosen { Color32::WHITE } else { theme::BACKGROUND };
                let swatch = Button::new("").fill(Color32::from_rgb(red, green, blue));
                if ui.add_sized([24.0; 2], swatch.stroke(Stroke::new(2.0, edge))).clicked() {
                    self.chosen = colour;
                }
            }
        });
    }

    /// The console has 32 levels of each.
    fn sliders(&mut self, ui: &mut Ui, store: &mut Store, id: DocumentId) {
        let [red, green, blue] = self.chosen;
        theme::section(ui, &format!("#{red:02x}{green:02x}{blue:02x}"));
        ui.spacing_mut().slider_width = 320.0;
        self.dragged_from.take_if(|_| !store.is_dragging());
        for (part, name) in ["red", "green", "blue"].into_iter().enumerate() {
            let mut level = self.chosen[part] >> 3;
            if ui.add(Slider::new(&mut level, 0..=31).text(name)).changed() {
                let from = *self.dragged_from.get_or_insert(self.chosen);
                self.chosen[part] = level << 3 | level >> 2;
                store.edit(id, "a colour", |file| png::recoloured(file, from, self.chosen));
            }
        }
    }
}
