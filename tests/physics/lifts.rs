//! Kinematic bodies: what they carry, and what they crush.

use crate::rig::*;

#[test]
fn a_lift_goes_there_and_back_exactly_at_its_speed() {
    let mut rig = Rig::space();
    let id = rig.add(BodyDef::lift(Rect::px(0, 0, 32, 8), Vec2::px(30, -40), ratio(3, 2)).pause(5));
    let path = rig.watch(78, |rig| (rig.at(id).left, rig.at(id).top));
    assert_near(path[9].0.hypot(path[9].1), 15, 0.01);
    assert_eq!(path[33..39], [(30.0, -40.0); 6]);
    assert_eq!(path[77], (0.0, 0.0));
}

#[test]
fn a_stack_of_three_rides_a_lift_diagonally_and_back() {
    let routes = [Vec2::px(80, -56), Vec2::px(80, 0), Vec2::px(-56, 56)];
    let speeds = [ratio(1, 20), ratio(1, 2), px(1), px(3), px(4)];
    for (case, travel) in routes.into_iter().cycle().take(30).enumerate() {
        let mut rig = Rig::yard();
        let def = BodyDef::lift(Rect::px(100, 200, 48, 8), travel, speeds[case % speeds.len()]);
        // A level may list the lift before its load, or after.
        let first = (case % 2 == 0).then(|| rig.add(def));
        let mut stack = [3, 2, 1].map(|at| rig.add(crate_at(116, 200 - 16 * at)));
        stack.reverse();
        let lift = first.unwrap_or_else(|| rig.add(def));
        let offsets = |rig: &mut Rig| {
            stack.map(|id| (rig.at(id).x - rig.at(lift).x, rig.at(lift).top - rig.at(id).bottom))
        };
        let start = offsets(&mut rig);
        for (tick, now) in rig.watch(1030, offsets).into_iter().enumerate() {
            // The jerk of the start squishes the stack a little more.
            let squish = if tick < 30 { 1.5 } else { 1.0 };
            for (at, (now, start)) in now.into_iter().zip(start).enumerate() {
                assert_near(now.0, start.0, 0.5);
                assert_near(now.1, 16.0 * at as f64, squish);
            }
        }
    }
}

#[test]
fn sleepers_go_with_a_lift_that_starts_down() {
    let mut rig = Rig::pit();
    let lift = rig.add(wall(100, 100, 48, 8).kind(BodyKind::Kinematic));
    let stack = [1, 2, 3].map(|at| rig.add(crate_at(116, 100 - 16 * at)));
    rig.settle(100);
    rig.world().set_velocity(lift, Vec2::px(0, 2));
    rig.run(40);
    assert_near(rig.at(stack[2]).bottom, 148, 1.5);
}

#[test]
fn a_fast_piston_throws_its_load() {
    let mut rig = Rig::pit();
    rig.add(BodyDef::lift(Rect::px(100, 280, 32, 8), Vec2::px(0, -36), px(6)).pause(200));
    let id = rig.add(crate_at(108, 264));
    assert_within(least(rig.watch(60, |rig| rig.at(id).bottom)), ..200.0);
}

#[test]
fn a_piston_crushes_and_reports_it_and_the_tiles_never_yield() {
    let room = "######## #......# #......# #......# #......# #......# #......# ########";
    for (dx, dy) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
        for stiffness in [px(0), ratio(1, 2), px(1)] {
            let mut rig = Rig::sketch(room);
            let (way, middle) = (Vec2::px(dx, dy), Vec2::px(64, 64));
            let head = Rect::around(
                middle - way * px(16),
                if dx == 0 { Vec2::px(96, 32) } else { Vec2::px(32, 96) },
            );
            let piston = rig.add(BodyDef::lift(head, way * px(46), px(1)).pause(10));
            let victim = Rect::around(middle + way * px(20), Vec2::px(16, 16));
            let id = rig.add(BodyDef::boxed(victim).stiffness(stiffness).report_contacts());
            let crushed = rig.watch(100, |rig| {
                let area = rig.at(id);
                assert!(area.left.min(area.top) >= 16.0 && area.right.max(area.bottom) <= 112.0);
                assert!(area.width.min(area.height) >= 4.0);
                let world = rig.world();
                let listed = world.crushed().any(|body| body.id() == id);
                let by_piston =
                    world.contacts_of(id).any(|it| it.other() == Some(piston) && it.is_crushing());
                assert_eq!((listed, by_piston), (world.body(id).unwrap().is_crushed(), listed));
                listed
            });
            let first = crushed.iter().position(|&it| it);
            assert!(matches!(first, Some(42..=46)), "{dx} {dy} {stiffness}: {first:?}");
            assert!(!crushed[99]);
            assert_near(rig.at(id).width.min(rig.at(id).height), 16, 2.5);
        }
    }
}

#[test]
fn a_piston_pushes_a_row_without_crushing_it() {
    let mut rig = Rig::yard();
    rig.add(BodyDef::lift(Rect::px(0, FLOOR - 16, 16, 16), Vec2::px(200, 0), px(1)).pause(500));
    let row = [20, 40, 60, 80].map(|x| rig.add(stacked_crate(x, 0)));
    assert!(rig.watch(260, |rig| rig.world().crushed().count()).iter().all(|&count| count == 0));
    assert_near(rig.at(row[3]).left, 264, 8.0);
}

#[test]
fn the_churn_keeps_its_120_crates_moving_and_whole() {
    let mut rig = Rig::scene(Scene::Churn);
    rig.run(100);
    assert!(rig.watch(1500, Rig::awake).iter().all(|&awake| awake >= 115));
    assert_eq!(rig.tagged(tag::CRATE).len(), 120);
}
