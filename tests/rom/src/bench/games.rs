//! The games from power-on to their endings: as they ship, and short of memory.

use anyhow::Result;
use blast::Blast;
use destructure_desktop::Replay;
use destructure_engine::runtime::{FRAME_CYCLES, Game};
use destructure_pack::Start;
use destructure_rom::Running;
use destructure_rom_tests::plans::{LargeState, SmallIwram};
use destructure_rom_tests::{Built, checkout};
use foundry::Foundry;

use crate::hotspots;
use crate::row::Row;

pub fn suite() -> Result<Vec<Row>> {
    let foundry = Built::<Foundry>::new("games/foundry", &Start::PowerOn)?;
    let blast = Built::<Blast>::new("games/blast", &Start::PowerOn)?;
    let large_state = Built::<LargeState>::of_probe("large_state", "games/foundry")?;
    let small_iwram = Built::<SmallIwram>::of_probe("small_iwram", "games/foundry")?;
    let games = [
        rows("foundry", &foundry, "foundry")?,
        rows("blast", &blast, "blast")?,
        rows("foundry with 96 KB of state", &large_state, "foundry")?,
        rows("foundry with its overlays in one place", &small_iwram, "foundry")?,
    ];
    Ok(games.into_iter().flatten().collect())
}

fn rows<G: Game>(name: &str, built: &Built<G>, replay: &str) -> Result<[Row; 3]> {
    let replay = Replay::open(checkout(&format!("tests/replays/{replay}.replay")))?;
    let mut running = Running::new(&built.rom(Some(&replay))?)?;
    hotspots::play(name, &built.program, &mut running, replay.ticks())?;
    let pacing = &running.pacing;
    Ok([
        Row::cycles(format!("{name}: mean frame"), pacing.mean_cycles()),
        Row::cycles("  worst frame", pacing.most_cycles()).limit(FRAME_CYCLES - 1),
        Row::frames("  dropped", pacing.dropped().len()).limit(0),
    ])
}
