//! Lines, surfaces, palette swaps, and what the rules read of an animation.

use anyhow::Result;
use destructure_rom_tests::probe;
use destructure_rom_tests::sprite_files::annotated_starter;

use crate::row::Row;

pub fn suite() -> Result<Vec<Row>> {
    let read = probe("shapes", &annotated_starter()?.pack)?;
    let rows = [
        ("an empty frame, which each frame below includes", "empty"),
        ("a frame with a line of 128 px that moves whole", "line"),
        ("  that turns on every frame", "turning line"),
        ("a frame with a steady surface of 128x64", "surface"),
        ("  with one pixel changed", "surface, one pixel"),
        ("  with all of it changed", "surface, all"),
        ("a frame with 8 animated sprites", "plain"),
        ("  with a palette swap", "swapped"),
        ("setting a pixel of a surface", "set pixel"),
        ("drawing a line of 128 px on it", "draw line"),
        ("drawing a pattern of 8x8 on it", "pattern"),
        ("drawing a sprite of 16x16 on it", "sprite"),
        ("filling all 128x64 of it", "fill"),
        ("advancing an animation and asking for an event", "event"),
        ("asking for a frame's box", "box"),
    ];
    Ok(rows.map(|(name, reading)| Row::cycles(name, read[reading])).into())
}
