//! Runs Cargo for either platform.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

/// What the console is to Rust.
pub const TARGET: &str = "thumbv4t-none-eabi";

/// How to get the standard library's source, which a ROM is built from.
pub const RUST_SRC_HELP: &str = "run `rustup component add rust-src` in the game's folder";

/// Settings that every ROM is built with, whatever its project's manifest says.
const ROM_SETTINGS: [&str; 5] = [
    "profile.rom.inherits='release'",
    "profile.rom.lto='fat'",
    "profile.rom.codegen-units=1",
    "profile.rom.opt-level=3",
    "profile.rom.overflow-checks=false",
];

fn cargo(folder: &Path, subcommand: &str) -> Command {
    let mut command = Command::new("cargo");
    command.current_dir(folder).arg(subcommand);
    // Under `cargo run` or `cargo test`, these describe the caller, and build scripts watch them.
    for (name, _) in std::env::vars_os() {
        let starts = |prefix| name.to_string_lossy().starts_with(prefix);
        if ["CARGO_PKG_", "CARGO_MANIFEST_"].into_iter().any(starts) {
            command.env_remove(name);
        }
    }
    command
}

/// `cargo SUBCOMMAND` for the console.
pub fn for_gba(folder: &Path, subcommand: &str) -> Command {
    let mut command = cargo(folder, subcommand);
    command.args(["--target", TARGET, "--profile=rom", "-Zbuild-std=core,alloc"]);
    command.args(ROM_SETTINGS.map(|setting| format!("--config={setting}")));
    // There is no ready-built `core` for this target, and building it is not yet stable.
    command.env("RUSTC_BOOTSTRAP", "1");
    command.env("CARGO_ENCODED_RUSTFLAGS", "-Clink-arg=-Tgba.ld\x1F-Ctarget-cpu=arm7tdmi");
    command
}

/// Builds the program of the package in `folder` for the console, and gives its ELF file.
pub fn build_for_gba(folder: &Path, arguments: &[&str]) -> Result<PathBuf> {
    ensure!(
        has_rust_src(folder)?,
        "a ROM needs Rust's `rust-src`, which is not installed\n  help: {RUST_SRC_HELP}"
    );
    executable(for_gba(folder, "build").args(arguments), folder, Messages::Print)
}

/// Builds the program of the package in `folder` for this machine, and gives it.
pub fn build_for_desktop(folder: &Path, arguments: &[&str]) -> Result<PathBuf> {
    executable(cargo(folder, "build").args(arguments), folder, Messages::Print)
}

/// As [`build_for_desktop`], but the program serves the workbench in place of opening a window.
pub fn build_for_workbench(folder: &Path, messages: Messages) -> Result<PathBuf> {
    executable(cargo(folder, "build").env("DESTRUCTURE_WORKBENCH", "1"), folder, messages)
}

/// What becomes of the compiler's messages.
#[derive(Clone, Copy)]
pub enum Messages {
    /// They go to standard error as usual, with Cargo's progress.
    Print,
    /// They are the error, if the build fails.
    Keep,
}

/// Whether the toolchain that builds in `folder` has the standard library's source.
pub fn has_rust_src(folder: &Path) -> Result<bool> {
    let output = Command::new("rustc")
        .current_dir(folder)
        .arg("--print=sysroot")
        .output()
        .context(NO_RUST)?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim());
    let sysroot = PathBuf::from(String::from_utf8_lossy(&output.stdout).trim());
    Ok(sysroot.join("lib/rustlib/src/rust/library/Cargo.toml").is_file())
}

const NO_RUST: &str = "cannot run Rust's tools\n  help: install Rust from https://rustup.rs";

fn executable(build: &mut Command, folder: &Path, messages: Messages) -> Result<PathBuf> {
    build.arg("--message-format=json-render-diagnostics");
    match messages {
        Messages::Print => build.stderr(Stdio::inherit()),
        Messages::Keep => build.args(["--quiet", "--color=never"]),
    };
    let output = build.output().context(NO_RUST)?;
    let said = String::from_utf8_lossy(&output.stderr);
    // Warnings would push the first error out of sight.
    let errors = said
        .find("\nerror")
        .filter(|_| !said.starts_with("error"))
        .map_or(&*said, |at| &said[at..]);
    ensure!(output.status.success() || errors.is_empty(), "{}", errors.trim());
    ensure!(
        output.status.success(),
        "{}: the code did not build; see the errors above",
        folder.display()
    );
    let messages =
        serde_json::Deserializer::from_slice(&output.stdout).into_iter::<serde_json::Value>();
    let programs =
        messages.flatten().filter_map(|message| message["executable"].as_str().map(PathBuf::from));
    programs.last().with_context(|| {
        format!("{}: the package has no program\n  help: add a src/main.rs that calls `destructure_engine::main!`", folder.display())
    })
}
