//! Scrolling beside agb's own API, inflating, and whole frames on the hardest pictures.

use anyhow::Result;
use destructure_engine::assets::{DataId, LevelId};
use destructure_pack::picture::{Image, Picture};
use destructure_rom::{Cartridge, Running};
use destructure_rom_tests::scenery::*;
use destructure_rom_tests::tour::Step;
use destructure_rom_tests::{checkout, probe, probe_program};

use crate::hotspots;
use crate::row::Row;

const SIZE: [u32; 2] = [17_024, 768];
const KINDS: u32 = 64;
/// Of the 46,000 cycles that agb takes on a map with few distinct tiles.
const QUARTER: u32 = 11_500;

pub fn suite() -> Result<Vec<Row>> {
    let scenes = scroll_pack()?;
    let readings = probe("layers", &scenes)?;
    let agb = readings["agb"];
    let mut rows = vec![Row::cycles("one layer scrolling 8 px diagonally: agb", agb)];
    for x in [0, 16_000] {
        let [drawing, inflating] =
            ["drawing", "inflating"].map(|it| readings[&format!("{it} {x}")[..]]);
        let whole = Row::cycles(format!("  this engine, from x = {x}"), drawing + inflating);
        rows.push(whole.budget(agb / 4).target(QUARTER));
        rows.push(Row::cycles("    drawing and uploading", drawing).budget(QUARTER));
        rows.push(Row::cycles("    streaming the map", inflating));
    }

    let readings = probe("inflate", &scenes)?;
    for what in ["tiles", "a backdrop", "a map"] {
        rows.push(
            Row::new(format!("inflating {what}"), readings[what], "cycles a byte").budget(40),
        );
        let estimate = readings[&format!("{what}, estimated")[..]];
        rows.push(Row::new("  as the engine estimates it", estimate, "cycles a byte"));
    }

    let program = probe_program("tour")?;
    let script = race("level");
    for (index, (name, picture)) in race_tracks().into_iter().enumerate() {
        for other_work in [QUIET, BUSY] {
            let pack = console_pack(&picture, &script, other_work).finish();
            let mut running =
                Running::new(&Cartridge { pack: &pack, ..Default::default() }.fill(&program)?)?;
            let name = format!("{name}, beside {}k", other_work / 1000);
            hotspots::play(&name, &program, &mut running, ticks(&script))?;
            let pacing = &running.pacing;
            rows.push(Row::cycles(format!("{name}: worst"), pacing.most_cycles()));
            let dropped = Row::new("  dropped", pacing.dropped().len() as u32, "frames");
            rows.push(
                dropped.budget(KNOWN_DROPS[index][usize::from(other_work == BUSY)]).target(0),
            );
        }
    }
    Ok(rows)
}

/// Which 16×16 tile is where: in runs, and the same from x = 16,000 as from 0.
fn kind(column: u32, row: u32) -> u32 {
    noise([column % 1000 / 3, row / 2, 0]) % KINDS
}

fn scroll_pack() -> Result<Vec<u8>> {
    let art = (0..KINDS).map(|seed| still(specks(seed, [16; 2], 0, 15))).collect();
    let layers = vec![layer(4, tiled(SIZE, 16, |column, row| Some(kind(column, row))))];
    let scroll = Picture { width: SIZE[0], height: SIZE[1], backdrop: None, art, layers };
    let (tileset, backdrop) =
        (art_file("tiles/foundry.png")?, art_file("backdrops/foundry_far.png")?);

    let mut script = vec![Step::Load(LevelId::named("scroll"))];
    for x in [0, 16_000] {
        script.extend([Step::Cut([x + 120, 80]), Step::Go([0, 0], 64), Step::Go([8, 8], 64)]);
    }
    let mut pack =
        pack(&[("scroll", &scroll), ("tileset", &tileset), ("backdrop", &backdrop)], &script);

    // The same map for agb, column by column. What the tiles look like costs it nothing.
    let cells = (0..SIZE[0] / 8).flat_map(|x| {
        (0..SIZE[1] / 8)
            .flat_map(move |y| ((kind(x / 2, y / 2) * 4 + y % 2 * 2 + x % 2) as u16).to_le_bytes())
    });
    let tiles = (0..KINDS * 4 * 32).map(|at| noise([at, 0, 0]) as u8);
    pack.add::<DataId>("cells", cells.collect()).expect("the name is new");
    pack.add::<DataId>("tiles", tiles.collect()).expect("the name is new");
    Ok(pack.finish())
}

/// One of Foundry's images as a picture.
fn art_file(path: &str) -> Result<Picture> {
    let file = image::open(checkout("levels/foundry").join(path))?.into_rgba8();
    let (width, height) = file.dimensions();
    let image = Image { width, height, pixels: file.pixels().map(|pixel| pixel.0).collect() };
    let layers = vec![layer(4, vec![placed(0, 0, 0)])];
    Ok(Picture { width, height, backdrop: None, art: vec![still(image)], layers })
}
