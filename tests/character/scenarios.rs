//! Eleven things that have gone wrong in other engines.

use super::scene::*;

/// The height of a classic jump.
const JUMP: Fix = Fix::lit("50.390625");

mod seams {
    use super::*;

    #[test]
    fn walking_keeps_its_speed() {
        for mut scene in scenes("............ p........... ##=#H%#==###") {
            scene.hold(Right, 120).always(|it| it.moved == Vec2::new(WALK, px(0)) && it.grounded);
        }
    }

    #[test]
    fn pushing_a_crate_keeps_its_speed() {
        for mut scene in scenes("............ pc.......... ####%#==####") {
            scene.until(Right, |it| it.mode == Mode::Push);
            scene.tap(Right);
            let steady = Vec2::new(ratio(3, 4), px(0));
            scene.hold(Right, 150).always(|it| it.moved == steady && it.mode == Mode::Push);
        }
    }

    #[test]
    fn a_jump_along_a_wall_is_like_any_other() {
        for mut scene in scenes("...# ...% ...# ...# p..# ####") {
            let free = scene.hold(A, 45);
            scene.hold(Right, 40);
            let rubbing = scene.hold(Right | A, 45);
            assert!(free.iter().zip(&*rubbing).all(|(free, rubbing)| free.moved == rubbing.moved));
        }
    }

    #[test]
    fn a_ceiling_does_not_slow_him() {
        for mut scene in scenes("###%##%##### ............ p........... ############") {
            for _ in 0..6 {
                let hop = scene.hold(Right | A, 16);
                assert_eq!(hop.always(|it| it.moved.x == WALK).count(Event::HitCeiling), 1);
                scene.tap(Right);
            }
        }
    }
}

mod slopes {
    use super::*;

    const HILL: &str = r"
        .............
        p............
        ##\..........
        ###\.........
        ####34.......
        ######\......
        #############";

    #[test]
    fn walking_down_is_grounded_on_every_tick() {
        for mut scene in scenes(HILL) {
            let path = scene.hold(Right, 110);
            assert_eq!(path.always(|it| it.grounded && it.moved.x == WALK).end().feet(), 96);
        }
    }

    #[test]
    fn sliding_and_dashing_down_are_grounded_on_every_tick() {
        for burst in [Down | A, R.into()] {
            for mut scene in tuned(Tuning::X, HILL) {
                scene.hold(Right, 12);
                scene.hold(burst, 20).always(|it| it.grounded && it.moved.x == ratio(885, 256));
            }
        }
    }

    #[test]
    fn a_jump_works_anywhere_on_the_way_down() {
        for mut scene in scenes(HILL) {
            let ticks = 20 + (scene.offset * 80).to_num::<usize>();
            scene.hold(Right, ticks);
            assert_eq!(scene.hold(Right | A, 20).height(), JUMP);
        }
    }

    #[test]
    fn a_fast_jump_uphill_lands_on_the_slope() {
        let drawing = r"
            ........../## ........./### ......../#### ......./##### ....../######
            ...../####### ..../######## .../######### p./########## #############";
        for mut scene in tuned(Tuning::X, drawing) {
            scene.hold(R, 6);
            let leap = scene.until(Right | A, |it| it.grounded);
            let end = leap.always(|it| it.moved.x == ratio(885, 256)).end();
            assert!(end.events.has(Event::Landed));
            assert_eq!(end.feet(), px(144 + 32) - end.rect.max.x);
        }
    }

    #[test]
    fn there_is_no_drop_or_bump_where_they_meet_other_ground() {
        let drawing = r"
            ...................
            ...................
            ....12#\.../==\....
            p../####\./#..#34..
            #==######=##..###==";
        for mut scene in scenes(drawing) {
            for way in [Right, Left] {
                let path = scene.hold(way, 215);
                path.always(|it| it.grounded && it.moved.x.abs() == WALK);
                path.always(|it| it.moved.y.abs() <= WALK);
            }
        }
    }

    #[test]
    fn valleys_and_peaks_are_smooth() {
        for mut scene in scenes(r"............ ............ p./\/\1234.. ############") {
            let path = scene.hold(Right, 130);
            path.always(|it| it.grounded && it.moved.x == WALK && it.moved.y.abs() <= WALK);
        }
    }
}

mod lifts {
    use super::*;

    fn shaft() -> String {
        "..... ".repeat(60)
    }

