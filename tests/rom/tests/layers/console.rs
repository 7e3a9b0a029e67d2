//! In mGBA, with part of each frame taken by other work.

use destructure_engine::input::Buttons;
use destructure_pack::platform::picture::Picture;
use destructure_rom::{Cartridge, Program, Running};
use destructure_rom_tests::probe_program;
use destructure_rom_tests::scenery::*;
use destructure_rom_tests::tour::Step;

use crate::redraw::wander;
use crate::viewer::Viewer;

/// Holds each picture to the desktop's, and gives the ticks that dropped a frame.
fn play(
    program: &Program,
    name: &str,
    picture: &Picture,
    script: &[Step],
    other_work: u32,
) -> Vec<u32> {
    let pack = console_pack(picture, script, other_work).open();
    let rom = Cartridge { pack: pack.bytes(), ..Default::default() }.fill(program).unwrap();
    let (mut running, mut viewer) = (Running::new(&rom).unwrap(), Viewer::new(pack));
    let mut shown = destructure_desktop::Picture::default();
    for tick in 1..=ticks(script) {
        running.next_tick(Buttons::NONE).unwrap();
        viewer.run(1);
        if tick % 3 == 0 {
            running.console.copy_pixels(shown.pixels_mut());
            assert_eq!(shown, viewer.picture(), "{name}, at tick {tick}");
        }
    }
    assert!(running.pacing.boot_frames <= 50, "{name}");
    assert_eq!(running.pacing.torn(), [0; 0], "{name}: ticks uploaded outside vblank");
    running.pacing.dropped()
}

#[test]
fn every_picture_is_the_desktops_and_is_uploaded_inside_vblank() {
    let program = probe_program("tour").unwrap();
    for ((name, picture), allowed) in race_tracks().into_iter().zip(KNOWN_DROPS) {
        let dropped = play(&program, name, &picture, &race("level"), QUIET);
        assert!(dropped.len() as u32 <= allowed, "{name}: frames dropped at {dropped:?}");
    }
    let picture = layered([1120, 640]);
    assert_eq!(play(&program, "patches and cuts", &picture, &wander(&picture, 1), QUIET), [0; 0]);
}
