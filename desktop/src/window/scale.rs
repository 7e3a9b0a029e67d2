use crate::Picture;

/// Fills `pixels` with a window's worth: the picture, centred, at the largest whole scale that fits.
pub fn fit(picture: &Picture, (width, height): (usize, usize), pixels: &mut Vec<u32>) {
    let scale = (width / Picture::WIDTH).min(height / Picture::HEIGHT).max(1);
    let left = width.saturating_sub(scale * Picture::WIDTH) / 2;
    let top = height.saturating_sub(scale * Picture::HEIGHT) / 2;
    pixels.clear();
    pixels.resize(width * height, 0);

    let bands = pixels[top * width..].chunks_mut(scale * width);
    for (band, row) in bands.zip(picture.pixels().chunks(Picture::WIDTH)) {
        let (first, others) = band.split_at_mut(width);
        first[left..].chunks_mut(scale).zip(row).for_each(|(block, &pixel)| block.fill(pixel));
        others.chunks_mut(width).for_each(|line| line.copy_from_slice(first));
    }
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
        fit(&picture, (2, 2), &mut pixels);
        assert_eq!(pixels, [1, 2, 241, 242]);
    }
}
