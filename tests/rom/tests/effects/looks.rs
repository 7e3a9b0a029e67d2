//! Each effect, beside the pixels that it should give.

use destructure_engine::assets::LayerId;
use destructure_engine::prelude::*;
use destructure_engine::video::*;
use destructure_pack::platform::picture::{Layer, Picture};
use destructure_rom_tests::scenery::{layer, mural, noise, placed, still};

use crate::harness::{Harness, Screenshot, image};

const RED: u32 = 0xF8_0000;
const GREEN: u32 = 0x00_F800;
const BLUE: u32 = 0x00_00F8;
const WHITE: u32 = 0xF8_F8F8;

fn colour(rgb: u32) -> Colour {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Colour::rgb(red, green, blue)
}

/// Red, green and blue in no order, which repeat every 64 px.
fn speck(x: i32, y: i32) -> u32 {
    [RED, GREEN, BLUE][noise([x as u32 & 63, y as u32 & 63, 0]) as usize % 3]
}

/// A level of 640×320 whose one layer repeats, and is called `clouds`.
fn specks() -> Picture {
    let clouds = layer(4, vec![placed(0, 0, 0)]);
    let layers = vec![Layer { name: "clouds".into(), separate: true, repeat: [true; 2], ..clouds }];
    let art = vec![still(image(64, 64, speck))];
    Picture { width: 640, height: 320, art, layers, ..Picture::default() }
}

/// A blue backdrop, a white level over its left half, and a red foreground over its top half.
fn quarters() -> Picture {
    let art = vec![still(image(120, 160, |_, _| WHITE)), still(image(240, 80, |_, _| RED))];
    let front = Layer { foreground: true, ..layer(4, vec![placed(1, 0, 0)]) };
    let layers = vec![layer(4, vec![placed(0, 0, 0)]), front];
    Picture {
        width: 240,
        height: 160,
        backdrop: Some([0, 0, 248]),
        art,
        layers,
        ..Picture::default()
    }
}

fn under_the_foreground(x: i32) -> u32 {
    if x < 120 { WHITE } else { BLUE }
}

fn quarter(x: i32, y: i32) -> u32 {
    if y < 80 { RED } else { under_the_foreground(x) }
}

fn is_in_circle([x, y]: [i32; 2], [centre_x, centre_y]: [i32; 2], radius: i32) -> bool {
    (2 * (x - centre_x) + 1).pow(2) + (2 * (y - centre_y) + 1).pow(2) <= 4 * radius * radius
}

#[test]
fn a_light_is_the_pixels_whose_middles_are_in_its_circle() {
    let mut harness = Harness::showing(&specks());
    harness.set(|cx| cx.screen.set_shade(Shade::darkness(px(1))));
    for (centre @ [x, y], radius) in
        [([100, 70], 48), ([3, 150], 31), ([120, 80], 1), ([-200, 300], 400), ([500, 0], 9)]
    {
        let shown = harness.draw(move |canvas| canvas.light(Vec2::px(x, y), px(radius))).run(1);
        shown.assert_is(|x, y| if is_in_circle([x, y], centre, radius) { speck(x, y) } else { 0 });
    }
}

#[test]
fn lights_that_share_no_line_share_a_window_and_one_too_many_is_reported() {
    let mut harness = Harness::showing(&specks());
    harness.set(|cx| cx.screen.set_shade(Shade::darkness(px(1))));
    let centres = [[40, 20], [90, 30], [40, 70], [200, 80], [40, 130], [150, 25]];
    let draw = move |canvas: &mut Canvas<'_>| {
        centres.into_iter().for_each(|[x, y]| canvas.light(Vec2::px(x, y), px(16)));
    };
    let is_lit = |x, y| centres[..5].iter().any(|&centre| is_in_circle([x, y], centre, 16));
    harness.draw(draw).run(1).assert_is(|x, y| if is_lit(x, y) { speck(x, y) } else { 0 });
    assert_eq!(harness.renderer.dropped().windows, 1);
}

