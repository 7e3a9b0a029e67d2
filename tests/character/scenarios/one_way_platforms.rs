//! Dropping through a platform.

use super::*;

#[test]
fn dropping_takes_only_him_through_only_that_one() {
    for mut scene in scenes("..... .p.c. ===== ===== ..... #####") {
        scene.hold(NOTHING, 30);
        let before = scene.props();
        let path = scene.hold(Down | A, 60);
        assert_eq!((path.count(Event::Dropped), path.end().feet()), (1, px(48)));
        assert_eq!(scene.props(), before);
    }
}

#[test]
fn one_that_sinks_does_not_catch_him_again() {
    for mut scene in scenes(&"..... ".repeat(30)) {
        let rect = Rect::px(16, 32, 48, 4);
        scene.act(Action::Lift { rect, travel: Vec2::px(0, 400), speed: px(2), one_way: true });
        scene.enter(Vec2::px(40, 32));
        let end = scene.hold(Down | A, 40).always(|it| !it.grounded).end();
        assert!(end.feet() > scene.props()[0].max.y);
    }
}

#[test]
fn half_on_solid_ground_he_slides_instead() {
    for mut scene in scenes("........ ........ ==######") {
        scene.enter(Vec2::px(28, 32));
        assert_eq!(scene.tap(Down | A).mode, Mode::Slide);
    }
}
