//! What a game can ask about a character and what is around him.

use super::flat_ground::LOOKAHEAD;
use super::intent::Intent;
use super::mode::Mode;
use super::motion::{OneWays, below, beside, centre_line};
use super::state::{Character, FastPath};
use super::tuning::Tuning;
use crate::level::Tile;
use crate::math::{Fix, Vec2, px};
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
        let goes_on =
            self.fast_path == FastPath::Flat && self.flat_ground.goes_on(&self.rect, self.facing);
        !goes_on && self.is_grounded() && self.has_drop_ahead(world)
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
        if !self.is_grounded() || self.fast_path == FastPath::Flat {
            return feet;
        }
        let under = below(centre_line(self.rect), self.rect.size().half().x + MAX_BUMP);
        let surface = world.terrain().highest(&under, feet.y, self.facing);
        let sloped = (surface.tile | self.ground.tile).is(Tile::SLOPE);
        let sinks = sloped && surface.tile != Tile::EMPTY && self.ground.body.is_none();
        if sinks { Vec2::new(feet.x, surface.y) } else { feet }
    }

    /// Where a shot of his starts.
    pub fn muzzle(&self, tuning: &Tuning) -> Vec2 {
        self.rect.feet() + Vec2::new(self.facing.apply(tuning.muzzle.x), -tuning.muzzle.y)
    }

    #[inline(never)]
    fn has_drop_ahead(&self, world: &World<'_>) -> bool {
        let toes =
            beside(beside(self.rect, self.facing, LOOKAHEAD - Fix::DELTA), self.facing, Fix::DELTA);
        // Going downhill he rests on his heel, and his toes are as high in the air as he is wide.
        let under = below(toes, self.rect.width() + LOOKAHEAD + MAX_BUMP);
        let surface = world.terrain().highest(&under, toes.max.y, self.facing);
        let is_near = surface.y - toes.max.y <= MAX_BUMP || self.ground.tile.is(Tile::SLOPE);
        if surface.tile != Tile::EMPTY && is_near {
            return false;
        }
        let (gap, ground) = self.mover(world).floor_over(surface, &under, OneWays::Stop);
        let downhill = (ground.tile | self.ground.tile).is(Tile::SLOPE);
        !ground.exists() || gap > MAX_BUMP && !downhill
    }
}
