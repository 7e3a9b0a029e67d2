//! Which kinds of file are assets.

use std::collections::BTreeSet;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::path::AssetPath;

/// What the asset compiler reads with no plug-in, palettes, and notes.
const ASSETS: &str = "tmx tmj tsx tsj tx tj json world ldtk ldtkl \
    png bmp gif jpg jpeg ase aseprite gpl pal bdf ttf otf \
    wav flac ogg mp3 xm it s3m mod toml yarn csv txt md";

/// What a compiler, a shell or a double click would run, and what configures a tool that runs things.
const CODE: &str = "rs c cc cpp h s asm ld o a rlib wasm exe dll so dylib com scr msi app jar \
    sh bash zsh fish command bat cmd ps1 psm1 cpl chm vbs vbe wsf hta reg lnk url scf pif desktop \
    js mjs cjs jse ts py pyw pyc rb pl php lua html htm mk cmake lock \
    tiled-project tiled-session aseprite-extension code-workspace";

const PROJECT_FILES: &str = "cargo.toml destructure.toml rust-toolchain.toml rustfmt.toml \
    clippy.toml pyproject.toml package.json cmakelists.txt";

/// The built-in kinds, and the extensions of whatever else the host's build reads.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Kinds(BTreeSet<String>);

impl Kinds {
    pub fn add(&mut self, file: &AssetPath) {
        if !file.extension().is_empty() && !has(ASSETS, file.extension()) {
            self.0.insert(file.extension().to_owned());
        }
    }

    /// What is known to be code is refused, whatever list a host has sent.
    pub fn check(&self, file: &AssetPath) -> Result<(), &'static str> {
        let is_project = |folder: &str| folder.split('/').any(|name| has(PROJECT_FILES, name));
        if is_code_or_project(file.name().as_ref()) || file.folders().any(is_project) {
            Err("code and project files are never shared")
        } else if file.extension().is_empty() {
            Err("its name has no extension")
        } else if has(ASSETS, file.extension()) || self.0.contains(file.extension()) {
            Ok(())
        } else {
            Err("the game reads no file of this kind")
        }
    }
}

/// Whether a file is never shared, whatever reads it.
pub fn is_code_or_project(file: &Path) -> bool {
    has(CODE, &file.extension().unwrap_or_default().to_string_lossy())
        || has(PROJECT_FILES, &file.file_name().unwrap_or_default().to_string_lossy())
}

fn has(list: &str, word: &str) -> bool {
    list.split(' ').any(|it| it.eq_ignore_ascii_case(word))
}
