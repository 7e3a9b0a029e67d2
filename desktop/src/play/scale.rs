//! Fits the picture to a window at a whole-number scale.

use crate::picture::Picture;

/// Fills `pixels` with a window's worth: the picture, centred, at the largest whole scale that fits.
pub fn fit(picture: &Picture, (width, height): (usize, usize), pixels: &mut Vec<u32>) {
    let (scale, left, top) = layout((width, height));
    pixels.clear();
    pixels.resize(width * height, 0);

    let bands = pixels[top * width..].chunks_mut(scale * width);
    for (band, row) in bands.zip(picture.pixels().chunks(Picture::WIDTH)) {
        let (first, others) = band.split_at_mut(width);
        first[left..].chunks_mut(scale).zip(row).for_each(|(block, &pixel)| block.fill(pixel));
        others.chunks_mut(width).for_each(|line| line.copy_from_slice(first));
    }
}

/// The picture's pixel that is under a point of the window, or the nearest.
pub fn pixel_under(size: (usize, usize), (x, y): (f32, f32)) -> (u8, u8) {
    let (scale, left, top) = layout(size);
    let pixel = |at: f32, margin, count: usize| {
        ((at as usize).saturating_sub(margin) / scale).min(count - 1) as u8
    };
    (pixel(x, left, Picture::WIDTH), pixel(y, top, Picture::HEIGHT))
}

/// The scale, and the left and top margins.
fn layout((width, height): (usize, usize)) -> (usize, usize, usize) {
    let scale = (width / Picture::WIDTH).min(height / Picture::HEIGHT).max(1);
    let margin = |room: usize, pixels| room.saturating_sub(scale * pixels) / 2;
    (scale, margin(width, Picture::WIDTH), margin(height, Picture::HEIGHT))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pixel_becomes_a_square_of_one_size() {
        let mut picture = Picture::default();
        picture.pixels_mut().iter_mut().zip(1..).for_each(|(pixel, number)| *pixel = number);
        let mut pixels = Vec::new();
        fit(&picture, (731, 500), &mut pixels);
        for (at, &pixel) in pixels.iter().enumerate() {
            let (x, y) = ((at % 731).wrapping_sub(5) / 3, (at / 731).wrapping_sub(10) / 3);
            assert_eq!(pixel, if x < 240 && y < 160 { (y * 240 + x + 1) as u32 } else { 0 });
        }
        assert_eq!(pixel_under((731, 500), (8.0, 900.0)), (1, 159));
        fit(&picture, (2, 2), &mut pixels);
        assert_eq!(pixels, [1, 2, 241, 242]);
    }
}
