//! A game's folder and its `Destructure.toml`.

mod code;
mod importers;
mod music;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use destructure_format::word;
use serde::Deserialize;

pub(crate) use importers::Listed;
pub(crate) use music::Tunes;
pub use music::{Store, TuneOptions};

use crate::Diagnostic;
use crate::files::{self, PROJECT_FORMAT};
use crate::level::vocabulary::{Vocabulary, classes, meanings};

/// A game's folder.
#[derive(Clone, Debug)]
pub struct Project {
    root: PathBuf,
    title: String,
    code: String,
    assets: Option<PathBuf>,
    vocabulary: Vocabulary,
    /// The files that `classes_from` names.
    pub(crate) class_files: Vec<PathBuf>,
    /// Whether it has `classes_from`. One that has none may be older than stories, and keep Yarn for a
    /// reader of its own.
    pub(crate) has_plugins: bool,
    pub(crate) tunes: Tunes,
    pub(crate) importers: Vec<Listed>,
    /// About its own file, for each build to repeat.
    pub(crate) warning: Option<Diagnostic>,
    /// Parts of the warnings that are not to be given.
    pub(crate) accepted: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Manifest {
    format: u32,
    title: Option<String>,
    code: Option<String>,
    assets: Option<String>,
    bodies: Option<u32>,
    #[serde(default)]
    words: BTreeMap<String, String>,
    #[serde(default)]
    meanings: meanings::Written,
    #[serde(default)]
    accept: Vec<String>,
    #[serde(default)]
    classes_from: Vec<String>,
    #[serde(default)]
    classes: classes::Declarations,
    #[serde(default)]
    music: TuneOptions,
    #[serde(default)]
    tunes: BTreeMap<String, TuneOptions>,
    #[serde(default)]
    importers: importers::Written,
}

impl Project {
    /// The name of the file that makes a folder a project.
    pub const FILE: &'static str = files::PROJECT;

    /// Reads the project in a folder.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, Diagnostic> {
        let folder = folder.as_ref();
        let file = folder.join(Self::FILE);
        if files::find(&file).is_none() {
            let problem = format!("this is not a game's folder: it has no {}", Self::FILE);
            let remedy = "name a game's folder or a level file, or run `destructure new`";
            return Err(Diagnostic::new(problem, remedy).in_file(folder));
        }
        Self::decode(&files::read(&file)?, folder, None)
    }

    fn decode(manifest: &[u8], folder: &Path, game: Option<&Self>) -> Result<Self, Diagnostic> {
        let (text, warning) = files::text(&folder.join(Self::FILE), manifest)?;
        Ok(Self { warning, ..Self::parse_with(&text, folder, game)? })
    }

    /// The project that `folder` would be if its `Destructure.toml` held this text.
    pub fn parse(manifest: &str, folder: impl AsRef<Path>) -> Result<Self, Diagnostic> {
        Self::parse_with(manifest, folder.as_ref(), None)
    }

    /// One whose file says nothing.
    pub(crate) fn empty() -> Self {
        Self::parse("format = 1", "").expect("it is sound")
    }

    /// A bare level's own project file: the one beside it, or that of the game whose assets hold it.
    /// `game` is what it is played under, whose classes the file may name.
    pub(crate) fn of_level(
        level: &Path,
        game: &Self,
        read: impl Fn(&Path) -> Result<Vec<u8>, Diagnostic>,
    ) -> Result<Option<Self>, Diagnostic> {
        let beside = level.parent().unwrap_or(Path::new(""));
        let whole = files::identity(level).unwrap_or_default();
        let mut folders = [beside].into_iter().chain(whole.ancestors().skip(2));
        let has_file = |folder: &&Path| files::find(&folder.join(Self::FILE)).is_some();
        let Some(folder) = folders.find(has_file) else { return Ok(None) };
        let project =
            read(&folder.join(Self::FILE)).and_then(|it| Self::decode(&it, folder, Some(game)));
        if folder == beside {
            return project.map(Some);
        }
        let holds_it = |it: &Self| {
            it.assets().and_then(files::identity).is_some_and(|assets| whole.starts_with(assets))
        };
        // One further up that cannot be read may have nothing to do with this level.
        Ok(project.ok().filter(holds_it))
    }

    fn parse_with(text: &str, root: &Path, game: Option<&Self>) -> Result<Self, Diagnostic> {
        let file = root.join(Self::FILE);
        let read = || {
            check_top_keys(&files::parse_toml_up_to(PROJECT_FORMAT, text)?)?;
            let manifest: Manifest = files::parse_toml_up_to(PROJECT_FORMAT, text)?;
            if manifest.accept.iter().any(|part| part.trim().is_empty()) {
                let (problem, remedy) = ("an empty text accepts every warning", "remove it");
                return Err(Diagnostic::new(problem, remedy).at("`accept`"));
            }
            let code = manifest.code.unwrap_or_else(|| "DSTR".to_owned());
            if code.len() != 4 || !code.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
                let problem = format!("`{code}` cannot be a cartridge's code");
                return Err(Diagnostic::new(problem, "use four letters or digits").at("`code`"));
            }
            let assets = match manifest.assets {
                Some(folder) => Some(root.join(folder.replace('\\', "/"))),
                None => files::find(&root.join("assets")),
            };
            let (mut classes, class_files) =
                classes::gather(&file, &manifest.classes_from, manifest.classes)?;
            for class in game.iter().flat_map(|game| game.vocabulary.classes()) {
                classes.entry(word(&class.name)).or_insert_with(|| class.clone());
            }
            let Manifest { format, words, bodies, meanings, .. } = manifest;
            Ok(Self {
                root: root.to_owned(),
                title: manifest.title.unwrap_or_else(|| "Untitled".to_owned()),
                code,
                assets: assets.map(|folder| files::find(&folder).unwrap_or(folder)),
                vocabulary: Vocabulary::new(words, classes, bodies, meanings, format == 1)?,
                class_files,
                has_plugins: !manifest.classes_from.is_empty(),
                tunes: Tunes::new(manifest.music, manifest.tunes)?,
                importers: importers::read(manifest.importers, text, &file)?,
                warning: None,
                accepted: manifest.accept,
            })
        };
        read().map_err(|error: Diagnostic| error.in_file(&file))
    }

    /// Its folder.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The game's title.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The four letters or digits in the cartridge's header.
    pub fn code(&self) -> &str {
        &self.code
    }

    /// The folder of its assets, if it has one.
    pub fn assets(&self) -> Option<&Path> {
        self.assets.as_deref()
    }

    /// How many bodies a level may hold, if the project says.
    pub fn bodies(&self) -> Option<u32> {
        self.vocabulary.bodies
    }

    pub(crate) fn vocabulary(&self) -> &Vocabulary {
        &self.vocabulary
    }
}

/// A line that is added at the end of the file falls into its last table.
fn check_top_keys(manifest: &toml::Table) -> Result<(), Diagnostic> {
    fn holds_accept(table: &toml::Table) -> bool {
        table.get("accept").is_some_and(toml::Value::is_array)
            || table.values().filter_map(toml::Value::as_table).any(holds_accept)
    }
    match manifest.iter().find(|(_, value)| value.as_table().is_some_and(holds_accept)) {
        Some((name, _)) => {
            let problem = format!("`accept` is inside the table `{name}`");
            Err(Diagnostic::new(problem, "move it up, above the first line in square brackets"))
        }
        None => Ok(()),
    }
}
