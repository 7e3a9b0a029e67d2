use destructure_engine::prelude::*;

use super::count;
use crate::assets::effects;
use crate::feedback;
use crate::kind::Kind;

/// A boulder rolls no faster, so that there is time to jump it.
const TOP_SPEED: Fix = px(2);

/// Drops crates or boulders for ever. When too many are about, the oldest bursts.
#[derive(Clone, State)]
pub struct Chute {
    mouth: Rect,
    drops: Kind,
    speed: Fix,
    every: u16,
    most: u16,
    wait: u16,
    dropped: List<BodyId, 12>,
}

impl Chute {
    pub fn new(object: &Object) -> Self {
        Self {
            mouth: object.rect(),
            drops: object.get("drops").and_then(Kind::named).unwrap_or(Kind::Crate),
            speed: object.get("speed").unwrap_or_default(),
            every: count(object, "every"),
            most: count(object, "most"),
            wait: 0,
            dropped: List::new(),
        }
    }

    pub fn tick(&mut self, cx: &mut Context) {
        if self.drops == Kind::Boulder {
            self.dropped.iter().for_each(|&id| rein_in(&mut cx.world, id));
        }
        self.wait = self.wait.saturating_sub(1);
        if self.wait > 0 {
            return;
        }
        self.wait = self.every;
        self.dropped.retain(|&mut id| cx.world.body(id).is_some());
        if (self.dropped.is_full() || self.dropped.len() >= usize::from(self.most))
            && let Some(oldest) = self.dropped.remove(0)
        {
            let pieces =
                if self.drops == Kind::Crate { effects::SPLINTERS } else { effects::SCRAP };
            feedback::shatter(cx, oldest, pieces);
        }
        if cx.world.bodies_in(self.mouth).next().is_some() {
            return;
        }
        let (kind, def) = match self.drops {
            kind @ (Kind::Boulder | Kind::Ball) => (kind, boulder(self.mouth.centre())),
            _ => (Kind::Crate, BodyDef::boxed(self.mouth).report_contacts()),
        };
        if let Some(id) = kind.spawn(&mut cx.world, def.velocity(Vec2::new(self.speed, px(0)))) {
            self.dropped.push(id).ok();
        }
    }
}

fn rein_in(world: &mut World, id: BodyId) {
    let Some(Vec2 { x, y }) = world.body(id).map(|body| body.velocity()) else { return };
    if x.abs() > TOP_SPEED {
        world.set_velocity(id, Vec2::new(x.clamp(-TOP_SPEED, TOP_SPEED), y));
    }
}

fn boulder(centre: Vec2) -> BodyDef {
    BodyDef::circle(centre, px(8)).friction(px(0)).bounce(const { ratio(1, 4) }).report_contacts()
}
