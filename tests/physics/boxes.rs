//! Boxes against boxes: stacking, squishing, sliding and sleeping.

use crate::rig::*;

#[test]
fn a_tower_of_sixteen_keeps_its_height_and_is_still_by_tick_150() {
    let mut rig = Rig::scene(Scene::Tower);
    rig.settle(150);
    let still = rig.areas();
    assert_within(f64::from(FLOOR) - still[15].top, 256.0 * 0.94..=256.0);
    assert!(still.iter().all(|area| area.x == 120.0));
    rig.run(100);
    assert_eq!(rig.areas(), still);
}

#[test]
fn a_tower_stands_still_without_the_help_of_sleep() {
    let mut rig = Rig::pit();
    let top = (0..16).map(|at| rig.add(stacked_crate(100, at).sleepless())).last().unwrap();
    rig.run(150);
    let tops = rig.watch(100, |rig| rig.at(top).top);
    assert_within(greatest(tops.clone()) - least(tops), ..0.01);
}

#[test]
fn every_pile_of_128_rests_within_300_ticks_and_none_escapes() {
    for seed in 0..100 {
        let mut rig = Rig::pile(seed, Shape::Box);
        rig.settle(300);
        assert!(rig.worst_overlap() < 1.0, "seed {seed}: {}", rig.worst_overlap());
        let areas = rig.areas();
        assert_eq!(areas.len(), 128);
        assert!(areas.iter().all(|it| it.left >= 0.0 && it.right <= 240.0 && it.bottom <= 304.0));
    }
}

#[test]
fn a_pyramid_and_a_wall_stand_as_they_were_built() {
    for scene in [Scene::Pyramid, Scene::Blast] {
        let mut rig = Rig::scene(scene);
        let built = rig.areas();
        rig.settle(150);
        for (now, built) in rig.areas().iter().zip(built) {
            assert_near(now.x, built.x, 0.1);
            assert_near(now.y, built.y, 0.06 * (f64::from(FLOOR) - built.y) + 0.3);
        }
    }
}

#[test]
fn a_crate_dropped_64_px_squishes_by_30_per_cent_and_recovers_exactly() {
    let mut rig = Rig::pit();
    let id = rig.add(stacked_crate(100, 4));
    assert_within(least(rig.watch(40, |rig| rig.at(id).height)), 4.0..=16.0 * 0.7);
    rig.settle(100);
    assert_near(rig.at(id).height, 16, 0.002);
    assert_near(rig.at(id).bottom, FLOOR, 0.0);
}

#[test]
fn stiffness_runs_from_jelly_to_rigid() {
    let heights = |stiffness| {
        let mut rig = Rig::pit();
        let id = rig.add(stacked_crate(100, 2).stiffness(stiffness));
        let heights = rig.watch(120, |rig| rig.at(id).height);
        rig.settle(300);
        assert_near(rig.at(id).height, 16, 0.3);
        heights
    };
    let [jelly, soft, plain, firm, rigid] = [0, 2, 4, 7, 8].map(|at| heights(ratio(at, 8)));
    let lowest = [&jelly, &soft, &plain, &firm, &rigid].map(|heights| least(heights.clone()));
    assert!(lowest.is_sorted_by(|a, b| a < b), "{lowest:?}");
    assert_eq!(lowest[4], 16.0);
    let swings = jelly.windows(2).filter(|it| it[0] < 16.0 && it[1] >= 16.0).count();
    assert!(swings >= 2, "a jelly wobbles: {jelly:?}");
}

#[test]
fn nothing_snags_on_the_seams_between_tiles_or_between_boxes() {
    for on_boxes in [false, true] {
        for speed in 1..=32 {
            let mut rig = Rig::yard();
            for at in (0..30).filter(|_| on_boxes) {
                rig.add(stacked_crate(16 * at, 0));
            }
            let id = rig.add(stacked_crate(3, on_boxes.into()).friction(Fix::ZERO));
            rig.run(40);
            rig.world().set_velocity(id, Vec2::new(ratio(speed, 4), Fix::ZERO));
            rig.run(50);
            assert_near(rig.at(id).left, 3.0 + 12.5 * f64::from(speed), 0.1);
        }
    }
}

#[test]
fn nothing_tunnels_at_16_px_a_tick() {
    let room =
        "......... ......... ......... ...###... ...###... ...###... ......... ......... .........";
    for (dx, dy) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
        for (size, phase, obstacle) in cases() {
            let mut rig = if obstacle == "tiles" { Rig::sketch(room) } else { Rig::space() };
            rig.world().set_gravity(Fix::ZERO);
            let way = Vec2::px(dx, dy);
            let (middle, speed) = (Vec2::px(72, 72), way * px(16));
            let thin =
                Rect::around(middle, if dx == 0 { Vec2::px(48, 1) } else { Vec2::px(1, 48) });
            let shot = |shape, centre| match shape {
                Shape::Box => BodyDef::boxed(Rect::around(centre, Vec2::px(size, size))),
                _ => BodyDef::circle(centre, px(size) / 2),
            };
            for shape in [Shape::Box, Shape::Circle] {
                let mut rig = rig.clone();
                let other = match obstacle {
                    "wall" => Some(rig.add(BodyDef::boxed(thin).kind(BodyKind::Static))),
                    "box" => Some(rig.add(shot(Shape::Box, middle + speed).velocity(-speed))),
                    "ball" => Some(rig.add(shot(Shape::Circle, middle + speed).velocity(-speed))),
                    _ => None,
                };
                let id = rig.add(shot(shape, middle - way * px(44 + phase)).velocity(speed));
                for _ in 0..12 {
                    rig.run(1);
                    let (shot, (x, y)) =
                        (rig.at(id), other.map_or((72.0, 72.0), |it| (rig.at(it).x, rig.at(it).y)));
                    let ahead = (x - shot.x) * f64::from(dx) + (y - shot.y) * f64::from(dy);
                    assert!(
                        ahead > 0.0,
                        "a {shape:?} of {size} passed {obstacle} at phase {phase}, {dx} {dy}"
                    );
                    assert!(shot.width.min(shot.height) >= f64::from(size) / 4.0);
                }
            }
        }
    }

    fn cases() -> impl Iterator<Item = (i32, i32, &'static str)> {
        let phases =
            [4, 8, 16].into_iter().flat_map(|size| (0..16).map(move |phase| (size, phase)));
        phases
            .flat_map(|(size, phase)| ["tiles", "wall", "box", "ball"].map(|it| (size, phase, it)))
    }
}

