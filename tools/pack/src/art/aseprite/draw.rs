//! Flattens one frame of an Aseprite file.

use super::chunks::{Cel, Content, Document, Layer};
use crate::art::reserve;
use crate::limits::Meter;
use crate::{Diagnostic, Image};

pub(super) fn frame(
    file: &Document,
    frame: usize,
    pixels: &mut Meter,
) -> Result<Image, Diagnostic> {
    reserve(file.size, pixels)?;
    let [width, height] = file.size;
    let mut canvas = Image { width, height, pixels: vec![[0; 4]; (width * height) as usize] };

    let mut cels: Vec<_> = file.frames[frame].cels.iter().collect();
    cels.sort_by_key(|cel| (cel.layer as i64 + i64::from(cel.z), cel.z));
    for cel in cels {
        let layer = file.layers.get(cel.layer).filter(|layer| layer.visible);
        if let Some((layer, cel)) = layer.zip(file.original(cel)) {
            draw_cel(&mut canvas, file, layer, cel, pixels)?;
        }
    }
    Ok(canvas)
}

fn draw_cel(
    canvas: &mut Image,
    file: &Document,
    layer: &Layer,
    cel: &Cel,
    pixels: &mut Meter,
) -> Result<(), Diagnostic> {
    let tileset = layer.tileset.and_then(|id| file.tilesets.get(&id));
    let [tile_width, tile_height] = tileset.map_or([1, 1], |it| it.tile_size.map(usize::from));
    let (Content::Pixels { size, .. } | Content::Tiles { size, .. }) = cel.content else {
        return Ok(());
    };
    let [columns, rows] = size.map(usize::from);

    let colour_at = |x: usize, y: usize| {
        let (bytes, at) = match &cel.content {
            Content::Pixels { bytes, .. } => (bytes, y * columns + x),
            Content::Tiles { masks, bytes, .. } => {
                let entry = bytes.as_chunks().0.get(y / tile_height * columns + x / tile_width)?;
                let [tile, flip_x, flip_y, diagonal] =
                    masks.map(|it| it & u32::from_le_bytes(*entry));
                let (x, y) = (x % tile_width, y % tile_height);
                let x = if flip_x != 0 { tile_width - 1 - x } else { x };
                let y = if flip_y != 0 { tile_height - 1 - y } else { y };
                let (x, y) = if diagonal != 0 { (y, x) } else { (x, y) };
                (&tileset?.bytes, (tile as usize * tile_height + y) * tile_width + x)
            }
            Content::Linked(_) => return None,
        };
        match *bytes.chunks_exact(file.bytes_per_pixel).nth(at)? {
            [red, green, blue, alpha] => Some([red, green, blue, alpha]),
            [grey, alpha] => Some([grey, grey, grey, alpha]),
            [index] if index != file.clear_index || layer.is_background => {
                file.palette.get(&index).copied()
            }
            _ => None,
        }
    };

    let [left, top] = cel.corner.map(i64::from);
    let clip =
        |from: i64, length: usize, most: u32| from.max(0)..(from + length as i64).min(most.into());
    let xs = clip(left, columns * tile_width, canvas.width);
    let opacity = u32::from(cel.opacity) * u32::from(layer.opacity) / 255;
    for y in clip(top, rows * tile_height, canvas.height) {
        // Linked cels cost no bytes, so drawing is counted too, at a discount.
        pixels.add((xs.end - xs.start).max(8) as u64 / 8)?;
        for x in xs.clone() {
            if let Some(colour) = colour_at((x - left) as usize, (y - top) as usize) {
                let under = &mut canvas.pixels[(y * i64::from(canvas.width) + x) as usize];
                *under = over(*under, colour, opacity, layer.blend);
            }
        }
    }
    Ok(())
}

pub(super) fn knows_blend(mode: u16) -> bool {
    blend(mode, 0, 0).is_some()
}

/// One channel under one of Aseprite's numbered blend modes.
fn blend(mode: u16, under: u32, top: u32) -> Option<u32> {
    let screen = |a: u32, b: u32| a + b - a * b / 255;
    let hard_light =
        |a: u32, b: u32| if b < 128 { a * 2 * b / 255 } else { screen(a, 2 * b - 255) };
    Some(match mode {
        0 => top,
        1 => under * top / 255,
        2 => screen(under, top),
        3 => hard_light(top, under),
        4 => under.min(top),
        5 => under.max(top),
        8 => hard_light(under, top),
        10 => under.abs_diff(top),
        11 => under + top - 2 * under * top / 255,
        16 => (under + top).min(255),
        17 => under.saturating_sub(top),
        _ => return None,
    })
}

fn over(under: [u8; 4], top: [u8; 4], opacity: u32, mode: u16) -> [u8; 4] {
    let ([under @ .., under_alpha], [top @ .., top_alpha]) =
        (under.map(u32::from), top.map(u32::from));
    let top_alpha = top_alpha * opacity / 255;
    let showing = under_alpha * (255 - top_alpha) / 255;
    let alpha = top_alpha + showing;
    let channel = |at: usize| {
        let blended = blend(mode, under[at], top[at]).unwrap_or(top[at]);
        let top = (blended * under_alpha + top[at] * (255 - under_alpha)) / 255;
        (top * top_alpha + under[at] * showing).checked_div(alpha).unwrap_or(0) as u8
    };
    [channel(0), channel(1), channel(2), alpha as u8]
}
