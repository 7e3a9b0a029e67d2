//! The last step: gathers what every file gave into one pack.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use destructure_engine::assets::{AffineId, AssetId, DataId, LevelId, MusicId, PictureId};
use destructure_engine::platform::records::{OBJECTS_KEY, WORLDS_KEY};
use destructure_format::{NameTaken, PackWriter, to_bytes, word};

use super::levels::Levels;
use super::{Build, Start, constants, overrides};
use crate::effect::Effect;
use crate::importer::{BARE_LEVEL, Imported};
use crate::sheet::{Details, Load, Sheet};
use crate::spelling::listed;
use crate::steps::Steps;
use crate::world::World;
use crate::{Asset, Diagnostic, Project, Record, files, limits, picture_file, sprite, story};

#[derive(Default)]
pub(super) struct Linker {
    build: Build,
    pack: PackWriter,
    /// The file that each record came from, by key.
    sources: HashMap<u32, PathBuf>,
    sheets: Vec<Sheet>,
    details: BTreeMap<String, Details>,
    sprite_load: Load,
    effects: Vec<Effect>,
    levels: Levels,
    story: story::Sources,
    skipped_levels: Vec<String>,
    /// How much smaller the records are than those of the usual build.
    pub saved_bytes: i64,
}

impl Linker {
    pub fn warn(&mut self, warnings: impl IntoIterator<Item = Diagnostic>) {
        self.build.warnings.extend(warnings);
    }

    /// Counts a file among the inputs, whether or not it is there.
    pub fn watch(&mut self, path: &Path) {
        self.build.inputs.push(files::find(path).unwrap_or_else(|| path.to_owned()));
    }

    /// The files that have been read or looked for.
    pub fn inputs(&self) -> &[PathBuf] {
        &self.build.inputs
    }

    pub fn add_world(&mut self, file: &Path, world: World) {
        self.levels.add_world(file, world);
    }

    /// Notes a level that was not asked for.
    pub fn skip(&mut self, level: String) {
        self.skipped_levels.push(level);
    }

    pub fn add(
        &mut self,
        file: &Path,
        mut imported: Imported,
        without_levels: bool,
    ) -> Result<(), Diagnostic> {
        if without_levels {
            imported.levels.clear();
            imported.unlinked.clear();
            imported.worlds.clear();
            imported.records.retain(|it| ![LevelId::KIND, PictureId::KIND].contains(&&*it.kind));
        }
        self.story.gather(file, &mut imported)?;
        for sheet in imported.sheets {
            if self.sheets.iter().any(|other| other.name == sheet.name) {
                let problem = format!("another file also gives a sprite called `{}`", sheet.name);
                return Err(Diagnostic::new(problem, "rename or remove one of them").in_file(file));
            }
            let counted = self.sprite_load.add_sheet(&sheet, imported.details.get(&sheet.name));
            counted.map_err(|error| error.in_file(file))?;
            self.sheets.push(sheet);
        }
        self.details.extend(imported.details);
        self.effects.extend(imported.effects);
        imported.inputs.keys().for_each(|path| self.watch(path.as_ref()));
        imported.unlinked.into_iter().for_each(|level| self.levels.add(file, level));
        imported.worlds.into_iter().for_each(|world| self.add_world(file, world));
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
        if [picture_file::KIND, AffineId::KIND].contains(&&*kind)
            && (self.sources.contains_key(&key) || self.build.assets.iter().any(is_alike))
        {
            let problem = "an earlier picture has a name like this one's, so it is left out";
            self.warn([Diagnostic::new(problem, "rename one of them to have both").in_file(file)]);
            return Ok(());
        }
        if let Err(NameTaken(other)) = self.pack.add_by_key(key, &name, bytes) {
            let source = self.sources[&key].display();
            let problem = format!("the {kind} `{name}` has the same id as `{other}` of {source}");
            let is_override = overrides::mirrors(file, &self.sources[&key]);
            let remedy = if is_override { overrides::ONLY_ART } else { "rename one of them" };
            return Err(Diagnostic::new(problem, remedy).in_file(file));
        }
        self.sources.insert(key, file.to_owned());
        self.build.assets.push(Asset { kind, name, bytes: size });
        Ok(())
    }

    /// Whether the assets so far, some of them tunes, leave too little of a cartridge for the sprites.
    /// The answer changes the tunes' loops, so every build goes by the sizes of the usual one.
    pub fn is_crowded_by_music(&self) -> bool {
        let bytes: usize = self.build.assets.iter().map(|asset| asset.bytes).sum();
        let bytes =
            ((bytes + self.levels.object_bytes) as u64).saturating_add_signed(self.saved_bytes);
        bytes > limits::PACK_BYTES.most - (1 << 20) && self.tunes().next().is_some()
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
        self.add(assets, self.story.compile(&self.build.assets, project.has_plugins)?, false)?;
        let unused = Vec::from_iter(project.tunes.unused(&Vec::from_iter(self.tunes())));
        self.warn(unused.into_iter().map(|it| it.in_file(project.root().join(Project::FILE))));

        self.build.start = self.first_level(start).map_err(|error| error.in_file(given))?;
        if let Some(level) = &self.build.start {
            // Constants must not depend on where play starts.
            let record = Record::new::<DataId>("start", to_bytes(&LevelId::named(level)));
            self.add_unlisted(given, record)?;
        }
        self.link_levels(given)?;
        if !matches!(start, Start::File { .. }) {
            constants::check(&self.build.assets).map_err(|error| error.in_file(assets))?;
        }

        self.build.inputs.push(project.root().join(Project::FILE));
        project.class_files.iter().for_each(|file| self.watch(file));
        self.close(given)
    }

    /// Adds a record that is no asset of the game's.
    fn add_unlisted(&mut self, file: &Path, record: Record) -> Result<(), Diagnostic> {
        self.add_record(file, record)?;
        self.build.assets.pop();
        Ok(())
    }

    /// Gives each level's record its objects, and adds the indexes.
    fn link_levels(&mut self, given: &Path) -> Result<(), Diagnostic> {
        let Self { build, pack, levels, skipped_levels, .. } = self;
        build.warnings.extend(levels.doubts());
        levels.check_ids(&mut build.warnings);
        let (linked, objects) = levels.link(skipped_levels, &build.assets, &mut build.warnings);
        for (name, bytes) in &linked {
            pack.append(LevelId::named(name).key(), bytes);
        }
        let added = |level: &str| linked.get(level).map_or(0, Vec::len);
        build.levels.iter_mut().for_each(|level| level.bytes += added(&level.name));
        for level in build.assets.iter_mut().filter(|it| it.kind == LevelId::KIND) {
            level.bytes += added(&level.name);
        }

        let worlds;
        (build.worlds, worlds) = levels.place(&mut build.warnings);
        let indexes =
            [(OBJECTS_KEY, "objects", objects.finish()), (WORLDS_KEY, "worlds", worlds.finish())];
        for (key, name, bytes) in indexes {
            if let Some(bytes) = bytes {
                self.add_unlisted(
                    given,
                    Record { key, kind: "index".into(), name: name.into(), bytes },
                )?;
            }
        }
        Ok(())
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
        let like = |name| names().find(|it| word(it) == word(name));
        let (alike, wanted) = match start {
            Start::PowerOn => return Ok(None),
            Start::Level(name) => (like(name), Some(name)),
            Start::File { level: None, .. } => (self.levels.first(), None),
            Start::File { level: Some(name), .. } => {
                let is_nameless = names().map(String::as_str).eq([BARE_LEVEL]);
                (if is_nameless { names().next() } else { like(name) }, Some(name))
            }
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
