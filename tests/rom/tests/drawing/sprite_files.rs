//! Palette swaps and borders, from a sprite's file to the screen.

use destructure_engine::assets::SwapId;
use destructure_engine::prelude::*;
use destructure_pack::Image;
use destructure_rom_tests::sprite_files::compile;

use crate::harness::*;

const OTHER: SwapId = SwapId::named("other");

fn harness(sprites: &[(&str, Image, &str)]) -> Harness {
    Harness::new(compile(sprites).unwrap().open().unwrap())
}

fn stripes() -> Image {
    image(3, 1, |x, _| [RED, GREEN, BLUE][x as usize])
}

fn shown(harness: &mut Harness, sprite: Sprite) -> [u32; 3] {
    let picture = harness.sprite(sprite);
    [0, 1, 2].map(|x| picture.at(x, 0))
}

#[test]
fn a_swap_shares_tiles_and_leaves_other_sheets_alone() {
    let toml = "origin = [0, 0]\nswaps.Other = { '#ff0000' = '#00ff00', '#00ff00' = '#ff0000' }";
    let mut harness = harness(&[("a", stripes(), toml), ("b", stripes(), "origin = [0, 0]")]);
    assert_eq!(shown(&mut harness, named("a")), [RED, GREEN, BLUE]);
    assert_eq!(shown(&mut harness, named("a").swapped(OTHER)), [GREEN, RED, BLUE]);
    assert_eq!(harness.uploaded_bytes(), 0);
    for _ in 0..3 {
        let both = harness.draw(|canvas| {
            canvas.draw(named("a").swapped(OTHER));
            canvas.draw(named("a").at(Vec2::px(0, 1)));
            canvas.draw(named("b").swapped(OTHER).at(Vec2::px(0, 2)));
        });
        assert_eq!([0, 1, 2].map(|y| both.at(0, y)), [GREEN, RED, RED]);
    }
}

#[test]
fn a_swap_then_greyscale_then_a_tint_apply_in_any_order_of_calls() {
    let toml = "origin = [0, 0]\nswaps.other = { '#ff0000' = '#ffffff' }";
    let (mut harness, art) = (harness(&[("a", stripes(), toml)]), named("a"));
    let red = Colour::rgb(255, 0, 0);
    for (sprite, colours) in [
        (art.greyscale(), [0x48_4848, 0x88_8888, 0x18_1818]),
        (art.greyscale().swapped(OTHER), [WHITE, 0x88_8888, 0x18_1818]),
        (art.tinted(red).greyscale().swapped(OTHER), [RED, 0x88_0000, 0x18_0000]),
        (art.swapped(OTHER).greyscale().tinted(red), [RED, 0x88_0000, 0x18_0000]),
        (art.flash(red).swapped(OTHER), [RED; 3]),
        (art.flash(red).tinted(Colour::WHITE), [RED, GREEN, BLUE]),
    ] {
        assert_eq!(shown(&mut harness, sprite), colours, "{sprite:?}");
    }
}

#[test]
fn a_swap_works_on_a_sheet_with_a_palette_for_each_frame_and_on_a_reduced_one() {
    // Each frame has red, and fourteen colours of its own.
    let pixel =
        |x: i32, _| if x % 15 == 0 { RED } else { (x as u32 % 15) << 12 | (x as u32 / 15) << 6 };
    let swap = "origin = [0, 0]\nswaps.other = { '#ff0000' = '#ffffff' }";
    let framed =
        format!("{swap}\nframe = [15, 1]\nanimations.all = {{ frames = [0, 1, 2], ticks = 1 }}");
    let mut harness =
        harness(&[("a", image(45, 1, pixel), &framed), ("b", image(45, 1, pixel), swap)]);
    for sprite in [named("a"), named("a").ticks(1), named("a").ticks(2), named("b")] {
        let own = harness.sprite(sprite);
        assert_eq!(own.at(0, 0), RED);
        let swapped = Screenshot::of(|x, y| if own.at(x, y) == RED { WHITE } else { own.at(x, y) });
        assert_eq!(harness.sprite(sprite.swapped(OTHER)), swapped);
    }
}

#[test]
fn resizing_keeps_the_border_that_the_file_gives() {
    for (side, [across, down]) in [(16, [7, 1]), (48, [21, 18]), (100, [40, 49])] {
        let toml = format!("origin = [0, 0]\nborder = [{across}, {down}]");
        // It is too clear to be taken for a box.
        let pixel = |x, y| if (x + y) % 3 == 0 { 0 } else { noise(1)(x, y) };
        let mut harness = harness(&[("a", image(side, side, pixel), &toml)]);
        let source = |at: i32, border: i32, length: i32| match at {
            _ if at < border => at,
            _ if at >= length - border => side + at - length,
            _ => border + (at - border) % (side - 2 * border),
        };
        let expected = Screenshot::of(|x, y| match x < 201 && y < 131 {
            true => pixel(source(x, across, 201), source(y, down, 131)),
            false => 0,
        });
        assert_eq!(harness.sprite(named("a").sized(Vec2::px(201, 131)).essential()), expected);
    }
}

#[test]
fn recoloured_sprites_look_the_same_whatever_was_drawn_before() {
    let toml = "origin = [0, 0]\nswaps.other = { '#ff0000' = '#ffffff' }";
    let assets = compile(&[("a", stripes(), toml)]).unwrap().open().unwrap();
    let (mut harness, mut rng, art) = (Harness::new(assets), Rng::new(3), named("a"));
    let tints = (0..20).map(|it| art.tinted(Colour::rgb(255, 12 * it, 90)));
    let looks: Vec<_> = tints.chain([art, art.swapped(OTHER), art.greyscale()]).collect();
    for frame in 0..40 {
        let chosen = [(); 12].map(|()| looks[rng.bits() as usize % looks.len()]);
        let drawing = move |canvas: &mut Canvas<'_>| {
            (0..).zip(chosen).for_each(|(y, it)| canvas.draw(it.at(Vec2::px(frame, y))));
        };
        assert_eq!(harness.draw(drawing), Harness::new(assets).draw(drawing), "frame {frame}");
    }
}
