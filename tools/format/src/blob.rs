use std::collections::HashMap;
use std::io::Write;

use destructure_engine::platform::records::Blobs;
use destructure_engine::state::State;
use flate2::Compression;
use flate2::write::DeflateEncoder;
use miniz_oxide::deflate::core::{
    CompressionStrategy, CompressorOxide, TDEFLFlush, compress_to_output,
    create_comp_flags_from_zip_params,
};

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
        if let Some(&index) = self.indices.get(bytes) {
            return index;
        }
        let index = self.put_in_order([bytes]);
        self.indices.insert(bytes.to_vec(), index);
        index
    }

    /// As [`put`](Self::put) for each part, giving them consecutive indices. Returns the first.
    pub fn put_in_order<'a>(&mut self, parts: impl IntoIterator<Item = &'a [u8]>) -> u32 {
        let first = self.streams.len() as u32;
        self.streams.extend(parts.into_iter().map(|bytes| (deflate(bytes), bytes.len())));
        first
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

/// A code made for the data has a header that takes the console a tenth of a frame to read, so it
/// is used only where it saves a good part of the size.
fn deflate(bytes: &[u8]) -> Vec<u8> {
    assert!(bytes.len() <= Blobs::MAX_BYTES, "a blob of {} bytes is too long", bytes.len());
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::best());
    let best = encoder.write_all(bytes).and_then(|()| encoder.finish());
    let best = best.expect("writing to memory cannot fail");
    let fixed = deflate_fixed(bytes);
    let mut stream =
        if fixed.len() <= best.len() + (best.len() / 5).max(128) { fixed } else { best };
    align(&mut stream);
    stream
}

/// With the code that the format lays down, which flate2 has no way to ask its back end for.
fn deflate_fixed(bytes: &[u8]) -> Vec<u8> {
    let flags = create_comp_flags_from_zip_params(9, -15, CompressionStrategy::Fixed as i32);
    let mut stream = Vec::new();
    compress_to_output(&mut CompressorOxide::new(flags), bytes, TDEFLFlush::Finish, |part| {
        stream.extend(part);
        true
    });
    stream
}
