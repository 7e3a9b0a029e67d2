//! Fits an image to the affine layer, which has 256 tiles, no flips, and a square map.

use std::collections::HashMap;

use destructure_engine::platform::picture::{
    AFFINE_BANKS, AFFINE_SIDES, AFFINE_TILES, AffineHeader,
};
use destructure_engine::state::State;
use destructure_engine::video::Colour;

use super::Image;
use super::colours::Histogram;
use super::tile::{CLEAR, Pixels};
use crate::Diagnostic;

/// An image's tiles, and its maps.
struct Tiled {
    tiles: Vec<Pixels>,
    /// Which of [`AFFINE_SIDES`] they have.
    map_size: usize,
    maps: Vec<Vec<u8>>,
}

/// Its record. An image that does not fit is halved until it does, and shown at its own size.
pub fn compile(image: &Image, warnings: &mut Vec<Diagnostic>) -> Vec<u8> {
    let fitted = (0..).find_map(|halvings| Some((halvings, tile(image, halvings)?)));
    let (halvings, Tiled { tiles, map_size, maps }) = fitted.expect("one pixel fits");
    if halvings > 0 {
        let problem = format!(
            "it is shown with pixels {} times as large, as an affine picture has at most {AFFINE_TILES} distinct \
             8×8 tiles and {} px a side",
            1 << halvings,
            AFFINE_SIDES[3],
        );
        warnings.push(Diagnostic::new(problem, "repeat more tiles, or make it 128×128 px"));
    }

    let histogram =
        Histogram::of_colours(tiles.iter().flatten().copied().filter(|&it| it != CLEAR));
    let colours = histogram.choose(16 * AFFINE_BANKS as u8);
    if histogram.distinct() > colours.chosen.len() {
        let (from, to) = (histogram.distinct(), colours.chosen.len());
        let problem = format!("its {from} colours were reduced to {to}");
        warnings.push(Diagnostic::new(problem, format!("use at most {}", 16 * AFFINE_BANKS)));
    }
    let banks = colours.chosen.len().div_ceil(16).max(1);

    let mut record = Vec::new();
    let header = AffineHeader {
        size: [image.width as u16, image.height as u16],
        tiles: tiles.len() as u16,
        map_size: map_size as u8,
        halvings: halvings as u8,
        banks: banks as u16,
        maps: maps.len() as u16,
    };
    header.write(&mut record);
    (0..16 * banks).for_each(|at| colours.chosen.get(at).unwrap_or(&0).write(&mut record));
    let entry = |&pixel: &u16| match pixel {
        CLEAR => 0,
        colour => (256 - 16 * banks) as u8 + colours.index(colour),
    };
    record.extend(tiles.iter().flatten().map(entry).chain(maps.concat()));
    record
}

/// `None` if it is too large, or has too many tiles.
fn tile(image: &Image, halvings: u32) -> Option<Tiled> {
    let [columns, rows] = [image.width, image.height].map(|it| it.div_ceil(8 << halvings).max(1));
    let map_size = AFFINE_SIDES.iter().position(|side| columns.max(rows) <= side / 8)?;
    let side = AFFINE_SIDES[map_size] / 8;

    let (mut tiles, mut numbers) = (Vec::new(), HashMap::new());
    let mut number = |tile: Pixels| {
        let next = || {
            tiles.push(tile);
            tiles.len() - 1
        };
        u8::try_from(*numbers.entry(tile).or_insert_with(next)).ok()
    };
    let cell = |at: u32| {
        let (left, top) = (at % columns * 8, at / columns * 8);
        number(std::array::from_fn(|at| {
            pixel(image, (left + at as u32 % 8) << halvings, (top + at as u32 / 8) << halvings)
        }))
    };
    let cells = (0..columns * rows).map(cell).collect::<Option<Vec<_>>>()?;

    let places = || (0..side * side).map(|at| (at % side, at / side));
    let repeated = |(x, y): (u32, u32)| cells[(y % rows * columns + x % columns) as usize];
    let mut maps = vec![places().map(repeated).collect()];
    if columns.min(rows) < side {
        let blank = number([CLEAR; 64])?;
        let once = |at @ (x, y)| if x < columns && y < rows { repeated(at) } else { blank };
        maps.insert(0, places().map(once).collect());
    }
    Some(Tiled { tiles, map_size, maps })
}

fn pixel(image: &Image, x: u32, y: u32) -> u16 {
    match image.pixels.get((y * image.width + x) as usize).filter(|_| x < image.width) {
        Some(&[red, green, blue, 128..=255]) => Colour::rgb(red, green, blue).to_bits(),
        _ => CLEAR,
    }
}
