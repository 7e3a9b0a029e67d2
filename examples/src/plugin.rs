//! A game of the kit's plug-ins and one from another crate, which is in `bubbles/`.
#![cfg_attr(target_os = "none", no_std, no_main)]

mod assets;

use assets::*;
use bubbles::Bubbles;
use destructure_kit::prelude::*;

destructure_engine::main!(Stage<Springs>);

#[derive(Default, State, Plugin)]
struct Springs {
    props: Props,
    bubbles: Bubbles,
    stars: Entities<Star>,
}

impl Rules for Springs {
    type Bodies = Bodies<32>;
    const NAME: &str = "Springs";
    const START: LevelId = levels::SPRINGS;

    fn cue(cue: Cue) -> (EffectId, Sound) {
        if cue == Cue::Defeat { (effects::SPARKLE, sounds::STAR.into()) } else { cue.named() }
    }
}

/// The game's own entities are listed in the same way.
#[derive(State)]
struct Star;

impl Entity for Star {
    const CLASSES: &[&str] = &["star"];

    fn spawn(cx: &mut Play, object: &Object) -> Option<(Actor, Self)> {
        Some((Actor::sensor(cx, object.rect())?.showing(sprites::STAR), Self))
    }

    fn touch(&mut self, me: &mut Actor, cx: &mut Play) {
        me.defeat(cx);
    }
}
