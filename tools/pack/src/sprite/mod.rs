//! Sprites: from frames of any size to the hardware's pieces and palettes.

pub(crate) mod colours;
mod record;
pub(crate) mod split;
mod swaps;

use std::collections::{BTreeMap, BTreeSet};

use destructure_engine::assets::DataId;
use destructure_engine::platform::records::{MAX_PALETTES, PALETTES};
use destructure_format::to_bytes;

use self::colours::{Indexed, PER_PALETTE, Palette};
use crate::effect::Effect;
use crate::sheet::{Animation, Details, Load, MAX_TICKS, Sheet};
use crate::{Diagnostic, Record};

/// The longest side of a frame, and the farthest that its origin can be.
const MAX_SIDE: u32 = 1024;

/// The records of all of a game's sheets and particle effects, which share their palettes.
pub fn compile(
    sheets: &[Sheet],
    effects: &[Effect],
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<Record>, Diagnostic> {
    compile_detailed(sheets, &BTreeMap::new(), effects, warnings)
}

/// As [`compile`], with the details of some of the sheets, by name.
pub(crate) fn compile_detailed(
    sheets: &[Sheet],
    details: &BTreeMap<String, Details>,
    effects: &[Effect],
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<Record>, Diagnostic> {
    let named = |sheet: &Sheet, fault: Diagnostic| fault.at(format!("sprite `{}`", sheet.name));
    let mut load = Load::default();
    for sheet in sheets {
        let checked = check(sheet).and_then(|()| load.add_sheet(sheet, details.get(&sheet.name)));
        checked.map_err(|fault| named(sheet, fault))?;
    }
    let (mut records, particles) = crate::effect::bake(effects, sheets, &mut load)?;

    let mut wanted = Vec::new();
    for sheet in sheets {
        wanted.push(palettes_of(sheet, |warning| warnings.push(named(sheet, warning))));
    }
    // A particle's colours are blends that nobody chose, so rounding them is worth no warning.
    for sheet in &particles {
        let palette = colours::reduce(&colours::histogram(&sheet.frames));
        wanted.push(vec![palette; sheet.frames.len()]);
    }
    let packed = colours::pack(&wanted.iter().flatten().cloned().collect(), MAX_PALETTES);

    for (number, (sheet, wanted)) in sheets.iter().chain(&particles).zip(&wanted).enumerate() {
        let palette = |set: &Palette| &packed.palettes[usize::from(packed.homes[set])];
        if wanted.iter().any(|set| !set.is_subset(palette(set))) {
            let problem =
                format!("its colours are approximate: a game has {MAX_PALETTES} palettes");
            warnings.push(named(sheet, Diagnostic::new(problem, "share colours between sprites")));
        }
        let frames = sheet.frames.iter().zip(wanted);
        let frames: Vec<_> = frames
            .map(|(frame, set)| (Indexed::new(frame, palette(set)), packed.homes[set]))
            .collect();
        let none = Details::default();
        let details = details.get(&sheet.name).unwrap_or(&none);
        let mut written =
            record::write(sheet, details, &frames).map_err(|fault| named(sheet, fault))?;
        let homes: Vec<_> = frames.iter().map(|frame| frame.1).collect();
        written.extend(swaps::write(sheet, details, &homes, &packed.palettes));
        if number >= sheets.len() {
            written.truncate(1);
            written[0].kind = "particle".into();
        }
        records.extend(written);
    }

    let banks = packed.palettes.iter().flat_map(|it| to_bytes(&colours::bank(it))).collect();
    records.push(Record { kind: "palettes".into(), ..Record::new::<DataId>(PALETTES, banks) });
    Ok(records)
}

/// The colours that each frame is to be shown in.
fn palettes_of(sheet: &Sheet, mut warn: impl FnMut(Diagnostic)) -> Vec<Palette> {
    if sheet.frames.iter().flat_map(|it| &it.pixels).any(|pixel| !matches!(pixel[3], 0 | 255)) {
        let problem =
            "its half-clear pixels were made clear or opaque, as the hardware has no others";
        warn(Diagnostic::new(problem, "draw it without them, or draw it with `translucent()`"));
    }
    let all = colours::histogram(&sheet.frames);
    if all.len() > PER_PALETTE {
        let own = |frame| colours::histogram([frame]).into_keys().collect::<BTreeSet<_>>();
        let each: Vec<_> = sheet.frames.iter().map(own).collect();
        let Some(frame) = each.iter().position(|it| it.len() > PER_PALETTE) else { return each };
        let problem = format!(
            "its colours are approximate: frame {frame} has {}, and a sprite shows {PER_PALETTE}",
            each[frame].len()
        );
        warn(Diagnostic::new(problem, "use fewer, or draw two sprites one over the other"));
    }
    // One palette for every frame, so that rounded colours do not flicker.
    vec![colours::reduce(&all); sheet.frames.len()]
}

/// Refuses what cannot be stored. A user's own importer may hand over anything.
fn check(sheet: &Sheet) -> Result<(), Diagnostic> {
    let refuse = |problem: String, remedy: &str| Err(Diagnostic::new(problem, remedy));
    let Some(&crate::Image { width, height, .. }) = sheet.frames.first() else {
        return refuse("it has no frames".into(), "give it one");
    };
    if ![width, height].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
        let problem =
            format!("a frame is {width}x{height}, and a side can be 1 to {MAX_SIDE} pixels");
        return refuse(
            problem,
            "if it is a sheet, give `frame = [width, height]` in its .toml file",
        );
    }
    let size = (width, height, (width * height) as usize);
    if let Some(odd) =
        sheet.frames.iter().position(|it| (it.width, it.height, it.pixels.len()) != size)
    {
        return refuse(format!("frame {odd} is not {width}x{height}"), "make the frames one size");
    }
    if sheet.origin.iter().any(|it| it.unsigned_abs() > 2 * MAX_SIDE) {
        return refuse(
            "its origin is far outside it".into(),
            "count `origin` from a frame's top left",
        );
    }
    for Animation { name, steps, .. } in &sheet.animations {
        if let Some((frame, _)) = steps.iter().find(|it| usize::from(it.0) >= sheet.frames.len()) {
            return refuse(format!("`{name}` shows frame {frame}, which it lacks"), "count from 0");
        }
        let ticks: usize = steps.iter().map(|step| usize::from(step.1)).sum();
        if !(1..=MAX_TICKS).contains(&ticks) {
            let problem =
                format!("`{name}` lasts {ticks} ticks, and an animation can last 1 to {MAX_TICKS}");
            return refuse(problem, "to hold its last frame, say `loop = false`");
        }
    }
    Ok(())
}
