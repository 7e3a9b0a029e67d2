//! What the link cable adds to the frames of the host, which has the most to do. They are compared with
//! those of one console that plays every column of the same replay.

use std::collections::BTreeMap;

use anyhow::Result;
use destructure_desktop::Replay;
use destructure_emulator::Faults;
use destructure_pack::Start;
use destructure_rom::{Pacing, Running};
use destructure_rom_tests::{Built, checkout, random_replay_for};

use crate::row::Row;

const MOST_CYCLES: u32 = 5000;
/// Before this the level is loading, in whatever time is left.
const FIRST_TICK: u32 = 30;
/// Long enough for the rolling checksum to go round each game's state.
const TICKS: usize = 1000;

pub fn suite() -> Result<Vec<Row>> {
    let party = Built::<()>::of_probe("party", "examples")?;
    let mut rows = Vec::new();
    for consoles in [2, 4] {
        let replay = random_replay_for(consoles, 1, TICKS);
        rows.extend(cost(&format!("a small game for {consoles}"), &party, &replay, consoles, 100)?);
    }
    let foundry = Built::<()>::new("games/foundry", &Start::PowerOn)?;
    for (consoles, word) in [(2, "two"), (4, "four")] {
        let replay = Replay::open(checkout(&format!("tests/replays/foundry_{word}.replay")))?;
        // It streams art in spare time, which moves a few large pieces of work to another frame.
        rows.extend(cost(&format!("foundry for {consoles}"), &foundry, &replay, consoles, 99)?);
    }
    Ok(rows)
}

fn cost(
    name: &str,
    built: &Built<()>,
    replay: &Replay,
    consoles: usize,
    percent: usize,
) -> Result<[Row; 3]> {
    let mut alone = Running::new(&built.rom(Some(replay))?)?;
    alone.play(replay.ticks())?;
    let mut linked = built.linked(replay, consoles, Faults::USUAL)?;
    linked.play(replay.ticks())?;

    let (with, without) = (by_tick(&linked.consoles[0].pacing), by_tick(&alone.pacing));
    let ticks = FIRST_TICK..replay.ticks() - 1;
    let mut added = Vec::from_iter(ticks.map(|tick| with[&tick].saturating_sub(without[&tick])));
    added.sort_unstable();
    let mean = added.iter().sum::<u32>() / added.len() as u32;
    let waits = linked.consoles.iter().map(|running| running.pacing.waits()).sum();
    Ok([
        Row::cycles(format!("{name}: added to a mean frame"), mean),
        Row::cycles(
            format!("  the most in {percent}% of frames"),
            added[(added.len() - 1) * percent / 100],
        )
        .limit(MOST_CYCLES),
        Row::frames("  spent waiting, on all consoles", waits),
    ])
}

/// The cycles worked while each tick was shown.
fn by_tick(pacing: &Pacing) -> BTreeMap<u32, u32> {
    let mut cycles = BTreeMap::new();
    for (tick, tally) in &pacing.frames {
        *cycles.entry(*tick).or_default() += tally.busy_cycles();
    }
    cycles
}
