//! The screen's effects over the examples' level, and those that agb can do too.
//!
//! A figure is what an effect adds to the same frames without it: the work, and the time that its
//! DMA and its interrupt take from the CPU.

use anyhow::Result;
use destructure_pack::Start;
use destructure_rom_tests::{Readings, pack, probe};

use crate::row::Row;

pub fn suite() -> Result<Vec<Row>> {
    let pack = pack("examples", &Start::PowerOn)?.bytes();
    let (ours, agb) = (probe("effect_costs", pack)?, probe("effect_costs_agb", pack)?);
    let mut rows = Vec::new();
    for (name, scene, target, has_peer) in [
        ("a steady wave in one layer", "steady wave of one", Some(4000), true),
        ("a moving wave in one layer", "moving wave of one", Some(8000), true),
        ("a steady wave in three layers", "steady wave", Some(4000), false),
        ("a moving wave in three layers", "moving wave", Some(8000), false),
        ("a steady circle of light", "steady light", Some(4000), true),
        ("a moving circle of light", "moving light", Some(8000), true),
        ("a gradient", "steady gradient", None, false),
        ("a gradient, a moving wave and a moving light", "moving everything", None, false),
        ("an affine layer that turns", "picture affine", None, false),
        ("a floor that turns", "picture floor", None, false),
    ] {
        let plain = scene.split(' ').next().unwrap_or_default();
        let [work, dma] = added(&ours, scene, plain);
        rows.push(target.into_iter().fold(Row::cycles(name, work + dma), Row::target));
        rows.push(Row::cycles("  of that, while the picture is drawn", dma));
        if has_peer {
            rows.push(Row::peer("  agb", added(&agb, scene, "steady").iter().sum()));
        }
    }
    Ok(rows)
}

fn added(read: &Readings, scene: &str, plain: &str) -> [u32; 2] {
    ["", ", spin"]
        .map(|it| read[&format!("{scene}{it}")].saturating_sub(read[&format!("{plain}{it}")]))
}
