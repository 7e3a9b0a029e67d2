use std::collections::BTreeMap;

use anyhow::Result;
use clap::Args;
use destructure_engine::assets::{LevelId, Pack};
use destructure_engine::level::Level;
use destructure_engine::platform::picture::first_load_ticks;
use destructure_engine::runtime::FRAME_CYCLES;
use destructure_pack::{Build, LevelBudget, Start, platform};

use super::say;
use crate::target::TargetArgs;

/// Import a level or a game, and print its warnings and how much of the hardware it takes
#[derive(Args)]
#[command(after_help = "Examples:\n  \
    destructure check\n  \
    destructure check cave.tmx")]
pub struct Check {
    #[command(flatten)]
    target: TargetArgs,
}

impl Check {
    pub fn run(self) -> Result<()> {
        let built = self.target.build(None)?;
        let (target, build) = (&built.target, &built.build);
        let pack = build.open()?;
        let is_asked_for = |level: &&LevelBudget| {
            !matches!(target.start, Start::Level(_)) || build.start.as_ref() == Some(&level.name)
        };
        for level in build.levels.iter().filter(is_asked_for) {
            print_level(level, &pack, target.project.bodies());
        }
        print_pack(build);
        match build.warnings.len() {
            0 => say!("no warnings"),
            1 => say!("1 warning"),
            count => say!("{count} warnings"),
        }
        Ok(())
    }
}

fn print_level(level: &LevelBudget, pack: &Pack, room: Option<u32>) {
    let LevelBudget { name, size: [width, height], objects, bodies, cycles, bytes, .. } = level;
    say!("{name}: {width}x{height} px");
    platform::picture_budget(level).to_string().lines().for_each(|line| say!("  {line}"));
    match Level::open(pack, LevelId::named(name)).and_then(|it| first_load_ticks(pack, &it)) {
        Some((ticks, hidden)) if ticks > hidden => {
            say!("  loading   {ticks} ticks of {hidden}: it appears late, unless it is preloaded");
        }
        Some((ticks, hidden)) => say!("  loading   {ticks} ticks of {hidden}"),
        None => {}
    }
    let room = room.map(|room| format!(" of {room}")).unwrap_or_default();
    say!("  bodies    {bodies}{room}");
    say!(
        "  speed     about {}% of a frame, if everything moves",
        cycles.div_ceil(FRAME_CYCLES / 100)
    );
    say!("  objects   {objects}");
    say!("  ROM bytes {bytes}\n");
}

fn print_pack(build: &Build) {
    let mut kinds = BTreeMap::<_, (usize, usize)>::new();
    for asset in &build.assets {
        let (count, bytes) = kinds.entry(&asset.kind).or_default();
        (*count, *bytes) = (*count + 1, *bytes + asset.bytes);
    }
    say!("all assets: {} ROM bytes of {}", build.pack.len(), Build::MOST_BYTES);
    for (kind, (count, bytes)) in kinds {
        say!("  {kind:<9} {bytes} in {count}");
    }
}
