//! Pictures, affine pictures and levels' properties: from files to pixels.

use std::fs;

use destructure_engine::assets::{AffineId, LayerId, PictureId};
use destructure_engine::math::Angle;
use destructure_engine::prelude::*;
use destructure_engine::video::*;
use destructure_pack::{Build, Compiler, Image, Project, Start};
use destructure_rom_tests::scenery::{layered, noise};

use crate::harness::{Harness, image};

/// Builds a project with these images, and these maps of 240×160 px. A map is given as what its
/// `<map>` element holds.
fn build(images: &[(&str, Image)], maps: &[(&str, &str)]) -> Build {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| {
        let path = folder.path().join("assets").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        path
    };
    fs::write(folder.path().join("Destructure.toml"), "format = 1\n").unwrap();
    for (name, Image { width, height, pixels }) in images {
        let kind = image::ColorType::Rgba8;
        if image::save_buffer(path(name), pixels.as_flattened(), *width, *height, kind).is_err() {
            fs::write(path(name), "no image").unwrap();
        }
    }
    for (name, inside) in maps {
        let map = format!(
            r#"<map orientation="orthogonal" width="15" height="10" tilewidth="16" tileheight="16">{inside}
            <objectgroup name="things"><object id="8" type="player" x="8" y="8" width="8" height="8"/>
            <object id="9" type="solid" x="0" y="144" width="240" height="16"/></objectgroup></map>"#
        );
        fs::write(path(name), map).unwrap();
    }
    Compiler::new().build(&Project::open(folder.path()).unwrap(), &Start::PowerOn).unwrap()
}

fn warnings(build: &Build) -> String {
    build.warnings.iter().map(|it| format!("{it}\n")).collect()
}

/// Thirty colours in no order.
fn speck(x: i32, y: i32) -> u32 {
    (1 + noise([x as u32, y as u32, 0]) % 30) * 0x08_0008
}

