//! Finds what properties name: the objects of any level, and assets.

use std::collections::{HashMap, HashSet};

use destructure_engine::assets::{AssetId, FlagId, NodeId};
use destructure_engine::level::ObjectId;
use destructure_format::{PropertyValue, word};

use crate::level::{Target, Unlinked, UnlinkedObject};
use crate::spelling::nearest;
use crate::{Asset, Diagnostic, files};

/// Every object, by each of the ways to name it, and every asset.
pub(super) struct Directory<'a> {
    levels: Vec<&'a Unlinked>,
    /// By title in lower case and, where that is not taken, as a [`word`].
    titles: HashMap<String, usize>,
    /// As words, the levels that their file has and this pack leaves out.
    skipped: HashSet<String>,
    stable_ids: HashSet<u32>,
    /// Their names, by kind and then by name in lower case.
    assets: HashMap<&'a str, HashMap<String, Vec<&'a str>>>,
    numbers: HashMap<(usize, u32), &'a UnlinkedObject>,
    names: HashMap<(usize, String), Vec<&'a UnlinkedObject>>,
}

/// Why a reference is not sure. It takes a search to [explain](Directory::explain) one.
pub(super) enum Fault<'t> {
    Deleted,
    NoAsset { kind: &'t str, name: &'t str },
    NoLevel { map: &'t str, object: &'t str, is_declared: bool },
    NoObject { level: usize, object: &'t str },
    Several { level: usize, object: &'t str },
}

impl<'a> Directory<'a> {
    pub fn new(
        levels: impl Iterator<Item = &'a Unlinked>,
        skipped: &[String],
        assets: &'a [Asset],
    ) -> Self {
        let levels = Vec::from_iter(levels);
        let (mut titles, mut stable_ids) = (HashMap::new(), HashSet::new());
        let (mut numbers, mut names) = (HashMap::new(), HashMap::<_, Vec<_>>::new());
        for (at, level) in levels.iter().enumerate() {
            titles.insert(files::folded(level.title.as_ref()), at);
            titles.entry(word(&level.title)).or_insert(at);
            for object in &level.objects {
                stable_ids.insert(object.stable_id);
                numbers.entry((at, object.id)).or_insert(object);
                if !object.name.is_empty() {
                    names.entry((at, word(&object.name))).or_default().push(object);
                }
            }
        }
        let skipped = skipped.iter().map(|name| word(name)).collect();
        let mut by_kind = HashMap::<_, HashMap<_, Vec<_>>>::new();
        for Asset { kind, name, .. } in assets {
            let names = by_kind.entry(kind.as_str()).or_default();
            names.entry(files::folded(name.as_ref())).or_default().push(name.as_str());
        }
        Self { levels, titles, skipped, stable_ids, assets: by_kind, numbers, names }
    }

    /// What a link of the level `here` adds to its object, and any doubt about it.
    pub fn find<'t>(
        &self,
        here: usize,
        target: &'t Target,
    ) -> (Option<PropertyValue>, Option<Fault<'t>>) {
        let (id, fault) = match target {
            Target::Id(id) if self.stable_ids.contains(id) => (Some(*id), None),
            Target::Id(_) => (None, self.skipped.is_empty().then_some(Fault::Deleted)),
            Target::Written(text) => self.object(here, text, true),
            Target::Perhaps(text) => self.object(here, text, false),
            Target::Asset { kind, name } => {
                let found = self.asset(kind, name);
                let text = PropertyValue::Text(found.unwrap_or(name).to_owned());
                return (Some(text), found.is_none().then_some(Fault::NoAsset { kind, name }));
            }
        };
        (id.and_then(ObjectId::from_bits).map(PropertyValue::Reference), fault)
    }

    /// Its name as the pack has it. Only in a story does letter case matter.
    fn asset(&self, kind: &str, name: &str) -> Option<&'a str> {
        let alike = self.assets.get(kind)?.get(&files::folded(name.as_ref()))?;
        let exact = alike.iter().find(|it| **it == name);
        exact.or(alike.first().filter(|_| ![NodeId::KIND, FlagId::KIND].contains(&kind))).copied()
    }

    fn object<'t>(
        &self,
        here: usize,
        text: &'t str,
        is_declared: bool,
    ) -> (Option<u32>, Option<Fault<'t>>) {
        let (map, object) = text.split_once('#').unwrap_or(("", text));
        let (map, object) = (map.trim(), object.trim());
        let level = if map.is_empty() { is_declared.then_some(here) } else { self.level(map) };
        let Some(level) = level else {
            let is_fault = !map.is_empty() && !self.skipped.contains(&word(map));
            return (None, is_fault.then_some(Fault::NoLevel { map, object, is_declared }));
        };
        match self.objects(level, object) {
            [] => (None, Some(Fault::NoObject { level, object })),
            [only] => (Some(only.stable_id), None),
            [first, ..] => (Some(first.stable_id), Some(Fault::Several { level, object })),
        }
    }

    fn level(&self, map: &str) -> Option<usize> {
        let map = files::folded(map.as_ref());
        self.titles.get(&map).or_else(|| self.titles.get(&word(&map))).copied()
    }

    fn objects(&self, level: usize, name: &str) -> &[&'a UnlinkedObject] {
        let numbered = name.parse().ok().and_then(|id| self.numbers.get(&(level, id)));
        let named = || self.names.get(&(level, word(name))).map(Vec::as_slice);
        numbered.map(std::slice::from_ref).or_else(named).unwrap_or_default()
    }

    /// A warning, unless the text was probably never meant as a reference.
    pub fn explain(&self, property: &str, fault: &Fault<'_>) -> Option<Diagnostic> {
        let suggest = |near: Option<&str>, otherwise: &str| {
            near.map_or_else(|| otherwise.to_owned(), |near| format!("did you mean `{near}`?"))
        };
        let (problem, remedy) = match *fault {
            Fault::Deleted => (
                "leads nowhere: its object is gone, or is only collision".to_owned(),
                "choose another object, or clear it".to_owned(),
            ),
            Fault::NoAsset { kind, name } => {
                let names =
                    self.assets.get(kind).into_iter().flat_map(HashMap::values).flatten().copied();
                let near = nearest(without_extension(name), names);
                // A flag comes to be by being named, so only a near miss of a story's is a fault.
                if kind == FlagId::KIND && near.is_none() {
                    return None;
                }
                let problem = format!("names no {kind} of this game: `{name:.80}`");
                (problem, suggest(near, "add it to the assets, or clear the property"))
            }
            Fault::NoLevel { map, object, is_declared } => {
                let near =
                    nearest(without_extension(map), self.levels.iter().map(|level| &*level.title));
                let level = near.and_then(|near| self.level(near));
                if !is_declared && level.is_none_or(|it| self.objects(it, object).is_empty()) {
                    return None;
                }
                let remedy =
                    "write the map's file name without its extension, `#`, and the object's";
                (format!("leads nowhere: there is no level `{map:.80}`"), suggest(near, remedy))
            }
            Fault::NoObject { level, object } => {
                let Unlinked { title, objects, .. } = self.levels[level];
                let near = nearest(object, objects.iter().map(|it| &*it.name));
                let problem = format!("leads nowhere: `{title}` has no object `{object:.80}`");
                (problem, suggest(near, "give an object there that name, or write its id"))
            }
            Fault::Several { level, object } => {
                let title = &self.levels[level].title;
                let problem = format!("leads to the first of several `{object:.80}` in `{title}`");
                (problem, "rename the others, or write its id".to_owned())
            }
        };
        Some(Diagnostic::new(format!("`{property}` {problem}"), remedy))
    }
}

fn without_extension(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
