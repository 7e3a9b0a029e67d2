//! The solver's scenes, to be watched, stepped through and thrown about.

#![no_std]

pub mod assets;
mod cursor;
mod draw;

use destructure_engine::debug;
use destructure_engine::prelude::*;
use destructure_scenes::{Scene, Stage};

use cursor::Cursor;

/// The testbed.
#[derive(Clone, State)]
pub struct Testbed {
    scene: Scene,
    /// Steps since the scene was built.
    age: u32,
    cursor: Cursor,
    menu: Menu,
    is_choosing: bool,
    is_paused: bool,
    /// Whether the next tick runs in spite of the pause.
    steps_once: bool,
    shows_outlines: bool,
}

impl Testbed {
    fn enter(&mut self, cx: &mut Context, scene: Scene) {
        (self.scene, self.age, self.is_paused) = (scene, 0, false);
        self.cursor = Cursor::at(Vec2::px(120, Stage::FLOOR - 72));
        cx.load_level(LevelId::named(scene.stage().name()));
        cx.camera.set_dead_zone(Vec2::px(176, 112));
        cx.camera.set_look_ahead(px(0));
        cx.camera.cut_to(self.cursor.place() + Vec2::px(0, 16));
        scene.build(&mut cx.world);
    }

    fn choose(&mut self, cx: &mut Context) {
        match self.menu.tick(cx.pad(), Scene::ALL.len()) {
            Some(MenuEvent::Chosen(item)) => {
                self.enter(cx, Scene::ALL[item]);
                self.is_choosing = false;
            }
            Some(MenuEvent::Cancelled) => self.is_choosing = false,
            _ => {}
        }
    }

    fn play(&mut self, cx: &mut Context) {
        let pad = cx.pad();
        self.is_choosing = pad.pressed(Button::Start);
        self.shows_outlines ^= pad.pressed(Button::Select);
        self.is_paused ^= pad.pressed(Button::L);
        if pad.pressed(Button::R) {
            (self.steps_once, self.is_paused) = (self.is_paused, true);
        }
        self.cursor.tick(cx);
    }
}

impl Game for Testbed {
    type Bodies = Bodies<144>;

    fn start(cx: &mut Context) -> Self {
        let mut testbed = Self {
            scene: Scene::Pyramid,
            age: 0,
            cursor: Cursor::at(Vec2::ZERO),
            menu: Menu::grid(2),
            is_choosing: true,
            is_paused: false,
            steps_once: false,
            shows_outlines: false,
        };
        testbed.enter(cx, testbed.scene);
        testbed
    }

    fn tick(&mut self, cx: &mut Context) {
        if self.is_choosing {
            self.choose(cx);
        } else {
            self.play(cx);
        }
        if !cx.world.is_paused() {
            self.scene.act(&mut cx.world, self.age);
            self.age += 1;
        }
    }

    fn react(&mut self, cx: &mut Context) {
        // Lifts move before `tick`, so whether a whole tick runs is settled in the one before.
        let steps = core::mem::take(&mut self.steps_once);
        cx.world.set_paused(self.is_choosing || self.is_paused && !steps);
    }

    fn draw(&self, world: &World, canvas: &mut Canvas) {
        if self.is_choosing {
            return draw::menu(&self.menu, canvas);
        }
        if self.shows_outlines {
            debug::draw(world, canvas);
        } else {
            draw::bodies(world, canvas);
        }
        if self.scene == Scene::Blast && self.age <= Scene::FUSE {
            draw::bomb(self.age, canvas);
        }
        self.cursor.draw(canvas);
        draw::status(self.scene, self.is_paused.then_some(self.age), canvas);
    }

    fn label(&self, body: Body) -> Label {
        let label = Label::new(match (body.kind(), body.shape()) {
            (BodyKind::Kinematic, _) => "lift",
            (_, Shape::Circle) => "ball",
            _ => "crate",
        });
        match (body.is_crushed(), body.is_asleep()) {
            (true, _) => label.in_state("crushed"),
            (_, true) => label.in_state("asleep"),
            _ => label,
        }
    }
}
