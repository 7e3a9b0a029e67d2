//! The plug-in point: every format, ours included, comes in through [`Importer`].

use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use destructure_engine::assets::{AssetId, DataId, LayerId, LevelId, PictureId, StampId};
use destructure_format::word;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::effect::Effect;
use crate::exchange::{Call, Parent};
use crate::level::vocabulary::Vocabulary;
use crate::level::{self, Lowered, Map, Unlinked};
use crate::limits::{self, Meter};
use crate::picture::{self, CompiledPicture, Image, Picture};
use crate::project::TuneOptions;
use crate::sheet::{Details, Sheet};
use crate::steps::{Steps, fingerprint};
use crate::used_characters::Used;
use crate::world::{Membership, World};
use crate::{Diagnostic, LevelBudget, Record, art, files};

/// Reads one kind of file. List yours under `[importers]` in `Destructure.toml`, or add it with
/// [`Compiler::with_importer`](crate::Compiler::with_importer).
///
/// The result is cached until a file that was read through [`Import`] changes, so an importer
/// must depend on nothing else.
pub trait Importer {
    /// Whether it reads this file. The path is relative to the assets folder.
    fn accepts(&self, file: &Path) -> bool;

    /// Reads the file and adds its assets. An error need not name the file: the compiler does.
    fn import(&self, import: &mut Import<'_>) -> Result<(), Diagnostic>;
}

/// One file on its way in: where an [`Importer`] reads from, and where it puts what it finds.
pub struct Import<'a> {
    path: &'a Path,
    settings: &'a Settings<'a>,
    steps: &'a Steps<'a>,
    images: HashMap<PathBuf, Rc<Image>>,
    pixels: Meter,
    /// Whether the format names its own levels.
    has_named_levels: bool,
    found: Imported,
    /// In a listed importer's process, the compiler that does the work.
    parent: Option<&'a Parent>,
}

/// All but files that an import depends on.
#[derive(Clone, Hash)]
pub(crate) struct Settings<'a> {
    pub vocabulary: &'a Vocabulary,
    /// Whether the file was given by itself, and so was not written for this project.
    pub bare: bool,
    /// Whether a level's picture has its objects, and lacks its marker layers.
    pub is_for_play: bool,
    pub only_level: Option<&'a str>,
    pub membership: Membership,
    /// The characters that the game uses, if the file is a typeface.
    pub used: Option<Used>,
    /// What the project says of the file, if it is a tune.
    pub tune: TuneOptions,
    /// The images to draw with in place of those that the file names, on a second import for its art.
    pub overrides: Option<&'a Replacements>,
}

impl<'a> Settings<'a> {
    /// For a file of the project's own, of which nothing more is known.
    pub fn new(vocabulary: &'a Vocabulary) -> Self {
        Self {
            vocabulary,
            bare: false,
            is_for_play: false,
            only_level: None,
            membership: Membership::Alone,
            used: None,
            tune: TuneOptions::default(),
            overrides: None,
        }
    }

    /// What the cache and the progress bar call a file's import.
    pub fn slot(&self, path: &Path) -> String {
        let tier = if self.overrides.is_some() { " (small)" } else { "" };
        format!("{}{tier}", path.display())
    }
}

/// Files that stand in for others, by their originals' identities.
#[derive(Default, Hash)]
pub(crate) struct Replacements(pub BTreeMap<PathBuf, PathBuf>);

impl Replacements {
    /// The file that stands in for this one.
    pub fn of(&self, original: &Path) -> Option<&Path> {
        let identity = (!self.0.is_empty()).then(|| files::identity(original))??;
        self.0.get(&identity).map(PathBuf::as_path)
    }
}

/// All that came of one file.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Imported {
    /// Each file that was asked for, and the hash of its bytes if it was there.
    pub inputs: BTreeMap<String, Option<u64>>,
    /// Each search by [`files::above`]: from which file, for which extension, and what it found.
    pub searches: Vec<(String, String, Vec<String>)>,
    pub records: Vec<Record>,
    pub sheets: Vec<Sheet>,
    /// By the names of their sheets.
    pub details: BTreeMap<String, Details>,
    pub effects: Vec<Effect>,
    /// The text of a Yarn file or of a table of translations.
    pub story: Option<String>,
    pub levels: Vec<LevelBudget>,
    pub unlinked: Vec<Unlinked>,
    pub worlds: Vec<World>,
    pub skipped_levels: Vec<String>,
    /// The kinds and names of what lies in other assets' records, and has only a constant of its own.
    pub constants: Vec<(String, String)>,
    pub warnings: Vec<Diagnostic>,
}

