//! Plays a replay with no window, alone or over the network.

use std::io::{self, Write};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use destructure_engine::input::Buttons;
use destructure_system::{Interrupt, Pace};

use super::lobby::Lobby;
use super::online::{Online, POLL_INTERVAL};
use super::playthrough::Playthrough;

/// Alone, the game is sent this many ticks at once.
const BATCH: usize = 256;

/// Plays to the end, and prints the final checksum.
pub fn play(game: &mut Playthrough<'_>, lobby: Option<Lobby>) -> Result<()> {
    match lobby {
        Some(lobby) => play_online(game, lobby)?,
        None => play_alone(game)?,
    }
    Ok(writeln!(io::stdout(), "{}", game.checksum()?)?)
}

/// As fast as it goes.
fn play_alone(game: &mut Playthrough<'_>) -> Result<()> {
    let mut inputs = game.inputs().peekable();
    while inputs.peek().is_some() {
        game.run(&Vec::from_iter(inputs.by_ref().take(BATCH)))?;
    }
    Ok(())
}

/// At the console's pace.
fn play_online(game: &mut Playthrough<'_>, mut lobby: Lobby) -> Result<()> {
    while lobby.is_open() {
        std::thread::sleep(POLL_INTERVAL);
        lobby.poll(Instant::now())?;
    }
    let mut online = Online::begin(lobby.into_party().context("nobody has come")?, game)?;
    let (interrupt, mut pace) = (Interrupt::catch(), Pace::starting(Instant::now()));
    let mut play = || {
        while !online.is_finished() {
            ensure!(!interrupt.take(), "interrupted, at tick {}", game.ticks());
            online.wait_until(pace.next_tick())?;
            online.run(game, pace.ticks_due(Instant::now()), || Buttons::NONE)?;
        }
        Ok(())
    };
    let played = play();
    online.end(game, played)
}
