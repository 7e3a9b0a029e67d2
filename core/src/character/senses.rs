//! What a game can ask about a character and what is around him.

use destructure_macros::kernel_or_rom;

use super::flat_ground::LOOKAHEAD;
use super::intent::Intent;
use super::mode::Mode;
use super::motion::{Edges, below, centre_line};
use super::plain_walk::{Near, load_kernels, look_around, stand_among};
use super::state::{Character, FastPath};
use super::tuning::Tuning;
use crate::level::Tile;
use crate::math::{Facing, Fix, Vec2, px};
use crate::physics::{Body, World};

/// A rise or a drop of no more than this is neither a wall nor a ledge.
const MAX_BUMP: Fix = px(2);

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
        let is_flat =
            self.fast_path == FastPath::Flat && self.revision == world.terrain().revision();
        if is_flat && self.flat_ground.goes_on(&self.rect, self.facing) {
            return false;
        }
        match load_kernels(world) {
            true => has_drop_ahead::<true>(self, world),
            false => has_drop_ahead::<false>(self, world),
        }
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
        if self.fast_path == FastPath::Flat
            || self.tile_cache.has_level_floor(feet.x, feet.x + Fix::DELTA, feet.y)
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

#[kernel_or_rom(walk)]
fn has_drop_ahead<const KERNEL: bool>(character: &Character, world: &World<'_>) -> bool {
    let (me, terrain, ahead) = (Edges::of(character.rect), world.terrain(), LOOKAHEAD.to_bits());
    let x = if matches!(character.facing, Facing::Left) {
        me.left - ahead
    } else {
        me.right + ahead - 1
    };
    // Going downhill he rests on his heel, and his toes are as high in the air as he is wide.
    let depth = me.right - me.left + ahead + MAX_BUMP.to_bits();
    let under = Edges { left: x, right: x + 1, ..me }.below(depth).rect();
    let is_level = character.tile_cache.has_level_floor(under.min.x, under.max.x, under.min.y);
    if !character.ground.exists() || is_level && character.revision == terrain.revision() {
        return false;
    }
    let mut floor = terrain.highest(&under, under.min.y, character.facing);
    let (lowest, on_a_slope) =
        (me.bottom + MAX_BUMP.to_bits(), character.ground.tile.is(Tile::SLOPE));
    if floor.tile.is(Tile::FLOORS) && (floor.y.to_bits() <= lowest || on_a_slope) {
        return false;
    }
    let mut near: Near<'_> = [None; _];
    look_around::<KERNEL>(world, &under, character.body, &mut near);
    stand_among::<KERNEL>(&near, &mut floor, &under);
    let is_downhill = on_a_slope || floor.tile.is(Tile::SLOPE);
    !floor.tile.is(Tile::FLOORS) || floor.y.to_bits() > lowest && !is_downhill
}
