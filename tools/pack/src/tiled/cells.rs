//! Decodes the cells of a tile layer, in each encoding and compression.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use flate2::read::{MultiGzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use super::element::Element;
use crate::picture::Flip;
use crate::{Diagnostic, limits};

const RESAVE: &str = "save the map again from Tiled";

/// A tile's number across all of a map's tilesets, with its flips in the top bits.
#[derive(Clone, Copy, Debug)]
pub(super) struct Gid(pub u32);

impl Gid {
    /// 0 for an empty cell. The fourth flag turns hexagons, and may be left over from such a map.
    pub fn number(self) -> u32 {
        self.0 & 0x0FFF_FFFF
    }

    pub fn flip(self) -> Flip {
        let bit = |bit: u32| self.0 >> bit & 1 == 1;
        Flip { horizontal: bit(31), vertical: bit(30), diagonal: bit(29) }
    }
}

/// Exactly `columns` by `rows` cells from `text`, which is encoded as `data` says.
pub(super) fn decode(
    data: &Element,
    text: &str,
    [columns, rows]: [u32; 2],
) -> Result<Vec<Gid>, Diagnostic> {
    let expected = u64::from(columns) * u64::from(rows);
    limits::LAYER_CELLS.check(expected)?;
    let expected = expected as usize;
    let cells = match data.filled("encoding") {
        None | Some("csv") => from_csv(text, expected + 1, columns.max(1) as usize)?,
        Some("base64") => {
            let bytes = inflate(from_base64(text)?, data.filled("compression"), 4 * expected + 4)?;
            let (cells, spare) = bytes.as_chunks();
            if !spare.is_empty() {
                return Err(Diagnostic::new("the tile data ends in the middle of a cell", RESAVE));
            }
            cells.iter().map(|&cell| Gid(u32::from_le_bytes(cell))).collect()
        }
        Some(other) => return Err(unknown("encoding", other)),
    };
    let needed = format!("{columns}x{rows} tiles need {expected} cells");
    let problem = match cells.len() {
        found if found < expected => {
            format!("the tile data is too short: {needed}, and it has {found}")
        }
        found if found > expected => {
            format!("the tile data is too long: {needed}, and it has more")
        }
        _ => return Ok(cells),
    };
    Err(Diagnostic::new(problem, RESAVE))
}

fn from_csv(text: &str, most: usize, columns: usize) -> Result<Vec<Gid>, Diagnostic> {
    let fields = text.split(|it: char| it == ',' || it.is_whitespace()).filter(|it| !it.is_empty());
    let cell = |(at, field): (usize, &str)| {
        // Some exporters write every number with a point, or a flipped tile as a negative one.
        let field = field.trim_end_matches(".0");
        let signed = || field.parse().ok().filter(|&it| it < -1).map(i32::cast_unsigned);
        field.parse().ok().or_else(signed).map(Gid).ok_or_else(|| {
            let (column, row) = (at % columns, at / columns);
            Diagnostic::new(
                format!("cell {column},{row} is `{field:.20}`, not a tile's id"),
                RESAVE,
            )
        })
    };
    fields.take(most).enumerate().map(cell).collect()
}

pub(super) fn from_base64(text: &str) -> Result<Vec<u8>, Diagnostic> {
    let letters = text.bytes().filter(|byte| !byte.is_ascii_whitespace() && *byte != b'=');
    (STANDARD_NO_PAD.decode(letters.collect::<Vec<_>>()))
        .map_err(|error| Diagnostic::new(format!("the data is not base64: {error}"), RESAVE))
}

/// Stops at `most` bytes, however many more the stream would give.
fn inflate(packed: Vec<u8>, compression: Option<&str>, most: usize) -> Result<Vec<u8>, Diagnostic> {
    let Some(compression) = compression else { return Ok(packed) };
    let broken = |error: &dyn std::fmt::Display| {
        Diagnostic::new(format!("the {compression} data is damaged: {error}"), RESAVE)
    };
    let stream: Box<dyn Read> = match compression {
        // Tiled tells these two apart by their first bytes, so mislabelled maps exist.
        "gzip" | "zlib" if packed.starts_with(&[0x1F, 0x8B]) => {
            Box::new(MultiGzDecoder::new(&*packed))
        }
        "gzip" | "zlib" => Box::new(ZlibDecoder::new(&*packed)),
        "zstd" => Box::new(StreamingDecoder::new(&*packed).map_err(|error| broken(&error))?),
        other => return Err(unknown("compression", other)),
    };
    let mut bytes = Vec::new();
    stream.take(most as u64).read_to_end(&mut bytes).map_err(|error| broken(&error))?;
    Ok(bytes)
}

fn unknown(setting: &str, value: &str) -> Diagnostic {
    Diagnostic::new(
        format!("`{value:.20}` is not one of Tiled's kinds of {setting}"),
        "choose another Tile Layer Format in Map Properties",
    )
}
