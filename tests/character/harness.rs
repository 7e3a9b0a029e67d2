//! A world with one character in it, and the actions that play a scene. It also runs on the console.

use destructure_engine::level::{Cells, Look};
use destructure_engine::platform::WorldAccess;
use destructure_engine::prelude::*;

/// One thing that a test does.
#[derive(Clone, Copy, Debug, State)]
pub enum Action {
    Enter { feet: Vec2, facing: Facing },
    Crate(Rect),
    Ball(Rect),
    Lift { rect: Rect, travel: Vec2, speed: Fix, one_way: bool },
    Tiles(Rect, Tile),
    Hurt,
    Launch(Vec2),
    Drive(Vec2),
    Tick(Buttons),
    Patrol,
}

#[derive(Clone, State)]
pub struct Harness {
    pub tuning: Tuning,
    pub hero: Option<Character>,
    pub events: Events,
    pad: Pad,
}

impl Harness {
    pub fn new(tuning: Tuning) -> Self {
        Self { tuning, hero: None, events: Events::NONE, pad: Pad::default() }
    }

    pub fn apply(&mut self, world: &mut World<'_>, action: Action) {
        let tuning = &self.tuning;
        match (action, &mut self.hero) {
            (Action::Enter { feet, facing }, Some(hero)) => {
                hero.face(facing);
                hero.respawn(world, tuning, feet);
            }
            (Action::Enter { feet, .. }, None) => {
                self.hero = Some(Character::spawn(world, tuning, feet, 0).expect("there is room"));
                self.apply(world, action);
            }
            (Action::Crate(rect), _) => add(world, BodyDef::boxed(rect)),
            (Action::Ball(rect), _) => add(world, BodyDef::circle(rect.centre(), rect.width() / 2)),
            (Action::Lift { rect, travel, speed, one_way }, _) => {
                let lift = BodyDef::lift(rect, travel, speed);
                add(world, if one_way { lift.one_way() } else { lift });
            }
            (Action::Tiles(area, tile), _) => {
                world.set_tiles(Cells::under(area), tile, Look::Unchanged).expect("there is room");
            }
            (Action::Hurt, Some(hero)) => _ = hero.hurt(tuning),
            (Action::Launch(velocity), Some(hero)) => hero.launch(velocity),
            (_, Some(hero)) => {
                world.begin_step();
                self.events = match action {
                    Action::Drive(velocity) => hero.drive(world, tuning, velocity),
                    Action::Tick(buttons) => {
                        self.pad = self.pad.then(buttons);
                        hero.tick(world, tuning, self.pad.into())
                    }
                    _ => hero.tick(world, tuning, hero.patrol(world)),
                };
                world.step();
                hero.catch_up(world, tuning);
            }
            (_, None) => panic!("the scene has no player"),
        }
    }
}

fn add(world: &mut World<'_>, body: BodyDef) {
    world.spawn(body).expect("there is room");
}
