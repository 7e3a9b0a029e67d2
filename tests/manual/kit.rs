//! The samples of games on the kit.

use destructure_manual_tests::sample;

use crate::assets::*;

sample!("kit: Build a game from plug-ins");
sample!("kit: Add an enemy");
sample!("kit: Write a plug-in");

struct Guard {
    attack: Option<Attack>,
}

impl Guard {
    fn tick(&mut self, me: &mut Actor, cx: &mut Play, mouth: Vec2, blast: Rect) -> Option<()> {
        sample!("kit: Deal damage");
        sample!("kit: Playing together");
        sample!("debugging: Print a line");
        sample!("worlds: What lasts");
        None
    }
}

#[derive(Default, State, Plugin)]
struct Ruled {
    bats: Entities<Bat>,
}

impl Rules for Ruled {
    type Bodies = Bodies<1>;
    const NAME: &str = "Ruled";
    const START: LevelId = levels::GLADE;
    sample!("kit: Restyle the menus");
    sample!("kit: Add rules of your own");
    sample!("story: Handle a command in Rust");
}

fn screens() {
    use destructure_engine::video::Transition;
    use destructure_kit::{Change, Scene};
    sample!("kit: Write your own screens");
}
