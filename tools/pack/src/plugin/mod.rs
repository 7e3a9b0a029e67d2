//! The importers that a project lists. Each is built into a program, and runs in a process of its
//! own, which can be killed.
//!
//! `package` writes the program's source, `cargo` builds it, `process` talks to it, and `serve` is
//! its `main`.

mod cargo;
mod package;
mod process;
mod serve;

use std::cell::Cell;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

pub use serve::serve;

use crate::project::Listed;
use crate::{Diagnostic, Import, Importer, limits};
use cargo::Program;
use package::{Package, shorten};
use process::{Failure, Process};

/// A file that an importer may read.
#[derive(Clone)]
pub(crate) struct Candidate {
    /// What it is asked about: the path from the assets folder.
    pub file: PathBuf,
    pub path: PathBuf,
}

/// A listed importer, ready for one build. Unlike others, it `accepts` a candidate's whole path.
pub(crate) struct Plugin {
    listed: Listed,
    /// The project's whole path, which messages leave out.
    root: PathBuf,
    pub program: Program,
    accepted: HashSet<PathBuf>,
    /// Empty after a failure.
    process: Cell<Option<Process>>,
}

impl Plugin {
    /// Builds it if it has changed, and asks which of the candidates it reads.
    ///
    /// `library` is the folder of this crate, and `on_crate` is told of each crate that is compiled.
    pub fn start(
        listed: &Listed,
        root: &Path,
        library: &Path,
        candidates: &[Candidate],
        on_crate: &dyn Fn(&str),
    ) -> Result<Self, Diagnostic> {
        let package = Package::new(listed, root, library)?;
        let mut plugin = Self {
            listed: listed.clone(),
            program: cargo::build(&package, on_crate)?,
            root: package.root,
            accepted: HashSet::new(),
            process: Cell::new(None),
        };
        let files = candidates.iter().map(|it| it.file.clone().into()).collect();
        let answers = plugin.with_process(|process| process.accepts(files)).map_err(|failure| {
            let (problem, remedy) = plugin.explain(failure);
            listed.fault(&problem, remedy)
        })?;
        let accepted = candidates.iter().zip(answers).filter(|(_, is_read)| *is_read);
        plugin.accepted = accepted.map(|(it, _)| it.path.clone()).collect();
        Ok(plugin)
    }

    fn with_process<T>(
        &self,
        work: impl FnOnce(&mut Process) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let start = || Process::start(&self.program.path, self.listed.timeout);
        let mut process = self.process.take().map_or_else(start, Ok)?;
        let done = work(&mut process)?;
        self.process.set(Some(process));
        Ok(done)
    }

    /// What it did, and the remedy.
    fn explain(&self, failure: Failure) -> (String, String) {
        let mend = match self.listed.folder {
            Some(_) => "mend the importer".to_owned(),
            None => "tell the importer's author, or list another version".to_owned(),
        };
        match failure {
            Failure::CannotStart(error) => (
                format!("cannot be started: {error}"),
                format!("delete {}", self.program.path.display()),
            ),
            Failure::OtherEngine => (
                "was built with another version of Destructure".into(),
                "in its Cargo.toml, take `destructure-pack` from the game's `.engine`".into(),
            ),
            Failure::Panicked(how) => (format!("panicked{}", shorten(&how, &self.root)), mend),
            Failure::Ended(how) => (format!("ended before it had answered ({how})"), mend),
            Failure::TimedOut(after) => (
                format!("did not answer within {} s, and was stopped", after.as_secs()),
                format!(
                    "{mend}; if it is only slow, give it a longer `timeout` in Destructure.toml"
                ),
            ),
            Failure::TooMuch => {
                (format!("gave over {} MB for one file", limits::IMPORTER_BYTES.most >> 20), mend)
            }
            Failure::CannotSend(error) => (
                format!("could not be answered: {error}"),
                "see that the paths of the files that it reads are Unicode".into(),
            ),
        }
    }
}

impl Importer for Plugin {
    fn accepts(&self, path: &Path) -> bool {
        self.accepted.contains(path)
    }

    fn import(&self, import: &mut Import<'_>) -> Result<(), Diagnostic> {
        let name = &self.listed.name;
        let result = self.with_process(|process| process.import(import)).map_err(|failure| {
            let (problem, remedy) = self.explain(failure);
            Diagnostic::new(format!("the importer `{name}` {problem}"), remedy)
        })?;
        result.map_err(|error| error.noting(&format!("from the importer `{name}`")))
    }
}
