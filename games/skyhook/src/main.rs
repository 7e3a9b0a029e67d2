//! Skyhook: fly every crate to the pad, gently and against the clock.
#![cfg_attr(target_os = "none", no_std, no_main)]

mod airship;
mod assets;
mod cargo;
mod time;

use airship::Airship;
use assets::*;
use cargo::Cargo;
use destructure_engine::prelude::*;
use time::Time;

destructure_engine::main!(Skyhook);

const TIME_LIMIT: Time = Time(2 * 60 * 60);

#[derive(Clone, Copy, Debug, PartialEq, State)]
enum Scene {
    Title,
    Flying,
    Won,
    Lost,
}

#[derive(State)]
struct Skyhook {
    scene: Scene,
    ship: Airship,
    cargo: Cargo,
    time: Time,
    best: Option<Time>,
}

impl Game for Skyhook {
    type Bodies = Bodies<16>;

    fn start(cx: &mut Context) -> Self {
        let level = cx.load_level(levels::VALLEY).expect("the level");
        let ship = Airship::spawn(&mut cx.world, level.start());
        let cargo = Cargo::spawn(&mut cx.world, &level);
        // A level's top is open, and the ship would fly out of sight.
        let sky = level.bounds().moved(Vec2::new(Fix::ZERO, -level.bounds().height()));
        cx.world.spawn(BodyDef::boxed(sky).kind(BodyKind::Static)).expect("room for a ceiling");
        cx.camera.set_dead_zone(Vec2::px(16, 16));
        Self { scene: Scene::Title, ship, cargo, time: Time(0), best: cx.save.load().ok() }
    }

    fn tick(&mut self, cx: &mut Context) {
        match self.scene {
            Scene::Flying => self.ship.fly(cx),
            _ if !cx.pad().pressed(Button::A) => {}
            Scene::Title => self.scene = Scene::Flying,
            Scene::Won | Scene::Lost => *self = Self::start(cx),
        }
        cx.world.set_paused(self.scene != Scene::Flying);
        cx.camera.follow(self.ship.focus(&cx.world));
    }

    fn react(&mut self, cx: &mut Context) {
        if self.scene != Scene::Flying {
            return;
        }
        self.time.0 += 1;
        self.cargo.react(cx, &self.ship);
        if self.cargo.left() == 0 {
            self.scene = Scene::Won;
            cx.audio.play(sounds::FANFARE);
            if self.best.is_none_or(|best| self.time < best) {
                self.best = Some(self.time);
                cx.save.store(&self.time).ok();
            }
        } else if self.time == TIME_LIMIT {
            self.scene = Scene::Lost;
            cx.audio.play(sounds::TIME_UP);
        }
    }

    fn draw(&self, world: &World, canvas: &mut Canvas) {
        self.cargo.draw(world, canvas);
        self.ship.draw(world, canvas);

        let ui = &mut canvas.ui(fonts::TEXT);
        match self.scene {
            Scene::Title => {
                ui.sprite(Sprite::new(sprites::LOGO).at(Vec2::px(120, 38)));
                self.card(ui, "Set the crates down gently");
            }
            Scene::Flying => {
                ui.sprite(Sprite::new(sprites::CRATE).at(Vec2::px(14, 20)));
                ui.label(Vec2::px(26, 6), self.cargo.left());
                ui.right_aligned().label(Vec2::px(234, 6), Time(TIME_LIMIT.0 - self.time.0));
            }
            Scene::Won => self.card(ui, format_args!("Delivered in {}", self.time)),
            Scene::Lost => self.card(ui, "Out of time"),
        }
    }
}

impl Skyhook {
    fn card(&self, ui: &mut Ui, headline: impl core::fmt::Display) {
        // The title has the logo at the top, and a result has the pad at the bottom.
        let top = if self.scene == Scene::Title { 120 } else { 6 };
        ui.panel(Rect::px(32, top, 176, 34));
        let mut ui = ui.centred();
        ui.coloured(Colour::rgb(248, 200, 56)).label(Vec2::px(120, top + 5), headline);
        let at = Vec2::px(120, top + 18);
        match self.best {
            Some(best) => ui.label(at, format_args!("Best {best}    Press A")),
            None => ui.label(at, "Press A"),
        }
    }
}

#[cfg(test)]
mod tests;
