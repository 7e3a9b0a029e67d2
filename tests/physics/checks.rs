//! The checks that the console plays too.

use destructure_scenes::checks;

use crate::rig::*;

#[test]
fn each_ends_as_it_should() {
    for (name, stage, play) in checks::ALL {
        println!("{name}");
        play(&mut Rig::sketch(stage.sketch()).world());
    }
}
