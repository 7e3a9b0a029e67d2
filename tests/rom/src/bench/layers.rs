//! Scrolling, inflating, and whole frames on the hardest pictures.

use anyhow::Result;
use destructure_pack::Image;
use destructure_pack::platform::picture::Picture;
use destructure_rom::{Cartridge, Running};
use destructure_rom_tests::scenery::*;
use destructure_rom_tests::{checkout, probe, probe_program};

use crate::row::Row;
use crate::{hotspots, scrolling};

pub fn suite() -> Result<Vec<Row>> {
    Ok([scrolling::rows()?, inflating()?, racing()?].into_iter().flatten().collect())
}

fn inflating() -> Result<Vec<Row>> {
    let map = scrolling::Map::ordinary().picture();
    let (tileset, backdrop) =
        (art_file("tiles/foundry.png")?, art_file("backdrops/foundry_far.png")?);
    let pack = pack(&[("scroll", &map), ("tileset", &tileset), ("backdrop", &backdrop)], &[]);
    let readings = probe("inflate", &pack.finish())?;
    let rows = |what| {
        let estimate = readings[&format!("{what}, estimated")[..]];
        [
            Row::cycles_a_byte(format!("inflating {what}"), readings[what]),
            Row::cycles_a_byte("  as the engine estimates it", estimate),
        ]
    };
    Ok(["tiles", "a backdrop", "a map"].into_iter().flat_map(rows).collect())
}

fn racing() -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    let program = probe_program("tour")?;
    let script = race("level");
    for (name, picture) in race_tracks() {
        for other_work in [QUIET, BUSY] {
            let pack = console_pack(&picture, &script, other_work).finish();
            let mut running =
                Running::new(&Cartridge { pack: &pack, ..Default::default() }.fill(&program)?)?;
            let name = format!("{name}, beside {}k", other_work / 1000);
            hotspots::play(&name, &program, &mut running, ticks(&script))?;
            let pacing = &running.pacing;
            rows.push(Row::cycles(format!("{name}: worst"), pacing.most_cycles()));
            rows.push(Row::frames("  dropped", pacing.dropped().len()).target(0));
        }
    }
    Ok(rows)
}

/// One of Foundry's images as a picture.
fn art_file(path: &str) -> Result<Picture> {
    let file = image::open(checkout("levels/foundry").join(path))?.into_rgba8();
    let (width, height) = file.dimensions();
    let image = Image { width, height, pixels: file.pixels().map(|pixel| pixel.0).collect() };
    let layers = vec![layer(4, vec![placed(0, 0, 0)])];
    Ok(Picture {
        width,
        height,
        backdrop: None,
        art: vec![still(image)],
        layers,
        ..Picture::default()
    })
}
