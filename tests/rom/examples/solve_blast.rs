//! Finds a way through each of Blast's puzzles, and writes `tests/replays/blast.replay`.
//!
//! Run it when a puzzle or the solver has changed:
//! `cargo run -p destructure-rom-tests --example solve_blast`. It also prints how often a guess
//! succeeds with each number of bombs, which is what a puzzle's par is set by.

use anyhow::{Context as _, Result};
use blast::{Blast, FUSE_TICKS, GRID, PUZZLES, Progress};
use destructure_desktop::Replay;
use destructure_desktop::platform::files;
use destructure_engine::prelude::*;
use destructure_engine::runtime::Simulation;
use destructure_pack::Start;
use destructure_rom_tests::{checkout, pack};

const GUESSES: u32 = 800;

/// A game, and the input that has brought it here.
#[derive(Clone)]
struct Play {
    game: Simulation<Blast>,
    inputs: Vec<Buttons>,
}

impl Play {
    fn hold(&mut self, buttons: impl Into<Buttons>, ticks: u16) {
        let buttons = buttons.into();
        for _ in 0..ticks {
            self.game.tick(buttons);
            self.inputs.push(buttons);
        }
    }

    fn tap(&mut self, button: Button) {
        self.hold(button, 2);
        self.hold(Buttons::NONE, 2);
    }

    /// `None` if the game allows no bomb there, or no more.
    fn place(&mut self, bomb: Vec2) -> Option<()> {
        loop {
            let cursor = self.game.game().cursor()?;
            let way = bomb - cursor;
            self.tap(match (way.x.to_num::<i32>(), way.y.to_num::<i32>()) {
                (..=-1, _) => Button::Left,
                (1.., _) => Button::Right,
                (_, ..=-1) => Button::Up,
                (_, 1..) => Button::Down,
                _ => break,
            });
            self.game.game().cursor().filter(|&moved| moved != cursor)?;
        }
        self.tap(Button::A);
        self.game.game().cursor().map(drop)
    }

    fn jelly(&mut self) -> Option<Vec2> {
        let (game, world) = self.game.parts();
        world
            .bodies()
            .find(|&body| game.label(body).kind() == "player")
            .map(|it| it.rect().centre())
    }

    /// Places a bomb near where the jelly will be when it goes off.
    fn guess(&mut self, earlier: u16, rng: &mut Rng) -> Option<()> {
        let mut ahead = self.clone();
        if earlier > 0 {
            ahead.hold(Button::Start, FUSE_TICKS * (earlier + 1));
        }
        let near = ahead.jelly()? + Vec2::px(rng.int(-28..20), rng.int(-16..28));
        let snap = |at: Fix| (at / GRID).round() * GRID;
        self.place(Vec2::new(snap(near.x), snap(near.y)))
    }

    /// Lights the fuse, and gives the stars won.
    fn light(&mut self, puzzle: usize) -> u8 {
        self.tap(Button::Start);
        while self.game.game().cursor().is_none() && self.game.game().progress().stars(puzzle) == 0
        {
            self.hold(Buttons::NONE, 1);
        }
        self.game.game().progress().stars(puzzle)
    }
}

/// The best of many guesses.
fn solve(start: &Play, puzzle: usize) -> Option<Play> {
    let mut rng = Rng::new(puzzle as u32);
    let mut best: Option<(u8, Play)> = None;
    for bombs in 1..=4 {
        let mut by_stars = [0; Progress::MOST as usize + 1];
        for _ in 0..GUESSES * u32::from(bombs * bombs) {
            let mut play = start.clone();
            if (0..bombs).try_for_each(|earlier| play.guess(earlier, &mut rng)).is_some() {
                let stars = play.light(puzzle);
                by_stars[usize::from(stars)] += 1;
                if stars > best.as_ref().map_or(0, |&(most, _)| most) {
                    best = Some((stars, play));
                }
            }
        }
        println!("puzzle {}, {bombs} bombs: guesses with 0 to 3 stars: {by_stars:?}", puzzle + 1);
        if by_stars[3] > 0 {
            break;
        }
    }
    best.map(|(_, play)| play)
}

fn main() -> Result<()> {
    let game = Simulation::new(pack("games/blast", &Start::PowerOn)?);
    let mut play = Play { game, inputs: Vec::new() };
    let press_on = |play: &mut Play| {
        play.hold(Buttons::NONE, 80);
        play.tap(Button::A);
        play.hold(Buttons::NONE, 50);
    };
    press_on(&mut play);
    for puzzle in 0..PUZZLES.len() {
        press_on(&mut play);
        play = solve(&play, puzzle)
            .with_context(|| format!("no guess solves puzzle {}", puzzle + 1))?;
    }
    press_on(&mut play);
    play.hold(Buttons::NONE, 120);

    let heading = "# Blast, from power-on to its ending. Written by the `solve_blast` example.";
    let text = format!("{heading}\n{}", Replay::from_iter(play.inputs));
    Ok(files::write(&checkout("tests/replays/blast.replay"), text.as_bytes())?)
}
