//! Switches and plates, and the gates that they refer to.

use destructure_engine::assets::FlagId;
use destructure_engine::level::ObjectId;
use destructure_engine::math::Ease;
use destructure_engine::prelude::*;

use super::{above, on_or_off, sprite_of};
use crate::actor::{Actor, sized};
use crate::cue::Cue;
use crate::damage::{Hit, Team};
use crate::entity::Entity;
use crate::play::{Play, View};
use crate::timer::Tween;

const GATE_TICKS: u16 = 24;
/// A load is slow to weigh, so a plate does that on one tick in so many.
const WEIGHING_TICKS: u32 = 4;

/// What a switch and a plate share. It is kept in the progress, under its object's id.
#[derive(Clone, State)]
struct Source {
    sheet: SpriteId,
    is_on: bool,
}

impl Source {
    fn spawn(cx: &mut Play<'_, '_>, object: &Object, def: BodyDef) -> Option<(Actor, Self)> {
        let (id, sheet) = (object.stable_id()?, sprite_of(object));
        let (me, is_on) =
            (Actor::with_body(cx, def.kind(BodyKind::Sensor))?, cx.progress.is_set(id));
        Some((me.showing(on_or_off(cx.assets, sheet, is_on)), Self { sheet, is_on }))
    }

    fn set(&mut self, me: &mut Actor, cx: &mut Play<'_, '_>, is_on: bool) {
        if let Some(id) = me.id().filter(|_| is_on != self.is_on)
            && cx.signal(id, is_on)
        {
            self.is_on = is_on;
            cx.progress.set(id, is_on);
            cx.cue(Cue::Switch, me.centre(cx.world));
            me.show(cx, on_or_off(cx.assets, self.sheet, is_on));
        }
    }

    const fn state(&self) -> Option<&'static str> {
        Some(if self.is_on { "on" } else { "off" })
    }
}

/// The class `switch`: a hit or Up turns it on or off, and it stays so. While it is on it signals to
/// every object that it refers to. Its sprite has the animations `on` and `off`.
#[derive(Clone, State)]
pub struct Switch(Source);

impl Entity for Switch {
    const CLASSES: &'static [&'static str] = &["switch"];

    fn spawn(cx: &mut Play<'_, '_>, object: &Object) -> Option<(Actor, Self)> {
        let def = BodyDef::boxed(sized(object.rect(), Vec2::px(16, 16))).mask(Layers::NONE);
        let (me, source) = Source::spawn(cx, object, def)?;
        Some((me.on_team(Team::Neutral), Self(source)))
    }

    fn touch(&mut self, me: &mut Actor, cx: &mut Play<'_, '_>) {
        if cx.prompt(above(me.rect(cx.world))) {
            self.0.set(me, cx, !self.0.is_on);
        }
    }

    fn hit(&mut self, me: &mut Actor, cx: &mut Play<'_, '_>, hit: Hit) {
        if hit.team != Team::Enemies {
            self.0.set(me, cx, !self.0.is_on);
        }
    }

    fn state(&self) -> Option<&'static str> {
        self.0.state()
    }
}

/// The class `plate`: as a [`Switch`], but on while at least its `mass` rests in it. The hero has 1.
#[derive(Clone, State)]
pub struct Plate {
    source: Source,
    mass: Fix,
}

impl Entity for Plate {
    const CLASSES: &'static [&'static str] = &["plate"];

    fn spawn(cx: &mut Play<'_, '_>, object: &Object) -> Option<(Actor, Self)> {
        let def = BodyDef::boxed(sized(object.rect(), Vec2::px(16, 4)));
        let (me, source) = Source::spawn(cx, object, def)?;
        Some((me, Self { source, mass: object.get("mass").unwrap_or(const { ratio(1, 2) }) }))
    }

    fn tick(&mut self, me: &mut Actor, cx: &mut Play<'_, '_>) {
        if let Some(body) = me.body().filter(|_| cx.clock().is_multiple_of(WEIGHING_TICKS)) {
            self.source.set(me, cx, cx.world.load_on(body) >= self.mass);
        }
    }

    fn state(&self) -> Option<&'static str> {
        self.source.state()
    }
}

