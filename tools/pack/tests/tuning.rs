//! Tuning files: what they give, and what a mistake in one says.

use destructure_engine::assets::TuningId;
use destructure_engine::character::Hazards;
use destructure_engine::prelude::*;
use destructure_format::{PackWriter, sketch};
use destructure_pack::platform::tuning::{compile, parse};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const FORMAT_1: &str = include_str!("samples/tuning-1.toml");

#[test]
fn format_1_means_what_it_always_has() {
    let mut pack = PackWriter::default();
    let id = pack.add::<TuningId>("hero", compile(FORMAT_1).unwrap()).unwrap();
    let it = Tuning::open(&pack.open(), id).unwrap();
    let near = |fields: &[Fix]| fields.iter().map(|it| it.to_num()).collect::<Vec<f64>>();

    assert_eq!((it.size, it.muzzle), (Vec2::px(12, 28), Vec2::px(7, 17)));
    assert_eq!(near(&[it.step, it.walk_speed, it.push_speed]), [3.0, 2.0, 0.5]);
    let rates = [it.acceleration, it.braking, it.air_acceleration, it.ice_acceleration];
    assert_eq!(near(&rates), [0.25, 0.5, 0.125, 0.0625]);
    let jump = [it.jump_speed, it.gravity, it.release_speed, it.fall_speed, it.corner_correction];
    assert_eq!(near(&jump), [7.0, 0.5, 1.0, 6.0, 5.0]);
    assert_eq!([it.air_jumps, it.coyote_ticks, it.buffer_ticks], [2, 3, 4]);
    assert_eq!(near(&[it.slide_height, it.slide_speed, it.dash_speed]), [10.0, 3.5, 885.0 / 256.0]);
    let speeds = [it.wall_slide_speed, it.wall_kick_speed, it.climb_speed, it.knockback_speed];
    assert_eq!(near(&speeds), [1.25, 2.25, 0.75, 1.75]);
    assert_eq!([it.slide_ticks, it.dash_ticks, it.wall_kick_ticks], [21, 22, 9]);
    assert_eq!([it.reload_ticks, it.aim_ticks, it.knockback_ticks], [11, 12, 13]);
    assert_eq!((it.invincible_ticks, it.hazards), (300, Hazards::Kill));
    assert_eq!(near(&[it.water_speed, it.water_gravity, it.sink_speed]), [0.5, 0.25, 1.5]);
    assert_eq!([it.can_dash, it.can_wall_slide, it.can_wall_jump], [true; 3]);
    assert_eq!(
        [it.can_slide, it.can_climb, it.can_ladder_jump, it.can_shoot, it.can_swim],
        [false; 5]
    );
}

#[test]
fn what_is_left_out_comes_from_the_preset() {
    assert_eq!(parse(""), Ok(Tuning::CLASSIC));
    assert_eq!(parse("preset = 'X'\n[dash]"), Ok(Tuning::X));
    assert_eq!(parse("jump.height = 64").unwrap().gravity, Tuning::CLASSIC.gravity);
    assert_eq!(jump(&parse("jump.ticks_to_top = 30").unwrap()).0.round(), 50);
}

#[test]
fn a_file_saved_on_windows_is_the_same() {
    assert_eq!(parse(&format!("\u{feff}{}", FORMAT_1.replace('\n', "\r\n"))), parse(FORMAT_1));
}

#[test]
fn a_mistake_names_its_line_and_the_nearest_right_thing() {
    for (text, expected) in [
        ("[jump]\nhieght = 4", ["line 2", "no key `hieght` under [jump]", "mean `height`?"]),
        ("[jump]\r\n\r\ncoyote = 4", ["line 3", "`coyote`", "mean `coyote_ticks`?"]),
        ("jump_height = 4", ["line 1", "outside a section", "`height` under [jump]"]),
        ("[walk]\npreset = 'x'", ["line 2", "`preset`", "above the first section"]),
        ("\n[walljump]\nspeed = 1", ["line 2", "no section [walljump]", "[wall_jump]?"]),
        ("preset = 'clasic'", ["line 1", "\"clasic\"", "mean \"classic\"?"]),
        ("[walk]\nspeed = 90", ["line 2", "from 0 to 16", "the nearest is 16"]),
        ("[walk]\nspeed = '2 px'", ["line 2", "is a number", "no unit"]),
        ("[walk]\nspeed = nan", ["line 2", "is a number", "from 0 to 16"]),
        ("[walk]\nspeed = 1,5", ["line 2", "help", "48.5"]),
        ("[slide]\nticks = 2.6", ["line 2", "whole number", "the nearest is 3"]),
        ("[slide]\nheight = 30", ["line 2", "taller than the body", "22 px"]),
        ("[dash]\nenabled = 'yes'", ["line 2", "\"yes\"", "`true` or `false`"]),
        ("dash = true", ["line 1", "[dash] is a section", "`enabled`"]),
        ("[jump]\nheight = 100\nticks_to_top = 2", ["line 3", "16 px a tick", "12 or more"]),
        ("wings = 2\nformat = 2", ["line 2", "newer than format 1", "update"]),
    ] {
        let message = parse(text).unwrap_err().to_string();
        assert!(expected.iter().all(|part| message.contains(part)), "{text}\n{message}");
    }
}

/// How high a full jump goes, and for how many ticks it rises.
fn jump(tuning: &Tuning) -> (Fix, u32) {
    let mut bodies = Bodies::<1>::new();
    let world = &mut bodies.world();
    world.load(&sketch("##").open());
    let mut hero = Character::spawn(world, tuning, Vec2::px(16, 0), 0).unwrap();
    let (mut height, mut ticks) = (Fix::ZERO, 0);
    loop {
        hero.tick(world, tuning, Intent::NONE.jump(ticks == 0));
        if hero.mode() != Mode::Jump {
            return (height, ticks);
        }
        (height, ticks) = (-hero.rect().max.y, ticks + 1);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_jump_is_as_high_and_as_long_as_it_says(height in 16..=96, ticks in 12..=50_u32) {
        let tuning = parse(&format!("[jump]\nheight = {height}\nticks_to_top = {ticks}")).unwrap();
        let (reached, taken) = jump(&tuning);
        prop_assert!(reached >= height && reached - px(height) < 0.02, "{reached}");
        prop_assert_eq!(taken, ticks);
    }

    #[test]
    fn any_value_is_taken_or_refused_with_its_line(
        line in 0..FORMAT_1.lines().count(),
        value in r#"-?[0-9]{1,22}(\.[0-9]+)?|0|inf|"[0-9]/0"|\[\]|\{\}|true|1979-05-27"#,
    ) {
        let mut lines: Vec<_> = FORMAT_1.lines().map(String::from).collect();
        if let Some((key, _)) = lines[line].split_once(" = ") {
            lines[line] = format!("{key} = {value}");
        }
        if let Err(error) = parse(&lines.join("\n")) {
            prop_assert!(error.to_string().starts_with("line "), "{error}");
        }
    }
}
