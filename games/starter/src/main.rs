#![cfg_attr(target_os = "none", no_std, no_main)]

mod assets;
use assets::*;
use destructure_kit::prelude::*;

destructure_engine::main!(Stage<MyGame>);

const STARS: FlagId = FlagId::named("stars");

/// Every part of the game. The stage adds the hero.
#[derive(Default, State, Plugin)]
struct MyGame {
    props: Props,
    stars: Entities<Star>,
}

impl Rules for MyGame {
    type Bodies = Bodies<64>;
    const NAME: &str = "Starter";
    const START: LevelId = levels::MEADOW;

    fn draw_hud(&self, view: &View, canvas: &mut Canvas) {
        let stars = view.progress.get(STARS);
        canvas.ui(fonts::TEXT).label(Vec2::px(8, 4), format_args!("Stars {stars}"));
    }
}

/// Each object of the class `star` becomes one of these.
#[derive(State)]
struct Star;

impl Entity for Star {
    const CLASSES: &[&str] = &["star"];

    fn spawn(cx: &mut Play, object: &Object) -> Option<(Actor, Self)> {
        Some((Actor::sensor(cx, object.rect())?.showing(sprites::STAR), Self))
    }

    fn touch(&mut self, me: &mut Actor, cx: &mut Play) {
        cx.burst(effects::SPARKLE, sounds::STAR, cx.hero.centre());
        cx.progress.add(STARS, 1);
        me.remove_for_good(cx);
    }
}

#[test]
fn the_replay_collects_every_star() {
    use destructure_desktop::{Replay, Session};
    let mut session = Session::<Stage<MyGame>>::new(destructure_pack::load(".").unwrap());
    session.play(&Replay::open("tests/stars.replay").unwrap());
    assert_eq!(session.simulation().game().progress.get(STARS), 4);
}
