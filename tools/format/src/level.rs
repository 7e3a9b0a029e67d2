use std::collections::HashMap;

use destructure_engine::assets::{LevelId, PictureId};
use destructure_engine::level::{Level, ObjectId, Tile};
use destructure_engine::math::{Fix, Rect, Vec2};
use destructure_engine::platform::built_in::Role;
use destructure_engine::platform::records::CHUNK;
use destructure_engine::state::{Checksum, State};

use crate::{PackWriter, put_counted};

/// A level's collision and objects.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LevelRecord {
    /// Its id in a save. Without one, it is made from its name.
    pub stable_id: Option<ObjectId>,
    /// Its width in cells of 8 px, at most 4,096.
    pub columns: u16,
    /// Its height in cells of 8 px, at most 4,096.
    pub rows: u16,
    /// Its cells, row by row.
    pub tiles: Vec<Tile>,
    /// What is placed in it.
    pub objects: Vec<ObjectRecord>,
}

/// What the engine reads as an `Object`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ObjectRecord {
    /// Its number in the level.
    pub id: u32,
    /// Its id among all the game's objects.
    pub stable_id: Option<ObjectId>,
    /// Its class, in any spelling.
    pub class: String,
    /// Its name.
    pub name: String,
    /// Its area.
    pub rect: Rect,
    /// Its polyline or polygon, in the level's coordinates.
    pub path: Vec<Vec2>,
    /// Its properties. An array repeats its name.
    pub properties: Vec<(String, PropertyValue)>,
}

/// What the engine reads as a `Value`.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "see the engine's type")]
pub enum PropertyValue {
    Bool(bool),
    Int(i32),
    Number(Fix),
    Text(String),
    Point(Vec2),
    Reference(ObjectId),
}

/// A class or a property's name as it is stored: without separators, and with ASCII in lower case.
pub fn word(typed: &str) -> String {
    let letters =
        typed.chars().filter(|letter| letter.is_ascii_alphanumeric() || !letter.is_ascii());
    letters.map(|letter| letter.to_ascii_lowercase()).collect()
}

/// The stable id of whatever has this unique text, such as an LDtk iid. Saves hold these, so it never changes.
pub fn stable_id(unique: &str) -> ObjectId {
    let bits = Checksum::EMPTY.with(unique.as_bytes()).to_bits();
    ObjectId::from_bits(bits.max(1)).expect("it is not 0")
}

/// The end of a level's record.
#[derive(Default)]
pub struct ObjectList {
    bytes: Vec<u8>,
    first_collision: Option<usize>,
}

impl ObjectList {
    /// Adds an object's record, and gives its offset.
    pub fn push(&mut self, class: &str, record: &[u8]) -> usize {
        let offset = self.bytes.len();
        if Role::Collision.has(&word(class)) {
            self.first_collision.get_or_insert(offset);
        }
        self.bytes.extend(record);
        offset
    }

    /// Its bytes.
    pub fn finish(self) -> Vec<u8> {
        let collision = self.first_collision.unwrap_or(self.bytes.len()) as u32;
        [&collision.to_le_bytes()[..], &self.bytes].concat()
    }
}

impl LevelRecord {
    /// The record for a level with this name, or the first object with a part over 64 KB.
    pub fn encode(&self, name: &str) -> Result<Vec<u8>, &ObjectRecord> {
        let mut objects = ObjectList::default();
        for object in &self.objects {
            objects.push(&object.class, &object.encode().ok_or(object)?);
        }
        Ok([self.encode_terrain(name), objects.finish()].concat())
    }

    /// All of the record that comes before its [`ObjectList`].
    pub fn encode_terrain(&self, name: &str) -> Vec<u8> {
        let mut out = Vec::new();
        (PictureId::named(name), self.stable_id.unwrap_or_else(|| stable_id(name))).write(&mut out);
        self.encode_grid(&mut out);
        out
    }

    /// The level in a pack of its own, for a test.
    pub fn open(&self) -> Level {
        let mut pack = PackWriter::default();
        let record = self.encode("level").expect("no object is huge");
        let id = pack.add::<LevelId>("level", record).expect("the pack was empty");
        Level::open(&pack.open(), id).expect("the engine reads what this crate writes")
    }

    fn encode_grid(&self, out: &mut Vec<u8>) {
        let (mut index, mut chunks, mut seen) = (Vec::new(), Vec::new(), HashMap::new());
        for top in (0..self.rows.into()).step_by(CHUNK) {
            for left in (0..self.columns.into()).step_by(CHUNK) {
                let chunk: [Tile; CHUNK * CHUNK] =
                    std::array::from_fn(|at| self.tile(left + at % CHUNK, top + at / CHUNK));
                let next = seen.len() as u16;
                let number = seen.entry(chunk).or_insert_with(|| {
                    chunk.write(&mut chunks);
                    next
                });
                number.write(&mut index);
            }
        }
        (self.columns, self.rows, seen.len() as u32).write(out);
        out.extend(index);
        out.extend(chunks);
    }

    fn tile(&self, column: usize, row: usize) -> Tile {
        let columns = usize::from(self.columns);
        self.tiles
            .get(row * columns + column)
            .filter(|_| column < columns)
            .copied()
            .unwrap_or_default()
    }
}

impl ObjectRecord {
    /// Its bytes, unless a part is over 64 KB. A level's record ends with those of its objects.
    pub fn encode(&self) -> Option<Vec<u8>> {
        let (mut out, mut path) = (Vec::new(), Vec::new());
        self.path.iter().for_each(|point| point.write(&mut path));
        (self.id, self.stable_id.map_or(0, ObjectId::to_bits), self.rect).write(&mut out);
        for part in [word(&self.class).as_bytes(), self.name.as_bytes(), &path, &[]] {
            put_counted(&mut out, part)?;
        }
        for (name, value) in &self.properties {
            add_property(&mut out, name, value)?;
        }
        Some(out)
    }
}

/// Gives an encoded object one more property, unless they would then take over 64 KB.
pub fn add_property(object: &mut Vec<u8>, name: &str, value: &PropertyValue) -> Option<()> {
    let mut entry = Vec::new();
    put_counted(&mut entry, word(name).as_bytes())?;
    value.encode(&mut entry)?;

    // The properties come last: after the ids and the rectangle, the class, the name and the path.
    let count = |at: usize| Some(u16::from_le_bytes(*object.get(at..)?.first_chunk()?));
    let mut at = size_of::<(u32, u32, Rect)>();
    for _ in 0..3 {
        at += 2 + usize::from(count(at)?);
    }
    let length = count(at)?.checked_add(entry.len().try_into().ok()?)?;
    object[at..at + 2].copy_from_slice(&length.to_le_bytes());
    object.extend(entry);
    Some(())
}

impl PropertyValue {
    fn encode(&self, out: &mut Vec<u8>) -> Option<()> {
        match *self {
            Self::Bool(value) => (0_u8, value).write(out),
            Self::Int(value) => (1_u8, value).write(out),
            Self::Number(value) => (2_u8, value).write(out),
            Self::Text(ref value) => {
                3_u8.write(out);
                put_counted(out, value.as_bytes())?;
            }
            Self::Point(value) => (4_u8, value).write(out),
            Self::Reference(id) => (5_u8, id).write(out),
        }
        Some(())
    }
}
