//! The graph of steps from a project's files to its pack.
//!
//! ```text
//! level file, tilesets, images ── import ─┬─ collision and objects ─┐
//!                                         └─ picture ───────────────┤
//! each sprite's files ─────────── import ─── sprites ───────────────┼─ pack
//! each tune's file ────────────── import ─── music ─────────────────┤
//! any other file ──────────────── import ───────────────────────────┘
//! ```
//!
//! Each step is cached by the hash of its inputs. Moving an enemy imports
//! one map again, and does not fit or compress its picture again. A [`Tier`] acts on what each file
//! gave, ahead of the pack.

mod build;
mod constants;
mod corrections;
mod folders;
mod levels;
mod link;
mod listed;
mod overrides;
mod references;
mod tier;
mod world_files;

use std::cell::{Cell, OnceCell};
use std::path::{Path, PathBuf};

use destructure_format::word;

pub use build::{Build, WorldSummary};
pub use tier::Tier;

use crate::importer::{Imported, Settings};
use crate::level::vocabulary::Vocabulary;
use crate::plugin::Plugin;
use crate::project::TuneOptions;
use crate::steps::{Steps, Unsaved};
use crate::used_characters::Used;
use crate::world::Membership;
use crate::{Diagnostic, Import, Importer, Project, diagnostic, files};
use link::Linker;
use overrides::Overrides;
use world_files::WorldFiles;

/// Turns a project's assets into a pack.
#[derive(Default)]
pub struct Compiler {
    cache: Option<PathBuf>,
    importers: Vec<Box<dyn Importer>>,
    /// The folder of this crate's source, if listed importers are to be built and run.
    pub(crate) library: Option<PathBuf>,
    /// Whether those that a bare level's own project lists are too.
    pub(crate) trusts_level: bool,
    on_progress: Option<Box<OnProgress>>,
    pub(crate) unsaved: Unsaved,
    pub(crate) keeps_world: bool,
    pub(crate) tier: Tier,
    pub(crate) has_compact_music: bool,
    hides_objects: bool,
}

type OnProgress = dyn Fn(Progress<'_>);

/// Where the game begins.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Start {
    /// As it does on a console.
    PowerOn,
    /// In one of its levels.
    Level(String),
    /// In a level file from elsewhere, which takes the place of the project's own levels.
    File {
        /// A Tiled map or world, an LDtk project, or a file for an importer of your own.
        path: PathBuf,
        /// The one level to take from it. Without this all are taken, and play begins in the first
        /// or, in a world, in the one that has the start.
        level: Option<String>,
    },
}

/// A step that is about to be done, or a long one that has come further. Steps that the cache answers are not reported.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// `building` an importer, `import`, `picture`, `sprites`, `music` or `shrinking`.
    pub step: &'static str,
    /// What it works on.
    pub asset: &'a str,
    /// How many files are finished.
    pub done: usize,
    /// How many there are.
    pub total: usize,
    /// How much of this step is done. Only the last two are reported again as they go on.
    pub percent: u32,
}

impl Start {
    /// Whether one of the built-in importers reads levels from a file of this name.
    pub fn is_level_file(path: &Path) -> bool {
        let name = Path::new(path.file_name().unwrap_or_default());
        folders::importer_for(name).is_some() || world_files::is_world(name)
    }
}

impl Compiler {
    /// A compiler with the built-in importers and no cache.
    pub fn new() -> Self {
        Self::default()
    }

    /// Keeps each step's result in this folder, for the next build to reuse.
    pub fn cache_in(mut self, folder: impl Into<PathBuf>) -> Self {
        self.cache = Some(folder.into());
        self
    }

    /// Adds a format. It is asked before the built-in ones.
    pub fn with_importer(mut self, importer: impl Importer + 'static) -> Self {
        self.importers.push(Box::new(importer));
        self
    }

    /// Builds the importers that a project lists, with Cargo, and runs them. This runs the project's code.
    ///
    /// They are asked after those of [`with_importer`](Self::with_importer). Without this, a project
    /// is refused if it lists more importers than were given in that way.
    pub fn with_listed_importers(mut self) -> Self {
        self.library = Some(env!("CARGO_MANIFEST_DIR").into());
        self
    }

