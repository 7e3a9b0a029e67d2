//! Where a game's cycles go, when `HOTSPOTS` is set in the environment.

use std::collections::BTreeMap;

use anyhow::Result;
use destructure_engine::input::Buttons;
use destructure_rom::{Program, Running};

/// Plays a ROM that holds its own input. If asked, prints the mean tick and the longest ones.
pub fn play(name: &str, program: &Program, running: &mut Running, ticks: u32) -> Result<()> {
    if std::env::var_os("HOTSPOTS").is_none() {
        return running.play(ticks).map(drop);
    }
    running.next_tick(Buttons::NONE)?;
    running.console.set_sampling(true);
    let (mut all, mut longest) = (BTreeMap::new(), Vec::new());
    for tick in 2..=ticks {
        let earlier = running.pacing.frames.len();
        running.next_tick(Buttons::NONE)?;
        let frames = running.pacing.frames[earlier..].iter();
        let cycles: u32 = frames.map(|(_, tally)| tally.busy_cycles()).sum();
        let samples = std::mem::take(&mut running.console.log.samples);
        samples.iter().for_each(|(&at, cycles)| *all.entry(at).or_default() += cycles);
        // A frame commits one tick and then works on the next.
        longest.push((cycles, tick + 1, samples));
        longest.sort_by_key(|&(cycles, ..)| std::cmp::Reverse(cycles));
        longest.truncate(4);
    }
    let print = |samples, ticks: u32, lines| {
        for (function, cycles) in program.hotspots(samples).into_iter().take(lines) {
            eprintln!("{:>12}  {function}", cycles / u64::from(ticks));
        }
    };
    eprintln!("{name}, a mean tick:");
    print(&all, ticks, 70);
    for (cycles, tick, samples) in &longest {
        eprintln!("{name}, {cycles} cycles near tick {tick}:");
        print(samples, 1, 20);
    }
    Ok(())
}
