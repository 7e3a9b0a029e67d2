//! Foundry: an action platformer, and the rules that a bare level or world plays under.
//!
//! Behind or in each of its `Screen`s runs the one `Stage` of the kit, whose plug-ins are the `Site`.

#![no_std]

pub mod assets;
mod campaign;
mod enemies;
mod feedback;
mod hud;
mod machines;
mod materials;
mod props;
mod scenes;
mod site;

use destructure_engine::memory::MemoryPlan;
use destructure_kit::Scenes;
use destructure_kit::prelude::*;

use campaign::Campaign;
use scenes::Screen;
use site::Site;

/// The game.
#[derive(Clone, State)]
pub struct Foundry {
    screens: Scenes<Screen>,
    campaign: Campaign,
}

impl Game for Foundry {
    type Bodies = <Site as Rules>::Bodies;
    const MEMORY: MemoryPlan = MemoryPlan::DEFAULT.with_stack(4 * 1024 + 256);
    const MULTIPLAYER: Multiplayer = Stage::<Site>::MULTIPLAYER;

    #[inline(never)]
    fn start(cx: &mut Context) -> Self {
        let first = cx.chosen_level().map_or(Screen::Title(Menu::new()), |_| Screen::Play);
        Self { screens: Scenes::new(first), campaign: Campaign::load(cx) }
    }

    fn after_start(&mut self, cx: &mut Context) {
        self.screens.enter(cx, &mut self.campaign);
        self.campaign.stage.finish_setting_up(cx);
    }

    fn tick(&mut self, cx: &mut Context) {
        self.screens.tick(cx, &mut self.campaign);
    }

    fn react(&mut self, cx: &mut Context) {
        self.campaign.stage.react(cx);
    }

    fn draw(&self, world: &World, canvas: &mut Canvas) {
        self.campaign.stage.draw(world, canvas);
        self.screens.draw(&self.campaign, canvas);
    }

    fn assets_changed(&mut self, cx: &mut Context) {
        let stage = &mut self.campaign.stage;
        stage.assets_changed(cx);
        stage.plugins.hud.read_places(&cx.assets);
        if stage.act(cx, |site, cx| site.props.read_materials(cx)) {
            stage.objects_changed(cx);
        }
    }

    fn objects_changed(&mut self, cx: &mut Context) {
        self.campaign.stage.objects_changed(cx);
    }

    fn label(&self, body: Body) -> Label {
        self.campaign.stage.label(body)
    }
}

/// What tests and the autopilot look at.
impl Foundry {
    /// The screen that is shown, such as `title`, `play` or `the end`.
    pub fn scene(&self) -> &'static str {
        if self.screens.is_leaving() { "fade" } else { self.screens.top().name() }
    }

    /// The hero, who is dead behind the menus. Of several, it is the one who last led the way.
    pub const fn hero(&self) -> &Character {
        &self.campaign.stage.hero.character
    }

    /// How many hearts the hero has.
    pub const fn health(&self) -> u8 {
        self.campaign.stage.hero.health.left()
    }

    /// A player's hero, if they have one.
    pub fn hero_of(&self, player: Player) -> Option<&Hero> {
        self.campaign.stage.hero_of(player)
    }

    /// How many more hits the boss can take, while it is there.
    pub fn boss_health(&self) -> Option<u8> {
        self.campaign.stage.plugins.boss_health().map(Health::left)
    }
}
