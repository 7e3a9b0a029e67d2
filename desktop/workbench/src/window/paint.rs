//! Paints egui's triangles in software, so that the workbench needs no graphics driver.

use std::collections::HashMap;

use egui::epaint::{ImageData, ImageDelta, Primitive, Vertex};
use egui::{ClippedPrimitive, Color32, ColorImage, Pos2, Rect, TextureId, TexturesDelta};

/// A window's pixels, as `0xRRGGBB`, and the textures that they are painted with.
#[derive(Default)]
pub struct Painter {
    pub pixels: Vec<u32>,
    textures: HashMap<TextureId, ColorImage>,
}

impl Painter {
    pub fn paint(
        &mut self,
        size: [usize; 2],
        meshes: &[ClippedPrimitive],
        mut delta: TexturesDelta,
    ) {
        for (&id, changes) in &delta.set {
            changes.iter().for_each(|change| self.set_texture(id, change));
        }
        self.pixels.resize(size[0] * size[1], 0);
        let window = Rect::from_min_max(Pos2::ZERO, Pos2::new(size[0] as f32, size[1] as f32));
        for ClippedPrimitive { clip_rect, primitive } in meshes {
            let Primitive::Mesh(mesh) = primitive else { continue };
            let Some(texture) = self.textures.get(&mesh.texture_id) else { continue };
            let clip = clip_rect.intersect(window);
            let mut target = Target { pixels: &mut self.pixels, width: size[0], clip, texture };
            for corners in mesh.indices.as_chunks::<3>().0 {
                target.triangle(corners.map(|index| mesh.vertices[index as usize]));
            }
        }
        self.textures.retain(|id, _| !delta.free.contains(id));
        delta.clear();
    }

    fn set_texture(&mut self, id: TextureId, change: &ImageDelta) {
        let ImageData::Color(patch) = &change.image;
        let Some(([left, top], texture)) = change.pos.zip(self.textures.get_mut(&id)) else {
            self.textures.insert(id, ColorImage::clone(patch));
            return;
        };
        let width = texture.width();
        let rows = texture.pixels_mut().chunks_mut(width).skip(top);
        for (row, new) in rows.zip(patch.pixels().chunks(patch.width().max(1))) {
            row[left..][..new.len()].copy_from_slice(new);
        }
    }
}

struct Target<'a> {
    pixels: &'a mut [u32],
    width: usize,
    clip: Rect,
    texture: &'a ColorImage,
}

/// What varies across a triangle: red, green, blue, alpha, and the place in the texture.
type Varyings = [f32; 6];

impl Target<'_> {
    /// Covers the pixels whose centres are inside, so that neighbours meet exactly.
    fn triangle(&mut self, mut corners: [Vertex; 3]) {
        corners.sort_by(|a, b| a.pos.y.total_cmp(&b.pos.y));
        let [top, middle, bottom] = corners.map(|corner| corner.pos);
        let (one, other) = (middle - top, bottom - top);
        let area = one.x * other.y - one.y * other.x;
        if area.abs() < 1e-6 {
            return;
        }
        let [a, b, c] = corners.map(|corner| self.varyings(corner));
        let slope = |to_b: f32, to_c: f32| -> Varyings {
            std::array::from_fn(|at| ((b[at] - a[at]) * to_b + (c[at] - a[at]) * to_c) / area)
        };
        let (across, down) = (slope(other.y, -one.y), slope(-other.x, one.x));

        for row in centres(top.y, bottom.y, self.clip.top(), self.clip.bottom()) {
            let y = row as f32 + 0.5;
            let x_on =
                |from: Pos2, to: Pos2| from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
            let long = x_on(top, bottom);
            let short = if y < middle.y { x_on(top, middle) } else { x_on(middle, bottom) };
            let span =
                centres(long.min(short), long.max(short), self.clip.left(), self.clip.right());
            if !span.is_empty() {
                let (dx, dy) = (span.start as f32 + 0.5 - top.x, y - top.y);
                let start = std::array::from_fn(|at| a[at] + dx * across[at] + dy * down[at]);
                fill(&mut self.pixels[row * self.width..][span], self.texture, start, across);
            }
        }
    }

    fn varyings(&self, corner: Vertex) -> Varyings {
        let [red, green, blue, alpha] = corner.color.to_array().map(f32::from);
        let [width, height] = [self.texture.width(), self.texture.height()].map(|it| it as f32);
        [red, green, blue, alpha, corner.uv.x * width, corner.uv.y * height]
    }
}

