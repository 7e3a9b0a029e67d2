//! Object classes: the engine's, those of the files that a project lists, and its own.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use destructure_engine::assets::{AssetId, EffectId, FlagId, MusicId, NodeId, SoundId, SpriteId};
use destructure_engine::platform::built_in;
use destructure_format::word;
use serde::Deserialize;

use crate::level::Value;
use crate::spelling::{listed, toml_key};
use crate::{Diagnostic, files};

/// What `classes_from` calls the kit, and the file that it stands for.
const KIT: (&str, &str) = ("kit", include_str!("../../../../../kit/classes.toml"));

/// What the kit reads of an object of any class.
const KIT_PROPERTIES: [(&str, Kind); 2] = [("remember", Kind::Bool), ("returns", Kind::Int)];

/// A `[classes]` table.
pub(crate) type Declarations = BTreeMap<String, toml::Table>;

/// By their names as [`word`]s.
pub(crate) type Classes = BTreeMap<String, Class>;

/// The properties that an object of some class may have.
#[derive(Clone, Debug, Hash)]
pub(crate) struct Class {
    /// As it was declared.
    pub name: String,
    /// By their names as [`word`]s.
    pub properties: BTreeMap<String, Property>,
    /// Who first declared it.
    pub origin: Origin,
}

#[derive(Clone, Debug, Hash)]
pub(crate) struct Property {
    /// As it was declared.
    pub name: String,
    pub kind: Kind,
    pub default: Option<Value>,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Origin {
    Engine,
    /// The kit, or another of `classes_from`.
    Listed,
    Project,
}

/// A property's type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Bool,
    Int,
    Number,
    Text,
    Point,
    Reference,
    /// The name of an asset of this kind.
    Asset(&'static str),
}

/// Gathers the declarations, each of which adds to those before it. Also gives the files that it read.
pub(crate) fn gather(
    manifest: &Path,
    sources: &[String],
    own: Declarations,
) -> Result<(Classes, Vec<PathBuf>), Diagnostic> {
    let (mut classes, mut inputs) = (of_the_engine(), Vec::new());
    for source in sources {
        let added = if source == KIT.0 {
            add_file(&mut classes, KIT.1)
        } else {
            let path = inputs.push_mut(files::beside(manifest, source));
            let text = files::read(path).and_then(|bytes| files::text(path, &bytes));
            text.and_then(|(text, _)| add_file(&mut classes, &text))
                .map_err(|it| it.in_file(&*path))
        };
        added.map_err(|error| error.at("`classes_from`"))?;
    }
    add(&mut classes, own, Origin::Project)?;

    if sources.iter().any(|source| source == KIT.0) {
        for class in classes.values_mut() {
            for (name, kind) in KIT_PROPERTIES {
                let property = Property::new(name, kind, Origin::Listed);
                class.properties.entry(word(name)).or_insert(property);
            }
        }
    }
    Ok((classes, inputs))
}

/// Whether only the compiler makes objects of a class. In a map, the same word means something else.
pub(crate) fn is_made_by_the_compiler(class: &str) -> bool {
    built_in::Role::Collision.has(class) || class == built_in::LEVEL
}

/// Whether the kit declares a class.
pub(crate) fn is_of_the_kit(class: &str) -> bool {
    static CLASSES: LazyLock<Classes> = LazyLock::new(|| {
        let mut classes = Classes::new();
        add_file(&mut classes, KIT.1).expect("the kit's file is sound");
        classes
    });
    CLASSES.contains_key(class)
}

fn of_the_engine() -> Classes {
    let class = |&built_in::Class { name, properties, .. }| {
        let number = |&name| (word(name), Property::new(name, Kind::Number, Origin::Engine));
        let properties = properties.iter().map(number).collect();
        (name.to_owned(), Class { name: name.to_owned(), properties, origin: Origin::Engine })
    };
    built_in::CLASSES.iter().map(class).collect()
}

/// Its other keys are not read, so it may be another game's `Destructure.toml`.
fn add_file(classes: &mut Classes, text: &str) -> Result<(), Diagnostic> {
    #[derive(Deserialize)]
    struct File {
        classes: Declarations,
    }

    add(
        classes,
        files::parse_toml_up_to::<File>(files::PROJECT_FORMAT, text)?.classes,
        Origin::Listed,
    )
}

fn add(classes: &mut Classes, declared: Declarations, origin: Origin) -> Result<(), Diagnostic> {
    for (name, properties) in declared {
        let new = Class { name: name.clone(), properties: BTreeMap::new(), origin };
        let class = classes.entry(word(&name)).or_insert(new);
        for (property, declared) in properties {
            let place = format!("`classes.{}.{}`", toml_key(&name), toml_key(&property));
            let (kind, default) = declaration(declared).map_err(|error| error.at(place))?;
            let declared = Property { default, ..Property::new(&property, kind, origin) };
            class.properties.insert(word(&property), declared);
        }
    }
    Ok(())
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

impl Property {
    pub fn new(name: &str, kind: Kind, origin: Origin) -> Self {
        Self { name: name.to_owned(), kind, default: None, origin }
    }
}

impl Kind {
    const NAMES: [(&'static str, Self); 12] = [
        ("bool", Self::Bool),
        ("int", Self::Int),
        ("number", Self::Number),
        ("text", Self::Text),
        ("point", Self::Point),
        ("reference", Self::Reference),
        ("sprite", Self::Asset(SpriteId::KIND)),
        ("music", Self::Asset(MusicId::KIND)),
        ("sound", Self::Asset(SoundId::KIND)),
        ("effect", Self::Asset(EffectId::KIND)),
        ("node", Self::Asset(NodeId::KIND)),
        ("flag", Self::Asset(FlagId::KIND)),
    ];

    pub fn description(self) -> &'static str {
        match self {
            Self::Bool => "true or false",
            Self::Int => "a whole number",
            Self::Number => "a number",
            Self::Text => "text",
            Self::Point => "a point, or a reference to an object",
            Self::Reference => "a reference to an object, or text such as `cave#door`",
            Self::Asset(_) => "a name, as text",
        }
    }
}
