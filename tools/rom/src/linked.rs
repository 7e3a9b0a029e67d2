//! Follows several consoles on one cable.

use std::collections::VecDeque;

use anyhow::{Context, Result};
use destructure_emulator::{Cable, Faults};
use destructure_engine::input::{Input, Player};
use destructure_engine::platform::sound::TICK_SAMPLES;

use crate::watch::Shown;
use crate::{Heard, Running};

/// The lobby and the largest save take under this many frames.
const BOOT_FRAMES: u32 = 3600;

/// Games on linked consoles, of which the first is the host.
pub struct Linked {
    /// In their order on the cable.
    pub consoles: Vec<Running>,
    /// What joins them.
    pub cable: Cable,
    /// The ticks that each has shown and [`next_shown`](Self::next_shown) has not given, once it is called.
    unread: Option<[VecDeque<Shown>; 4]>,
}

impl Linked {
    /// Joins consoles that have not yet run.
    pub fn new(consoles: Vec<Running>, faults: Faults) -> Self {
        Self { cable: Cable::new(consoles.len(), faults), consoles, unread: None }
    }

    /// Runs so many of the host's frames, with each player's buttons down.
    pub fn run(&mut self, frames: u32, input: impl Into<Input>) -> Result<()> {
        let keys = Player::ALL.map({
            let input = input.into();
            move |player| input.of(player).to_bits()
        });
        let mut run = 0;
        while run < frames {
            run += u32::from(self.run_any_frame(&keys)? == 0);
        }
        Ok(())
    }

    /// Runs ROMs that hold their own input, until each has shown this tick.
    pub fn play(&mut self, tick: u32) -> Result<()> {
        (0..self.consoles.len())
            .try_for_each(|place| self.run_until(place, |it| it.consoles[place].shown >= tick))
    }

    /// The same, until a player's console shows its next tick.
    pub(crate) fn next_shown(&mut self, player: Player) -> Result<Shown> {
        let place = player.index();
        self.unread.get_or_insert_default();
        self.run_until(place, |it| it.unread.iter().any(|all| !all[place].is_empty()))?;
        self.unread.as_mut().and_then(|all| all[place].pop_front()).context("no tick was shown")
    }

    /// Fails if one console has hung meanwhile.
    fn run_until(&mut self, place: usize, is_done: impl Fn(&Self) -> bool) -> Result<()> {
        let mut waited = 0;
        while !is_done(self) {
            let tick = self.consoles[place].shown;
            self.run(1, Input::default())?;
            waited = if self.consoles[place].shown == tick { waited + 1 } else { 0 };
            if waited > if tick == 0 { BOOT_FRAMES } else { Running::PATIENCE_FRAMES } {
                return Err(self.consoles[place].hung().context(name(place)));
            }
        }
        Ok(())
    }

    /// Gives whose it was.
    fn run_any_frame(&mut self, keys: &[u16]) -> Result<usize> {
        let (place, tally) = self.cable.run_frame(&mut self.consoles, keys)?;
        let running = &mut self.consoles[place];
        if running.shown == 0 && running.console.log.sent[0].len() != TICK_SAMPLES {
            // The restart after the lobby cuts a frame's sound short.
            running.heard = Heard::default();
        }
        if let Some(progress) = running.note_frame(Ok(tally)).with_context(|| name(place))? {
            self.unread.iter_mut().for_each(|all| all[place].push_back(running.shown(progress)));
            running.heard.begin_tick();
        }
        Ok(place)
    }
}

fn name(place: usize) -> String {
    format!("console {}", place + 1)
}
