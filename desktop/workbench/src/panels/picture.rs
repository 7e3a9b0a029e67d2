//! The game's picture, and the way from its pixels to the window's for what is drawn over it.

use destructure_desktop::Picture;
use destructure_engine::math::{self, Fix};
use egui::{
    Color32, ColorImage, Painter, Pos2, Rect, Response, Sense, TextureHandle, TextureOptions, Ui,
    Vec2, pos2, vec2,
};

use crate::workbench::Workbench;

/// The height that is left under the picture for notices.
const FOOT: f32 = 40.0;

#[derive(Default)]
pub struct PictureView {
    texture: Texture<u64>,
}

/// Where the picture is.
pub struct Stage {
    pub response: Response,
    /// Clipped to the picture.
    pub painter: Painter,
    pub scale: f32,
    camera: Vec2,
}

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

pub const WHOLE: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));

impl PictureView {
    /// At the largest whole scale that fits.
    pub fn show(&mut self, ui: &mut Ui, bench: &Workbench) -> Stage {
        let (size, room) = ([Picture::WIDTH, Picture::HEIGHT], ui.available_rect_before_wrap());
        let pixels = vec2(size[0] as f32, size[1] as f32);
        let scale = ((room.size() - vec2(0.0, FOOT)) / pixels).min_elem().floor().max(1.0);
        let spare = (room.size() - scale * pixels - vec2(0.0, FOOT)).max(Vec2::ZERO);
        let corner = room.min + vec2(spare.x / 2.0, (spare.y / 2.0).min(16.0));
        let rect = Rect::from_min_size(corner.round(), scale * pixels);

        let image = || ColorImage::from_rgb(size, &crate::captures::rgb(&bench.sight.picture()));
        let texture = self.texture.get(ui, bench.sightings, image).id();
        let (response, painter) =
            (ui.allocate_rect(rect, Sense::click_and_drag()), ui.painter_at(rect));
        painter.image(texture, rect, WHOLE, Color32::WHITE);
        Stage { response, painter, scale, camera: to_egui(bench.sight.view.min) }
    }
}

impl Stage {
    /// Where a pixel of the console's screen is.
    pub fn on_screen(&self, pixel: Vec2) -> Pos2 {
        self.response.rect.min + self.scale * pixel
    }

    pub fn screen_pixel(&self, place: Pos2) -> Vec2 {
        (place - self.response.rect.min) / self.scale
    }

    /// Where a point of the level is.
    pub fn in_level(&self, point: math::Vec2) -> Pos2 {
        self.on_screen(to_egui(point) - self.camera)
    }

    pub fn area(&self, rect: math::Rect) -> Rect {
        Rect::from_min_max(self.in_level(rect.min), self.in_level(rect.max))
    }
}

pub fn to_egui(point: math::Vec2) -> Vec2 {
    vec2(point.x.to_num(), point.y.to_num())
}

pub fn to_engine(point: Vec2) -> math::Vec2 {
    math::Vec2::new(Fix::saturating_from_num(point.x), Fix::saturating_from_num(point.y))
}
