//! Swings, and animations that follow a character.

use destructure_engine::runtime::Simulation;
use destructure_kit::prelude::*;

use crate::harness::{A, B, Left, Run};
use crate::project::{example, pack_with};

const HERO: SpriteId = SpriteId::named("hero");
/// Its box is out for six ticks, and reaches 24 px ahead.
const SHEET: &str = "format = 1
    frame = [32, 32]
    animations.idle.frames = [0]
    animations.jump.frames = [9]
    animations.attack = { frames = [1, 2, 1], ticks = 6, loop = false }
    boxes.hit = [{ frames = [2], rect = [16, 8, 24, 24] }]";

/// Swings once, when R is pressed.
#[derive(State)]
struct Guard(Option<Attack>);

impl Entity for Guard {
    const CLASSES: &[&str] = &["guard"];

    fn spawn(cx: &mut Play, object: &Object) -> Option<(Actor, Self)> {
        Some((Actor::sensor(cx, object.rect())?.enemy(5).showing(HERO), Self(None)))
    }

    fn tick(&mut self, me: &mut Actor, cx: &mut Play) {
        me.watch(cx, Vec2::px(99, 99));
        if !me.swing(cx, &mut self.0) && cx.pad().pressed(Button::R) {
            self.0 = Some(Attack::new(HERO.animation("attack"), Hit::new(Team::Enemies, 2)));
        }
    }
}

#[derive(Default, State, Plugin)]
struct Duel {
    guards: Entities<Guard>,
    sword: Melee,
}

impl Rules for Duel {
    type Bodies = Bodies<8>;
    const NAME: &str = "Duel";
    const START: LevelId = LevelId::named("meadow");
    const PLAYERS: usize = 2;
}

/// The hero's feet are at 40, with a guard 22 px to each side.
fn duel() -> Run<Stage<Duel>> {
    let guards = r#"<object type="guard" x="54" y="144" width="16" height="16"/>
        <object type="guard" x="10" y="144" width="16" height="16"/></objectgroup>"#;
    let map = String::from_utf8(example("meadow.tmx")).unwrap().replace("</objectgroup>", guards);
    let files = [("meadow.tmx", map.as_bytes()), ("sprites/hero.toml", SHEET.as_bytes())];
    Run(Simulation::new(pack_with(&files)))
}

fn healths(stage: &Stage<Duel>) -> Vec<u8> {
    stage.plugins.guards.iter().map(|(me, _)| me.health.left()).collect()
}

#[test]
fn his_swing_hits_what_is_before_him_once_and_only_when_its_box_is_out() {
    let mut run = duel();
    assert_eq!(healths(run.press(B).wait(2).0.game()), [5, 5]);
    assert_eq!(healths(run.wait(30).0.game()), [4, 5]);
    assert!(run.0.game().hero.pose.is_none());
}

#[test]
fn two_heroes_swing_at_once_and_spare_each_other() {
    let mut run = duel();
    run.0.tick(Input::default().with(Player::Two, Left.into()));
    run.0.tick(Input::from(B).with(Player::Two, B.into()));
    let mut bytes = Vec::new();
    run.0.write(&mut bytes);
    run.0 = Simulation::read(run.0.pack(), &bytes).unwrap();
    assert_eq!(healths(run.wait(30).0.game()), [4, 4]);
    assert!(run.0.game().heroes().all(|hero| hero.health.left() == 3));
}

#[test]
fn an_enemys_swing_hurts_him_and_spares_its_own_team() {
    let mut run = duel();
    let stage = run.press(Button::R).wait(30).0.game();
    assert_eq!((stage.hero.health.left(), healths(stage)), (1, vec![5, 5]));
    assert!(stage.plugins.guards.iter().all(|(_, guard)| guard.0.is_none()));
}

#[test]
fn an_animation_that_he_lacks_gives_way_to_the_most_alike() {
    let mut run = duel();
    let mut shown = |buttons: &[Button], ticks| {
        let hero = &run.hold(buttons, ticks).0.game().hero;
        (hero.character.mode(), hero.animator.animator().playing())
    };
    assert_eq!(shown(&[Left], 2), (Mode::Walk, HERO.animation("idle")));
    assert_eq!(shown(&[A], 25), (Mode::Fall, HERO.animation("jump")));
}
