//! A project's own words and object classes.

use std::collections::BTreeMap;

use destructure_format::word;

use super::classes::{Class, Classes};
use crate::Diagnostic;
use crate::level::Word;
use crate::spelling::{listed, nearest};

/// All that a project tells the reader of its levels. Names are stored as [`word`] gives them.
#[derive(Clone, Debug, Hash)]
pub(crate) struct Vocabulary {
    /// The project's word, and ours or the class that it stands for.
    words: BTreeMap<String, String>,
    classes: Classes,
    /// How many bodies the game has room for.
    pub bodies: Option<u32>,
}

impl Vocabulary {
    pub(super) fn new(
        words: BTreeMap<String, String>,
        classes: Classes,
        bodies: Option<u32>,
    ) -> Result<Self, Diagnostic> {
        let mut vocabulary = Self { words: BTreeMap::new(), classes, bodies };
        for (theirs, ours) in words {
            let meant = word(&ours);
            if Word::spelt(&meant).is_none() && !vocabulary.classes.contains_key(&meant) {
                let known = || Word::names().chain(vocabulary.class_names());
                let remedy = match nearest(&meant, known()) {
                    Some(near) => format!("did you mean `{near}`?"),
                    None => format!("use an object class, or one of {}", listed(Word::names())),
                };
                let problem = format!("`{ours}` is not a level word or a class of this project");
                return Err(Diagnostic::new(problem, remedy).at(format!("`words.{theirs}`")));
            }
            vocabulary.words.insert(word(&theirs), meant);
        }
        Ok(vocabulary)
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
