//! Plays Foundry from power-on, and writes `tests/replays/foundry*.replay`: alone to its ending, and
//! with two and with four players to the end of a stage.
//!
//! ```text
//! cargo run -p destructure-rom-tests --example foundry_autopilot
//! ```
//!
//! Any change to the solver, a level or the rules shifts what a fixed input does, so the input is
//! searched for: the state is a value, and each move is tried on a copy of it.

mod moves;
mod route;
mod search;

use anyhow::{Result, bail, ensure};
use destructure_desktop::Replay;
use destructure_engine::input::{Button, Buttons, Input, Players};
use destructure_engine::runtime::Simulation;
use destructure_pack::Start;
use destructure_rom_tests::{checkout, pack};
use foundry::Foundry;

use search::Goal;

/// How long each screen is looked at.
const GLANCE: usize = 130;
/// Where the best attempt goes, if the ending is not reached.
const STUCK: &str = "target/foundry-stuck.replay";

fn main() -> Result<()> {
    let power_on = Simulation::new(pack("games/foundry", &Start::PowerOn)?);
    // Four are too many to steer one by one, so they start from one spot and move as one.
    let in_step = [&[Goal::Huddle], route::STAGES[0].1].concat();
    for (players, goals, name) in
        [(2, route::TOGETHER, "foundry_two"), (4, &in_step, "foundry_four")]
    {
        let mut run = Run::from(power_on.clone());
        run.tick(Players::first(players).iter().fold(Input::default(), Input::joining));
        run.clear(&format!("Crate Works for {players}"), goals)?;
        run.glance_and_save(name)?;
    }
    let mut run = Run::from(power_on);
    for (name, goals) in route::STAGES {
        run.clear(name, goals)?;
    }
    run.press_on_until("the end")?;
    run.glance_and_save("foundry")
}

/// A game, and the input that has brought it there.
struct Run {
    state: Simulation<Foundry>,
    inputs: Vec<Input>,
}

impl From<Simulation<Foundry>> for Run {
    fn from(state: Simulation<Foundry>) -> Self {
        Self { state, inputs: Vec::new() }
    }
}

impl Run {
    fn tick(&mut self, input: impl Into<Input>) {
        let input = input.into();
        self.state.tick(input);
        self.inputs.push(input);
    }

    /// Goes on to the next stage, and through it.
    fn clear(&mut self, name: &str, goals: &[Goal]) -> Result<()> {
        self.press_on_until("play")?;
        let (inputs, missed) = search::solve(&self.state, goals);
        println!("{name}: {} ticks", inputs.len());
        inputs.into_iter().for_each(|input| self.tick(input));
        if let Some(goal) = missed {
            self.save(STUCK)?;
            bail!(
                "found no way to {goal:?}\n  help: watch {STUCK}, and mend the level or route.rs"
            );
        }
        Ok(())
    }

    fn glance_and_save(&mut self, name: &str) -> Result<()> {
        (0..GLANCE).for_each(|_| self.tick(Buttons::NONE));
        self.save(&format!("tests/replays/{name}.replay"))
    }

    fn save(&self, path: &str) -> Result<()> {
        let replay: Replay = self.inputs.iter().copied().collect();
        let maker = "cargo run -p destructure-rom-tests --example foundry_autopilot";
        Ok(std::fs::write(checkout(path), format!("# Made by `{maker}`.\n{replay}"))?)
    }

    /// Presses A now and then, until this screen is shown.
    fn press_on_until(&mut self, scene: &str) -> Result<()> {
        let mut ticks = 0;
        while self.state.game().scene() != scene {
            ticks += 1;
            ensure!(ticks < 20 * GLANCE, "A does not lead on from `{}`", self.state.game().scene());
            self.tick(if ticks % GLANCE == 0 { Button::A.into() } else { Buttons::NONE });
        }
        Ok(())
    }
}