impl Imported {
    /// The size of its records.
    pub fn bytes(&self) -> usize {
        self.records.iter().map(|record| record.bytes.len()).sum()
    }

    /// Whether importing again would read the same bytes.
    pub fn is_current(&self, steps: &Steps<'_>) -> bool {
        let hash = |path: &str| steps.read(path.as_ref()).ok().map(|bytes| fingerprint(&bytes));
        self.inputs.iter().all(|(path, before)| hash(path) == *before)
            && self.searches.iter().all(|(file, extension, before)| {
                texts(&files::above(file.as_ref(), extension)) == *before
            })
    }
}

fn texts(paths: &[PathBuf]) -> Vec<String> {
    paths.iter().map(|path| path.to_string_lossy().into_owned()).collect()
}

/// What a bare map is called in the pack, so that renaming its file changes nothing.
pub(crate) const BARE_LEVEL: &str = "level";

impl<'a> Import<'a> {
    pub(crate) fn new(
        path: &'a Path,
        settings: &'a Settings<'a>,
        steps: &'a Steps<'a>,
        parent: Option<&'a Parent>,
    ) -> Self {
        let (images, pixels, found) =
            (HashMap::new(), Meter::new(limits::ART_PIXELS), Imported::default());
        Self { path, settings, steps, images, pixels, has_named_levels: false, found, parent }
    }

    pub(crate) fn run(
        importer: &dyn Importer,
        path: &'a Path,
        settings: &'a Settings<'a>,
        steps: &'a Steps<'a>,
    ) -> Result<Imported, Diagnostic> {
        let mut import = Self::new(path, settings, steps, None);
        importer.import(&mut import).map_err(|error| error.in_file(path))?;
        Ok(import.found)
    }