    /// Calls `report` before each piece of work.
    pub fn on_progress(mut self, report: impl Fn(Progress<'_>) + 'static) -> Self {
        self.on_progress = Some(Box::new(report));
        self
    }

    /// Makes pictures of tile layers alone, as `destructure render` does: with no objects, and with any
    /// markers that the editor shows.
    pub fn without_objects(mut self) -> Self {
        self.hides_objects = true;
        self
    }

    /// Compiles a project.
    pub fn build(&self, project: &Project, start: &Start) -> Result<Build, Diagnostic> {
        let Start::File { path, .. } = start else {
            let file = project.root().join(Project::FILE);
            let (vocabulary, plugins) = (project.vocabulary(), &self.plugins(project, None)?);
            let mut build = self.build_levels(Order { project, vocabulary, start, plugins })?;
            build.project_file = files::find(&file).unwrap_or(file);
            corrections::warn_of_unused(&mut build, project.vocabulary(), false);
            return Ok(with_tidy_warnings(build, &project.accepted));
        };

        let steps = Steps::new(None, &self.unsaved, &|_, _, _| ());
        let local = Project::of_level(path, project, |file| steps.read(file))?;
        let vocabulary =
            project.vocabulary().for_bare_level(local.as_ref().map(Project::vocabulary));
        let mut plugins = self.plugins_of_level(path, local.as_ref())?;
        plugins.extend(self.plugins(project, Some(path))?);
        let order = Order { project, vocabulary: &vocabulary, start, plugins: &plugins };
        let mut build = self.build_levels(order)?;
        let (mut file, mut accepted) = (path.with_file_name(Project::FILE), Vec::new());
        if let Some(local) = local {
            (file, accepted) = (local.root().join(Project::FILE), local.accepted);
            build.warnings.extend(local.warning);
            build.inputs.extend(local.class_files);
        }
        build.project_file = files::find(&file).unwrap_or(file);
        build.inputs.push(build.project_file.clone());
        build.inputs.sort();
        build.inputs.dedup();
        corrections::warn_of_unused(&mut build, &vocabulary, true);
        Ok(with_tidy_warnings(build, &accepted))
    }

    fn build_levels(&self, order: Order<'_>) -> Result<Build, Diagnostic> {
        let build = |is_whole| self.build_with(order, is_whole, TuneOptions::default());
        let may_hold_several = |path: &Path| {
            files::has_extension(path, &["ldtk", "world"])
                || order.plugins.iter().any(|plugin| plugin.accepts(path))
        };
        match order.start {
            Start::File { path, level: Some(level) }
                if self.keeps_world && may_hold_several(path) =>
            {
                // A fault in another level need not keep this one from being played.
                build(true).or_else(|fault| {
                    let mut alone = build(false)?;
                    alone.warnings.push(fault.noting(&format!("so `{level}` is played alone")));
                    Ok(alone)
                })
            }
            _ => build(false),
        }
    }

    /// `tunes` stands in for what the project does not say of them. A file that `is_whole` gives
    /// all its levels, whichever is the start.
    fn build_with(
        &self,
        order @ Order { project, start, plugins, .. }: Order<'_>,
        is_whole: bool,
        tunes: TuneOptions,
    ) -> Result<Build, Diagnostic> {
        let mut linker = Linker::default();
        linker.warn(project.warning.clone());
        linker.warn(project.code_warning());
        let importer_sources =
            Vec::from_iter(plugins.iter().flat_map(|it| it.program.sources.clone()));
        importer_sources.iter().for_each(|file| linker.watch(file));
        let jobs = self.plan(order, is_whole, tunes, &mut linker)?;

        let (overrides, done) = (Overrides::of_project(project)?, Cell::new(0));
        let on_work = self.reporter(&done, jobs.len());
        let steps = Steps::new(self.cache.as_deref(), &self.unsaved, &on_work);
        for job @ Job { path, settings, .. } in &jobs {
            let mut imported = job.run(&steps)?;
            let whole = imported.bytes();
            self.economise(job, &mut imported, &overrides, &steps)?;
            linker.saved_bytes += whole as i64 - imported.bytes() as i64;
            linker.add(path, imported, matches!(start, Start::File { .. }) && !settings.bare)?;
            done.set(done.get() + 1);
            if linker.is_crowded_by_music() && tunes != TuneOptions::SMALLEST {
                drop(linker);
                let mut build = self.build_with(order, is_whole, TuneOptions::SMALLEST)?;
                build.warnings.push(crowded().in_file(project.root().join(Project::FILE)));
                return Ok(build);
            }
        }
        // A bare level's author has no say in its project's art.
        if self.tier == Tier::Small && !matches!(start, Start::File { .. }) {
            linker.warn(overrides.unused(linker.inputs()));
        }
        overrides.files().for_each(|file| linker.watch(file));
        Ok(Build { importer_sources, ..linker.finish(project, start, &steps)? })
    }

    /// Makes what a file gave as small as the tier, or compact music, asks.
    fn economise(
        &self,
        job: &Job<'_>,
        imported: &mut Imported,
        overrides: &Overrides,
        steps: &Steps<'_>,
    ) -> Result<(), Diagnostic> {
        match self.tier {
            Tier::Small => tier::make_small(job, imported, overrides, steps),
            Tier::Full if self.has_compact_music => tier::compact_music(job, imported, steps),
            Tier::Full => Ok(()),
        }
    }

    /// A pack of one music file, stored as the project would have it.
    pub(crate) fn build_tune(
        &self,
        project: Option<&Project>,
        path: &Path,
    ) -> Result<Build, Diagnostic> {
        let (bare, done) = (Project::empty(), Cell::new(0));
        let name = files::name(path);
        let (vocabulary, tune) = (bare.vocabulary(), project.unwrap_or(&bare).tunes.options(&name));
        let settings = Settings { bare: true, tune, ..Settings::new(vocabulary) };
        let on_work = self.reporter(&done, 1);
        let steps = Steps::new(self.cache.as_deref(), &self.unsaved, &on_work);
        let mut imported = Import::run(&folders::TUNES, path, &settings, &steps)?;
        let job = Job { reader: Reader::Linked(&folders::TUNES), path: path.to_owned(), settings };
        let overrides = Overrides::of_project(project.unwrap_or(&bare))?;
        self.economise(&job, &mut imported, &overrides, &steps)?;
        let mut linker = Linker::default();
        linker.add(path, imported, false)?;
        linker.close(path)
    }

    fn reporter(&self, done: &Cell<usize>, total: usize) -> impl Fn(&'static str, &str, u32) {
        move |step, asset, percent| {
            if let Some(report) = &self.on_progress {
                report(Progress { step, asset, done: done.get(), total, percent });
            }
        }
    }

    fn plan<'a>(
        &'a self,
        Order { project, vocabulary, start, plugins }: Order<'a>,
        is_whole: bool,
        tunes: TuneOptions,
        linker: &mut Linker,
    ) -> Result<Vec<Job<'a>>, Diagnostic> {
        let is_for_play = !self.hides_objects;
        let steps = Steps::new(None, &self.unsaved, &|_, _, _| ());
        let mut jobs = Vec::new();
        if let Start::File { path, level } = start {
            let settings = Settings {
                bare: true,
                is_for_play,
                only_level: level.as_deref().filter(|_| !is_whole),
                tune: tunes,
                ..Settings::new(vocabulary)
            };
            jobs = self.plan_bare(path, settings, plugins, &steps, linker)?;
        }

