//! Sprites, particles and text, with Foundry's art, and the same sprites drawn with agb.

use anyhow::{Result, ensure};
use destructure_engine::runtime::FRAME_CYCLES;
use destructure_pack::Start;
use destructure_rom_tests::{build, probe_program, watch_probe};

use crate::row::Row;

/// The cycles of the 68 lines in which video memory can be written.
pub const VBLANK: u32 = 83_776;

pub fn suite() -> Result<Vec<Row>> {
    let build = build("games/foundry", &Start::PowerOn)?;
    let (read, screenshots) = watch_probe("sprites", &probe_program("sprites")?, &build.pack)?;
    ensure!(read["particles, entries"] == 64, "{} particles showed", read["particles, entries"]);

    let row = |name: &str, reading: &str| Row::cycles(name, read[reading]);
    let mut rows = vec![
        row("an empty frame, which each figure includes", "empty"),
        Row::peer("  agb", read["agb empty"]),
    ];
    // The last of each is its target, in thousandths of agb's figure.
    for (name, scene, sprites, share) in [
        ("128 moving sprites", "moving", 128, Some(500)),
        ("128 moving sprites of four kinds in turn", "mixed", 128, Some(600)),
        ("128 animated sprites", "animated", 128, Some(333)),
        ("128 animated sprites of four kinds in turn", "crowd", 128, None),
        ("32 animated sprites of four kinds in turn", "few", 32, None),
    ] {
        ensure!(read[&format!("{scene}, entries")] == sprites, "`{scene}` left sprites out");
        let peer = format!("agb {scene}");
        screenshots.ensure_same(scene, &peer)?;
        let target = share.map(|share| read[&peer] * share / 1000);
        rows.extend([
            target.into_iter().fold(row(name, scene), Row::target),
            Row::peer("  agb", read[&peer]),
            row("  the first frame, which loads any new art", &format!("{scene}, first")),
            Row::peer("    agb", read[&format!("{peer}, first")]),
        ]);
    }

    ensure!(read["rotating, entries"] == 32, "`rotating` left sprites out");
    rows.extend([
        row("32 rotating sprites", "rotating").target(read["agb rotating"] / 2),
        Row::peer("  agb", read["agb rotating"]),
        row("32 rotating sprites of four kinds in turn", "rotating kinds"),
        row("a crate of 96x96, rotating", "large rotating"),
    ]);

    let first_frame = |name, reading| row(name, reading).target(FRAME_CYCLES);
    rows.extend([
        row("64 crates squished to 8 sizes", "squished"),
        row("64 particles", "particles").target(14_000),
        row("starting a burst of about 5 particles", "burst"),
        row("a bar and a score", "hud"),
        row("a panel, a title and a menu of 6", "menu"),
        first_frame("  the frame that they appear in", "menu, first"),
        row("a dialogue box of 3 lines", "dialogue"),
        first_frame("the first frame of a 64x64 sprite, not preloaded", "boss, first"),
        row("a crate remade at 128x128", "large crate"),
        first_frame("  the frame that it appears in", "large crate, first"),
        row("a ball remade at 128x128", "large ball"),
        first_frame("  the frame that it appears in", "large ball, first"),
        row("97 outlines", "flood"),
        row("  copying them, the most that one vblank is given", "flood, first copy").limit(VBLANK),
    ]);
    Ok(rows)
}
