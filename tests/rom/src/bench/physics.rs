//! The solver.

use anyhow::Result;
use destructure_rom_tests::{probe, stages};

use crate::row::Row;

pub fn suite() -> Result<Vec<Row>> {
    let readings = probe("physics", stages().bytes())?;
    Ok(readings.0.into_iter().map(|(name, cycles)| row(&name, cycles)).collect())
}

fn row(name: &str, cycles: u32) -> Row {
    let row = Row::cycles(name, cycles);
    target(name).into_iter().fold(row, Row::target)
}

fn target(name: &str) -> Option<u32> {
    match name {
        "128 boxes, settled in it" | "128 boxes, scattered" => Some(56_000),
        "128 boxes, thrown in a pit, worst" | "128 boxes, scattered, worst" => Some(90_000),
        "128 circles, settled in it" => Some(110_000),
        "32 boxes on slopes" | "32 boxes in water" => Some(32 * 900),
        _ => {
            let (links, _) = name.strip_prefix("a swinging rope of ")?.split_once(' ')?;
            Some(1_200 * links.parse::<u32>().ok()?)
        }
    }
}
