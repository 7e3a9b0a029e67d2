//! Fades, flashes, blending, and for how long a picture is hidden.

use destructure_engine::assets::{LevelId, PictureId};
use destructure_engine::math::ratio;
use destructure_engine::video::Colour;
use destructure_pack::Image;
use destructure_pack::platform::picture::{Layer, Picture};
use destructure_rom_tests::scenery::*;
use destructure_rom_tests::tour::Step;

use crate::viewer::Viewer;

const RED: u32 = 0xff_0000;

fn load(name: &str) -> Step {
    Step::Load(LevelId::named(name))
}

/// Red all over, and then with this opacity a blue foreground.
fn plain(foreground: u8) -> Picture {
    let art = [[255, 0, 0, 255], [0, 0, 255, 255]]
        .map(|it| still(Image { width: 1, height: 1, pixels: vec![it] }));
    let all_over = |art| Layer { repeat: [true; 2], ..layer(4, vec![placed(art, 0, 0)]) };
    let layers = vec![all_over(0), Layer { foreground: true, opacity: foreground, ..all_over(1) }];
    Picture {
        width: 480,
        height: 160,
        backdrop: None,
        art: art.into(),
        layers,
        ..Picture::default()
    }
}

/// A viewer whose next tick takes `step`.
fn about_to(step: Step, picture: &Picture) -> Viewer {
    let script = [load("level"), Step::Go([0, 0], 40), step];
    let mut viewer = Viewer::new(pack(&[("level", picture)], &script).open());
    viewer.run(40);
    viewer
}

fn next_pixels<const N: usize>(viewer: &mut Viewer) -> [u32; N] {
    [(); N].map(|()| viewer.run(1).corner_pixel())
}

#[test]
fn a_level_is_hidden_and_then_fades_in_over_15_ticks() {
    let mut viewer = Viewer::new(pack(&[("level", &plain(0))], &[load("level")]).open());
    assert_eq!(viewer.run(1).corner_pixel(), 0);
    assert_eq!(1 + viewer.hidden_ticks(), 16);
    let reds = [[viewer.corner_pixel()].as_slice(), &next_pixels::<14>(&mut viewer)].concat();
    assert!(reds[0] > 0 && reds.is_sorted_by(|a, b| a < b), "{reds:06x?}");
    assert_eq!(reds[14], RED);
    assert!(!viewer.simulation.screen().is_fading());
}

#[test]
fn a_picture_that_is_slow_to_load_appears_late_and_fades_in_as_any_other() {
    let mut viewer =
        Viewer::new(pack(&[("level", &mural([480, 320], 15))], &[load("level")]).open());
    assert!(viewer.run(16).simulation.screen().is_hidden());
    assert!(!viewer.run(1).simulation.screen().is_hidden());
    assert!(viewer.hidden_ticks() > 2);
    let brightness = |viewer: &Viewer| {
        viewer.picture().pixels().iter().flat_map(|it| it.to_le_bytes()).map(u32::from).sum()
    };
    let mut seen: Vec<u32> = vec![brightness(&viewer)];
    seen.extend((0..15).map(|_| brightness(viewer.run(1))));
    assert!(seen[..15].is_sorted_by(|a, b| a < b) && seen[14] == seen[15], "{seen:?}");
}

#[test]
fn a_fade_reaches_its_colour_on_time_and_stays() {
    let mut viewer = about_to(Step::FadeTo(Colour::rgb(0, 255, 0), 2), &plain(0));
    assert_eq!(next_pixels(&mut viewer), [0x7b_7b00]);
    assert!(!viewer.simulation.screen().is_faded_out());
    assert_eq!(next_pixels(&mut viewer), [0x00_ff00; 2]);
    assert!(viewer.simulation.screen().is_faded_out());
}

#[test]
fn a_flash_starts_whole_and_leaves_the_palettes_as_they_were() {
    let mut viewer = about_to(Step::Flash(Colour::WHITE, 2), &plain(0));
    assert_eq!(next_pixels(&mut viewer), [0xff_ffff, 0xf7_7b7b, RED]);
}