fn property(name: &str, kind: &str, value: &str) -> String {
    format!(r#"<property name="{name}" type="{kind}" value="{value}"/>"#)
}

#[test]
fn a_picture_shows_with_no_level_and_a_small_one_is_in_the_middle() {
    let images = [
        ("pictures/Title.png", image(240, 160, speck)),
        ("pictures/end/1.png", image(50, 30, speck)),
    ];
    // A level may lie in that folder, and share a name with a picture.
    let build = build(&images, &[("pictures/title.tmx", "")]);
    assert_eq!((warnings(&build).as_str(), build.levels.len()), ("", 1));
    assert!(
        build.constants().contains(r#"END_1: PictureId = PictureId::named("pictures/end/1");"#)
    );

    let mut harness = Harness::new(build.open().unwrap());
    harness.set(|cx| assert!(cx.show_picture(PictureId::named("pictures/title"))));
    harness.run(60).assert_is(speck);
    harness.set(|cx| assert!(!cx.show_picture(PictureId::named("pictures/none"))));
    harness.run(1).assert_is(speck);
    let shown = harness.set(|cx| _ = cx.show_picture(PictureId::named("pictures/end/1"))).run(60);
    shown.assert_is(|x, y| if let (95..145, 65..95) = (x, y) { speck(x - 95, y - 65) } else { 0 });
}

#[test]
fn a_picture_that_cannot_be_read_is_only_a_warning() {
    let said = warnings(&build(&[("pictures/title.png", image(0, 0, speck))], &[]));
    assert!(said.contains("title.png") && said.contains("cannot read the image"), "{said}");
}

#[test]
fn of_two_pictures_with_one_constant_the_first_is_kept() {
    let images = ["pictures/bg-1.png", "pictures/bg_1.png"].map(|it| (it, image(8, 8, speck)));
    let build = build(&images, &[]);
    let said = warnings(&build);
    assert!(said.contains("bg_1.png: an earlier picture has a name like"), "{said}");
    assert_eq!(build.constants().matches("BG_1:").count(), 1);
}

fn affine(width: i32, height: i32) -> (Harness, AffineId, String) {
    let build = build(&[("pictures/affine/wheel.png", image(width, height, speck))], &[]);
    (Harness::new(build.open().unwrap()), AffineId::named("wheel"), warnings(&build))
}

#[test]
fn an_affine_picture_turns_zooms_and_repeats_about_its_pivot() {
    let (mut harness, id, said) = affine(64, 32);
    assert_eq!(said, "");
    let once = |x: i32, y: i32| if let (0..64, 0..32) = (x, y) { speck(x, y) } else { 0 };
    let mut show = |layer: AffineLayer| harness.set(|cx| cx.screen.set_affine_layer(layer)).run(8);
    let wheel = AffineLayer::new(id);
    show(wheel).assert_is(|x, y| once(x - 88, y - 64));
    show(wheel.rotated(Angle::QUARTER)).assert_is(|x, y| once(y - 48, 135 - x));
    let corner = wheel.pivot(Vec2::px(-32, -16)).at(Vec2::px(10, 20));
    show(corner.scaled(px(2))).assert_is(|x, y| once((x - 10) >> 1, (y - 20) >> 1));
    show(corner.repeating()).assert_is(|x, y| speck((x - 10) & 63, (y - 20) & 31));
    harness.set(|cx| cx.screen.set_affine_layer(None)).run(1).assert_is(|_, _| 0);
}

#[test]
fn an_affine_picture_with_too_many_tiles_is_halved_and_keeps_its_size() {
    let (mut harness, id, said) = affine(240, 160);
    assert!(said.contains("wheel.png") && said.contains("2 times as large"), "{said}");
    let shown = harness.set(|cx| cx.screen.set_affine_layer(AffineLayer::new(id))).run(8);
    shown.assert_is(|x, y| speck(x & !1, y & !1));
}

#[test]
fn a_floor_shows_each_point_where_it_is_projected_and_nothing_over_the_horizon() {
    let cell = |x: i32, y: i32| speck((x & 255) >> 4, (y & 255) >> 4);
    let build = build(&[("pictures/affine/track.png", image(256, 256, cell))], &[]);
    let mut harness = Harness::new(build.open().unwrap());
    for heading in [0, 37, 200].map(Angle::degrees) {
        let floor =
            Floor::new(AffineId::named("track")).eye(Vec2::px(100, 90), heading).repeating();
        let shown = harness.set(|cx| cx.screen.set_floor(floor)).run(8);
        assert_eq!(shown.count(0), 49 * 240);
        let mut seen = 0;
        for (x, y) in (0..400).map(|at| (at % 20 * 16 - 56, at / 20 * 16 - 56)) {
            let Some((at, _)) = floor.project(Vec2::px(x, y)) else { continue };
            if let at @ (0..240, 80..160) = (at.x.to_num(), at.y.to_num()) {
                assert_eq!(shown.at(at.0, at.1), cell(x, y), "{x},{y} at {heading:?}");
                seen += 1;
            }
        }
        assert!(seen > 30);
    }
}

#[test]
fn an_affine_layer_that_a_level_has_no_room_for_is_left_out_until_it_frees_two_layers() {
    for (free_layers, is_shown) in [(0, false), (2, true)] {
        let mut level = layered([240, 160]);
        level.free_layers = free_layers;
        let mut harness = Harness::showing(&level);
        let track = AffineLayer::new(AffineId::named("track")).in_front();
        harness.set(|cx| {
            cx.screen
                .set_hidden_layers(LayerSet::BACKGROUND | LayerSet::LEVEL | LayerSet::FOREGROUND)
        });
        let shown = harness.set(|cx| cx.screen.set_affine_layer(track)).run(8);
        assert_eq!(shown.count(0x28_5078) < 240 * 160, is_shown);
        assert_eq!(harness.renderer.dropped().affine_layer, !is_shown);
    }
}

#[test]
fn a_levels_properties_give_what_the_calls_do() {
    let art = r#"<imagelayer name="Far Clouds"><image source="art.png"/>
        <properties><property name="separate" type="bool" value="true"/></properties></imagelayer>"#;
    let properties = [
        property("Wave Line", "int", "120"),
        property("wave_pixels", "string", "3"),
        property("sky_top", "color", "#ff102040"),
        property("sky_bottom", "string", "#f0a060"),
        property("cycle_colours", "string", "#080008, #100010 #180018"),
        property("cycle_ticks", "int", "5"),
    ];
    let fire = format!(
        r#"<objectgroup name="heat"><object id="1" type="room" x="0" y="16" width="240" height="48">
        <properties>{}</properties></object></objectgroup>"#,
        property("haze_pixels", "int", "2")
            + &property("wave_layers", "string", "far_clouds, Foreground")
    );
    let marked = format!("<properties>{}</properties>{art}{fire}", properties.concat());
    let specks = image(240, 160, |x, y| if x % 3 == 0 { 0 } else { speck(x % 32, y % 32) });
    let build = build(&[("art.png", specks)], &[("marked.tmx", &marked), ("plain.tmx", art)]);
    assert_eq!(warnings(&build), "");
    assert!(build.constants().contains(r#"FAR_CLOUDS: LayerId = LayerId::named("far clouds");"#));

    let [mut marked, mut plain] = ["marked", "plain"].map(|name| {
        let mut harness = Harness::new(build.open().unwrap());
        harness.set(|cx| _ = cx.load_level(LevelId::named(name)));
        harness
    });
    plain.set(|cx| {
        let water = Waves::water(Rect::px(0, 120, 240, 40)).size(3);
        let haze = Waves::haze(Rect::px(0, 16, 240, 48)).size(2).of(LayerId::named("far clouds"));
        cx.screen.set_waves([water, haze]);
        cx.screen.set_gradient(Gradient::new(Colour::rgb(16, 32, 64), Colour::rgb(240, 160, 96)));
        cx.screen.set_cycles([Cycle::new([8, 16, 24].map(|it| Colour::rgb(it, 0, it)), 5)]);
    });
    let shown = marked.run(50);
    assert!(shown == plain.run(50) && shown.at(0, 0) == 0x10_2040 && shown != marked.run(5));
}

#[test]
fn a_property_that_makes_no_sense_is_a_warning_with_its_remedy() {
    for (name, value, expected) in [
        ("wave_pixels", "9", "give a number from 0 to 4"),
        ("wave_line", "deep", "give a number from 0 to 160"),
        ("sky_top", "#123456", "give both `sky_top` and `sky_bottom`"),
        ("sky_top", "blue", "give colours, such as"),
        ("cycle_colours", "#123456", "from 2 to 8"),
        ("wave_layers", "sea", "no separate layer is called `sea`"),
        ("free_layers", "3", "give a number from 0 to 2"),
    ] {
        let map = format!("<properties>{}</properties>", property(name, "string", value));
        let said = warnings(&build(&[], &[("cave.tmx", &map)]));
        assert!(said.contains("cave.tmx") && said.contains(expected), "{name}: {said}");
    }
}
