//! The objects placed in a level, and their properties.

use core::num::NonZeroU32;

use crate::assets::{EffectId, FlagId, MusicId, NodeId, SoundId, SpriteId};
use crate::math::{Fix, Rect, Vec2, pixel, px};
use crate::state::{NamedSink, NamedSource, ReadError, Reader, Sink, State};

/// Something placed in a level: a start point, a crate, an enemy, or a class of the game's own.
///
/// Classes and property names are stored as lower-case letters and digits, so an editor's
/// `Coin Block` and `coin_block` are both `coinblock`.
#[derive(Clone, Copy, Debug)]
pub struct Object {
    id: u32,
    stable_id: Option<ObjectId>,
    rect: Rect,
    class: &'static [u8],
    name: &'static [u8],
    path: &'static [u8],
    properties: &'static [u8],
}

/// Names an object or a level among all of a game's, however the maps are edited around it. So a
/// save can hold it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ObjectId(NonZeroU32);

impl ObjectId {
    /// The id with these bits. None has 0.
    pub const fn from_bits(bits: u32) -> Option<Self> {
        match NonZeroU32::new(bits) {
            Some(bits) => Some(Self(bits)),
            None => None,
        }
    }

    /// Its bits, which are a hash.
    pub const fn to_bits(self) -> u32 {
        self.0.get()
    }
}

impl State for ObjectId {
    const MAX_BYTES: Option<usize> = u32::MAX_BYTES;

    fn write(&self, out: &mut impl Sink) {
        self.to_bits().write(out);
    }

    fn read(input: &mut Reader<'_>) -> Result<Self, ReadError> {
        Self::from_bits(input.read()?).ok_or(ReadError::Invalid)
    }

    fn write_named(&self, out: &mut dyn NamedSink) {
        self.to_bits().write_named(out);
    }

    fn read_named(input: &mut dyn NamedSource) -> Result<Self, ReadError> {
        Self::from_bits(u32::read_named(input)?).ok_or(ReadError::Invalid)
    }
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
    /// One that is in no level, and has no properties. Give its class in lower-case letters and digits.
    pub const fn new(class: &'static str, rect: Rect) -> Self {
        let class = class.as_bytes();
        Self { id: 0, stable_id: None, rect, class, name: &[], path: &[], properties: &[] }
    }

    pub(super) fn read(objects: &mut Reader<'static>) -> Result<Self, ReadError> {
        Ok(Self {
            id: objects.read()?,
            stable_id: ObjectId::from_bits(objects.read()?),
            rect: objects.read()?,
            class: objects.counted()?,
            name: objects.counted()?,
            path: objects.counted()?,
            properties: objects.counted()?,
        })
    }

    /// Its number in the level, which another object's property may refer to. In LDtk that is its
    /// place in a list: keep its [`stable_id`](Self::stable_id) instead.
    pub const fn id(&self) -> u32 {
        self.id
    }

    /// Its id among all the game's objects. One that is in no level has none.
    pub const fn stable_id(&self) -> Option<ObjectId> {
        self.stable_id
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

    /// The same object, standing elsewhere. Its path and its properties stay.
    #[must_use]
    pub fn moved_to(self, feet: Vec2) -> Self {
        Self { rect: self.rect.moved(feet - self.feet()), ..self }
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
        self.entries().filter_map(move |(key, entry)| match entry {
            Entry::Value(value) if same_word(key, name) => T::from_value(value),
            _ => None,
        })
    }

    /// The object that a property refers to, in any level: see [`Level::find`](super::Level::find).
    pub fn reference(&self, name: &str) -> Option<ObjectId> {
        self.entries().find_map(|(key, entry)| match entry {
            Entry::Reference(id) if same_word(key, name) => Some(id),
            _ => None,
        })
    }

    /// Every object that any of its properties refers to.
    pub fn references(&self) -> impl Iterator<Item = ObjectId> + use<> {
        self.entries().filter_map(|(_, entry)| match entry {
            Entry::Reference(id) => Some(id),
            Entry::Value(_) => None,
        })
    }

    fn entries(&self) -> impl Iterator<Item = (&'static [u8], Entry)> + use<> {
        let mut properties = Reader::new(self.properties);
        core::iter::from_fn(move || read_property(&mut properties).ok())
    }
}

/// A reference is stored twice: as a value, and as the other object's stable id.
enum Entry {
    Value(Value),
    Reference(ObjectId),
}

fn read_property(input: &mut Reader<'static>) -> Result<(&'static [u8], Entry), ReadError> {
    let key = input.counted()?;
    let value = match input.read::<u8>()? {
        0 => Value::Bool(input.read()?),
        1 => Value::Int(input.read()?),
        2 => Value::Number(input.read()?),
        3 => Value::Text(input.text()?),
        4 => Value::Point(input.read()?),
        5 => return Ok((key, Entry::Reference(input.read()?))),
        _ => return Err(ReadError::Invalid),
    };
    Ok((key, Entry::Value(value)))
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

macro_rules! counts {
    ($($type:ty),*) => {$(
        /// A whole number. One that is out of range gives the nearest.
        impl Property for $type {
            fn from_value(value: Value) -> Option<Self> {
                i32::from_value(value).map(|it| it.clamp(0, Self::MAX.into()) as Self)
            }
        }
    )*};
}

counts!(u8, u16);

macro_rules! names {
    ($($id:ty),*) => {$(
        /// Text that is not empty, as an asset's name.
        impl Property for $id {
            fn from_value(value: Value) -> Option<Self> {
                <&str>::from_value(value).filter(|it| !it.is_empty()).map(Self::named)
            }
        }
    )*};
}

names!(EffectId, FlagId, MusicId, NodeId, SoundId, SpriteId);

impl Property for Value {
    fn from_value(value: Value) -> Option<Self> {
        Some(value)
    }
}
