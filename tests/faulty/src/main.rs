//! A game to debug. Any player's A is counted, saved and logged; B does what differs between machines;
//! Select panics; and Start opens the lobby.

#![cfg_attr(target_os = "none", no_std, no_main)]

mod assets;

use destructure_engine::log;
use destructure_engine::prelude::*;

#[derive(Default, State)]
struct Presses(u8);

impl SaveData for Presses {
    const GAME: &str = "Faulty";
    const VERSION: u16 = 1;
}

#[derive(State)]
enum Bat {
    Asleep,
    Flying { speed: Fix },
}

#[derive(State)]
struct Faulty {
    presses: Presses,
    bats: [Bat; 2],
    dice: u8,
}

/// 4 on the console, and on a desktop whatever SPEED says, or 8.
fn speed() -> Fix {
    #[cfg(not(target_os = "none"))]
    if let Ok(speed) = std::env::var("SPEED") {
        return speed.parse().unwrap();
    }
    px(size_of::<usize>() as i32)
}

impl Faulty {
    fn roll(&mut self) -> u8 {
        self.dice += 1;
        self.dice
    }
}

impl Game for Faulty {
    type Bodies = Bodies<1>;
    const MULTIPLAYER: Multiplayer = Multiplayer::up_to(2, assets::fonts::TEXT);

    fn start(cx: &mut Context) -> Self {
        log!("started");
        let presses = cx.save.load().unwrap_or_default();
        Self { presses, bats: [Bat::Asleep, Bat::Asleep], dice: 0 }
    }

    fn tick(&mut self, cx: &mut Context) {
        let pad = cx.any_pad();
        if pad.pressed(Button::A) {
            self.presses.0 += 1;
            cx.save.store(&self.presses).unwrap();
            // A ROM that does not log must still roll.
            log!("rolled × {}", self.roll());
        }
        if pad.pressed(Button::B) {
            self.bats[1] = Bat::Flying { speed: speed() };
        }
        if pad.pressed(Button::Select) {
            log!("last words");
            self.bats[usize::from(self.dice) + 2] = Bat::Asleep;
        }
        if pad.pressed(Button::Start) {
            cx.open_lobby();
        }
    }

    fn draw(&self, _: &World, _: &mut Canvas) {}
}

destructure_engine::main!(Faulty);
