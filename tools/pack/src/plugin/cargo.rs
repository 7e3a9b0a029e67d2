//! Builds an importer's program, and runs Cargo only if one of its files has changed.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::package::{FOLDER, Package, cannot_build, shorten};
use crate::steps::fingerprint;
use crate::{Diagnostic, files};

/// Cargo is stopped if it finishes no crate for this long. It may first wait for another project's build.
const PATIENCE: Duration = Duration::from_secs(20 * 60);

#[derive(Serialize, Deserialize)]
pub(crate) struct Program {
    pub path: PathBuf,
    /// Of its bytes.
    pub fingerprint: u64,
    /// What it was built from on this machine, the engine included.
    files: Vec<PathBuf>,
    /// Those of them that are the importer's own.
    pub sources: Vec<PathBuf>,
}

impl Program {
    /// Changes when it, its package or one of its files does.
    fn stamp(&self, package: &Package<'_>) -> u64 {
        let files = self.files.iter().chain([&self.path]);
        let versions = Vec::from_iter(files.map(|file| version(file)));
        fingerprint(&(package.fingerprint(), package.main(), versions))
    }
}

fn version(file: &Path) -> Option<(SystemTime, u64)> {
    let about = file.metadata().ok()?;
    Some((about.modified().ok()?, about.len()))
}

