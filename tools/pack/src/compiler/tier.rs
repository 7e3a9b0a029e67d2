//! Tiers of assets.
//!
//! Every tier begins with what a file gives the full one. Only pixels and samples are then put in the
//! place of others, so nothing that a game's state is made from can differ.

use std::fmt;
use std::path::Path;

use destructure_engine::assets::{AffineId, AssetId, MusicId, PictureId, SoundId};

use super::{Job, Overrides};
use crate::files::has_extension;
use crate::importer::{Imported, Settings};
use crate::music::shrink::Source;
use crate::sound::recording;
use crate::steps::Steps;
use crate::{Diagnostic, Sheet, music, picture_file, sound};

/// The kinds of record that only the renderer reads.
const PICTURES: [&str; 3] = [PictureId::KIND, picture_file::KIND, AffineId::KIND];

/// How much room a game's assets are given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tier {
    /// As they were made.
    #[default]
    Full,
    /// With cheaper sound, and the art and sound in the `small` folder.
    Small,
}

impl Tier {
    /// The best first.
    pub const ALL: [Self; 2] = [Self::Full, Self::Small];

    /// What the command and the assets folder call it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Full => "full",
            Self::Small => "small",
        }
    }
}

impl fmt::Display for Tier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Stores the file's tune as notes, if it sounds the same so.
pub(super) fn compact_music(
    job: &Job<'_>,
    imported: &mut Imported,
    steps: &Steps<'_>,
) -> Result<(), Diagnostic> {
    for tune in imported.records.iter_mut().filter(|it| it.kind == MusicId::KIND) {
        let (file, options) = (steps.read(&job.path)?, job.settings.tune);
        let slot = format!("{} (notes)", job.path.display());
        let notes = steps.long("shrinking", &slot, &(&file, options), |report| {
            Ok(music::shrink::compact(&tune.bytes, &file, options, report))
        })?;
        if let Some(notes) = notes {
            tune.bytes = notes;
        }
    }
    Ok(())
}

/// Turns what a file gives the full tier into what it gives the small one.
pub(super) fn make_small(
    job: &Job<'_>,
    imported: &mut Imported,
    overrides: &Overrides,
    steps: &Steps<'_>,
) -> Result<(), Diagnostic> {
    let replacements = &overrides.replacements;
    if imported.records.iter().any(|it| [SoundId::KIND, MusicId::KIND].contains(&&*it.kind)) {
        let file = replacements.of(&job.path);
        shrink_sound(job, imported, file, steps).map_err(|it| it.in_file(file.unwrap_or(&job.path)))
    } else if imported.inputs.keys().any(|input| replacements.of(input.as_ref()).is_some()) {
        redraw(job, imported, overrides, steps)
    } else {
        Ok(())
    }
}

fn shrink_sound(
    job: &Job<'_>,
    imported: &mut Imported,
    replacement: Option<&Path>,
    steps: &Steps<'_>,
) -> Result<(), Diagnostic> {
    let (path, options) = (replacement.unwrap_or(&job.path), job.settings.tune);
    let file = &steps.read(path)?;
    let is_recording = has_extension(path, recording::EXTENSIONS);
    let source = Source { file, is_recording, is_override: replacement.is_some() };
    for record in &mut imported.records {
        let (slot, inputs) = (job.path.to_string_lossy(), (&record.bytes, source, options));
        let (bytes, warnings) = steps.long("shrinking", &slot, &inputs, |report| {
            let (full, mut warnings) = (&record.bytes, Vec::new());
            let bytes = match record.kind == MusicId::KIND {
                true => music::shrink::small(full, source, options, report, &mut warnings)?,
                false => sound::shrink::small(full, replacement.map(|_| &**file), &mut warnings)?,
            };
            Ok((bytes, warnings))
        })?;
        record.bytes = bytes;
        // The original's own have been given.
        let warnings = warnings.into_iter().filter(|_| source.is_override);
        imported.warnings.extend(warnings.map(|it: Diagnostic| it.in_file(path)));
    }
    Ok(())
}

/// Imports the file again with the overrides, and takes only the pictures and the sprites' frames.
fn redraw(
    job: &Job<'_>,
    imported: &mut Imported,
    overrides: &Overrides,
    steps: &Steps<'_>,
) -> Result<(), Diagnostic> {
    let settings = Settings { overrides: Some(&overrides.replacements), ..job.settings.clone() };
    let mut small = Job { path: job.path.clone(), settings, ..*job }.run(steps)?;
    small.warnings.retain(|warning| !imported.warnings.contains(warning));

    for picture in imported.records.iter_mut().filter(|it| PICTURES.contains(&&*it.kind)) {
        match small.records.iter().position(|it| it.key == picture.key) {
            Some(at) => *picture = small.records.swap_remove(at),
            // An image that cannot be shown is only a warning to its importer.
            None => small.warnings.pop().map_or(Ok(()), Err)?,
        }
    }
    for (level, small) in imported.levels.iter_mut().zip(small.levels) {
        *level = small;
    }
    let shape = |it: &Sheet| Vec::from_iter(it.frames.iter().map(|it| [it.width, it.height]));
    for (sheet, small) in imported.sheets.iter_mut().zip(small.sheets) {
        // Even one that is too large for a surface shares its palettes with those that are not.
        if overrides.has_surfaces {
            let problem = "this sprite is kept as it is in the small tier, as the game's code has a \
                           `Surface`, which can take its pixels into the state";
            let remedy = "remove its override; tilesets, pictures and sound can still have one";
            imported.warnings.push(Diagnostic::new(problem, remedy).in_file(&job.path));
        } else if shape(sheet) == shape(&small) {
            sheet.frames = small.frames;
        }
    }
    imported.warnings.extend(small.warnings);
    Ok(())
}
