//! Where a hero appears, when he joins a partner.

use destructure_engine::prelude::*;

use crate::class::PLAYER;
use crate::hero::Hero;
use crate::rooms::Rooms;

/// How far ahead of the partner he may stand, best first.
const STEPS: [i32; 4] = [-16, 16, -32, 32];
const IN_THE_WAY: Tile = Tile::SOLID.or(Tile::SLOPE).or(Tile::HAZARD);

/// Whether it is safe to put another hero where this one is.
pub(super) fn has_footing(hero: &Hero) -> bool {
    let character = &hero.character;
    let stands = character.is_grounded() && !character.ground().is(Tile::HAZARD);
    hero.is_active() && character.can_act() && (stands || character.is_in_water())
}

/// A free place for feet on the floor that a hero stands on or, failing that, his own.
#[inline(never)]
pub(super) fn beside(world: &World<'_>, rooms: &Rooms, hero: &Hero) -> Vec2 {
    let (rect, facing) = (hero.character.rect(), hero.character.facing());
    let mut places = STEPS.into_iter().map(|by| rect.moved(Vec2::new(facing.apply(px(by)), px(0))));
    places.find(|&it| rooms.holds(it.centre()) && is_free(world, rect, it)).unwrap_or(rect).feet()
}

/// Whether a place has a floor and nobody in it, and nothing lies on the way there: not even a door.
fn is_free(world: &World<'_>, from: Rect, to: Rect) -> bool {
    let (terrain, way) =
        (world.terrain(), if from.min.x < to.min.x { [from, to] } else { [to, from] });
    let (floor, way) = (terrain.tile_at(to.feet()), Rect { min: way[0].min, max: way[1].max });
    let is_harmless = |body: Body<'_>| match body.tag() {
        PLAYER => !body.rect().overlaps(to) || body.mask() == Layers::NONE,
        _ => body.kind() == BodyKind::Sensor && body.rect().overlaps(from),
    };
    floor.is(Tile::SOLID.or(Tile::ONE_WAY))
        && !floor.is(Tile::HAZARD)
        && world.bodies_in(way).all(is_harmless)
        && !Cells::under(way).iter().any(|cell| terrain.tile(cell).is(IN_THE_WAY))
}
