//! The Animation tab: edits how long each frame of a sprite's animations lasts.

use egui::{
    Color32, ColorImage, DragValue, Rect, Sense, Stroke, StrokeKind, TextureId, Ui, Vec2, vec2,
};

use super::form::{Form, SliderRange};
use crate::panels::texture::{Texture, fitted, to_egui};
use crate::panels::theme;
use crate::store::{Version, png, toml};
use crate::time::TICKS_PER_SECOND;

/// What a frame lasts if its file does not say.
const TICKS: f64 = 6.0;

#[derive(Default)]
pub struct Animation {
    chosen: String,
    texture: Texture<Option<Version>>,
}

/// A sprite's image, cut into frames.
struct Sheet {
    texture: TextureId,
    size: Vec2,
    frame: Vec2,
}

impl Animation {
    pub fn panel(&mut self, ui: &mut Ui, form: &mut Form<'_>) {
        let table = toml::get(&form.document, &["animations"]).and_then(|it| it.as_table_like());
        let names: Vec<_> =
            table.iter().flat_map(|it| it.iter()).map(|it| it.0.to_owned()).collect();
        let Some(first) = names.first() else {
            ui.weak("This sprite has no [animations].");
            return;
        };
        if !names.contains(&self.chosen) {
            self.chosen.clone_from(first);
        }
        ui.horizontal_wrapped(|ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            for name in &names {
                ui.selectable_value(&mut self.chosen, name.clone(), name);
            }
        });
        ui.separator();
        let sheet = self.sheet(ui, form);
        timing(ui, form, &self.chosen, &sheet);
    }

    fn sheet(&mut self, ui: &Ui, form: &mut Form<'_>) -> Sheet {
        let file = form.store.path(form.id).with_extension("png");
        let version = form.store.open(&file).ok().map(|id| form.store.version(id));
        let image = || match version.as_deref().and_then(png::decode) {
            Some(image) => to_egui(&image),
            None => ColorImage::filled([1, 1], Color32::TRANSPARENT),
        };
        let texture = self.texture.get(ui, version.clone(), image);
        let frame = form.pair(&["frame"]).map(|[width, height]| vec2(width as f32, height as f32));
        let size = texture.resolution_vec2();
        Sheet { texture: texture.id(), size, frame: frame.unwrap_or(size).max(Vec2::splat(1.0)) }
    }
}

fn timing(ui: &mut Ui, form: &mut Form<'_>, name: &str, sheet: &Sheet) {
    let keys = |key| ["animations", name, key];
    let frames = form.value(&keys("frames")).and_then(toml::as_numbers).unwrap_or_default();
    let listed = form.value(&keys("ticks")).and_then(toml::as_numbers);
    let mut ticks = listed.unwrap_or_default();
    ticks.resize(frames.len(), form.number(&keys("ticks")).unwrap_or(TICKS));
    let total: f64 = ticks.iter().sum();

    let mut left = ui.input(|input| input.time) * TICKS_PER_SECOND % total.max(1.0);
    let Some(playing) = ticks.iter().position(|ticks| {
        left -= ticks;
        left < 0.0
    }) else {
        return;
    };
    ui.ctx().request_repaint();
    ui.vertical_centered(|ui| {
        sheet.show(ui, frames[playing], 128.0);
        ui.weak(format!("{total} ticks, {:.2} s", total / TICKS_PER_SECOND));
    });

    let mean = total / ticks.len() as f64;
    let every = |ui: &mut Ui| SliderRange::whole(1, 60).slider(ui, mean).map(toml::number);
    form.row(ui, "ticks, every frame", &keys("ticks"), every);
    form.flag(ui, &keys("loop"), true);

    theme::section(ui, "ticks, frame by frame");
    const IN_A_ROW: usize = 6;
    egui::Grid::new("frames").show(ui, |ui| {
        for (step, &frame) in frames.iter().enumerate() {
            ui.vertical(|ui| {
                let tile = sheet.show(ui, frame, 64.0);
                if step == playing {
                    ui.painter().rect_stroke(
                        tile,
                        2,
                        Stroke::new(1.0, theme::BLUE),
                        StrokeKind::Inside,
                    );
                }
                let drag = DragValue::new(&mut ticks[step]).range(1..=u16::MAX).fixed_decimals(0);
                if ui.add_sized([64.0, 20.0], drag.speed(0.2)).changed() {
                    ticks[step] = ticks[step].round();
                    form.set(&keys("ticks"), Some(toml::numbers(&ticks)));
                }
            });
            if (step + 1) % IN_A_ROW == 0 {
                ui.end_row();
            }
        }
    });
}

impl Sheet {
    fn show(&self, ui: &mut Ui, frame: f64, side: f32) -> Rect {
        let (tile, _) = ui.allocate_exact_size(Vec2::splat(side), Sense::hover());
        let (frame, columns) = (frame as f32, (self.size.x / self.frame.x).floor().max(1.0));
        let corner = vec2(frame % columns, (frame / columns).floor()) * self.frame;
        let part = Rect::from_min_size((corner / self.size).to_pos2(), self.frame / self.size);
        let place = Rect::from_center_size(tile.center(), fitted(self.frame, tile.size()));
        ui.painter().rect_filled(tile, 2, theme::BACKGROUND);
        ui.painter().image(self.texture, place, part, Color32::WHITE);
        tile
    }
}
