//! The pack's two tables of all its levels: where each object is, and where each level lies in a world.
//!
//! `docs/formats.md` has their layouts.

use super::object::ObjectId;
use crate::assets::{LevelId, Pack};
use crate::state::{Checksum, Reader};

/// The key of the record that finds an object by its stable id.
pub const OBJECTS_KEY: u32 = Checksum::EMPTY.with(b"index:objects").to_bits();
/// The key of the record that places levels in worlds.
pub const WORLDS_KEY: u32 = Checksum::EMPTY.with(b"index:worlds").to_bits();

/// An object's level, and where among that level's objects it starts.
pub(super) fn find_object(pack: &Pack, id: ObjectId) -> Option<(LevelId, u32)> {
    let (rows, _) = table(pack, OBJECTS_KEY)?;
    let &[_, level, offset] = find(rows, id.to_bits())?;
    Some((LevelId::from_key(level), offset))
}

/// A record's rows, which follow their count, and the words after them.
pub(super) fn table<const N: usize>(
    pack: &Pack,
    key: u32,
) -> Option<(&'static [[u32; N]], &'static [u32])> {
    let mut record = Reader::new(pack.record_by_key(key)?);
    let count = record.read::<u32>().ok()?;
    let rows = record.slice(count as usize).ok()?;
    Some((rows, record.slice(record.rest().len() / 4).ok()?))
}

/// Rows are sorted by their first word.
pub(super) fn find<const N: usize>(rows: &[[u32; N]], key: u32) -> Option<&[u32; N]> {
    rows.get(rows.binary_search_by_key(&key, |row| row[0]).ok()?)
}
