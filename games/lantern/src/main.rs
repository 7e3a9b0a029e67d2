#![cfg_attr(target_os = "none", no_std, no_main)]

mod assets;
mod enemies;

use assets::*;
use destructure_kit::prelude::*;
use enemies::{Bat, Beetle, Guardian, Spitter};

destructure_engine::main!(Adventure<MyGame>);

/// Every part of the game. Each is drawn over those before it.
#[derive(Default, State, Plugin)]
pub struct MyGame {
    doors: Entities<Door>,
    checkpoints: Entities<Checkpoint>,
    switches: Entities<Switch>,
    gates: Entities<Gate>,
    npcs: Entities<Npc>,
    props: Props,
    plates: Entities<Plate>,
    pickups: Entities<Pickup>,
    beetles: Entities<Beetle>,
    spitters: Entities<Spitter>,
    bats: Entities<Bat>,
    guardian: Entities<Guardian, 1>,
    shots: Shots,
    sword: Melee,
    darkness: Darkness,
    music: Music,
    hearts: Hearts,
    map: Map,
    story: Story,
}

impl Rules for MyGame {
    type Bodies = Bodies<48>;
    const NAME: &str = "Lantern";
    const START: LevelId = levels::GLADE;
    const HEARTS: u8 = 5;
    const STYLE: Style =
        Style::DEFAULT.themed(Theme::DEFAULT.panel_art(sprites::PANEL).cursor(sprites::CURSOR));

    fn on_tick(&mut self, cx: &mut Play) {
        // Each pickup adds to the flag that it is given in Tiled.
        cx.hero.tuning.air_jumps = cx.progress.is_set(flags::BOOTS).into();
    }

    fn draw_hud(&self, view: &View, canvas: &mut Canvas) {
        let mut ui = canvas.ui(fonts::TEXT);
        ui.sprite(Sprite::new(sprites::GEM_ICON).at(Vec2::px(210, 5)));
        ui.label(Vec2::px(222, 4), view.progress.get(flags::GEMS));
    }

    fn draw_ending(&self, view: &View, canvas: &mut Canvas) {
        self.draw_hud(view, canvas);
    }
}

#[test]
fn the_replay_reaches_the_ending() {
    use destructure_desktop::{Replay, Session};
    let mut session = Session::<Adventure<MyGame>>::new(destructure_pack::load(".").unwrap());
    session.play(&Replay::open("tests/ending.replay").unwrap());
    assert!(session.simulation().game().has_ended());
}
