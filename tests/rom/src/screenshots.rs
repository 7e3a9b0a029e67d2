//! Pictures from a probe's run, which show whether two engines drew the same scene.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use destructure_emulator::Console;
use image::{Rgb, RgbImage};

use crate::checkout;

/// The screenshots that a probe asked for, by name.
pub struct Screenshots {
    folder: PathBuf,
    images: BTreeMap<String, RgbImage>,
}

impl Screenshots {
    pub(crate) fn new(probe: &str) -> Self {
        Self { folder: checkout("target/screenshots").join(probe), images: BTreeMap::new() }
    }

    pub(crate) fn take(&mut self, name: &str, console: &Console) {
        let mut pixels = vec![0; 240 * 160];
        console.copy_pixels(&mut pixels);
        let image = RgbImage::from_fn(240, 160, |x, y| {
            let [_, rgb @ ..] = pixels[(240 * y + x) as usize].to_be_bytes();
            Rgb(rgb)
        });
        self.images.insert(name.into(), image);
    }

    /// Adds those of another run.
    pub fn extend(&mut self, other: Self) {
        self.images.extend(other.images);
    }

    /// Fails unless two are equal in every pixel, and not blank. Leaves both in `target/screenshots`.
    pub fn ensure_same(&self, one: &str, other: &str) -> Result<()> {
        let (first, second) = (self.save(one)?, self.save(other)?);
        let help = format!("help: see {}", self.folder.display());
        let differing = first.pixels().zip(second.pixels()).filter(|(a, b)| a != b).count();
        ensure!(differing == 0, "`{one}` and `{other}` differ in {differing} pixels\n  {help}");
        ensure!(first.pixels().any(|&it| it != first[(0, 0)]), "`{one}` is blank\n  {help}");
        Ok(())
    }

    fn save(&self, name: &str) -> Result<&RgbImage> {
        let image = self.images.get(name).with_context(|| format!("no screenshot is `{name}`"))?;
        fs::create_dir_all(&self.folder)?;
        image.save(self.folder.join(format!("{name}.png")))?;
        Ok(image)
    }
}