        let is_bare = matches!(start, Start::File { .. });
        let Some(assets) = project.assets() else { return Ok(jobs) };
        let (files, used) = (folders::list(assets)?, OnceCell::new());
        let worlds = match is_bare {
            true => WorldFiles::default(),
            false => self.read_worlds(assets, &files, plugins, &steps, linker),
        };
        for file in &files {
            let path = assets.join(file);
            let is_level = folders::folder_of(file).is_none() && Start::is_level_file(file);
            let is_own = self.own_reader(file, &path, plugins).is_some();
            if let Some(warning) = folders::superseded(file, &files).filter(|_| !is_own) {
                linker.warn([warning.in_file(path)]);
                continue;
            }
            match self.reader(file, &path, plugins) {
                Some(_) if is_bare && is_level => {}
                Some(reader) => {
                    let scan = || self.used_characters(project, assets, &files);
                    let used = folders::is_typeface(file).then(|| used.get_or_init(scan).clone());
                    let tune = project.tunes.options(&files::name(file)).or(tunes);
                    let membership =
                        if worlds.holds(&path) { Membership::Joined } else { Membership::Alone };
                    let settings = Settings {
                        is_for_play,
                        membership,
                        used,
                        tune,
                        ..Settings::new(project.vocabulary())
                    };
                    jobs.push(Job { reader, path, settings });
                }
                None => linker.warn(folders::left_out(file).map(|it| it.in_file(path))),
            }
        }
        Ok(jobs)
    }

    /// The file itself or, for a Tiled world, its maps.
    fn plan_bare<'a>(
        &'a self,
        path: &Path,
        settings: Settings<'a>,
        plugins: &'a [Plugin],
        steps: &Steps<'_>,
        linker: &mut Linker,
    ) -> Result<Vec<Job<'a>>, Diagnostic> {
        let name = |path: &Path| PathBuf::from(path.file_name().unwrap_or_default());
        let job = |path: PathBuf, settings| {
            let reader = self.reader(&name(&path), &path, plugins).ok_or_else(|| {
                let remedy =
                    "give a Tiled map (.tmx, .tmj, .json), a Tiled .world or an LDtk project (.ldtk), \
                     or list an importer for it in Destructure.toml";
                Diagnostic::new("this is not a level file", remedy).in_file(&path)
            })?;
            Ok(Job { reader, path, settings })
        };
        if !self.is_world(&name(path), path, plugins) {
            return Ok(vec![job(path.to_owned(), settings)?]);
        }

        let (world, mut maps) = WorldFiles::default().read(path, steps, linker)?;
        let membership = if let Some(only) = settings.only_level {
            let others = maps.extract_if(.., |map| {
                word(&files::name(map)) != word(&files::folded(only.as_ref()))
            });
            others.for_each(|map| linker.skip(files::name(&map)));
            Membership::Apart
        } else {
            linker.add_world(path, world);
            Membership::Joined
        };
        let settings = Settings { membership, only_level: None, ..settings };
        maps.into_iter().map(|map| job(map, settings.clone())).collect()
    }

    /// A project's worlds only place its maps, so it can do without one that is broken.
    fn read_worlds(
        &self,
        assets: &Path,
        files: &[PathBuf],
        plugins: &[Plugin],
        steps: &Steps<'_>,
        linker: &mut Linker,
    ) -> WorldFiles {
        let is_world = |file: &PathBuf| self.is_world(file, &assets.join(file), plugins);
        if !files.iter().any(is_world) {
            return WorldFiles::default();
        }
        let maps = files.iter().filter(|file| folders::folder_of(file).is_none());
        let mut worlds = WorldFiles::among(maps.map(|file| assets.join(file)));
        for path in files.iter().filter(|file| is_world(file)).map(|file| assets.join(file)) {
            match worlds.read(&path, steps, linker) {
                Ok((world, _)) => linker.add_world(&path, world),
                Err(fault) => linker.warn([fault.noting("so the world is left out")]),
            }
        }
        worlds
    }

    /// An importer of the user's may read `.world` files of another kind.
    fn is_world(&self, file: &Path, path: &Path, plugins: &[Plugin]) -> bool {
        world_files::is_world(file) && self.reader(file, path, plugins).is_none()
    }

    /// The characters of the game's code, of its manifest, and of its assets other than fonts.
    fn used_characters(&self, project: &Project, assets: &Path, files: &[PathBuf]) -> Used {
        let source = project.root().join("src");
        let code = folders::list(&source).unwrap_or_default().into_iter().map(|it| source.join(it));
        let others = files.iter().filter(|it| folders::folder_of(it) != Some("fonts"));
        let paths = code.chain(others.map(|it| assets.join(it)));
        let steps = Steps::new(None, &self.unsaved, &|_, _, _| ());
        Used::in_files(paths.chain([project.root().join(Project::FILE)]), |path| steps.read(path))
    }

    /// What reads the file at `path`, which is `file` from the assets folder.
    fn reader<'a>(&'a self, file: &Path, path: &Path, plugins: &'a [Plugin]) -> Option<Reader<'a>> {
        let built_in = || folders::importer_for(file).map(Reader::Linked);
        self.own_reader(file, path, plugins).or_else(built_in)
    }

    fn own_reader<'a>(
        &'a self,
        file: &Path,
        path: &Path,
        plugins: &'a [Plugin],
    ) -> Option<Reader<'a>> {
        let given = self.importers.iter().find(|importer| importer.accepts(file));
        let listed = || plugins.iter().find(|plugin| plugin.accepts(path)).map(Reader::Listed);
        given.map(|importer| Reader::Linked(importer.as_ref())).or_else(listed)
    }
}

