//! Picking a body up, carrying it, throwing it, and pulling one.

use destructure_engine::character::HoldError;

use super::*;

fn carried(scene: &mut Scene) -> bool {
    scene.ask(|hero, _| hero.carried().is_some())
}

/// Walks up to the first crate, and picks it up.
fn fetch(scene: &mut Scene) {
    scene.until(Right, |it| it.mode == Mode::Push);
    scene.act(Action::PickUp);
    scene.hold(NOTHING, 15);
}

#[test]
fn it_stays_over_his_head_as_he_walks_and_jumps() {
    for mut scene in scenes(&format!("{}pc.......... ############", "............ ".repeat(6))) {
        fetch(&mut scene);
        for buttons in
            [[Right.into(); 20], [Right | A; 20], [Left.into(); 20], [Left.into(); 20]].concat()
        {
            let (me, load) = (scene.tap(buttons).rect, scene.props()[0]);
            let astray = load.feet() - Vec2::new(me.centre().x, me.min.y);
            assert!(astray.x.abs() < 0.1 && astray.y.abs() < 0.1, "{astray:?}");
        }
        assert!(carried(&mut scene));
    }
}

#[test]
fn a_wall_that_stops_it_stops_him() {
    for mut scene in scenes("....... .....## ....... pc..... #######") {
        fetch(&mut scene);
        let end = scene.hold(Right, 90).end();
        assert_eq!((scene.props()[0].max.x.round(), end.rect.max.x.round()), (px(80), px(79)));
        assert!(carried(&mut scene) && scene.props()[0].width() > 15.9);
    }
}

#[test]
fn a_ceiling_that_stops_it_ends_his_jump() {
    for mut scene in scenes("#### .... .... pc.. ####") {
        fetch(&mut scene);
        let jump = scene.hold(A, 30);
        assert_eq!((jump.height().round(), jump.count(Event::HitCeiling)), (px(10), 1));
    }
}

#[test]
fn it_knocks_another_off_a_shelf() {
    for mut scene in
        scenes(".......... .......... .....c.... .....=.... .......... pc........ ##########")
    {
        let shelved = scene.props()[0];
        fetch(&mut scene);
        scene.hold(Right, 34);
        scene.hold(Right | A, 40);
        assert!(
            scene.props()[0].min.x > shelved.min.x + px(4)
                || scene.props()[0].min.y != shelved.min.y
        );
    }
}

#[test]
fn a_thrown_one_flies_as_any_body_does() {
    for mut scene in
        scenes(&format!("{}pc.............. ################", "................ ".repeat(4)))
    {
        fetch(&mut scene);
        let from = scene.props()[0].min;
        scene.act(Action::Throw(Vec2::px(3, -2)));
        scene.hold(NOTHING, 16);
        // 16 ticks of gravity take back 34 px.
        let flown = scene.props()[0].min - from;
        assert_eq!((flown.x.round(), flown.y.round()), (px(48), px(2)));
        assert!(!carried(&mut scene));
    }
}

#[test]
fn he_drops_it_when_he_is_hurt() {
    for mut scene in scenes("....... ....... ....... ...pc.. #######") {
        fetch(&mut scene);
        scene.act(Action::Hurt);
        assert_eq!(scene.hold(NOTHING, 90).count(Event::LetGo), 1);
        assert_eq!(scene.ask(|hero, world| (hero.is_holding(), world.links().count())), (false, 0));
        assert_eq!(scene.props()[0].max.y, px(64));
    }
}

#[test]
fn what_he_cannot_take_says_why() {
    for mut scene in scenes("....... ....... p....c. #######").step_by(64) {
        let me = scene.now().rect;
        let rect = Rect::new(Vec2::new(me.max.x, px(32)), Vec2::px(16, 16));
        scene.act(Action::Weight { rect, mass: px(5) });
        scene.ask(|hero, world| {
            let loose = Vec::from_iter(
                world.bodies().filter(|it| it.kind() == BodyKind::Dynamic).map(|it| it.id()),
            );
            assert_eq!(hero.pick_up(world, loose[0]), Err(HoldError::TooFar));
            assert_eq!(hero.pick_up(world, loose[1]), Err(HoldError::TooHeavy));
            assert_eq!(hero.pick_up(world, hero.body()), Err(HoldError::Unavailable));
            assert_eq!(hero.pull(world, loose[1]), Ok(()));
            assert_eq!(hero.pull(world, loose[1]), Err(HoldError::Busy));
        });
    }
}

#[test]
fn he_pulls_one_out_of_a_corner_and_lets_go() {
    for mut scene in scenes("......# ....pc# #######") {
        scene.hold(Right, 10);
        scene.act(Action::Pull);
        scene.hold(Left, 40).always(|it| {
            (it.mode, it.facing, it.moved.x)
                == (Mode::Pull, Facing::Right, -Tuning::CLASSIC.push_speed)
        });
        assert_eq!((scene.now().rect.max.x, scene.props()[0].min.x), (px(50), px(50)));
        scene.act(Action::LetGo);
        assert_eq!(scene.hold(Left, 10).end().mode, Mode::Walk);
        assert_eq!(scene.props()[0].min.x, px(50));
    }
}

#[test]
fn one_that_is_stuck_holds_him_back_until_he_jumps() {
    for mut scene in scenes("......... ......... ......... .....p... #########") {
        scene.act(Action::Crate(Rect::px(96, 16, 16, 48)));
        scene.act(Action::Tiles(Rect::px(88, 16, 8, 8), Tile::SOLID));
        scene.hold(Right, 10);
        scene.act(Action::Pull);
        assert!(scene.hold(Left, 40).end().rect.max.x > 92);
        assert_eq!(scene.hold(Left | A, 5).count(Event::LetGo), 1);
    }
}
