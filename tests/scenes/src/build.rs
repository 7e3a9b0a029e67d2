//! Spawns the bodies of each scene.

use destructure_engine::prelude::*;

use crate::{Stage, tag};

const FLOOR: i32 = Stage::FLOOR;

/// A crate of 16 px whose bottom is `height` above the floor.
fn crate_at(x: i32, height: i32) -> BodyDef {
    BodyDef::boxed(Rect::px(x, FLOOR - height - 16, 16, 16))
}

fn ball_at(x: i32, y: i32, radius: i32) -> BodyDef {
    BodyDef::circle(Vec2::px(x, y), px(radius)).tag(tag::BALL)
}

fn add(world: &mut World<'_>, def: BodyDef) -> Option<BodyId> {
    world.spawn(def).ok()
}

pub fn tower(world: &mut World<'_>) {
    for storey in 0..16 {
        add(world, crate_at(112, 16 * storey));
    }
}

pub fn pyramid(world: &mut World<'_>) {
    for row in 0..10 {
        for place in 0..10 - row {
            add(world, crate_at(31 + 9 * row + 18 * place, 16 * row));
        }
    }
}

/// Throws bodies of 16 px into [`Stage::Pit`], from rows of ten above it.
pub fn pile(
    world: &mut World<'_>,
    count: u16,
    seed: u32,
    adjust: impl Fn(BodyDef) -> BodyDef,
    shape: Shape,
) {
    let mut rng = Rng::new(seed);
    for at in 0..i32::from(count) {
        let place = Vec2::px(8 + at % 10 * 24, FLOOR - 16 - at / 10 * 22);
        let centre = place + Vec2::new(rng.fix(px(0)..px(8)), rng.fix(px(0)..px(4)));
        let velocity = Vec2::new(rng.fix(px(-2)..px(2)), rng.fix(px(-2)..px(2)));
        add(world, adjust(body_around(centre, shape).velocity(velocity)));
    }
}

/// Throws bodies of 16 px every way, from all over [`Stage::Yard`].
pub fn scatter(
    world: &mut World<'_>,
    count: u16,
    seed: u32,
    adjust: impl Fn(BodyDef) -> BodyDef,
    shape: Shape,
) {
    let mut rng = Rng::new(seed);
    for at in 0..i32::from(count) {
        let place = Vec2::px(8 + at % 15 * 32, FLOOR - 24 - at / 15 * 32);
        let centre = place + Vec2::new(rng.fix(px(0)..px(16)), rng.fix(px(0)..px(16)));
        let velocity = Vec2::new(rng.fix(px(-3)..px(3)), rng.fix(px(-6)..px(0)));
        add(world, adjust(body_around(centre, shape).velocity(velocity)));
    }
}

fn body_around(centre: Vec2, shape: Shape) -> BodyDef {
    match shape {
        Shape::Circle => BodyDef::circle(centre, px(8)).tag(tag::BALL),
        _ => BodyDef::boxed(Rect::around(centre, Vec2::px(16, 16))),
    }
}

pub fn circles(world: &mut World<'_>) {
    for at in 0..4 {
        add(world, ball_at(10 + 13 * at, 190 - 30 * at, 8 - at % 2 * 2));
        add(world, ball_at(218 - 7 * at, 210 - 36 * at, 6 + at % 2 * 2).bounce(ratio(1, 2)));
    }
    add(world, crate_at(104, 100));
    add(world, crate_at(128, 130).mass(px(4)).tag(tag::HEAVY));
}

pub fn bridge(world: &mut World<'_>) {
    const DECK: i32 = FLOOR - 64;
    let mut last = None;
    for at in 0..11 {
        let plank = BodyDef::boxed(Rect::px(32 + 16 * at, DECK, 16, 6)).mass(ratio(1, 2));
        let Some(plank) = add(world, plank.stiffness(px(1)).tag(tag::PLANK)) else { return };
        let _ = world.link(match last.replace(plank) {
            Some(last) => LinkDef::between(last, plank).length(ratio(65, 4)).rope(),
            None => LinkDef::pin(plank, Vec2::px(24, DECK)).rope(),
        });
        if at == 10 {
            let _ = world.link(LinkDef::pin(plank, Vec2::px(216, DECK)).rope());
        }
    }
    add(world, crate_at(112, 70));
    add(world, crate_at(114, 90));
    if let Some(ball) = add(world, ball_at(16, DECK - 76, 8).mass(px(3))) {
        let _ = world.link(LinkDef::pin(ball, Vec2::px(88, DECK - 84)).rope());
    }
}

