//! Finds and reads files as they come from any system: other separators, letter case or encoding.

use std::ffi::OsStr;
use std::fs;
use std::path::{Component, Path, PathBuf};

use destructure_format::{Decoded, NotText, decode_text};
use unicode_normalization::UnicodeNormalization;

use crate::{Diagnostic, limits};

/// The file that makes a folder a project.
pub(crate) const PROJECT: &str = "Destructure.toml";
/// The format of a new `Destructure.toml`. Format 1 differs only in how levels are read.
pub const PROJECT_FORMAT: u32 = 2;

/// The extensions of the images that we read.
pub(crate) const IMAGES: &[&str] = &["png", "bmp", "gif", "jpg", "jpeg", "ase", "aseprite"];

/// The user's folder for things that may be deleted at any time.
pub fn cache() -> PathBuf {
    let folder = dirs::cache_dir().unwrap_or_else(std::env::temp_dir).join("destructure");
    // Windows has one folder for both this and what lasts.
    if cfg!(windows) { folder.join("cache") } else { folder }
}

/// The path that `reference`, written inside `file`, stands for.
pub(crate) fn beside(file: &Path, reference: &str) -> PathBuf {
    let reference = reference.replace('\\', "/");
    let folder = file.parent().unwrap_or(Path::new(""));
    let absolute = reference.starts_with('/') || reference.get(1..3) == Some(":/");
    if absolute && !Path::new(&reference).exists() {
        // A path on the author's machine: the file may have been copied along with the map.
        return folder.join(reference.rsplit('/').next().unwrap_or_default());
    }
    folder.join(reference)
}

/// What is at `path`, or at a path that differs only in letter case or in how accents are stored.
pub(crate) fn find(path: &Path) -> Option<PathBuf> {
    if path.exists() {
        return Some(path.to_owned());
    }
    let mut found = PathBuf::new();
    for part in path.components() {
        let exact = found.join(part);
        found = match part {
            Component::Normal(name) if !exact.exists() => {
                let folder = if found.as_os_str().is_empty() { Path::new(".") } else { &found };
                let (wanted, entries) = (folded(name), fs::read_dir(folder).ok()?.flatten());
                let names = entries.map(|entry| entry.file_name());
                found.join(names.filter(|name| folded(name) == wanted).min()?)
            }
            _ => exact,
        };
    }
    found.exists().then_some(found)
}

/// The files with an extension in the folder of `file` or, with none there, in the nearest above it.
///
/// The search ends at a game's folder or, outside a game, a few folders up.
pub(crate) fn above(file: &Path, extension: &str) -> Vec<PathBuf> {
    const OUTSIDE_A_GAME: usize = 4;
    let parent = |folder: &PathBuf| match folder.components().next_back() {
        Some(Component::Normal(_)) => folder.parent().map(Path::to_owned),
        Some(Component::RootDir | Component::Prefix(_)) => None,
        _ => Some(folder.join("..")),
    };
    let folders = std::iter::successors(file.parent().map(Path::to_owned), parent);
    let folders = Vec::from_iter(folders.take(limits::NESTING.most as usize));
    let game = folders.iter().position(|folder| folder.join(PROJECT).is_file());
    let within = |folder: &PathBuf| {
        let entries = fs::read_dir(folder.join(".")).into_iter().flatten().flatten();
        let names = entries.map(|it| it.file_name()).filter(|it| !folded(it).starts_with('.'));
        let paths = names.map(|name| folder.join(name));
        let mut found =
            Vec::from_iter(paths.filter(|it| has_extension(it, &[extension]) && it.is_file()));
        found.sort();
        found
    };
    let mut found = folders.iter().take(1 + game.unwrap_or(OUTSIDE_A_GAME)).map(within);
    found.find(|files| !files.is_empty()).unwrap_or_default()
}

/// A path that is the same however the file was named, if it is there.
pub(crate) fn identity(path: &Path) -> Option<PathBuf> {
    find(path)?.canonicalize().ok()
}

/// What a file's asset is called: its name in lower case, without the extension.
pub(crate) fn name(path: &Path) -> String {
    folded(path.file_stem().unwrap_or_default())
}

