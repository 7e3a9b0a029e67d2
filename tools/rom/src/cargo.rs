//! Runs Cargo for each platform.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use crate::program::Program;
use crate::toolchain::{self, NO_RUST, RUST_SRC_HELP, WEB, WINDOWS};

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

/// What makes Cargo build a ROM in which `log!` writes.
pub const WITH_LOG: &str = "--features=destructure-gba/log";

const WEB_SETTINGS: [&str; 5] = [
    "profile.web.inherits='release'",
    "profile.web.lto='fat'",
    "profile.web.codegen-units=1",
    "profile.web.overflow-checks=false",
    "profile.web.strip=true",
];

/// The default is 1 MB, of which Foundry takes half. An overflow says only "out of bounds".
const WEB_STACK: &str = "-Clink-arg=-zstack-size=8388608";

/// A game's Cargo package. Each build gives its program, or the path of that.
#[derive(Clone, Debug)]
pub struct Package {
    folder: PathBuf,
    program: Option<String>,
    arguments: Vec<OsString>,
}

/// The system that a program for players is to run on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Desktop {
    /// The one that builds it.
    This,
    /// From any system.
    Windows,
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
        Self { folder: folder.into(), program: None, arguments: Vec::new() }
    }

    /// With this of its programs as the game, and not the main one.
    pub fn program(self, name: Option<&str>) -> Self {
        Self { program: name.map(Into::into), ..self }
    }

    /// With more arguments for Cargo.
    pub fn with(mut self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.arguments.extend(arguments.into_iter().map(Into::into));
        self
    }

    /// Builds it for the console.
    pub fn build_for_gba(&self) -> Result<Program> {
        ensure!(
            toolchain::has_rust_src(&self.folder)?,
            "a ROM needs Rust's `rust-src`, which is not installed\n  help: {RUST_SRC_HELP}"
        );
        let mut build = self.build("build", Messages::Print)?;
        build.args(["--target=thumbv4t-none-eabi", "--profile=rom", "-Zbuild-std=core,alloc"]);
        build.args(ROM_SETTINGS.map(|setting| format!("--config={setting}")));
        // There is no ready-built `core` for this target, and building it is not yet stable.
        build.env("RUSTC_BOOTSTRAP", "1");
        build.env("CARGO_ENCODED_RUSTFLAGS", ROM_FLAGS.join("\x1F"));
        // A build with other features, such as the profiler's, goes to the same file.
        let (_turn, _) = self.take_turn("rom.lock")?;
        Program::open(&self.finish(&mut build)?)
    }

    /// Builds it for this machine, where it serves the command.
    pub fn build_for_desktop(&self, messages: Messages) -> Result<PathBuf> {
        self.finish(&mut self.build("build", messages)?)
    }

    /// Builds it as WebAssembly, with no assets in it.
    pub fn build_for_web(&self) -> Result<PathBuf> {
        let mut build = self.build("rustc", Messages::Print)?;
        build.args(["--target", WEB, "--profile=web"]);
        build.args(WEB_SETTINGS.map(|setting| format!("--config={setting}")));
        if !toolchain::has_target(&self.folder, WEB)? {
            ensure!(
                toolchain::has_rust_src(&self.folder)?,
                "a page needs Rust's `{WEB}` target, which is not installed\n  help: {}",
                toolchain::target_help(WEB)
            );
            // Whoever can build a ROM can build this too, though it takes longer.
            build.arg("-Zbuild-std=std,panic_abort").env("RUSTC_BOOTSTRAP", "1");
        }
        self.finish(build.args(["--", WEB_STACK]))
    }

    /// Builds a release with a window, and a pack inside. Appending that, as to a ROM, would spoil a
    /// signature.
    pub fn build_for_players(&self, desktop: Desktop, pack: &[u8], title: &str) -> Result<PathBuf> {
        let mut build = self.build("rustc", Messages::Print)?;
        if desktop == Desktop::Windows && !cfg!(windows) {
            let lacking = toolchain::lacking_for_windows(&self.folder)?.into_iter();
            let lacking = Vec::from_iter(lacking.map(|(what, remedy)| {
                format!(
                    "a program for Windows needs {what}, which is not installed\n  help: {remedy}"
                )
            }));
            ensure!(lacking.is_empty(), "{}", lacking.join("\n"));
            build.args(["--target", WINDOWS]);
        }
        build.args(["--release", "--features", &self.player_feature()?]);
        build.args(["--", "--cfg=destructure_export", "-Cstrip=symbols"]);
        if cfg!(windows) {
            // Or players would need Microsoft's runtime.
            build.arg("-Ctarget-feature=+crt-static");
        }
        // Among Cargo's own files, where the next export replaces it, even if this one is killed.
        let (_turn, folder) = self.take_turn("exported.lock")?;
        let file = folder.join("exported.pack");
        fs::write(&file, pack).with_context(|| file.display().to_string())?;
        self.finish(build.env("DESTRUCTURE_PACK", file).env("DESTRUCTURE_TITLE", title))
    }

    /// Waits for other commands to let go of a lock in Cargo's folder. Gives it, and that folder.
    fn take_turn(&self, lock: &str) -> Result<(File, PathBuf)> {
        let folder =
            PathBuf::from(self.workspace()?["target_directory"].as_str().unwrap_or_default());
        let lock = folder.join(lock);
        let take = || {
            fs::create_dir_all(&folder)?;
            let file = File::create(&lock)?;
            file.lock().map(|()| file)
        };
        Ok((take().with_context(|| lock.display().to_string())?, folder))
    }

    /// Starts a command that builds the game's program and no other, as others may need a desktop.
    fn build(&self, subcommand: &str, messages: Messages) -> Result<Command> {
        let program = self.program.clone().map_or_else(|| self.main_program(), Ok)?;
        let mut command = self.cargo(subcommand);
        command.args(["--bin", &program]).args(&self.arguments);
        command.arg("--message-format=json-render-diagnostics");
        match messages {
            Messages::Print => command.stderr(Stdio::inherit()),
            Messages::Keep => command.args(["--quiet", "--color=never"]),
        };
        Ok(command)
    }

    fn main_program(&self) -> Result<String> {
        main_of(&self.manifests()?).with_context(|| self.folder.display().to_string())
    }

    /// The feature that gives a program its window, by the name that the game calls that crate.
    fn player_feature(&self) -> Result<String> {
        const CRATE: &str = "destructure-desktop";
        let manifests = self.manifests()?;
        let mut dependencies = manifests.iter().flat_map(|it| items(&it["dependencies"]));
        let renamed =
            dependencies.find(|it| it["name"] == CRATE).and_then(|it| it["rename"].as_str());
        Ok(format!("{}/player", renamed.unwrap_or(CRATE)))
    }

    /// What Cargo says of the packages that it builds in this folder.
    fn manifests(&self) -> Result<Vec<Value>> {
        let workspace = self.workspace()?;
        let is_here =
            |it: &&Value| items(&workspace["workspace_default_members"]).contains(&it["id"]);
        Ok(items(&workspace["packages"]).iter().filter(is_here).cloned().collect())
    }

    fn workspace(&self) -> Result<Value> {
        let mut ask = self.cargo("metadata");
        let output = ask.args(["--no-deps", "--format-version=1"]).output().context(NO_RUST)?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim());
        Ok(serde_json::from_slice(&output.stdout)?)
    }

    fn cargo(&self, subcommand: &str) -> Command {
        let mut command = Command::new("cargo");
        command.current_dir(&self.folder).arg(subcommand);
        // Under `cargo run` or `cargo test`, these describe the caller, and build scripts watch them.
        for (name, _) in std::env::vars_os() {
            let starts = |prefix| name.to_string_lossy().starts_with(prefix);
            if ["CARGO_PKG_", "CARGO_MANIFEST_"].into_iter().any(starts) {
                command.env_remove(name);
            }
        }
        command
    }

    fn finish(&self, build: &mut Command) -> Result<PathBuf> {
        let folder = self.folder.display();
        let output = build.output().context(NO_RUST)?;
        let said = String::from_utf8_lossy(&output.stderr);
        // Warnings would push the first error out of sight.
        let first_error = said.find("\nerror").filter(|_| !said.starts_with("error"));
        let errors = first_error.map_or(&*said, |at| &said[at..]);
        ensure!(output.status.success() || errors.is_empty(), "{}", errors.trim());
        ensure!(output.status.success(), "{folder}: the code did not build; see the errors above");

        let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
        let program =
            messages.flatten().find_map(|it| it["executable"].as_str().map(PathBuf::from));
        program.with_context(|| format!("{folder}: Cargo built no program"))
    }
}

