//! Short stories with their right endings, which the desktop and the console both play.
//!
//! Each is given a world that has loaded its stage, and panics if it goes wrong.

use destructure_engine::physics::KindError;
use destructure_engine::prelude::*;

use crate::Stage;

const FLOOR: i32 = Stage::FLOOR;

/// A name, a stage, and what is played there.
pub type Check = (&'static str, Stage, fn(&mut World<'_>));

/// Every one.
pub const ALL: [Check; 9] = [
    ("a fixed brick comes loose, and freezes again", Stage::Pit, kinds),
    ("a change of layers drops a sleeper through its shelf", Stage::Pit, layers),
    ("a raft sinks when it is made heavy", Stage::Hills, mass),
    ("drag gives a top speed", Stage::Pit, drag),
    ("a plate feels what is stacked on it", Stage::Pit, load),
    ("a ball turns as far as it rolls", Stage::Yard, angle),
    ("a ball turns further on a slope", Stage::Hills, angle_on_a_slope),
    ("a rope breaks past its strength", Stage::Pit, breaking),
    ("a light rope tells the weight on it", Stage::Pit, force),
];

fn run(world: &mut World<'_>, ticks: u32) {
    (0..ticks).for_each(|_| world.advance());
}

fn add(world: &mut World<'_>, def: BodyDef) -> BodyId {
    world.spawn(def).expect("there is room")
}

fn body<'a>(world: &'a World<'_>, id: BodyId) -> Body<'a> {
    world.body(id).expect("it lives")
}

fn crate_at(x: i32, y: i32) -> BodyDef {
    BodyDef::boxed(Rect::px(x, y, 16, 16))
}

#[track_caller]
fn assert_near(value: Fix, expected: Fix, tolerance: Fix) {
    assert!((value - expected).abs() <= tolerance, "{value} is not {expected}");
}

fn kinds(world: &mut World<'_>) {
    let brick = add(world, BodyDef::boxed(Rect::px(64, 200, 32, 16)).kind(BodyKind::Static));
    let rider = add(world, crate_at(72, 184));
    run(world, 70);
    assert_eq!(world.set_kind(brick, BodyKind::Dynamic), Ok(()));
    assert_eq!(body(world, brick).mass(), px(2), "its mass follows its area");
    run(world, 8);
    assert_eq!(world.set_kind(brick, BodyKind::Static), Ok(()));
    run(world, 70);
    let Rect { min, max } = body(world, brick).rect();
    // Eight ticks of falling make 9 px.
    assert_near(max.y, px(225), ratio(1, 2));
    assert_eq!(body(world, rider).rect().max.y, min.y);

    assert_eq!(world.set_kind(brick, BodyKind::Kinematic), Ok(()));
    world.set_velocity(brick, Vec2::px(0, -1));
    run(world, 20);
    assert_near(body(world, rider).rect().max.y, min.y - px(20), ratio(1, 4));
    assert_eq!(world.set_kind(brick, BodyKind::Sensor), Ok(()));
    run(world, 70);
    assert_eq!(body(world, rider).rect().max.y, px(FLOOR));

    let huge = add(world, BodyDef::boxed(Rect::px(0, -400, 300, 8)).kind(BodyKind::Static));
    assert_eq!(world.set_kind(huge, BodyKind::Dynamic), Err(KindError::Size));
    assert_eq!(world.set_kind(huge, BodyKind::Character), Err(KindError::Character));
    world.remove(huge);
    assert_eq!(world.set_kind(huge, BodyKind::Sensor), Err(KindError::Gone));
}

fn layers(world: &mut World<'_>) {
    let shelf = add(world, BodyDef::boxed(Rect::px(0, 200, 200, 8)).kind(BodyKind::Static));
    let [first, second] = [32, 96].map(|x| add(world, crate_at(x, 184)));
    run(world, 70);
    world.set_mask(first, Layers::NONE);
    run(world, 70);
    assert_eq!([first, second].map(|it| body(world, it).rect().max.y), [px(FLOOR), px(200)]);
    world.set_layers(shelf, Layers::NONE);
    run(world, 70);
    assert_eq!(body(world, second).rect().max.y, px(FLOOR));
}

fn mass(world: &mut World<'_>) {
    let raft = add(world, crate_at(112, FLOOR - 40));
    run(world, 300);
    assert_near(body(world, raft).centre().y, px(FLOOR - 32), px(1));
    world.set_mass(raft, px(4));
    run(world, 120);
    assert_eq!((body(world, raft).mass(), body(world, raft).rect().max.y), (px(4), px(FLOOR)));
}

