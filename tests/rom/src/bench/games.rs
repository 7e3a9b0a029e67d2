//! The games from power-on to their endings: as they ship, and short of memory.

use anyhow::Result;
use blast::Blast;
use destructure_desktop::Replay;
use destructure_engine::runtime::FRAME_CYCLES;
use destructure_pack::Start;
use destructure_rom::Running;
use destructure_rom_tests::plans::{LargeState, SmallIwram};
use destructure_rom_tests::{Built, checkout};
use foundry::Foundry;

use crate::hotspots;
use crate::row::Row;

const FOUNDRY: &str = "tests/replays/foundry.replay";

pub fn suite() -> Result<Vec<Row>> {
    let foundry = Built::<Foundry>::new("games/foundry", &Start::PowerOn)?;
    let blast = Built::<Blast>::new("games/blast", &Start::PowerOn)?;
    let large_state = Built::<LargeState>::of_probe("large_state", "games/foundry")?;
    let small_iwram = Built::<SmallIwram>::of_probe("small_iwram", "games/foundry")?;
    let lantern = Built::<()>::new("games/lantern", &Start::PowerOn)?;
    let games = [
        rows("foundry", &foundry, FOUNDRY)?,
        rows("blast", &blast, "tests/replays/blast.replay")?,
        rows("lantern", &lantern, "games/lantern/tests/ending.replay")?,
        rows("foundry with 96 KB of state", &large_state, FOUNDRY)?,
        rows("foundry with its overlays in one place", &small_iwram, FOUNDRY)?,
    ];
    Ok(games.into_iter().flatten().collect())
}

fn rows<G>(name: &str, built: &Built<G>, replay: &str) -> Result<[Row; 3]> {
    let replay = Replay::open(checkout(replay))?;
    let mut running = Running::new(&built.rom(Some(&replay))?)?;
    hotspots::play(name, &built.program, &mut running, replay.ticks())?;
    let pacing = &running.pacing;
    Ok([
        Row::cycles(format!("{name}: mean frame"), pacing.mean_cycles()),
        Row::cycles("  worst frame", pacing.most_cycles()).limit(FRAME_CYCLES - 1),
        Row::frames("  dropped", pacing.dropped().len()).limit(0),
    ])
}
