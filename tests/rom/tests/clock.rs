//! The instrument that every cycle count rests on.

use destructure_engine::runtime::FRAME_CYCLES;
use destructure_format::PackWriter;
use destructure_rom_tests::probe;

#[test]
fn the_consoles_clock_counts_cycles_and_finds_the_vblank() {
    let readings = probe("clock", &PackWriter::default().finish()).unwrap();
    assert!(readings["ten frames"].abs_diff(10 * FRAME_CYCLES) < 200, "{readings:?}");
    assert!(readings["nothing"] < 10, "{readings:?}");
    assert_eq!(readings["waits that missed the vblank"], 0);
}
