//! Places that the hero makes for: checkpoints, doors and exits.

use destructure_engine::level::ObjectId;
use destructure_engine::prelude::*;

use super::{DOORWAY, above, on_or_off, sprite_of};
use crate::actor::{Actor, sized};
use crate::cue::Cue;
use crate::entity::Entity;
use crate::play::Play;

/// The class `checkpoint`: where the hero comes back, and where the game is saved. Its sprite has the
/// animations `on` and `off`.
#[derive(Clone, State)]
pub struct Checkpoint {
    sheet: SpriteId,
    is_on: bool,
    /// The last tick on which the hero touched it.
    touched: u32,
}

impl Entity for Checkpoint {
    const CLASSES: &'static [&'static str] = &["checkpoint"];

    fn spawn(cx: &mut Play<'_, '_>, object: &Object) -> Option<(Actor, Self)> {
        let is_on = cx.progress.checkpoint().is_some_and(|it| Some(it) == object.stable_id());
        let (me, sheet) = (Actor::sensor(cx, sized(object.rect(), DOORWAY))?, sprite_of(object));
        let this = Self { sheet, is_on, touched: cx.clock() };
        Some((me.showing(on_or_off(cx.assets, sheet, is_on)), this))
    }

    fn tick(&mut self, me: &mut Actor, cx: &mut Play<'_, '_>) {
        if self.is_on && cx.clock() & 7 == 0 && cx.progress.checkpoint() != me.id() {
            self.is_on = false;
            me.show(cx, on_or_off(cx.assets, self.sheet, false));
        }
    }

    /// It saves each time that he comes to it, but not when he wakes at it.
    fn touch(&mut self, me: &mut Actor, cx: &mut Play<'_, '_>) {
        let was_away = cx.clock().wrapping_sub(self.touched) > 1;
        self.touched = cx.clock();
        if let Some(id) = me.id().filter(|_| was_away || !self.is_on) {
            if cx.progress.checkpoint() != Some(id) {
                cx.cue(Cue::Checkpoint, me.centre(cx.world));
            }
            self.is_on = true;
            me.show(cx, on_or_off(cx.assets, self.sheet, true));
            cx.set_checkpoint(id);
        }
    }

    fn state(&self) -> Option<&'static str> {
        Some(if self.is_on { "on" } else { "off" })
    }
}

/// The class `door`: Up takes the hero to the object that it refers to, in any level. With the
/// property `touch` he need only walk into it. One that refers to nothing is left out.
#[derive(Clone, State)]
pub struct Door {
    to: ObjectId,
    /// For one that opens at a touch: the last tick on which he was in it.
    touched: Option<u32>,
}

impl Entity for Door {
    const CLASSES: &'static [&'static str] = &["door"];

    fn spawn(cx: &mut Play<'_, '_>, object: &Object) -> Option<(Actor, Self)> {
        let to = object.references().next()?;
        let touched = (object.get("touch") == Some(true)).then_some(cx.clock());
        let me = Actor::sensor(cx, sized(object.rect(), DOORWAY))?;
        Some((me.showing(sprite_of(object)), Self { to, touched }))
    }

    fn touch(&mut self, me: &mut Actor, cx: &mut Play<'_, '_>) {
        let rect = me.rect(cx.world);
        let enters = match &mut self.touched {
            // One who has come out of it must first step away.
            Some(last) => cx.clock().wrapping_sub(core::mem::replace(last, cx.clock())) > 1,
            None => cx.prompt(above(rect)),
        };
        if enters && cx.travel(self.to) {
            cx.cue(Cue::Door, rect.centre());
        }
    }
}

/// The class `exit`: touching it wins the level.
#[derive(Clone, State)]
#[non_exhaustive]
pub struct Exit;

impl Entity for Exit {
    const CLASSES: &'static [&'static str] = &["exit"];

    fn spawn(cx: &mut Play<'_, '_>, object: &Object) -> Option<(Actor, Self)> {
        Some((Actor::sensor(cx, sized(object.rect(), DOORWAY))?.showing(sprite_of(object)), Self))
    }

    fn touch(&mut self, _: &mut Actor, cx: &mut Play<'_, '_>) {
        if cx.hero.is_active() {
            cx.win();
        }
    }
}
