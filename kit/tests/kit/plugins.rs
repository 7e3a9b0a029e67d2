//! How plug-ins are put together, and how the stage shares out their work.

use destructure_engine::runtime::Simulation;
use destructure_kit::prelude::*;

use crate::harness::*;

/// Notes what it is told, and tries to use plug-ins that its game lacks.
#[derive(Default, State)]
struct Probe<const N: u8> {
    layer: Option<Layers>,
    refusals: u8,
}

impl<const N: u8> Plugin for Probe<N> {
    const CLASSES: &[&str] = &[["first", "second"][N as usize]];
    const LAYERS: &[&str] = Self::CLASSES;

    fn spawn(&mut self, cx: &mut Play, object: &Object) -> Option<BodyId> {
        self.layer = Some(cx.layer(Self::LAYERS[0]));
        let shot = Shot::new(SpriteId::named("seed"), Vec2::ZERO, Vec2::ZERO);
        let tries = [
            cx.fire(shot),
            cx.talk(NodeId::named("Hello")),
            cx.summon("bat", Vec2::ZERO, Vec2::ZERO),
        ];
        self.refusals = tries.into_iter().filter(|is_done| !is_done).count() as u8;
        cx.world.spawn(BodyDef::boxed(object.rect())).ok()
    }
}

#[derive(Default, State, Plugin)]
struct Inner(Probe<1>);

#[derive(Default, State, Plugin)]
struct Outer(Probe<0>, Inner);

impl Rules for Outer {
    type Bodies = Bodies<8>;
    const NAME: &str = "Outer";
    const START: LevelId = LevelId::named("a");
}

#[test]
fn nested_plugins_get_their_own_objects_tags_and_layers() {
    let first = level("a", [0, 0], "p..... ######").with("second", "2", [4, 0], &[]).with(
        "First",
        "1",
        [2, 0],
        &[],
    );
    let mut run = Run::<Stage<Outer>>(Simulation::new(world([first])));
    assert_eq!([run.all("first")[0].0.min.x, run.all("second")[0].0.min.x], [px(32), px(64)]);
    let Outer(outer, Inner(inner)) = &run.0.game().plugins;
    assert_eq!([outer.layer, inner.layer], [1, 2].map(|it| Some(Layers::layer(it))));
    assert_eq!([outer.refusals, inner.refusals], [3, 3]);
}

fn crowded(count: i32) -> Run {
    let hall = level("b", [4, 0], ".... .... ####");
    let crowd =
        (0..count).fold(hall, |level, at| level.with("dummy", &at.to_string(), [3, 0], &[]));
    play([level("a", [0, 0], ".... .p.. ####"), crowd])
}

#[test]
fn a_crowd_is_spawned_a_few_in_each_tick_and_no_more_than_has_room() {
    let (mut run, mut counts) = (crowded(210), vec![0]);
    while !(run.is_in("b") && run.stage().can_pause()) {
        counts.push(run.hold(&[Right], 1).count("dummy"));
    }
    assert!(counts.windows(2).all(|pair| pair[1] - pair[0] <= 4), "{counts:?}");
    assert_eq!(counts.last(), Some(&200));
}

#[test]
fn a_great_crowd_takes_even_turns() {
    for (count, turns) in [(100, 100), (120, 60)] {
        let mut run = crowded(count);
        run.go_to("b", &[Right]).wait(100);
        assert!(run.stage().plugins.dummies.iter().all(|(_, dummy)| dummy.ticks == turns));
    }
}

#[test]
fn an_entity_is_found_by_its_body_after_others_have_gone() {
    let mut run = crowded(30);
    run.go_to("b", &[Right]);
    let mut world = run.0.parts().1;
    let bodies =
        Vec::from_iter(world.bodies().filter(|it| it.tag() == tag("dummy")).map(|it| it.id()));
    bodies.iter().step_by(3).for_each(|&body| world.remove(body));
    let dummies = &run.wait(1).stage().plugins.dummies;
    for (at, &body) in bodies.iter().enumerate() {
        let found = dummies.of(body).and_then(|(actor, _)| actor.id());
        assert_eq!(found, (at % 3 != 0).then(|| id(&at.to_string())));
    }
}
