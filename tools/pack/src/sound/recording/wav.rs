//! WAV files, with more patience than Symphonia has for their lengths, order and channels.

use std::iter;

use super::marks::Marks;
use super::{CUT_SHORT, Diagnostic, Track, fault, mix, stream, top, word};

const PCM: u16 = 1;
const MICROSOFT_ADPCM: u16 = 2;
const FLOAT: u16 = 3;
const A_LAW: u16 = 6;
const MU_LAW: u16 = 7;
const IMA_ADPCM: u16 = 0x11;
const EXTENSIBLE: u16 = 0xFFFE;

pub fn read(file: &[u8], most_seconds: u32) -> Result<(Track, Marks), Diagnostic> {
    let find = |wanted: &[u8]| chunks(file).find(|(name, ..)| *name == wanted);
    let (_, format, _) = find(b"fmt ").ok_or_else(|| fault("it has no `fmt` chunk"))?;
    let (_, data, is_whole) = find(b"data").ok_or_else(|| fault("it has no `data` chunk"))?;

    let half = |at| format.get(at..at + 2).map(|it| u16::from_le_bytes(top(it)));
    let (Some(tag), Some(channels), Some(rate), Some(block)) =
        (half(0), half(2), word(format, 4), half(12))
    else {
        return Err(fault("its `fmt` chunk is cut short"));
    };
    let tag = half(24).filter(|_| tag == EXTENSIBLE).unwrap_or(tag);
    let (channels, block) = (usize::from(channels), usize::from(block));
    let width = block.checked_div(channels).unwrap_or(0);

    let plain = |decode: fn(&[u8]) -> f64| {
        let mut track = Track::new(rate, most_seconds)?;
        let frame = |bytes: &[u8]| mix(bytes.chunks_exact(width).map(decode), channels);
        track.extend(data.chunks_exact(block).map(frame)).map(|()| track)
    };
    let mut track = match (tag, width) {
        (PCM, 1) => plain(|bytes| f64::from(bytes[0]) / 128.0 - 1.0)?,
        (PCM, 2..=4) => plain(|bytes| f64::from(i32::from_le_bytes(top(bytes))) / 2_147_483_648.0)?,
        (FLOAT, 4) => plain(|bytes| f32::from_le_bytes(top(bytes)).into())?,
        (FLOAT, 8) => plain(|bytes| f64::from_le_bytes(top(bytes)))?,
        (PCM | FLOAT, _) | (_, 0) => return Err(fault("its `fmt` chunk is damaged")),
        (MICROSOFT_ADPCM | IMA_ADPCM | A_LAW | MU_LAW, _) if channels <= 18 => {
            let mut track = stream::read(&tidy(tag, format, data), most_seconds)?.0;
            // ADPCM pads its last block, and `fact` has the true length.
            let length = find(b"fact").and_then(|(_, fact, _)| word(fact, 0)).unwrap_or(0) as usize;
            if length > 0 && length + 2 * width > track.frames.len() {
                track.frames.truncate(length);
            }
            track
        }
        _ => return Err(fault(format!("its compression (format {tag:#06x}) cannot be read"))),
    };
    if !is_whole {
        track.flaw = Some(CUT_SHORT);
    }
    let mut marks = Marks::default();
    chunks(file).for_each(|(name, body, _)| marks.add_chunk(name, body));
    Ok((track, marks))
}

/// Each chunk's name, its bytes, and whether they are all there.
fn chunks(file: &[u8]) -> impl Iterator<Item = (&[u8], &[u8], bool)> {
    let mut rest = &file[12..];
    iter::from_fn(move || {
        let length = word(rest, 4)? as usize;
        let (name, after) = (&rest[..4], &rest[8..]);
        rest = after.get(length.next_multiple_of(2)..).unwrap_or_default();
        // A program that writes to a pipe cannot go back to fill in the length.
        let is_open = length >= 0x7FFF_0000;
        Some((name, after.get(..length).unwrap_or(after), length <= after.len() || is_open))
    })
}

/// The same sound under the plainest header. Symphonia wants an extension, and does not read it.
fn tidy(tag: u16, format: &[u8], data: &[u8]) -> Vec<u8> {
    let extension: &[u8] = match tag {
        MICROSOFT_ADPCM => &[0; 32],
        IMA_ADPCM => &[0; 2],
        _ => &[],
    };
    let fields = &format[2..format.len().min(16)];
    let format = [&tag.to_le_bytes(), fields, &[extension.len() as u8, 0], extension].concat();
    let length = |bytes: &[u8]| (bytes.len() as u32).to_le_bytes();
    let open = b"RIFF\xFF\xFF\xFF\xFFWAVEfmt ";
    [open, &length(&format)[..], &format, b"data", &length(data), data].concat()
}
