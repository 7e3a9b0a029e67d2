//! The objects placed in a level, and their properties.

use crate::math::{Fix, Rect, Vec2, pixel, px};
use crate::state::{ReadError, Reader};

/// Something placed in a level: a start point, a crate, an enemy, or a class of the game's own.
///
/// Classes and property names are stored as lower-case letters and digits, so an editor's
/// `Coin Block` and `coin_block` are both `coinblock`.
#[derive(Clone, Copy, Debug)]
pub struct Object {
    id: u32,
    rect: Rect,
    class: &'static [u8],
    name: &'static [u8],
    path: &'static [u8],
    properties: &'static [u8],
}

/// A property's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Value {
    /// True or false.
    Bool(bool),
    /// A whole number, a colour as `0xAARRGGBB`, or another object's id.
    Int(i32),
    /// A number with a fraction.
    Number(Fix),
    /// Text, a file name or an enum's value.
    Text(&'static str),
    /// A place in the level.
    Point(Vec2),
}

/// A type that a property can be read as.
pub trait Property: Sized {
    /// The value as this type, if it is one.
    fn from_value(value: Value) -> Option<Self>;
}

impl Object {
    pub(super) fn read(objects: &mut Reader<'static>) -> Result<Self, ReadError> {
        Ok(Self {
            id: objects.read()?,
            rect: objects.read()?,
            class: objects.counted()?,
            name: objects.counted()?,
            path: objects.counted()?,
            properties: objects.counted()?,
        })
    }

    /// Its number in the level, which another object's property may refer to.
    pub const fn id(&self) -> u32 {
        self.id
    }

    /// Its class, in lower-case letters and digits.
    pub fn class(&self) -> &'static str {
        core::str::from_utf8(self.class).unwrap_or_default()
    }

    /// Whether it has this class, in any letter case and with any separators.
    pub fn is(&self, class: &str) -> bool {
        same_word(self.class, class)
    }

    /// Its name, as it was typed.
    pub fn name(&self) -> &'static str {
        core::str::from_utf8(self.name).unwrap_or_default()
    }

    /// Its area. A point has none.
    pub const fn rect(&self) -> Rect {
        self.rect
    }

    /// Where something placed here stands: the point itself, or a rectangle's bottom centre.
    pub fn feet(&self) -> Vec2 {
        self.rect.feet()
    }

    /// The points of its polyline or polygon, in the level's coordinates.
    pub fn path(&self) -> impl Iterator<Item = Vec2> + use<> {
        let mut points = Reader::new(self.path);
        core::iter::from_fn(move || points.read().ok())
    }

    /// A property, if the object has it and it is of this type.
    pub fn get<T: Property>(&self, name: &str) -> Option<T> {
        self.list(name).next()
    }

    /// Every value of a property that is an array.
    pub fn list<'a, T: Property>(&self, name: &'a str) -> impl Iterator<Item = T> + use<'a, T> {
        let mut properties = Reader::new(self.properties);
        core::iter::from_fn(move || read_property(&mut properties).ok())
            .filter(move |&(key, _)| same_word(key, name))
            .filter_map(|(_, value)| T::from_value(value))
    }
}

fn read_property(input: &mut Reader<'static>) -> Result<(&'static [u8], Value), ReadError> {
    let key = input.counted()?;
    let value = match input.read::<u8>()? {
        0 => Value::Bool(input.read()?),
        1 => Value::Int(input.read()?),
        2 => Value::Number(input.read()?),
        3 => Value::Text(input.text()?),
        4 => Value::Point(input.read()?),
        _ => return Err(ReadError::Invalid),
    };
    Ok((key, value))
}

fn same_word(stored: &[u8], typed: &str) -> bool {
    let letters = typed.bytes().filter(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii());
    letters.map(|byte| byte.to_ascii_lowercase()).eq(stored.iter().copied())
}

macro_rules! properties {
    ($($type:ty { $($pattern:pat $(if $guard:expr)? => $result:expr),* })*) => {$(
        impl Property for $type {
            fn from_value(value: Value) -> Option<Self> {
                match value {
                    $($pattern $(if $guard)? => Some($result),)*
                    _ => None,
                }
            }
        }
    )*};
}

properties! {
    bool { Value::Bool(it) => it }
    i32 { Value::Int(it) => it, Value::Number(it) if it.frac() == 0 => pixel(it) }
    Fix { Value::Int(it) => px(it), Value::Number(it) => it }
    &'static str { Value::Text(it) => it }
    Vec2 { Value::Point(it) => it }
}

impl Property for Value {
    fn from_value(value: Value) -> Option<Self> {
        Some(value)
    }
}
