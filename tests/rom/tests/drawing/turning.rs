//! Sprites that are rotated or scaled, against a reference in floating point.

use destructure_engine::math::Angle;
use destructure_engine::platform::frame::ObjDisplayStyle;
use destructure_engine::prelude::*;
use destructure_pack::Sheet;

use crate::harness::*;

const PIVOT: Vec2 = Vec2::px(120, 80);

/// Solid, with a colour for each quarter.
fn quartered(width: i32, height: i32) -> impl Fn(i32, i32) -> u32 {
    move |x, y| match (0..width).contains(&x) && (0..height).contains(&y) {
        true => [[RED, GREEN], [BLUE, WHITE]][(2 * y / height) as usize][(2 * x / width) as usize],
        false => 0,
    }
}

fn art(width: i32, height: i32, origin: [i32; 2]) -> Sheet {
    let sheet = sheet("art", [image(width, height, quartered(width, height))]);
    Sheet { origin: origin.map(|it| it as _), ..sheet }
}

/// The first pixel that has no colour that the reference has within `slack` pixels of it. `to_art`
/// takes a point from the pivot, turned back, to the art.
fn stray(
    shot: &Screenshot,
    pivot: Vec2,
    degrees: i32,
    slack: f64,
    to_art: impl Fn(f64, f64) -> u32,
) -> Option<(i32, i32, u32)> {
    let (sin, cos) = f64::from(degrees).to_radians().sin_cos();
    let (left, top): (f64, f64) = (pivot.x.to_num(), pivot.y.to_num());
    let exact = |x: f64, y: f64| to_art(x * cos + y * sin, y * cos - x * sin);
    let pixels = (0..160).flat_map(|y| (0..240).map(move |x| (x, y, shot.at(x, y))));
    pixels.into_iter().find(|&(x, y, colour)| {
        let (x, y) = (f64::from(x) + 0.5 - left, f64::from(y) + 0.5 - top);
        let steps = [0.0, -1.0, 1.0, -0.5, 0.5, -0.75, 0.75, -0.25, 0.25].map(|it| it * slack);
        !steps.iter().any(|dx| steps.iter().any(|dy| exact(x + dx, y + dy) == colour))
    })
}

fn texel(colours: &impl Fn(i32, i32) -> u32, x: f64, y: f64) -> u32 {
    colours(x.floor() as i32, y.floor() as i32)
}

/// Those that the hardware and mGBA would show differently.
fn wrapping(harness: &Harness) -> usize {
    let is_tall = |it: &&destructure_engine::platform::frame::OamEntry| {
        it.attr0.style() == ObjDisplayStyle::DoubleSizeAffine && it.size().1 == 64
    };
    harness.entries().iter().filter(is_tall).filter(|it| (128..160).contains(&it.attr0.y())).count()
}

#[test]
fn art_of_any_shape_turns_about_its_origin_with_no_holes() {
    let sizes = [(8, 8), (16, 16), (13, 21), (32, 8), (40, 40), (64, 64), (96, 8), (70, 50)];
    let large = [(96, 96), (128, 128), (150, 40)];
    for (width, height) in sizes.into_iter().chain(large) {
        let (origin, colours) = ([width / 3, height / 2], quartered(width, height));
        let mut harness = Harness::of(&[art(width, height, origin)]);
        let scales =
            [(1.0, 1.0), (0.25, 0.25), (-0.625, 0.75), (1.25, -1.25), (1.75, 1.0), (5.0, 5.0)];
        for (across, down) in scales {
            let longest = f64::from(width.max(height)) * f64::max(f64::abs(across), f64::abs(down));
            if longest > 128.0 && across != 1.0 {
                continue;
            }
            for degrees in (0..360).step_by(7).chain([45, 90, 180, 270]) {
                let sprite = named("art").at(PIVOT).rotated(Angle::degrees(degrees)).essential();
                let shot =
                    harness.sprite(sprite.scaled_xy(Fix::from_num(across), Fix::from_num(down)));
                let case = format!("{width}x{height} by {across}, {down} at {degrees}");
                assert_eq!(harness.renderer.dropped(), Default::default(), "{case}");
                let slack = if harness.entries().len() > 1 { 3.0 } else { 1.5 };
                let stray = stray(&shot, PIVOT, degrees, slack, |x, y| {
                    let [left, top] = origin.map(f64::from);
                    texel(&colours, x / across + left, y / down + top)
                });
                assert_eq!(stray, None, "{case}");
                let is_hole = |x, y| {
                    let around =
                        [(-1, 0), (1, 0), (0, -1), (0, 1)].map(|(dx, dy)| shot.at(x + dx, y + dy));
                    shot.at(x, y) == 0 && (!around[..2].contains(&0) && !around[2..].contains(&0))
                };
                assert!(!(0..240).any(|x| (0..160).any(|y| is_hole(x, y))), "{case}");
            }
        }
    }
}

