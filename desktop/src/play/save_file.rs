//! A `.sav` file: an image of a cartridge's save memory, as mGBA and flash carts keep it.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use destructure_console::SaveOutput;
use destructure_engine::platform::SaveAccess;
use destructure_engine::save::Save;
use destructure_save::image;

use crate::files;

/// A game's save file, which need not exist until the game saves.
pub struct SaveFile {
    path: PathBuf,
    image: Vec<u8>,
    /// The save that was opened. The first write backs the file up, unless it continues this save.
    original: Option<Save>,
    has_warned: bool,
}

/// The most save memory that any cartridge has, and a little for what emulators add.
const LARGEST_FILE: u64 = 129 * 1024;

/// Where saves are kept unless `--save` says otherwise. `destructure emu` puts its ROMs here too,
/// so mGBA and the desktop share them.
pub fn saves_folder() -> PathBuf {
    dirs::data_dir().unwrap_or_default().join("destructure").join("roms")
}

/// The save of an exported game. It is named by the title, as a player may rename the program.
pub fn for_title(title: &str) -> PathBuf {
    saves_folder().join(title.replace(|it: char| !it.is_alphanumeric(), "-") + ".sav")
}

impl SaveFile {
    /// Opens it, and gives the save that it holds.
    pub fn open(path: &Path) -> Result<(Self, Save)> {
        let refuse =
            |problem| anyhow!("{}: {problem}\n  help: give --save another file", path.display());
        let mut image = Vec::new();
        match File::open(path).and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut image))
        {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                return Err(refuse(format!("cannot read it: {error}")));
            }
            _ => ensure!(
                image.len() as u64 <= LARGEST_FILE,
                refuse("it is too large to be a save".into())
            ),
        }
        let save = image::read(&image);
        if save.bytes() == Save::JUNK {
            eprintln!(
                "warning: {}: it holds no save, so the game starts afresh\n  \
                 help: when the game saves, the file will be kept with `.bak` added to its name",
                path.display()
            );
        }
        Ok((
            Self { path: path.into(), image, original: Some(save.clone()), has_warned: false },
            save,
        ))
    }

    fn write(&mut self, save: &Save) -> io::Result<()> {
        self.path.parent().map(fs::create_dir_all);
        if self.original.as_ref().is_some_and(|original| !save.continues(original)) {
            files::write(&self.backup_path(), &self.image)?;
        }
        self.original = None;
        self.image = image::write(&self.image, save);
        files::write(&self.path, &self.image)
    }

    fn backup_path(&self) -> PathBuf {
        let mut path = self.path.clone();
        while path.exists() && path.add_extension("bak") {}
        path
    }
}

impl SaveOutput for SaveFile {
    /// A failure is a warning, as the game is still worth playing.
    fn keep(&mut self, save: &Save) {
        if save.has_changed()
            && let Err(error) = self.write(save)
            && !std::mem::replace(&mut self.has_warned, true)
        {
            eprintln!("warning: the game was not saved: {error}");
        }
    }
}

#[cfg(test)]
mod tests {
    use destructure_engine::prelude::*;

    use super::*;

    #[derive(Debug, PartialEq, State)]
    struct Score<const VERSION: u16>(u8);

    impl<const VERSION: u16> SaveData for Score<VERSION> {
        const GAME: &str = "Test";
        const VERSION: u16 = VERSION;
    }

    fn play(path: &Path, change: impl FnOnce(&mut Save)) {
        let (mut file, mut save) = SaveFile::open(path).unwrap();
        change(&mut save);
        file.keep(&save);
    }

    #[test]
    fn there_is_no_file_until_the_game_saves_and_the_next_run_reads_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("saves/game.sav");
        play(&path, |_| {});
        assert!(!path.exists());
        play(&path, |save| save.store(&Score::<1>(7)).unwrap());
        play(&path, |save| save.store(&Score::<1>(8)).unwrap());
        assert_eq!(SaveFile::open(&path).unwrap().1.load(), Ok(Score::<1>(8)));
        assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
    }

    #[test]
    fn junk_and_another_versions_save_are_copied_before_they_are_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let named = |name| folder.path().join(name);
        fs::write(named("a.sav"), "my novel").unwrap();
        play(&named("a.sav"), |save| save.store(&Score::<2>(7)).unwrap());
        play(&named("a.sav"), Save::erase);
        assert_eq!(fs::read(named("a.sav.bak")).unwrap(), b"my novel");
        assert_eq!(SaveFile::open(&named("a.sav.bak.bak")).unwrap().1.load(), Ok(Score::<2>(7)));
    }

    #[test]
    fn any_title_names_a_file_in_the_folder() {
        assert_eq!(for_title("Île 1.5/../x"), saves_folder().join("Île-1-5----x.sav"));
    }

    #[test]
    fn what_cannot_be_a_save_is_refused() {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, vec![1; 1 << 20]).unwrap();
        let complaint = |path| SaveFile::open(path).err().unwrap().to_string();
        assert!(complaint(file.path()).contains("too large to be a save"));
        assert!(complaint(file.path().parent().unwrap()).contains("cannot read it"));
    }
}
