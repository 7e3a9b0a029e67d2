//! What a command works on: a game's folder, or a level file under Foundry's rules.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use destructure_desktop::Replay;
use destructure_desktop::platform::files;
use destructure_desktop::platform::remote::{self, Client, Server};
use destructure_engine::platform::SaveMemoryAccess;
use destructure_engine::save::SaveMemory;
use destructure_format::{decode_text, report};
use destructure_pack::platform::{self, Tier, music};
use destructure_pack::{Build, Compiler, Diagnostic, Project, Start};
use destructure_rom::cargo::Messages;
use destructure_rom::{Cartridge, Memory, Package, Program, check_kernels};

use crate::importers::Importers;
use crate::{engine, progress, tiled};

#[derive(Args)]
pub struct TargetArgs {
    /// A game's folder, a level file (.tmx, .tmj, .json, .world, .ldtk, or an importer's), or for `check` and `render` a tune [default: the game here]
    target: Option<PathBuf>,
    /// Start in this level of a game or of a world
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// Which program to build, if the game's package has several
    #[arg(long, value_name = "NAME")]
    bin: Option<String>,
    /// Which assets: `full`, or `small`, which has cheaper sound and any art in assets/small
    #[arg(long, value_name = "NAME", default_value_t, value_parser = tier_parser())]
    pub tier: Tier,
    /// Run the listed importers even for a folder that is no game, or for a Tiled or LDtk file
    #[arg(long)]
    trust: bool,
}

fn tier_parser() -> impl TypedValueParser<Value = Tier> {
    PossibleValuesParser::new(Tier::ALL.map(Tier::name))
        .map(|name| Tier::ALL.into_iter().find(|it| it.name() == name).unwrap_or_default())
}

pub struct Target {
    pub project: Project,
    pub start: Start,
    /// What the user called it, for messages.
    pub given: PathBuf,
    pub tier: Tier,
    bin: Option<String>,
    is_trusted: bool,
}

/// A target with its assets compiled.
pub struct Built {
    pub target: Target,
    pub build: Build,
    pub title: String,
}

impl TargetArgs {
    /// Finds the target. A recording says which level it starts in, unless `--level` does.
    pub fn open(&self, replay: Option<&Replay>) -> Result<Target> {
        let given = self.target.clone().map_or_else(game_here, Ok)?;
        let recorded = replay.and_then(Replay::level).map(str::to_owned);
        let (tier, is_trusted) = (self.tier, self.trust);
        if given.is_dir() {
            let project = Project::open(game_in(&given).unwrap_or_else(|| given.clone()))?;
            let start = self.level.clone().or(recorded).map_or(Start::PowerOn, Start::Level);
            if has_code(project.root()) {
                engine::link::refresh(project.root())?;
            }
            return Ok(Target { project, start, given, tier, bin: self.bin.clone(), is_trusted });
        }
        if !given.exists() {
            bail!(
                "{}: there is no such file or folder\n  help: give a level file or a game's folder",
                given.display()
            );
        }
        ensure!(
            self.tune().is_none(),
            "{0}: this is a tune\n  help: to hear it, run `destructure render {0} -o tune.wav`",
            given.display()
        );
        let place = given.canonicalize()?;
        let is_game = |folder: &&Path| folder.join(Project::FILE).is_file() && has_code(folder);
        if let Some(game) = place.ancestors().find(is_game) {
            report!(
                "note: a level file plays under Foundry's rules; for those of {}, give that \
                 folder and --level",
                game.display()
            );
        }
        // A Tiled map is one level, named after its file, which may have been renamed since.
        let extension = given.extension().unwrap_or_default();
        let has_levels = ["ldtk", "world"].iter().any(|it| extension.eq_ignore_ascii_case(it))
            || !Start::is_level_file(&given);
        let level = self.level.clone().or(recorded.filter(|_| has_levels));
        let project = Project::open(engine::root()?.join(engine::FOUNDRY))?;
        let start = Start::File { path: given.clone(), level };
        Importers::of(&project, &start, is_trusted).report();
        Ok(Target { project, start, given, tier, bin: None, is_trusted })
    }

    /// The target, if it is a music file.
    pub fn tune(&self) -> Option<&Path> {
        self.target.as_deref().filter(|path| music::is_tune(path) && !path.is_dir())
    }

    /// Finds the target and compiles its assets.
    pub fn build(&self, replay: Option<&Replay>) -> Result<Built> {
        self.open(replay)?.build()
    }
}

/// A folder of levels and a project file has none.
fn has_code(folder: &Path) -> bool {
    folder.join("src").is_dir()
}

fn game_here() -> Result<PathBuf> {
    let here = std::env::current_dir()?;
    here.ancestors().find_map(game_in).with_context(|| {
        format!(
            "{}: there is no game here: no {} in this folder or above it\n  \
             help: give a level file or a game's folder, or start a game with `destructure new`",
            here.display(),
            Project::FILE
        )
    })
}

/// The folder itself or, in the engine's repository, Foundry.
fn game_in(folder: &Path) -> Option<PathBuf> {
    [folder.into(), folder.join(engine::FOUNDRY)]
        .into_iter()
        .find(|it| it.join(Project::FILE).is_file())
}

impl Target {
    pub fn is_bare_level(&self) -> bool {
        matches!(self.start, Start::File { .. })
    }

    /// Its importers, by `project`, which is its own or a later reading of that.
    pub fn importers(&self, project: &Project) -> Importers {
        Importers::of(project, &self.start, self.is_trusted)
    }