/// Of the programs that need no feature: the only one, or `src/main.rs`, or the `default-run`.
fn main_of(packages: &[Value]) -> Result<String> {
    let mut programs = Vec::new();
    for package in packages {
        let is_program = |target: &&Value| items(&target["kind"]).contains(&"bin".into());
        for target in items(&package["targets"]).iter().filter(is_program) {
            let source = Path::new(target["src_path"].as_str().unwrap_or_default());
            let claim = (
                items(&target["required-features"]).is_empty(),
                source.ends_with("src/main.rs"),
                package["default_run"] == target["name"],
            );
            programs.push((claim, target["name"].as_str().unwrap_or_default()));
        }
    }
    programs.sort_by_key(|&(claim, name)| (std::cmp::Reverse(claim), name));
    match programs[..] {
        [] => bail!(
            "the package has no program\n  \
             help: add a src/main.rs that calls `destructure_engine::main!`"
        ),
        [(first, _), (second, _), ..] if first == second => {
            let names = Vec::from_iter(programs.iter().map(|&(_, name)| name)).join(", ");
            bail!("it has several programs\n  help: choose one with --bin: {names}")
        }
        [(_, name), ..] => Ok(name.into()),
    }
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn main_among(sources: &[&str], default_run: Option<&str>) -> Result<String> {
        let program = |source: &&str| {
            let name = Path::new(source).file_stem().unwrap().to_str();
            json!({ "name": name, "kind": ["bin"], "src_path": format!("/game/{source}") })
        };
        let targets = Vec::from_iter(sources.iter().map(program));
        main_of(&[json!({ "targets": targets, "default_run": default_run })])
    }

    #[test]
    fn the_game_is_the_main_program_and_a_tie_is_refused() {
        let [editor, game] = ["src/bin/editor.rs", "src/bin/game.rs"];
        assert_eq!(main_among(&[editor, "src/main.rs"], None).unwrap(), "main");
        assert_eq!(main_among(&[editor, game], Some("game")).unwrap(), "game");
        assert_eq!(main_among(&[game], None).unwrap(), "game");
        let tie = main_among(&[game, editor], None).unwrap_err().to_string();
        assert!(tie.ends_with("--bin: editor, game"), "{tie}");
    }
}
