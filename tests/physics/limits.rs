//! Full worlds, extreme values, stale ids and damaged state.

use destructure_engine::physics::SpawnError;
use destructure_engine::state::{Checksum, Reader};
use destructure_format::to_bytes;

use crate::rig::*;

#[test]
fn a_full_world_refuses_and_a_stale_id_names_nothing() {
    let mut bodies = Bodies::<2>::new();
    let mut world = bodies.world();
    let [old, _] = [0, 20].map(|x| world.spawn(crate_at(x, 0)).unwrap());
    assert_eq!(world.spawn(crate_at(40, 0)), Err(SpawnError::Full));
    world.remove(old);
    let new = world.spawn(crate_at(40, 0)).unwrap();
    assert_eq!(new.index(), old.index());
    world.impulse(old, Vec2::px(5, 0));
    world.remove(old);
    assert!(world.body(old).is_none());
    assert_eq!(world.body(new).unwrap().velocity(), Vec2::ZERO);
}

#[test]
fn extreme_sizes_and_positions_are_refused() {
    let mut rig = Rig::space();
    let mut refusal = |def| rig.world().spawn(def).err();
    for (width, height) in [(0, 16), (1, 16), (16, -4), (257, 16), (i32::MAX, i32::MAX)] {
        assert_eq!(refusal(BodyDef::boxed(Rect::px(0, 0, width, height))), Some(SpawnError::Size));
    }
    assert_eq!(refusal(BodyDef::circle(Vec2::ZERO, Fix::MIN)), Some(SpawnError::Size));
    assert_eq!(refusal(wall(0, 0, 8193, 8)), Some(SpawnError::Size));
    assert_eq!(refusal(crate_at(-8193, 0)), Some(SpawnError::Position));
    assert_eq!(refusal(crate_at(0, 40_950)), Some(SpawnError::Position));
    assert_eq!(refusal(wall(0, 0, 8192, 1)), None);
}

#[test]
fn extreme_speeds_are_clamped_and_what_leaves_the_world_is_removed() {
    let mut rig = Rig::space();
    let id = rig.add(crate_at(40_000, 0).mass(Fix::MIN).velocity(Vec2::new(Fix::MAX, Fix::MIN)));
    rig.world().impulse(id, Vec2::new(Fix::MAX, Fix::MIN));
    rig.run(3);
    assert_eq!(rig.velocity(id), (16.0, -16.0));
    rig.run(70);
    assert!(rig.world().is_empty());
}

#[test]
fn a_paused_world_stands_still() {
    let mut rig = Rig::scene(Scene::Piston);
    rig.run(10);
    rig.world().set_paused(true);
    rig.run(1);
    let before = Checksum::of(&*rig.0);
    rig.run(10);
    assert_eq!(Checksum::of(&*rig.0), before);
}

#[test]
fn a_contact_does_not_begin_again_on_each_paused_tick() {
    let mut rig = Rig::space();
    rig.add(crate_at(0, 0).kind(BodyKind::Sensor));
    rig.add(crate_at(4, 0));
    let begun = |rig: &mut Rig| Vec::from_iter(rig.world().contacts().map(|it| it.has_begun()));
    assert_eq!(rig.watch(1, begun), [[true]]);
    rig.world().set_paused(true);
    assert_eq!(rig.watch(2, begun), [[false]; 2]);
}

#[test]
fn state_read_back_goes_on_alike_and_damaged_state_is_refused_or_harmless() {
    let mut bodies = Bodies::<24>::new();
    Scene::Bridge.build(&mut bodies.world());
    (0..40).for_each(|_| bodies.world().advance());
    let bytes = to_bytes(&bodies);
    let mut copy: Bodies<24> = Reader::new(&bytes).read().unwrap();
    for _ in 0..40 {
        bodies.world().advance();
        copy.world().advance();
    }
    assert_eq!(to_bytes(&copy), to_bytes(&bodies));

    let mut refused = 0;
    for at in 0..bytes.len() {
        let mut damaged = bytes.clone();
        damaged[at] ^= 0xC4;
        match Reader::new(&damaged).read::<Bodies<24>>() {
            Ok(mut bodies) => (0..3).for_each(|_| bodies.world().advance()),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 100, "{refused}");
}
