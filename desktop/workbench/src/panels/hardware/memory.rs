//! Draws VRAM as tiles, and palette RAM as swatches.

use destructure_desktop::platform::remote::{HardwareInfo, TileUse};
use destructure_engine::platform::frame::{SPRITE_VRAM, VRAM_BYTES};
use egui::{Color32, ColorImage, Image, Rect, Sense, TextureHandle, Ui, Vec2, vec2};

use crate::panels::theme;

const TILE_BYTES: usize = HardwareInfo::TILE_BYTES;
const TILES: usize = VRAM_BYTES / TILE_BYTES;
const FIRST_SPRITE_TILE: usize = SPRITE_VRAM / TILE_BYTES;
const COLUMNS: usize = 56;
/// Sprite tiles start on a row of their own, after an empty one.
const SPRITE_ROW: usize = FIRST_SPRITE_TILE.div_ceil(COLUMNS) + 1;
const ROWS: usize = SPRITE_ROW + (TILES - FIRST_SPRITE_TILE).div_ceil(COLUMNS);

fn colour(bits: u16) -> Color32 {
    let part = |shift: u16| (bits >> shift & 31) as u8;
    let [red, green, blue] = [0, 5, 10].map(|shift| part(shift) << 3 | part(shift) >> 2);
    Color32::from_rgb(red, green, blue)
}

/// A tile that a map or a sprite names is in its colours, and any other in grey.
pub fn tiles(hardware: &HardwareInfo) -> ColorImage {
    let mut image = ColorImage::filled([8 * COLUMNS, 8 * ROWS], theme::PANEL);
    let pixels = image.pixels_mut();
    let colours: Vec<_> = hardware.palettes.as_flattened().iter().copied().map(colour).collect();
    for (number, &used) in hardware.tiles.0.iter().enumerate() {
        let place =
            number.checked_sub(FIRST_SPRITE_TILE).map_or(number, |it| SPRITE_ROW * COLUMNS + it);
        let corner = place / COLUMNS * 64 * COLUMNS + place % COLUMNS * 8;
        let bytes = &hardware.vram.0[number * TILE_BYTES..];
        for at in 0..64 {
            let nibble = bytes[at / 2] >> (at % 2 * 4) & 15;
            let index = if used == TileUse::Bpp8 { bytes[at] } else { nibble };
            pixels[corner + at / 8 * 8 * COLUMNS + at % 8] = match used {
                _ if index == 0 => theme::BACKGROUND,
                TileUse::Bpp4(bank) => colours[usize::from(bank) * 16 + usize::from(index)],
                TileUse::Bpp8 => colours[usize::from(index)],
                TileUse::Unused => Color32::from_gray(28 + 3 * index),
            };
        }
    }
    image
}

pub fn vram(ui: &mut Ui, hardware: &HardwareInfo, tiles: &TextureHandle) {
    let (layers, sprites) = hardware.tiles.0.split_at(FIRST_SPRITE_TILE);
    let [layers, sprites] =
        [layers, sprites].map(|it| it.iter().filter(|&&it| it != TileUse::Unused).count());
    theme::section(
        ui,
        &format!("Tiles in use: {layers} by the layers, above, and {sprites} by sprites"),
    );
    ui.add(Image::new((tiles.id(), tiles.resolution_vec2())));
}

pub fn palettes(ui: &mut Ui, hardware: &HardwareInfo) {
    ui.columns(2, |columns| {
        let halves = ["Layers", "Sprites"].into_iter().zip(hardware.palettes.chunks(16));
        for (ui, (name, banks)) in columns.iter_mut().zip(halves) {
            theme::section(ui, name);
            swatches(ui, banks.as_flattened());
        }
    });
}

fn swatches(ui: &mut Ui, colours: &[u16]) {
    const CELL: Vec2 = vec2(14.0, 14.0);
    let (response, painter) = ui.allocate_painter(16.0 * CELL, Sense::hover());
    for (at, &bits) in colours.iter().enumerate() {
        let corner = response.rect.min + CELL * vec2((at % 16) as f32, (at / 16) as f32);
        let cell = Rect::from_min_size(corner, CELL);
        painter.rect_filled(cell, 0, colour(bits));
        if response.hover_pos().is_some_and(|mouse| cell.shrink(0.1).contains(mouse)) {
            let text = format!("bank {}, colour {}: {bits:#06x}", at / 16, at % 16);
            response.clone().on_hover_text_at_pointer(text);
        }
    }
}
