//! Sprites, particles and text, with Foundry's art.

use anyhow::{Result, ensure};
use destructure_pack::{Compiler, Project, Start};
use destructure_rom_tests::{checkout, probe};

use crate::row::Row;

/// The cycles of the 68 lines in which video memory can be written.
const VBLANK: u32 = 83_776;

pub fn suite() -> Result<Vec<Row>> {
    let project = Project::open(checkout("games/foundry"))?;
    let build = Compiler::new().build(&project, &Start::PowerOn)?;
    let read = probe("sprites", &build.pack)?;
    for scene in ["moving", "mixed", "animated"] {
        ensure!(read[&format!("{scene}, entries")] == 128, "`{scene}` did not show every sprite");
    }
    ensure!(read["particles, entries"] == 64, "{} particles showed", read["particles, entries"]);

    let row = |name: &str, reading: &str| Row::cycles(name, read[reading]);
    Ok(vec![
        row("an empty frame, which each figure includes", "empty"),
        row("128 moving sprites, agb", "agb moving"),
        row("128 moving sprites", "moving").budget(25_000).target(read["agb moving"] / 2),
        row("128 moving sprites of four kinds in turn", "mixed").budget(45_000),
        row("128 animated sprites, agb", "agb animated"),
        row("128 animated sprites", "animated").budget(49_000).target(read["agb animated"] / 3),
        row("64 crates squished to 8 sizes", "squished").budget(38_000),
        row("64 particles", "particles").budget(23_500).target(14_000),
        row("starting a burst of about 5 particles", "burst"),
        row("a bar and a score", "hud").budget(15_000),
        row("a panel, a title and a menu of 6", "menu").budget(37_000),
        row("  the frame that they appear in", "menu, first").budget(250_000),
        row("a dialogue box of 3 lines", "dialogue").budget(31_000),
        row("the first frame of a 64x64 sprite, not preloaded", "boss, first"),
        row("a crate remade at 128x128", "large crate"),
        row("  the frame that it appears in", "large crate, first"),
        row("a ball remade at 128x128", "large ball"),
        row("  the frame that it appears in", "large ball, first"),
        row("97 outlines", "flood"),
        row("  copying them, the most that one vblank is given", "flood, first copy")
            .budget(VBLANK),
    ])
}