    /// The file to import.
    pub fn path(&self) -> &'a Path {
        self.path
    }

    /// What its asset should be called: its name in lower case, without the extension.
    pub fn name(&self) -> String {
        files::name(self.path)
    }

    /// The path that a reference in the file stands for. Backslashes are separators too.
    pub fn beside(&self, reference: &str) -> PathBuf {
        files::beside(self.path, reference)
    }

    /// Whether a file is there. If it is not, its arrival will redo this import.
    pub fn exists(&mut self, path: &Path) -> bool {
        self.bytes(path).is_ok() || files::find(path).is_some()
    }

    /// The nearest files with an extension, here or above. The arrival of another redoes this import.
    pub(crate) fn files_above(&mut self, extension: &str) -> Vec<PathBuf> {
        let (found, from) = (files::above(self.path, extension), self.path.to_string_lossy());
        self.found.searches.push((from.into_owned(), extension.to_owned(), texts(&found)));
        found
    }

    /// A file's bytes. The letter case of its path does not matter.
    pub fn bytes(&mut self, path: &Path) -> Result<Vec<u8>, Diagnostic> {
        if let Some(parent) = self.parent {
            return parent.bytes(path);
        }
        let bytes = self.steps.read(path);
        let hash = bytes.as_ref().ok().map(fingerprint);
        self.found.inputs.insert(path.to_string_lossy().into_owned(), hash);
        bytes
    }

    /// A file's text, with no byte-order mark and with `\n` line ends.
    pub fn text(&mut self, path: &Path) -> Result<String, Diagnostic> {
        let (text, warning) = files::text(path, &self.bytes(path)?)?;
        if let Some(warning) = warning {
            self.warn(warning);
        }
        Ok(text)
    }

    /// A PNG, BMP, GIF or JPEG image, or the first frame of an Aseprite file.
    pub fn image(&mut self, path: &Path) -> Result<Rc<Image>, Diagnostic> {
        if let Some(image) = self.images.get(path) {
            return Ok(Rc::clone(image));
        }
        let mut image = self.decode(path)?;
        if let Some(file) = self.override_of(path) {
            let original = std::mem::replace(&mut image, self.decode(file)?);
            art::check_same_size(&image, &original).map_err(|error| error.in_file(file))?;
        }
        let image = Rc::new(image);
        self.images.insert(path.to_owned(), Rc::clone(&image));
        Ok(image)
    }

    fn decode(&mut self, path: &Path) -> Result<Image, Diagnostic> {
        if let Some(parent) = self.parent {
            return parent.image(path);
        }
        art::decode(&self.bytes(path)?, &mut self.pixels).map_err(|error| error.in_file(path))
    }

    /// The file to take an image's pixels from, if it is not its own.
    pub(crate) fn override_of(&self, path: &Path) -> Option<&'a Path> {
        self.settings.overrides?.of(path)
    }

    pub(crate) fn is_bare(&self) -> bool {
        self.settings.bare
    }

    pub(crate) fn vocabulary(&self) -> &'a Vocabulary {
        self.settings.vocabulary
    }

    pub(crate) fn used_characters(&self) -> Used {
        self.settings.used.clone().unwrap_or_default()
    }

    pub(crate) fn tune_options(&self) -> TuneOptions {
        self.settings.tune
    }

    /// A cached step for this file, which reports how far it has come, from 0 to 1.
    pub(crate) fn long_step<T: Serialize + DeserializeOwned>(
        &self,
        step: &'static str,
        inputs: &impl Hash,
        work: impl FnOnce(&dyn Fn(f64)) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        self.steps.long(step, &self.path.to_string_lossy(), inputs, work)
    }

    /// Counts the pixels that this file's art takes.
    pub(crate) fn pixels(&mut self) -> &mut Meter {
        &mut self.pixels
    }

    /// Tells the user of something that was assumed, changed or left out.
    pub fn warn(&mut self, warning: Diagnostic) {
        match self.parent {
            Some(parent) => parent.tell(&Call::Warn(warning)),
            None => self.found.warnings.push(warning.in_file(self.path)),
        }
    }

    /// The same, for what every level of a file would repeat.
    pub(crate) fn warn_once(&mut self, warning: Diagnostic) {
        if !self.found.warnings.contains(&warning.clone().in_file(self.path)) {
            self.warn(warning);
        }
    }

    /// Whether a level of this name is needed, for a format that holds several.
    pub fn wants_level(&mut self, name: &str) -> bool {
        if let Some(parent) = self.parent {
            return parent.ask(&Call::WantsLevel(name.into()));
        }
        self.has_named_levels = true;
        self.select(name)
    }

    pub(crate) fn wants_every_level(&self) -> bool {
        self.settings.only_level.is_none()
    }

    /// Places levels that this file has added.
    pub(crate) fn add_world(&mut self, world: World) {
        self.found.worlds.push(world);
    }

    fn select(&mut self, name: &str) -> bool {
        let wanted = self.settings.only_level.is_none_or(|only| word(only) == word(name));
        if !wanted {
            self.found.skipped_levels.push(name.to_owned());
        }
        wanted
    }

    /// Adds a level: finds its collision and its start, and fits its picture to the hardware.
    pub fn add_level(&mut self, name: &str, mut map: Map) -> Result<(), Diagnostic> {
        if let Some(parent) = self.parent {
            return parent.ask(&Call::AddLevel(name.into(), map.into()));
        }
        if !self.select(name) {
            return Ok(());
        }
        let is_whole_file = !self.has_named_levels && name == self.name();
        let placed = |it: Diagnostic| if is_whole_file { it } else { it.within_level(name) };
        let Settings { vocabulary, bare, is_for_play, membership, .. } = *self.settings;
        let is_nameless = is_whole_file && bare && membership == Membership::Alone;
        let stored = if is_nameless { BARE_LEVEL } else { name };
        map.is_joined |= membership == Membership::Joined;

        let mut warnings = Vec::new();
        let options = level::Options { vocabulary, bare, is_for_play };
        let mut level = level::lower(map, stored, &options, &mut warnings).map_err(placed)?;
        let slot = format!("{} {name}", self.settings.slot(self.path));
        let (compiled, more) = self.fit_picture(&slot, &mut level).map_err(placed)?;
        warnings.into_iter().chain(more).for_each(|warning| self.warn(placed(warning)));

        let stamps = level.picture.art.iter().filter_map(|art| art.stamp.as_ref());
        stamps.for_each(|stamp| self.add_constant::<StampId>(stamp));
        let separate = level.picture.layers.iter().filter(|layer| layer.separate);
        separate.for_each(|layer| self.add_constant::<LayerId>(&layer.name));
        self.found.levels.push(LevelBudget {
            name: stored.to_owned(),
            size: [level.picture.width, level.picture.height],
            objects: level.objects,
            bodies: level.bodies,
            cycles: level.cycles,
            bytes: level.record.len() + compiled.record.len(),
            picture: compiled.budget,
            survey: level.survey,
        });
        self.found.unlinked.push(Unlinked { title: name.to_owned(), is_whole_file, ..level.rest });
        self.add_record(Record::new::<LevelId>(stored, level.record));
        self.add_record(Record::new::<PictureId>(stored, compiled.record));
        Ok(())
    }

    /// Tile objects are drawn only if the picture still fits with nothing given up.
    fn fit_picture(
        &self,
        slot: &str,
        level: &mut Lowered,
    ) -> Result<(CompiledPicture, Vec<Diagnostic>), Diagnostic> {
        let fit = |slot: &str, picture: &Picture| {
            self.steps.cached("picture", slot, picture, || {
                let mut warnings = Vec::new();
                Ok((picture::compile(picture, &mut warnings)?, warnings))
            })
        };
        if level.props.is_empty() {
            return fit(slot, &level.picture);
        }
        let whole =
            self.settings.is_for_play.then(|| fit(&format!("{slot} with objects"), &level.picture));
        if let Some(Ok((compiled, warnings))) = &whole
            && warnings.is_empty()
        {
            return Ok((compiled.clone(), Vec::new()));
        }
        for &layer in level.props.iter().rev() {
            level.picture.layers.remove(layer);
        }
        let (compiled, mut warnings) = fit(slot, &level.picture)?;
        match whole {
            // If the rest is an approximation anyway, a picture with everything in it is the better one.
            Some(Ok(whole)) if !warnings.is_empty() || level.picture.layers.is_empty() => return Ok(whole),
            Some(_) => warnings.push(Diagnostic::new(
                "the tile objects do not fit the hardware beside the rest, so they are not drawn",
                "use fewer of them, on the 8 px grid, or give them a class and draw them as sprites",
            )),
            None => {}
        }
        Ok((compiled, warnings))
    }

    /// Adds a sprite and its animations.
    pub fn add_sheet(&mut self, sheet: Sheet) {
        match self.parent {
            Some(parent) => parent.tell(&Call::AddSheet(sheet)),
            None => self.found.sheets.push(sheet),
        }
    }

    /// Adds bytes that only the game understands, under a `DataId`.
    pub fn add_data(&mut self, name: &str, bytes: Vec<u8>) {
        match self.parent {
            Some(parent) => parent.tell(&Call::AddData(name.into(), bytes)),
            None => self.add_record(Record::new::<DataId>(name, bytes)),
        }
    }

    /// Adds the one record that the whole file compiles to.
    pub(crate) fn add_compiled<Id: AssetId>(
        &mut self,
        compile: impl FnOnce(&[u8], &mut Vec<Diagnostic>) -> Result<Vec<u8>, Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let mut warnings = Vec::new();
        let record = compile(&self.bytes(self.path())?, &mut warnings)?;
        warnings.into_iter().for_each(|warning| self.warn(warning));
        self.add_record(Record::new::<Id>(&self.name(), record));
        Ok(())
    }

    /// Adds to the sheet that has this file's name.
    pub(crate) fn add_details(&mut self, details: Details) {
        self.found.details.insert(self.name(), details);
    }

    pub(crate) fn add_constant<Id: AssetId>(&mut self, name: &str) {
        self.found.constants.push((Id::KIND.to_owned(), name.to_owned()));
    }

    pub(crate) fn add_effect(&mut self, effect: Effect) {
        self.found.effects.push(effect);
    }

    pub(crate) fn add_story(&mut self, text: String) {
        self.found.story = Some(text);
    }

    pub(crate) fn add_record(&mut self, record: Record) {
        self.found.records.push(record);
    }
}
