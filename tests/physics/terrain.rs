//! Both shapes against each kind of tile.

use destructure_engine::level::{Cells, Look};

use crate::rig::*;

/// A crate and a ball, by their top-left corners.
fn shapes(x: i32, y: i32) -> [BodyDef; 2] {
    [crate_at(x, y), ball_at(x + 8, y + 8)]
}

#[test]
fn one_way_tiles_and_bodies_block_only_from_above() {
    for def in shapes(16, 80) {
        for (drawing, is_body) in [(". . . === . . ###", false), (". . . . . . ###", true)] {
            let mut rig = Rig::sketch(drawing);
            if is_body {
                rig.add(wall(0, 48, 48, 8).one_way());
            }
            let id = rig.add(def.velocity(Vec2::px(0, -6)));
            rig.settle(150);
            assert_near(rig.at(id).bottom, 48, 0.01);
        }
    }
}

#[test]
fn a_conveyor_carries_a_stack_at_its_own_speed() {
    for (belt, speed) in [(">", 0.5), ("<", -0.5)] {
        let mut rig = Rig::sketch(&format!(". . {}", belt.repeat(30)));
        let ids = [crate_at(200, 16), crate_at(200, 0), ball_at(100, 24)].map(|def| rig.add(def));
        rig.run(150);
        for id in ids {
            assert_near(rig.velocity(id).0, speed, 0.01);
        }
        assert_near(rig.at(ids[1]).x, rig.at(ids[0]).x, 1.5);
    }
}

#[test]
fn friction_stops_a_crate_where_coulomb_says_and_ice_much_later() {
    let slid = |floor: &str, friction| {
        let mut rig = Rig::sketch(&format!(". {}", floor.repeat(60)));
        let id = rig.add(crate_at(0, 0).friction(friction));
        rig.run(5);
        rig.world().set_velocity(id, Vec2::px(4, 0));
        rig.settle(600);
        rig.at(id).left
    };
    assert_near(slid("#", ratio(1, 4)), 16.0 / (2.0 * 0.25 * 0.25), 3.0);
    assert_near(slid("#", px(1)), 16.0 / (2.0 * 0.25), 3.0);
    assert_within(slid("I", px(1)), 400.0..);
}

#[test]
fn light_bodies_float_half_under_and_heavy_ones_sink() {
    for def in shapes(16, 0) {
        let mut rig = Rig::sketch(". . ~~~~~~ ~~~~~~ ~~~~~~ ~~~~~~ ######");
        let light = rig.add(def);
        let heavy = rig.add(def.mass(px(4)));
        rig.world().teleport(heavy, Vec2::px(72, 8));
        assert_within(greatest(rig.watch(60, |rig| rig.velocity(heavy).1)), ..4.0);
        rig.settle(600);
        assert_near(rig.at(light).y, 32, 0.5);
        assert_near(rig.at(heavy).bottom, 96, 0.01);
    }
}

#[test]
fn a_crate_slides_down_a_steep_slope_and_holds_on_a_shallow_one() {
    let mut rig =
        Rig::sketch(r". \........... #\.......... ##\......... ###\......12 ############");
    let (steep, shallow) = (rig.add(crate_at(4, 0)), rig.add(crate_at(164, 52)));
    rig.settle(400);
    assert_within(rig.at(steep).left, 62.0..120.0);
    assert_near(rig.at(steep).bottom, 80, 1.5);
    assert_near(rig.at(shallow).left, 164, 1.0);
    assert_near(rig.at(shallow).bottom, 80.0 - (rig.at(shallow).right - 160.0) / 2.0, 0.01);
}

#[test]
fn a_crate_can_be_shoved_over_a_hill() {
    for (way, speed) in [(1, 4), (-1, 4), (1, 3), (-1, 3), (1, 1), (-1, 7)] {
        let mut rig = Rig::sketch(r". . .....12##34.... ..../######\... ###############");
        let id = rig.add(crate_at(112 - 100 * way, 48));
        let mut highest = 64.0_f64;
        for _ in 0..1500 {
            rig.world().shove(id, ratio(way * speed, 4));
            rig.run(1);
            highest = highest.min(rig.at(id).bottom);
        }
        assert_near(highest, 32, 0.5);
        assert_near(rig.at(id).left, 112 + 112 * way, 0.01);
    }
}

#[test]
fn a_slopes_back_and_underside_are_solid() {
    for def in shapes(0, 0) {
        let mut rig = Rig::sketch(r"...\.. ###### ...... ...... ..//.. ...... ...... ......");
        rig.world().set_gravity(Fix::ZERO);
        let side = rig.add(def.velocity(Vec2::px(7, 0)));
        let under = rig.add(def);
        rig.world().teleport(under, Vec2::px(48, 110));
        rig.world().set_velocity(under, Vec2::px(0, -9));
        rig.run(10);
        assert_within(rig.at(side).right, ..=48.01);
        assert_within(rig.at(under).top, 79.99..);
    }
}

#[test]
fn a_sleeper_falls_when_the_tiles_under_it_are_removed() {
    let mut rig = Rig::sketch(". .%. . ###");
    let id = rig.add(crate_at(16, 0));
    rig.settle(100);
    let cells = Cells::under(Rect::px(16, 16, 16, 16));
    rig.world().set_tiles(cells, Tile::EMPTY, Look::Erased).unwrap();
    rig.settle(100);
    assert_near(rig.at(id).bottom, 48, 0.0);
}

#[test]
fn a_body_that_appears_partly_in_a_wall_steps_out() {
    let mut rig = Rig::sketch("#.... #.... #####");
    let ids = [crate_at(13, 0), crate_at(50, 21)].map(|def| rig.add(def));
    assert_eq!((rig.at(ids[0]).left, rig.at(ids[1]).bottom), (16.0, 32.0));
}

#[test]
fn what_falls_out_of_the_level_is_removed() {
    let mut rig = Rig::sketch("... #.#");
    let id = rig.add(crate_at(16, 0));
    rig.run(70);
    assert!(rig.world().body(id).is_none() && rig.world().is_empty());
}

#[test]
fn a_ball_that_is_driven_into_a_wedge_stays_out_of_both_sides() {
    let mut rig = Rig::sketch(". . #.... #/### #####");
    let under = rig.add(BodyDef::circle(Vec2::px(23, 44), px(6)));
    rig.add(BodyDef::circle(Vec2::px(60, 42), px(6)).mass(px(4)).velocity(Vec2::px(-1, 0)));
    for at in rig.watch(120, |rig| rig.at(under)).split_off(15) {
        let from_slope = (80.0 - (at.left + 6.0) - (at.top + 6.0)) / 2_f64.sqrt();
        assert_within(at.left, 15.7..);
        assert_within(from_slope, 5.7..);
    }
}

#[test]
fn air_between_two_pools_lifts_nothing() {
    let fall = |drawing| {
        let mut rig = Rig::sketch(drawing);
        let id = rig.add(BodyDef::boxed(Rect::px(0, 4, 16, 40)).mass(px(8)));
        rig.run(3);
        rig.at(id).top
    };
    assert!(fall("~ . ~ . . #") > fall("~ ~ ~ . . #") + 0.05);
}
