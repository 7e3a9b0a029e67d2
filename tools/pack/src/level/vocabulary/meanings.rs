//! `[meanings]`: where a project says what a layer, an IntGrid value, a tile or an object is.

use std::collections::BTreeMap;
use std::fmt;

use destructure_format::word;
use serde::{Deserialize, Serialize};

use super::classes::{Classes, is_made_by_the_compiler};
use crate::level::{Meaning, Word};
use crate::spelling::{listed, nearest, toml_key};
use crate::{Diagnostic, files};

/// What a guess, or its correction, is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Subject {
    /// By its name.
    Layer,
    /// An IntGrid's, by the layer's name and its number, or by its own name.
    Value,
    /// By its tileset's name and its number, or by its class.
    Tile,
    /// By its name or its class.
    Object,
}

/// The table as it is in the file.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Written {
    layers: BTreeMap<String, String>,
    values: BTreeMap<String, String>,
    tiles: BTreeMap<String, String>,
    objects: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Meanings(BTreeMap<(Subject, String), Told>);

#[derive(Clone, Debug, Hash)]
pub(crate) struct Told {
    pub meaning: Meaning,
    /// What an object is, if it is neither collision nor scenery.
    pub class: Option<String>,
    /// As it was written.
    pub key: String,
}

impl Subject {
    /// Its table under `[meanings]`.
    pub fn table(self) -> String {
        format!("{self}s")
    }

    /// The words that it can be given, other than an object's classes.
    pub fn choices(self) -> Vec<&'static str> {
        let is_special = |name: &&str| ["empty", "foreground", "slope"].contains(name);
        let own: &[_] = match self {
            Self::Layer => &[
                "scenery",
                "marked",
                "player",
                "checkpoint",
                "exit",
                "foreground",
                "hidden",
                "drawn",
            ],
            Self::Value | Self::Tile => &["slope", "scenery", "player", "checkpoint", "exit"],
            Self::Object => &["scenery", "player", "checkpoint", "exit"],
        };
        Word::names().filter(|name| !is_special(name)).chain(own.iter().copied()).collect()
    }

    /// What two spellings of one key have in common.
    pub fn folded(key: &str) -> String {
        files::folded(key.trim().as_ref())
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Layer => "layer",
            Self::Value => "value",
            Self::Tile => "tile",
            Self::Object => "object",
        })
    }
}

impl Meanings {
    pub(crate) fn new(written: Written, classes: &Classes) -> Result<Self, Diagnostic> {
        let Written { layers, values, tiles, objects } = written;
        let subjects = [Subject::Layer, Subject::Value, Subject::Tile, Subject::Object];
        let mut all = BTreeMap::new();
        for (subject, table) in subjects.into_iter().zip([layers, values, tiles, objects]) {
            for (key, text) in table {
                let (folded, place) = (Subject::folded(&key), Self::place(subject, &key));
                let told = Told::parse(subject, key, &text, classes).map_err(|it| it.at(&place))?;
                if let Some(Told { key, .. }) = all.insert((subject, folded), told) {
                    let problem =
                        format!("`{key}` is the same name, as letter case does not count");
                    return Err(Diagnostic::new(problem, "remove one of them").at(place));
                }
            }
        }
        Ok(Self(all))
    }

    pub fn place(subject: Subject, key: &str) -> String {
        format!("`meanings.{}.{}`", subject.table(), toml_key(key))
    }

    pub fn get(&self, subject: Subject, name: &str) -> Option<&Told> {
        // Most projects have none, and every object is asked about.
        (!self.0.is_empty()).then(|| self.0.get(&(subject, Subject::folded(name))))?
    }

    /// Each subject and its key, as it was written.
    pub fn keys(&self) -> impl Iterator<Item = (Subject, &str)> {
        self.0.iter().map(|((subject, _), told)| (*subject, &*told.key))
    }
}

impl Told {
    /// `text` is one word or several, as in `solid, hidden`.
    fn parse(
        subject: Subject,
        key: String,
        text: &str,
        classes: &Classes,
    ) -> Result<Self, Diagnostic> {
        let is_class = |name: &str| {
            subject == Subject::Object
                && classes.contains_key(name)
                && !is_made_by_the_compiler(name)
        };
        let (mut meaning, mut class, choices) = (Meaning::NONE, None, subject.choices());
        for typed in text.split(',') {
            let name = word(typed);
            let is_choice = choices.contains(&&*name);
            meaning = match (&*name, Word::spelt(&name)) {
                ("hidden", _) if is_choice => meaning | Word::Hidden,
                ("drawn", _) if is_choice => meaning | Word::Drawn,
                ("marked", _) if is_choice => meaning | Word::Told,
                (_, Some(Word::Foreground)) if is_choice => meaning | Word::Foreground,
                (_, Some(Word::Scenery | Word::Empty)) => meaning | Word::Empty | Word::Told,
                (_, Some(it)) if is_choice && Meaning::TERRAIN.has(it) => meaning | it | Word::Told,
                _ if is_class(&name) => {
                    class = Some(name);
                    meaning | Word::Told
                }
                (_, Some(it)) if is_choice => meaning | it | Word::Told,
                _ => {
                    let classes = classes.keys().map(String::as_str).filter(|it| is_class(it));
                    let or_class = if subject == Subject::Object { "a class, or " } else { "" };
                    let remedy = match nearest(&name, classes.chain(choices.iter().copied())) {
                        Some(near) => format!("did you mean `{near}`?"),
                        None => format!("use {or_class}one of {}", listed(&choices)),
                    };
                    let problem = format!("this {subject} cannot be `{}`", typed.trim());
                    return Err(Diagnostic::new(problem, remedy));
                }
            };
        }
        let kinds = [meaning.meets(Meaning::TERRAIN), meaning.has(Word::Empty), class.is_some()];
        if kinds.into_iter().filter(|it| *it).count() > 1
            || meaning.has(Word::Hidden) && meaning.has(Word::Drawn)
        {
            return Err(Diagnostic::new(format!("`{text}` says two things"), "keep one of them"));
        }
        Ok(Self { meaning, class, key })
    }
}
