//! Keeps what lies outside the shared folder from a guest's eyes.
//!
//! A level may name any file as its tileset, and a guest sees the picture and the errors.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use destructure_share::AssetPath;

use crate::notices::Fault;

pub struct Boundary {
    pub root: PathBuf,
    /// The assets outside it that the game read before any guest had a say.
    pub outside: BTreeSet<PathBuf>,
}

impl Boundary {
    pub fn new(root: PathBuf, inputs: &[PathBuf]) -> Self {
        let outside = BTreeSet::from_iter(outside(&root, inputs));
        Self { root, outside }
    }

    /// Refuses a build that has come to read another file from outside.
    pub fn check(&self, inputs: &[PathBuf]) -> Result<()> {
        if let Some(file) = outside(&self.root, inputs).find(|it| !self.outside.contains(it)) {
            bail!(
                "{}: an asset now refers to this file, which is outside the shared folder\n  \
                 help: move it into {}, or start the workbench again if you meant to show it",
                file.display(),
                self.root.display()
            );
        }
        Ok(())
    }

    /// As much of a fault's message as a guest may read. A compiler quotes code, and a parser its file.
    pub fn redact(&self, fault: Fault, message: &str) -> String {
        let headline = message.lines().next().unwrap_or_default();
        let is_foreign = |part: &str| {
            Path::new(part).exists() && AssetPath::within(&self.root, part.as_ref()).is_none()
        };
        let is_help = |line: &&str| line.starts_with("  help: ");
        match fault {
            Fault::Code => "The host's window has the details.".into(),
            Fault::Assets if headline.split(": ").any(is_foreign) => {
                "It concerns a file outside the shared folder. The host's window has the details."
                    .into()
            }
            Fault::Assets => {
                let help = message.lines().nth(1).filter(is_help);
                Vec::from_iter([headline].into_iter().chain(help)).join("\n")
            }
            _ => message.into(),
        }
    }
}

fn outside(root: &Path, inputs: &[PathBuf]) -> impl Iterator<Item = PathBuf> {
    let files = inputs.iter().filter(|it| it.is_file()).filter_map(|it| it.canonicalize().ok());
    files.filter(move |it| AssetPath::within(root, it).is_none())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_new_reference_out_of_the_folder_is_refused_and_no_error_quotes_what_lies_there() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("assets")).unwrap();
        let [level, known, secret] =
            ["assets/a.tmx", "tiles.png", "assets/../secret.rs"].map(|it| {
                fs::write(folder.path().join(it), "").unwrap();
                folder.path().join(it)
            });
        let boundary = Boundary::new(folder.path().join("assets"), std::slice::from_ref(&known));
        assert!(boundary.check(&[level.clone(), known]).is_ok());
        let refusal = boundary.check(std::slice::from_ref(&secret)).unwrap_err().to_string();
        assert!(refusal.contains("secret.rs: an asset now refers to this file"));

        let own = format!("{}: line 1: a typo\n  help: mend it", level.display());
        assert_eq!(boundary.redact(Fault::Assets, &own), own);
        let quoting = format!("{}: {}: not a number: hunter2", level.display(), secret.display());
        for (fault, message) in [(Fault::Assets, &*quoting), (Fault::Code, "let hunter2")] {
            assert!(!boundary.redact(fault, message).contains("hunter2"));
        }
    }
}
