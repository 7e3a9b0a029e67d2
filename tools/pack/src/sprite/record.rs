//! Writes a sheet and its animations as the records of `docs/formats.md`.

use destructure_engine::assets::SpriteId;
use destructure_engine::state::State;
use destructure_format::{BlobWriter, align};

use super::colours::Indexed;
use super::{Animation, Sheet, split};
use crate::{Diagnostic, Record};

/// Stands for the first piece of a frame that has none.
const BLANK: u16 = u16::MAX;

/// The sheet's own record, then one for each animation. Each frame comes with its palette.
pub(super) fn write(sheet: &Sheet, frames: &[(Indexed, u8)]) -> Result<Vec<Record>, Diagnostic> {
    let (mut blobs, mut pieces, mut firsts) = (BlobWriter::default(), Vec::new(), Vec::new());
    let mut count = 0;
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
            let blob = blobs.put(&region.tiles(frame)) as u16;
            (offset, [region.format().to_bits(), *palette], following).write(&mut pieces);
            (blob, region.size.map(|side| side as u8)).write(&mut pieces);
        }
    }

    let still = Animation { name: String::new(), steps: vec![(0, 1)], looping: false };
    let mut body = timeline(sheet, sheet.animations.first().unwrap_or(&still), &firsts);
    let first = &frames[0].0;
    ([first.width as u16, first.height as u16], sheet.origin.map(|it| it as i16)).write(&mut body);
    (border(first), count as u16).write(&mut body);
    body.extend(pieces);

    let mut records = vec![Record::new::<SpriteId>(&sheet.name, blobs.finish(&body))];
    records.extend(sheet.animations.iter().map(|animation| {
        let record = BlobWriter::default().finish(&timeline(sheet, animation, &firsts));
        Record::new::<SpriteId>(&format!("{}/{}", sheet.name, animation.name), record)
    }));
    Ok(records)
}

fn timeline(sheet: &Sheet, animation: &Animation, firsts: &[u16]) -> Vec<u8> {
    let ticks: Vec<_> =
        animation.frames_by_tick().map(|frame| firsts[usize::from(frame)]).collect();
    let length = ticks.len() as u32;
    let reciprocal = if animation.looping { u32::MAX / length } else { 0 };
    let mut bytes = Vec::new();
    (SpriteId::named(&sheet.name), reciprocal, length).write(&mut bytes);
    ticks.iter().for_each(|first| first.write(&mut bytes));
    align(&mut bytes);
    bytes
}

/// What resizing keeps on each side: nothing of a figure or a ball, and a quarter of a box.
fn border(frame: &Indexed) -> [u8; 2] {
    let places = (0..frame.height).flat_map(|y| (0..frame.width).map(move |x| (x, y)));
    let opaque = places.filter(|&(x, y)| frame.at(x, y) != 0).count() as u32;
    let is_box = 100 * opaque >= 86 * frame.width * frame.height;
    [frame.width, frame.height].map(|side| if is_box { (side / 4).min(16) as u8 } else { 0 })
}
