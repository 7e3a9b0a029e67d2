//! Foundry: an action platformer, and the rules that a bare level file plays under.
//!
//! A [`Scene`] is a screen. Behind or in each of them runs the one [`Stage`], which is a hero in a
//! `Site`: a level with its enemies and machines.

#![no_std]

pub mod assets;
mod campaign;
mod enemies;
mod feedback;
mod hero;
mod hud;
mod kind;
mod machines;
mod progress;
mod scenes;
mod shots;
mod site;
mod stage;

use destructure_engine::memory::MemoryPlan;
use destructure_engine::prelude::*;

use campaign::Campaign;
use kind::Kind;
use scenes::{Destination, Scene};
use stage::Stage;

/// How long a screen takes to fade out.
const FADE_TICKS: u16 = 16;

/// The game.
#[derive(Clone, State)]
pub struct Foundry {
    scene: Scene,
    /// Where the game goes once the screen has faded out.
    leaving: Option<Destination>,
    campaign: Campaign,
    stage: Stage,
}

impl Game for Foundry {
    type Bodies = Bodies<144>;
    const MEMORY: MemoryPlan = MemoryPlan::DEFAULT.with_stack(4 * 1024);

    fn start(cx: &mut Context) -> Self {
        let (mut campaign, mut stage) = (Campaign::load(cx), Stage::new(&cx.assets));
        let first = if campaign.is_bare() { Destination::Stage } else { Destination::Title };
        let scene = first.reach(cx, &mut campaign, &mut stage);
        stage.finish_setting_up(cx);
        Self { scene, leaving: None, campaign, stage }
    }

    fn tick(&mut self, cx: &mut Context) {
        let Self { scene, leaving, campaign, stage } = self;
        match *leaving {
            None => {
                *leaving = scene.tick(cx, campaign, stage);
                if let Some(destination) = leaving {
                    cx.screen.set_transition(destination.transition());
                    cx.screen.fade_out(FADE_TICKS);
                }
            }
            Some(destination) if cx.screen.is_faded_out() => {
                (*scene, *leaving) = (destination.reach(cx, campaign, stage), None);
            }
            Some(_) => cx.world.set_paused(true),
        }
    }

    fn react(&mut self, cx: &mut Context) {
        self.stage.react(cx);
    }

    fn draw(&self, world: &World, canvas: &mut Canvas) {
        self.stage.draw(world, canvas);
        self.scene.draw(&self.campaign, &self.stage, canvas);
    }

    fn assets_changed(&mut self, cx: &mut Context) {
        self.stage.assets_changed(cx);
    }

    fn objects_changed(&mut self, cx: &mut Context) {
        if let Some(level) = cx.chosen_level() {
            self.stage.objects_changed(cx, level);
        }
    }

    fn label(&self, body: Body) -> Label {
        Label::new(Kind::of(body).class()).in_state(self.stage.state_of(body))
    }
}

/// What tests and the autopilot look at.
impl Foundry {
    /// The screen that is shown, such as `title`, `play` or `the end`.
    pub fn scene(&self) -> &'static str {
        if self.leaving.is_some() { "fade" } else { self.scene.name() }
    }

    /// The hero, while there is one.
    pub fn hero(&self) -> Option<&Character> {
        self.stage.hero().map(|hero| &hero.character)
    }

    /// How many hearts the hero has.
    pub fn health(&self) -> u8 {
        self.stage.hero().map_or(0, |hero| hero.health)
    }

    /// How many more hits the boss can take, while it is there.
    pub fn boss_health(&self) -> Option<u8> {
        self.stage.site().enemies.boss_health()
    }
}