enum Error {
    Io(io::Error),
    NoCargo,
    Stalled,
    /// What Cargo said when it could not choose or fetch the crates.
    Dependencies(String),
    /// What it said when it could not compile them.
    Code(String),
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

/// `on_crate` is told of each crate that has been compiled.
pub(super) fn build(package: &Package<'_>, on_crate: &dyn Fn(&str)) -> Result<Program, Diagnostic> {
    let Package { listed, root, name, .. } = package;
    build_if_changed(package, on_crate).map_err(|error| {
        let (problem, said, remedy) = match error {
            Error::Io(error) => return cannot_build(listed, &error),
            Error::NoCargo => {
                let remedy = "install Rust from https://rustup.rs";
                return listed.fault("cannot be built, as Cargo is not installed", remedy);
            }
            Error::Stalled => {
                let problem =
                    format!("was still not built after {} minutes", PATIENCE.as_secs() / 60);
                return listed.fault(&problem, "check the network, and any `build.rs` that it has");
            }
            Error::Dependencies(said) => {
                ("cannot be built", said, "correct its entry here, or its Cargo.toml")
            }
            Error::Code(said) if said.contains(&format!("could not compile `{name}`")) => (
                "is not what its entry says",
                said,
                "`importer` must be a public unit struct, constant or call in that crate, and \
                 implement `Importer`",
            ),
            Error::Code(said) => ("does not compile", said, "mend the first of these errors"),
        };
        // Warnings would push the first error out of sight.
        let errors = said.lines().skip_while(|line| !line.starts_with("error"));
        let errors = errors.take_while(|line| !line.starts_with("error: could not compile"));
        let errors = Vec::from_iter(errors).join("\n");
        let errors = shorten(if errors.is_empty() { &said } else { &errors }, root);
        listed.fault(&format!("{problem}:\n{}", errors.trim_end()), remedy)
    })
}

fn build_if_changed(package: &Package<'_>, on_crate: &dyn Fn(&str)) -> Result<Program, Error> {
    let record = package.folder.join("built");
    let current = || {
        let (stamp, program): (u64, Program) =
            postcard::from_bytes(&fs::read(&record).ok()?).ok()?;
        (stamp == program.stamp(package)).then_some(program)
    };
    if let Some(program) = current() {
        return Ok(program);
    }

    on_crate("");
    fs::create_dir_all(package.folder.join("src"))?;
    // A workbench and a command may both have seen the change.
    let turn = File::create(package.folder.join("turn"))?;
    turn.lock()?;
    write(&package.root.join(FOLDER).join(".gitignore"), "*\n")?;
    write(&package.folder.join("src/main.rs"), &package.main())?;
    resolve(package)?;

    let began = SystemTime::now();
    let program = compile(package, on_crate)?;
    let stamp = program.stamp(package);
    // What was saved during the build may not be in it.
    let is_late = |file: &PathBuf| version(file).is_some_and(|(time, _)| time >= began);
    if !program.sources.iter().any(is_late) {
        fs::write(record, postcard::to_stdvec(&(stamp, &program)).map_err(io::Error::other)?)?;
    }
    Ok(program)
}

/// Cargo goes by a file's time, so one that is right is left alone.
fn write(path: &Path, text: &str) -> io::Result<()> {
    if fs::read(path).is_ok_and(|old| old == text.as_bytes()) {
        return Ok(());
    }
    fs::write(path, text)
}

/// Writes the manifest and the lock file, unless they are there for this very package.
fn resolve(package: &Package<'_>) -> Result<(), Error> {
    let [manifest, lock, done] =
        ["Cargo.toml", "Cargo.lock", "resolved"].map(|name| package.folder.join(name));
    let key = package.fingerprint().to_le_bytes();
    if fs::read(&done).is_ok_and(|it| it == key) {
        return Ok(());
    }
    fs::write(&done, [])?;
    // The engine keeps the dependencies that it was tested with.
    let tested = fs::read(package.engine.join("Cargo.lock")).unwrap_or_default();
    let choose = |repositories: &[String]| {
        fs::write(&lock, &tested)?;
        fs::write(&manifest, package.manifest(repositories))?;
        run(package, &["update", "--workspace"], Error::Dependencies, |_| ())
    };
    choose(&[])?;
    // Only now is it known where a crate from elsewhere takes the engine from.
    let repositories = package.engine_repositories();
    if !repositories.is_empty() {
        choose(&repositories)?;
    }
    Ok(fs::write(done, key)?)
}

/// A line of Cargo's output, about a crate that is ready.
#[derive(Deserialize)]
struct Artifact {
    package_id: String,
    manifest_path: PathBuf,
    target: Target,
    executable: Option<PathBuf>,
    fresh: bool,
}

#[derive(Deserialize)]
struct Target {
    name: String,
}

fn compile(package: &Package<'_>, on_crate: &dyn Fn(&str)) -> Result<Program, Error> {
    let (mut path, mut files) = (None, Vec::new());
    run(package, &["build", "--message-format=json-render-diagnostics"], Error::Code, |line| {
        let Ok(artifact) = serde_json::from_str::<Artifact>(line) else { return };
        if !artifact.fresh {
            on_crate(&artifact.target.name);
        }
        files.extend(artifact.package_id.starts_with("path+").then_some(artifact.manifest_path));
        path = artifact.executable.or(path.take());
    })?;
    let path = path.ok_or_else(|| io::Error::other("Cargo built no program"))?;
    files.extend(dependencies(&fs::read_to_string(path.with_extension("d"))?));

    let engine = ["core", "kit", "tools"].map(|it| package.engine.join(it).canonicalize().ok());
    let is_own = |file: &&PathBuf| {
        let whole = file.canonicalize().unwrap_or_default();
        !file.starts_with(&package.folder)
            && !engine.iter().flatten().any(|it| whole.starts_with(it))
    };
    let sources = files.iter().filter(is_own).cloned().collect();
    Ok(Program { fingerprint: fingerprint(&fs::read(&path)?), path, files, sources })
}

/// The files in the Makefile rule that Cargo writes beside a program.
fn dependencies(rule: &str) -> Vec<PathBuf> {
    let rule = rule.replace("\\ ", "\0");
    rule.trim_end().split(' ').skip(1).map(|file| file.replace('\0', " ").into()).collect()
}

fn run(
    package: &Package<'_>,
    arguments: &[&str],
    failure: fn(String) -> Error,
    on_line: impl FnMut(&str),
) -> Result<(), Error> {
    let log = package.folder.join("cargo.log");
    let mut command = Command::new("cargo");
    // The project's folder has its toolchain file and its Cargo settings.
    command.current_dir(&package.root).args(arguments).args(["--quiet", "--color=never"]);
    command.arg("--manifest-path").arg(package.folder.join("Cargo.toml"));
    if std::env::var_os("CARGO_TARGET_DIR").is_none() {
        // Projects share what is compiled here, and a game's own build does not wait for it.
        command.env("CARGO_TARGET_DIR", files::cache().join("importers"));
    }
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(File::create(&log)?);
    match follow(command.spawn().map_err(|_| Error::NoCargo)?, PATIENCE, on_line)?.success() {
        true => Ok(()),
        false => Err(failure(String::from_utf8_lossy(&fs::read(log)?).into_owned())),
    }
}

/// Passes on its lines until it ends, and stops it if it is silent for too long.
fn follow(
    mut cargo: Child,
    patience: Duration,
    mut on_line: impl FnMut(&str),
) -> Result<ExitStatus, Error> {
    let lines = BufReader::new(cargo.stdout.take().expect("it is piped")).split(b'\n');
    let (sender, said) = channel();
    std::thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
    loop {
        match said.recv_timeout(patience) {
            Ok(line) => on_line(&String::from_utf8_lossy(&line)),
            Err(RecvTimeoutError::Disconnected) => return Ok(cargo.wait()?),
            Err(RecvTimeoutError::Timeout) => {
                cargo.kill().and_then(|()| cargo.wait())?;
                return Err(Error::Stalled);
            }
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_build_that_falls_silent_is_stopped() {
        // It says nothing for as long as its input is open.
        let mut command = Command::new("cat");
        let mut silent = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let _input = silent.stdin.take().unwrap();
        let end = follow(silent, Duration::from_millis(20), |line| panic!("it said {line}"));
        assert!(matches!(end, Err(Error::Stalled)));
    }
}
