//! Rods, ropes, pins and bridges.

use destructure_engine::physics::LinkError;

use crate::rig::*;

/// How far the longest link is over its length.
fn stretch(rig: &mut Rig) -> f64 {
    greatest(rig.world().links().map(|link| {
        let reach = link.ends()[1] - link.ends()[0];
        reach.x.to_num::<f64>().hypot(reach.y.to_num()) - link.length().to_num::<f64>()
    }))
}

#[test]
fn a_pendulum_keeps_its_length_and_its_period() {
    let mut rig = Rig::pit();
    let bob = rig.add(ball_at(140, 96));
    rig.world().link(LinkDef::pin(bob, Vec2::px(120, 0))).unwrap();
    let path = rig.watch(260, |rig| (rig.at(bob).x, stretch(rig)));
    assert_within(greatest(path.iter().map(|it| it.1.abs())), ..0.3);
    let crossings: Vec<_> =
        (1..260).filter(|&at| path[at - 1].0 > 120.0 && path[at].0 <= 120.0).collect();
    assert_near(
        (crossings[1] - crossings[0]) as f64,
        std::f64::consts::TAU * (98.0_f64 / 0.25).sqrt(),
        3.0,
    );
    assert_within(greatest(path[200..].iter().map(|it| it.0)), 130.0..140.0);
}

#[test]
fn a_rod_pushes_and_a_rope_does_not() {
    for (is_rope, expected) in [(false, 40.0), (true, 20.0)] {
        let mut rig = Rig::space();
        let (a, b) = (rig.add(crate_at(0, 0).velocity(Vec2::px(1, 0))), rig.add(crate_at(40, 0)));
        let rod = LinkDef::between(a, b);
        rig.world().link(if is_rope { rod.rope() } else { rod }).unwrap();
        rig.run(20);
        assert_near(rig.at(b).x - rig.at(a).x, expected, 0.1);
        assert_near(rig.velocity(a).0 + rig.velocity(b).0, 1, 0.02);
    }
}

#[test]
fn a_hinge_holds_a_body_by_its_anchor() {
    let mut rig = Rig::pit();
    let id = rig.add(crate_at(100, 100));
    rig.world().link(LinkDef::pin(id, Vec2::px(100, 100)).anchor(Vec2::px(-8, -8))).unwrap();
    rig.world().impulse(id, Vec2::px(5, -3));
    rig.settle(100);
    assert_near(rig.at(id).left, 100, 0.05);
    assert_near(rig.at(id).top, 100, 0.05);
}

#[test]
fn a_link_ends_at_both_anchors() {
    let mut rig = Rig::space();
    let (a, b) = (rig.add(crate_at(0, 0)), rig.add(crate_at(40, 0)));
    let def = LinkDef::between(a, b).anchor(Vec2::px(8, 0)).other_anchor(Vec2::px(-8, 0));
    let id = rig.world().link(def).unwrap();
    let link = rig.world().link_of(id).unwrap();
    assert_eq!(link.ends(), [Vec2::px(16, 8), Vec2::px(40, 8)]);
    assert_near(link.length().to_num::<f64>(), 24, 0.01);
}

#[test]
fn a_chain_holds_a_heavy_weight_and_comes_to_rest() {
    let mut rig = Rig::pit();
    let mut last = None;
    for at in 1..=10 {
        let mass = if at == 10 { px(4) } else { px(1) };
        let id = rig.add(BodyDef::circle(Vec2::px(120 + 10 * at, 40), px(3)).mass(mass));
        let link = last
            .replace(id)
            .map_or(LinkDef::pin(id, Vec2::px(120, 40)), |last| LinkDef::between(last, id));
        rig.world().link(link).unwrap();
    }
    assert_within(greatest(rig.watch(300, stretch)), ..5.0);
    rig.settle(3000);
    assert_near(rig.at(last.unwrap()).y, 143, 4.0);
}

#[test]
fn a_bridge_carries_its_load_and_rests() {
    let mut rig = Rig::scene(Scene::Bridge);
    let ball = rig.tagged(tag::BALL)[0];
    rig.world().remove(ball);
    rig.settle(600);
    assert_within(stretch(&mut rig), ..2.0);
    let lowest = rig.tagged(tag::PLANK)[5];
    assert_within(rig.at(lowest).top, 250.0..276.0);
    for id in rig.tagged(tag::CRATE) {
        assert_within(rig.at(id).bottom, ..rig.at(lowest).top + 1.0);
    }
}

#[test]
fn a_bridge_dips_under_a_character_and_rises_when_he_goes() {
    let mut rig = Rig::scene(Scene::Bridge);
    for id in [tag::BALL, tag::CRATE].map(|tag| rig.tagged(tag)).concat() {
        rig.world().remove(id);
    }
    rig.settle(600);
    let plank = rig.tagged(tag::PLANK)[2];
    let unloaded = rig.at(plank).top;
    let hero = rig.add(stacked_crate(0, 10).kind(BodyKind::Character).mass(px(3)));
    for _ in 0..300 {
        let top = rig.read(plank, |body| Vec2::new(body.rect().centre().x, body.rect().min.y));
        rig.world().place(hero, Rect::standing_at(top, Vec2::px(12, 24)));
        rig.run(1);
    }
    assert_within(rig.at(plank).top - unloaded, 2.0..12.0);
    rig.world().teleport(hero, Vec2::px(8, 8));
    rig.settle(600);
    assert_near(rig.at(plank).top, unloaded, 1.0);
}

#[test]
fn a_cut_link_lets_go_and_a_removed_body_takes_its_links() {
    let mut rig = Rig::pit();
    let (a, b) = (rig.add(crate_at(100, 100)), rig.add(crate_at(100, 130)));
    let pin = rig.world().link(LinkDef::pin(a, Vec2::px(108, 80))).unwrap();
    rig.world().link(LinkDef::between(a, b).rope()).unwrap();
    rig.settle(200);
    rig.world().unlink(pin);
    rig.settle(200);
    assert_eq!(
        [a, b].map(|id| rig.at(id).bottom),
        [304.0; 2],
        "joined bodies pass through each other"
    );
    rig.world().remove(a);
    assert_eq!(rig.world().links().count(), 0);
}

#[test]
fn bad_links_are_refused() {
    let mut rig = Rig::space();
    let (id, gone) = (rig.add(crate_at(0, 0)), rig.add(crate_at(40, 0)));
    let mut world = rig.world();
    world.remove(gone);
    let pin = LinkDef::pin(id, Vec2::ZERO);
    assert_eq!(world.link(LinkDef::between(id, gone)), Err(LinkError::Body));
    assert_eq!(world.link(LinkDef::between(id, id)), Err(LinkError::Body));
    assert_eq!(world.link(pin.length(px(-1))), Err(LinkError::Length));
    assert_eq!(world.link(LinkDef::pin(id, Vec2::px(5000, 0))), Err(LinkError::Length));
    assert!((0..World::MAX_LINKS).all(|_| world.link(pin).is_ok()));
    assert_eq!(world.link(pin), Err(LinkError::Full));
}
