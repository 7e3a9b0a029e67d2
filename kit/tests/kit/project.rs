//! A compiled pack, for the tests that need art.

use std::fs;
use std::path::Path;

use destructure_kit::prelude::*;

/// One of the examples' assets.
pub fn example(name: &str) -> Vec<u8> {
    fs::read(Path::new("../examples/assets").join(name)).unwrap()
}

/// The examples' level and art, with these files beside them or in their place.
pub fn pack_with(files: &[(&str, &[u8])]) -> Pack {
    let game = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| {
        let path = game.path().join("assets").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    };
    for folder in ["fonts", "sprites", "tiles"] {
        for file in fs::read_dir(Path::new("../examples/assets").join(folder)).unwrap() {
            let name = format!("{folder}/{}", file.unwrap().file_name().display());
            write(&name, &example(&name));
        }
    }
    write("meadow.tmx", &example("meadow.tmx"));
    files.iter().for_each(|(name, bytes)| write(name, bytes));
    fs::write(game.path().join("Destructure.toml"), "format = 1\nclasses_from = [\"kit\"]")
        .unwrap();
    destructure_pack::load(game.path()).unwrap()
}
