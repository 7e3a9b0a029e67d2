//! A world with one character in it, and the actions that play a scene. It also runs on the console.

use destructure_engine::level::{Cells, Look};
use destructure_engine::platform::WorldAccess;
use destructure_engine::prelude::*;

/// His tag.
pub const HERO: u16 = 7;

/// One thing that a test does.
#[derive(Clone, Copy, Debug, State)]
pub enum Action {
    Enter {
        feet: Vec2,
        facing: Facing,
    },
    Crate(Rect),
    Weight {
        rect: Rect,
        mass: Fix,
    },
    Ball(Rect),
    /// Knots that hang from a pin, 12 px apart, and that he passes through.
    Rope {
        pin: Vec2,
        knots: u8,
    },
    /// A rope from a pin to him.
    Tether(Vec2),
    CutLinks,
    /// Other characters, far away, so that the console plays him with its kernels.
    Crowd,
    /// What `load_level` does to bodies.
    ClearWorld,
    PickUp,
    Pull,
    Grab,
    Throw(Vec2),
    LetGo,
    Lift {
        rect: Rect,
        travel: Vec2,
        speed: Fix,
        one_way: bool,
    },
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
                self.hero =
                    Some(Character::spawn(world, tuning, feet, HERO).expect("there is room"));
                self.apply(world, action);
            }
            (Action::Crate(rect), _) => add(world, BodyDef::boxed(rect)),
            (Action::Weight { rect, mass }, _) => add(world, BodyDef::boxed(rect).mass(mass)),
            (Action::Rope { pin, knots }, _) => hang_rope(world, pin, knots),
            (Action::Tether(pin), Some(hero)) => {
                world.link(LinkDef::pin(hero.body(), pin).rope()).expect("there is room");
            }
            (Action::CutLinks, _) => {
                while let Some(link) = { world.links().next() } {
                    world.unlink(link.id());
                }
            }
            (Action::Crowd, _) => {
                let far = |at: i32| Rect::px(-4000 + 32 * at, -4000, 8, 8);
                (0..4).for_each(|at| add(world, BodyDef::boxed(far(at)).kind(BodyKind::Character)));
            }
            (Action::ClearWorld, _) => world.clear(),
            (Action::PickUp, Some(hero)) => {
                _ = hero.body_in_reach(world).map(|it| hero.pick_up(world, it))
            }
            (Action::Pull, Some(hero)) => {
                _ = hero.body_in_reach(world).map(|it| hero.pull(world, it))
            }
            (Action::Grab, Some(hero)) => {
                _ = hero.link_in_reach(world).map(|it| hero.grab(world, it))
            }
            (Action::Throw(velocity), Some(hero)) => _ = hero.throw(world, velocity),
            (Action::LetGo, Some(hero)) => hero.let_go(world),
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

fn hang_rope(world: &mut World<'_>, pin: Vec2, knots: u8) {
    let mut above = None;
    for at in 1..=i32::from(knots) {
        let knot = BodyDef::boxed(Rect::around(pin + Vec2::px(0, 12 * at), Vec2::px(4, 4)));
        let knot = world.spawn(knot.mass(ratio(1, 8)).mask(Layers::NONE)).expect("there is room");
        let link =
            above.replace(knot).map_or(LinkDef::pin(knot, pin), |it| LinkDef::between(it, knot));
        world.link(link.rope()).expect("there is room");
    }
}