pub fn piston(world: &mut World<'_>) {
    let head = Rect::px(24, FLOOR - 80, 32, 16);
    add(world, BodyDef::lift(head, Vec2::px(0, 62), px(1)).pause(30).tag(tag::PISTON));
    add(world, crate_at(32, 0));
    let platform = Rect::px(96, FLOOR - 24, 48, 8);
    add(world, BodyDef::lift(platform, Vec2::px(80, -56), px(1)).tag(tag::LIFT));
    for storey in 0..3 {
        add(world, crate_at(112, 24 + 16 * storey));
    }
}

/// Twelve courses of bricks, each offset by half a brick.
pub fn wall(world: &mut World<'_>) {
    for course in 0..12 {
        let edges: &[i32] = if course % 2 == 0 { &[0, 16, 32, 48] } else { &[0, 8, 24, 40, 48] };
        for ends in edges.windows(2) {
            let brick = Rect::px(104 + ends[0], FLOOR - 8 - 8 * course, ends[1] - ends[0], 8);
            add(world, BodyDef::boxed(brick).stiffness(px(1)).tag(tag::BRICK));
        }
    }
    add(world, crate_at(64, 0).stiffness(px(0)).tag(tag::JELLY));
}

pub fn materials(world: &mut World<'_>) {
    for at in 0..5 {
        let look = [tag::JELLY, tag::JELLY, tag::CRATE, tag::HEAVY, tag::BRICK][at as usize];
        add(world, crate_at(8 + 26 * at, 64).stiffness(ratio(at, 4)).tag(look));
    }
    for at in 0..4 {
        add(world, ball_at(150 + 24 * at, FLOOR - 100, 8).bounce(ratio(3 * at, 10)));
    }
}

/// Five lifts make a floor that heaves under five layers of crates.
pub fn churn(world: &mut World<'_>) {
    for at in 0..5 {
        let platform = Rect::px(96 * at, FLOOR, 96, 48);
        let lift = BodyDef::lift(platform, Vec2::px(0, -24 - 6 * (at % 3)), ratio(3 + at % 2, 6));
        add(world, lift.tag(tag::LIFT));
    }
    let mut rng = Rng::new(3);
    for at in 0..120 {
        add(world, crate_at(at % 24 * 20 + rng.int(0..5), 2 + at / 24 * 18));
    }
}

/// From left to right: a fixed brick, a crate on a shelf, a weight on a rope, and one with drag.
pub fn changes(world: &mut World<'_>) {
    add(world, crate_at(24, 80).kind(BodyKind::Static).tag(tag::BRICK));
    add(
        world,
        BodyDef::boxed(Rect::px(64, FLOOR - 72, 32, 8)).kind(BodyKind::Static).tag(tag::LIFT),
    );
    add(world, crate_at(72, 72).tag(tag::JELLY));
    if let Some(weight) = add(world, crate_at(128, 56).tag(tag::HEAVY)) {
        let _ =
            world.link(LinkDef::pin(weight, Vec2::px(136, FLOOR - 120)).rope().breaks_at(px(1)));
    }
    add(world, crate_at(176, 110).drag(ratio(1, 2)));
    add(world, ball_at(216, FLOOR - 8, 8).velocity(Vec2::px(-1, 0)));
}

/// The brick comes loose, the crate falls through its shelf, and the weight grows too heavy.
pub fn change(world: &mut World<'_>, tick: u32) {
    let tagged = |tag| world.bodies().find(|body| body.tag() == tag).map(|body| body.id());
    match tick {
        30 => _ = tagged(tag::BRICK).map(|it| world.set_kind(it, BodyKind::Dynamic)),
        45 => _ = tagged(tag::JELLY).map(|it| world.set_mask(it, Layers::NONE)),
        60 => _ = tagged(tag::HEAVY).map(|it| world.set_mass(it, px(8))),
        _ => {}
    }
}
