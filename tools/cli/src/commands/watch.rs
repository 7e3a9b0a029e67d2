//! `play --watch`: opens the workbench, and builds whatever it asks for.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use destructure_desktop::Replay;
use destructure_desktop::platform::files::temporary_in;
use destructure_desktop::platform::remote::Program;
use destructure_desktop::platform::replay_for_rom;
use destructure_pack::{Build, Compiler, Project, platform};
use destructure_rom::cargo::Messages;
use destructure_rom::{Cartridge, Running};
use destructure_system::PlayOptions;
use destructure_workbench::{Setup, Toolchain};

use crate::target::Built;
use crate::{engine, tiled};

pub fn open(
    built: Built,
    replay: Replay,
    options: &PlayOptions,
    share: Option<&str>,
) -> Result<()> {
    // First, so that a bad address does not wait for the compiler.
    let share = share.map(|address| super::share::open(&built, address)).transpose()?;
    let project = &built.target.project;
    let package = (!built.target.is_bare_level()).then(|| project.root().to_owned());
    let program = if built.is_built_in() {
        Program::new(std::env::current_exe()?)
    } else {
        build_copy(&built, Messages::Print)?
    };
    share.iter().for_each(|share| super::share::invite(&built, share));
    destructure_workbench::open(Setup {
        build: built.build.clone(),
        program,
        title: built.title.clone(),
        assets: project.assets().map(Into::into),
        // Nothing is written beside a bare level.
        captures: package.clone().unwrap_or_else(engine::data).join("captures"),
        package,
        replay,
        record: options.record.clone(),
        controls: options.controls.clone(),
        share,
        toolchain: Arc::new(built),
    })
}

/// The next build replaces Cargo's file, which some systems forbid while it runs.
fn build_copy(built: &Built, messages: Messages) -> Result<Program> {
    let program = built.target.package().build_for_desktop(messages)?;
    let folder = program.parent().context("Cargo's program is in no folder")?;
    let copy = temporary_in(folder).file(std::env::consts::EXE_SUFFIX)?.into_temp_path();
    std::fs::copy(&program, &copy)?;
    Ok(Program::new(copy))
}

impl Toolchain for Built {
    fn compile_assets(&self, unsaved: HashMap<PathBuf, Arc<[u8]>>) -> Result<Build> {
        let project = Project::open(self.target.project.root())?;
        let compiler = platform::with_unsaved(
            Compiler::new().cache_in(engine::cache().join("steps")),
            unsaved,
        );
        let compiler = platform::with_tier(compiler, self.target.tier);
        let compiler = self.target.importers(&project).add_to(compiler)?;
        let build = platform::with_whole_world(compiler).build(&project, &self.target.start)?;
        if !self.target.is_bare_level() {
            self.target.write_constants(&build.constants())?;
            tiled::refresh(&project);
        }
        Ok(build)
    }

    fn importer_folders(&self) -> Vec<PathBuf> {
        let project = Project::open(self.target.project.root());
        project.map(|project| self.target.importers(&project).folders()).unwrap_or_default()
    }

    fn build_code(&self) -> Result<Program> {
        build_copy(self, Messages::Keep)
    }

    fn measure(&self, pack: &[u8], replay: &Replay) -> Result<Vec<u32>> {
        destructure_emulator::check()?;
        let (runs, save) = (replay_for_rom(replay), replay.save_memory());
        let rom = Cartridge { pack, ..self.cartridge(Some(&runs), &save) };
        let mut running = Running::new(&rom.fill(&self.program()?)?)?;
        // A tick that takes too long leaves the one before it on the screen for several frames.
        let ticks = running.play(replay.ticks())?.frames.chunk_by(|a, b| a.0 == b.0);
        let cycles = ticks.map(|frames| frames.iter().map(|it| it.1.busy_cycles()).sum());
        Ok(cycles.take(replay.ticks().saturating_sub(1) as usize).collect())
    }
}
