//! Fits the picture, or those of a split screen, to a window at a whole-number scale.

use crate::picture::Picture;

type Size = (usize, usize);

/// Fills `pixels` with a window's worth: the pictures, centred, at the largest whole scale that fits.
pub fn fit(pictures: &[Picture], size @ (width, height): Size, pixels: &mut Vec<u32>) {
    pixels.clear();
    pixels.resize(width * height, 0);
    let layout = Layout::of(pictures.len(), size);
    for (index, picture) in pictures.iter().enumerate() {
        let (scale, (left, top)) = (layout.scale, layout.corner(index));
        let columns = left.min(width)..(left + scale * Picture::WIDTH).min(width);
        let bands = pixels[top.min(height) * width..].chunks_mut(scale * width);
        for (band, row) in bands.zip(picture.pixels().chunks(Picture::WIDTH)) {
            let (first, others) = band.split_at_mut(width);
            let first = &mut first[columns.clone()];
            first.chunks_mut(scale).zip(row).for_each(|(block, &pixel)| block.fill(pixel));
            others.chunks_mut(width).for_each(|line| line[columns.clone()].copy_from_slice(first));
        }
        // A line between pictures takes their last pixels, as a gap would cost a whole scale.
        if pictures.len() > 1 {
            let lines = pixels.chunks_mut(width).skip(top).take(scale * Picture::HEIGHT);
            for (y, line) in lines.enumerate() {
                let is_last = y + 1 == scale * Picture::HEIGHT;
                let from = if is_last { columns.start } else { columns.end.saturating_sub(1) };
                line[from..columns.end].fill(0);
            }
        }
    }
}

/// The first picture's pixel that is under a point of the window, or the nearest.
pub fn pixel_under(pictures: usize, size: Size, (x, y): (f32, f32)) -> (u8, u8) {
    let Layout { scale, margins: (left, top), .. } = Layout::of(pictures, size);
    let pixel = |at: f32, margin, count: usize| {
        ((at as usize).saturating_sub(margin) / scale).min(count - 1) as u8
    };
    (pixel(x, left, Picture::WIDTH), pixel(y, top, Picture::HEIGHT))
}

/// Two pictures stand side by side, or one above the other if that makes them larger. More take two rows.
struct Layout {
    columns: usize,
    scale: usize,
    /// Left and top.
    margins: Size,
}

impl Layout {
    fn of(pictures: usize, size: Size) -> Self {
        let [narrow, wide] = [1, 2].map(|columns| Self::in_columns(columns, pictures, size));
        if pictures < 2 || pictures == 2 && narrow.scale > wide.scale { narrow } else { wide }
    }

    fn in_columns(columns: usize, pictures: usize, (width, height): Size) -> Self {
        let all = (columns * Picture::WIDTH, pictures.div_ceil(columns).max(1) * Picture::HEIGHT);
        let scale = (width / all.0).min(height / all.1).max(1);
        let margin = |room: usize, pixels| room.saturating_sub(scale * pixels) / 2;
        Self { columns, scale, margins: (margin(width, all.0), margin(height, all.1)) }
    }

    const fn corner(&self, index: usize) -> Size {
        let (column, row) = (index % self.columns, index / self.columns);
        (
            self.margins.0 + column * self.scale * Picture::WIDTH,
            self.margins.1 + row * self.scale * Picture::HEIGHT,
        )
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
        fit(&[picture.clone()], (731, 500), &mut pixels);
        for (at, &pixel) in pixels.iter().enumerate() {
            let (x, y) = ((at % 731).wrapping_sub(5) / 3, (at / 731).wrapping_sub(10) / 3);
            assert_eq!(pixel, if x < 240 && y < 160 { (y * 240 + x + 1) as u32 } else { 0 });
        }
        assert_eq!(pixel_under(1, (731, 500), (8.0, 900.0)), (1, 159));
        fit(&[picture], (2, 2), &mut pixels);
        assert_eq!(pixels, [1, 2, 241, 242]);
    }

    #[test]
    fn a_split_screen_takes_the_shape_that_suits_the_window() {
        let pictures = [1, 2, 3].map(|colour| {
            let mut picture = Picture::default();
            picture.pixels_mut().fill(colour);
            picture
        });
        // The colours near the middle of the window: top left, top right, bottom left, bottom right.
        let quarters = |count: usize, (width, height): Size| {
            let mut pixels = Vec::new();
            fit(&pictures[..count], (width, height), &mut pixels);
            [(2, 2), (3, 2), (2, 3), (3, 3)]
                .map(|(x, y)| pixels[y * height / 5 * width + x * width / 5])
        };
        assert_eq!(quarters(2, (960, 640)), [1, 2, 1, 2]);
        assert_eq!(quarters(2, (720, 960)), [1, 1, 2, 2]);
        assert_eq!(quarters(3, (960, 640)), [1, 2, 3, 0]);
        assert_eq!(quarters(3, (10, 10)), [1; 4]);
    }
}
