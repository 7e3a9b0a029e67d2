//! Being hit.

use super::*;

#[test]
fn it_goes_opposite_to_his_facing_and_then_he_blinks() {
    for (button, dx) in [(Right, -0.5), (Left, 0.5)] {
        for mut scene in scenes("....... ...p... #######") {
            scene.tap(button);
            scene.act(Action::Hurt);
            scene.hold(Right | A, 32).always(|it| it.mode == Mode::Hurt && it.moved.x == dx);
            for _ in 0..59 {
                assert_eq!(scene.tap(NOTHING).moved, Vec2::ZERO);
                assert!(scene.ask(|hero, _| hero.is_blinking()));
                assert_eq!(scene.act(Action::Hurt).mode, Mode::Stand);
            }
            scene.tap(NOTHING);
            assert_eq!(scene.act(Action::Hurt).mode, Mode::Hurt);
        }
    }
}

#[test]
fn it_stops_at_walls() {
    for mut scene in scenes("#... #p.. ####") {
        scene.act(Action::Hurt);
        let end = scene.hold(NOTHING, 32).always(|it| it.mode == Mode::Hurt).end();
        assert_eq!(end.rect.min.x, 16);
    }
}

#[test]
fn it_takes_him_off_a_ladder() {
    for mut scene in scenes("..H. ..H. ..H. ..H. ..H. ####") {
        scene.enter(Vec2::px(40, 80));
        scene.hold(Up, 30);
        scene.act(Action::Hurt);
        let end = scene.hold(Up, 32).always(|it| it.mode == Mode::Hurt).end();
        assert_eq!(end.rect.feet(), Vec2::px(24, 80));
    }
}
