//! Keeps many versions of some bytes in little more room than one, by content-defined chunking.

use std::collections::HashSet;
use std::rc::Rc;

/// Bytes, cut into chunks that versions share.
#[derive(Clone)]
pub struct Chunked(Rc<[Rc<[u8]>]>);

/// Every chunk that is in use.
#[derive(Default)]
pub struct ChunkStore {
    chunks: HashSet<Rc<[u8]>>,
    versions: Vec<Chunked>,
    bytes: usize,
}

/// What a chunk costs besides its bytes, in each version that has it.
const HANDLE: usize = size_of::<Rc<[u8]>>();

impl ChunkStore {
    pub fn put(&mut self, mut bytes: &[u8]) -> Chunked {
        let chunks = std::iter::from_fn(|| {
            let chunk = bytes.split_off(..first_chunk_length(bytes)).filter(|it| !it.is_empty())?;
            let shared = self.chunks.get(chunk).cloned().unwrap_or_else(|| chunk.into());
            let is_new = self.chunks.insert(shared.clone());
            self.bytes += HANDLE + if is_new { chunk.len() + 2 * HANDLE } else { 0 };
            Some(shared)
        });
        let version = Chunked(chunks.collect());
        self.versions.push(version.clone());
        version
    }

    /// Frees what nothing else holds, and gives the bytes of memory that the rest takes.
    pub fn sweep(&mut self) -> usize {
        self.versions.retain(|version| Rc::strong_count(&version.0) > 1);
        self.chunks.retain(|chunk| Rc::strong_count(chunk) > 1);
        let handles: usize = self.versions.iter().map(|version| version.0.len()).sum();
        let chunks: usize = self.chunks.iter().map(|chunk| chunk.len() + 2 * HANDLE).sum();
        self.bytes = handles * HANDLE + chunks;
        self.bytes
    }

    /// The memory that it takes, with what has yet to be swept.
    pub fn bytes(&self) -> usize {
        self.bytes
    }
}

impl Chunked {
    pub fn to_vec(&self) -> Vec<u8> {
        self.0.concat()
    }
}

/// A rolling hash of the last 32 bytes ends a chunk, so an insertion changes only its own chunk.
fn first_chunk_length(bytes: &[u8]) -> usize {
    const SHORTEST: usize = 512;
    const LONGEST: usize = 8192;
    let mut hash = 0_u32;
    let ends_here = |(at, &byte): (usize, &u8)| {
        let mixed = (u32::from(byte) + 1).wrapping_mul(0x9E37_79B1).rotate_left(13);
        hash = (hash << 1).wrapping_add(mixed);
        at >= SHORTEST && hash >> 22 == 0 || at == LONGEST
    };
    bytes.iter().enumerate().position(ends_here).unwrap_or(bytes.len())
}

#[cfg(test)]
mod tests {
    use destructure_engine::math::Rng;

    use super::*;

    #[test]
    fn an_insertion_costs_only_its_surroundings_and_is_freed_with_its_version() {
        let (mut chunk_store, mut rng) = (ChunkStore::default(), Rng::new(1));
        let mut bytes: Vec<u8> = (0..500_000).map(|_| rng.bits() as u8).collect();
        let _first = chunk_store.put(&bytes);
        let one = chunk_store.sweep();

        bytes.splice(1000..1000, *b"a new object");
        let second = chunk_store.put(&bytes);
        assert_eq!(second.to_vec(), bytes);
        assert!(chunk_store.sweep() - one < 20_000);
        drop(second);
        assert_eq!(chunk_store.sweep(), one);
    }
}
