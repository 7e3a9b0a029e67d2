//! Plays Foundry from power-on to its ending, and writes `tests/replays/foundry.replay`.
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
use destructure_engine::input::{Button, Buttons};
use destructure_engine::runtime::Simulation;
use destructure_pack::Start;
use destructure_rom_tests::{checkout, pack};
use foundry::Foundry;

/// How long each screen is looked at.
const GLANCE: usize = 130;
/// Where the best attempt goes, if the ending is not reached.
const STUCK: &str = "target/foundry-stuck.replay";

fn main() -> Result<()> {
    let mut run = Run::from(Simulation::new(pack("games/foundry", &Start::PowerOn)?));
    for (name, goals) in route::STAGES {
        run.press_on_until("play")?;
        let (inputs, missed) = search::solve(&run.state, goals);
        println!("{name}: {} ticks", inputs.len());
        inputs.into_iter().for_each(|buttons| run.tick(buttons));
        if let Some(goal) = missed {
            run.save(STUCK)?;
            bail!(
                "found no way to {goal:?}\n  help: watch {STUCK}, and mend the level or route.rs"
            );
        }
    }
    run.press_on_until("the end")?;
    (0..GLANCE).for_each(|_| run.tick(Buttons::NONE));
    run.save("tests/replays/foundry.replay")
}

/// A game, and the input that has brought it there.
struct Run {
    state: Simulation<Foundry>,
    inputs: Vec<Buttons>,
}

impl From<Simulation<Foundry>> for Run {
    fn from(state: Simulation<Foundry>) -> Self {
        Self { state, inputs: Vec::new() }
    }
}

impl Run {
    fn tick(&mut self, buttons: Buttons) {
        self.state.tick(buttons);
        self.inputs.push(buttons);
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