/// A name in lower case, with its accents composed.
pub(crate) fn folded(name: &OsStr) -> String {
    name.to_string_lossy().nfc().flat_map(char::to_lowercase).collect()
}

/// Whether the file's extension is one of these, in any letter case.
pub(crate) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|it| extensions.iter().any(|known| it.eq_ignore_ascii_case(known)))
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    let refuse = |problem: String, remedy| Diagnostic::new(problem, remedy).in_file(path);
    let unreadable = |error| refuse(format!("cannot read it: {error}"), "check its permissions");
    let Some(found) = find(path) else { return Err(missing(path)) };
    let about = fs::metadata(&found).map_err(unreadable)?;
    if !about.is_file() {
        return Err(refuse("it is not an ordinary file".into(), "correct the path"));
    }
    limits::FILE_BYTES.check(about.len()).map_err(|error| error.in_file(path))?;
    fs::read(found).map_err(unreadable)
}

fn missing(path: &Path) -> Diagnostic {
    let sources = ["aseprite", "ase"].into_iter().filter(|_| has_extension(path, IMAGES));
    let source = sources.filter_map(|it| find(&path.with_extension(it))).find(|it| it.is_file());
    let remedy = match source.as_deref().and_then(Path::file_name) {
        Some(name) => format!(
            "`{}` lies beside it: export the image from that, or name that file in its place",
            name.display()
        ),
        None if path.to_string_lossy().contains(char::REPLACEMENT_CHARACTER) => {
            "a letter of its name is not UTF-8: save the file that names it as UTF-8".into()
        }
        None => "put it there, or correct the path".into(),
    };
    Diagnostic::new("there is no such file", remedy).in_file(path)
}

/// The text of the file at `path`, and a warning if some of it was lost.
pub(crate) fn text(path: &Path, bytes: &[u8]) -> Result<(String, Option<Diagnostic>), Diagnostic> {
    let Decoded { text, is_lossy } = decode_text(bytes)
        .map_err(|NotText| Diagnostic::new(NotText::PROBLEM, NotText::REMEDY).in_file(path))?;
    let warning = is_lossy.then(|| {
        let line =
            text.lines().take_while(|it| !it.contains(char::REPLACEMENT_CHARACTER)).count() + 1;
        Diagnostic::new(
            "a letter here is not UTF-8, and is read as \u{FFFD}",
            "save the file as UTF-8",
        )
        .at(format!("line {line}"))
        .in_file(path)
    });
    Ok((text, warning))
}

/// Reads JSON that an editor wrote.
pub(crate) fn parse_json<T: serde::de::DeserializeOwned>(
    text: &str,
    editor: &str,
) -> Result<T, Diagnostic> {
    serde_json::from_str(text).map_err(|error| {
        let message = error.to_string();
        let reason = message.rsplit_once(" at line").map_or(&*message, |(reason, _)| reason);
        Diagnostic::new(
            format!("this is not what {editor} writes: {reason:.200}"),
            format!("save it again from {editor}"),
        )
        .at(format!("line {}", error.line().max(1)))
    })
}

/// Reads TOML whose `format` must be 1.
pub(crate) fn parse_toml<T: serde::de::DeserializeOwned>(text: &str) -> Result<T, Diagnostic> {
    parse_toml_up_to(1, text)
}

/// Reads TOML whose `format` is from 1 to `newest`.
pub(crate) fn parse_toml_up_to<T: serde::de::DeserializeOwned>(
    newest: u32,
    text: &str,
) -> Result<T, Diagnostic> {
    #[derive(serde::Deserialize)]
    struct Versioned {
        format: Option<i64>,
    }

    limits::TOML_BYTES.check(text.len() as u64)?;
    let explain = |error: toml::de::Error| {
        let fault = Diagnostic::new(error.message().trim_end(), "correct that line");
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        fault.at(format!("line {}", before.matches('\n').count() + 1))
    };
    match toml::from_str::<Versioned>(text).map_err(explain)?.format {
        Some(other) if !(1..=newest.into()).contains(&other) => Err(Diagnostic::new(
            format!(
                "it has format {other}, and this version of Destructure reads format {}{newest}",
                if newest > 1 { "1 to " } else { "" }
            ),
            "update Destructure",
        )),
        _ => toml::from_str(text).map_err(explain),
    }
}
