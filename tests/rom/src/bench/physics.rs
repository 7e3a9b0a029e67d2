//! The solver.

use anyhow::Result;
use destructure_engine::runtime::FRAME_CYCLES;
use destructure_rom_tests::{probe, stages};

use crate::row::Row;

pub fn suite() -> Result<Vec<Row>> {
    let readings = probe("physics", stages().bytes())?;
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
