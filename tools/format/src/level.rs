use std::collections::HashMap;

use destructure_engine::assets::{LevelId, PictureId};
use destructure_engine::level::{Level, ObjectId, Tile};
use destructure_engine::math::{Fix, Rect, Vec2};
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

impl LevelRecord {
    /// The record for a level with this name, or the first object with a part over 64 KB.
    pub fn encode(&self, name: &str) -> Result<Vec<u8>, &ObjectRecord> {
        let mut out = Vec::new();
        (PictureId::named(name), self.stable_id.unwrap_or_else(|| stable_id(name))).write(&mut out);
        self.encode_grid(&mut out);
        for object in &self.objects {
            object.encode(&mut out).ok_or(object)?;
        }
        Ok(out)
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
    fn encode(&self, out: &mut Vec<u8>) -> Option<()> {
        let (mut path, mut properties) = (Vec::new(), Vec::new());
        self.path.iter().for_each(|point| point.write(&mut path));
        for (name, value) in &self.properties {
            put_counted(&mut properties, word(name).as_bytes())?;
            value.encode(&mut properties)?;
        }
        (self.id, self.stable_id.map_or(0, ObjectId::to_bits), self.rect).write(out);
        [word(&self.class).as_bytes(), self.name.as_bytes(), &path, &properties]
            .into_iter()
            .try_for_each(|part| put_counted(out, part))
    }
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
