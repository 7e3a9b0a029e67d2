//! Keeps many versions of some bytes in little more room than one.

use std::collections::HashSet;
use std::rc::Rc;

/// Bytes, cut into pieces that versions share.
#[derive(Clone)]
pub struct Shelved(Rc<[Rc<[u8]>]>);

/// Every piece that is in use.
#[derive(Default)]
pub struct Shelf {
    pieces: HashSet<Rc<[u8]>>,
    versions: Vec<Shelved>,
    bytes: usize,
}

/// What a piece costs besides its bytes, wherever it is named.
const HANDLE: usize = size_of::<Rc<[u8]>>();

impl Shelf {
    pub fn put(&mut self, mut bytes: &[u8]) -> Shelved {
        let pieces = std::iter::from_fn(|| {
            let piece = bytes.split_off(..first_cut(bytes)).filter(|it| !it.is_empty())?;
            let shared = self.pieces.get(piece).cloned().unwrap_or_else(|| piece.into());
            let is_new = self.pieces.insert(shared.clone());
            self.bytes += HANDLE + if is_new { piece.len() + 2 * HANDLE } else { 0 };
            Some(shared)
        });
        let version = Shelved(pieces.collect());
        self.versions.push(version.clone());
        version
    }

    /// Frees what nothing else holds, and gives the bytes of memory that the rest takes.
    pub fn sweep(&mut self) -> usize {
        self.versions.retain(|version| Rc::strong_count(&version.0) > 1);
        self.pieces.retain(|piece| Rc::strong_count(piece) > 1);
        let handles: usize = self.versions.iter().map(|version| version.0.len()).sum();
        let pieces: usize = self.pieces.iter().map(|piece| piece.len() + 2 * HANDLE).sum();
        self.bytes = handles * HANDLE + pieces;
        self.bytes
    }

    /// The memory that it takes, with what has yet to be swept.
    pub fn bytes(&self) -> usize {
        self.bytes
    }
}

impl Shelved {
    pub fn to_vec(&self) -> Vec<u8> {
        self.0.concat()
    }
}

/// Cuts depend on the last 32 bytes alone, so an insertion spoils only the piece that it is in.
fn first_cut(bytes: &[u8]) -> usize {
    const SHORTEST: usize = 512;
    const LONGEST: usize = 8192;
    let mut hash = 0_u32;
    let ends_here = |(at, &byte): (usize, &u8)| {
        let stirred = (u32::from(byte) + 1).wrapping_mul(0x9E37_79B1).rotate_left(13);
        hash = (hash << 1).wrapping_add(stirred);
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
        let (mut shelf, mut rng) = (Shelf::default(), Rng::new(1));
        let mut bytes: Vec<u8> = (0..500_000).map(|_| rng.bits() as u8).collect();
        let _first = shelf.put(&bytes);
        let one = shelf.sweep();

        bytes.splice(1000..1000, *b"a new object");
        let second = shelf.put(&bytes);
        assert_eq!(second.to_vec(), bytes);
        assert!(shelf.sweep() - one < 20_000);
        drop(second);
        assert_eq!(shelf.sweep(), one);
    }
}
