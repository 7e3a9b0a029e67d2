//! What lies where in an assets folder, and which importer reads it.

use std::fs;
use std::path::{Path, PathBuf};

use destructure_engine::assets::TuningId;
use destructure_format::word;

use crate::effect::Effect;
use crate::files::{self, has_extension};
use crate::picture_file::Pictures;
use crate::sound::recording;
use crate::story::Stories;
use crate::{
    Diagnostic, Import, Importer, Record, font, ldtk, limits, music, sound, sprite_file, tiled,
    tuning, values,
};

/// One of our own formats.
pub(super) struct BuiltIn {
    /// The folder that its files lie in. Levels have none.
    folder: Option<&'static str>,
    extensions: &'static [&'static str],
    import: fn(&mut Import<'_>) -> Result<(), Diagnostic>,
}

pub(super) const TUNES: BuiltIn =
    BuiltIn { folder: Some("music"), extensions: music::EXTENSIONS, import: music::import };

static BUILT_IN: &[BuiltIn] = &[
    BuiltIn { folder: None, extensions: tiled::EXTENSIONS, import: tiled::import },
    BuiltIn { folder: None, extensions: &["ldtk"], import: ldtk::import },
    BuiltIn { folder: Some("sprites"), extensions: files::IMAGES, import: sprite_file::import },
    BuiltIn { folder: Some("fonts"), extensions: files::IMAGES, import: font::import },
    BuiltIn { folder: Some("fonts"), extensions: font::TYPEFACES, import: font::import },
    BuiltIn { folder: Some("effects"), extensions: &["toml"], import: import_effect },
    BuiltIn { folder: Some("sounds"), extensions: recording::EXTENSIONS, import: sound::import },
    TUNES,
    BuiltIn { folder: Some("tuning"), extensions: &["toml"], import: import_tuning },
    BuiltIn { folder: Some("values"), extensions: &["toml"], import: values::import },
];

fn import_effect(import: &mut Import<'_>) -> Result<(), Diagnostic> {
    let mut effect = Effect::parse(&import.name(), &import.text(import.path())?)?;
    effect.file = Some(import.path().to_owned());
    import.add_effect(effect);
    Ok(())
}

fn import_tuning(import: &mut Import<'_>) -> Result<(), Diagnostic> {
    let record = tuning::compile(&import.text(import.path())?)?;
    import.add_record(Record::new::<TuningId>(&import.name(), record));
    Ok(())
}

impl Importer for BuiltIn {
    fn accepts(&self, file: &Path) -> bool {
        folder_of(file) == self.folder && has_extension(file, self.extensions)
    }

    fn import(&self, import: &mut Import<'_>) -> Result<(), Diagnostic> {
        (self.import)(import)
    }
}

pub(super) fn importer_for(file: &Path) -> Option<&'static dyn Importer> {
    let built_in = BUILT_IN.iter().find(|format| format.accepts(file)).map(|format| format as _);
    built_in.or([&Pictures as &dyn Importer, &Stories].into_iter().find(|it| it.accepts(file)))
}

/// The folder for one kind of asset that the file lies in, if any.
pub(super) fn folder_of(file: &Path) -> Option<&'static str> {
    let top = file.parent()?.iter().next()?;
    BUILT_IN.iter().filter_map(|format| format.folder).find(|name| top.eq_ignore_ascii_case(name))
}

fn extensions_in(folder: &str) -> impl Iterator<Item = &'static str> {
    let formats = BUILT_IN.iter().filter(move |format| format.folder == Some(folder));
    formats.flat_map(|format| format.extensions).copied()
}

/// Whether it is a TTF, OTF or BDF file among the fonts.
pub(super) fn is_typeface(file: &Path) -> bool {
    folder_of(file) == Some("fonts") && has_extension(file, font::TYPEFACES)
}

/// A warning for a typeface, a sound or a tune that gives way to another of its name. The formats come
/// in the order of [`BUILT_IN`]: an image, for one, is often drawn from the typeface beside it.
pub(super) fn superseded(file: &Path, all: &[PathBuf]) -> Option<Diagnostic> {
    let folder = folder_of(file)?;
    let kind = match folder {
        "fonts" if is_typeface(file) => "font",
        "sounds" => "sound",
        "music" => "tune",
        _ => return None,
    };
    let rank = |it: &Path| {
        let place = extensions_in(folder).position(|extension| has_extension(it, &[extension]));
        Some((place.filter(|_| folder_of(it) == Some(folder))?, files::folded(it.as_os_str())))
    };
    let name = |it: &Path| word(&files::name(it));
    let own = rank(file)?;
    let alike = all.iter().filter(|it| name(it) == name(file));
    let (_, first) = alike.filter_map(|it| Some((rank(it)?, it))).min().filter(|it| it.0 < own)?;
    let problem = format!("{} gives the {kind} of this name, so this is left out", first.display());
    Some(Diagnostic::new(problem, "rename one of them to have both, or move this one away"))
}

/// A warning for a file that no importer took, if it lies where the user expects one to.
pub(super) fn left_out(file: &Path) -> Option<Diagnostic> {
    let folder = folder_of(file).filter(|_| !has_extension(file, &["toml", "md", "txt"]))?;
    let extensions = Vec::from_iter(extensions_in(folder));
    let remedy = format!("`{folder}` takes {} files", extensions.join(", "));
    Some(Diagnostic::new("no importer reads this file, so it is left out", remedy))
}

/// Every file under `root`, relative to it, in an order that is the same on every machine.
pub(super) fn list(root: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    let mut found = Vec::new();
    let mut folders = vec![PathBuf::new()];
    while let Some(folder) = folders.pop() {
        let whole = root.join(&folder);
        limits::NESTING.check(folder.iter().count() as u64).map_err(|it| it.in_file(&whole))?;
        let entries = fs::read_dir(&whole).map_err(|error| {
            let remedy = "create the folder, or correct `assets` in Destructure.toml";
            Diagnostic::new(format!("cannot list the assets: {error}"), remedy).in_file(&whole)
        })?;
        for entry in entries.flatten() {
            let name = files::folded(&entry.file_name());
            // LDtk keeps old copies of a project in `backups`, and Cargo builds in `target`.
            if name.starts_with('.') || ["backups", "target"].contains(&name.as_str()) {
                continue;
            }
            let list = if entry.path().is_dir() { &mut folders } else { &mut found };
            list.push(folder.join(entry.file_name()));
        }
    }
    found.sort_by_cached_key(|path| {
        (path.iter().map(files::folded).collect::<Vec<_>>(), path.clone())
    });
    Ok(found)
}
