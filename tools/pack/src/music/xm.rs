//! Reads FastTracker 2's file format, version 1.04.

use destructure_engine::state::{ReadError, Reader};

use crate::Diagnostic;

pub struct Module {
    /// The pattern at each position of the song.
    pub order: Vec<u8>,
    pub restart: usize,
    pub channels: usize,
    /// Whether slides are in semitones, rather than in the Amiga's periods.
    pub linear: bool,
    pub ticks_a_row: u16,
    pub bpm: u16,
    /// Each one's rows, one after the other.
    pub patterns: Vec<Vec<Slot>>,
    pub instruments: Vec<Instrument>,
    pub waves: Vec<Wave>,
}

/// One channel of one row.
#[derive(Clone, Copy, Default)]
pub struct Slot {
    /// From 1, which is C-0, to 96; 0 for none, and [`Slot::KEY_OFF`].
    pub note: u8,
    /// From 1.
    pub instrument: u8,
    pub volume: u8,
    pub effect: u8,
    pub parameter: u8,
}

#[derive(Default)]
pub struct Instrument {
    /// For each note, its index among the module's waves.
    pub waves: Vec<Option<usize>>,
    pub envelope: Option<Envelope>,
    /// What a released note loses on each tick, in 32,768ths.
    pub fade: u16,
}

pub struct Envelope {
    /// The volume on each tick, from 0 to 1.
    pub levels: Vec<f64>,
    pub sustain: Option<usize>,
    pub repeat: Option<(usize, usize)>,
}

/// What a tracker calls a sample.
pub struct Wave {
    /// From -1 to 1. It ends where its loop does.
    pub data: Vec<f32>,
    pub repeat_from: Option<usize>,
    /// From 0 to 64.
    pub volume: u8,
    pub pan: u8,
    pub semitones: f64,
}

impl Slot {
    pub const KEY_OFF: u8 = 97;

    pub fn has_note(self) -> bool {
        (1..Self::KEY_OFF).contains(&self.note)
    }
}

const EXPORT: &str = "save it again as XM from a tracker, such as OpenMPT or MilkyTracker";

pub fn read(file: &[u8], warnings: &mut Vec<Diagnostic>) -> Result<Module, Diagnostic> {
    let damaged =
        |place: String| move |error| Diagnostic::new(format!("{error}"), EXPORT).at(place);
    if !file.get(..16).is_some_and(|start| start.eq_ignore_ascii_case(b"Extended Module:")) {
        return Err(Diagnostic::new("this is not an XM module", EXPORT));
    }
    let mut input = Reader::new(file);
    let version = input.bytes(58).and_then(|_| input.read::<u16>());
    if version.is_ok_and(|version| version < 0x0104) {
        return Err(Diagnostic::new("this XM is older than version 1.04", EXPORT));
    }
    let (mut module, patterns, instruments) =
        header(&mut input).map_err(damaged("the header".into()))?;
    for number in 0..patterns {
        let slots = pattern(&mut input, module.channels);
        module.patterns.push(slots.map_err(damaged(format!("pattern {number}")))?);
    }
    for number in 1..=instruments {
        let place = format!("instrument {number}");
        let mut leave_out = |what| {
            let remedy = "use the pattern's effects in its place";
            warnings.push(Diagnostic::new(format!("its {what} is not played"), remedy).at(&place));
        };
        let read = instrument(&mut input, &mut module.waves, &mut leave_out);
        module.instruments.push(read.map_err(damaged(place))?);
    }
    Ok(module)
}

/// A part that begins with its own length. Writers leave off the fields that they do not use.
fn padded_part(input: &mut Reader<'_>) -> Result<Vec<u8>, ReadError> {
    let length = input.read::<u32>()?.checked_sub(4).ok_or(ReadError::Invalid)?;
    let mut part = input.bytes(length as usize)?.to_vec();
    part.resize(part.len().max(272), 0);
    Ok(part)
}

fn header(input: &mut Reader<'_>) -> Result<(Module, u16, u16), ReadError> {
    let part = padded_part(input)?;
    let mut part = Reader::new(&part);
    let [length, restart, channels, patterns, instruments, flags, ticks_a_row, bpm] =
        part.read::<[u16; 8]>()?;
    if !(1..=256).contains(&length) || !(1..=128).contains(&channels) || patterns > 256 {
        return Err(ReadError::Invalid);
    }
    let module = Module {
        order: part.bytes(length.into())?.to_vec(),
        restart: if restart < length { restart.into() } else { 0 },
        channels: channels.into(),
        linear: flags & 1 != 0,
        ticks_a_row: ticks_a_row.clamp(1, 255),
        bpm: bpm.clamp(32, 1000),
        patterns: Vec::new(),
        instruments: Vec::new(),
        waves: Vec::new(),
    };
    Ok((module, patterns, instruments))
}

