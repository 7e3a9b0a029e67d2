//! Lifts catch him, carry him, scrape him off and crush him.

use super::*;

fn shaft() -> String {
    "..... ".repeat(60)
}

#[test]
fn falling_at_full_speed_lands_on_one_that_rises_fast() {
    for one_way in [false, true] {
        for mut scene in scenes(&shaft()) {
            let rect = Rect::px(16, 800, 48, 4);
            scene.act(Action::Lift { rect, travel: Vec2::px(0, -700), speed: px(4), one_way });
            scene.enter(Vec2::new(px(40), px(100) + 11 * scene.offset));
            let fall = scene.until(NOTHING, |it| it.grounded);
            assert_eq!(fall[fall.len() - 2].moved.y, 7);
            assert_eq!(fall.end().feet(), scene.props()[0].min.y);

            scene.act(Action::Hurt);
            scene.hold(NOTHING, 40).always(|it| it.grounded && it.moved.y == -4);
        }
    }
}

#[test]
fn one_that_descends_keeps_him_grounded() {
    for mut scene in scenes(&shaft()) {
        scene.lift(Rect::px(0, 64, 80, 8), (0, 800), px(6));
        scene.enter(Vec2::px(10, 64));
        scene.hold(Right, 40).always(|it| it.grounded && it.moved == Vec2::new(WALK, px(6)));
        assert!(scene.tap(A).events.has(Event::Jumped));
    }
}

#[test]
fn a_wall_scrapes_him_off() {
    for mut scene in scenes("........ ....#### ....#### ........ ........ ########") {
        scene.lift(Rect::px(0, 48, 32, 8), (90, 0), px(1));
        scene.enter(Vec2::px(16, 48));
        let end = scene.hold(NOTHING, 90).always(|it| it.rect.max.x <= 64).end();
        assert_eq!((end.rect.max.x, end.feet(), end.mode), (px(64), px(80), Mode::Stand));
    }
}

#[test]
fn a_ceiling_crushes_him() {
    for mut scene in scenes("#### .... .... .... .... ....") {
        scene.lift(Rect::px(8, 80, 48, 8), (0, -60), px(2));
        scene.enter(Vec2::px(32, 80));
        let path = scene.hold(NOTHING, 30);
        assert_eq!(path.always(|it| it.rect.min.y >= 16).count(Event::Crushed), 1);
        assert_eq!(path.end().mode, Mode::Dead);
    }
}

#[test]
fn a_ceiling_only_pushes_him_through_one_that_is_one_way() {
    for mut scene in scenes("#### .... .... .... .... .... ####") {
        let rect = Rect::px(8, 80, 48, 8);
        scene.act(Action::Lift { rect, travel: Vec2::px(0, -60), speed: px(2), one_way: true });
        scene.enter(Vec2::px(32, 80));
        let end = scene.hold(NOTHING, 50).always(|it| it.rect.min.y >= 16).end();
        assert_eq!((end.mode, end.feet()), (Mode::Stand, px(96)));
    }
}

#[test]
fn the_corner_of_a_ceiling_moves_him_aside() {
    for mut scene in scenes("..## ..## .... .... .... ....") {
        scene.lift(Rect::px(0, 80, 31, 8), (0, -50), px(2));
        scene.enter(Vec2::px(27, 80));
        let end = scene.hold(NOTHING, 25).end();
        assert_eq!((end.mode, end.rect.max), (Mode::Stand, Vec2::px(32, 30)));
    }
}

#[test]
fn a_piston_pushes_him_along_and_then_crushes_him() {
    for mut scene in scenes("......# ..p...# #######") {
        scene.lift(Rect::px(0, 0, 16, 32), (78, 0), px(2));
        let path = scene.until(NOTHING, |it| it.events.has(Event::Crushed));
        assert_eq!(path[20].moved.x, 2);
        assert_eq!(path.always(|it| it.rect.max.x <= 96).len(), 34);
    }
}

#[test]
fn one_from_above_crushes_him_against_the_floor() {
    for mut scene in scenes("..... ..... ..... ..p.. #####") {
        scene.lift(Rect::px(16, 0, 48, 16), (0, 46), px(2));
        let path = scene.until(NOTHING, |it| it.events.has(Event::Crushed));
        assert_eq!(path.always(|it| it.feet() == 64).len(), 14);
    }
}
