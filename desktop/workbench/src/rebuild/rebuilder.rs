//! Decides when to rebuild the assets and the code, and runs each build in the background.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result};
use destructure_desktop::platform::remote::Program;
use destructure_pack::Build;

use super::toolchain::Toolchain;
use super::watcher::Watcher;
use crate::store::Store;
use crate::task::Task;

pub struct Rebuilder {
    pub toolchain: Arc<dyn Toolchain>,
    /// The files that the last good build of the assets read.
    pub inputs: Vec<PathBuf>,
    pub assets_folder: Option<PathBuf>,
    package: Option<PathBuf>,
    /// The crates of the project's importers, which the build of the assets compiles.
    importers: Vec<PathBuf>,
    has_changed_importer: bool,
    watcher: Watcher,
    assets: Job<Build>,
    code: Job<Program>,
}

/// A build that has ended, and when the file that called for it was saved.
pub enum Built {
    Assets(Result<Box<Build>>, Option<Instant>),
    Code(Result<Program>),
}

/// A build that is done again if its inputs change while it runs.
struct Job<T> {
    task: Task<T>,
    is_due: bool,
    /// When the file was saved that called for the build that is due, and for the one that runs.
    saved_at: [Option<Instant>; 2],
}

impl<T: Send + 'static> Job<T> {
    fn new() -> Self {
        Self { task: Task::default(), is_due: false, saved_at: [None; 2] }
    }

    fn should_start(&mut self) -> bool {
        let starts = self.is_due && !self.task.is_running();
        if starts {
            (self.is_due, self.saved_at) = (false, [None, self.saved_at[0]]);
        }
        starts
    }
}

impl Rebuilder {
    pub fn new(
        toolchain: Arc<dyn Toolchain>,
        inputs: Vec<PathBuf>,
        assets_folder: Option<PathBuf>,
        package: Option<PathBuf>,
    ) -> Result<Self> {
        let package = package.map(|folder| folder.canonicalize()).transpose()?;
        let (watcher, assets, code) =
            (Watcher::new().context(CANNOT_WATCH)?, Job::new(), Job::new());
        let mut builds = Self {
            toolchain,
            inputs,
            assets_folder,
            package,
            importers: Vec::new(),
            has_changed_importer: false,
            watcher,
            assets,
            code,
        };
        builds.watch()?;
        // A file may have been saved between the first build and now.
        builds.assets.is_due = true;
        Ok(builds)
    }

    pub fn is_building_code(&self) -> bool {
        self.code.task.is_running() || self.has_changed_importer
    }

    /// Starts any build that is due, and gives one that has finished.
    pub fn poll(&mut self, store: &mut Store) -> Option<Built> {
        if let Some(changed) = self.watcher.poll() {
            store.refresh();
            self.code.is_due |= changed.files.iter().any(|file| self.is_code(file));
            self.has_changed_importer |= changed.files.iter().any(|file| self.is_importer(file));
            self.assets.is_due = true;
            self.assets.saved_at[0].get_or_insert(changed.first);
        }
        self.assets.is_due |= store.take_change();

        let built = self.finished();
        if self.assets.should_start() {
            let (toolchain, unsaved) = (self.toolchain.clone(), store.unsaved());
            self.assets.task.start(move || toolchain.compile_assets(unsaved));
        }
        // The code waits for the assets, which write its constants.
        let has_constants = !self.assets.task.is_running();
        if has_constants && self.code.should_start() {
            let toolchain = self.toolchain.clone();
            self.code.task.start(move || toolchain.build_code());
        }
        built
    }

    fn finished(&mut self) -> Option<Built> {
        let Some(build) = self.assets.task.poll() else {
            return self.code.task.poll().map(Built::Code);
        };
        self.has_changed_importer &= self.assets.is_due;
        if let Ok(build) = &build {
            self.inputs.clone_from(&build.inputs);
        }
        Some(Built::Assets(self.watch().and(build).map(Box::new), self.assets.saved_at[1]))
    }

    fn watch(&mut self) -> Result<()> {
        let source = self.package.as_ref().map(|package| package.join("src"));
        let mut trees = self.assets_folder.iter().chain(&source);
        trees.try_for_each(|folder| self.watcher.add_tree(folder)).context(CANNOT_WATCH)?;
        self.watch_importers().context(CANNOT_WATCH)?;
        // Among them is Destructure.toml, which lies beside Cargo.toml.
        self.inputs.iter().try_for_each(|file| self.watcher.add_file(file)).context(CANNOT_WATCH)
    }

    /// One that has never compiled has no files among the inputs.
    fn watch_importers(&mut self) -> notify::Result<()> {
        let folders = self.toolchain.importer_folders();
        for folder in &folders {
            self.watcher.add_tree(&folder.join("src"))?;
            self.watcher.add_file(&folder.join("Cargo.toml"))?;
        }
        let folders = Vec::from_iter(folders.iter().filter_map(|it| it.canonicalize().ok()));
        // A new one may have been saved before it was watched.
        self.assets.is_due |= folders.iter().any(|it| !self.importers.contains(it));
        self.importers = folders;
        Ok(())
    }

    /// Whether it is an importer's, and not the game's too.
    fn is_importer(&self, file: &Path) -> bool {
        let has_game = |folder| self.package.as_ref().is_some_and(|it| it.starts_with(folder));
        self.importers.iter().any(|folder| file.starts_with(folder) && !has_game(folder))
    }

    fn is_code(&self, file: &Path) -> bool {
        let within = self.package.as_ref().and_then(|package| file.strip_prefix(package).ok());
        within.filter(|_| !self.is_importer(file)).is_some_and(|file| {
            let is_rust =
                file.extension().is_some_and(|it| it == "rs") && !file.starts_with("target");
            is_rust || file == Path::new("Cargo.toml")
        })
    }
}

const CANNOT_WATCH: &str = "cannot watch the game's files (close other programs that watch many)";
