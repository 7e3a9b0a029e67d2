//! The hero's shots and the enemies'. They fly straight, so they are not bodies.

use destructure_engine::prelude::*;

use crate::assets::{effects, sounds, sprites};
use crate::feedback::{self, quietly};
use crate::kind::Kind;

/// Under the side of a collision cell, so that no wall is passed.
const SPEED: Fix = px(5);
const SIZE: Vec2 = Vec2::px(6, 6);
/// How many of the hero's can be in the air.
const MOST: usize = 3;

#[derive(Clone, Copy, State)]
struct Shot {
    at: Vec2,
    velocity: Vec2,
}

/// One of the hero's shots has struck a body.
#[derive(Clone, Copy)]
pub struct Hit {
    pub body: BodyId,
    pub way: Facing,
}

#[derive(Clone, Default, State)]
pub struct Shots {
    own: List<Shot, MOST>,
    hostile: List<Shot, 8>,
}

impl Shots {
    pub fn clear(&mut self) {
        self.own.clear();
        self.hostile.clear();
    }

    pub fn can_fire(&self) -> bool {
        !self.own.is_full()
    }

    pub fn fire(&mut self, at: Vec2, way: Facing) {
        self.own.push(Shot { at, velocity: Vec2::new(way.apply(SPEED), px(0)) }).ok();
    }

    pub fn fire_hostile(&mut self, at: Vec2, velocity: Vec2) {
        self.hostile.push(Shot { at, velocity }).ok();
    }

    /// Moves them all. `tile_size` is how much of a breakable wall a shot takes away.
    pub fn tick(&mut self, cx: &mut Context, tile_size: u8) -> List<Hit, MOST> {
        let mut hits = List::new();
        self.own.retain(|shot| {
            shot.at += shot.velocity;
            if let Some(body) = shot.meets(&cx.world, Kind::is_enemy) {
                hits.push(Hit { body, way: shot.way() }).ok();
            } else if let Some(block) = cx.world.break_block(shot.at, tile_size) {
                feedback::burst(cx, effects::DEBRIS, sounds::CRUSH, block.centre());
            } else if !shot.is_in_ground(&cx.world) {
                return feedback::is_near(cx, shot.at);
            }
            feedback::burst(cx, effects::RICOCHET, quietly(sounds::HIT), shot.at);
            false
        });
        self.hostile.retain(|shot| {
            shot.at += shot.velocity;
            let stopped =
                shot.is_in_ground(&cx.world) || shot.meets(&cx.world, |_| false).is_some();
            if stopped {
                cx.particles.emit(effects::SPARK, shot.at);
            }
            !stopped && feedback::is_near(cx, shot.at)
        });
        hits
    }

    /// Whether an enemy's shot is in this area. It is then spent.
    pub fn strike(&mut self, area: Rect) -> bool {
        let index = self.hostile.iter().position(|shot| area.contains(shot.at));
        index.and_then(|index| self.hostile.remove(index)).is_some()
    }

    pub fn draw(&self, canvas: &mut Canvas, clock: u32) {
        for shot in &self.own {
            canvas.draw(Sprite::new(sprites::SHOT_FLY).at(shot.at).facing(shot.way()).ticks(clock));
        }
        for shot in &self.hostile {
            canvas.draw(Sprite::new(sprites::ENEMY_SHOT_FLY).at(shot.at).ticks(clock).essential());
        }
    }
}

impl Shot {
    fn way(self) -> Facing {
        if self.velocity.x < px(0) { Facing::Left } else { Facing::Right }
    }

    /// A body in its way: one that is solid, or one that it is meant for.
    fn meets(self, world: &World, is_target: impl Fn(Kind) -> bool) -> Option<BodyId> {
        let stops = |body: &Body| match body.kind() {
            BodyKind::Sensor | BodyKind::Character => is_target(Kind::of(*body)),
            _ => !body.is_one_way(),
        };
        world.bodies_in(Rect::around(self.at, SIZE)).find(stops).map(|body| body.id())
    }

    fn is_in_ground(self, world: &World) -> bool {
        world.terrain().tile_at(self.at).is(Tile::SOLID)
    }
}
