//! The last step: gathers what every file gave into one pack.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use destructure_engine::assets::{AffineId, AssetId, DataId, LevelId, MusicId, PictureId};
use destructure_format::{NameTaken, PackWriter, to_bytes, word};

use super::{Asset, Build, Start, Steps, constants};
use crate::effect::Effect;
use crate::importer::Imported;
use crate::picture::image;
use crate::sheet::Details;
use crate::spelling::listed;
use crate::sprite::{self, Sheet};
use crate::{Diagnostic, Project, Record, files, limits};

#[derive(Default)]
pub(super) struct Linker {
    build: Build,
    pack: PackWriter,
    /// The file that each record came from, by key.
    sources: HashMap<u32, PathBuf>,
    sheets: Vec<Sheet>,
    details: BTreeMap<String, Details>,
    effects: Vec<Effect>,
    skipped_levels: Vec<String>,
}

impl Linker {
    pub fn warn(&mut self, warnings: impl IntoIterator<Item = Diagnostic>) {
        self.build.warnings.extend(warnings);
    }

    pub fn add(
        &mut self,
        file: &Path,
        mut imported: Imported,
        without_levels: bool,
    ) -> Result<(), Diagnostic> {
        if without_levels {
            imported.levels.clear();
            imported.records.retain(|it| ![LevelId::KIND, PictureId::KIND].contains(&&*it.kind));
        }
        for sheet in imported.sheets {
            if self.sheets.iter().any(|other| other.name == sheet.name) {
                let problem = format!("another file also gives a sprite called `{}`", sheet.name);
                return Err(Diagnostic::new(problem, "rename or remove one of them").in_file(file));
            }
            self.sheets.push(sheet);
        }
        self.details.extend(imported.details);
        self.effects.extend(imported.effects);
        let inputs = imported.inputs.into_keys().map(PathBuf::from);
        self.build.inputs.extend(inputs.map(|path| files::find(&path).unwrap_or(path)));
        self.build.levels.extend(imported.levels);
        for (kind, name) in imported.constants {
            let constant = Asset { kind, name, bytes: 0 };
            if !self.build.assets.contains(&constant) {
                self.build.assets.push(constant);
            }
        }
        self.skipped_levels.extend(imported.skipped_levels);
        self.warn(imported.warnings);
        imported.records.into_iter().try_for_each(|record| self.add_record(file, record))
    }

    fn add_record(&mut self, file: &Path, record: Record) -> Result<(), Diagnostic> {
        let Record { key, kind, name, bytes } = record;
        let size = bytes.len();
        // A picture often lies beside the file that it was exported from.
        let is_alike = |it: &Asset| it.kind == kind && constants::are_alike(&kind, &it.name, &name);
        if [image::KIND, AffineId::KIND].contains(&&*kind)
            && (self.sources.contains_key(&key) || self.build.assets.iter().any(is_alike))
        {
            let problem = "an earlier picture has a name like this one's, so it is left out";
            self.warn([Diagnostic::new(problem, "rename one of them to have both").in_file(file)]);
            return Ok(());
        }
        if let Err(NameTaken(other)) = self.pack.add_by_key(key, &name, bytes) {
            let source = self.sources[&key].display();
            let problem = format!("the {kind} `{name}` has the same id as `{other}` of {source}");
            return Err(Diagnostic::new(problem, "rename one of them").in_file(file));
        }
        self.sources.insert(key, file.to_owned());
        self.build.assets.push(Asset { kind, name, bytes: size });
        Ok(())
    }

    /// Whether the assets so far, some of them tunes, leave too little of a cartridge for the sprites.
    pub fn is_crowded_by_music(&self) -> bool {
        let bytes: usize = self.build.assets.iter().map(|asset| asset.bytes).sum();
        bytes as u64 > limits::PACK_BYTES.most - (1 << 20) && self.tunes().next().is_some()
    }

    fn tunes(&self) -> impl Iterator<Item = &str> {
        self.build.assets.iter().filter(|it| it.kind == MusicId::KIND).map(|it| &*it.name)
    }

    pub fn finish(
        mut self,
        project: &Project,
        start: &Start,
        steps: &Steps<'_>,
    ) -> Result<Build, Diagnostic> {
        let assets = project.assets().unwrap_or(project.root());
        let given = if let Start::File { path, .. } = start { path } else { project.root() };
        self.add_sprites(assets, steps)?;
        let unused = Vec::from_iter(project.tunes.unused(&Vec::from_iter(self.tunes())));
        self.warn(unused.into_iter().map(|it| it.in_file(project.root().join(Project::FILE))));

        self.build.start = self.first_level(start).map_err(|error| error.in_file(given))?;
        if let Some(level) = &self.build.start {
            let record = Record::new::<DataId>("start", to_bytes(&LevelId::named(level)));
            self.add_record(given, record)?;
            // It is no asset of the game's: constants must not depend on where play starts.
            self.build.assets.pop();
        }
        if !matches!(start, Start::File { .. }) {
            constants::check(&self.build.assets).map_err(|error| error.in_file(assets))?;
        }

        self.build.inputs.push(project.root().join(Project::FILE));
        self.close(given)
    }

    /// Writes the pack. An error names `given`.
    pub fn close(mut self, given: &Path) -> Result<Build, Diagnostic> {
        self.build.pack = self.pack.finish();
        limits::PACK_BYTES.check(self.build.pack.len() as u64).map_err(|it| it.in_file(given))?;
        self.build.inputs.sort();
        self.build.inputs.dedup();
        Ok(self.build)
    }

    /// Sprites and particles share palettes, so they are one step.
    fn add_sprites(&mut self, folder: &Path, steps: &Steps<'_>) -> Result<(), Diagnostic> {
        if self.sheets.is_empty() && self.effects.is_empty() {
            return Ok(());
        }
        let compile = || {
            let mut warnings = Vec::new();
            let (sheets, details) = (&self.sheets, &self.details);
            Ok((sprite::compile_detailed(sheets, details, &self.effects, &mut warnings)?, warnings))
        };
        let inputs = (&self.sheets, &self.details, &self.effects);
        let compiled = steps.cached("sprites", &folder.to_string_lossy(), &inputs, compile);
        let (records, warnings) = compiled.map_err(|error| error.in_file(folder))?;
        self.warn(warnings.into_iter().map(|warning: Diagnostic| warning.in_file(folder)));
        records.into_iter().try_for_each(|record| self.add_record(folder, record))
    }

    fn first_level(&self, start: &Start) -> Result<Option<String>, Diagnostic> {
        let names = || self.build.levels.iter().map(|level| &level.name);
        let (alike, wanted) = match start {
            Start::PowerOn => return Ok(None),
            Start::Level(name) => (names().find(|it| word(it) == word(name)), Some(name)),
            Start::File { level, .. } => (names().next(), level.as_ref()),
        };
        // `Level_10` and `Level_1_0` are alike.
        let found = wanted.and_then(|name| names().find(|it| it.eq_ignore_ascii_case(name)));
        let found = found.or(alike);
        let known = listed(names().chain(&self.skipped_levels));
        match (found, wanted) {
            (Some(name), _) => Ok(Some(name.clone())),
            (None, Some(name)) if !known.is_empty() => Err(Diagnostic::new(
                format!("there is no level called `{name}`"),
                format!("choose from {known}"),
            )),
            _ => {
                Err(Diagnostic::new("it holds no level", "draw one in Tiled or LDtk, and save it"))
            }
        }
    }
}
