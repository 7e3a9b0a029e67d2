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

/// A wall that counts the hero's touches and gives way to a shot. With no `health` it is not spawned.
#[derive(State)]
struct Block(u16);

const TUMBLED: EventId = EventId::named("tumbled");

impl Entity for Block {
    const CLASSES: &[&str] = &["block"];

    fn spawn(cx: &mut Play, object: &Object) -> Option<(Actor, Self)> {
        let me = Actor::with_body(cx, BodyDef::boxed(object.rect()).kind(BodyKind::Static))?;
        Some((me.enemy(object.get("health")?).hurting(0), Self(0)))
    }

    fn touch(&mut self, _: &mut Actor, _: &mut Play) {
        self.0 += 1;
    }

    fn defeated(&mut self, _: &Actor, cx: &mut Play) {
        cx.send(Message::Event(TUMBLED, self.0.into()));
    }
}

#[derive(Default, State, Plugin)]
struct Quarry {
    blocks: Entities<Block>,
    shots: Shots,
}

const TOUCHES: FlagId = FlagId::named("touches");

impl Rules for Quarry {
    type Bodies = Bodies<8>;
    const NAME: &str = "Quarry";
    const START: LevelId = LevelId::named("a");

    fn on_message(&mut self, cx: &mut Play, message: &Message) {
        if let Message::Event(TUMBLED, touches) = *message {
            cx.progress.set(TOUCHES, touches);
            self.shots.most_in_air = 9;
        }
    }

    fn on_tick(&mut self, cx: &mut Play) {
        if self.blocks.is_empty() && cx.pad().pressed(Select) {
            cx.lose();
        }
    }
}

#[test]
fn the_rules_hear_of_a_defeat_and_a_new_game_resets_the_plugins() {
    let first = level("a", [0, 0], "...... .p.... ######").with("block", "faulty", [5, 0], &[]);
    let first = first.with("block", "block", [2, 1], &[("health", Int(1))]);
    let mut run = Run::<Stage<Quarry>>(Simulation::new(world([first])));
    assert_eq!(run.0.parts().1.len(), 2, "the faulty one has left no body");

    let stage = run.hold(&[Right], 10).press(B).wait(5).0.game();
    assert_eq!((stage.progress.get(TOUCHES), stage.plugins.shots.most_in_air), (10, 9));
    let stage = run.press(Select).wait(60).0.game();
    assert_eq!((stage.plugins.blocks.len(), stage.plugins.shots.most_in_air), (1, 3));
    assert!(Stage::<Quarry>::spawns("block") && !Stage::<Quarry>::spawns("plate"));
}
