//! The games as they ship, from power-on to their endings.

use anyhow::Result;
use blast::Blast;
use destructure_desktop::Replay;
use destructure_engine::runtime::{FRAME_CYCLES, Game};
use destructure_pack::Start;
use destructure_rom::Running;
use destructure_rom_tests::{Built, checkout};
use foundry::Foundry;

use crate::hotspots;
use crate::row::Row;

pub fn suite() -> Result<Vec<Row>> {
    Ok([rows::<Foundry>("foundry")?, rows::<Blast>("blast")?].into_iter().flatten().collect())
}

fn rows<G: Game>(name: &str) -> Result<[Row; 3]> {
    let replay = Replay::open(checkout(&format!("tests/replays/{name}.replay")))?;
    let built = Built::<G>::new(&format!("games/{name}"), &Start::PowerOn)?;
    let mut running = Running::new(&built.rom(Some(&replay))?)?;
    hotspots::play(name, &built.program, &mut running, replay.ticks())?;
    let pacing = &running.pacing;
    Ok([
        Row::cycles(format!("{name}: mean frame"), pacing.mean_cycles()),
        Row::cycles("  worst frame", pacing.most_cycles()).limit(FRAME_CYCLES - 1),
        Row::frames("  dropped", pacing.dropped().len()).limit(0),
    ])
}