#[test]
fn quarter_turns_and_mirrors_move_every_pixel_exactly() {
    for (width, height) in [(16, 16), (11, 30), (64, 64), (100, 60)] {
        let frame = sheet("art", [image(width, height, noise(1))]);
        let mut harness = Harness::of(&[Sheet { origin: [3, 9], ..frame }]);
        for (facing, is_upside_down) in
            [(Facing::Right, false), (Facing::Left, false), (Facing::Left, true)]
        {
            let sprite = named("art").at(Vec2::px(80, 80)).facing(facing).essential();
            let sprite = if is_upside_down { sprite.upside_down() } else { sprite };
            let mut turned = harness.sprite(sprite);
            for quarters in 1..4 {
                turned = Screenshot::of(|x, y| turned.at(y, 159 - x));
                let shot = harness.sprite(sprite.rotated(Angle::QUARTER * quarters));
                // What one turn takes off the screen, the next cannot bring back.
                let square =
                    |it: &Screenshot| Screenshot::of(|x, y| if x < 160 { it.at(x, y) } else { 0 });
                assert_eq!(
                    square(&shot),
                    square(&turned),
                    "{width}x{height} {facing:?} {quarters}"
                );
            }
        }
    }
}

#[test]
fn a_rectangle_turns_about_its_middle_and_a_bodys_squish_stays_level() {
    let mut harness = Harness::of(&[art(16, 16, [8, 16])]);
    let (upright, rect) = (named("art").rotated(Angle::QUARTER), Rect::px(100, 70, 22, 10));
    let bounds = |it: Screenshot| it.bounds().unwrap();
    assert_eq!(
        bounds(harness.sprite(upright.sized(rect.size()).filling(rect))),
        [106, 64, 116, 86]
    );
    let is_near =
        |one: [i32; 4], other: [i32; 4]| (0..4).all(|it| one[it].abs_diff(other[it]) <= 1);
    let stretched = bounds(harness.sprite(upright.filling(rect)));
    assert!(is_near(stretched, [106, 64, 116, 86]), "{stretched:?}");
    let squished = bounds(harness.sprite(upright.sized(Vec2::px(16, 16)).filling(rect)));
    assert!(is_near(squished, [100, 70, 122, 80]), "{squished:?}");

    // A nine-slice of several parts.
    let (plank, colours) = (Rect::px(60, 74, 120, 12), quartered(120, 12));
    for degrees in (0..360).step_by(11) {
        let sprite = named("art").sized(plank.size()).filling(plank).essential();
        let shot = harness.sprite(sprite.rotated(Angle::degrees(degrees)));
        let shape = Screenshot::of(|x, y| shot.at(x, y).min(1));
        let stray =
            stray(&shape, PIVOT, degrees, 2.5, |x, y| texel(&colours, x + 60.0, y + 6.0).min(1));
        assert_eq!(stray, None, "{degrees}");
    }
}

#[test]
fn a_scale_of_nothing_shows_nothing_and_no_scale_is_too_large() {
    let mut harness = Harness::of(&[art(16, 16, [8, 8]), plain("huge", 600, RED)]);
    assert_eq!(harness.sprite(named("art").at(PIVOT).scaled(px(0))).bounds(), None);
    let largest = harness.sprite(named("art").at(PIVOT).scaled(px(9000)).essential());
    assert!(
        largest.bounds().is_some_and(|[left, _, right, _]| (126..=128).contains(&(right - left)))
    );
    let mut rng = Rng::new(3);
    for _ in 0..3000 {
        let mut number = || Fix::from_bits(rng.bits() as i32 >> rng.int(10..32));
        let (rect, scales) = (
            Rect::new(Vec2::new(number(), number()), Vec2::new(number(), number())),
            [number(), number()],
        );
        let sprite = named(["art", "huge"][rng.int(0..2) as usize]).scaled_xy(scales[0], scales[1]);
        let sprite = sprite.rotated(Angle::from_bits(rng.bits() as u16));
        let sprite = [
            sprite.at(rect.min),
            sprite.filling(rect),
            sprite.sized(Vec2::px(300, 3)).filling(rect),
        ][rng.int(0..3) as usize];
        harness.run(move |canvas| canvas.draw(sprite));
        assert_eq!((harness.renderer.leaked_tiles(), wrapping(&harness)), (0, 0));
    }
}

