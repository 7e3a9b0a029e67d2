//! The asset compiler: levels, art, sound and tuning in, one pack out.
//!
//! ```no_run
//! use destructure_pack::{Compiler, Project, Start};
//!
//! let build = Compiler::new().build(&Project::open("my-game")?, &Start::PowerOn)?;
//! println!("{} bytes", build.pack.len());
//! # Ok::<(), destructure_pack::Diagnostic>(())
//! ```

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
mod pixels;
pub mod platform;
mod plugin;
mod project;
mod record;
mod sheet;
mod sound;
mod spelling;
mod sprite;
mod story;
mod tiled;
mod tuning;
mod values;
mod world;

use std::path::Path;

use destructure_engine::assets::Pack;

pub use compiler::{Asset, Build, Compiler, LevelBudget, Progress, Start};
pub use diagnostic::Diagnostic;
pub use importer::{Import, Importer};
pub use pixels::Image;
pub use project::Project;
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
