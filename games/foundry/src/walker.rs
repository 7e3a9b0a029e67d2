use destructure_engine::prelude::*;

use crate::assets::sprites;
use crate::kind::Kind;

/// The enemies that patrol, and hurt on touch.
#[derive(Clone, Default, State)]
pub struct Walkers {
    all: List<Character, 32>,
    age: u16,
}

impl Walkers {
    pub fn clear(&mut self) {
        self.all.clear();
    }

    pub fn spawn(&mut self, world: &mut World, feet: Vec2) {
        if !self.all.is_full()
            && let Ok(walker) = Character::spawn(world, feet, &Tuning::WALKER, Kind::Walker.tag())
        {
            self.all.push(walker).ok();
        }
    }

    pub fn tick(&mut self, world: &mut World) {
        self.age = self.age.wrapping_add(1);
        self.all.retain(|walker| {
            let died = walker.tick(world, &Tuning::WALKER, walker.patrol(world)).has(Event::Died);
            if died {
                walker.remove(world);
            }
            !died
        });
    }

    pub fn touch(&self, other: &Character) -> bool {
        self.all.iter().any(|walker| walker.touches(other))
    }

    pub fn draw(&self, world: &World, canvas: &mut Canvas) {
        for walker in &self.all {
            let sprite = Sprite::new(sprites::WALKER_WALK).ticks(self.age.into());
            canvas.draw(sprite.at(walker.feet(world)).facing(walker.facing()));
        }
    }
}
