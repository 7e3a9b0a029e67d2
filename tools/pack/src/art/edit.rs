//! The few things that importing does to images.

use crate::Image;

const CLEAR: [u8; 4] = [0; 4];

pub(crate) fn drawn([width, height]: [u32; 2], pixel: impl Fn(u32, u32) -> [u8; 4]) -> Image {
    let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    Image { width, height, pixels: places.map(|(x, y)| pixel(x, y)).collect() }
}

/// Clear outside the image.
pub(crate) fn pixel(image: &Image, x: u64, y: u64) -> [u8; 4] {
    let inside = x < u64::from(image.width) && y < u64::from(image.height);
    if inside { image.pixels[(y * u64::from(image.width) + x) as usize] } else { CLEAR }
}

/// A part of an image, clear where it reaches past the edge.
pub(crate) fn crop(image: &Image, [left, top]: [u32; 2], size: [u32; 2]) -> Image {
    drawn(size, |x, y| pixel(image, u64::from(left) + u64::from(x), u64::from(top) + u64::from(y)))
}

/// At another size, each pixel taken from the nearest.
pub(crate) fn scaled(image: Image, size: [u32; 2]) -> Image {
    if size == [image.width, image.height] {
        return image;
    }
    let source = |at: u32, to: u32, from: u32| {
        (2 * u64::from(at) + 1) * u64::from(from) / (2 * u64::from(to))
    };
    drawn(size, |x, y| {
        pixel(&image, source(x, size[0], image.width), source(y, size[1], image.height))
    })
}

/// With the key colour made clear.
pub(crate) fn keyed(mut image: Image, key: Option<[u8; 4]>) -> Image {
    if let Some([red, green, blue, _]) = key {
        let matching = image.pixels.iter_mut().filter(|it| it[..3] == [red, green, blue]);
        matching.for_each(|pixel| *pixel = CLEAR);
    }
    image
}

/// One colour multiplied by another, alpha included.
pub(crate) fn tinted(colour: [u8; 4], tint: [u8; 4]) -> [u8; 4] {
    std::array::from_fn(|at| ((u16::from(colour[at]) * u16::from(tint[at]) + 127) / 255) as u8)
}

/// Red, green, blue and alpha from `#RRGGBB` or `#AARRGGBB`. The `#` may be left out.
pub(crate) fn parse_colour(text: &str) -> Option<[u8; 4]> {
    let digits = text.trim().trim_start_matches('#');
    let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    match digits.len() {
        6 => Some([red, green, blue, 255]),
        8 => Some([red, green, blue, alpha]),
        _ => None,
    }
}
