//! A project's own words and object classes.

pub(crate) mod classes;
pub(crate) mod meanings;

use std::collections::{BTreeMap, BTreeSet};

use destructure_format::word;

pub(crate) use classes::{Class, Kind, Origin, Property, is_made_by_the_compiler, is_of_the_kit};
pub use meanings::Subject;
pub(crate) use meanings::{Meanings, Told};

use self::classes::Classes;
use self::meanings::Written;
use crate::Diagnostic;
use crate::level::Word;
use crate::spelling::{listed, nearest, toml_key};

/// All that a project tells the reader of its levels. Names are stored as [`word`] gives them.
#[derive(Clone, Debug, Hash)]
pub(crate) struct Vocabulary {
    /// The project's word, and ours or the class that it stands for.
    words: BTreeMap<String, String>,
    classes: Classes,
    /// How many bodies the game has room for.
    pub bodies: Option<u32>,
    pub meanings: Meanings,
    /// Whether its levels are to be read as they were when that format was the only one.
    pub is_format_1: bool,
    /// For a bare level, the classes that its own project file declares. The others are the game's.
    local_classes: BTreeSet<String>,
}

impl Vocabulary {
    pub(crate) fn new(
        words: BTreeMap<String, String>,
        classes: Classes,
        bodies: Option<u32>,
        meanings: Written,
        is_format_1: bool,
    ) -> Result<Self, Diagnostic> {
        let mut vocabulary = Self {
            words: BTreeMap::new(),
            meanings: Meanings::new(meanings, &classes)?,
            classes,
            bodies,
            is_format_1,
            local_classes: BTreeSet::new(),
        };
        for (theirs, ours) in words {
            let meant = word(&ours);
            if Word::spelt(&meant).is_none() && !vocabulary.classes.contains_key(&meant) {
                let known = || Word::names().chain(vocabulary.class_names());
                let remedy = match nearest(&meant, known()) {
                    Some(near) => format!("did you mean `{near}`?"),
                    None => format!("use an object class, or one of {}", listed(Word::names())),
                };
                let problem = format!("`{ours}` is not a level word or a class of this project");
                let place = format!("`words.{}`", toml_key(&theirs));
                return Err(Diagnostic::new(problem, remedy).at(place));
            }
            vocabulary.words.insert(word(&theirs), meant);
        }
        Ok(vocabulary)
    }

    /// That of a bare level under this game's rules. `local` is what its own project file has.
    pub fn for_bare_level(&self, local: Option<&Self>) -> Self {
        let mut all = Self { meanings: Meanings::default(), is_format_1: false, ..self.clone() };
        let Some(local) = local else { return all };
        all.words.extend(local.words.clone());
        all.meanings = local.meanings.clone();
        for (name, class) in &local.classes {
            if !self.classes.contains_key(name) {
                all.classes.insert(name.clone(), class.clone());
                all.local_classes.insert(name.clone());
            } else if let Some(known) = all.classes.get_mut(name) {
                let own = class.properties.iter().filter(|(_, it)| it.origin == Origin::Project);
                known.properties.extend(own.map(|(name, it)| (name.clone(), it.clone())));
            }
        }
        all
    }

    /// Whether a class is known only from a bare level's own project file.
    pub fn is_local(&self, class: &str) -> bool {
        self.local_classes.contains(class)
    }

    /// What the project file says of a layer, a value, a tile or an object.
    pub fn told(&self, subject: Subject, name: &str) -> Option<&Told> {
        self.meanings.get(subject, name)
    }

    /// What the project means by a word, if it gave it a meaning.
    pub fn translate(&self, word: &str) -> Option<&str> {
        self.words.get(word).map(String::as_str)
    }

    pub fn class(&self, word: &str) -> Option<&Class> {
        self.classes.get(word)
    }

    pub fn classes(&self) -> impl Iterator<Item = &Class> {
        self.classes.values()
    }

    pub fn class_names(&self) -> impl Iterator<Item = &str> {
        self.classes.keys().map(String::as_str)
    }
}
