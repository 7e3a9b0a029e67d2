//! What a network game's rollback costs on the desktop. It is wall-clock time in the build that
//! `./dev` makes, so it has a target and no budget.

use std::time::Instant;

use anyhow::{Result, ensure};
use destructure_desktop::Replay;
use destructure_desktop::platform::remote::{Client, Prediction, Sequence, Server, Wanted};
use destructure_engine::input::{Button, Buttons, Input, Player};
use destructure_pack::Start;
use destructure_rom_tests::{checkout, pack};
use foundry::Foundry;

use crate::row::Row;

const TICKS: usize = 8;
const TARGET_MICROSECONDS: u32 = 2000;

/// Plays Foundry to its ending with a wrong guess on every tick. A time covers the whole request:
/// the load, the eight ticks and a new one, their snapshots, the checksum, the sound and the renderer.
pub fn suite() -> Result<Vec<Row>> {
    let replay = Replay::open(checkout("tests/replays/foundry.replay"))?;
    let mut game = Client::here(Server::<Foundry>::for_players);
    game.power_on(pack("games/foundry", &Start::PowerOn)?.bytes(), &replay.save_memory())?;

    let wrong = |input: &Input| {
        let flipped = input.of(Player::One).to_bits() ^ Buttons::from(Button::Left).to_bits();
        Input::from(Buttons::from_bits(flipped))
    };
    let mut times = Vec::new();
    for inputs in Vec::from_iter(replay.inputs()).windows(1 + TICKS) {
        let prediction = Prediction {
            confirmed: Sequence(vec![inputs[0]]),
            predicted: Sequence(inputs[1..].iter().map(wrong).collect()),
            wanted: Wanted { checksum: true, ..Wanted::default() },
            is_heard: true,
        };
        let started = Instant::now();
        let progress = game.follow(prediction)?;
        ensure!(times.is_empty() || progress.rolled_back == TICKS as u32, "a guess was right");
        times.push(started.elapsed().as_micros() as u32);
    }
    times.sort_unstable();
    let row = |name, percent: usize| {
        Row::wall_clock(name, times[times.len() * percent / 100], "µs").target(TARGET_MICROSECONDS)
    };
    Ok(vec![row("foundry, eight ticks back: median", 50), row("  99th percentile", 99)])
}
