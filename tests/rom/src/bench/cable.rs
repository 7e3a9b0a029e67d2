//! What the link cable adds to a frame: the host's, against one console's that plays every column.

use anyhow::Result;
use destructure_desktop::Replay;
use destructure_emulator::Faults;
use destructure_rom::{Pacing, Running};
use destructure_rom_tests::{Built, random_replay_for};

use crate::row::Row;

const MOST_CYCLES: u32 = 5000;

pub fn suite() -> Result<Vec<Row>> {
    let party = Built::<()>::of_probe("party", "examples")?;
    let mut rows = Vec::new();
    for consoles in [2, 4] {
        let replay = random_replay_for(consoles, 1, 1000);
        rows.extend(cost(&format!("a small game for {consoles}"), &party, &replay, consoles)?);
    }
    Ok(rows)
}

fn cost(name: &str, built: &Built<()>, replay: &Replay, consoles: usize) -> Result<[Row; 2]> {
    let mut alone = Running::new(&built.rom(Some(replay))?)?;
    alone.play(replay.ticks())?;
    let mut linked = built.linked(replay, consoles, Faults::USUAL)?;
    linked.play(replay.ticks())?;
    let frames = busy(&linked.consoles[0].pacing).zip(busy(&alone.pacing));
    let mut added = Vec::from_iter(frames.map(|(linked, alone)| linked.saturating_sub(alone)));
    added.sort_unstable();
    eprintln!("{:?}", [0, 50, 90, 99, 100].map(|p| added[(added.len() - 1) * p / 100]));
    let mean = added.iter().sum::<u32>() / added.len() as u32;
    Ok([
        Row::cycles(format!("{name}: added to a mean frame"), mean).limit(MOST_CYCLES),
        Row::cycles("  at most", added[added.len() - 1]),
    ])
}

/// Each frame's cycles.
fn busy(pacing: &Pacing) -> impl Iterator<Item = u32> {
    pacing.frames.iter().map(|(_, tally)| tally.busy_cycles())
}
