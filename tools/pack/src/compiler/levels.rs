//! Links levels to each other: their references, their ids, their worlds and where play begins.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use destructure_engine::assets::LevelId;
use destructure_engine::level::ObjectId;
use destructure_format::{ObjectList, ObjectsWriter, Site, WorldError, WorldsWriter, add_property};

use super::WorldSummary;
use super::references::Directory;
use crate::level::{Link, Unlinked};
use crate::world::{Member, World};
use crate::{Asset, Diagnostic};

/// To explain a name that leads nowhere takes a search, so only this many are explained.
const MOST_FAULTS: usize = 1_000;

/// All of a pack's levels and worlds, each with its file.
#[derive(Default)]
pub(super) struct Levels {
    levels: Vec<(PathBuf, Unlinked)>,
    worlds: Vec<(PathBuf, World)>,
    /// What their objects take, before references.
    pub object_bytes: usize,
}

impl Levels {
    pub fn add(&mut self, file: &Path, level: Unlinked) {
        self.object_bytes += level.objects.iter().map(|it| it.bytes.len()).sum::<usize>();
        self.levels.push((file.to_owned(), level));
    }

    pub fn add_world(&mut self, file: &Path, world: World) {
        self.worlds.push((file.to_owned(), world));
    }

    /// The first level of those whose start is surest.
    fn surest(&self) -> Option<&(PathBuf, Unlinked)> {
        self.levels.iter().min_by_key(|(_, level)| level.opening.rank())
    }

    /// The level in which a bare file is played.
    pub fn first(&self) -> Option<&String> {
        let first = if self.worlds.is_empty() { self.levels.first() } else { self.surest() };
        first.map(|(_, level)| &level.name)
    }

    /// Of all the levels in worlds, only the one that has the start answers for it.
    pub fn doubts(&self) -> impl Iterator<Item = Diagnostic> {
        self.surest().into_iter().flat_map(|(file, level)| {
            level.opening.doubts.iter().map(|doubt| level.blame(doubt.clone(), file))
        })
    }

    /// Each level's name and objects, and the index of those.
    pub fn link(
        &self,
        skipped: &[String],
        assets: &[Asset],
        warnings: &mut Vec<Diagnostic>,
    ) -> (HashMap<&str, Vec<u8>>, ObjectsWriter) {
        let directory = Directory::new(self.levels.iter().map(|(_, level)| level), skipped, assets);
        let (mut linked, mut index, mut faults) = (HashMap::new(), ObjectsWriter::default(), 0);
        for (here, (file, level)) in self.levels.iter().enumerate() {
            let (key, mut all) = (LevelId::named(&level.name), ObjectList::default());
            for object in &level.objects {
                let mut warn =
                    |it: Diagnostic| warnings.push(level.blame(it.at(&object.place), file));
                let mut bytes = object.bytes.clone();
                for Link { property, target } in &object.links {
                    let (found, fault) = directory.find(here, target);
                    if let Some(fault) = fault.filter(|_| faults < MOST_FAULTS) {
                        faults += 1;
                        directory.explain(property, &fault).map(&mut warn);
                    }
                    if found.is_some_and(|it| add_property(&mut bytes, property, &it).is_none()) {
                        let problem = "its properties take over 64 KB, so some are left out";
                        warn(Diagnostic::new(problem, "shorten them"));
                        break;
                    }
                }
                let offset = all.push(&object.class, &bytes);
                if let Some(id) = ObjectId::from_bits(object.stable_id) {
                    index.add(id, key, offset);
                }
            }
            linked.insert(&*level.name, all.finish());
        }
        (linked, index)
    }

    /// Warns of stable ids that are the same: once for two levels, as one may be a copy of the other.
    pub fn check_ids(&self, warnings: &mut Vec<Diagnostic>) {
        let (mut owners, mut told) = (HashMap::new(), HashSet::new());
        for (file, level) in &self.levels {
            let objects = level.objects.iter().map(|it| (it.stable_id, &*it.place));
            for (id, place) in [(level.stable_id, "the level itself")].into_iter().chain(objects) {
                let Some(&(other_file, other, other_place)) = owners.get(&id) else {
                    owners.insert(id, (file, level, place));
                    continue;
                };
                if told.insert((&level.name, &other.name)) {
                    let problem = format!(
                        "it has the stable id of {other_place} in `{}` ({}), so saves and \
                         references take one for the other",
                        other.title,
                        other_file.display()
                    );
                    let remedy = "delete one of them and make it anew, which gives it another id";
                    warnings.push(level.blame(Diagnostic::new(problem, remedy).at(place), file));
                }
            }
        }
    }

    /// A world that cannot be stored is only a warning, as its levels can still be played.
    pub fn place(&self, warnings: &mut Vec<Diagnostic>) -> (Vec<WorldSummary>, WorldsWriter) {
        let by_name = HashMap::<_, _>::from_iter(self.levels.iter().map(|(_, it)| (&it.name, it)));
        let site = |Member { level, origin, depth }: &Member| {
            let Unlinked { corner, size, .. } = by_name.get(level)?;
            let corner = [0, 1].map(|axis| origin[axis].saturating_add(corner[axis]));
            Some(Site { level: LevelId::named(level), corner, size: *size, depth: *depth })
        };
        let (mut summaries, mut writer) = (Vec::new(), WorldsWriter::default());
        let mut placed = HashSet::new();
        for (file, World { name, members }) in &self.worlds {
            // Two files of one name, of which only one is a map, must not place it twice.
            let unplaced = members.iter().filter(|member| placed.insert(&member.level));
            let sites = Vec::from_iter(unplaced.filter_map(site));
            let levels = members.iter().filter_map(|member| by_name.get(&member.level));
            let Some(surest) = levels.min_by_key(|level| level.opening.rank()) else { continue };
            match writer.add(&sites) {
                Ok(size) => summaries.push(WorldSummary {
                    name: name.clone(),
                    levels: sites.len(),
                    size,
                    start: surest.opening.is_marked().then(|| surest.name.clone()),
                }),
                Err(error) => warnings.push(refusal(name, error).in_file(file)),
            }
        }
        (summaries, writer)
    }
}

fn refusal(world: &str, error: WorldError) -> Diagnostic {
    let (fault, remedy) = match error {
        WorldError::TooLarge(side) => (
            format!("is {side} px across, over the limit of {}", WorldsWriter::MOST_SIDE),
            "move its levels closer together, or divide them between several worlds",
        ),
        WorldError::TooCrowded => {
            ("has too many levels on top of each other".to_owned(), "move them apart")
        }
    };
    Diagnostic::new(format!("the world `{world}` {fault}, so its levels are not joined"), remedy)
}
