use destructure_engine::prelude::*;

use super::{sighted, toward};
use crate::assets::sprites;

const SIGHT: Vec2 = Vec2::px(112, 96);
const THRUST: Fix = ratio(1, 40);
const TOP_SPEED: Fix = ratio(5, 8);

/// Hovers at its post until the hero is near, and then drifts after him, through anything.
#[derive(Clone, State)]
pub struct Flyer {
    rect: Rect,
    post: Vec2,
    velocity: Vec2,
    facing: Facing,
}

impl Flyer {
    pub fn new(rect: Rect) -> Self {
        let velocity = Vec2::new(px(0), TOP_SPEED);
        Self { rect, post: rect.centre(), velocity, facing: Facing::Left }
    }

    pub fn tick(&mut self, world: &mut World, body: BodyId, hero: Option<Vec2>) -> Events {
        let centre = self.rect.centre();
        let hero = sighted(hero, centre, SIGHT);
        self.facing = hero.map_or(self.facing, |hero| toward(centre, hero));
        // It always overshoots, which makes it bob.
        let gap = hero.unwrap_or(self.post) - centre;
        let steer = |speed: Fix, gap: Fix| {
            (speed + gap.max(-THRUST).min(THRUST)).max(-TOP_SPEED).min(TOP_SPEED)
        };
        self.velocity = Vec2::new(steer(self.velocity.x, gap.x), steer(self.velocity.y, gap.y));
        self.rect = self.rect.moved(self.velocity);
        world.place(body, self.rect);
        Events::NONE
    }

    pub fn sprite(&self) -> Sprite {
        Sprite::new(sprites::FLYER_FLY).at(self.rect.feet()).facing(self.facing)
    }
}
