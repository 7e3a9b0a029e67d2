//! How the levels were read, and corrections to that, which go into the project file.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use destructure_desktop::platform::files;
use destructure_engine::assets::LevelId;
use destructure_pack::Build;
use destructure_pack::platform::survey::{self, Subject, Survey};

use crate::store::{Store, toml};

#[derive(Default)]
pub struct Guesses {
    levels: Vec<(String, Survey)>,
    /// A guest has none.
    project_file: Option<PathBuf>,
}

impl Guesses {
    pub fn of(build: &Build) -> Self {
        let levels = build.levels.iter().map(|it| (it.name.clone(), survey::of(it).clone()));
        Self {
            levels: levels.collect(),
            project_file: Some(survey::project_file(build).to_owned()),
        }
    }

    /// For a guest.
    pub fn encode(&self) -> Vec<u8> {
        postcard::to_allocvec(&self.levels).unwrap_or_default()
    }

    pub fn decode(bytes: &[u8]) -> Self {
        Self { levels: postcard::from_bytes(bytes).unwrap_or_default(), project_file: None }
    }

    /// A level's name, and how it was read.
    pub fn level(&self, id: LevelId) -> Option<&(String, Survey)> {
        self.levels.iter().find(|(name, _)| LevelId::named(name) == id)
    }

    pub fn project_file(&self) -> Option<&Path> {
        self.project_file.as_deref()
    }

    /// Writes the project file at once, as a step that can be undone, and gives its path.
    pub fn correct(
        &self,
        store: &mut Store,
        subject: Subject,
        key: &str,
        meaning: Option<&str>,
    ) -> Result<PathBuf> {
        let path = self.project_file.as_ref().context("only the host can correct a guess")?;
        let table = subject.table();
        if !path.exists() {
            files::write(path, format!("format = {}\n", survey::PROJECT_FORMAT).as_bytes())?;
        }
        let id = store.open(path).with_context(|| path.display().to_string())?;
        store.refresh();
        let old = store.version(id);
        let document = toml::parse(&old).with_context(|| {
            format!(
                "{}: it is not valid TOML in UTF-8\n  help: mend it in a text editor",
                path.display()
            )
        })?;
        // The file may have the key in another letter case.
        let written = toml::get(&document, &["meanings", &table]).and_then(|it| it.as_table_like());
        let mut keys = written.into_iter().flat_map(|it| it.iter().map(|(key, _)| key));
        let key = keys.find(|it| Subject::folded(it) == Subject::folded(key)).unwrap_or(key);

        store.end_drag();
        let name = format!("the meaning of `{key}`");
        store.edit(id, &name, |old| {
            toml::with(old, &["meanings", &table, key], meaning.map(Into::into))
        });
        store.end_drag();
        store.save_one(id)?;
        Ok(path.clone())
    }
}
