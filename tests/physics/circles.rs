//! Circles against circles, boxes, corners and slopes.

use crate::rig::*;

#[test]
fn a_ball_rolls_down_a_slope_as_fast_as_its_fall_allows() {
    let steep = r"\.......... #\......... ##\........ ###\....... ";
    let shallow = "34......... ##34....... ####34..... ######34... ";
    for (hill, lifted) in [(steep, 11.3), (shallow, 8.9)] {
        let mut rig = Rig::sketch(&format!(". {hill} {}", "#".repeat(40)));
        let id = rig.add(ball_at(8, 12));
        let path = rig.watch(85, |rig| (rig.at(id), rig.velocity(id).0));
        let (on_slope, _) = path.iter().find(|(at, _)| at.x > 40.0).unwrap();
        let slope = if hill == steep { 1.0 } else { 0.5 };
        assert_near(on_slope.y, 16.0 + slope * on_slope.x - lifted, 0.3);
        let ideal = (2.0 * 0.25 * 60.0_f64).sqrt();
        assert_within(greatest(path.iter().map(|(_, speed)| *speed)), ideal * 0.6..ideal);
        assert_near(rig.at(id).bottom, 80, 0.01);
    }
}

#[test]
fn a_ball_comes_to_rest_in_a_valley() {
    let mut rig = Rig::sketch(r". \..../ #\../# ##\/## ######");
    let id = rig.add(ball_at(12, 8));
    rig.settle(600);
    assert_near(rig.at(id).x, 48, 0.3);
    assert_near(rig.at(id).y, 64.0 - 8.0 * 2_f64.sqrt(), 0.3);
}

#[test]
fn a_ball_rolls_off_the_corner_of_a_tile_a_box_or_another_ball() {
    for under in [None, Some(wall(0, 32, 32, 16)), Some(ball_at(32, 40).kind(BodyKind::Static))] {
        let ledge = if under.is_none() { "##" } else { "." };
        let mut rig = Rig::sketch(&format!(". . {ledge} . ##########"));
        under.map(|def| rig.add(def));
        let id = rig.add(ball_at(34, 22));
        rig.run(70);
        assert_near(rig.at(id).bottom, 64, 0.01);
        assert_within(rig.at(id).x, 45.0..);
    }
}

#[test]
fn a_ball_rolls_over_seams_without_a_bump() {
    for on_boxes in [false, true] {
        let mut rig = Rig::yard();
        for at in (0..30).filter(|_| on_boxes) {
            rig.add(stacked_crate(16 * at, 0));
        }
        let id = rig.add(ball_at(8, FLOOR - 8 - 16 * i32::from(on_boxes)));
        rig.run(10);
        rig.world().set_velocity(id, Vec2::px(3, 0));
        let heights = rig.watch(100, |rig| rig.at(id).y);
        assert_within(greatest(heights.clone()) - least(heights), ..0.6);
        assert_within(rig.at(id).x, 220.0..308.0);
    }
}

#[test]
fn bouncy_balls_of_one_mass_trade_their_velocities() {
    let mut rig = Rig::space();
    let cue = rig.add(ball_at(0, 0).bounce(px(1)).velocity(Vec2::px(4, 0)));
    let target = rig.add(ball_at(40, 0));
    rig.run(20);
    assert_near(rig.velocity(cue).0, 0, 0.05);
    assert_near(rig.velocity(target).0, 4, 0.05);
}

#[test]
fn a_glancing_blow_sends_balls_off_at_right_angles() {
    let mut rig = Rig::space();
    let cue = rig.add(ball_at(0, 0).bounce(px(1)).friction(px(0)).velocity(Vec2::px(3, 0)));
    let target = rig.add(ball_at(40, 9));
    rig.run(30);
    let (a, b) = (rig.velocity(cue), rig.velocity(target));
    assert!(a.1 < -0.5 && b.1 > 0.5);
    assert_near(a.0 * b.0 + a.1 * b.1, 0, 0.1);
    assert_near(a.0 + b.0, 3, 0.05);
}

