//! 120 crates heaving on lifts, under Foundry's rules and with its music.

use anyhow::Result;
use destructure_desktop::Replay;
use destructure_engine::input::{Button, Buttons, Input, Player};
use destructure_engine::runtime::FRAME_CYCLES;
use destructure_rom::Running;
use destructure_rom_tests::{Built, level_file, random_replay};
use foundry::Foundry;

use crate::hotspots;
use crate::row::Row;

const TICKS: usize = 1200;
const TARGET: u32 = FRAME_CYCLES * 7 / 10;

pub fn suite() -> Result<Vec<Row>> {
    let built = Built::<Foundry>::new("games/foundry", &level_file("levels/testbed/churn.tmx"))?;
    let standing: Replay = std::iter::repeat_n(Buttons::NONE, TICKS).collect();
    let unpaused = |input: Input| input.of(Player::One).without(Button::Start);
    let any = || random_replay(3, TICKS).inputs().map(unpaused);
    let scenes = [
        ("standing", standing),
        ("running, jumping and shooting", any().map(|it| it.without(Button::R)).collect()),
        ("the same, and throwing crates", any().collect()),
    ];
    let mut rows = Vec::new();
    for (name, replay) in scenes {
        let mut running = Running::new(&built.rom(Some(&replay))?)?;
        hotspots::play(name, &built.program, &mut running, replay.ticks())?;
        let pacing = &running.pacing;
        let over = pacing.frames.iter().filter(|(_, tally)| tally.busy_cycles() > TARGET).count();
        rows.extend([
            Row::cycles(format!("{name}: mean frame"), pacing.mean_cycles()).target(TARGET),
            Row::cycles("  worst frame", pacing.most_cycles()).target(TARGET),
            Row::frames("  over 70%", over).target(0),
            Row::frames("  dropped", pacing.dropped().len()).limit(0),
        ]);
    }
    Ok(rows)
}
