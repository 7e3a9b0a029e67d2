//! Writes a sheet and its animations as the records of `docs/formats.md`.

use std::collections::HashMap;

use destructure_engine::assets::SpriteId;
use destructure_engine::platform::records::PLAIN_PIECE;
use destructure_engine::state::State;
use destructure_format::{BlobWriter, align};

use super::colours::Indexed;
use super::split;
use crate::sheet::{Animation, Details, Mark, Sheet};
use crate::{Diagnostic, Record};

/// Stands for the first piece of a frame that has none.
const BLANK: u16 = u16::MAX;
const TILE_BYTES: usize = 32;
/// A piece of up to 32×32 pixels is not deflated: that would save little, and take the console ten
/// times as long to load.
const MAX_PLAIN_BYTES: usize = 16 * TILE_BYTES;

/// The tiles that are kept as they are, which end the sheet's record.
#[derive(Default)]
struct PlainTiles {
    /// From the last in the record to the first.
    pieces: Vec<Vec<u8>>,
    places: HashMap<Vec<u8>, u16>,
    tiles: u16,
}

impl PlainTiles {
    /// How many tiles before the record's end a piece begins. `None` if it is to be deflated.
    fn put(&mut self, bytes: &[u8]) -> Option<u16> {
        if bytes.len() <= MAX_PLAIN_BYTES && !self.places.contains_key(bytes) {
            self.tiles = self.tiles.checked_add((bytes.len() / TILE_BYTES) as u16)?;
            self.pieces.push(bytes.to_vec());
            self.places.insert(bytes.to_vec(), self.tiles);
        }
        self.places.get(bytes).copied()
    }
}

/// The sheet's own record, then one for each animation. Each frame comes with its palette.
pub(super) fn write(
    sheet: &Sheet,
    details: &Details,
    frames: &[(Indexed, u8)],
) -> Result<Vec<Record>, Diagnostic> {
    let (mut blobs, mut pieces, mut firsts) = (BlobWriter::default(), Vec::new(), Vec::new());
    let (mut plain, mut count) = (PlainTiles::default(), 0);
    for (frame, palette) in frames {
        let regions = split::pieces(frame);
        firsts.push(if regions.is_empty() { BLANK } else { count as u16 });
        count += regions.len();
        if count >= usize::from(BLANK) {
            let problem = format!("it makes over {BLANK} hardware sprites");
            return Err(Diagnostic::new(problem, "divide its frames between several files"));
        }
        for (following, region) in (0..regions.len() as u16).rev().zip(regions) {
            let offset =
                [0, 1].map(|axis| (region.corner[axis] as i32 - sheet.origin[axis]) as i16);
            let (tiles, format) = (region.tiles(frame), region.format().to_bits());
            let (format, place) = match plain.put(&tiles) {
                Some(place) => (format | PLAIN_PIECE, place),
                None => (format, blobs.put(&tiles) as u16),
            };
            (offset, [format, *palette], following).write(&mut pieces);
            (place, region.size.map(|side| side as u8)).write(&mut pieces);
        }
    }

    let still = Animation { name: String::new(), steps: vec![(0, 1)], looping: false };
    let mut body = timeline(sheet, details, sheet.animations.first().unwrap_or(&still), &firsts);
    let first = &frames[0].0;
    ([first.width as u16, first.height as u16], sheet.origin.map(|it| it as i16)).write(&mut body);
    (details.border.unwrap_or_else(|| border(first)), count as u16).write(&mut body);
    body.extend(pieces);

    let mut record = blobs.finish(&body);
    record.extend(plain.pieces.iter().rev().flatten());
    let mut records = vec![Record::new::<SpriteId>(&sheet.name, record)];
    for animation in &sheet.animations {
        let record = BlobWriter::default().finish(&timeline(sheet, details, animation, &firsts));
        records
            .push(Record::new::<SpriteId>(&format!("{}/{}", sheet.name, animation.name), record));
    }
    Ok(records)
}

fn timeline(sheet: &Sheet, details: &Details, animation: &Animation, firsts: &[u16]) -> Vec<u8> {
    let ticks: Vec<_> =
        animation.frames_by_tick().map(|frame| firsts[usize::from(frame)]).collect();
    let length = ticks.len() as u32;
    let reciprocal = if animation.looping { u32::MAX / length } else { 0 };
    let mut tables = Vec::new();
    ticks.iter().for_each(|first| first.write(&mut tables));
    align(&mut tables);
    tables.extend(steps(animation, details, sheet.origin));

    let mut bytes = Vec::new();
    (SpriteId::named(&sheet.name), [reciprocal, length, tables.len() as u32 / 4]).write(&mut bytes);
    bytes.extend(tables);
    bytes
}

/// What the rules may read: the step of each tick, the frame of each step, and the frames' marks.
fn steps(animation: &Animation, details: &Details, origin: [i32; 2]) -> Vec<u8> {
    let steps: Vec<_> = animation.steps.iter().filter(|step| step.1 > 0).collect();
    let mut bytes = Vec::new();
    for (number, &&(_, ticks)) in steps.iter().enumerate() {
        (0..ticks).for_each(|_| (number as u16).write(&mut bytes));
    }
    align(&mut bytes);

    let (mut marks, mut places) = (Vec::new(), HashMap::new());
    for &&(frame, _) in &steps {
        let own = details.marks.get(usize::from(frame)).map_or(&[][..], Vec::as_slice);
        let place = *places.entry(frame).or_insert_with(|| {
            let place = 2 * steps.len() + marks.len() / 4;
            for &Mark { key, rect } in own {
                let from_origin = |[x, y, width, height]: [i16; 4]| {
                    [x - origin[0] as i16, y - origin[1] as i16, width, height]
                };
                (key, rect.map(from_origin).unwrap_or_default()).write(&mut marks);
            }
            place as u32
        });
        (frame, own.len() as u16, place).write(&mut bytes);
    }
    bytes.extend(marks);
    bytes
}

/// What resizing keeps on each side: nothing of a figure or a ball, and a quarter of a box.
fn border(frame: &Indexed) -> [u8; 2] {
    let places = (0..frame.height).flat_map(|y| (0..frame.width).map(move |x| (x, y)));
    let opaque = places.filter(|&(x, y)| frame.at(x, y) != 0).count() as u32;
    let is_box = 100 * opaque >= 86 * frame.width * frame.height;
    [frame.width, frame.height].map(|side| if is_box { (side / 4).min(16) as u8 } else { 0 })
}