    #[test]
    fn falling_at_full_speed_lands_on_one_that_rises_fast() {
        for one_way in [false, true] {
            for mut scene in scenes(&shaft()) {
                let rect = Rect::px(16, 800, 48, 4);
                scene.cue(Cue::Lift { rect, travel: Vec2::px(0, -700), speed: px(4), one_way });
                scene.enter(Vec2::new(px(40), px(100) + 11 * scene.offset));
                let fall = scene.until(NOTHING, |it| it.grounded);
                assert_eq!(fall[fall.len() - 2].moved.y, 7);
                assert_eq!(fall.end().feet(), scene.props()[0].min.y);

                scene.cue(Cue::Hurt);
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
            scene.cue(Cue::Lift { rect, travel: Vec2::px(0, -60), speed: px(2), one_way: true });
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
}

mod one_way_platforms {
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
            scene.cue(Cue::Lift { rect, travel: Vec2::px(0, 400), speed: px(2), one_way: true });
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
}

mod ladder_tops {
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
}

mod tunnels {
    use super::*;

    const TUNNEL: &str = "...########... ...########... .p............ ##############";

    fn is_low(moment: &Moment) -> bool {
        moment.rect.height() == 14
    }

    #[test]
    fn a_slide_goes_on_until_he_is_clear() {
        for mut scene in scenes(TUNNEL) {
            scene.tap(Down | A);
            let path = scene.until(NOTHING, |it| !is_low(it));
            let (last, inside) = path.split_last().unwrap();
            assert!(inside.iter().all(|it| it.mode == Mode::Slide && it.moved.x == 2.5));
            assert!((px(176)..px(179)).contains(&last.rect.min.x), "{last:?}");
        }
    }

    #[test]
    fn he_cannot_jump_there_but_can_turn_back() {
        for mut scene in scenes(TUNNEL) {
            scene.hold(Down | A, 30);
            scene.tap(NOTHING);
            scene.hold(A, 5).always(|it| is_low(it) && it.grounded);
            assert!(scene.until(Left, |it| !is_low(it)).end().rect.max.x <= 48);
        }
    }

    #[test]
    fn a_hit_there_keeps_him_low_and_able_to_leave() {
        for mut scene in scenes(TUNNEL) {
            scene.hold(Down | A, 30);
            scene.cue(Cue::Hurt);
            scene.hold(NOTHING, 32).always(|it| is_low(it) && it.mode == Mode::Hurt);
            assert!(scene.until(Right, |it| !is_low(it)).end().rect.min.x >= 176);
        }
    }
}

mod crates {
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
    fn on_a_stack_of_five_he_rests_and_jumps_as_from_the_ground() {
        for mut scene in scenes(".p. ... ... .c. .c. .c. .c. .c. ###") {
            scene.hold(NOTHING, 150);
            let rest =
                scene.hold(NOTHING, 20).always(|it| it.grounded && it.moved == Vec2::ZERO).end();
            assert_eq!(rest.feet(), scene.props()[0].min.y);
            assert_eq!(scene.hold(A, 30).height(), JUMP);
        }
    }

    #[test]
    fn he_rides_one_that_rides_a_lift() {
        for mut scene in scenes(&"............ ".repeat(12)) {
            scene.lift(Rect::px(16, 160, 48, 8), (60, -80), px(3));
            scene.cue(Cue::Crate(Rect::px(32, 144, 16, 16)));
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
            scene.hold(Right, 30).always(|it| it.moved.x > 0 && it.grounded);
        }
    }
}

mod knockback {
    use super::*;

    #[test]
    fn it_goes_opposite_to_his_facing_and_then_he_blinks() {
        for (button, dx) in [(Right, -0.5), (Left, 0.5)] {
            for mut scene in scenes("....... ...p... #######") {
                scene.tap(button);
                scene.cue(Cue::Hurt);
                scene.hold(Right | A, 32).always(|it| it.mode == Mode::Hurt && it.moved.x == dx);
                for _ in 0..59 {
                    assert_eq!(scene.tap(NOTHING).moved, Vec2::ZERO);
                    assert!(scene.ask(|hero, _| hero.is_blinking()));
                    assert_eq!(scene.cue(Cue::Hurt).mode, Mode::Stand);
                }
                scene.tap(NOTHING);
                assert_eq!(scene.cue(Cue::Hurt).mode, Mode::Hurt);
            }
        }
    }

    #[test]
    fn it_stops_at_walls() {
        for mut scene in scenes("#... #p.. ####") {
            scene.cue(Cue::Hurt);
            let end = scene.hold(NOTHING, 32).always(|it| it.mode == Mode::Hurt).end();
            assert_eq!(end.rect.min.x, 16);
        }
    }

    #[test]
    fn it_takes_him_off_a_ladder() {
        for mut scene in scenes("..H. ..H. ..H. ..H. ..H. ####") {
            scene.enter(Vec2::px(40, 80));
            scene.hold(Up, 30);
            scene.cue(Cue::Hurt);
            let end = scene.hold(Up, 32).always(|it| it.mode == Mode::Hurt).end();
            assert_eq!(end.rect.feet(), Vec2::px(24, 80));
        }
    }
}

mod buttons {
    use super::*;

    #[test]
    fn opposite_directions_cancel() {
        for mut scene in scenes(".H. .H. .H. ###") {
            scene.enter(Vec2::px(24, 48));
            let path = scene.hold(Left | Right | Up | Down, 20);
            path.always(|it| it.moved == Vec2::ZERO && it.mode == Mode::Stand);
            path.always(|it| it.facing == Facing::Right && it.events.is_empty());
        }
    }

    #[test]
    fn no_set_of_buttons_does_anything_strange() {
        let room = "######### #...H...# #...H...# #.==H...# #...H..## #.p.H./## #########";
        for mut scene in tuned(Tuning::X, room) {
            let first = (scene.offset * 1024).to_num::<u16>();
            for bits in (0..32).map(|n| first + n * 397) {
                scene.hold(Buttons::from_bits(bits), 3).always(|it| {
                    let inside = Rect::px(16, 16, 112, 80);
                    let calm = it.moved.x.abs() <= 10 && it.moved.y.abs() <= 6;
                    calm && inside.contains(it.rect.min) && it.feet() <= 96 && it.mode != Mode::Dead
                });
            }
        }
    }
}