#[test]
fn matrices_are_shared_and_past_32_a_sprite_takes_the_nearest() {
    let mut harness = Harness::of(&[art(8, 8, [4, 4])]);
    let mut matrices = |angle: fn(i32) -> i32| {
        harness.run(move |canvas| {
            for it in 0..80 {
                let at = Vec2::px(10 + it % 10 * 20, 10 + it / 10 * 20);
                canvas.draw(named("art").at(at).rotated(Angle::degrees(angle(it))));
            }
        });
        Vec::from_iter(harness.entries().iter().rev().map(|it| 31 - it.attr1.affine_index()))
    };
    assert_eq!(matrices(|it| 10 + it % 4 * 10), Vec::from_iter((0..80).map(|it| it % 4)));
    assert_eq!(
        matrices(|it| 5 + it % 32 * 11 + it / 32 * 2),
        Vec::from_iter((0..80).map(|it| it % 32))
    );
}

#[test]
fn a_squish_never_takes_a_matrix_that_rotates() {
    let mut harness = Harness::of(&[art(8, 8, [4, 4]), plain("box", 16, 0x80_8080)]);
    let squished = named("box").filling(Rect::px(100, 140, 16, 11));
    let shot = harness.draw(move |canvas| {
        for it in 0..32 {
            let at = Vec2::px(10 + it % 8 * 20, 10 + it / 8 * 20);
            canvas.draw(named("art").at(at).rotated(Angle::degrees(5 + 11 * it)));
        }
        canvas.draw(squished);
    });
    let lower = Screenshot::of(|x, y| if y > 100 { shot.at(x, y) } else { 0 });
    assert_eq!(
        (lower.bounds(), harness.renderer.dropped().degraded),
        (Some([100, 135, 116, 151]), 1)
    );
    assert_eq!(harness.sprite(squished).bounds(), Some([100, 140, 116, 151]));
}

#[test]
fn a_crowded_scanline_takes_the_matrix_from_all_of_a_sprite() {
    let mut harness = Harness::of(&[art(128, 128, [64, 64]), plain("dot", 32, 0x80_8080)]);
    for facing in [Facing::Right, Facing::Left] {
        let sprite = named("art").facing(facing).translucent().essential();
        let upright = harness.sprite(sprite.at(Vec2::px(120, 86)));
        let stretched = harness.sprite(sprite.filling(Rect::px(48, 5, 145, 145)));
        assert_eq!((&stretched, harness.renderer.dropped().degraded), (&upright, 1));

        let beside = |sprite: Sprite| {
            move |canvas: &mut Canvas<'_>| {
                canvas.draw(sprite);
                (0..12).for_each(|_| canvas.draw(named("dot").at(Vec2::px(0, 60))));
            }
        };
        let upright = harness.draw(beside(sprite.at(PIVOT)));
        let turned = harness.draw(beside(sprite.at(PIVOT).rotated(Angle::degrees(30))));
        let dropped = harness.renderer.dropped();
        assert_eq!((turned, dropped.degraded, dropped.any()), (upright, 1, false));
        assert!(
            dropped.to_string().starts_with("1 sprite drawn without squish, rotation or scale")
        );
    }
}

#[test]
fn a_doubled_box_of_128_pixels_never_wraps_round_the_screen() {
    let (mut harness, colours) = (Harness::of(&[art(64, 64, [32, 32])]), quartered(64, 64));
    let sized = named("art").sized(Vec2::px(64, 64)).essential();
    for (sprite, height) in [(sized, 70), (sized, 101), (sized, 127), (sized.upside_down(), 111)] {
        let whole = harness.sprite(sprite.filling(Rect::px(50, 20, 64, height)));
        for top in (-130..-40).chain(90..170) {
            let shot = harness.sprite(sprite.filling(Rect::px(50, top, 64, height)));
            // The edge between its quarters is off the screen whenever it is halved.
            let moved =
                Screenshot::of(|x, y| if y - top < height { whole.at(x, y + 20 - top) } else { 0 });
            if top < 160 {
                assert_eq!((shot, wrapping(&harness)), (moved, 0), "{height} high at {top}");
            }
        }
    }
    for (y, degrees, scale) in
        (-66..-28).chain(188..226).flat_map(|y| [(y, 45, 1.0), (y, 200, 1.25), (y, 0, 2.0)])
    {
        let (at, sprite) =
            (Vec2::px(120, y), named("art").scaled(Fix::from_num(scale)).essential());
        let shot = harness.sprite(sprite.at(at).rotated(Angle::degrees(degrees)));
        let stray = stray(&shot, at, degrees, 2.5, |x, y| {
            texel(&colours, x / scale + 32.0, y / scale + 32.0)
        });
        assert_eq!((stray, wrapping(&harness)), (None, 0), "{degrees} degrees at {y}");
    }
}
