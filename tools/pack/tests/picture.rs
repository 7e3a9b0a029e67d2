//! Fitting pictures to the hardware: what comes out, what it takes, and what is said about it.

use destructure_engine::assets::PictureId;
use destructure_engine::math::{Fix, Vec2};
use destructure_engine::video::Colour;
use destructure_format::PackWriter;
use destructure_pack::Image;
use destructure_pack::platform::picture::*;

fn image(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Image {
    Image {
        width,
        height,
        pixels: (0..width * height).map(|at| pixel(at % width, at / width)).collect(),
    }
}

/// Distinct for each number below 32,768, and exact at 15 bits.
fn colour(number: u32) -> [u8; 4] {
    let [red, green, blue] = Colour::from_bits(number as u16).to_rgb();
    [red, green, blue, 255]
}

/// An image in which no 8×8 cell is like another.
fn specks(width: u32, height: u32, first: u32, colours: u32) -> Image {
    image(width, height, |x, y| {
        let hash = (x + y * 4099 + first * 77).wrapping_mul(0x9e37_79b9);
        colour(first + ((hash ^ hash >> 15).wrapping_mul(0x85eb_ca6b) >> 16) % colours)
    })
}

fn at(art: u32, x: i32, y: i32) -> Placement {
    Placement { x, y, art, flip: Flip::default(), opacity: 255, erasable: false }
}

fn layer(name: &str, parallax: f32, placements: Vec<Placement>) -> Layer {
    let parallax = Fix::from_num(parallax);
    Layer {
        name: name.into(),
        parallax: Vec2::new(parallax, parallax),
        parallax_origin: [120, 80],
        opacity: 255,
        repeat: [false; 2],
        foreground: false,
        separate: false,
        placements,
    }
}

fn picture(width: u32, height: u32, images: Vec<Image>, layers: Vec<Layer>) -> Picture {
    let art = images
        .into_iter()
        .map(|image| Art { frames: vec![ArtFrame { image, ticks: 1 }], stamp: None });
    Picture { width, height, backdrop: None, art: art.collect(), layers, ..Picture::default() }
}

fn of_one(image: &Image) -> Picture {
    picture(
        image.width,
        image.height,
        vec![image.clone()],
        vec![layer("only", 1.0, vec![at(0, 0, 0)])],
    )
}

/// What it renders as, what it takes, and the warnings.
fn fit(picture: &Picture) -> (Image, PictureBudget, String) {
    let (mut warnings, mut pack) = (Vec::new(), PackWriter::default());
    let compiled = compile(picture, &mut warnings).unwrap();
    let id = pack.add::<PictureId>("level", compiled.record).unwrap();
    (
        render(&pack.open(), id).unwrap(),
        compiled.budget,
        warnings.iter().map(|it| format!("{it}\n")).collect(),
    )
}

#[test]
fn eight_orientations_take_two_tiles() {
    let art = specks(8, 8, 0, 15);
    let flip =
        |at: u32| Flip { diagonal: at & 4 != 0, horizontal: at & 1 != 0, vertical: at & 2 != 0 };
    let placements =
        (0..8).map(|index| Placement { flip: flip(index), ..at(0, index as i32 * 8, 0) });
    let (shown, budget, _) =
        fit(&picture(64, 8, vec![art.clone()], vec![layer("a", 1.0, placements.collect())]));
    let expected = image(64, 8, |x, y| {
        let Flip { diagonal, horizontal, vertical } = flip(x / 8);
        let (x, y) = (if horizontal { 7 - x % 8 } else { x % 8 }, if vertical { 7 - y } else { y });
        art.pixels[if diagonal { x * 8 + y } else { y * 8 + x } as usize]
    });
    assert_eq!((shown, budget.tiles, budget.palettes), (expected, 2, 1));
}

#[test]
fn sixteen_banks_are_filled_before_a_layer_takes_256_colours() {
    let banks =
        image(128, 16, |x, y| colour(x / 8 * 15 + (x + y * 8) % if y < 8 { 15 } else { 7 }));
    let one_tile = image(16, 8, |x, y| colour(x % 2 * 8 + y));
    for (art, deep, palettes) in [(banks, 0, 16), (one_tile, 1, 2)] {
        let (shown, budget, warnings) = fit(&of_one(&art));
        assert_eq!(
            (shown, budget.deep_layers, budget.palettes, &*warnings),
            (art, deep, palettes, "")
        );
    }
}

#[test]
fn too_many_colours_are_approximated_with_a_warning() {
    let art = image(256, 64, |x, y| colour(x / 8 + y / 2 * 32));
    let (shown, budget, warnings) = fit(&of_one(&art));
    assert_eq!(budget.colours, 255);
    assert!(
        warnings.contains("layer `only`") && warnings.contains("1024 colours were reduced to 255"),
        "{warnings}"
    );
    let channels = shown.pixels.as_flattened().iter().zip(art.pixels.as_flattened());
    assert!(channels.map(|(shown, drawn)| shown.abs_diff(*drawn)).max() <= Some(17));
}

#[test]
fn layers_that_scroll_together_are_merged_and_a_fifth_kind_is_warned_of() {
    let with = |parallaxes: &[f32]| {
        let layers = (0..)
            .zip(parallaxes)
            .map(|(x, &it)| layer(&format!("n{x}"), it, vec![at(0, x * 8, 0)]));
        let (shown, budget, warnings) =
            fit(&picture(48, 8, vec![image(8, 8, |_, _| colour(5))], layers.collect()));
        assert_eq!(shown, image(48, 8, |_, _| colour(5)));
        (budget.layers, warnings)
    };
    assert_eq!(with(&[0.5, 0.5, 1.0, 1.0, 1.0, 1.0]), (2, String::new()));
    let (layers, warnings) = with(&[0.0, 0.4, 0.5, 1.0, 1.0, 1.5]);
    assert_eq!(layers, 4);
    assert!(warnings.starts_with("layer `n2`: merged with layer `n1`"), "{warnings}");
}

#[test]
fn a_shadow_is_mixed_into_what_it_lies_on_and_a_mist_is_left_to_the_hardware() {
    for (parallax, layers) in [(1.0, 1), (0.5, 2)] {
        let art = [[248, 128, 0, 255], [0, 0, 0, 255]].map(|pixel| image(8, 8, |_, _| pixel));
        let over = Layer { opacity: 64, ..layer("over", parallax, vec![at(1, 0, 0); 2]) };
        let (shown, budget, warnings) =
            fit(&picture(8, 8, art.into(), vec![layer("wall", 1.0, vec![at(0, 0, 0)]), over]));
        assert_eq!(
            (shown.pixels[0].map(|it| it >> 3), budget.layers, &*warnings),
            ([23, 12, 0, 31], layers, "")
        );
    }
}

#[test]
fn soft_pixels_over_nothing_are_rounded_with_a_warning() {
    let (shown, _, warnings) =
        fit(&of_one(&image(16, 1, |x, _| [255, 0, 0, [255, 128, 127, 0][x as usize / 4]])));
    assert_eq!(shown, image(16, 1, |x, _| if x < 8 { [255, 0, 0, 255] } else { [0; 4] }));
    assert!(
        warnings.starts_with("layer `only`, 8×8 cell 0,0 (pixel 0,0): 8 part-transparent"),
        "{warnings}"
    );
}

#[test]
fn art_off_the_grid_and_off_the_level_is_cut_where_it_lies() {
    let art = specks(13, 11, 0, 9);
    let placements = vec![at(0, -4, -3), at(0, 9, 2), at(0, i32::MAX, i32::MIN)];
    let (shown, ..) = fit(&picture(20, 10, vec![art.clone()], vec![layer("a", 1.0, placements)]));
    let expected = image(20, 10, |x, y| match (x, y) {
        (9.., 2..) => art.pixels[((y - 2) * 13 + x - 9) as usize],
        (..9, ..8) => art.pixels[((y + 3) * 13 + x + 4) as usize],
        _ => [0; 4],
    });
    assert_eq!(shown, expected);
}

#[test]
fn more_tiles_than_video_memory_holds_are_streamed() {
    let art = specks(1024, 256, 0, 15);
    let (shown, budget, warnings) = fit(&of_one(&art));
    assert_eq!(
        (budget.tiles, budget.streamed_tiles, &*warnings),
        (4096, 4096 - (1024 - 32 * 21 - 1), "")
    );
    assert!(shown == art);
}

#[test]
fn a_screen_that_cannot_fit_is_refused_with_its_layer_and_cell() {
    let images =
        [(0, 160), (20, 168), (40, 160)].map(|(first, height)| specks(248, height, first, 15));
    let layers = (0..)
        .zip(["far", "mid", "near"])
        .map(|(art, name)| layer(name, 1.0 + art as f32 / 8.0, vec![at(art, 400, 80)]));
    let error = compile(&picture(1024, 320, images.into(), layers.collect()), &mut Vec::new())
        .unwrap_err()
        .to_string();
    assert!(error.starts_with("layer `mid`, 8×8 cell 50,10 (pixel 400,80): one screen"), "{error}");
    assert!(
        error.contains("652 for layer `mid`") && error.contains("help: repeat more tiles"),
        "{error}"
    );
}

#[test]
fn a_map_of_16384_pixels_a_side_takes_little_rom() {
    let placements =
        (0..512 * 512).map(|index| at(index as u32 % 3, index % 512 * 32, index / 512 * 32));
    let images = (0..3).map(|first| specks(32, 32, first, 9)).collect();
    let huge = picture(16_384, 16_384, images, vec![layer("a", 1.0, placements.collect())]);
    let budget = compile(&huge, &mut Vec::new()).unwrap().budget;
    assert_eq!(budget.tiles, 48);
    assert!(budget.rom_bytes < 40_000, "{budget:?}");
}

#[test]
fn an_importers_mistakes_are_errors() {
    let good = of_one(&specks(8, 8, 0, 3));
    let mut bad = [good.clone(), good.clone(), good];
    bad[0].layers[0].placements[0].art = 1;
    bad[1].art[0].frames[0].image.pixels.pop();
    bad[2].width = u32::MAX;
    for (picture, words) in bad.iter().zip(["no art 1", "wrong number of pixels", "too large"]) {
        assert!(compile(picture, &mut Vec::new()).unwrap_err().to_string().contains(words));
    }
    assert_eq!(fit(&picture(8, 8, vec![], vec![])).0, image(8, 8, |_, _| [0; 4]));
}
