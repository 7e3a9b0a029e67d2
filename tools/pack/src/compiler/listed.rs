//! Starts the listed importers that a build needs, and offers each the files that it may read.

use std::cell::Cell;
use std::path::Path;

use super::{Compiler, folders};
use crate::plugin::{Candidate, Plugin};
use crate::{Diagnostic, Project, files};

impl Compiler {
    /// A project's, for its assets and for any bare level that is played under it.
    pub(super) fn plugins(
        &self,
        project: &Project,
        level: Option<&Path>,
    ) -> Result<Vec<Plugin>, Diagnostic> {
        let Some(first) = project.importers.first() else { return Ok(Vec::new()) };
        if self.library.is_none() && self.importers.len() < project.importers.len() {
            let remedy = "write `Compiler::new().with_listed_importers()`, or give each importer \
                          that the project lists to `with_importer`";
            return Err(first.fault("is listed, but this compiler would leave it out", remedy));
        }
        let mut candidates = Vec::from_iter(level.map(|level| bare(level, project)));
        if let Some(assets) = project.assets() {
            let files = folders::list(assets)?.into_iter();
            candidates.extend(files.map(|file| Candidate { path: assets.join(&file), file }));
        }
        self.start(project, &candidates)
    }

    /// Those of a bare level's own project, which have no say in the game that it is played under.
    pub(super) fn plugins_of_level(
        &self,
        level: &Path,
        project: Option<&Project>,
    ) -> Result<Vec<Plugin>, Diagnostic> {
        let project = project.filter(|_| self.trusts_level);
        project.map_or(Ok(Vec::new()), |project| self.start(project, &[bare(level, project)]))
    }

    fn start(&self, project: &Project, files: &[Candidate]) -> Result<Vec<Plugin>, Diagnostic> {
        let Some(library) = &self.library else { return Ok(Vec::new()) };
        let (mut plugins, done) = (Vec::new(), Cell::new(0));
        let on_work = self.reporter(&done, project.importers.len());
        for listed in &project.importers {
            let on_crate = |name: &str| {
                on_work("building", format!("the importer `{}` {name}", listed.name).trim_end(), 0);
            };
            plugins.push(Plugin::start(listed, project.root(), library, files, &on_crate)?);
            done.set(plugins.len());
        }
        Ok(plugins)
    }
}

/// An importer may go by the folder, so a level among the assets is offered as it is in the game.
fn bare(level: &Path, project: &Project) -> Candidate {
    let within = || {
        let assets = files::identity(project.assets()?)?;
        Some(files::identity(level)?.strip_prefix(assets).ok()?.to_owned())
    };
    let file = within().unwrap_or_else(|| level.file_name().unwrap_or_default().into());
    Candidate { file, path: level.to_owned() }
}