fn pattern(input: &mut Reader<'_>, channels: usize) -> Result<Vec<Slot>, ReadError> {
    let (_packing, rows, bytes) = Reader::new(&padded_part(input)?).read::<(u8, u16, u16)>()?;
    if !(1..=1024).contains(&rows) {
        return Err(ReadError::Invalid);
    }
    let mut packed = Reader::new(input.bytes(bytes.into())?);
    let mut slots = vec![Slot::default(); usize::from(rows) * channels];
    for slot in &mut slots {
        // A byte with its top bit set says which fields follow. Any other is the first of all five.
        let present = match packed.rest().first() {
            None => break,
            Some(0x80..) => packed.read::<u8>()?,
            Some(_) => 0x1F,
        };
        let Slot { note, instrument, volume, effect, parameter } = slot;
        for (bit, field) in [note, instrument, volume, effect, parameter].into_iter().enumerate() {
            if present >> bit & 1 != 0 {
                *field = packed.read()?;
            }
        }
    }
    Ok(slots)
}

fn instrument(
    input: &mut Reader<'_>,
    waves: &mut Vec<Wave>,
    leave_out: &mut dyn FnMut(&'static str),
) -> Result<Instrument, ReadError> {
    let part = padded_part(input)?;
    let mut part = Reader::new(&part[23..]);
    let (count, _header_length, keys) = part.read::<(u16, u32, [u8; 96])>()?;
    if count == 0 {
        return Ok(Instrument::default());
    }
    let [points, _pan_points] = part.read::<[[[u16; 2]; 12]; 2]>()?;
    let [used, _, sustain, from, to, _, _, _, flags, pan_flags, _, _, vibrato, _] = part.read()?;
    if pan_flags & 1 != 0 {
        leave_out("panning envelope");
    }
    if vibrato != 0_u8 {
        leave_out("automatic vibrato");
    }

    let first = waves.len();
    let headers = (0..count).map(|_| input.bytes(40)).collect::<Result<Vec<_>, _>>()?;
    for header in headers {
        waves.push(wave(&mut Reader::new(header), input)?);
    }
    let points = &points[..usize::from(used).min(12)];
    Ok(Instrument {
        waves: keys.map(|key| (u16::from(key) < count).then(|| first + usize::from(key))).into(),
        envelope: envelope(points, flags, [sustain, from, to]),
        fade: part.read()?,
    })
}

fn envelope(points: &[[u16; 2]], flags: u8, marks: [u8; 3]) -> Option<Envelope> {
    let level = |value: u16| f64::from(value.min(64)) / 64.0;
    let mut levels = vec![level(points.first().filter(|_| flags & 1 != 0)?[1])];
    for &[tick, value] in points {
        let (from, steps) = (*levels.last()?, usize::from(tick).saturating_sub(levels.len() - 1));
        let slope = (level(value) - from) / steps as f64;
        levels.extend((1..=steps).map(|step| from + slope * step as f64));
    }
    let [sustain, from, to] =
        marks.map(|point| points.get(usize::from(point)).map(|&[tick, _]| usize::from(tick)));
    let (sustain, repeat) = (sustain.filter(|_| flags & 2 != 0), from.zip(to));
    Some(Envelope { levels, sustain, repeat: repeat.filter(|_| flags & 4 != 0) })
}

fn wave(header: &mut Reader<'_>, input: &mut Reader<'_>) -> Result<Wave, ReadError> {
    const ADPCM: u8 = 0xAD;
    let [length, from, span] = header.read::<[u32; 3]>()?.map(|bytes| bytes as usize);
    let [volume, fine_tune, flags, pan, transpose, packing] = header.read::<[u8; 6]>()?;
    if packing == ADPCM {
        return Err(ReadError::Invalid);
    }

    let width = if flags & 0x10 == 0 { 1 } else { 2 };
    let sides = if flags & 0x20 == 0 { 1 } else { 2 };
    let mut data = vec![0.0; length / (width * sides)];
    // A stereo wave has all of its left and then all of its right.
    for side in input.bytes(length)?.chunks_exact((data.len() * width).max(1)).take(sides) {
        let mut value = 0_i16;
        for (out, change) in data.iter_mut().zip(side.chunks_exact(width)) {
            let low = if width == 2 { change[0] } else { 0 };
            value = value.wrapping_add(i16::from_le_bytes([low, change[width - 1]]));
            *out += f32::from(value) / 32768.0 / sides as f32;
        }
    }

    let (from, span) = (from / (width * sides), span / (width * sides));
    let repeat_from = (flags & 3 != 0 && span > 0 && from < data.len()).then_some(from);
    if repeat_from.is_some() {
        data.truncate(from + span);
        if flags & 2 != 0 {
            let back: Vec<_> = data[from..].iter().rev().copied().collect();
            data.extend(back);
        }
    }
    let semitones = f64::from(transpose as i8) + f64::from(fine_tune as i8) / 128.0;
    Ok(Wave { data, repeat_from, volume: volume.min(64), pan, semitones })
}
