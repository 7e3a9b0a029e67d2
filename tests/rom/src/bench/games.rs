//! The games from power-on to their endings: as they ship, short of memory, and on a slow cartridge.

use anyhow::Result;
use blast::Blast;
use destructure_desktop::Replay;
use destructure_engine::platform::cartridge::Timing;
use destructure_engine::runtime::FRAME_CYCLES;
use destructure_pack::Start;
use destructure_rom::Running;
use destructure_rom_tests::plans::{LargeState, SmallIwram};
use destructure_rom_tests::{Built, checkout};
use foundry::Foundry;

use crate::hotspots;
use crate::row::Row;

const FOUNDRY: &str = "tests/replays/foundry.replay";
const FOUNDRY_FOR_TWO: &str = "tests/replays/foundry_two.replay";
const FOUNDRY_FOR_FOUR: &str = "tests/replays/foundry_four.replay";
const BLAST: &str = "tests/replays/blast.replay";
const LANTERN: &str = "games/lantern/tests/ending.replay";
const STARTER: &str = "games/starter/tests/stars.replay";

pub fn suite() -> Result<Vec<Row>> {
    let foundry = Built::<Foundry>::new("games/foundry", &Start::PowerOn)?;
    let blast = Built::<Blast>::new("games/blast", &Start::PowerOn)?;
    let large_state = Built::<LargeState>::of_probe("large_state", "games/foundry")?;
    let small_iwram = Built::<SmallIwram>::of_probe("small_iwram", "games/foundry")?;
    let lantern = Built::<()>::new("games/lantern", &Start::PowerOn)?;
    let games = [
        rows("foundry", &foundry, FOUNDRY, Timing::Fast)?,
        rows("foundry for two", &foundry, FOUNDRY_FOR_TWO, Timing::Fast)?,
        rows("foundry for four", &foundry, FOUNDRY_FOR_FOUR, Timing::Fast)?,
        rows("blast", &blast, BLAST, Timing::Fast)?,
        rows("lantern", &lantern, LANTERN, Timing::Fast)?,
        rows("foundry with 96 KB of state", &large_state, FOUNDRY, Timing::Fast)?,
        rows("foundry with its overlays in one place", &small_iwram, FOUNDRY, Timing::Fast)?,
    ];
    Ok(games.into_iter().flatten().collect())
}

/// On a cartridge that fails the ROM's test of its speed.
pub fn slow_suite() -> Result<Vec<Row>> {
    let games =
        [("foundry", FOUNDRY), ("blast", BLAST), ("lantern", LANTERN), ("starter", STARTER)];
    let mut all = Vec::new();
    for (name, replay) in games {
        let built = Built::<()>::new(&format!("games/{name}"), &Start::PowerOn)?;
        all.extend(rows(name, &built, replay, Timing::Slow)?);
    }
    Ok(all)
}

fn rows<G>(name: &str, built: &Built<G>, replay: &str, timing: Timing) -> Result<[Row; 3]> {
    let replay = Replay::open(checkout(replay))?;
    let mut running = Running::with_timing(&built.rom(Some(&replay))?, timing)?;
    hotspots::play(name, &built.program, &mut running, replay.ticks())?;
    let pacing = &running.pacing;
    Ok([
        Row::cycles(format!("{name}: mean frame"), pacing.mean_cycles()),
        Row::cycles("  worst frame", pacing.most_cycles()).limit(FRAME_CYCLES - 1),
        Row::frames("  dropped", pacing.dropped().len()).limit(0),
    ])
}
