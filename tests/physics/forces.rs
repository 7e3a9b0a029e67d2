//! Mass, bounce, gravity, impulses and blasts.

use crate::rig::*;

#[test]
fn a_collision_keeps_momentum() {
    for mass in [0.25, 1.0, 3.0, 10.0] {
        let mut rig = Rig::space();
        let shot = rig.add(crate_at(0, 0).mass(Fix::from_num(mass)).velocity(Vec2::px(2, 0)));
        let target = rig.add(crate_at(40, 0));
        rig.run(60);
        let momentum = mass * rig.velocity(shot).0 + rig.velocity(target).0;
        assert_near(momentum, 2.0 * mass, 0.08 * 2.0 * mass);
        assert!(rig.velocity(target).0 >= rig.velocity(shot).0);
    }
}

#[test]
fn a_bounce_keeps_its_part_of_the_speed_on_tiles_and_on_bodies() {
    for def in [stacked_crate(100, 7), ball_at(108, FLOOR - 120)] {
        for under in [None, Some(wall(80, FLOOR - 16, 60, 16)), Some(stacked_crate(100, 0))] {
            let mut rig = Rig::pit();
            under.map(|def| rig.add(def));
            let id = rig.add(def.bounce(ratio(3, 4)));
            let speeds = rig.watch(50, |rig| rig.velocity(id).1);
            assert_near(-least(speeds.clone()) / greatest(speeds), 0.75, 0.06);
            rig.settle(600);
        }
    }
}

#[test]
fn an_impulse_lifts_a_resting_body_as_high_as_it_should() {
    for under in [None, Some(stacked_crate(100, 0))] {
        let mut rig = Rig::pit();
        under.map(|def| rig.add(def));
        let id = rig.add(stacked_crate(100, under.is_some().into()).mass(px(2)));
        rig.settle(100);
        let start = rig.at(id).y;
        rig.world().impulse(id, Vec2::px(0, -5));
        rig.world().impulse(id, Vec2::px(0, -5));
        assert_eq!(rig.velocity(id), (0.0, -5.0));
        assert_near(start - least(rig.watch(40, |rig| rig.at(id).y)), 47.5, 0.5);
    }
}

#[test]
fn an_impulse_on_the_bottom_of_a_stack_lifts_all_of_it() {
    let mut rig = Rig::pit();
    let stack = [0, 1, 2].map(|at| rig.add(stacked_crate(100, at)));
    rig.settle(100);
    rig.world().impulse(stack[0], Vec2::px(0, -12));
    assert_within(least(rig.watch(40, |rig| rig.at(stack[2]).bottom)), ..f64::from(FLOOR - 50));
}

#[test]
fn gravity_scale_makes_feathers_and_balloons() {
    let mut rig = Rig::sketch("###### . . . . . . . . ######");
    let ids = [(0, 4), (20, 2), (40, 0), (60, -4)]
        .map(|(x, scale)| rig.add(crate_at(x, 60).gravity_scale(ratio(scale, 4))));
    rig.run(8);
    assert_eq!(ids.map(|id| rig.velocity(id).1), [2.0, 1.0, 0.0, -2.0]);
    rig.settle(200);
    assert_eq!(rig.at(ids[3]).top, 16.0);
}

#[test]
fn a_blast_fades_with_distance_and_moves_the_light_most() {
    let mut rig = Rig::space();
    let [near, far, heavy, outside, ball] = [
        crate_at(16, -8),
        crate_at(-64, -8),
        crate_at(-8, 16).mass(px(4)),
        crate_at(50, 50),
        ball_at(-24, -32),
    ]
    .map(|def| rig.add(def));
    rig.world().blast(Vec2::ZERO, px(64), px(8));
    assert_near(rig.velocity(near).0, 6, 0.01);
    assert_near(rig.velocity(far).0, -2, 0.01);
    assert_near(rig.velocity(heavy).1, 1.5, 0.01);
    assert_eq!(rig.velocity(outside), (0.0, 0.0));
    assert_near(rig.velocity(ball).0, -2.4, 0.01);
    assert_near(rig.velocity(ball).1, -3.2, 0.01);
}

