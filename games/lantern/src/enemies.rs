use destructure_kit::prelude::*;

use super::assets::*;

const SIGHT: Vec2 = Vec2::px(104, 64);

/// Walks to and fro.
#[derive(State)]
pub struct Beetle(Character);

impl Entity for Beetle {
    const CLASSES: &[&str] = &["beetle"];

    fn spawn(cx: &mut Play, object: &Object) -> Option<(Actor, Self)> {
        let (me, legs) = Actor::character(cx, tuning::BEETLE, object.feet())?;
        Some((me.enemy(2).showing(sprites::BEETLE), Self(legs)))
    }

    fn tick(&mut self, me: &mut Actor, cx: &mut Play) {
        me.patrol(cx, &mut self.0);
    }
}

/// Drifts after the hero, through anything.
#[derive(State)]
pub struct Bat;

impl Entity for Bat {
    const CLASSES: &[&str] = &["bat"];

    fn spawn(cx: &mut Play, object: &Object) -> Option<(Actor, Self)> {
        Some((Actor::sensor(cx, object.rect())?.enemy(1).showing(sprites::BAT), Self))
    }

    fn tick(&mut self, me: &mut Actor, cx: &mut Play) {
        if let Some(way) = me.watch(cx, SIGHT) {
            me.fly(cx, way.normalised() * ratio(1, 2));
        }
    }
}

/// Spits a seed at the hero every two seconds.
#[derive(State)]
pub struct Spitter(Timer);

impl Entity for Spitter {
    const CLASSES: &[&str] = &["spitter"];

    fn spawn(cx: &mut Play, object: &Object) -> Option<(Actor, Self)> {
        let me = Actor::sensor(cx, object.rect())?.enemy(2);
        Some((me.showing(sprites::SPITTER_IDLE), Self(Timer::default())))
    }

    fn tick(&mut self, me: &mut Actor, cx: &mut Play) {
        self.0.tick();
        match self.0.left() {
            0 if me.watch(cx, SIGHT).is_some() => self.0 = Timer::new(120),
            119 => me.show(cx, sprites::SPITTER_SPIT),
            109 => spit(me, cx, Vec2::px(2, -1)),
            95 => me.show(cx, sprites::SPITTER_IDLE),
            _ => {}
        }
    }
}

fn spit(me: &Actor, cx: &mut Play, velocity: Vec2) {
    let mouth = me.centre(cx.world);
    cx.fire(Shot::new(sprites::SEED, mouth, me.ahead(velocity)).falling(ratio(1, 20)));
    cx.cue(Cue::Shoot, mouth);
}

/// The boss: he leaps at the hero, and scatters seeds where he lands.
#[derive(State)]
pub struct Guardian {
    legs: Character,
    rest: Timer,
}

impl Entity for Guardian {
    const CLASSES: &[&str] = &["guardian"];

    fn spawn(cx: &mut Play, object: &Object) -> Option<(Actor, Self)> {
        let (me, legs) = Actor::character(cx, tuning::GUARDIAN, object.feet())?;
        Some((me.enemy(12).showing(sprites::GUARDIAN_IDLE), Self { legs, rest: Timer::new(150) }))
    }

    fn tick(&mut self, me: &mut Actor, cx: &mut Play) {
        let is_standing = self.legs.is_grounded();
        let is_awake = is_standing && me.watch(cx, Vec2::px(160, 160)).is_some();
        let leaps = is_awake && self.rest.every(50 + 5 * u16::from(me.health.left()));
        let intent = Intent::walk((!is_standing).then_some(me.facing)).jump(leaps);
        me.show(cx, if is_standing { sprites::GUARDIAN_IDLE } else { sprites::GUARDIAN_LEAP });
        if me.walk(cx, &mut self.legs, intent).has(Event::Landed) {
            cx.burst(effects::SLAM, sounds::SLAM, self.legs.rect().feet());
            cx.camera.shake(px(3), 16);
            spit(me, cx, Vec2::px(1, -2));
            spit(me, cx, Vec2::px(-1, -2));
        }
    }

    fn defeated(&mut self, _: &Actor, cx: &mut Play) {
        cx.screen.flash(Colour::WHITE, 40);
        cx.talk(nodes::VICTORY);
    }

    fn draw(&self, me: &Actor, view: &View, canvas: &mut Canvas) {
        canvas.draw(me.sprite(view).essential());
        let mut ui = canvas.ui(fonts::TEXT);
        ui.coloured(view.style.accent).bar(Rect::px(80, 6, 80, 7), me.health.left(), 12);
    }
}