/// The pixels whose centres are from `low` up to `high`, and within the limits.
fn centres(low: f32, high: f32, least: f32, most: f32) -> std::ops::Range<usize> {
    let first_after = |edge: f32| (edge + 0.499) as usize;
    first_after(low.max(least))..first_after(high.min(most))
}

fn fill(span: &mut [u32], texture: &ColorImage, start: Varyings, step: Varyings) {
    let (texels, width, height) = (texture.pixels(), texture.width(), texture.height());
    // Text is on whole pixels and the rest is pixel art, so the nearest texel is the right one.
    let texel = |x: f32| {
        let (u, v) = ((start[4] + x * step[4]) as u32, (start[5] + x * step[5]) as u32);
        texels[(v as usize).min(height - 1) * width + (u as usize).min(width - 1)]
    };
    let tint = |x: f32| {
        let part = |at: usize| (start[at] + x * step[at] + 0.5) as u8;
        Color32::from_rgba_premultiplied(part(0), part(1), part(2), part(3))
    };
    if step == [0.0; 6] && (texel(0.0) * tint(0.0)).is_opaque() {
        span.fill(over(0, texel(0.0) * tint(0.0)));
    } else if step[..4] == [0.0; 4] && step[5] == 0.0 && tint(0.0) == Color32::WHITE {
        let row = (start[5] as usize).min(height - 1);
        stretch(span, &texels[row * width..][..width], start[4], step[4]);
    } else {
        let mut x = 0.0;
        for pixel in span {
            *pixel = over(*pixel, texel(x) * tint(x));
            x += 1.0;
        }
    }
}

/// A row of an upright image, which is most of the work. It steps in 65,536ths of a texel.
fn stretch(span: &mut [u32], row: &[Color32], start: f32, step: f32) {
    let [mut at, step] = [start, step].map(|texels| (texels * 65_536.0).round() as i32);
    for pixel in span {
        if let Some(&texel) = row.get((at >> 16) as usize) {
            *pixel = over(*pixel, texel);
        }
        at += step;
    }
}

#[inline(always)]
fn over(under: u32, colour: Color32) -> u32 {
    let [red, green, blue, alpha] = colour.to_array();
    if alpha == u8::MAX {
        return u32::from_be_bytes([0, red, green, blue]);
    }
    let [_, r, g, b] = under.to_be_bytes();
    let mix = |own: u8, under: u8| {
        own.saturating_add(((u32::from(under) * u32::from(!alpha) + 127) / 255) as u8)
    };
    u32::from_be_bytes([0, mix(red, r), mix(green, g), mix(blue, b)])
}

#[cfg(test)]
mod tests {
    use egui::{Mesh, TextureOptions, pos2};

    use super::*;

    fn painted(image: ColorImage, rect: Rect, tint: Color32) -> Vec<u32> {
        let mut painter = Painter::default();
        painter
            .set_texture(TextureId::default(), &ImageDelta::full(image, TextureOptions::NEAREST));
        let mut mesh = Mesh::default();
        mesh.add_rect_with_uv(rect, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), tint);
        let mesh =
            ClippedPrimitive { clip_rect: Rect::EVERYTHING, primitive: Primitive::Mesh(mesh) };
        painter.paint([720, 480], &[mesh], TexturesDelta::default());
        painter.pixels
    }

    #[test]
    fn a_translucent_square_has_no_seam_and_stops_at_the_windows_edge() {
        let square = Rect::from_min_max(pos2(-50.0, -50.0), pos2(100.0, 100.0));
        let white = ColorImage::filled([1, 1], Color32::WHITE);
        for (at, pixel) in
            painted(white, square, Color32::from_white_alpha(0x80)).iter().enumerate()
        {
            assert_eq!(*pixel, if at % 720 < 100 && at / 720 < 100 { 0x80_8080 } else { 0 });
        }
    }

    #[test]
    fn a_picture_is_enlarged_into_even_squares() {
        let rgb: Vec<u8> =
            (0..240 * 160).flat_map(|at| [0, (at / 240) as u8, (at % 240) as u8]).collect();
        let whole = Rect::from_min_max(Pos2::ZERO, pos2(720.0, 480.0));
        let pixels = painted(ColorImage::from_rgb([240, 160], &rgb), whole, Color32::WHITE);
        for (at, &pixel) in pixels.iter().enumerate() {
            assert_eq!(pixel as usize, at / 720 / 3 * 256 + at % 720 / 3);
        }
    }
}
