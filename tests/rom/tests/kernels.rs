//! The solver's assembly against its portable twin, on the console.

use destructure_rom_tests::{probe, stages};

#[test]
fn the_assembly_and_its_twin_agree_after_every_step() {
    let readings = probe("kernels", stages().bytes()).unwrap().0;
    assert!(readings.len() > 20);
    let parted: Vec<_> = readings.iter().filter(|(_, step)| *step != 0).collect();
    assert!(parted.is_empty(), "they part at these steps: {parted:?}");
}