#[test]
fn a_ball_pushes_a_crate_and_a_crate_rests_on_balls() {
    let mut rig = Rig::yard();
    let pushed = rig.add(stacked_crate(60, 0));
    rig.add(ball_at(30, FLOOR - 8).mass(px(4)).velocity(Vec2::px(5, 0)));
    rig.add(ball_at(300, FLOOR - 8));
    rig.add(ball_at(320, FLOOR - 8));
    let carried = rig.add(BodyDef::boxed(Rect::px(290, FLOOR - 30, 40, 8)));
    rig.settle(400);
    assert_within(rig.at(pushed).left, 70.0..);
    assert_near(rig.at(carried).bottom, FLOOR - 16, 0.6);
}

#[test]
fn piles_of_balls_rest() {
    for seed in 0..8 {
        let mut rig = Rig::pile(seed, Shape::Circle);
        rig.settle(1200);
        let areas = rig.areas();
        assert_eq!(areas.len(), 128);
        for (at, a) in areas.iter().enumerate() {
            assert!(a.left >= 0.0 && a.right <= 240.0 && a.bottom <= 304.0);
            let nearest = least(areas[..at].iter().map(|b| (a.x - b.x).hypot(a.y - b.y)));
            assert_within(nearest, 14.0..);
        }
    }
}

#[test]
fn a_shoved_ball_rolls_on() {
    let mut rig = Rig::yard();
    let id = rig.add(ball_at(40, FLOOR - 8));
    rig.settle(100);
    assert_eq!(rig.world().shove(id, px(1)), px(1));
    rig.settle(400);
    assert_within(rig.at(id).x, 80.0..200.0);
}

/// Slow balls are solved by a series, and those with more friction by a square root.
#[test]
fn a_gentle_blow_is_the_same_by_either_method() {
    for sixteenths in (40..=384).step_by(7) {
        let radius = ratio(sixteenths, 16);
        let [series, root] = [px(0), px(1)].map(|friction| {
            let mut rig = Rig::space();
            let start = Vec2::new(-2 * radius, -radius);
            let cue = BodyDef::circle(start, radius).velocity(Vec2::px(1, 0));
            let cue = rig.add(cue.friction(px(0)).report_contacts());
            let target = rig.add(BodyDef::circle(Vec2::ZERO, radius).friction(friction));
            let hits = rig.watch(20, |rig| rig.world().contacts_of(cue).find(Contact::has_begun));
            let hit = hits.into_iter().flatten().next().expect("they meet");
            assert_eq!((hit.other(), hit.side()), (Some(target), Side::Right));
            let (x, y) = rig.velocity(target);
            [hit.strength().to_num::<f64>(), x, y]
        });
        for (series, root) in series.into_iter().zip(root) {
            assert_near(series, root, 0.04);
        }
    }
}

#[test]
fn a_heap_of_balls_moves_the_same_whether_or_not_it_reports() {
    let [silent, heard] = [false, true].map(|reports| {
        let mut rig = Rig::pit();
        let adjust = |def: BodyDef| if reports { def.report_contacts() } else { def };
        destructure_scenes::pile(&mut rig.world(), 40, 1, adjust, Shape::Circle);
        rig.run(200);
        Vec::from_iter(rig.world().bodies().map(|body| body.rect()))
    });
    assert_eq!(silent, heard);
}

#[test]
fn balls_of_any_size_that_are_spawned_on_one_spot_part() {
    for diameter in [2, 4, 5, 6, 16, 48, 49, 100] {
        let mut rig = Rig::space();
        let [a, b] = [(); 2].map(|()| rig.add(BodyDef::circle(Vec2::ZERO, px(diameter) / 2)));
        rig.run(120);
        let (a, b) = (rig.at(a), rig.at(b));
        assert_within((a.x - b.x).hypot(a.y - b.y), f64::from(diameter) - 0.1..);
    }
}
