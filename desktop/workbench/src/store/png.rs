//! The colours of a PNG file, and the same file with some of them changed.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::io::Cursor;

use image::{ImageFormat, RgbaImage};
use png::{ColorType, Decoder, Encoder};

pub type Rgb = [u8; 3];
/// What each changed colour becomes.
pub type Swaps = BTreeMap<Rgb, Rgb>;

pub fn decode(bytes: &[u8]) -> Option<RgbaImage> {
    Some(image::load_from_memory_with_format(bytes, ImageFormat::Png).ok()?.into_rgba8())
}

/// The same for a file from another machine, which may be small and still hold a huge image.
pub fn decode_foreign(bytes: &[u8]) -> Option<RgbaImage> {
    const MOST_PIXELS: u64 = 4096 * 4096;
    let (width, height) = Decoder::new(Cursor::new(bytes)).read_header_info().ok()?.size();
    (u64::from(width) * u64::from(height) <= MOST_PIXELS).then(|| decode(bytes))?
}

/// The visible colours in order of first appearance, which recolouring does not change.
pub fn colours(image: &RgbaImage) -> Vec<Rgb> {
    let mut seen = BTreeSet::new();
    let visible = image.pixels().filter(|pixel| pixel[3] != 0);
    visible.map(|pixel| [pixel[0], pixel[1], pixel[2]]).filter(|&rgb| seen.insert(rgb)).collect()
}

/// The colours in which two images differ, if they differ in nothing else.
pub fn swaps(before: &RgbaImage, after: &RgbaImage) -> Option<Swaps> {
    let mut swaps = Swaps::new();
    let is_recoloured = before.dimensions() == after.dimensions()
        && before.pixels().zip(after.pixels()).all(|(old, new)| {
            let ([from @ .., alpha], [to @ .., new_alpha]) = (old.0, new.0);
            alpha == new_alpha && (alpha == 0 || *swaps.entry(from).or_insert(to) == to)
        });
    swaps.retain(|from, to| from != to);
    is_recoloured.then_some(swaps)
}

pub fn recoloured(bytes: &[u8], from: Rgb, to: Rgb) -> Option<Vec<u8>> {
    swapped(bytes, &Swaps::from([(from, to)]))
}

/// An indexed file stays indexed, with every pixel's index as it was.
pub fn swapped(bytes: &[u8], swaps: &Swaps) -> Option<Vec<u8>> {
    let swap = |colour: &mut Rgb| *colour = *swaps.get(colour).unwrap_or(colour);
    let mut decoder = Decoder::new(Cursor::new(bytes));
    if decoder.read_header_info().ok()?.color_type != ColorType::Indexed {
        let mut image = decode(bytes)?;
        let visible = image.pixels_mut().filter(|pixel| pixel[3] != 0);
        visible.filter_map(|pixel| pixel.0.first_chunk_mut()).for_each(swap);
        let mut file = Cursor::new(Vec::new());
        image.write_to(&mut file, ImageFormat::Png).ok()?;
        return Some(file.into_inner());
    }

    let mut reader = decoder.read_info().ok()?;
    let mut indices = vec![0; reader.output_buffer_size()?];
    reader.next_frame(&mut indices).ok()?;
    let mut info = reader.info().clone();
    let mut palette = info.palette?.into_owned();
    palette.as_chunks_mut().0.iter_mut().for_each(swap);
    (info.palette, info.interlaced) = (Some(Cow::Owned(palette)), false);

    let mut file = Vec::new();
    let mut writer = Encoder::with_info(&mut file, info).ok()?.write_header().ok()?;
    writer.write_image_data(&indices).and_then(|()| writer.finish()).ok()?;
    Some(file)
}
