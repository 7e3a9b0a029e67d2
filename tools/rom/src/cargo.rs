//! Runs Cargo for either platform.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};

/// How to get the standard library's source, which a ROM is built from.
pub const RUST_SRC_HELP: &str = "run `rustup component add rust-src` in the game's folder";

const NO_RUST: &str =
    "cannot run Rust's tools\n  help: install Rust from https://rustup.rs\n  cause";

/// Settings that every ROM is built with, whatever its project's manifest says.
const ROM_SETTINGS: [&str; 5] = [
    "profile.rom.inherits='release'",
    "profile.rom.lto='fat'",
    "profile.rom.codegen-units=1",
    "profile.rom.opt-level=3",
    "profile.rom.overflow-checks=false",
];

const ROM_FLAGS: [&str; 5] = [
    "-Ctarget-cpu=arm7tdmi",
    "-Zemit-stack-sizes",
    "-Clink-arg=-Tdestructure.ld",
    // Overlays may share addresses, and only relocations then tell which kernel a call is to.
    "-Clink-arg=--no-check-sections",
    "-Clink-arg=--emit-relocs",
];

/// A game's Cargo package. Each build gives the path of its program.
#[derive(Clone, Debug)]
pub struct Package {
    folder: PathBuf,
    arguments: Vec<OsString>,
}

/// What becomes of the compiler's messages.
#[derive(Clone, Copy)]
pub enum Messages {
    /// They go to standard error as usual, with Cargo's progress.
    Print,
    /// They are the error, if the build fails.
    Keep,
}

impl Package {
    /// The package in this folder.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), arguments: Vec::new() }
    }

    /// With more arguments for Cargo.
    pub fn with(mut self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.arguments.extend(arguments.into_iter().map(Into::into));
        self
    }

    /// Builds it for the console, as an ELF file.
    pub fn build_for_gba(&self) -> Result<PathBuf> {
        ensure!(
            has_rust_src(&self.folder)?,
            "a ROM needs Rust's `rust-src`, which is not installed\n  help: {RUST_SRC_HELP}"
        );
        let mut build = self.cargo("build", Messages::Print);
        build.args(["--target=thumbv4t-none-eabi", "--profile=rom", "-Zbuild-std=core,alloc"]);
        build.args(ROM_SETTINGS.map(|setting| format!("--config={setting}")));
        // There is no ready-built `core` for this target, and building it is not yet stable.
        build.env("RUSTC_BOOTSTRAP", "1");
        build.env("CARGO_ENCODED_RUSTFLAGS", ROM_FLAGS.join("\x1F"));
        self.program(&mut build)
    }

    /// Builds it for this machine.
    pub fn build_for_desktop(&self) -> Result<PathBuf> {
        self.program(&mut self.cargo("build", Messages::Print))
    }

    /// The same, but the program serves the workbench in place of opening a window.
    pub fn build_for_workbench(&self, messages: Messages) -> Result<PathBuf> {
        self.program(self.cargo("build", messages).env("DESTRUCTURE_WORKBENCH", "1"))
    }

    /// Builds a release with a pack inside. Appending it, as to a ROM, would spoil a signature.
    pub fn build_for_players(&self, pack: &Path, title: &str) -> Result<PathBuf> {
        let mut build = self.cargo("rustc", Messages::Print);
        if !self.arguments.iter().any(|argument| argument == "--bin") {
            build.arg("--bins");
        }
        build.args(["--release", "--", "--cfg=destructure_export", "-Cstrip=symbols"]);
        self.program(build.env("DESTRUCTURE_PACK", pack).env("DESTRUCTURE_TITLE", title))
    }

    fn cargo(&self, subcommand: &str, messages: Messages) -> Command {
        let mut command = Command::new("cargo");
        command.current_dir(&self.folder).arg(subcommand).args(&self.arguments);
        command.arg("--message-format=json-render-diagnostics");
        match messages {
            Messages::Print => command.stderr(Stdio::inherit()),
            Messages::Keep => command.args(["--quiet", "--color=never"]),
        };
        // Under `cargo run` or `cargo test`, these describe the caller, and build scripts watch them.
        for (name, _) in std::env::vars_os() {
            let starts = |prefix| name.to_string_lossy().starts_with(prefix);
            if ["CARGO_PKG_", "CARGO_MANIFEST_"].into_iter().any(starts) {
                command.env_remove(name);
            }
        }
        command
    }

    fn program(&self, build: &mut Command) -> Result<PathBuf> {
        let folder = self.folder.display();
        let output = build.output().context(NO_RUST)?;
        let said = String::from_utf8_lossy(&output.stderr);
        // Warnings would push the first error out of sight.
        let first_error = said.find("\nerror").filter(|_| !said.starts_with("error"));
        let errors = first_error.map_or(&*said, |at| &said[at..]);
        ensure!(output.status.success() || errors.is_empty(), "{}", errors.trim());
        ensure!(output.status.success(), "{folder}: the code did not build; see the errors above");

        let messages =
            serde_json::Deserializer::from_slice(&output.stdout).into_iter::<serde_json::Value>();
        let program =
            |message: serde_json::Value| message["executable"].as_str().map(PathBuf::from);
        let mut programs = Vec::from_iter(messages.flatten().filter_map(program));
        programs.sort();
        match &programs[..] {
            [program] => Ok(program.clone()),
            [] => bail!(
                "{folder}: the package has no program\n  \
                 help: add a src/main.rs that calls `destructure_engine::main!`"
            ),
            several => {
                let names = several.iter().filter_map(|program| program.file_stem()?.to_str());
                let names = Vec::from_iter(names).join(", ");
                bail!("{folder}: it has several programs\n  help: choose one with --bin: {names}")
            }
        }
    }
}

/// Whether the toolchain that builds in `folder` has the standard library's source.
pub fn has_rust_src(folder: &Path) -> Result<bool> {
    let mut rustc = Command::new("rustc");
    let output = rustc.current_dir(folder).arg("--print=sysroot").output().context(NO_RUST)?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim());
    let sysroot = PathBuf::from(String::from_utf8_lossy(&output.stdout).trim());
    Ok(sysroot.join("lib/rustlib/src/rust/library/Cargo.toml").is_file())
}
