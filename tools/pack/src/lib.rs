//! The asset compiler: levels, art, sound and tuning in, one pack out.
//!
//! ```no_run
//! use destructure_pack::{Compiler, Project, Start};
//!
//! let build = Compiler::new().build(&Project::open("my-game")?, &Start::PowerOn)?;
//! println!("{} bytes", build.pack.len());
//! # Ok::<(), destructure_pack::Diagnostic>(())
//! ```

// Imports run one way, up this list:
//
//   diagnostic, spelling, identifiers, limits, pixels, sheet, record, files, steps, used_characters
//   art, then what is fitted to the hardware: picture, effect, sprite, level, world
//   project, exchange, importer
//   the formats: tiled, ldtk, sprite_file, picture_file, font, sound, music, story, tuning, values
//   plugin, compiler, platform
mod art;
mod compiler;
mod diagnostic;
mod effect;
mod exchange;
mod files;
mod font;
mod identifiers;
mod importer;
mod ldtk;
pub mod level;
mod limits;
mod music;
mod picture;
mod picture_file;
mod pixels;
pub mod platform;
mod plugin;
mod project;
mod record;
mod sheet;
mod sound;
mod spelling;
mod sprite;
mod sprite_file;
mod steps;
mod story;
mod tiled;
mod tuning;
mod used_characters;
mod values;
mod world;

use std::path::Path;

use destructure_engine::assets::Pack;

pub use compiler::{Build, Compiler, Progress, Start};
pub use diagnostic::Diagnostic;
pub use importer::{Import, Importer};
pub use level::budget::LevelBudget;
pub use pixels::Image;
pub use project::Project;
pub use record::Asset;
pub use sheet::{Animation, Sheet};

use record::Record;

/// Compiles the assets of the game in a folder, for a test to play.
///
/// It builds and runs any importers that the game lists.
pub fn load(folder: impl AsRef<Path>) -> Result<Pack, Diagnostic> {
    let build =
        Compiler::new().with_listed_importers().build(&Project::open(&folder)?, &Start::PowerOn)?;
    build
        .open()
        .map_err(|error| Diagnostic::new(error.to_string(), "report it").in_file(folder.as_ref()))
}
