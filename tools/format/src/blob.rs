use std::collections::HashMap;
use std::io::Write;

use destructure_engine::assets::Blobs;
use destructure_engine::state::State;
use flate2::Compression;
use flate2::write::DeflateEncoder;

use crate::align;

/// Makes a record that has deflated parts: a table of them, a plain body, then their streams.
#[derive(Clone, Debug, Default)]
pub struct BlobWriter {
    indices: HashMap<Vec<u8>, u32>,
    /// Each stream, and how many bytes it inflates to.
    streams: Vec<(Vec<u8>, usize)>,
}

impl BlobWriter {
    /// Deflates bytes, and gives their index. The same bytes get the same index.
    ///
    /// # Panics
    /// If there are more than [`Blobs::MAX_BYTES`].
    pub fn put(&mut self, bytes: &[u8]) -> u32 {
        assert!(bytes.len() <= Blobs::MAX_BYTES, "a blob of {} bytes is too long", bytes.len());
        if let Some(&index) = self.indices.get(bytes) {
            return index;
        }
        let mut encoder = DeflateEncoder::new(Vec::new(), Compression::best());
        let stream = encoder.write_all(bytes).and_then(|()| encoder.finish());
        let mut stream = stream.expect("writing to memory cannot fail");
        align(&mut stream);
        let index = self.streams.len() as u32;
        self.streams.push((stream, bytes.len()));
        self.indices.insert(bytes.to_vec(), index);
        index
    }

    /// The record. [`Blobs::split`] gives back `body`, aligned to four and with more after it.
    pub fn finish(&self, body: &[u8]) -> Vec<u8> {
        let mut record = Vec::new();
        (Blobs::MAGIC, self.streams.len() as u32).write(&mut record);
        let mut start = 8 + 12 * self.streams.len() + body.len().next_multiple_of(4);
        for (stream, bytes) in &self.streams {
            let end = start + stream.len();
            [start / 2, end / 2, *bytes].map(|number| number as u32).write(&mut record);
            start = end;
        }
        record.extend(body);
        align(&mut record);
        self.streams.iter().for_each(|(stream, _)| record.extend(stream));
        record
    }
}