#[test]
fn windows_hide_and_darken_only_the_layers_that_they_name() {
    let mut harness = Harness::showing(&quarters());
    let shown = harness
        .draw(|canvas| {
            canvas.window(Rect::px(100, 10, 40, 20), Shade::NONE.hiding(LayerSet::FOREGROUND));
            let shade = Shade::NONE.darkening(LayerSet::LEVEL, ratio(1, 2));
            canvas.window(Rect::px(100, 70, 40, 20), shade);
        })
        .run(1);
    shown.assert_is(|x, y| match (x, y) {
        (100..140, 10..30) => under_the_foreground(x),
        (100..120, 80..90) => 0x80_7878,
        _ => quarter(x, y),
    });
}

#[test]
fn a_mask_has_its_sprites_shape() {
    let hero = Sprite::new(SpriteId::named("hero")).at(Vec2::px(60, 50));
    let mut harness = Harness::showing(&quarters());
    let shape = harness
        .draw(move |canvas| canvas.draw(hero.flash(colour(GREEN)).depth(Depth::Front)))
        .run(1);
    assert!(shape.count(GREEN) > 100);
    let shade = Shade::NONE.hiding(LayerSet::FOREGROUND);
    let masked = harness.draw(move |canvas| canvas.mask(hero, shade)).run(1);
    masked.assert_is(|x, y| if shape.at(x, y) == GREEN { WHITE } else { quarter(x, y) });
}

#[test]
fn darkness_spares_only_the_sprites_in_front() {
    let mut harness = Harness::showing(&quarters());
    harness.set(|cx| cx.screen.set_shade(Shade::darkness(px(1))));
    let block = Sprite::new(SpriteId::named("crate")).flash(colour(GREEN));
    harness.draw(move |canvas| {
        canvas.draw(block.at(Vec2::px(60, 120)).translucent());
        canvas.draw(block.at(Vec2::px(160, 120)).depth(Depth::Front));
    });
    let shown = harness.run(1);
    assert_eq!([shown.count(GREEN), shown.count(0)], [256, 240 * 160 - 256]);
}

#[test]
fn each_transition_covers_half_of_what_it_has_to_half_way() {
    let halfway = |transition| {
        let mut harness = Harness::showing(&quarters());
        harness.set(|cx| cx.screen.set_transition(transition)).set(|cx| cx.screen.fade_out(16));
        let (closing, closed) = (harness.run(8), harness.run(8));
        assert_eq!(closed.count(0), 240 * 160);
        let opening = harness.set(|cx| cx.screen.fade_in(16)).run(8);
        harness.run(8).assert_is(quarter);
        [closing, opening]
    };
    let only = |shown: &Screenshot, is_open: &dyn Fn(i32, i32) -> bool| {
        shown.assert_is(|x, y| if is_open(x, y) { quarter(x, y) } else { 0 });
    };
    let [closing, opening] = halfway(Transition::Wipe(Facing::Right));
    only(&closing, &|x, _| x >= 120);
    only(&opening, &|x, _| x < 120);
    only(&halfway(Transition::Wipe(Facing::Left))[0], &|x, _| x < 120);
    only(&halfway(Transition::WipeDown)[0], &|_, y| y >= 80);
    only(&halfway(Transition::Iris)[0], &|x, y| is_in_circle([x, y], [120, 80], 72));
    only(&halfway(Transition::IrisAt(Vec2::ZERO))[1], &|x, y| is_in_circle([x, y], [0, 0], 144));
    let [blocks, _] = halfway(Transition::Mosaic);
    blocks.assert_is(|x, y| (quarter(x, y) / 4 * 3) & 0xF8_F8F8);
}

#[test]
fn a_mosaic_shows_the_corner_of_each_block() {
    let mut harness = Harness::showing(&specks());
    for size in [2, 5, 16, 1] {
        let shown = harness.set(|cx| cx.screen.set_mosaic(LayerSet::ALL, size)).run(1);
        shown.assert_is(|x, y| speck(x - x % size, y - y % size));
    }
}

