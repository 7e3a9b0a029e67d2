//! Draws a whole picture from its record, to show what the console will.

use std::collections::HashMap;

use destructure_engine::assets::{Pack, PictureId};
use destructure_engine::platform::picture::*;
use destructure_engine::video::Colour;

use super::Image;
use super::flatten::MOST_CELLS;
use super::stack::over;

/// A picture's layers with no parallax shift and their animations at the start, clear where there
/// is nothing. `None` if the pack lacks the picture, or it is damaged.
pub fn render(pack: &Pack, id: PictureId) -> Option<Image> {
    let picture = PictureRecord::open(pack.record(id)?)?;
    let [width, height] = picture.header.size;
    let area = (width as usize).checked_mul(height as usize).filter(|&it| it / 64 <= MOST_CELLS)?;
    let mut image = Image { width, height, pixels: vec![[0; 4]; area] };
    let memory = video_memory(&picture)?;
    for layer in picture.layers() {
        let mut painter =
            Painter { picture: &picture, layer: &layer, memory: &memory, pages: HashMap::new() };
        for row in 0..layer.header.size[1] as i32 {
            for column in 0..layer.header.size[0] as i32 {
                painter.draw_chunk(column, row, &mut image)?;
            }
        }
    }
    Some(image)
}

fn inflate(picture: &PictureRecord, blob: u32) -> Option<Vec<u8>> {
    let blob = picture.blobs.get(blob)?;
    let mut bytes = vec![0; blob.bytes()];
    blob.inflate(&mut bytes).ok().map(|()| bytes)
}

/// The tiles that stay in video memory.
fn video_memory(picture: &PictureRecord) -> Option<Vec<u8>> {
    let mut memory = vec![0; TILE_SLOTS * SLOT_HALFWORDS * 2];
    let mut upload = |target: u32, bytes: &[u8]| {
        memory
            .get_mut(target as usize * 2..)?
            .get_mut(..bytes.len())
            .map(|it| it.copy_from_slice(bytes))
    };
    for &[blob, target] in picture.loads {
        upload(target, &inflate(picture, blob)?)?;
    }
    for &[blob, target, length, first, _] in picture.animations {
        let start = picture.steps.get(first as usize)?[1] as usize * 2;
        upload(target, inflate(picture, blob)?.get(start..start + length as usize * 2)?)?;
    }
    Some(memory)
}

struct Painter<'a> {
    picture: &'a PictureRecord,
    layer: &'a LayerRecord,
    memory: &'a [u8],
    pages: HashMap<u32, Option<Vec<u8>>>,
}

impl Painter<'_> {
    fn draw_chunk(&mut self, column: i32, row: i32, image: &mut Image) -> Option<()> {
        let header = self.layer.header;
        let opacity = if header.blends { self.picture.header.opacity as u8 } else { 255 };
        let bytes = inflate(self.picture, self.layer.chunk(Plane::Drawn, column, row))?;
        let halfword = |at: usize| bytes.as_chunks().0.get(at).copied().map(u16::from_le_bytes);
        for at in 0..CHUNK_CELLS {
            let (entry, streamed) = (halfword(at)?, halfword(CHUNK_CELLS + at).unwrap_or(0));
            if entry == header.blank && streamed == 0 {
                continue;
            }
            let cell = [column * CHUNK + at as i32 % CHUNK, row * CHUNK + at as i32 / CHUNK];
            let [left, top] =
                [0, 1].map(|axis| i64::from(header.origin[axis]) + i64::from(cell[axis]) * 8);
            let indices = self.indices(entry, streamed)?;
            let flips = [0, 7, 56, 63][usize::from(entry >> 10 & 3)];
            for at in 0..64 {
                let (x, y, index) =
                    (left + at as i64 % 8, top + at as i64 / 8, indices[at ^ flips]);
                if index != 0
                    && (0..image.width.into()).contains(&x)
                    && (0..image.height.into()).contains(&y)
                {
                    let [red, green, blue] =
                        Colour::from_bits(self.picture.palette[usize::from(index)]).to_rgb();
                    let pixel = &mut image.pixels[y as usize * image.width as usize + x as usize];
                    *pixel = over([red, green, blue, 255], opacity, *pixel);
                }
            }
        }
        Some(())
    }

    /// The palette entry of each of a tile's pixels, and zero where it is clear.
    fn indices(&mut self, entry: u16, streamed: u16) -> Option<[u8; 64]> {
        let header = &self.layer.header;
        let length = header.tile_halfwords();
        let start = usize::from(streamed.saturating_sub(1)) * length;
        let bytes = if streamed == 0 {
            self.memory.get(header.slot(entry & TILE_BITS) * SLOT_HALFWORDS * 2..)?
        } else if header.paged {
            let page = header.first_page.wrapping_add((start / PAGE_HALFWORDS) as u32);
            let page = self.pages.entry(page).or_insert_with(|| inflate(self.picture, page));
            page.as_ref()?.get(start % PAGE_HALFWORDS * 2..)?
        } else {
            bytemuck::cast_slice(self.layer.plain_tiles.get(start..)?)
        };
        let bytes = bytes.get(..length * 2)?;
        Some(std::array::from_fn(|at| match header.deep {
            true => bytes[at],
            false => match bytes[at / 2] >> (at % 2 * 4) & 15 {
                0 => 0,
                index => (entry >> 12 << 4) as u8 | index,
            },
        }))
    }
}
