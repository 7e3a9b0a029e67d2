//! The solver.

use anyhow::Result;
use destructure_engine::assets::LevelId;
use destructure_engine::runtime::FRAME_CYCLES;
use destructure_format::{PackWriter, sketch};
use destructure_rom_tests::probe;
use destructure_scenes::Stage;

use crate::row::Row;

pub fn suite() -> Result<Vec<Row>> {
    let mut pack = PackWriter::default();
    for stage in Stage::ALL {
        let record = sketch(stage.sketch()).encode(stage.name()).expect("it has no objects");
        pack.add::<LevelId>(stage.name(), record).expect("the names differ");
    }
    let readings = probe("physics", pack.open().bytes())?;
    Ok(readings.0.into_iter().map(|(name, cycles)| row(&name, cycles)).collect())
}

fn row(name: &str, cycles: u32) -> Row {
    let row = Row::cycles(name, cycles);
    match name.split_once(" boxes, ") {
        Some((_, "settled, all pairs in Thumb in ROM")) => row,
        Some(("128", "settled in it" | "scattered")) => row.budget(70_000).target(56_000),
        Some(("128", "asleep")) => row.budget(7_000),
        Some(("128", _)) => row.budget(90_000),
        Some(("256", _)) => row.budget(FRAME_CYCLES),
        _ => row,
    }
}