/// How far along x, or along y, each line has come from.
fn shifts(shown: &Screenshot, plain: impl Fn(i32, i32) -> u32, [dx, dy]: [i32; 2]) -> Vec<i32> {
    let shift = |y: i32| {
        let fits = |by: &i32| (0..240).all(|x| shown.at(x, y) == plain(x + by * dx, y + by * dy));
        (-4..=4).find(fits).unwrap_or_else(|| panic!("line {y} is no line of the picture"))
    };
    (0..160).map(shift).collect()
}

#[test]
fn waves_move_the_lines_of_their_area_with_no_stale_column_wherever_the_camera_is() {
    // The second has its tiles streamed.
    for picture in [specks(), mural([640, 320], 15)] {
        let (art, mut harness) = (&picture.art[0].frames[0].image, Harness::showing(&picture));
        let plain = |x: i32, y: i32| {
            let at = y as u32 % art.height * art.width + x as u32 % art.width;
            u32::from_be_bytes(art.pixels[at as usize]) >> 8
        };
        harness
            .set(|cx| _ = cx.screen.set_waves([Waves::water(Rect::px(0, 100, 640, 70)).size(4)]));
        harness.set(|cx| cx.camera.cut_to(Vec2::px(124, 100))).run(40);
        for left in 4..22 {
            let shown = harness.set(|cx| cx.camera.cut_to(Vec2::px(120 + left, 100))).run(1);
            let shifts = shifts(&shown, |x, y| plain(x + left, y + 20), [1, 0]);
            assert!(shifts[..80].iter().chain(&shifts[150..]).all(|&it| it == 0));
            assert_eq!(shifts[80..112], shifts[112..144]);
            assert_eq!([shifts.iter().min(), shifts.iter().max()], [Some(&-4), Some(&4)]);
        }
    }
}

#[test]
fn haze_shows_only_lines_of_the_screen_and_rises() {
    let mut harness = Harness::showing(&specks());
    let haze = Waves::haze(Rect::px(0, 0, 640, 320)).size(3).speed(px(1));
    harness.set(|cx| _ = cx.screen.set_waves([haze]));
    let all: Vec<_> = (0..16).map(|_| shifts(&harness.run(1), speck, [0, 1])).collect();
    for pair in all.windows(2) {
        assert!((0..).zip(&pair[0]).all(|(y, by)| (0..160).contains(&(y + by))));
        assert_eq!((&pair[0][9..150], pair[0].iter().max()), (&pair[1][8..149], Some(&3)));
    }
}

#[test]
fn line_parallax_goes_from_one_rate_to_the_other() {
    let mut harness = Harness::showing(&specks());
    let sea = LineParallax::new(LayerSet::LEVEL, 100..165, px(0), px(1));
    harness
        .set(|cx| cx.screen.set_line_parallax(sea))
        .set(|cx| cx.camera.cut_to(Vec2::px(184, 90)));
    let extra = |row: i32| if (100..165).contains(&row) { row - 100 } else { 0 };
    harness.run(2).assert_is(|x, y| speck(x + 64 + extra(y + 10), y + 10));
}

#[test]
fn a_games_own_tables_move_and_colour_each_line() {
    let mut harness = Harness::showing(&specks());
    harness.draw(|canvas| canvas.shift_lines(LayerSet::LAYERS, |line| [line * 3, 2 * line - 150]));
    harness.run(1).assert_is(|x, y| speck(x - y * 3, (150 - y).max(0)));

    harness.set(|cx| cx.screen.set_hidden_layers(LayerSet::LAYERS));
    harness.draw(|canvas| canvas.colour_lines(|line| colour(speck(0, line))));
    harness.run(1).assert_is(|_, y| speck(0, y));
    harness.draw(|_| {}).run(1).assert_is(|_, _| 0);
}

