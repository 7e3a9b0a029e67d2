//! Pushing crates, standing on them and riding them.

use super::*;

#[test]
fn pushing_two_into_a_wall_stops_the_chain() {
    for mut scene in scenes("......# pc.c..# #######") {
        for _ in 0..120 {
            scene.tap(Right);
            assert!(scene.props().iter().all(|it| it.max.x <= 96));
        }
        let end = scene.hold(Right, 30).always(|it| it.moved == Vec2::ZERO).end();
        let lefts: Vec<_> = scene.props().iter().map(|it| it.min.x.round()).collect();
        assert_eq!((end.rect.max.x.round(), lefts), (px(64), vec![px(64), px(80)]));
    }
}

#[test]
fn he_pushes_one_up_a_slope_without_a_pause() {
    let steep = "............ ......../### ......./#### pc..../##### ############";
    let shallow = "............ ............ ......12#### pc..12###### ############";
    for mut scene in scenes(steep).chain(scenes(shallow)) {
        scene.until(Right, |it| it.mode == Mode::Push);
        scene.tap(Right);
        let path = scene.until(Right, |it| it.rect.max.x >= 160);
        path.always(|it| it.mode == Mode::Push && it.moved.x > 0.5);
    }
}

#[test]
fn a_ball_rolls_ahead_of_him_as_steadily_as_a_crate_slides() {
    for tuning in [Tuning::CLASSIC, Tuning::MODERN] {
        let speed = tuning.push_speed;
        for mut scene in tuned(tuning, ".............. po............ ##############") {
            scene.until(Right, |it| it.mode == Mode::Push);
            scene.hold(Right, 6).always(|it| it.mode == Mode::Push);
            let path = scene.hold(Right, 120);
            path.always(|it| it.mode == Mode::Push && (it.moved.x - speed).abs() < 0.02);
        }
    }
}

#[test]
fn on_a_stack_of_five_he_rests_and_jumps_as_from_the_ground() {
    for mut scene in scenes(".p. ... ... .c. .c. .c. .c. .c. ###") {
        scene.hold(NOTHING, 150);
        let rest = scene.hold(NOTHING, 20).always(|it| it.grounded && it.moved == Vec2::ZERO).end();
        assert_eq!(rest.feet(), scene.props()[0].min.y);
        assert_eq!(scene.hold(A, 30).height(), JUMP);
    }
}

#[test]
fn he_rides_one_that_rides_a_lift() {
    for mut scene in scenes(&"............ ".repeat(12)) {
        scene.lift(Rect::px(16, 160, 48, 8), (60, -80), px(3));
        scene.act(Action::Crate(Rect::px(32, 144, 16, 16)));
        scene.enter(Vec2::px(40, 144));
        for _ in 0..250 {
            let (hero, top) = (scene.tap(NOTHING), scene.props()[1]);
            let astray = hero.rect.feet() - Vec2::new(top.centre().x, top.min.y);
            assert!(hero.grounded && astray.x.abs() < 2 && astray.y == 0, "{astray:?}");
        }
    }
}

#[test]
fn he_walks_along_a_row_of_them() {
    for mut scene in scenes("........ p....... #cccccc# ########") {
        scene.hold(NOTHING, 30);
        scene.hold(Right, 85).always(|it| it.grounded && it.moved.x == WALK);
    }
}

#[test]
fn he_walks_out_from_under_one_that_fell_on_him() {
    for mut scene in scenes(".c.... ...... ...... ...... .p.... ######") {
        scene.hold(NOTHING, 60).always(|it| it.moved == Vec2::ZERO);
        let end = scene.hold(Right, 30).always(|it| it.moved.x > 0 && it.grounded).end();
        assert!(scene.props()[0].max.x < end.rect.min.x);
    }
}

#[test]
fn a_belt_does_not_let_him_flatten_a_row() {
    for mut scene in scenes(".......# p.cccc.# >>>>>>>#") {
        scene.hold(NOTHING, 400);
        let (me, props) = (scene.now().rect, scene.props());
        assert!(props.iter().all(|it| it.width() > 13.5), "{props:?}");
        assert!(me.max.x <= props[0].min.x + ratio(1, 2));
    }
}

#[test]
fn a_lift_does_not_press_him_through_one() {
    for mut scene in scenes("..... ..... ..... ..p.. ..c.. #####") {
        scene.lift(Rect::px(0, 24, 80, 8), (0, 40), px(1));
        let path = scene.hold(NOTHING, 60);
        path.always(|it| it.feet() <= 65);
        assert_eq!(path.count(Event::Crushed), 1);
    }
}

#[test]
fn a_lift_pushes_him_and_one_that_has_room() {
    for mut scene in scenes(".......... ..pc...... ##########") {
        scene.lift(Rect::px(16, 8, 16, 24), (60, 0), px(2));
        let end = scene.hold(NOTHING, 30).always(|it| it.mode != Mode::Dead).end();
        assert!(end.rect.min.x >= 92 && scene.props()[0].min.x >= end.rect.max.x - px(1));
    }
}

#[test]
fn balls_that_he_has_held_in_each_other_part_when_he_leaves() {
    for mut scene in scenes("#......... #......... ##########") {
        scene.enter(Vec2::px(50, 32));
        scene.act(Action::Ball(Rect::px(16, 16, 16, 16)));
        scene.act(Action::Ball(Rect::px(27, 16, 16, 16)));
        scene.hold(Left, 150);
        scene.hold(Right, 60);
        let gap = scene.props()[1].centre() - scene.props()[0].centre();
        assert!(gap.x.abs().max(gap.y.abs()) > 15, "{gap:?}");
    }
}
