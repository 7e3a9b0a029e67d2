use destructure_kit::prelude::*;

use crate::assets::effects;
use crate::feedback;
use crate::props::{BALL, BOULDER, CRATE};

/// A boulder rolls no faster, so that there is time to jump it.
const TOP_SPEED: Fix = px(2);
/// One that is any slower does no harm.
const DANGEROUS_SPEED: Fix = ratio(1, 2);

/// Drops crates or boulders for ever. When too many are about, the oldest bursts.
#[derive(Clone, State)]
pub struct Chute {
    mouth: Rect,
    /// Their tag.
    drops: u16,
    speed: Fix,
    every: u16,
    most: u16,
    wait: Timer,
    dropped: List<BodyId, 12>,
}

impl Entity for Chute {
    const CLASSES: &[&str] = &["chute"];

    fn spawn(_: &mut Play, object: &Object) -> Option<(Actor, Self)> {
        let drops = object.get("drops").map(tag).filter(|it| matches!(*it, BALL | BOULDER));
        let chute = Self {
            mouth: object.rect(),
            drops: drops.unwrap_or(CRATE),
            speed: object.get("speed").unwrap_or_default(),
            every: object.get("every").unwrap_or_default(),
            most: object.get("most").unwrap_or_default(),
            wait: Timer::default(),
            dropped: List::new(),
        };
        Some((Actor::at(object.feet()), chute))
    }

    fn tick(&mut self, _: &mut Actor, cx: &mut Play) {
        if self.drops == BOULDER {
            self.dropped.iter().for_each(|&id| roll(cx, id));
        }
        if !self.wait.every(self.every) {
            return;
        }
        self.dropped.retain(|&mut id| cx.world.body(id).is_some());
        if (self.dropped.is_full() || self.dropped.len() >= usize::from(self.most))
            && let Some(oldest) = self.dropped.remove(0)
        {
            let pieces = if self.drops == CRATE { effects::SPLINTERS } else { effects::SCRAP };
            feedback::shatter(cx, oldest, pieces);
        }
        if cx.world.bodies_in(self.mouth).next().is_some() {
            return;
        }
        let def = match self.drops {
            CRATE => BodyDef::boxed(self.mouth).report_contacts(),
            _ => boulder(self.mouth.centre()),
        };
        if let Ok(id) = cx.world.spawn(def.tag(self.drops).velocity(Vec2::new(self.speed, px(0)))) {
            self.dropped.push(id).ok();
        }
    }

    fn draw(&self, _: &Actor, _: &View, _: &mut Canvas) {}
}

fn roll(cx: &mut Play, id: BodyId) {
    let Some(body) = cx.world.body(id) else { return };
    // The solver keeps it out of a hero, so it feels for him a little way off.
    let (reach, Vec2 { x, y }) = (body.rect().grown(Vec2::px(1, 0)), body.velocity());
    let mut has_hit = false;
    if body.moved().x.abs() > DANGEROUS_SPEED {
        cx.each_hero(|cx| {
            if reach.overlaps(cx.hero.character.rect()) && cx.hero.is_active() {
                cx.hurt_hero(1);
                has_hit = true;
            }
        });
    }
    if has_hit {
        feedback::shatter(cx, id, effects::SCRAP);
    } else if x.abs() > TOP_SPEED {
        cx.world.set_velocity(id, Vec2::new(x.clamp(-TOP_SPEED, TOP_SPEED), y));
    }
}

fn boulder(centre: Vec2) -> BodyDef {
    BodyDef::circle(centre, px(8)).friction(px(0)).bounce(const { ratio(1, 4) }).report_contacts()
}
