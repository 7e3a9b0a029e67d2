//! Foundry: an action platformer, and the rules that a bare level file plays under.

#![no_std]

pub mod assets;
mod hero;
mod kind;
mod props;
mod walker;

use destructure_engine::prelude::*;

use assets::levels;
use hero::Hero;
use kind::Kind;
use walker::Walkers;

/// The game.
#[derive(Clone, State)]
pub struct Foundry {
    level: LevelId,
    hero: Option<Hero>,
    walkers: Walkers,
}

impl Foundry {
    fn enter_level(&mut self, cx: &mut Context) {
        self.hero = None;
        self.walkers.clear();
        let Some(level) = cx.load_level(self.level) else { return };
        for object in level.objects() {
            match Kind::of_object(&object) {
                Some(Kind::Player) => self.hero = Hero::spawn(cx, object.feet()),
                Some(Kind::Walker) => self.walkers.spawn(&mut cx.world, object.feet()),
                Some(kind) => props::spawn(&mut cx.world, kind, &object),
                None => {}
            }
        }
    }
}

impl Game for Foundry {
    type Bodies = Bodies<144>;

    fn start(cx: &mut Context) -> Self {
        let level = cx.chosen_level().unwrap_or(levels::YARD);
        let mut game = Self { level, hero: None, walkers: Walkers::default() };
        game.enter_level(cx);
        game
    }

    fn tick(&mut self, cx: &mut Context) {
        self.walkers.tick(&mut cx.world);
        let Some(hero) = &mut self.hero else { return };
        hero.tick(cx, &self.walkers);
        if hero.is_gone() {
            self.enter_level(cx);
        }
    }

    fn draw(&self, world: &World, canvas: &mut Canvas) {
        world.bodies().for_each(|body| props::draw(body, canvas));
        self.walkers.draw(world, canvas);
        self.hero.iter().for_each(|hero| hero.draw(world, canvas));
    }

    fn label(&self, body: Body) -> Label {
        let label = Label::new(Kind::of(body).class());
        match (Kind::of(body), &self.hero) {
            (Kind::Player, Some(hero)) => label.in_state(hero.mode().name()),
            (Kind::Walker, _) => label.in_state("walk"),
            _ if body.is_crushed() => label.in_state("crushed"),
            _ => label,
        }
    }
}
