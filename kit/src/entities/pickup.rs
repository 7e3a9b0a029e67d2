//! Things that the hero takes.

use destructure_engine::assets::{FlagId, NodeId};
use destructure_engine::prelude::*;

use crate::actor::{Actor, sized};
use crate::cue::Cue;
use crate::entity::Entity;
use crate::play::Play;

const SHEET: SpriteId = SpriteId::named("pickup");
const SIZE: Vec2 = Vec2::px(14, 14);
const MOST_LIVES: u8 = 9;

/// The classes `pickup`, which adds its `amount` to its `flag` and runs its `node`; `health`, which
/// waits until the hero needs it; and `life`. One that is taken stays taken.
///
/// Without a `sprite` they show `pickup`, `pickup/health` and `pickup/life`.
#[derive(Clone, State)]
pub struct Pickup {
    gift: Gift,
    node: Option<NodeId>,
}

#[derive(Clone, Copy, State)]
enum Gift {
    Count(Option<FlagId>, i32),
    Health(u8),
    Life,
}

impl Entity for Pickup {
    const CLASSES: &'static [&'static str] = &["pickup", "health", "life"];

    fn spawn(cx: &mut Play<'_, '_>, object: &Object) -> Option<(Actor, Self)> {
        let (gift, usual) = match object.class() {
            "health" => {
                (Gift::Health(object.get("amount").unwrap_or(3)), SHEET.animation("health"))
            }
            "life" => (Gift::Life, SHEET.animation("life")),
            _ => (Gift::Count(object.get("flag"), object.get("amount").unwrap_or(1)), SHEET),
        };
        let me = Actor::sensor(cx, sized(object.rect(), SIZE))?;
        Some((
            me.showing(object.get("sprite").unwrap_or(usual)),
            Self { gift, node: object.get("node") },
        ))
    }

    fn touch(&mut self, me: &mut Actor, cx: &mut Play<'_, '_>) {
        // It must be noted as taken, beside its flag.
        let is_taken = cx.hero.is_active()
            && cx.progress.has_room_for(2)
            && match self.gift {
                Gift::Count(flag, amount) => flag.is_none_or(|flag| cx.progress.add(flag, amount)),
                Gift::Health(amount) => cx.hero.health.gain(amount),
                Gift::Life => {
                    let more = |lives: u8| lives + u8::from(lives < MOST_LIVES);
                    cx.hero.lives = cx.hero.lives.map(more);
                    true
                }
            };
        if is_taken {
            cx.cue(Cue::Pickup, me.centre(cx.world));
            self.node.map(|node| cx.talk(node));
            me.remove_for_good(cx);
        }
    }
}
