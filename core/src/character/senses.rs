//! What a game can ask about a character and what is around him.

use super::intent::Intent;
use super::mode::Mode;
use super::motion::{Edges, below, centre_line, stand_among};
use super::state::{Character, FastPath};
use super::stride::{LOOKAHEAD, MAX_BUMP, ledge_probe};
use super::tuning::Tuning;
use crate::level::Tile;
use crate::math::Vec2;
use crate::physics::{Batch, Body, World};

impl Character {
    /// Whether the two overlap, and both are alive.
    #[inline]
    pub fn touches(&self, other: &Self) -> bool {
        self.rect.overlaps(other.rect) && self.mode != Mode::Dead && other.mode != Mode::Dead
    }

    /// The other bodies that overlap him: characters and sensors, mostly. Their tags say what they are.
    pub fn touching<'w>(&self, world: &'w World<'_>) -> impl Iterator<Item = Body<'w>> {
        let me = self.body;
        world.bodies_in(self.rect).filter(move |body| body.id() != me)
    }

    /// Whether he is within a pixel of a wall, a lift or a crate that he faces.
    pub fn wall_ahead(&self, world: &World<'_>) -> bool {
        self.mover(world).has_wall(self.facing, LOOKAHEAD, MAX_BUMP)
    }

    /// Whether he stands, and the ground ends within a pixel of his front. A slope is no ledge.
    #[inline]
    pub fn ledge_ahead(&self, world: &World<'_>) -> bool {
        let is_known =
            self.no_ledge == Some(self.facing) && self.revision == world.terrain().revision();
        !is_known && has_drop_ahead(self, world)
    }

    /// The intent of an enemy that walks to and fro, and turns at walls and ledges.
    #[inline]
    pub fn patrol(&self, world: &World<'_>) -> Intent {
        let turn = self.hit_wall && self.can_act() || self.ledge_ahead(world);
        Intent::walk(if turn { self.facing.opposite() } else { self.facing })
    }

    /// Where to draw him: the middle of his bottom edge or, on a slope, the ground under that.
    #[inline]
    pub fn feet(&self, world: &World<'_>) -> Vec2 {
        let feet = self.rect.feet();
        let is_cached =
            self.fast_path != FastPath::Off && self.revision == world.terrain().revision();
        if is_cached && self.floor_cache.is_flat_at(feet)
            || !self.is_grounded()
            || self.ground.body.is_some()
        {
            return feet;
        }
        let under = below(centre_line(self.rect), self.rect.size().half().x + MAX_BUMP);
        let surface = world.terrain().highest(&under, feet.y, self.facing);
        let sloped = (surface.tile | self.ground.tile).is(Tile::SLOPE);
        let sinks = sloped && surface.tile != Tile::EMPTY;
        if sinks { Vec2::new(feet.x, surface.y) } else { feet }
    }

    /// Where a shot of his starts.
    pub fn muzzle(&self, tuning: &Tuning) -> Vec2 {
        self.rect.feet() + Vec2::new(self.facing.apply(tuning.muzzle.x), -tuning.muzzle.y)
    }
}

#[inline(never)]
fn has_drop_ahead(character: &Character, world: &World<'_>) -> bool {
    if !character.ground.exists() {
        return false;
    }
    let (me, facing) = (Edges::of(character.rect), character.facing);
    let (x, lowest) = ledge_probe(me, facing, character.ground.tile);
    let (_, deepest) = ledge_probe(me, facing, Tile::SLOPE);
    let under = Edges { left: x, right: x + 1, top: me.bottom, bottom: deepest + 1 }.rect();
    let mut floor = world.terrain().highest(&under, under.min.y, facing);
    if floor.y.to_bits() > lowest {
        let mut near = Batch::new();
        world.list_all_obstacles(under, character.body, &mut near);
        stand_among(near.iter().copied(), &mut floor, &under);
    }
    floor.y.to_bits() > lowest && !floor.tile.is(Tile::SLOPE)
}
