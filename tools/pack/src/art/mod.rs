//! Images, from the files that artists save.

pub(crate) mod aseprite;
mod edit;

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageReader};

pub(crate) use edit::{crop, drawn, keyed, parse_colour, pixel, scaled, tinted};

use crate::limits::{self, Meter};
use crate::{Diagnostic, Image};

/// An image in any format that we read. Its content tells which, whatever its name says.
pub(crate) fn decode(bytes: &[u8], pixels: &mut Meter) -> Result<Image, Diagnostic> {
    if aseprite::is_one(bytes) {
        return Ok(aseprite::read(bytes, 1, pixels)?.frames.swap_remove(0).image);
    }
    let damaged = |error: &dyn std::fmt::Display| {
        Diagnostic::new(format!("cannot read the image: {error}"), "save it again as a PNG")
    };
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format();
    let decoder = reader.map_err(|it| damaged(&it))?.into_decoder().map_err(|it| damaged(&it))?;
    let (width, height) = decoder.dimensions();
    reserve([width, height], pixels)?;
    let image = DynamicImage::from_decoder(decoder).map_err(|it| damaged(&it))?.into_rgba8();
    Ok(Image { width, height, pixels: image.as_raw().as_chunks().0.to_vec() })
}

/// Refuses an override that is not the size of its original.
pub(crate) fn check_same_size(image: &Image, original: &Image) -> Result<(), Diagnostic> {
    let [size, wanted] = [image, original].map(|it| format!("{}x{}", it.width, it.height));
    if size == wanted {
        return Ok(());
    }
    let problem = format!("it is {size} and the original is {wanted}, but a tier changes no sizes");
    Err(Diagnostic::new(problem, format!("make it {wanted}, with less detail or fewer colours")))
}

/// Counts an image that is about to be made.
pub(crate) fn reserve([width, height]: [u32; 2], pixels: &mut Meter) -> Result<(), Diagnostic> {
    let area = u64::from(width) * u64::from(height);
    limits::IMAGE_PIXELS.check(area)?;
    // Even an empty image takes room.
    pixels.add(area.max(64))
}

/// The nearest whole number of ticks, and at least one.
pub(crate) fn ticks(milliseconds: u32) -> u16 {
    const TICKS_IN_10_000_SECONDS: u64 = 597_275;
    let ticks = (u64::from(milliseconds) * TICKS_IN_10_000_SECONDS + 5_000_000) / 10_000_000;
    ticks.clamp(1, u16::MAX.into()) as u16
}
