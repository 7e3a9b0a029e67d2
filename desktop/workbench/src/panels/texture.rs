//! Turns images into egui's textures, and sizes them to fit.

use egui::{ColorImage, TextureHandle, TextureOptions, Ui, Vec2};
use image::RgbaImage;

/// A texture that is made again only when what it is made from has changed.
pub struct Texture<Key>(Option<(Key, TextureHandle)>);

impl<Key> Default for Texture<Key> {
    fn default() -> Self {
        Self(None)
    }
}

impl<Key: PartialEq> Texture<Key> {
    pub fn get(&mut self, ui: &Ui, key: Key, image: impl FnOnce() -> ColorImage) -> &TextureHandle {
        self.0.take_if(|(made_from, _)| *made_from != key);
        let load = || (key, ui.ctx().load_texture("", image(), TextureOptions::NEAREST));
        &self.0.get_or_insert_with(load).1
    }
}

pub fn to_egui(image: &RgbaImage) -> ColorImage {
    // egui refuses a larger texture.
    let [width, height] = [image.width(), image.height()].map(|side| side.min(2048));
    let shown = image::imageops::crop_imm(image, 0, 0, width, height).to_image();
    ColorImage::from_rgba_unmultiplied([width as usize, height as usize], &shown)
}

/// As large as fits, by a whole factor if it grows.
pub fn fitted(size: Vec2, room: Vec2) -> Vec2 {
    let scale = (room / size).min_elem();
    size * if scale < 1.0 { scale } else { scale.floor().min(8.0) }
}
