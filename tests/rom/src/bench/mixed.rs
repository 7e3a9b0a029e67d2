//! Levels as a designer would draw them, under Foundry's rules and with its music.

use anyhow::{Context, Result};
use destructure_desktop::Replay;
use destructure_engine::runtime::FRAME_CYCLES;
use destructure_rom::Running;
use destructure_rom_tests::{Built, build, checkout, level_file};
use foundry::Foundry;

use crate::hotspots;
use crate::row::Row;

const HEADLINE: &str = "hills-mixed";
/// What each is called, and its name in `tests/cases`.
const LEVELS: &[(&str, &str)] = &[
    ("20 crates, 10 balls and 12 walkers on hills", HEADLINE),
    ("20 balls in a bowl", "20-balls-in-bowl"),
    ("40 crates in water", "40-crates-in-water"),
    ("one big crate", "one-big-crate"),
    ("99 walkers", "99-walkers"),
];

pub fn suite() -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for (name, file) in LEVELS {
        let start = level_file(&format!("tests/cases/{file}.tmx"));
        let built = Built::<Foundry>::new("games/foundry", &start)?;
        let replay = Replay::open(checkout(&format!("tests/cases/{file}.replay")))?;
        let mut running = Running::new(&built.rom(Some(&replay))?)?;
        hotspots::play(name, &built.program, &mut running, replay.ticks())?;
        let levels = build("games/foundry", &start)?.levels;
        let (pacing, estimate) = (&running.pacing, levels.first());
        let mean = Row::cycles(format!("{name}: mean frame"), pacing.mean_cycles());
        rows.extend([
            if *file == HEADLINE { mean.target(FRAME_CYCLES / 2) } else { mean },
            Row::cycles(
                "  as `check` estimates it",
                estimate.context("the level is in the pack")?.cycles,
            ),
            Row::cycles("  worst frame", pacing.most_cycles()).limit(FRAME_CYCLES - 1),
            Row::frames("  dropped", pacing.dropped().len()).limit(0),
        ]);
    }
    Ok(rows)
}
