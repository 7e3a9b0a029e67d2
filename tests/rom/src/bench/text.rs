//! Pages of text and markup, with Foundry's font, and the same page drawn with agb.
//!
//! A figure that is not for whole frames is what the text adds to an empty one.

use anyhow::Result;
use destructure_engine::runtime::FRAME_CYCLES;
use destructure_pack::Start;
use destructure_rom_tests::{pack, probe};

use crate::row::Row;
use crate::sprites::VBLANK;

pub fn suite() -> Result<Vec<Row>> {
    let read = probe("text", pack("games/foundry", &Start::PowerOn)?.bytes())?;
    let row = |name: &str, reading: &str| Row::cycles(name, read[reading]);
    let painting = |scene: &str| {
        let reading = |part| format!("{scene}, {part}");
        [
            Row::frames("  until it shows", read[&reading("frames")] as usize),
            row("  the dearest of those frames", &reading("worst")).limit(FRAME_CYCLES),
            row("  copying it, in one vblank", &reading("copy")).limit(VBLANK),
            row("  all of those frames", &reading("all")),
        ]
    };
    let added = |name, scene| Row::cycles(name, read[scene].saturating_sub(read["empty"]));
    let mut rows = vec![
        added("a steady page of 13 lines", "page").target(5_000),
        Row::peer("  agb", read["agb page"].saturating_sub(read["agb empty"])),
        row("  its whole frame", "page"),
        Row::peer("    agb", read["agb page"]),
    ];
    rows.extend(painting("page"));
    rows.push(Row::peer("    agb", read["agb page, all"]));
    rows.push(added("a steady page on a panel", "panel").target(5_000));
    rows.extend(painting("panel"));
    rows.push(added("a steady page on nine-slice art", "art").target(5_000));
    rows.extend(painting("art"));
    rows.push(added("a dialogue that types on a page", "typing"));
    rows.push(added("a label with a colour and an icon", "rich label"));
    Ok(rows)
}
