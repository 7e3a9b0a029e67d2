//! Coming down onto the top of a ladder.

use super::*;

#[test]
fn landing_with_down_held_descends() {
    for mut scene in scenes("..... ..... ..... ##H## ..H.. ..H.. #####") {
        scene.enter(Vec2::px(44, 8));
        let path = scene.hold(Down, 70);
        assert_eq!(path.count(Event::GrabbedLadder), 1);
        assert_eq!((path.end().mode, path.end().rect.feet()), (Mode::Stand, Vec2::px(40, 96)));
    }
}

#[test]
fn where_he_does_not_fit_he_stands() {
    let stout = classic_but(|it| it.size.x = px(18));
    for mut scene in tuned(stout, "..... ..... ..... ##H## ..H.. #####") {
        scene.enter(Vec2::px(42, 8));
        scene.until(Down, |it| it.grounded);
        scene.hold(Down, 20).always(|it| it.mode == Mode::Stand && it.moved == Vec2::ZERO);
    }
}
