//! A loose body on his head never traps him.

use super::*;

const OPEN: &str =
    "......... ......... ......... ......... ......... ......... ....p.... #########";

/// Puts a crate on his head, and waits for it to sleep.
fn load(scene: &mut Scene, side: i32, mass: Fix) {
    let me = scene.now().rect;
    let rect = Rect::standing_at(Vec2::new(me.centre().x.round(), me.min.y), Vec2::px(side, side));
    scene.act(Action::Weight { rect, mass });
    scene.hold(NOTHING, 70);
}

#[test]
fn a_jump_lifts_a_light_one_as_high_as_their_masses_allow() {
    // His mass counts four times, so he keeps 16/17, 4/5 and 2/3 of his speed, and the square of that
    // of his height.
    for (mass, height) in [(ratio(1, 4), 44), (px(1), 32), (px(2), 22)] {
        for mut scene in scenes(OPEN) {
            load(&mut scene, 16, mass);
            let jump = scene.hold(A, 24);
            assert!((jump.height() - px(height)).abs() < 3, "{mass}: {}", jump.height());
            let me = scene.hold(NOTHING, 60).end().rect;
            assert_eq!(scene.props()[0].max.y, me.min.y, "it comes down on his head again");
        }
    }
}

#[test]
fn he_shrugs_off_a_heavy_one() {
    for mut scene in scenes(OPEN) {
        load(&mut scene, 16, px(8));
        assert!(scene.hold(A, 20).height() < 8);
        scene.hold(NOTHING, 60);
        assert_eq!(scene.props()[0].max.y, px(112), "it is on the ground");
        assert_eq!(scene.hold(A, 30).height(), JUMP);
    }
}

#[test]
fn he_jumps_out_of_a_pit_whatever_is_on_him() {
    let shallow = "..... ..... ..... ..... ##p## #####";
    let deep = "..... ..... ..... ..... ##.## ##.## ##p## #####";
    for (pit, side, mass) in [(shallow, 8, ratio(1, 4)), (deep, 16, px(1)), (deep, 12, px(64))] {
        for mut scene in scenes(pit) {
            let bottom = scene.now().feet();
            load(&mut scene, side, mass);
            // A heavy one may take the first jump, to be thrown out.
            let mut jump = || (scene.hold(A, 30).height(), scene.hold(NOTHING, 60)).0;
            let height = if mass > 2 { jump().max(jump()) } else { jump() };
            assert!(height >= bottom - px(64), "{height} under {mass}");
        }
    }
}

#[test]
fn he_stands_up_under_one_that_followed_him_down() {
    for mut scene in scenes("... ... #.# #p# ###") {
        scene.hold(Down | A, 3);
        let me = scene.now().rect;
        scene.act(Action::Crate(Rect::px(16, me.min.y.to_num::<i32>() - 16, 16, 16)));
        scene.until(NOTHING, |it| it.mode == Mode::Stand);
        let me = scene.hold(NOTHING, 60).end().rect;
        assert_eq!((me.height(), scene.props()[0].max.y), (px(22), me.min.y));
    }
}

#[test]
fn he_climbs_a_ladder_under_one() {
    for mut scene in scenes(".... .... .... #H## .H.. .H.. .H.. ####") {
        scene.enter(Vec2::px(24, 112));
        load(&mut scene, 12, px(1));
        assert_eq!(scene.until(Up, |it| it.grounded && it.feet() < 112).end().feet(), px(48));
    }
}

#[test]
fn he_comes_out_of_one_that_he_is_spawned_in() {
    for mut scene in scenes("... ... ... #c# ###") {
        scene.enter(Vec2::px(24, 64));
        let path = scene.hold(NOTHING, 30);
        path.always(|it| it.moved.y.abs() <= 3);
        assert_eq!((path.end().feet(), path.end().grounded), (scene.props()[0].min.y, true));
    }
}
