//! A move of a game's own: Down in the air hangs for a moment, and then drives him through blocks.
//!
//! `cargo run -p destructure-engine --example ground_pound`

use destructure_engine::prelude::*;

/// A hero who has every move of his tuning, and one more.
#[derive(Clone, State)]
struct Hero {
    character: Character,
    /// Ticks since the pound began.
    pound: Option<u8>,
}

impl Hero {
    const WIND_UP_TICKS: u8 = 8;
    const POUND_SPEED: Fix = px(8);

    fn tick(&mut self, world: &mut World, tuning: &Tuning, pad: Pad) -> Events {
        let in_the_air = matches!(self.character.mode(), Mode::Jump | Mode::Fall);
        if in_the_air && pad.pressed(Button::Down) {
            self.pound = Some(0);
        }
        let Some(ticks) = self.pound.filter(|_| self.character.can_act()) else {
            self.pound = None;
            return self.character.tick(world, tuning, pad.into());
        };

        let speed = if ticks < Self::WIND_UP_TICKS { Fix::ZERO } else { Self::POUND_SPEED };
        let events = self.character.drive(world, tuning, Vec2::new(Fix::ZERO, speed));
        let goes_on = !self.character.is_grounded()
            || world.break_block(self.character.rect().feet(), 16).is_some();
        self.pound = goes_on.then_some(ticks.saturating_add(1));
        events
    }
}

/// Jumps, pounds, and prints what happens. Gives the height at which he ends.
fn play() -> Fix {
    let mut bodies = Bodies::<1>::new();
    let world = &mut bodies.world();
    world.load(&destructure_format::sketch("... ... #%# #%# ... ###").open());
    let character = Character::spawn(world, &Tuning::CLASSIC, Vec2::px(24, 32), 0).unwrap();
    let (mut hero, mut pad) = (Hero { character, pound: None }, Pad::default());

    for tick in 1..=45 {
        pad = pad.then(if tick < 10 { Button::A } else { Button::Down }.into());
        let events = hero.tick(world, &Tuning::CLASSIC, pad);
        world.advance();
        if !events.is_empty() {
            println!("tick {tick:2}: {events:?} at y = {}", hero.character.rect().max.y);
        }
    }
    hero.character.rect().max.y
}

fn main() {
    play();
}

#[test]
fn a_pound_goes_through_blocks_and_stops_on_rock() {
    assert_eq!(play(), px(80));
}
