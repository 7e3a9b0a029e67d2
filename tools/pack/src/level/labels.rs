//! Names, classes and properties.

use std::fmt;
use std::hash::{Hash, Hasher};

use serde::{Deserialize, Serialize};

/// All that an editor lets a person write on something.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Labels {
    pub class: String,
    pub name: String,
    /// The name of its picture's file, if it has one to itself.
    pub picture: String,
    /// An array repeats its name.
    pub properties: Vec<(String, Value)>,
}

/// A property's value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Value {
    /// True or false.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// A number with a fraction.
    Number(f64),
    /// Text.
    Text(String),
    /// A place in the level.
    Point([f64; 2]),
    /// Another object's id.
    Object(u32),
}

impl Labels {
    /// A property, in any letter case and with any separators.
    pub fn get(&self, name: &str) -> Option<&Value> {
        let mut properties = self.properties.iter();
        properties.find(|(key, _)| destructure_format::word(key) == name).map(|(_, value)| value)
    }

    /// Its class or, with none, its name.
    pub fn title(&self) -> &str {
        if self.class.is_empty() { &self.name } else { &self.class }
    }

    /// About how many small values they hold. Copies of a template's are counted against a limit.
    pub fn weight(&self) -> usize {
        let text = |value: &Value| if let Value::Text(text) = value { text.len() } else { 0 };
        let each = self.properties.iter().map(|(name, value)| 1 + (name.len() + text(value)) / 64);
        (self.class.len() + self.name.len()) / 64 + each.sum::<usize>()
    }
}

impl Value {
    /// As the engine reads a colour: `0xAARRGGBB`.
    pub(crate) fn colour([red, green, blue, alpha]: [u8; 4]) -> Self {
        Self::Int(i32::from_be_bytes([alpha, red, green, blue]).into())
    }

    /// Also from text, which is all that old versions of Tiled have.
    pub(crate) fn as_number(&self) -> Option<f64> {
        let number = match self {
            Self::Int(it) => Some(*it as f64),
            Self::Number(it) => Some(*it),
            Self::Text(it) => it.trim().parse().ok(),
            _ => None,
        };
        number.filter(|number| number.is_finite())
    }

    pub(crate) fn as_bool(&self) -> Option<bool> {
        match self {
            Self::Bool(it) => Some(*it),
            Self::Text(it) if ["true", "yes"].contains(&&*it.trim().to_lowercase()) => Some(true),
            Self::Text(it) if ["false", "no"].contains(&&*it.trim().to_lowercase()) => Some(false),
            _ => self.as_number().filter(|it| [0.0, 1.0].contains(it)).map(|it| it == 1.0),
        }
    }
}

impl Hash for Value {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        format!("{self:?}").hash(hasher);
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(it) => it.fmt(f),
            Self::Int(it) => it.fmt(f),
            Self::Number(it) => it.fmt(f),
            Self::Text(it) => write!(f, "\"{it:.40}\""),
            Self::Point([x, y]) => write!(f, "the point {x},{y}"),
            Self::Object(id) => write!(f, "a reference to object {id}"),
        }
    }
}
