use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use clap_complete::{Generator, Shell};
use destructure_desktop::platform::files::Draft;
use flate2::Compression;
use flate2::write::GzEncoder;

use super::{completions, say};
use crate::engine::source;

/// Archive this program with its manual, licences and completions, for `./dev dist`
#[derive(Args)]
pub struct Dist {
    /// Where to put the archive
    folder: PathBuf,
}

impl Dist {
    pub fn run(self) -> Result<()> {
        let name = format!("destructure-{}-{ARCH}-{OS}", env!("CARGO_PKG_VERSION"));
        std::fs::create_dir_all(&self.folder).with_context(|| self.folder.display().to_string())?;
        let path = self.folder.join(format!("{name}.tar.gz"));
        let mut archive =
            tar::Builder::new(GzEncoder::new(Draft::new(&path)?, Compression::default()));
        let mut add = |file: &Path, mode, bytes: &[u8]| {
            let mut header = tar::Header::new_gnu();
            header.set_size(bytes.len() as u64);
            header.set_mode(mode);
            header.set_mtime(tar::DETERMINISTIC_TIMESTAMP);
            archive.append_data(&mut header, Path::new(&name).join(file), bytes)
        };

        let program = std::fs::read(std::env::current_exe()?)?;
        add(format!("destructure{EXE_SUFFIX}").as_ref(), 0o755, &program)?;
        for file in ["LICENSE-APACHE", "LICENSE-MIT", "README.md"] {
            add(file.as_ref(), 0o644, &source::file(file)?)?;
        }
        for folder in ["docs", "examples"] {
            for (file, bytes) in source::files_in(folder)? {
                add(&Path::new(folder).join(file), 0o644, &bytes)?;
            }
        }
        for &shell in Shell::value_variants() {
            let file = Path::new("completions").join(shell.file_name("destructure"));
            add(&file, 0o644, &completions::script(shell))?;
        }
        archive.into_inner()?.finish()?.keep()?;
        say!("{}", path.display());
        Ok(())
    }
}