    /// The game's code.
    pub fn package(&self) -> Package {
        let builds = engine::build_folder().filter(|_| self.is_bare_level());
        let builds = builds.map(|folder| ["--locked".into(), "--target-dir".into(), folder]);
        Package::new(self.project.root())
            .program(self.bin.as_deref())
            .with(builds.into_iter().flatten())
    }

    /// Compiles the assets, prints the warnings, and brings a game's constants and Tiled project up to date.
    pub fn build(self) -> Result<Built> {
        let root = self.project.root();
        ensure!(
            self.is_bare_level() || has_code(root),
            "{}: this folder has no `src`, so there is no game to build\n  \
             help: give one of its level files, or start a game with `destructure new`",
            root.display()
        );
        self.build_with(platform::with_whole_world(Compiler::new()))
    }

    /// The same, with a compiler that may take only one level of a bare world.
    pub fn build_with(self, compiler: Compiler) -> Result<Built> {
        let build = self.compile(compiler)?;
        let title = if self.is_bare_level() {
            self.given.file_stem().unwrap_or_default().to_string_lossy().into_owned()
        } else {
            if has_code(self.project.root()) {
                self.write_constants(&build.constants())?;
                tiled::refresh(&self.project);
            }
            self.project.title().to_owned()
        };
        Ok(Built { target: self, build, title })
    }

    /// Compiles the assets with the cache and a progress bar, and prints the warnings.
    pub fn compile(&self, compiler: Compiler) -> Result<Build> {
        self.compile_quietly(compiler, self.tier).inspect(|build| warn(&build.warnings))
    }

    /// The same for any tier, and leaves the warnings to the caller.
    pub fn compile_quietly(&self, compiler: Compiler, tier: Tier) -> Result<Build> {
        let compiler = self.importers(&self.project).add_to(platform::with_tier(compiler, tier))?;
        with_progress(compiler, |compiler| compiler.build(&self.project, &self.start))
    }

    pub fn write_constants(&self, constants: &str) -> Result<()> {
        let path = self.project.root().join("src/assets.rs");
        let old = std::fs::read(&path).ok().and_then(|bytes| decode_text(&bytes).ok());
        let old = old.map(|decoded| decoded.text).unwrap_or_default();
        if old == constants {
            return Ok(());
        }
        if !old.is_empty() && old.lines().next() != constants.lines().next() {
            bail!(
                "{}: this file is where the assets' constants go, but it was not generated\n  \
                 help: move its code to another file",
                path.display()
            );
        }
        Ok(files::write(&path, constants.as_bytes())?)
    }
}

/// Runs a build with the cache and a progress bar.
pub fn with_progress(
    compiler: Compiler,
    build: impl FnOnce(&Compiler) -> Result<Build, Diagnostic>,
) -> Result<Build> {
    let bar = progress::bar("importing", 1);
    let compiler = compiler.cache_in(engine::cache().join("steps")).on_progress(move |work| {
        bar.set_length(work.total as u64);
        bar.set_position(work.done as u64);
        let percent = if work.percent > 0 { format!(" {}%", work.percent) } else { String::new() };
        bar.set_message(format!("{} {}{percent}", work.step, work.asset));
    });
    // The bar goes with the compiler, before anything else is printed.
    Ok(build(&compiler)?)
}

pub fn warn<'a>(warnings: impl IntoIterator<Item = &'a Diagnostic>) {
    for warning in warnings {
        report!("warning: {warning}");
    }
}

/// Refuses an output that would replace a file that a build was made from, or that a flag reads.
pub fn spare_inputs(
    build: &Build,
    flags: &[(&str, &Option<PathBuf>)],
    output: &Path,
) -> Result<()> {
    let mut taken = files::Taken::by_sources(&build.inputs);
    flags.iter().for_each(|(flag, path)| taken.read(flag, path.as_deref()));
    Ok(taken.write("--output", Some(output))?)
}

impl Built {
    /// Whether the tool itself can play it, with no compiler.
    pub fn is_built_in(&self) -> bool {
        self.target.is_bare_level() || engine::is_built_in(self.target.project.root())
    }

    /// A file in the present folder, named after the target.
    pub fn file_name(&self, ending: &str) -> PathBuf {
        let Target { given, project, bin, .. } = &self.target;
        let folder = project.root().canonicalize().unwrap_or_default();
        let name = if self.target.is_bare_level() { given.file_stem() } else { folder.file_name() };
        let name = bin.as_ref().map(OsStr::new).or(name).unwrap_or("game".as_ref());
        OsString::from_iter([name, ending.as_ref()]).into()
    }

    /// The game on the desktop, not yet started. Unless the tool has it, its code is built first.
    pub fn game(&self) -> Result<Client> {
        if self.is_built_in() {
            return Ok(Client::here(Server::<foundry::Foundry>::default));
        }
        Ok(remote::Program::new(self.target.package().build_for_desktop(Messages::Print)?).into())
    }

    /// Builds the game's code for the console.
    pub fn program(&self) -> Result<Program> {
        self.program_with([])
    }

    /// The same, with more arguments for Cargo.
    pub fn program_with<const N: usize>(&self, arguments: [&str; N]) -> Result<Program> {
        let program = self.target.package().with(arguments).build_for_gba()?;
        Memory::of(&program)?
            .check()
            .and_then(|()| check_kernels(&program))
            .with_context(|| self.target.given.display().to_string())?;
        Ok(program)
    }

    /// What goes on its cartridge.
    pub fn cartridge<'a>(
        &'a self,
        replay: Option<&'a [u8]>,
        save: &'a SaveMemory,
    ) -> Cartridge<'a> {
        let code = self.target.project.code();
        Cartridge {
            title: &self.title,
            code,
            pack: &self.build.pack,
            replay,
            save: save.bytes(),
            ..Cartridge::default()
        }
    }
}
