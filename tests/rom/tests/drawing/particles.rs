//! The paths, looks and limits of particles.

use destructure_engine::prelude::*;
use destructure_engine::runtime::Simulation;

use crate::harness::*;

const START: Vec2 = Vec2::px(100, 80);

fn harness(effects: &[(&str, &str)]) -> Harness {
    Harness::new(pack(records(&[plain("box", 8, RED)], effects)))
}

#[test]
fn a_particle_flies_falls_and_goes_at_the_end_of_its_life() {
    let thrown = "size = 1\nlife = 4\nspeed = 3\ndirection = 0\nspread = 0\ngravity = 2";
    for (facing, sign) in [(Facing::Right, 1), (Facing::Left, -1)] {
        let mut harness = harness(&[("thrown", thrown)]);
        harness.emit("thrown", START, facing);
        let path = [(); 5]
            .map(|()| harness.draw(|_| ()).bounds().map(|it| (sign * (it[0] - 100), it[1] - 80)));
        assert_eq!(path, [Some((0, 0)), Some((3, 2)), Some((6, 6)), Some((9, 12)), None]);
    }
}

#[test]
fn size_and_colour_run_from_their_start_to_their_end() {
    let mut harness =
        harness(&[("fade", "life = 14\nsize = [2, 1]\ncolour = [\"#ff0000\", \"#0000ff\"]")]);
    harness.emit("fade", START, Facing::Right);
    let shots: Vec<_> = (0..14).map(|_| harness.draw(|_| ())).collect();
    assert_eq!([shots[0].count(RED), shots[6].count(0x78_0078), shots[13].count(BLUE)], [4, 4, 1]);
}

#[test]
fn a_new_pack_changes_the_particles_that_are_in_the_air() {
    let effect = |text| pack(records(&[], &[("dot", text)]));
    let mut harness = Harness::new(effect("size = 1\nlife = 9\nspeed = 0"));
    harness.emit("dot", START, Facing::Right);
    let top = |harness: &mut Harness| harness.draw(|_| ()).bounds().map(|it| it[1] - 80);
    assert_eq!(top(&mut harness), Some(0));
    harness.simulation.set_pack(effect("size = 1\nlife = 9\nspeed = 0\ngravity = 2"));
    assert_eq!(top(&mut harness), Some(2));
}

#[test]
fn a_full_ring_drops_the_oldest() {
    let effect = |colour| format!("count = 40\nsize = 1\narea = [200, 140]\ncolour = \"{colour}\"");
    let mut harness = harness(&[("red", &effect("#ff0000")), ("blue", &effect("#0000ff"))]);
    harness.emit("red", Vec2::px(120, 80), Facing::Right);
    harness.emit("missing", START, Facing::Right);
    assert_eq!(harness.draw(|_| ()).count(RED), 40);
    harness.emit("blue", Vec2::px(120, 80), Facing::Right);
    let shot = harness.draw(|_| ());
    assert_eq!([shot.count(RED), shot.count(BLUE)], [24, 40]);
}

#[test]
fn particles_give_way_to_every_other_sprite() {
    let mut harness = harness(&[("many", "count = 64\nsize = 1\narea = [200, 140]")]);
    harness.emit("many", Vec2::px(120, 80), Facing::Right);
    harness.run(|canvas| (0..120).for_each(|it| canvas.draw(named("box").at(Vec2::px(it, it)))));
    assert_eq!(harness.renderer.dropped().entries, 56);
    let boxes = harness.entries().into_iter().filter(|it| it.attr1.x() == it.attr0.y());
    assert!(boxes.count() >= 120);
}

#[test]
fn particles_are_part_of_a_snapshot() {
    let (mut first, mut second) = (Harness::new(*FOUNDRY), Harness::new(*FOUNDRY));
    for effect in ["explosion", "debris", "splash", "spark", "dust"].repeat(4) {
        first.emit(effect, START, Facing::Right);
        first.run(|_| ());
    }
    let mut bytes = Vec::new();
    first.simulation.write(&mut bytes);
    second.simulation = Simulation::read(*FOUNDRY, &bytes).unwrap();
    let [a, b] = [&mut first, &mut second].map(|harness| {
        harness.emit("spark", START, Facing::Left);
        (harness.draw(|_| ()), harness.entries().len(), harness.simulation.checksum())
    });
    assert_eq!((&a, a.1), (&b, 64));
}
