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
pub mod effect;
mod files;
pub mod font;
mod importer;
mod ldtk;
pub mod level;
mod limits;
#[doc(hidden)]
pub mod music;
pub mod picture;
mod project;
mod record;
#[doc(hidden)]
pub mod sound;
mod spelling;
pub mod sprite;
mod tiled;
pub mod tuning;
mod values;

pub use compiler::{Asset, Build, Compiler, LevelBudget, Progress, Start};
pub use diagnostic::Diagnostic;
pub use importer::{Import, Importer};
pub use project::Project;
pub use record::Record;
