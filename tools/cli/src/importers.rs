//! Decides whether the importers that a project lists may run, as they are somebody's code.
//!
//! They run by themselves for a game, whose other code is run anyway. A map that was downloaded
//! with a project file runs nothing, whatever lies beside it.

use std::path::{Path, PathBuf};

use anyhow::Result;
use destructure_format::report;
use destructure_pack::platform::importers;
use destructure_pack::{Compiler, Diagnostic, Project, Start};

use crate::engine;

/// What is to be done with a target's importers.
pub enum Importers {
    None,
    /// Those of this project are built and run.
    Allowed(Box<Project>),
    /// The level is read without them.
    Skipped(Diagnostic),
    Refused(Diagnostic),
}

impl Importers {
    /// `is_trusted` is the flag `--trust`.
    pub fn of(game: &Project, start: &Start, is_trusted: bool) -> Self {
        let (project, is_known) = match start {
            // The compiler says what is wrong with a project file that cannot be read.
            Start::File { path, .. } => {
                (importers::project_of(path, game).ok().flatten(), Start::is_level_file(path))
            }
            _ => (Some(game.clone()), false),
        };
        let Some(project) = project else { return Self::None };
        let problem = match is_known {
            true => "is not run for a kind of level that the command reads by itself",
            false => "is not run, as this folder has no Cargo.toml and so is no game",
        };
        match importers::fault(&project, problem, "if you trust its code, add --trust") {
            None => Self::None,
            Some(_) if is_trusted => Self::Allowed(project.into()),
            Some(note) if is_known => Self::Skipped(note),
            Some(_) if is_game(project.root()) => Self::Allowed(project.into()),
            Some(error) => Self::Refused(error),
        }
    }

    /// Says if they are skipped.
    pub fn report(&self) {
        if let Self::Skipped(note) = self {
            report!("note: {note}");
        }
    }

    /// The compiler, with those that may run.
    pub fn add_to(self, compiler: Compiler) -> Result<Compiler> {
        match self {
            Self::None | Self::Skipped(_) => Ok(compiler),
            Self::Refused(error) => Err(error.into()),
            Self::Allowed(project) => {
                // Its importers name the engine by that link, even when a level is the target.
                engine::link::refresh(project.root())?;
                Ok(importers::allow(compiler, &engine::root()?))
            }
        }
    }

    /// Where the source is of those that may run.
    pub fn folders(&self) -> Vec<PathBuf> {
        if let Self::Allowed(project) = self { importers::folders(project) } else { Vec::new() }
    }
}

fn is_game(folder: &Path) -> bool {
    folder.join("Cargo.toml").is_file()
}
