//! What the screen should show, drawn straight from the editor's picture: no tiles, no palettes.

use destructure_engine::level::{Cell, Look, Patch};
use destructure_engine::math::{Fix, Vec2};
use destructure_engine::video::{Colour, HEIGHT, WIDTH};
use destructure_pack::Image;
use destructure_pack::platform::picture::{Art, Picture};

use crate::viewer::Viewer;

/// Panics at the first pixel within the level that is not as drawn, `clock` ticks into it.
pub fn assert_as_drawn(viewer: &mut Viewer, picture: &Picture, clock: u32) {
    let corner = viewer.simulation.camera().view().min;
    let patches = viewer.simulation.parts().1.terrain().patches().to_vec();
    let (expected, shown) = (draw(picture, corner, &patches, clock), viewer.picture());
    for (at, (&expected, &shown)) in (0..).zip(expected.iter().zip(shown.pixels())) {
        let (x, y) = (corner.x.to_num::<i32>() + at % WIDTH, corner.y.to_num::<i32>() + at / WIDTH);
        if (0..picture.width as i32).contains(&x) && (0..picture.height as i32).contains(&y) {
            assert!(
                shown == expected,
                "pixel {x},{y} is {shown:06x}, not {expected:06x}, at tick {clock}"
            );
        }
    }
}

fn draw(picture: &Picture, corner: Vec2, patches: &[Patch], clock: u32) -> Vec<u32> {
    let mut screen = vec![shown(picture.backdrop.unwrap_or_default()); (WIDTH * HEIGHT) as usize];
    for layer in &picture.layers {
        let scroll = |camera: Fix, parallax: Fix| (camera * parallax).floor().to_num::<i32>();
        let (left, top) = (scroll(corner.x, layer.parallax.x), scroll(corner.y, layer.parallax.y));
        let patch_at = |x: i32, y: i32| {
            patches.iter().rfind(|patch| patch.cells.contains(Cell { column: x >> 3, row: y >> 3 }))
        };
        let mut put = |x: i32, y: i32, [red, green, blue, alpha]: [u8; 4]| {
            if alpha > 0 {
                screen[((y - top) * WIDTH + x - left) as usize] = shown([red, green, blue]);
            }
        };
        for placement in &layer.placements {
            let image = frame(&picture.art[placement.art as usize], clock);
            let span = |start: i32, side: u32, repeats, first: i32, count| match repeats {
                true => first..first + count,
                false => start.max(first)..(start + side as i32).min(first + count),
            };
            let columns = span(placement.x, image.width, layer.repeat[0], left, WIDTH);
            for y in span(placement.y, image.height, layer.repeat[1], top, HEIGHT) {
                for x in columns.clone() {
                    if !placement.erasable
                        || patch_at(x, y).is_none_or(|it| it.look == Look::Unchanged)
                    {
                        let flip = |at: i32, flipped| if flipped { -1 - at } else { at };
                        let across = flip(x - placement.x, placement.flip.horizontal);
                        put(
                            x,
                            y,
                            repeated(image, across, flip(y - placement.y, placement.flip.vertical)),
                        );
                    }
                }
            }
        }
        let stamp = picture.art.iter().find(|art| art.stamp.is_some());
        if let Some(stamp) = stamp.filter(|_| layer.parallax.x == 1 && !patches.is_empty()) {
            for (x, y) in (0..WIDTH * HEIGHT).map(|at| (left + at % WIDTH, top + at / WIDTH)) {
                if let Some(Patch { cells, look: Look::Stamp(_), .. }) = patch_at(x, y) {
                    let first = cells.first;
                    put(
                        x,
                        y,
                        repeated(frame(stamp, clock), x - first.column * 8, y - first.row * 8),
                    );
                }
            }
        }
    }
    screen
}

fn frame(art: &Art, clock: u32) -> &Image {
    let ticks =
        art.frames.iter().flat_map(|frame| std::iter::repeat_n(&frame.image, frame.ticks.into()));
    ticks.clone().nth(clock as usize % ticks.count()).unwrap()
}

fn repeated(image: &Image, x: i32, y: i32) -> [u8; 4] {
    let (width, height) = (image.width as i32, image.height as i32);
    image.pixels[(y.rem_euclid(height) * width + x.rem_euclid(width)) as usize]
}

fn shown([red, green, blue]: [u8; 3]) -> u32 {
    let [red, green, blue] = Colour::rgb(red, green, blue).to_rgb();
    u32::from_be_bytes([0, red, green, blue])
}
