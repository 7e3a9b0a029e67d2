//! A user's project, put together from the frozen files and built with this checkout's engine.

use std::collections::BTreeSet;
use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};

const CHECKOUT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const TEMPORARY: &str = env!("CARGO_TARGET_TMPDIR");

/// Every project takes its turn in one folder, so that Cargo builds its `.engine` only once.
static FOLDER: Mutex<()> = Mutex::new(());

pub struct Project {
    folder: PathBuf,
    _turn: MutexGuard<'static, ()>,
}

/// What a command printed.
pub struct Printed {
    pub out: String,
    pub errors: String,
}

/// A path within the release's files.
pub fn frozen(path: impl AsRef<Path>) -> PathBuf {
    Path::new(CHECKOUT).join("tests/compat/0.1").join(path)
}

/// All that are in a folder or under it, relative to it.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(folder).into_iter().map(Result::unwrap);
    let files = entries.filter(|entry| !entry.file_type().is_dir());
    files.map(|file| file.path().strip_prefix(folder).unwrap().into()).collect()
}

impl Project {
    /// As `destructure new` made it.
    pub fn template() -> Self {
        let turn = FOLDER.lock().unwrap_or_else(PoisonError::into_inner);
        let project = Self { folder: Path::new(TEMPORARY).join("compat"), _turn: turn };
        fs::remove_dir_all(&project.folder).ok();
        for file in files_in(&frozen("game")) {
            project.add(Path::new("game").join(&file), &file);
        }
        symlink(Path::new(CHECKOUT).canonicalize().unwrap(), project.path(".engine")).unwrap();
        project
    }

    /// The template with an example in place of its code. They were written for its assets.
    pub fn example(name: &str) -> Self {
        let project = Self::template();
        project.add(format!("examples/{name}.rs"), "src/main.rs");
        project
    }

    /// The template with a tune, and with a game that takes all the memory that it may.
    pub fn at_limit(name: &str) -> Self {
        let project = Self::template();
        project.add(format!("limits/{name}.rs"), "src/main.rs");
        project.add("limits/everything.rs", "src/everything.rs");
        project.add("limits/tune.xm", "assets/music/tune.xm");
        project
    }

    /// Copies a frozen file in. It is written afresh, so that Cargo sees a change.
    pub fn add(&self, from: impl AsRef<Path>, to: impl AsRef<Path>) {
        let to = self.path(to);
        fs::create_dir_all(to.parent().unwrap()).unwrap();
        fs::write(to, fs::read(frozen(from)).unwrap()).unwrap();
    }

    pub fn path(&self, file: impl AsRef<Path>) -> PathBuf {
        self.folder.join(file)
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        // The workspace's own, where the engine's dependencies are already built.
        command.env("CARGO_TARGET_DIR", Path::new(TEMPORARY).parent().unwrap());
        command.env("XDG_DATA_HOME", self.path("home")).env("XDG_CONFIG_HOME", self.path("home"));
        command.env("CARGO_TERM_QUIET", "true").current_dir(&self.folder);
        command
    }

    pub fn destructure(&self, arguments: &str) -> Command {
        let mut command = self.command(env!("CARGO_BIN_EXE_destructure"));
        command.args(arguments.split(' '));
        command
    }

    #[track_caller]
    pub fn succeed(&self, command: &mut Command) -> Printed {
        let output = command.output().unwrap();
        let [out, errors] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        assert!(output.status.success(), "{command:?}\n{out}{errors}");
        Printed { out, errors }
    }

    /// Plays a frozen replay, which must give the release's trace, and the same on both machines.
    pub fn plays_as_released(&self, replay: &str, trace: &str) {
        self.add(replay, "run.replay");
        let warnings = self.traces_as_released(trace) + &self.verify();
        // The compiler may say that a call is deprecated; the engine has nothing to warn of.
        assert!(!warnings.contains("\n  help: ") && !warnings.contains("mGBA"), "{warnings}");
    }

    /// Compares state and pixels on every tick of `run.replay`. Gives the warnings.
    pub fn verify(&self) -> String {
        let printed = self.succeed(&mut self.destructure("verify --replay run.replay"));
        assert!(printed.out.contains("state and picture are the same"), "{}", printed.out);
        printed.errors
    }

    /// Plays `run.replay` against a trace that has only some of its ticks. Gives the warnings.
    pub fn traces_as_released(&self, trace: &str) -> String {
        let play = "play --headless --replay run.replay --trace run.csv";
        let warnings = self.succeed(&mut self.destructure(play)).errors;
        let [released, found] =
            [frozen(trace), self.path("run.csv")].map(|file| fs::read_to_string(file).unwrap());
        let tick = |row: &str| row.split(',').next().map(str::to_owned);
        let ticks = BTreeSet::from_iter(released.lines().map(tick));
        let mut found = found.lines().filter(|row| ticks.contains(&tick(row)));
        for row in released.lines().map(Some).chain([None]) {
            assert_eq!(found.next(), row, "the trace differs from {trace}");
        }
        warnings
    }
}
