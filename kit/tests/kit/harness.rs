//! A game of most of the kit, and ways to draw its levels and press its buttons.

use destructure_engine::level::ObjectId;
use destructure_engine::runtime::Simulation;
use destructure_format::{
    LevelRecord, ObjectRecord, PropertyValue, sketch, sketch_world, stable_id,
};
use destructure_kit::prelude::*;

pub use Button::*;
pub use PropertyValue::{Bool, Int, Reference, Text};

#[derive(Default, State, Plugin)]
pub struct Parts {
    props: Props,
    carrying: Carrying,
    doors: Entities<Door>,
    exits: Entities<Exit>,
    checkpoints: Entities<Checkpoint>,
    pickups: Entities<Pickup>,
    switches: Entities<Switch>,
    plates: Entities<Plate>,
    gates: Entities<Gate>,
    pub dummies: Entities<Dummy, 200>,
    shots: Shots,
    map: Map,
}

impl Rules for Parts {
    type Bodies = Bodies<256>;
    const NAME: &str = "Parts";
    const START: LevelId = LevelId::named("a");
}

/// An enemy that stands still, with two of health. One that is `armed` fires to the left.
#[derive(State)]
pub struct Dummy {
    pub ticks: u32,
    is_armed: bool,
}

impl Entity for Dummy {
    const CLASSES: &[&str] = &["dummy"];

    fn spawn(cx: &mut Play, object: &Object) -> Option<(Actor, Self)> {
        let is_armed = object.get("armed") == Some(true);
        Some((Actor::sensor(cx, object.rect())?.enemy(2), Self { ticks: 0, is_armed }))
    }

    fn tick(&mut self, me: &mut Actor, cx: &mut Play) {
        self.ticks += 1;
        if self.is_armed && self.ticks == 1 {
            let shot =
                Shot::new(SpriteId::named("seed"), me.rect(cx.world).centre(), Vec2::px(-2, 0));
            assert!(cx.fire(shot));
        }
    }
}

/// A level, and its corner in the world in tiles of 16 px.
#[derive(Clone)]
pub struct Drawn(&'static str, [i32; 2], pub LevelRecord);

pub fn level(name: &'static str, corner: [i32; 2], drawing: &str) -> Drawn {
    Drawn(name, corner, sketch(drawing))
}

pub fn id(name: &str) -> ObjectId {
    stable_id(name)
}

impl Drawn {
    /// Adds an object that fills a tile. Its name gives its [`id`].
    pub fn with(
        self,
        class: &str,
        name: &str,
        tile: [i32; 2],
        properties: &[(&str, PropertyValue)],
    ) -> Self {
        self.with_area(class, name, Rect::px(16 * tile[0], 16 * tile[1], 16, 16), properties)
    }

    pub fn with_area(
        mut self,
        class: &str,
        name: &str,
        rect: Rect,
        properties: &[(&str, PropertyValue)],
    ) -> Self {
        let properties =
            properties.iter().map(|(key, value)| (key.to_string(), value.clone())).collect();
        let (class, stable_id) = (class.into(), Some(id(name)));
        self.2.objects.push(ObjectRecord {
            class,
            stable_id,
            rect,
            properties,
            ..Default::default()
        });
        self
    }
}

pub fn world(levels: impl IntoIterator<Item = Drawn>) -> Pack {
    let placed =
        levels.into_iter().map(|Drawn(name, at, record)| (name, at.map(|it| 16 * it), record));
    sketch_world(placed).open()
}

pub struct Run<G: Game = Stage<Parts>>(pub Simulation<G>);

pub fn play(levels: impl IntoIterator<Item = Drawn>) -> Run {
    Run(Simulation::new(world(levels)))
}

impl<G: Game> Run<G> {
    pub fn hold(&mut self, buttons: &[Button], ticks: u32) -> &mut Self {
        let buttons = buttons.iter().copied().fold(Buttons::NONE, Buttons::with);
        (0..ticks).for_each(|_| self.0.tick(buttons));
        self
    }

    pub fn wait(&mut self, ticks: u32) -> &mut Self {
        self.hold(&[], ticks)
    }

    pub fn press(&mut self, button: Button) -> &mut Self {
        self.hold(&[button], 1).wait(1)
    }

    #[track_caller]
    pub fn until(&mut self, buttons: &[Button], is_done: impl Fn(&mut Self) -> bool) -> &mut Self {
        assert!((0..1000).any(|_| is_done(self.hold(buttons, 1))), "{buttons:?} leads nowhere");
        self
    }

    pub fn is_in(&mut self, level: &str) -> bool {
        self.0.parts().1.terrain().level() == Some(LevelId::named(level))
    }

    /// The area and the state of each body of a class.
    pub fn all(&mut self, class: &str) -> Vec<(Rect, &'static str)> {
        let (game, world) = self.0.parts();
        let bodies = world.bodies().filter(|&body| game.label(body).kind() == class);
        bodies.map(|body| (body.rect(), game.label(body).state())).collect()
    }

    pub fn count(&mut self, class: &str) -> usize {
        self.all(class).len()
    }

    #[track_caller]
    pub fn state(&mut self, class: &str) -> &'static str {
        self.all(class)[0].1
    }
}

impl Run {
    pub fn stage(&self) -> &Stage<Parts> {
        self.0.game()
    }

    pub fn hero(&self) -> &Character {
        &self.stage().hero.character
    }

    pub fn feet(&self) -> Vec2 {
        self.hero().rect().feet()
    }

    /// Holds buttons until he is in a level, and play is about to go on there.
    #[track_caller]
    pub fn go_to(&mut self, level: &str, buttons: &[Button]) -> &mut Self {
        self.until(buttons, |run| run.is_in(level) && run.stage().can_pause())
    }

    #[track_caller]
    pub fn walk_to(&mut self, x: i32) -> &mut Self {
        let way = if self.feet().x < px(x) { Right } else { Left };
        self.until(&[way], |run| (run.feet().x - px(x)).abs() < px(1)).wait(1)
    }
}