#[test]
fn a_gradient_passes_through_its_colours_and_fades_with_the_rest() {
    let mut harness = Harness::showing(&quarters());
    let sky = Gradient::new(colour(RED), colour(BLUE)).through(colour(GREEN)).between(20..140);
    harness.set(|cx| cx.screen.set_hidden_layers(LayerSet::LAYERS));
    let shown = harness.set(|cx| cx.screen.set_gradient(sky)).run(1);
    assert_eq!([0, 20, 80, 140, 159].map(|y| shown.at(9, y)), [RED, RED, GREEN, BLUE, BLUE]);
    assert_eq!(shown.at(9, 50), 0x78_7800);
    harness.set(|cx| cx.screen.fade_to(colour(WHITE), 0)).run(1).assert_is(|_, _| WHITE);
}

#[test]
fn a_cycle_moves_its_colours_on_and_leaves_them_as_drawn_when_it_ends() {
    let mut harness = Harness::showing(&specks());
    let cycle = Cycle::new([RED, GREEN, BLUE].map(colour), 7);
    // The clock is at 49, which is step 1.
    let shown = harness.set(|cx| _ = cx.screen.set_cycles([cycle])).run(1);
    let before = |it: u32| if it == RED { BLUE } else { it << 8 };
    shown.assert_is(|x, y| before(speck(x, y)));
    assert!(harness.run(6) == shown);
    harness.run(1).assert_is(|x, y| before(before(speck(x, y))));
    harness.set(|cx| _ = cx.screen.set_cycles([])).run(1).assert_is(speck);
}

#[test]
fn greyscale_and_tint_spare_rectangles_and_end_with_the_level() {
    let mut harness = Harness::showing(&quarters());
    harness.draw(|canvas| canvas.fill(Rect::px(200, 140, 8, 8), colour(GREEN)));
    let corners =
        |shown: Screenshot| [(0, 0), (0, 90), (130, 90), (200, 140)].map(|(x, y)| shown.at(x, y));
    let grey = harness.set(|cx| cx.screen.set_greyscale(px(1))).run(1);
    assert_eq!(corners(grey), [0x48_4848, WHITE, 0x18_1818, GREEN]);
    let tinted = harness.set(|cx| cx.screen.set_tint(colour(RED), ratio(1, 2))).run(1);
    assert_eq!(corners(tinted), [0x98_2020, 0xF0_7878, 0x80_0808, GREEN]);
    let again = harness.set(|cx| _ = cx.load_level(LevelId::named("level"))).run(40);
    assert_eq!(corners(again), [RED, WHITE, BLUE, GREEN]);
}

#[test]
fn layers_hide_and_move_and_one_that_repeats_moves_any_distance() {
    let mut harness = Harness::showing(&quarters());
    harness.set(|cx| _ = cx.screen.set_layer_offset(LayerSet::FOREGROUND, Vec2::px(0, -30)));
    harness.run(1).assert_is(|x, y| quarter(x, y + 30));
    let shown = harness.set(|cx| cx.screen.set_hidden_layers(LayerSet::FOREGROUND)).run(1);
    shown.assert_is(|x, _| under_the_foreground(x));

    let mut harness = Harness::showing(&specks());
    for [dx, dy] in [[5, 0], [-70_001, 33], [12_345, -9999], [0, 0]] {
        harness
            .set(|cx| _ = cx.screen.set_layer_offset(LayerId::named("clouds"), Vec2::px(dx, dy)));
        harness.run(1).assert_is(|x, y| speck(x - dx, y - dy));
    }
}

#[test]
fn tables_give_their_memory_back() {
    let mut harness = Harness::showing(&quarters());
    let used = harness.renderer.cache().bytes_used();
    harness.set(|cx| _ = cx.screen.set_waves([Waves::water(Rect::px(0, 0, 240, 160))])).run(2);
    assert!(harness.renderer.cache().bytes_used() > used);
    harness.set(|cx| _ = cx.screen.set_waves([])).run(2).assert_is(quarter);
    assert_eq!(harness.renderer.cache().bytes_used(), used);
}
