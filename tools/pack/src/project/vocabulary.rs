//! A project's own words and object classes.

use std::collections::BTreeMap;

use destructure_engine::platform::built_in;
use destructure_format::word;

use crate::Diagnostic;
use crate::level::{Value, Word};
use crate::spelling::{listed, nearest};

/// All that a project tells the reader of its levels. Names are stored as [`word`] gives them.
#[derive(Clone, Debug, Hash)]
pub(crate) struct Vocabulary {
    /// The project's word, and ours or the class that it stands for.
    words: BTreeMap<String, String>,
    classes: BTreeMap<String, Class>,
    /// How many bodies the game has room for.
    pub bodies: Option<u32>,
}

/// The properties that an object of some class may have.
#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Class {
    /// Each one's type and, if it has one, its default.
    pub properties: BTreeMap<String, (Kind, Option<Value>)>,
    /// Whether the project declared it.
    pub is_own: bool,
}

/// A property's type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Bool,
    Int,
    Number,
    Text,
    Point,
}

impl Vocabulary {
    pub fn new(
        words: BTreeMap<String, String>,
        own_classes: BTreeMap<String, toml::Table>,
        bodies: Option<u32>,
    ) -> Result<Self, Diagnostic> {
        let mut classes = BTreeMap::<String, Class>::new();
        for &built_in::Class { name, properties, .. } in built_in::CLASSES {
            let properties = properties.iter().map(|&name| (name.to_owned(), (Kind::Number, None)));
            classes
                .insert(name.to_owned(), Class { properties: properties.collect(), is_own: false });
        }
        for (name, properties) in own_classes {
            let class =
                classes.entry(word(&name)).or_insert(Class { is_own: true, ..Class::default() });
            for (property, declared) in properties {
                let place = format!("`classes.{name}.{property}`");
                let declared = declaration(declared).map_err(|error| error.at(place))?;
                class.properties.insert(word(&property), declared);
            }
        }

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

    pub fn class_names(&self) -> impl Iterator<Item = &str> {
        self.classes.keys().map(String::as_str)
    }
}

impl Kind {
    const NAMES: [(&'static str, Self); 5] = [
        ("bool", Self::Bool),
        ("int", Self::Int),
        ("number", Self::Number),
        ("text", Self::Text),
        ("point", Self::Point),
    ];

    pub fn description(self) -> &'static str {
        match self {
            Self::Bool => "true or false",
            Self::Int => "a whole number",
            Self::Number => "a number",
            Self::Text => "text",
            Self::Point => "a point, or a reference to an object",
        }
    }
}

/// A type's name, or a default value whose type is meant.
fn declaration(declared: toml::Value) -> Result<(Kind, Option<Value>), Diagnostic> {
    let refuse = || {
        let types = listed(Kind::NAMES.map(|(name, _)| name));
        let remedy = format!("write one of {types} in quotes, or a default such as 3, 0.5 or true");
        Diagnostic::new("this is neither a type nor a default value", remedy)
    };
    Ok(match declared {
        toml::Value::String(name) => {
            (Kind::NAMES.iter().find(|kind| kind.0 == name).ok_or_else(refuse)?.1, None)
        }
        toml::Value::Boolean(it) => (Kind::Bool, Some(Value::Bool(it))),
        toml::Value::Integer(it) => (Kind::Int, Some(Value::Int(it))),
        toml::Value::Float(it) => (Kind::Number, Some(Value::Number(it))),
        _ => return Err(refuse()),
    })
}