#[test]
fn a_foreground_blends_as_it_was_drawn_and_as_the_game_says() {
    for (drawn, given, before, after) in
        [(255, ratio(1, 4), 0x00_00ff, 0xbf_003f), (128, ratio(0, 1), 0x7f_007f, RED)]
    {
        let mut viewer = about_to(Step::SeeThrough(given), &plain(drawn));
        assert_eq!([viewer.corner_pixel(), viewer.run(1).corner_pixel()], [before, after]);
    }
}

#[test]
fn a_cut_hides_the_picture_only_if_it_is_too_much_for_one_frame() {
    assert_eq!(about_to(Step::Cut([300, 80]), &plain(0)).hidden_ticks(), 0);
    let mut viewer = about_to(Step::Cut([1500, 500]), &layered([2048, 768]));
    assert_eq!(viewer.run(1).corner_pixel(), 0);
    assert!((2..16).contains(&viewer.hidden_ticks()));
}

#[test]
fn a_short_cut_does_not_show_a_long_one_that_is_still_loading() {
    let (far, near) = (Step::Cut([1500, 500]), Step::Cut([1520, 500]));
    let script = [load("level"), Step::Go([0, 0], 60), far, Step::Go([0, 0], 1), near];
    let mut viewer = Viewer::new(pack(&[("level", &layered([2048, 768]))], &script).open());
    viewer.spare = 0;
    assert!(viewer.run(62).renderer.is_hidden());
    assert_eq!(viewer.run(40).renderer.cache().late(), 0);
}

#[test]
fn a_camera_that_cuts_on_every_tick_is_not_hidden_for_good() {
    let mut script = vec![load("level"), Step::Go([0, 0], 40), Step::Cut([360, 80])];
    script.extend(
        (0..30).flat_map(|tick| [Step::Go([0, 0], 1), Step::Cut([340 + tick % 2 * 20, 80])]),
    );
    let mut viewer = Viewer::new(pack(&[("level", &plain(0))], &script).open());
    assert!(viewer.run(41).simulation.screen().is_hidden());
    assert!(!viewer.run(8).simulation.screen().is_hidden());
    assert_eq!(viewer.corner_pixel(), RED);
}

#[test]
fn hidden_ticks_are_enough_with_no_time_to_spare() {
    for (name, picture) in race_tracks() {
        let script = [load("level"), Step::Go([0, 0], 60), Step::Cut([1500, 500])];
        let mut viewer = Viewer::new(pack(&[("level", &picture)], &script).open());
        viewer.spare = 0;
        assert_eq!(viewer.run(120).renderer.cache().late(), 0, "{name}");
    }
}

#[test]
fn a_preloaded_level_appears_sooner_and_a_restarted_one_too() {
    let (first, second) = (plain(0), mural([240, 160], 15));
    let hidden_after = |before: Step| {
        let script = [load("first"), before, Step::Go([0, 0], 200), load("second")];
        let mut viewer =
            Viewer::new(pack(&[("first", &first), ("second", &second)], &script).open());
        let ticks = viewer.run(200).hidden_ticks();
        assert_eq!(viewer.renderer.cache().late(), 0);
        ticks
    };
    let cold = hidden_after(Step::Shake(1));
    assert!(hidden_after(Step::Preload(PictureId::named("second"))) * 2 < cold);
    assert!(hidden_after(load("second")) * 2 < cold);
}

#[test]
fn what_goes_unused_for_300_ticks_is_released_unless_it_is_pinned() {
    let (level, other) = (plain(0), mural([240, 160], 15));
    let pin = |pinned| Step::Pin(PictureId::named("other"), pinned);
    let script =
        [load("level"), Step::Go([0, 0], 400), pin(true), Step::Go([0, 0], 1000), pin(false)];
    let mut viewer = Viewer::new(pack(&[("level", &level), ("other", &other)], &script).open());
    let mut used_after = |ticks| viewer.run(ticks).renderer.cache().bytes_used();
    let (early, settled) = (used_after(295), used_after(105));
    assert!(settled < early);
    assert_eq!(used_after(1000) - settled, (601 * 32_usize).next_multiple_of(256));
    assert!(used_after(295) > settled);
    assert_eq!(used_after(105), settled);
}
