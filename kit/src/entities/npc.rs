//! People to talk to, and places where a cutscene begins.

use destructure_engine::assets::NodeId;
use destructure_engine::prelude::*;

use super::{DOORWAY, above};
use crate::actor::{Actor, sized};
use crate::entity::Entity;
use crate::play::{Play, View};

/// How much further than its sides the hero can talk to one.
const REACH: Vec2 = Vec2::px(8, 0);
const SIGHT: Vec2 = Vec2::px(64, 48);

/// The classes `npc`, which runs its `node` when the hero presses Up beside it, and `cutscene`, an area
/// which runs its `node` the first time that he is in it.
#[derive(Clone, State)]
pub struct Npc {
    node: Option<NodeId>,
    is_cutscene: bool,
}

impl Entity for Npc {
    const CLASSES: &'static [&'static str] = &["npc", "cutscene"];

    fn spawn(cx: &mut Play<'_, '_>, object: &Object) -> Option<(Actor, Self)> {
        let (area, is_cutscene) = (sized(object.rect(), DOORWAY), object.is("cutscene"));
        let me = Actor::sensor(cx, if is_cutscene { area } else { area.grown(REACH) })?;
        Some((me.showing(super::sprite_of(object)), Self { node: object.get("node"), is_cutscene }))
    }

    fn tick(&mut self, me: &mut Actor, cx: &mut Play<'_, '_>) {
        if !self.is_cutscene {
            me.watch(cx, SIGHT);
        }
    }

    fn touch(&mut self, me: &mut Actor, cx: &mut Play<'_, '_>) {
        let Some(node) = self.node else { return };
        if self.is_cutscene && cx.talk(node) {
            me.remove_for_good(cx);
        } else if !self.is_cutscene && cx.prompt(above(me.rect(cx.world))) {
            cx.talk(node);
        }
    }

    fn draw(&self, me: &Actor, view: &View<'_, '_>, canvas: &mut Canvas<'_>) {
        if !self.is_cutscene {
            canvas.draw(me.sprite(view));
        }
    }
}