fn drag(world: &mut World<'_>) {
    let feather = add(world, crate_at(64, -400).drag(ratio(1, 8)).velocity(Vec2::px(4, 0)));
    run(world, 80);
    let velocity = body(world, feather).velocity();
    assert_near(velocity.y, world.gravity() * 8, ratio(1, 64));
    assert_near(velocity.x, px(0), ratio(1, 64));
    world.set_drag(feather, px(0));
    run(world, 8);
    assert_near(body(world, feather).velocity().y, px(4), ratio(1, 64));
}

fn load(world: &mut World<'_>) {
    let plate = |x| BodyDef::boxed(Rect::px(x, FLOOR - 4, 32, 4)).kind(BodyKind::Static);
    let [left, right] = [32, 64].map(|x| add(world, plate(x)));
    let sensor = add(world, plate(160).kind(BodyKind::Sensor));
    assert_eq!(world.load_on(left), px(0));
    add(world, crate_at(36, FLOOR - 20).mass(px(2)));
    add(world, BodyDef::circle(Vec2::px(44, FLOOR - 28), px(8)));
    // It lies half on each.
    add(world, crate_at(56, FLOOR - 20).mass(px(4)));
    let bottom = add(world, crate_at(168, FLOOR - 16));
    add(world, crate_at(168, FLOOR - 32).mass(px(3)));
    run(world, 100);
    assert!(body(world, bottom).is_asleep());
    assert_eq!([left, right, sensor, bottom].map(|it| world.load_on(it)), [5, 2, 4, 3].map(px));

    Character::spawn(world, &Tuning::CLASSIC, Vec2::px(86, FLOOR - 4), 0).expect("there is room");
    assert_eq!(world.load_on(right), px(3));
}

fn angle(world: &mut World<'_>) {
    let ball = |x, y| BodyDef::circle(Vec2::px(x, y), px(8)).friction(px(0));
    let rolling = add(world, ball(100, FLOOR - 8).velocity(Vec2::px(1, 0)));
    add(world, BodyDef::lift(Rect::px(200, 200, 48, 8), Vec2::px(100, 0), px(1)));
    let carried = add(world, ball(224, 192).friction(px(2)));
    run(world, 25);
    // It is 50.3 px around.
    assert_near(body(world, rolling).angle(), ratio(1, 2), ratio(1, 100));
    let turned = body(world, carried).angle();
    assert!(body(world, carried).centre().x > 240 && turned.min(px(1) - turned) < 0.12, "{turned}");
    world.teleport(rolling, Vec2::px(31, FLOOR - 8));
    assert_near(body(world, rolling).angle(), ratio(1, 2), ratio(1, 100));
}

fn angle_on_a_slope(world: &mut World<'_>) {
    let ball = add(world, BodyDef::circle(Vec2::px(16, 212), px(8)));
    run(world, 4);
    let (from, turned) = (body(world, ball).centre(), body(world, ball).angle());
    run(world, 12);
    let rolled = (body(world, ball).centre() - from).length();
    assert!(rolled > 15);
    assert_near((body(world, ball).angle() - turned) * ratio(503, 10), rolled, ratio(1, 2));
}

fn breaking(world: &mut World<'_>) {
    let weight = add(world, crate_at(64, 100));
    let rope = LinkDef::pin(weight, Vec2::px(72, 60)).rope().breaks_at(ratio(3, 4));
    let rope = world.link(rope).expect("there is room");
    world.set_mass(weight, px(2));
    run(world, 100);
    assert_near(world.link_of(rope).expect("it holds").force(), ratio(1, 2), ratio(1, 50));

    world.set_mass(weight, px(4));
    run(world, 1);
    assert!(world.broken_links().map(|it| it.id()).eq([rope]) && world.link_of(rope).is_none());
    run(world, 70);
    assert_eq!((world.broken_links().count(), body(world, weight).rect().max.y), (0, px(FLOOR)));
}

fn force(world: &mut World<'_>) {
    let knot = add(world, BodyDef::boxed(Rect::px(70, 78, 4, 4)));
    let weight = add(world, crate_at(64, 100).mass(px(8)));
    world.link(LinkDef::pin(knot, Vec2::px(72, 60)).rope()).expect("there is room");
    let lower = world.link(LinkDef::between(knot, weight).rope()).expect("there is room");
    run(world, 100);
    assert_near(world.link_of(lower).expect("it holds").force(), px(2), ratio(1, 10));
}
