//! The Cargo package of an importer's program: a `main` that joins its crate to this one.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::{fs, io};

use toml::{Table, Value, toml};

use crate::project::Listed;
use crate::steps::fingerprint;
use crate::{Diagnostic, files};

/// Where a project's packages are written.
pub(super) const FOLDER: &str = "target/importers";

const LIBRARY: &str = "destructure-pack";

/// The crates that an importer may depend on, and their folders within the engine's.
const ENGINE_CRATES: [(&str, &str); 2] = [(LIBRARY, "tools/pack"), ("destructure-engine", "core")];

pub(super) struct Package<'a> {
    pub listed: &'a Listed,
    /// The project's folder. Like the others, it is absolute.
    pub root: PathBuf,
    pub folder: PathBuf,
    pub engine: PathBuf,
    /// It differs between projects, which share a target folder.
    pub name: String,
    /// What Cargo is told of the importer's crate.
    dependency: Table,
    /// That crate's own manifest, if it is on this machine.
    own_manifest: Option<Table>,
}

impl<'a> Package<'a> {
    /// `library` is the folder of this crate, for when neither the importer nor the game has one.
    pub fn new(listed: &'a Listed, root: &Path, library: &Path) -> Result<Self, Diagnostic> {
        let root = whole(&root.join(".")).map_err(|error| cannot_build(listed, &error))?;
        let mut dependency = Table::try_from(&listed.entry).expect("it was read from TOML");
        let linked = root.join(".engine").join(ENGINE_CRATES[0].1);
        let mut library = if linked.is_dir() { linked } else { library.to_owned() };
        let (mut crate_name, mut own_manifest) = (Value::from(&*listed.name), None);

        if let Some(given) = &listed.folder {
            let folder = files::find(given).and_then(|it| whole(&it).ok());
            let folder = folder.filter(|it| it.join("Cargo.toml").is_file()).ok_or_else(|| {
                let problem =
                    format!("has no crate: there is no Cargo.toml in {}", given.display());
                listed.fault(&problem, "correct its `path`, which starts at the project's folder")
            })?;
            // Cargo says what is wrong with one that cannot be read.
            own_manifest = read_manifest(&folder);
            let manifest = own_manifest.as_ref();
            let name = manifest.and_then(|it| it.get("package")?.get("name"));
            crate_name = name.cloned().unwrap_or(crate_name);
            // To Cargo, another path to the same files is another crate, with another `Importer`.
            library = manifest.and_then(|it| library_of(it, &folder)).unwrap_or(library);
            dependency.insert("path".into(), text(&folder).into());
        }
        dependency.entry("package").or_insert(crate_name);

        let folder = root.join(FOLDER).join(&listed.name);
        let name = format!("importer-{}-{:08x}", listed.name, fingerprint(&folder) as u32);
        let engine = library.join("../..");
        Ok(Self { listed, root, folder, engine, name, dependency, own_manifest })
    }

    /// Changes when Cargo has to choose the dependencies anew.
    pub fn fingerprint(&self) -> u64 {
        let own = self.own_manifest.as_ref().map(Table::to_string);
        fingerprint(&(self.manifest(&[]), own))
    }

    /// The engine's crates are this engine's, whether they are asked of crates.io or of `repositories`.
    pub fn manifest(&self, repositories: &[String]) -> String {
        let at = |folder| Value::from(Table::from_iter([("path".into(), text(folder).into())]));
        let folders = ENGINE_CRATES.map(|(name, folder)| (name, self.engine.join(folder)));
        let crates = Table::from_iter(folders.iter().map(|(name, it)| ((*name).into(), at(it))));
        let sources = repositories.iter().map(String::as_str).chain(["crates-io"]);
        let patches = Table::from_iter(sources.map(|it| (it.into(), crates.clone().into())));
        let (name, library) = (&*self.name, crates[LIBRARY].clone());
        let importer = self.dependency.clone();

        // Most of the time would go to optimising code that only the command runs.
        let mut manifest = toml! {
            [package]
            name = name
            edition = "2024"

            [workspace]

            [dependencies]
            destructure-pack = library
            importer = importer

            [profile.dev]
            debug = false
            incremental = false
            overflow-checks = false
        };
        manifest.insert("patch".into(), patches.into());
        manifest.to_string()
    }

    pub fn main(&self) -> String {
        let expression = &self.listed.expression;
        format!(
            "fn main() {{\n    destructure_pack::platform::importers::serve(|| importer::{expression})\n}}\n"
        )
    }

    /// The git repositories from which its lock file takes one of the engine's crates.
    pub fn engine_repositories(&self) -> Vec<String> {
        let lock = fs::read_to_string(self.folder.join("Cargo.lock")).unwrap_or_default();
        let lock: Table = lock.parse().unwrap_or_default();
        let packages = lock.get("package").and_then(Value::as_array).into_iter().flatten();
        let repository = |package: &Value| {
            let name = package.get("name")?.as_str()?;
            let url = package.get("source")?.as_str()?.strip_prefix("git+")?;
            let is_ours = ENGINE_CRATES.iter().any(|it| it.0 == name);
            url.split(['?', '#']).next().filter(|_| is_ours).map(str::to_owned)
        };
        packages.filter_map(repository).collect()
    }
}

pub(super) fn cannot_build(listed: &Listed, error: &io::Error) -> Diagnostic {
    let remedy = format!("see that you can write to {FOLDER} in the project's folder");
    listed.fault(&format!("cannot be built: {error}"), remedy)
}

/// Cargo's or a panic's message, with the project's files named from its folder.
pub(super) fn shorten(message: &str, root: &Path) -> String {
    message.replace(&format!("{}{MAIN_SEPARATOR}", root.display()), "")
}

/// The folder from which a crate, or its workspace, takes this one.
fn library_of(manifest: &Table, folder: &Path) -> Option<PathBuf> {
    let is_library = |(name, about): &(&String, &Value)| {
        about.get("package").and_then(Value::as_str).unwrap_or(name) == LIBRARY
    };
    let (name, about) = manifest.get("dependencies")?.as_table()?.iter().find(is_library)?;
    let path = |about: &Value, folder: &Path| Some(folder.join(about.get("path")?.as_str()?));
    if about.get("workspace").is_none() {
        return path(about, folder);
    }
    let workspace = |folder| Some((read_manifest(folder)?.remove("workspace")?, folder));
    let (workspace, folder) = folder.ancestors().find_map(workspace)?;
    path(workspace.get("dependencies")?.get(name)?, folder)
}

fn read_manifest(folder: &Path) -> Option<Table> {
    fs::read_to_string(folder.join("Cargo.toml")).ok()?.parse().ok()
}

/// An absolute path with no `..` in it. Cargo stumbles over what `canonicalize` gives on Windows.
fn whole(path: &Path) -> io::Result<PathBuf> {
    if cfg!(windows) { std::path::absolute(path) } else { path.canonicalize() }
}

fn text(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}
