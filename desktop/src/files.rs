//! Writes files whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// A file being written beside its place. Unless it is kept, what is in that place stays as it was.
///
/// Its errors name the file and say what to do.
pub struct Draft {
    file: BufWriter<File>,
    path: PathBuf,
    /// Where it is meanwhile, and where it goes. A pipe or a device is written directly.
    rename: Option<(TempPath, PathBuf)>,
}

impl Draft {
    /// Starts the file.
    pub fn new(path: &Path) -> io::Result<Self> {
        Self::open(path).map_err(|error| explain(path, error))
    }

    fn open(path: &Path) -> io::Result<Self> {
        let old = fs::metadata(path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            let file = BufWriter::new(File::options().write(true).open(path)?);
            return Ok(Self { file, path: path.into(), rename: None });
        }
        // Through a link, so that the link survives.
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = target.parent().unwrap_or(&target);
        folder.metadata()?;
        // `make_in`, because a temporary file's own permissions would shut others out.
        let (file, draft) =
            tempfile::Builder::new().make_in(folder, |it| File::create_new(it))?.into_parts();
        if let Some(old) = old {
            file.set_permissions(old.permissions())?;
        }
        Ok(Self { file: BufWriter::new(file), path: path.into(), rename: Some((draft, target)) })
    }

    /// Puts it in its place.
    pub fn keep(mut self) -> io::Result<()> {
        self.flush()?;
        let Some((draft, target)) = self.rename else { return Ok(()) };
        // Or a power cut could leave the new name on an empty file.
        self.file.get_ref().sync_all().map_err(|error| explain(&self.path, error))?;
        drop(self.file);
        draft.persist(target).map_err(|failure| explain(&self.path, failure.error))
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).map_err(|error| explain(&self.path, error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush().map_err(|error| explain(&self.path, error))
    }
}

/// Writes a whole file through a [`Draft`].
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut draft = Draft::new(path)?;
    draft.write_all(bytes)?;
    draft.keep()
}

fn explain(path: &Path, error: io::Error) -> io::Error {
    let remedy = match error.kind() {
        io::ErrorKind::NotFound => "make its folder first",
        io::ErrorKind::IsADirectory => "give the name of a file, not of a folder",
        io::ErrorKind::StorageFull => "free some space",
        _ => "choose a place that you can write to",
    };
    io::Error::new(
        error.kind(),
        format!("{}: cannot write it: {error}\n  help: {remedy}", path.display()),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_draft_changes_nothing_until_it_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.gba");
        write(&path, b"old").unwrap();
        Draft::new(&path).unwrap().write_all(b"half").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        write(&path, b"new").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
    }

    #[test]
    fn an_error_names_the_file_and_the_remedy() {
        let message = write(Path::new("no such folder/a.gba"), b"").unwrap_err().to_string();
        assert!(message.starts_with("no such folder/a.gba: cannot write it"), "{message}");
        assert!(message.ends_with("make its folder first"), "{message}");
    }
}
