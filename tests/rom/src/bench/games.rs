//! Foundry as it ships, from power-on to its ending.

use anyhow::Result;
use destructure_desktop::Replay;
use destructure_engine::runtime::FRAME_CYCLES;
use destructure_pack::Start;
use destructure_rom::Running;
use destructure_rom_tests::{Built, checkout};
use foundry::Foundry;

use crate::hotspots;
use crate::row::Row;

pub fn suite() -> Result<Vec<Row>> {
    let replay = Replay::open(checkout("tests/replays/foundry.replay"))?;
    let built = Built::<Foundry>::new("games/foundry", &Start::PowerOn)?;
    let mut running = Running::new(&built.rom(Some(&replay))?)?;
    hotspots::play("Foundry", &built.program, &mut running, replay.ticks())?;
    let pacing = &running.pacing;
    Ok(vec![
        Row::cycles("Foundry, mean frame", pacing.mean_cycles()).budget(FRAME_CYCLES * 3 / 10),
        Row::cycles("Foundry, worst frame", pacing.most_cycles()).budget(FRAME_CYCLES - 1),
        Row::new("Foundry, dropped", pacing.dropped().len() as u32, "frames").budget(0),
    ])
}
