//! The compiler's single steps, for the `destructure` command, the workbench and the engine's tests.
//!
//! **Nothing here is promised**: any release may change it. A game or an importer needs none of it.

use crate::{Build, Compiler, LevelBudget};

pub use crate::compiler::{Tier, WorldSummary};
pub use crate::files::cache;
pub use crate::record::Record;
pub use crate::steps::Unsaved;
pub use crate::tiled::project::update as tiled_project;

/// Fonts.
pub mod font {
    pub use crate::font::compile;
}

/// The importers that a project lists.
pub mod importers {
    use std::path::{Path, PathBuf};

    pub use crate::plugin::serve;
    use crate::{Build, Compiler, Diagnostic, Project, files};

    /// Lets a compiler build and run them, those of a bare level's own project too. They are built
    /// with the source in `engine`, unless they or the game name another.
    pub fn allow(mut compiler: Compiler, engine: &Path) -> Compiler {
        (compiler.library, compiler.trusts_level) = (Some(engine.join("tools/pack")), true);
        compiler
    }

    /// The project beside a bare level, or the one whose assets hold it. It is played under `game`.
    pub fn project_of(level: &Path, game: &Project) -> Result<Option<Project>, Diagnostic> {
        Project::of_level(level, game, files::read)
    }

    /// An error about the first that a project lists, if it has one. `problem` follows its name.
    pub fn fault(project: &Project, problem: &str, remedy: &str) -> Option<Diagnostic> {
        project.importers.first().map(|first| first.fault(problem, remedy))
    }

    /// A build's inputs, without what its importers were compiled from and without the project file.
    pub fn assets_read(build: &Build) -> Vec<PathBuf> {
        let is_asset = |file: &&PathBuf| {
            !build.importer_sources.contains(file) && **file != build.project_file
        };
        build.inputs.iter().filter(is_asset).cloned().collect()
    }

    /// The folders of those that have a `path`.
    pub fn folders(project: &Project) -> Vec<PathBuf> {
        project.importers.iter().filter_map(|it| it.folder.clone()).collect()
    }
}

/// Tunes.
pub mod music {
    use std::path::Path;

    pub use crate::music::{MOST_CYCLES, compile, play};
    pub use crate::project::{Store, TuneOptions};
    use crate::{Build, Compiler, Diagnostic, Project};

    /// Whether a file's name is that of a module or a recording.
    pub fn is_tune(path: &Path) -> bool {
        crate::files::has_extension(path, crate::music::EXTENSIONS)
    }

    /// A pack of one music file, stored as the project would have it.
    pub fn build(
        compiler: &Compiler,
        project: Option<&Project>,
        file: &Path,
    ) -> Result<Build, Diagnostic> {
        compiler.build_tune(project, file)
    }
}

/// Levels' pictures: from an editor's layers to the hardware's, and back to pixels.
pub mod picture {
    pub use crate::picture::{
        Art, ArtFrame, CompiledPicture, Flip, Layer, Picture, PictureBudget, Placement, compile,
        render,
    };
}

/// How levels were read: what `check`, `render --collision` and the workbench show.
pub mod survey {
    use std::path::Path;

    pub use crate::files::PROJECT_FORMAT;
    pub use crate::level::survey::{Area, Guess, Kind, Patch, Subject, Survey};
    use crate::{Build, LevelBudget};

    /// How a level was read.
    pub fn of(level: &LevelBudget) -> &Survey {
        &level.survey
    }

    /// The file in which a guess is corrected. For a bare level it may not be there yet.
    pub fn project_file(build: &Build) -> &Path {
        &build.project_file
    }
}

/// Sound effects.
pub mod sound {
    pub use crate::sound::compile;
}

/// Sprites and particle effects.
pub mod sprite {
    pub use crate::effect::Effect;
    pub use crate::sprite::compile;
}

/// Tuning files.
pub mod tuning {
    pub use crate::tuning::{compile, parse};
}

/// Makes a compiler read an editor's unsaved documents in place of their files.
pub fn with_unsaved(mut compiler: Compiler, unsaved: Unsaved) -> Compiler {
    compiler.unsaved = unsaved;
    compiler
}

/// Makes the level of a `Start::File` say where its world begins, and not which level to take.
pub fn with_whole_world(mut compiler: Compiler) -> Compiler {
    compiler.keeps_world = true;
    compiler
}

/// Makes a compiler give this tier of the assets. A game's state is the same in each.
pub fn with_tier(mut compiler: Compiler, tier: Tier) -> Compiler {
    compiler.tier = tier;
    compiler
}

/// Stores a module as notes wherever that sounds the same and is smaller, for more of the console's
/// cycles than usual. A game's state is the same either way.
pub fn with_compact_music(mut compiler: Compiler) -> Compiler {
    compiler.has_compact_music = true;
    compiler
}

/// How many warnings were left out, as the project accepts them.
pub fn accepted_warnings(build: &Build) -> usize {
    build.accepted
}

/// A pack's worlds.
pub fn worlds(build: &Build) -> &[WorldSummary] {
    &build.worlds
}

/// The tiles, palettes and layers that a level takes.
pub fn picture_budget(level: &LevelBudget) -> &picture::PictureBudget {
    &level.picture
}