/// The class `gate`: a wall that is open while it has as many signals as it `needs`, or while its
/// `flag` is set; or, if it is `inverted`, while it has not. It never closes on anything.
///
/// One with a `key` takes 1 from that flag when the hero touches it, and is then open for good.
#[derive(Clone, State)]
pub struct Gate {
    sprite: SpriteId,
    needs: u8,
    flag: Option<FlagId>,
    key: Option<FlagId>,
    is_inverted: bool,
    is_new: bool,
    is_open: bool,
    /// How much of its way it bars.
    shut: Tween,
}

impl Gate {
    fn is_due_to_open(&self, cx: &Play<'_, '_>, id: Option<ObjectId>) -> bool {
        let signals = id.map_or(0, |id| cx.signals(id));
        let is_unlocked = self.key.and(id).is_some_and(|id| cx.progress.is_set(id));
        let is_flagged = self.flag.is_some_and(|flag| cx.progress.is_set(flag));
        (is_unlocked || is_flagged || signals >= usize::from(self.needs)) != self.is_inverted
    }

    fn set_open(&mut self, world: &mut World<'_>, body: BodyId, is_open: bool, ticks: u16) {
        self.is_open = is_open;
        self.shut.go_to(px((!is_open).into()), ticks, Ease::InOut);
        world.set_kind(body, if is_open { BodyKind::Sensor } else { BodyKind::Static }).ok();
        world.set_mask(body, if is_open { Layers::NONE } else { Layers::ALL });
    }
}

impl Entity for Gate {
    const CLASSES: &'static [&'static str] = &["gate"];

    fn spawn(cx: &mut Play<'_, '_>, object: &Object) -> Option<(Actor, Self)> {
        let area = sized(object.rect(), Vec2::px(16, 48));
        let me = Actor::with_body(cx, BodyDef::boxed(area).kind(BodyKind::Static))?;
        let mut gate = Self {
            sprite: sprite_of(object),
            needs: object.get("needs").unwrap_or(1),
            flag: object.get("flag"),
            key: object.get("key"),
            is_new: true,
            is_inverted: object.get("inverted") == Some(true),
            is_open: false,
            shut: Tween::new(px(1)),
        };
        let is_entered = area.overlaps(cx.hero.character.rect())
            || cx.partners().any(|it| it.is_alive() && area.overlaps(it.character.rect()));
        if gate.is_due_to_open(cx, object.stable_id()) || is_entered {
            gate.set_open(cx.world, me.body()?, true, 0);
        }
        Some((me, gate))
    }

    fn tick(&mut self, me: &mut Actor, cx: &mut Play<'_, '_>) {
        self.shut.tick();
        let (is_due, is_new) =
            (self.is_due_to_open(cx, me.id()), core::mem::take(&mut self.is_new));
        let Some(body) = me.body().filter(|_| is_due != self.is_open) else { return };
        let area = me.rect(cx.world);
        let is_loose = |it: Body<'_>| matches!(it.kind(), BodyKind::Dynamic | BodyKind::Character);
        if is_due || !cx.world.bodies_in(area).any(is_loose) {
            // What the room's first tick decides is how it has always been.
            self.set_open(cx.world, body, is_due, if is_new { 0 } else { GATE_TICKS });
            if !is_new {
                cx.cue(Cue::Gate, area.feet());
            }
        }
    }

    fn touch(&mut self, me: &mut Actor, cx: &mut Play<'_, '_>) {
        if let Some((key, id)) = self.key.zip(me.id()).filter(|_| !self.is_open)
            && cx.progress.get(key) > 0
            && !cx.progress.is_set(id)
            && cx.progress.set(id, true)
        {
            cx.progress.add(key, -1);
        }
    }

    /// It draws up toward its top, or a trapdoor toward its left, and leaves a stub.
    fn draw(&self, me: &Actor, view: &View<'_, '_>, canvas: &mut Canvas<'_>) {
        let (area, stub) = (me.rect(view.world), px(6));
        let barred = |length: Fix| (stub + (length - stub) * self.shut.value()).round();
        let size = match area.size() {
            Vec2 { x, y } if x > y => Vec2::new(barred(x), y),
            Vec2 { x, y } => Vec2::new(x, barred(y)),
        };
        canvas.draw(Sprite::new(self.sprite).sized(area.size()).filling(Rect::new(area.min, size)));
    }

    fn state(&self) -> Option<&'static str> {
        Some(if self.is_open { "open" } else { "shut" })
    }
}