/// Without the warnings that are `accepted`, and with like ones as one.
fn with_tidy_warnings(mut build: Build, accepted: &[String]) -> Build {
    build.accepted = diagnostic::accept(&mut build.warnings, accepted);
    diagnostic::join_alike(&mut build.warnings);
    build
}

fn crowded() -> Diagnostic {
    Diagnostic::new(
        "the music would not fit a cartridge, so it is in mono, and as notes where it can be",
        "to choose for yourself, give `[music]` or each tune a `store` and `stereo`",
    )
}

/// What is to be built.
#[derive(Clone, Copy)]
struct Order<'a> {
    project: &'a Project,
    /// That of the levels that are played.
    vocabulary: &'a Vocabulary,
    start: &'a Start,
    plugins: &'a [Plugin],
}

/// An importer, in this program or in one of its own.
#[derive(Clone, Copy)]
enum Reader<'a> {
    Linked(&'a dyn Importer),
    Listed(&'a Plugin),
}

/// One file to import.
struct Job<'a> {
    reader: Reader<'a>,
    path: PathBuf,
    settings: Settings<'a>,
}

impl Job<'_> {
    fn run(&self, steps: &Steps<'_>) -> Result<Imported, Diagnostic> {
        let Self { reader, path, settings } = self;
        let (importer, program): (&dyn Importer, _) = match *reader {
            Reader::Linked(importer) => (importer, None),
            Reader::Listed(plugin) => (plugin, Some(plugin.program.fingerprint)),
        };
        let import = || Import::run(importer, path, settings, steps);
        let is_current = |imported: &Imported| imported.is_current(steps);
        steps.cached_while("import", &settings.slot(path), &(settings, program), is_current, import)
    }
}
