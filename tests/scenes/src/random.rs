//! Random bodies in a cave with every kind of tile, and random calls that disturb them.

use destructure_engine::level::{Cell, Cells, Look};
use destructure_engine::prelude::*;

/// The level, as `destructure_format::sketch` reads it.
pub const CAVE: &str = r"
    ################### #.................# #..==.....II......# #.................# #......#.......<<.#
    #\.....#....12#...# ##\..........##...# ###34..~~~..###...# #######~~~#>>##...# #################.#";

/// A vector with each part within `reach` pixels.
pub fn vector(rng: &mut Rng, reach: i32) -> Vec2 {
    Vec2::new(rng.fix(px(-reach)..px(reach)), rng.fix(px(-reach)..px(reach)))
}

/// Spawns 30 bodies.
pub fn fill(world: &mut World<'_>, rng: &mut Rng) {
    for _ in 0..30 {
        let _ = world.spawn(any_body(rng, world));
    }
}

/// Does one thing that a game might do.
pub fn disturb(world: &mut World<'_>, rng: &mut Rng) {
    let mut pick = || world.bodies().nth(rng.int(0..world.len() as i32) as usize);
    let (Some(body), Some(other)) = (pick(), pick()) else { return };
    let (id, rect, size, other) = (body.id(), body.rect(), body.rest_size(), other.id());
    match rng.int(0..26) {
        0 => world.remove(id),
        1 => _ = world.spawn(any_body(rng, world)),
        2 => world.impulse(id, vector(rng, 30)),
        3 => world.blast(rect.centre(), px(60), px(12)),
        4 => world.teleport(id, free_rect(rng, world, size).centre()),
        5 if rng.one_in(3) => _ = world.link(LinkDef::between(id, other).rope()),
        6..=9 => _ = world.shove(id, rng.fix(px(-9)..px(9))),
        10..=13 => world.place(id, rect.moved(vector(rng, 20))),
        14 if rng.one_in(8) => {
            let hole = Rect::px(8 * rng.int(0..30), 8 * rng.int(12..19), 24, 16);
            let _ = world.set_tiles(Cells::under(hole), Tile::EMPTY, Look::Erased);
        }
        15 => world.set_mass(id, rng.fix(px(0)..px(9))),
        16 => world.set_mask(id, if rng.one_in(4) { Layers::NONE } else { Layers::ALL }),
        17 if body.kind() == BodyKind::Dynamic && rng.one_in(4) => {
            _ = world.set_kind(id, BodyKind::Static)
        }
        _ => {}
    }
}

/// A place in the cave's open air.
fn free_rect(rng: &mut Rng, world: &World<'_>, size: Vec2) -> Rect {
    let is_free = |cell: Cell| !world.terrain().tile(cell).is(Tile::SOLID | Tile::SLOPE);
    loop {
        let rect = Rect::new(Vec2::new(rng.fix(px(16)..px(280)), rng.fix(px(16)..px(120))), size);
        if Cells::under(rect).iter().all(is_free) {
            return rect;
        }
    }
}

fn any_body(rng: &mut Rng, world: &World<'_>) -> BodyDef {
    let side = px(rng.int(3..20));
    let size = match rng.int(0..3) {
        0 => Vec2::px(16, 16),
        1 => Vec2::new(side, side),
        _ => Vec2::new(side, px(rng.int(3..20))),
    };
    let rect = free_rect(rng, world, size);
    let def = match rng.int(0..14) {
        0 => BodyDef::lift(rect, vector(rng, 60), rng.fix(px(0)..px(6))),
        1 => BodyDef::boxed(rect).kind(BodyKind::Static),
        2 => BodyDef::boxed(rect).kind(BodyKind::Character),
        3 => BodyDef::boxed(rect).kind(BodyKind::Sensor),
        4..=7 if size.x == size.y => BodyDef::circle(rect.centre(), size.x / 2),
        _ => BodyDef::boxed(rect),
    };
    let def = def.velocity(vector(rng, 16));
    match rng.int(0..14) {
        0 => def.bounce(rng.fix(px(0)..px(1))),
        1 | 2 => def.stiffness(rng.fix(px(0)..px(1))),
        3 => def.mass(rng.fix(px(0)..px(40))),
        4 => def.report_contacts(),
        5 => def.one_way(),
        6 => def.gravity_scale(rng.fix(px(-2)..px(3))),
        7 => def.friction(rng.fix(px(0)..px(2))),
        8 => def.mask(Layers::layer(1)),
        9 => def.drag(rng.fix(px(0)..px(1))),
        _ => def,
    }
}
