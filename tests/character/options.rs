//! The moves that a tuning turns on.

use super::scene::*;

const FLAT: &str = "................ ................ .p.............. ################";
const DASH: Fix = ratio(885, 256);

fn jumps(snapshot: Snapshot) -> bool {
    snapshot.events.has(Event::Jumped)
}

#[test]
fn classic_has_none_of_them() {
    for mut scene in scenes("......# ......# .p....# ###...# ......# ......# #######") {
        assert_eq!(scene.tap(R).moved, Vec2::ZERO);
        scene.until(Right, |it| !it.grounded);
        assert!(!jumps(scene.tap(Right | A)));
    }
}

#[test]
fn a_dash_lasts_its_time_and_a_jump_keeps_its_speed() {
    for mut scene in tuned(Tuning::X, FLAT) {
        scene.hold(R, 33).always(|it| it.mode == Mode::Dash && it.moved.x == DASH);
        assert_eq!(scene.tap(NOTHING).moved.x, 0);
        scene.tap(Left | R);
        scene.hold(Left | A, 10).always(|it| it.moved.x == -DASH);
        scene.until(NOTHING, |it| it.grounded);
        assert_eq!(scene.tap(Left).moved.x, -ratio(376, 256));
    }
}

#[test]
fn he_slips_down_a_wall_and_climbs_it_by_jumping() {
    for mut scene in tuned(Tuning::X, &"...# ".repeat(40)) {
        scene.enter(Vec2::px(36, 300));
        scene.hold(Right, 20);
        scene.hold(Right, 10).always(|it| it.mode == Mode::WallSlide && it.moved.y == 2);
        let start = scene.now().feet();
        for _ in 0..3 {
            let kick = scene.hold(Right | A, 22);
            assert!(kick[0].events.has(Event::WallJumped) && kick[6].moved.x == -1.5);
            scene.tap(Right);
        }
        assert!(start - scene.now().feet() > 170);
    }
}

#[test]
fn a_double_jump_is_one_more_until_he_lands() {
    for mut scene in tuned(classic_but(|it| it.air_jumps = 1), FLAT) {
        for _ in 0..2 {
            let tries = [(); 3].map(|()| (jumps(scene.hold(A, 10)[0]), scene.tap(NOTHING)).0);
            assert_eq!(tries, [true, true, false]);
            scene.until(NOTHING, |it| it.grounded);
        }
    }
}

#[test]
fn coyote_time_forgives_six_ticks() {
    for (late, forgiven) in [(6, true), (7, false)] {
        for mut scene in tuned(Tuning::MODERN, "..... .p... ##... ..... .....") {
            scene.until(Right, |it| !it.grounded);
            scene.hold(Right, late - 1);
            assert_eq!(jumps(scene.tap(A)), forgiven);
            scene.tap(NOTHING);
            assert!(!jumps(scene.tap(A)));
        }
    }
}

#[test]
fn the_jump_buffer_forgives_five_ticks() {
    for (early, forgiven) in [(5, 1), (6, 0)] {
        for mut scene in tuned(Tuning::MODERN, FLAT) {
            scene.enter(Vec2::px(24, 0));
            let fall = scene.until(NOTHING, |it| it.grounded).len();
            scene.enter(Vec2::px(24, 0));
            scene.hold(NOTHING, fall - early);
            assert_eq!(scene.hold(A, 12).count(Event::Jumped), forgiven);
        }
    }
}

#[test]
fn corner_correction_forgives_four_pixels() {
    for (x, bumps) in [(28, 0), (30, 1)] {
        for mut scene in tuned(Tuning::MODERN, ".... ..## .... .... .... ####") {
            scene.enter(Vec2::px(x, 80));
            let path = scene.hold(A, 20);
            assert_eq!(path.count(Event::HitCeiling), bumps);
            assert_eq!(path.end().rect.max.x == 32, bumps == 0);
        }
    }
}

#[test]
fn modern_takes_six_ticks_to_start_and_four_to_stop() {
    for mut scene in tuned(Tuning::MODERN, FLAT) {
        assert_eq!(scene.until(Right, |it| it.moved.x == 1.5).len(), 6);
        assert_eq!(scene.until(NOTHING, |it| it.moved.x == 0).len(), 4);
    }
}

#[test]
fn modern_jumps_off_a_ladder() {
    for mut scene in tuned(Tuning::MODERN, ".H. .H. .H. .H. ###") {
        scene.enter(Vec2::px(24, 64));
        scene.hold(Up, 5);
        assert_eq!(scene.hold(A, 25).height(), 52.5);
    }
}
