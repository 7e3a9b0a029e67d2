//! The moves that every preset has.

use super::scene::*;

const FLAT: &str = "............ ............ .p.......... ############";
const LADDER: &str = "..... ..... ##H## ..H.. ..H.. ..H.. #####";

#[test]
fn a_classic_jump_clears_three_tiles_and_not_three_and_a_half() {
    for (top, end) in [(32, 32), (24, 80)] {
        for mut scene in scenes("...... ...... ...... ...... .p.... ######") {
            scene.act(Action::Tiles(Rect::px(32, top, 64, 80 - top), Tile::SOLID));
            let path = scene.hold(Right | A, 45);
            assert_eq!((path.height(), path.end().feet()), (Fix::lit("50.390625"), px(end)));
            assert_eq!(path.iter().filter(|it| it.mode == Mode::Jump).count(), 20);
        }
    }
}

#[test]
fn letting_go_cuts_a_jump_short_and_holding_does_not_jump_again() {
    for mut scene in scenes(FLAT) {
        assert_eq!(scene.hold(A, 4).height(), 4 * ratio(1253, 256) - ratio(6, 4));
        assert_eq!(scene.hold(NOTHING, 20).height(), 0);
        let held = scene.hold(A, 90);
        assert_eq!((held.count(Event::Jumped), held.count(Event::Landed)), (1, 1));
    }
}

#[test]
fn he_falls_into_a_shaft_one_tile_wide() {
    for mut scene in scenes("..... p.... ##.## ##.## #####") {
        assert_eq!(scene.hold(Right, 60).end().feet(), 64);
    }
}

#[test]
fn a_slide_covers_fifty_pixels_unless_he_turns_or_jumps() {
    for mut scene in scenes(FLAT) {
        scene.hold(Down | A, 20).always(|it| it.mode == Mode::Slide && it.moved.x == 2.5);
        let after = scene.tap(NOTHING);
        assert_eq!((after.mode, after.moved.x, after.rect.height()), (Mode::Stand, px(0), px(22)));

        scene.hold(Down | A, 3);
        assert_eq!(scene.tap(Left).mode, Mode::Walk);
        scene.hold(Down | A, 3);
        scene.tap(NOTHING);
        assert_eq!(scene.tap(A).mode, Mode::Jump);
    }
}

#[test]
fn he_climbs_the_middle_of_a_ladder_and_steps_off_its_top() {
    for mut scene in scenes(LADDER) {
        scene.enter(Vec2::px(34, 96));
        assert!(scene.tap(Up).events.has(Event::GrabbedLadder));
        scene.hold(Up | Right, 49).always(|it| it.mode == Mode::Climb && it.moved.y == -WALK);
        let top = scene.hold(Up, 10).always(|it| it.mode == Mode::Stand).end();
        assert_eq!(top.rect.feet(), Vec2::px(40, 32));
    }
}

#[test]
fn he_catches_a_ladder_in_the_air_hangs_there_and_lets_go() {
    for mut scene in scenes(LADDER) {
        scene.enter(Vec2::px(40, 96));
        scene.hold(A, 6);
        scene.tap(Up);
        scene.hold(NOTHING, 10).always(|it| it.mode == Mode::Climb && it.moved == Vec2::ZERO);
        assert_eq!(scene.hold(Up | A, 8).always(|it| it.mode == Mode::Fall).height(), 0);
    }
}

#[test]
fn he_falls_off_the_foot_of_a_hanging_ladder() {
    for mut scene in scenes("... .p. #H# .H. ... ... ... ###") {
        let path = scene.until(Down, |it| it.mode == Mode::Fall);
        assert!(path.end().rect.min.y >= 64 && path.end().rect.min.y < 66);
    }
}

#[test]
fn a_shot_from_a_ladder_turns_him_and_holds_him_still() {
    for mut scene in scenes(LADDER) {
        scene.enter(Vec2::px(40, 96));
        scene.hold(Up, 5);
        let path = scene.hold(Up | Left | B, 17);
        path.always(|it| it.moved == Vec2::ZERO && it.facing == Facing::Left);
        assert_eq!((path.count(Event::Shot), scene.tap(Up).moved.y), (1, -WALK));
    }
}

#[test]
fn he_shoots_as_fast_as_he_reloads_and_not_in_a_slide() {
    for mut scene in tuned(classic_but(|it| it.reload_ticks = 4), FLAT) {
        let mut mash = |also: Buttons| {
            let fired = |it: &Snapshot| it.events.has(Event::Shot);
            (0..8).flat_map(|_| [scene.tap(also | B), scene.tap(also)]).filter(fired).count()
        };
        assert_eq!((mash(NOTHING), mash(Down | A)), (4, 0));
    }
}

#[test]
fn the_sides_are_walls_and_the_bottom_kills() {
    for mut scene in scenes(".... .p.. ##..") {
        assert_eq!(scene.hold(Left | A, 50).end().rect.min.x, 0);
        let path = scene.hold(Right, 80);
        assert_eq!((path.count(Event::FellOut), path.count(Event::Died)), (1, 1));
        scene.hold(Left | A, 5).always(|it| it.mode == Mode::Dead && it.moved == Vec2::ZERO);
        assert_eq!(scene.enter(Vec2::px(16, 32)).mode, Mode::Stand);
    }
}

#[test]
fn a_launch_is_not_cut_short_by_the_jump_button() {
    for mut scene in scenes(FLAT) {
        scene.act(Action::Launch(Vec2::px(0, -6)));
        assert_eq!(scene.hold(NOTHING, 40).height(), 75);
    }
}

#[test]
fn a_move_of_the_games_own_meets_walls_and_yields_to_a_hit() {
    for mut scene in scenes(".....# .....# .p...# ######") {
        scene.hold(A, 3);
        let path = scene.repeat(Action::Drive(Vec2::px(5, 0)), 15);
        path.always(|it| it.mode == Mode::Custom && it.moved.y == 0);
        assert_eq!((path.count(Event::HitWall), path.end().rect.max.x), (1, px(80)));
        scene.act(Action::Hurt);
        assert_eq!(scene.act(Action::Drive(Vec2::px(5, 0))).moved.x, -0.5);
    }
}
