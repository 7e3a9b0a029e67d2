//! The files in `small`, which mirrors the assets folder, and the originals that they stand in for.
//!
//! A game may have had a folder of that name before there were tiers. So the full tier reads it as it does
//! any other, and the small one does too, beside looking there for overrides.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::{Tier, folders};
use crate::files::{self, has_extension};
use crate::importer::Replacements;
use crate::{Diagnostic, Project, music};

const FOLDER: &str = Tier::Small.name();
pub(super) const ONLY_ART: &str = "remove the one in `small`: gameplay is the same in every tier, so only art and sound can differ";

#[derive(Default)]
pub(super) struct Overrides {
    pub replacements: Replacements,
    /// The folder's other files, and whether each has an original.
    others: Vec<(PathBuf, bool)>,
    /// Whether the game's code names `Surface`.
    pub has_surfaces: bool,
}

impl Overrides {
    pub fn of_project(project: &Project) -> Result<Self, Diagnostic> {
        let mut overrides = Self::default();
        let has_folder = |assets: &&Path| files::find(&assets.join(FOLDER)).is_some();
        let Some(assets) = project.assets().filter(has_folder) else { return Ok(overrides) };
        let all = folders::list(assets)?;
        let mut originals = BTreeMap::<_, Vec<_>>::new();
        for file in all.iter().filter(|file| mirrored(file).is_none()) {
            originals.entry(stem(file)).or_default().push(file);
        }
        for (file, place) in all.iter().filter_map(|file| Some((file, mirrored(file)?))) {
            let alike = originals.get(&stem(place)).map_or(&[][..], Vec::as_slice);
            let replaced = alike.iter().filter(|original| can_replace(place, original));
            let replaced =
                Vec::from_iter(replaced.filter_map(|it| files::identity(&assets.join(it))));
            if replaced.is_empty() {
                let is_same = |it: &&PathBuf| folded(it) == folded(place);
                overrides.others.push((assets.join(file), alike.iter().any(is_same)));
            }
            for original in replaced {
                // Of an image and the file that it was exported from, each overrides its own kind.
                if original.extension() == file.extension()
                    || !overrides.replacements.0.contains_key(&original)
                {
                    overrides.replacements.0.insert(original, assets.join(file));
                }
            }
        }
        overrides.has_surfaces = names_surface(&project.root().join("src"));
        Ok(overrides)
    }

    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.replacements.0.values().map(PathBuf::as_path)
    }

    /// A warning for each file that overrides nothing, and is not among a build's `inputs` in its own right.
    pub(super) fn unused(&self, inputs: &[PathBuf]) -> Vec<Diagnostic> {
        let inputs = BTreeSet::from_iter(inputs.iter().filter_map(|it| files::identity(it)));
        let is_read = |file: &Path| files::identity(file).is_some_and(|it| inputs.contains(&it));
        let others = self
            .others
            .iter()
            .filter(|it| !is_read(&it.0) && !has_extension(&it.0, &["md", "txt"]));
        let warn = |(file, has_original): &(PathBuf, bool)| {
            let (problem, remedy) = match has_original {
                true => ("a tier cannot override this kind of file, so it is left out", ONLY_ART),
                false => (
                    "it has no original, so it is left out",
                    "give it the folder and the name of what it replaces, as small/sprites/hero.png \
                     has for sprites/hero.png",
                ),
            };
            Diagnostic::new(problem, remedy).in_file(file)
        };
        others.map(warn).collect()
    }
}

/// Whether two paths differ only in that one goes through the folder.
pub(super) fn mirrors(one: &Path, other: &Path) -> bool {
    let [one, other] = [one, other].map(folded);
    one != other
        && one.iter().filter(|it| *it != FOLDER).eq(other.iter().filter(|it| *it != FOLDER))
}

/// Where a file lies within the folder, if it does.
fn mirrored(file: &Path) -> Option<&Path> {
    let top = file.parent()?.iter().next().filter(|top| top.eq_ignore_ascii_case(FOLDER))?;
    file.strip_prefix(top).ok()
}

/// A font's image is not art to a tier, as its widths decide where lines and pages break.
fn can_replace(file: &Path, original: &Path) -> bool {
    let extensions = match folders::folder_of(original) {
        Some("sounds") => crate::sound::recording::EXTENSIONS,
        Some("music") => music::EXTENSIONS,
        Some("fonts") => return false,
        _ => files::IMAGES,
    };
    has_extension(file, extensions) && has_extension(original, extensions)
}

fn folded(path: &Path) -> Vec<String> {
    path.iter().map(files::folded).collect()
}

fn stem(path: &Path) -> Vec<String> {
    folded(&path.with_extension(""))
}

fn names_surface(source: &Path) -> bool {
    let code = folders::list(source).unwrap_or_default();
    let code = code.iter().filter(|file| has_extension(file, &["rs"]));
    code.filter_map(|file| files::read(&source.join(file)).ok()).any(|bytes| {
        String::from_utf8_lossy(&bytes)
            .split(|it: char| !it.is_alphanumeric())
            .any(|it| it == "Surface")
    })
}
