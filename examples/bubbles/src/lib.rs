//! Vents that blow bubbles, which the hero bounces on.
//!
//! A game lists [`Bubbles`] among its plug-ins, takes `classes.toml`, and has a sprite called `bubble`.
//! The crate has two classes and a collision layer, and needs no number for any of them.

#![no_std]

use destructure_kit::prelude::*;

const LAYER: &str = "bubbles";
const LIFE_TICKS: u16 = 200;

/// The plug-in.
#[derive(Clone, Default, State, Plugin)]
pub struct Bubbles {
    vents: Entities<Vent>,
    bubbles: Entities<Bubble>,
}

#[derive(Clone, State)]
struct Vent {
    every: u16,
    wait: Timer,
}

impl Entity for Vent {
    const CLASSES: &[&str] = &["vent"];

    fn spawn(_: &mut Play, object: &Object) -> Option<(Actor, Self)> {
        let every = object.get("every")?;
        Some((Actor::at(object.feet()), Self { every, wait: Timer::default() }))
    }

    fn tick(&mut self, me: &mut Actor, cx: &mut Play) {
        if self.wait.every(self.every) {
            let sideways = cx.rng.fix(px(-1)..px(1));
            cx.summon("bubble", me.feet(cx.world), Vec2::new(sideways, px(-1)));
        }
    }
}

#[derive(Clone, State)]
struct Bubble(Timer);

impl Entity for Bubble {
    const CLASSES: &[&str] = &["bubble"];
    const LAYERS: &[&str] = &[LAYER];

    fn spawn(cx: &mut Play, object: &Object) -> Option<(Actor, Self)> {
        // Bubbles jostle each other, and pass through every other body.
        let layer = cx.layer(LAYER);
        let def = BodyDef::circle(object.feet() - Vec2::px(0, 8), px(8)).layers(layer).mask(layer);
        let me = Actor::with_body(cx, def.gravity_scale(ratio(-1, 8)).drag(ratio(1, 16)))?;
        Some((me.showing(SpriteId::named("bubble")), Self(Timer::new(LIFE_TICKS))))
    }

    fn tick(&mut self, me: &mut Actor, cx: &mut Play) {
        let hero = &mut cx.hero.character;
        let is_trodden = hero.mode() == Mode::Fall && me.rect(cx.world).overlaps(hero.rect());
        if is_trodden {
            hero.launch(Vec2::px(0, -5));
        }
        if is_trodden || self.0.tick() {
            me.defeat(cx);
        }
    }
}
