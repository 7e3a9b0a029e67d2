//! Matches Tiled's `.world` files with their maps. That is done before any map is imported, since
//! less is assumed about a level that has neighbours.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::folders;
use super::link::Linker;
use crate::steps::Steps;
use crate::tiled::{self, world::Entry};
use crate::world::{Member, World};
use crate::{Diagnostic, files};

/// Whether the file is named as a Tiled world is, and lies where levels do.
pub(super) fn is_world(file: &Path) -> bool {
    folders::folder_of(file).is_none() && files::has_extension(file, &["world"])
}

/// The maps that worlds have taken so far.
#[derive(Default)]
pub(super) struct WorldFiles {
    /// Each map's world, by the map's [identity](files::identity).
    owners: HashMap<PathBuf, PathBuf>,
    /// The identities of a project's files. A bare world may take any map.
    assets: Option<HashSet<PathBuf>>,
}

impl WorldFiles {
    /// For worlds that may only place these files.
    pub fn among(assets: impl Iterator<Item = PathBuf>) -> Self {
        let assets = assets.filter_map(|path| files::identity(&path)).collect();
        Self { owners: HashMap::new(), assets: Some(assets) }
    }

    /// Whether a world has this map.
    pub fn holds(&self, map: &Path) -> bool {
        !self.owners.is_empty()
            && files::identity(map).is_some_and(|it| self.owners.contains_key(&it))
    }

    /// Reads a world, and gives it with its members' files.
    pub fn read(
        &mut self,
        path: &Path,
        steps: &Steps<'_>,
        linker: &mut Linker,
    ) -> Result<(World, Vec<PathBuf>), Diagnostic> {
        linker.watch(path);
        let (text, lossy) = files::text(path, &steps.read(path)?)?;
        let mut warnings = Vec::from_iter(lossy);
        let entries =
            tiled::world::read(path, &text, &mut warnings).map_err(|it| it.in_file(path))?;

        let (mut members, mut maps) = (Vec::new(), Vec::new());
        for Entry { path: map, origin } in entries {
            linker.watch(&map);
            match self.take(&map, path) {
                Ok(map) => {
                    members.push(Member { level: files::name(&map), origin, depth: 0 });
                    maps.push(map);
                }
                Err(fault) => warnings.push(fault),
            }
        }
        if maps.is_empty() {
            let none = || Diagnostic::new("this world has no maps", "add some to it in Tiled");
            return Err(warnings.into_iter().next().unwrap_or_else(none).in_file(path));
        }
        linker.warn(warnings.into_iter().map(|warning| warning.in_file(path)));
        Ok((World { name: files::name(path), members }, maps))
    }

    /// The map's file, as it is spelt on the disk.
    fn take(&mut self, map: &Path, world: &Path) -> Result<PathBuf, Diagnostic> {
        let refuse = |fault: &str, remedy: &str| {
            Err(Diagnostic::new(format!("the map {} {fault}", map.display()), remedy))
        };
        let Some((found, identity)) = files::find(map).zip(files::identity(map)) else {
            return refuse("is missing", "put it there, or remove it from the world");
        };
        if !files::has_extension(&found, tiled::EXTENSIONS) || !found.is_file() {
            return refuse("is not a Tiled map", "save it as .tmx or .tmj, and add that instead");
        }
        if self.assets.as_ref().is_some_and(|assets| !assets.contains(&identity)) {
            return refuse("is not among the game's levels", "move it into the assets folder");
        }
        if let Some(owner) = self.owners.get(&identity) {
            let fault = format!("already has a place in {}, and keeps that", owner.display());
            return refuse(&fault, "list each map once, in one world");
        }
        self.owners.insert(identity, world.to_owned());
        Ok(found)
    }
}
