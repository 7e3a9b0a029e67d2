//! How long the asset compiler takes over a map, and how much memory, on this machine.

use std::fs;
use std::path::Path;
use std::time::Instant;

use anyhow::Result;
use destructure_engine::math::Rng;
use destructure_pack::{Compiler, Project, Start};
use destructure_rom_tests::checkout;

use crate::row::Row;

/// A usual stage, ten times its area, a hundred times, and the size that is promised.
const SIZES: [[usize; 2]; 4] = [[256, 32], [640, 128], [1600, 512], [1024, 1024]];

pub fn suite() -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for [columns, height] in SIZES {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("map.tmx");
        fs::write(&path, map(columns, height, &checkout("levels/foundry/tiles/foundry.tsx")))?;
        let project = Project::parse("format = 1", folder.path())?;
        let compiler = Compiler::new().cache_in(folder.path().join("cache"));
        let start = Start::File { path, level: None };

        let name = format!("{}x{} px, three layers", 16 * columns, 16 * height);
        for when in ["first build", "unchanged"] {
            let began = Instant::now();
            compiler.build(&project, &start)?;
            rows.push(Row::wall_clock(
                format!("{name}: {when}"),
                began.elapsed().as_millis() as u32,
                "ms",
            ));
        }
        rows.extend(
            peak_megabytes()
                .map(|peak| Row::wall_clock(format!("{name}: peak memory so far"), peak, "MB")),
        );
    }
    Ok(rows)
}

/// A full back wall, scattered terrain, and scattered decoration, from a fixed seed.
fn map(columns: usize, rows: usize, tileset: &Path) -> String {
    let mut rng = Rng::new(1);
    let layers = [("back", 1, 113..117), ("main", 3, 1..48), ("decor", 12, 129..137)];
    let layers = layers.map(|(name, odds, gids)| {
        let mut gid = |_| if rng.one_in(odds) { rng.int(gids.clone()) } else { 0 }.to_string();
        let cells = (0..columns * rows).map(&mut gid).collect::<Vec<_>>().join(",");
        format!(r#"<layer name="{name}"><data encoding="csv">{cells}</data></layer>"#)
    });
    format!(
        r#"<map width="{columns}" height="{rows}" tilewidth="16" tileheight="16">
        <tileset firstgid="1" source="{}"/>{}</map>"#,
        tileset.display(),
        layers.concat()
    )
}

/// Only Linux says.
fn peak_megabytes() -> Option<u32> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.split_whitespace().next()?.parse::<u32>().ok()? / 1024)
}
