//! Bytes that a guest fetches from the host, a datagram at a time.

use crate::packet::PIECE;

/// The pieces that have come.
#[derive(Default)]
pub struct Download(Vec<Option<Vec<u8>>>);

impl Download {
    pub fn of(pieces: usize) -> Self {
        Self(vec![None; pieces])
    }

    pub fn add(&mut self, number: usize, bytes: Vec<u8>) {
        if let Some(piece) = self.0.get_mut(number).filter(|_| bytes.len() <= PIECE) {
            piece.get_or_insert(bytes);
        }
    }

    pub fn missing(&self) -> impl Iterator<Item = usize> {
        (0..self.0.len()).filter(|&number| self.0[number].is_none())
    }

    pub fn is_whole(&self) -> bool {
        self.missing().next().is_none()
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.0.iter().flatten().flatten().copied().collect()
    }
}
