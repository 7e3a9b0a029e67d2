//! The same drawing, in mGBA.

#[path = "../../probes/src/bin/gallery/pages.rs"]
mod pages;

use anyhow::Result;
use destructure_desktop::Session;
use destructure_engine::input::Buttons;
use destructure_rom::{Cartridge, Running};
use destructure_rom_tests::probe_program;

use self::pages::{Gallery, PAGE_TICKS};
use crate::harness::FOUNDRY;

const PAGES: u32 = 8;

/// With `GALLERY` set to a folder, it also leaves a picture of each page there.
#[test]
fn the_gallery_looks_the_same_on_the_console() -> Result<()> {
    let cartridge = Cartridge { pack: FOUNDRY.bytes(), ..Default::default() };
    let mut rom = Running::new(&cartridge.fill(&probe_program("gallery")?)?)?;
    let mut desktop = Session::<Gallery>::new(*FOUNDRY);
    let mut pixels = vec![0; 240 * 160];
    for tick in 1..PAGES * PAGE_TICKS {
        desktop.tick(Buttons::NONE);
        rom.next_tick(Buttons::NONE)?;
        if let Some(folder) =
            std::env::var_os("GALLERY").filter(|_| tick % PAGE_TICKS == PAGE_TICKS - 1)
        {
            desktop
                .picture()
                .save(std::path::Path::new(&folder).join(format!("{}.png", tick / PAGE_TICKS)))?;
        }
        rom.console.copy_pixels(&mut pixels);
        assert!(desktop.picture().pixels() == pixels, "tick {tick} differs");
    }
    // These pages each paint a screenful of art or of UI at once, which takes over a frame.
    let mut dropped = rom.pacing.dropped();
    dropped.retain(|tick| ![1, 2, 4].map(|page| page * PAGE_TICKS).contains(tick));
    assert_eq!((dropped, rom.pacing.torn()), (vec![], vec![]));
    assert_eq!(rom.console.log.complaints, [""; 0]);
    Ok(())
}