#[test]
fn bodies_spawned_on_one_spot_part_at_no_more_than_4_px_a_tick() {
    for count in [2, 3, 8, 16, 32] {
        for def in [crate_at(0, 0), ball_at(0, 0), crate_at(0, 0).stiffness(px(1))] {
            let mut rig = Rig::space();
            (0..count).for_each(|_| _ = rig.add(def));
            let mut before = rig.areas();
            for _ in 0..300 {
                rig.run(1);
                for (now, before) in rig.areas().iter().zip(&mut before) {
                    assert_within((now.x - before.x).hypot(now.y - before.y), ..=4.0);
                    *before = *now;
                }
            }
            if def.shape() == Shape::Box {
                assert_within(rig.worst_overlap(), ..=1.0);
            }
        }
    }
}

#[test]
fn sleepers_wake_when_they_are_hit() {
    let mut rig = Rig::yard();
    let (near, far) = (rig.add(stacked_crate(100, 0)), rig.add(stacked_crate(300, 0)));
    rig.settle(100);
    rig.add(stacked_crate(70, 0).velocity(Vec2::px(6, 0)));
    rig.run(8);
    assert_within(rig.at(near).left, 102.0..);
    assert!(rig.read(far, |body| body.is_asleep()));
}

#[test]
fn sleepers_fall_when_their_support_goes_however_it_goes() {
    let ways: [fn(&mut World<'_>, BodyId); 3] = [
        |world, id| world.remove(id),
        |world, id| world.teleport(id, Vec2::px(300, 100)),
        |world, id| world.set_velocity(id, Vec2::px(16, 0)),
    ];
    for (way, wait) in ways.into_iter().flat_map(|way| (0..16).map(move |wait| (way, wait))) {
        let mut rig = Rig::yard();
        let stack = [0, 1, 2, 3].map(|at| rig.add(stacked_crate(100, at)));
        rig.settle(100);
        rig.run(wait);
        way(&mut rig.world(), stack[0]);
        rig.settle(200);
        assert_near(rig.at(stack[3]).bottom, FLOOR - 32, 1.5);
    }
}

#[test]
fn a_shove_moves_a_row_and_its_riders_as_far_as_the_wall() {
    let mut rig = Rig::pit();
    let [first, second, rider] =
        [(180, 0), (200, 0), (182, 1)].map(|(x, at)| rig.add(stacked_crate(x, at)));
    rig.settle(100);
    let went: Fix = (0..60).map(|_| (rig.world().shove(first, ratio(3, 4)), rig.run(1)).0).sum();
    assert_eq!(went, px(28));
    assert_eq!([first, second].map(|id| rig.at(id).left), [208.0, 224.0]);
    assert_near(rig.at(rider).left, 210, 0.75);
    assert_eq!(rig.world().shove(first, px(-3)), px(-3));
    rig.settle(100);
    assert_eq!([first, second].map(|id| rig.at(id).left), [205.0, 224.0]);
}

#[test]
fn a_crate_shoved_over_a_gap_of_its_own_width_drops_in() {
    for (floor, speed) in [". . ###.### #######", ". . ....... #######"].into_iter().zip([7, 13]) {
        let mut rig = Rig::sketch(floor);
        for x in [0, 16, 32, 64, 80].into_iter().filter(|_| speed == 13) {
            rig.add(crate_at(x, 32));
        }
        let id = rig.add(crate_at(20, 16));
        rig.run(30);
        for _ in 0..90 {
            rig.world().shove(id, ratio(speed, 11));
            rig.run(1);
            if rig.at(id).top > 20.0 {
                break;
            }
        }
        rig.settle(100);
        assert_near(rig.at(id).bottom, 48, 0.0);
        assert_near(rig.at(id).left, 48, 1.0);
    }
}

#[test]
fn a_crate_rests_on_a_characters_head_until_he_leaves() {
    let mut rig = Rig::pit();
    let hero = rig.add(stacked_crate(100, 0).kind(BodyKind::Character));
    let id = rig.add(stacked_crate(100, 2));
    rig.settle(100);
    assert_near(rig.at(id).bottom, FLOOR - 16, 0.0);
    assert_eq!(rig.at(hero).height, 16.0);
    rig.world().place(hero, Rect::px(116, FLOOR - 16, 16, 16));
    rig.run(60);
    assert_near(rig.at(id).bottom, FLOOR, 0.0);
}
