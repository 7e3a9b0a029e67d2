//! Kinds of tile, and places to start.

use destructure_engine::character::Hazards;
use destructure_engine::level::Slope;

use super::scene::*;

#[test]
fn a_conveyor_carries_him_and_gives_him_no_momentum() {
    for mut scene in scenes("........ .p...... >>>>>>>>") {
        scene.hold(NOTHING, 10).always(|it| it.moved.x == 0.5 && it.mode == Mode::Stand);
        scene.hold(Left, 10).always(|it| it.moved.x == ratio(1, 2) - WALK);
        scene.hold(A, 20).always(|it| it.moved.x == 0);
    }
}

#[test]
fn on_ice_he_is_slow_to_start_and_to_stop() {
    for mut scene in scenes("........ p....... IIIIIIII") {
        assert_eq!(scene.until(Right, |it| it.moved.x == WALK).len(), 32);
        assert_eq!(scene.until(NOTHING, |it| it.moved.x == 0).len(), 32);
    }
}

#[test]
fn in_water_he_sinks_slowly_and_jumps_high() {
    for mut scene in scenes(&format!(".p. ... ... {} ###", "~~~ ".repeat(9))) {
        let fall = scene.until(NOTHING, |it| it.grounded);
        assert_eq!((fall.count(Event::Splashed), fall[fall.len() - 2].moved.y), (1, px(3)));
        assert!(scene.ask(|hero, _| hero.is_in_water()));
        assert_eq!(scene.hold(A, 50).height().round(), 98);
    }
}

#[test]
fn a_swimmer_strokes_as_often_as_he_likes() {
    for mut scene in tuned(Tuning::MODERN, &"~~~ ".repeat(20)) {
        scene.enter(Vec2::px(24, 300));
        for _ in 0..5 {
            assert!(scene.tap(A).events.has(Event::AirJumped));
            scene.hold(NOTHING, 5);
        }
    }
}

#[test]
fn hazards_hurt_or_kill_or_do_nothing_as_the_tuning_says() {
    use Hazards::{Hurt, Ignore, Kill};
    for (hazards, mode) in [(Hurt, Mode::Hurt), (Kill, Mode::Dead), (Ignore, Mode::Walk)] {
        for mut scene in tuned(classic_but(|it| it.hazards = hazards), "..... p.^.. #####") {
            let path = scene.hold(Right, 30);
            assert_eq!(path.end().mode, mode);
            assert_eq!(path.count(Event::HurtByHazard), usize::from(hazards != Ignore));
        }
    }
}

#[test]
fn a_solid_hazard_hurts_from_every_side() {
    let places = [Rect::px(40, 64, 8, 8), Rect::px(40, 48, 8, 16), Rect::px(16, 16, 16, 8)];
    for (place, buttons) in places.into_iter().zip([Right, Right, A]) {
        for mut scene in scenes("..... ..... ..... .p... #####") {
            scene.act(Action::Tiles(place, Tile::SOLID | Tile::HAZARD));
            assert_eq!(scene.hold(buttons, 25).count(Event::HurtByHazard), 1);
        }
    }
}

#[test]
fn a_tile_that_appears_in_him_moves_him_out_and_a_mass_of_them_crushes_him() {
    for mut scene in scenes("....... ....... ....... ....... ...p... #######") {
        scene.hold(NOTHING, 3);
        scene.act(Action::Tiles(Rect::px(48, 72, 16, 8), Tile::SOLID));
        assert_eq!(scene.tap(NOTHING).feet(), 72);
        scene.act(Action::Tiles(Rect::px(0, 0, 112, 80), Tile::SOLID));
        assert!(scene.tap(NOTHING).events.has(Event::Crushed));
    }
}

#[test]
fn a_slope_that_changes_row_inside_a_cell_is_one_line() {
    for mut scene in scenes("...... ...... p..... ######") {
        let mirrored = scene.ask(|hero, _| hero.facing() == Facing::Left);
        // From 0 to 12 px over two cells, as a level's importer cuts it up.
        for (x, y, left, right) in [(32, 40, 0, 6), (40, 40, 6, 8), (40, 32, 0, 4)] {
            let (left, right) = if mirrored { (right, left) } else { (left, right) };
            scene.act(Action::Tiles(Rect::px(x, y, 8, 8), Tile::sloped(Slope { left, right })));
        }
        scene.until(Right, |it| it.rect.max.x > 32);
        scene.hold(Right, 11).always(|it| it.moved == Vec2::new(WALK, -WALK * 3 / 4));
    }
}

mod start_points {
    use super::*;

    const ROOM: &str = r"
        ##........
        ##........
        ##..==....
        ##........
        ##....../#
        ##########
        ##########
        ##########
        ##########";

    #[test]
    fn a_little_into_a_floor_or_a_wall_he_stands_beside_it() {
        for mut scene in scenes(ROOM) {
            let offset = Vec2::new(scene.offset, px(0));
            for (asked, given) in
                [((60, 83), (60, 80)), ((80, 35), (80, 32)), ((60, 120), (60, 80))]
            {
                let start = scene.enter(Vec2::px(asked.0, asked.1));
                assert_eq!(start.rect.feet(), Vec2::px(given.0, given.1) + offset);
                assert!(scene.tap(A).events.has(Event::Jumped));
                scene.tap(NOTHING);
            }
            assert_eq!(scene.enter(Vec2::px(34, 82)).rect, Rect::px(32, 58, 14, 22));
            assert_eq!(scene.enter(Vec2::px(900, 64)).rect, Rect::px(146, 42, 14, 22));
        }
    }

    #[test]
    fn on_a_slope_he_rests_on_it_and_is_drawn_where_he_was_put() {
        for mut scene in scenes(ROOM) {
            let start = scene.enter(Vec2::px(134, 74));
            assert_eq!((start.mode, start.feet()), (Mode::Stand, px(67) - scene.offset));
            let drawn = scene.ask(|hero, world| hero.feet(world).y);
            assert!((drawn + scene.offset - px(74)).abs() <= Fix::DELTA, "{drawn}");
        }
    }

    #[test]
    fn a_lift_that_is_added_where_he_is_does_not_crush_him() {
        for mut scene in scenes(ROOM) {
            scene.enter(Vec2::px(110, 40));
            scene.lift(Rect::px(96, 32, 32, 16), (0, -20), px(1));
            let end = scene.hold(NOTHING, 5).end();
            assert_eq!((end.mode, end.feet()), (Mode::Stand, px(27)));
        }
    }

    #[test]
    fn in_a_tunnel_he_starts_low() {
        for mut scene in scenes("##### ##### ..p.. ##### #####") {
            assert_eq!(scene.tap(NOTHING).rect.min.y, 34);
        }
    }
}