#[test]
fn a_bomb_brings_a_wall_down_and_flings_a_jelly() {
    let mut rig = Rig::scene(Scene::Blast);
    rig.run(Scene::FUSE);
    let (built, jelly) = (rig.areas(), rig.tagged(tag::JELLY)[0]);
    Scene::Blast.act(&mut rig.world(), Scene::FUSE);
    assert_within(least(rig.watch(30, |rig| rig.at(jelly).left)), ..8.0);
    rig.settle(400);
    let moved = rig
        .areas()
        .iter()
        .zip(&built)
        .filter(|(now, built)| (now.x - built.x).hypot(now.y - built.y) > 8.0)
        .count();
    assert!(moved > built.len() * 2 / 3, "{moved} of {} moved", built.len());
    assert_within(rig.worst_overlap(), ..1.01);
}

#[test]
fn a_blast_under_a_resting_jelly_throws_it_up() {
    let mut rig = Rig::yard();
    let id = rig.add(stacked_crate(100, 0).stiffness(px(0)));
    rig.settle(100);
    rig.world().blast(Vec2::px(100, FLOOR), px(48), px(8));
    assert_within(least(rig.watch(40, |rig| rig.at(id).bottom)), ..f64::from(FLOOR - 55));
    rig.settle(400);
    assert_within(rig.at(id).left, 300.0..);
}

#[test]
fn no_scene_gains_energy() {
    // Water, lifts and bombs do work.
    for scene in
        [Scene::Tower, Scene::Pyramid, Scene::Pile, Scene::Bridge, Scene::Blast, Scene::Materials]
    {
        assert_never_gains(Rig::scene(scene), scene.name());
    }
    for seed in 0..6 {
        for shape in [Shape::Box, Shape::Circle] {
            let mut rig = Rig::sketch(
                r". . . . . . . . . . . . . . . . . \............12 #\.........12## ###############",
            );
            let adjust = |def: BodyDef| def.bounce(ratio(seed as i32, 5)).friction(px(0));
            destructure_scenes::pile(&mut rig.world(), 10, seed, adjust, shape);
            for (at, id) in
                [tag::CRATE, tag::BALL].map(|tag| rig.tagged(tag)).concat().into_iter().enumerate()
            {
                rig.world().teleport(id, Vec2::px(12 + 23 * at as i32, 200 + 7 * seed as i32));
            }
            assert_never_gains(rig, &format!("{shape:?} with a bounce of {seed}/5"));
        }
    }
}

fn assert_never_gains(mut rig: Rig, name: &str) {
    let start = rig.energy();
    let energies = rig.watch(900, Rig::energy);
    assert!(
        greatest(energies.clone()) <= start * 1.001,
        "{name}: {start} to {}",
        greatest(energies)
    );
    // A spring gives back what it stored, so compare whole seconds.
    let peaks: Vec<_> = energies.chunks(60).map(|second| greatest(second.to_vec())).collect();
    assert!(peaks.windows(2).all(|it| it[1] <= it[0] + start * 0.01), "{name}: {peaks:?}");
}

#[test]
fn masks_choose_what_meets() {
    const GHOST: Layers = Layers::layer(3);
    let mut rig = Rig::pit();
    rig.add(wall(0, 200, 240, 8).mask(!GHOST));
    let ids = [
        crate_at(0, 150),
        crate_at(40, 150).layers(GHOST),
        crate_at(80, 150).mask(Layers::NONE),
        crate_at(120, 150).layers(Layers::layer(4)),
    ]
    .map(|def| rig.add(def));
    rig.settle(200);
    assert_eq!(ids.map(|id| rig.at(id).bottom), [200.0, 304.0, 304.0, 200.0]);
}
