use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use destructure_engine::assets::{AssetId, Pack};
use destructure_engine::platform::records::PACK_MAGIC;
use destructure_engine::state::{Checksum, State};

use crate::{align, put_counted};

/// Gathers records into a pack. The bytes do not depend on the order in which they were added.
#[derive(Clone, Debug, Default)]
pub struct PackWriter {
    records: BTreeMap<u32, (String, Vec<u8>)>,
}

/// An asset has the id of this earlier one: the same name or, very rarely, the same hash.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NameTaken(pub String);

impl PackWriter {
    /// Adds an asset.
    pub fn add<Id: AssetId>(&mut self, name: &str, record: Vec<u8>) -> Result<Id, NameTaken> {
        let id = Id::from_name(name);
        self.add_by_key(id.key(), name, record).map(|()| id)
    }

    /// Adds an asset whose kind is known only through its key.
    pub fn add_by_key(&mut self, key: u32, name: &str, record: Vec<u8>) -> Result<(), NameTaken> {
        match self.records.entry(key) {
            Entry::Occupied(earlier) => Err(NameTaken(earlier.get().0.clone())),
            Entry::Vacant(place) => {
                place.insert((name.to_owned(), record));
                Ok(())
            }
        }
    }

    /// Lengthens the record with this key, if there is one.
    pub fn append(&mut self, key: u32, bytes: &[u8]) {
        self.records.entry(key).and_modify(|(_, record)| record.extend(bytes));
    }

    /// The pack's bytes.
    pub fn finish(&self) -> Vec<u8> {
        let heap_start = 16 + 16 * self.records.len();
        let (mut body, mut heap) = (Vec::new(), Vec::new());
        (self.records.len() as u32).write(&mut body);
        for (&key, (name, record)) in &self.records {
            let record_at = heap_start + heap.len();
            heap.extend(record);
            let name_at = heap_start + heap.len();
            put_counted(&mut heap, &name.as_bytes()[..name.floor_char_boundary(u16::MAX.into())]);
            align(&mut heap);
            [key, record_at as u32, record.len() as u32, name_at as u32].write(&mut body);
        }
        body.extend(heap);

        let mut pack = Vec::new();
        (PACK_MAGIC, Pack::VERSION, Checksum::EMPTY.with(&body)).write(&mut pack);
        pack.extend(body);
        pack
    }

    /// The pack, opened. It stays in memory until the program ends.
    pub fn open(&self) -> Pack {
        Pack::new(leak(&self.finish())).expect("the engine reads what this crate writes")
    }
}

/// A copy that is aligned to four bytes and lives for good, as data in a ROM does.
pub fn leak(bytes: &[u8]) -> &'static [u8] {
    let words = vec![0_u32; bytes.len().div_ceil(4)].leak();
    let copy = &mut bytemuck::cast_slice_mut(words)[..bytes.len()];
    copy.copy_from_slice(bytes);
    copy
}
