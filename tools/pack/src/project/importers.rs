//! The importers that a project lists.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use toml::Spanned;

use crate::Diagnostic;

/// The seconds that an importer has for a file, unless its entry says.
const TIMEOUT: u64 = 10;
const LONGEST_TIMEOUT: u64 = 3_600;
const LONGEST_NAME: usize = 64;

/// An `[importers]` table.
pub(super) type Written = BTreeMap<Spanned<String>, Entry>;

/// Without its own two keys, it is a dependency as Cargo has them.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "a table with `importer`, and `path`, `git` or `version`")]
pub(crate) struct Entry {
    #[serde(skip_serializing)]
    importer: Option<Spanned<String>>,
    #[serde(skip_serializing)]
    timeout: Option<Spanned<i64>>,
    path: Option<String>,
    version: Option<String>,
    registry: Option<String>,
    git: Option<String>,
    branch: Option<String>,
    tag: Option<String>,
    rev: Option<String>,
    package: Option<String>,
    features: Option<Vec<String>>,
}

/// One of a project's importers.
#[derive(Clone, Debug)]
pub(crate) struct Listed {
    /// It is safe as the name of a folder.
    pub name: String,
    /// A path within its crate, perhaps with `()` after it. It is safe as Rust source.
    pub expression: String,
    /// Its crate's folder, if it has a `path`.
    pub folder: Option<PathBuf>,
    pub timeout: Duration,
    pub entry: Entry,
    manifest: PathBuf,
    line: usize,
}

impl Listed {
    /// An error that points at its entry in the project file.
    pub fn fault(&self, problem: &str, remedy: impl Into<String>) -> Diagnostic {
        let problem = format!("the importer `{}` {problem}", self.name);
        Diagnostic::new(problem, remedy).at(format!("line {}", self.line)).in_file(&self.manifest)
    }
}

/// In the order in which `text`, the file at `manifest`, has them.
pub(super) fn read(
    written: Written,
    text: &str,
    manifest: &Path,
) -> Result<Vec<Listed>, Diagnostic> {
    let mut written = Vec::from_iter(written);
    written.sort_by_key(|(name, _)| name.span().start);
    let mut all = Vec::<Listed>::new();
    for (name, entry) in written {
        let listed = read_one(name, entry, text, manifest)?;
        // Some systems would give them one folder.
        if all.iter().any(|other| other.name.eq_ignore_ascii_case(&listed.name)) {
            return Err(listed.fault("is listed twice", "rename or remove one of them"));
        }
        all.push(listed);
    }
    Ok(all)
}

fn read_one(
    name: Spanned<String>,
    entry: Entry,
    text: &str,
    manifest: &Path,
) -> Result<Listed, Diagnostic> {
    let line_of = |offset| text.bytes().take(offset).filter(|&it| it == b'\n').count() + 1;
    let (start, name) = (name.span().start, name.into_inner());
    let refuse = |offset, problem: &str, remedy: &str| {
        let problem = format!("the importer `{name:.LONGEST_NAME$}` {problem}");
        Err(Diagnostic::new(problem, remedy).at(format!("line {}", line_of(offset))))
    };

    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
    if !(1..=LONGEST_NAME).contains(&name.len()) || !name.chars().all(is_plain) {
        let remedy = format!("use up to {LONGEST_NAME} of a to z, digits, `-` and `_`");
        return refuse(start, "has a name that no crate can have", &remedy);
    }
    match (&entry.path, &entry.git, &entry.version) {
        (None, None, None) => {
            let remedy = format!("add `path = \"importers/{name}\"`, or its `git` or `version`");
            return refuse(start, "does not say where its crate is", &remedy);
        }
        (Some(_), Some(_), _) => return refuse(start, "has both `path` and `git`", "remove one"),
        _ => {}
    }
    let Some(expression) = &entry.importer else {
        let remedy = "add the name of what implements `Importer`, as in `importer = \"MyFormat\"`";
        return refuse(start, "does not say what to take from its crate", remedy);
    };
    if !is_path_or_call(expression.get_ref().trim()) {
        let remedy = "give a unit struct or a constant, as in \"MyFormat\", or a call with no \
                      arguments, as in \"MyFormat::new()\"";
        return refuse(expression.span().start, "has an `importer` that is no Rust name", remedy);
    }
    let seconds = entry.timeout.as_ref().map_or(TIMEOUT, |it| (*it.get_ref()).max(0) as u64);
    if let Some(timeout) = &entry.timeout
        && !(1..=LONGEST_TIMEOUT).contains(&seconds)
    {
        let remedy = format!("give from 1 to {LONGEST_TIMEOUT} seconds");
        return refuse(timeout.span().start, "has a `timeout` that is out of range", &remedy);
    }

    Ok(Listed {
        expression: expression.get_ref().trim().to_owned(),
        folder: entry.path.as_ref().map(|path| manifest.with_file_name(path.replace('\\', "/"))),
        timeout: Duration::from_secs(seconds),
        manifest: manifest.to_owned(),
        line: line_of(start),
        name,
        entry,
    })
}

fn is_path_or_call(text: &str) -> bool {
    text.strip_suffix("()").unwrap_or(text).split("::").all(|name| {
        name.starts_with(|first| first == '_' || unicode_ident::is_xid_start(first))
            && name.chars().all(unicode_ident::is_xid_continue)
    })
}
