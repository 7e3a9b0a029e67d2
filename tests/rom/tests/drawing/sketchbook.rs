//! Swaps, boxes, events, lines and surfaces, in mGBA.

#[path = "../../probes/src/bin/sketchbook/game.rs"]
mod game;

use anyhow::Result;
use destructure_desktop::Session;
use destructure_engine::input::Buttons;
use destructure_rom::{Cartridge, Running};
use destructure_rom_tests::probe_program;
use destructure_rom_tests::sprite_files::annotated_starter;

/// With `GALLERY` set to a folder, it also leaves its last picture there.
#[test]
fn the_sketchbook_looks_the_same_on_the_console() -> Result<()> {
    let pack = annotated_starter()?.open()?;
    let cartridge = Cartridge { pack: pack.bytes(), ..Default::default() };
    let mut rom = Running::new(&cartridge.fill(&probe_program("sketchbook")?)?)?;
    let (mut desktop, mut pixels) = (Session::<game::Sketchbook>::new(pack), vec![0; 240 * 160]);
    for tick in 1..250 {
        rom.next_tick(Buttons::NONE)?;
        rom.console.copy_pixels(&mut pixels);
        desktop.tick(Buttons::NONE);
        assert!(desktop.picture().pixels() == pixels, "tick {tick} differs");
    }
    if let Some(folder) = std::env::var_os("GALLERY") {
        desktop.picture().save(std::path::Path::new(&folder).join("sketchbook.png"))?;
    }
    assert_eq!((rom.pacing.dropped(), rom.pacing.torn()), (vec![], vec![]));
    assert_eq!(rom.console.log.complaints, [""; 0]);
    Ok(())
}
