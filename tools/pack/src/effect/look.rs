//! What a particle looks like on each tick of its life.
//!
//! A change of size or colour becomes frames of a sheet, so it takes no matrix and no palette work.

use super::file::{Effect, MAX_LIFE};
use crate::art::{scaled, tinted};
use crate::sheet::{Animation, Load, Sheet};
use crate::spelling::{listed, nearest};
use crate::{Diagnostic, Image};

const DEFAULT_LIFE: u16 = 20;
const DEFAULT_SIZE: u32 = 2;
/// Each step is another frame in video memory.
const COLOUR_STEPS: i64 = 6;

pub(super) struct Look {
    pub sprite: String,
    /// For each tick of its life, the first tick of the sprite that shows the same frame. Particles
    /// of different ages then look alike to the engine, which draws those fastest.
    pub ticks: Vec<u16>,
    /// The sprite's sheet, if it had to be made.
    pub sheet: Option<Sheet>,
}

pub(super) fn look(effect: &Effect, sheets: &[Sheet], load: &mut Load) -> Result<Look, Diagnostic> {
    let source =
        effect.sprite.as_ref().map(|(name, place)| find(name, sheets).map_err(|it| it.at(place)));
    let (sheet, animation) = source.transpose()?.unzip();
    let animation = animation.flatten();
    let lap: Vec<_> = animation.map_or(vec![0], |it| it.frames_by_tick().collect());
    let natural = if lap.len() > 1 { lap.len().min(MAX_LIFE.into()) as u16 } else { DEFAULT_LIFE };
    let life = usize::from(effect.life.unwrap_or(natural));

    let looping = animation.is_some_and(|it| it.looping);
    let mut frames: Vec<_> = (0..life)
        .map(|tick| lap[if looping { tick % lap.len() } else { tick.min(lap.len() - 1) }])
        .collect();
    if let Some(([start, end], place)) = &effect.frame {
        let count = sheet.map_or(0, |it| it.frames.len());
        if usize::from(*start.max(end)) >= count {
            let problem = format!("there is no frame {}", start.max(end));
            let remedy = format!("name a `sprite` that has it; this has {count}, counted from 0");
            return Err(Diagnostic::new(problem, remedy).at(place));
        }
        frames =
            (0..life).map(|tick| ramp([*start, *end].map(i64::from), tick, life) as u16).collect();
    }

    if let Some((name, _)) = &effect.sprite
        && (effect.frame.is_none() && effect.colour.is_none() && effect.size.is_none())
    {
        let first = |frame: &u16| lap.iter().position(|it| it == frame).unwrap_or(0) as u16;
        return Ok(Look {
            sprite: name.clone(),
            ticks: frames.iter().map(first).collect(),
            sheet: None,
        });
    }
    painted(effect, sheet, &frames, load)
}

fn find<'a>(
    name: &str,
    sheets: &'a [Sheet],
) -> Result<(&'a Sheet, Option<&'a Animation>), Diagnostic> {
    let all = || {
        sheets.iter().flat_map(|sheet| {
            let own = (sheet.name.clone(), (sheet, sheet.animations.first()));
            let animations = sheet.animations.iter();
            animations
                .map(move |it| (format!("{}/{}", sheet.name, it.name), (sheet, Some(it))))
                .chain([own])
        })
    };
    all().find(|it| it.0 == name).map(|it| it.1).ok_or_else(|| {
        let names: Vec<_> = all().map(|it| it.0).collect();
        Diagnostic::new(format!("there is no sprite called `{name}`"), suggestion(name, &names))
    })
}

pub(super) fn suggestion(typed: &str, names: &[String]) -> String {
    match nearest(typed, names.iter().map(String::as_str)) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None if names.is_empty() => "add it, or remove this line".into(),
        None => format!("choose from {}", listed(names)),
    }
}

/// Each whole value from the first to the last, for an equal share of the life.
fn ramp([start, end]: [i64; 2], tick: usize, life: usize) -> i64 {
    let values = (end - start).abs() + 1;
    start + (end - start).signum() * (values * tick as i64 / life as i64)
}

fn painted(
    effect: &Effect,
    source: Option<&Sheet>,
    frames: &[u16],
    load: &mut Load,
) -> Result<Look, Diagnostic> {
    let life = frames.len();
    let natural = source.map_or([1, 1], |it| [it.frames[0].width, it.frames[0].height]);
    let size = effect.size.unwrap_or([if source.is_some() { natural[0] } else { DEFAULT_SIZE }; 2]);
    let extent = |width: u32| [width, (width * natural[1]).div_ceil(natural[0]).min(1024)];
    let origin = |extent: [u32; 2]| {
        let at = |axis: usize| {
            source.map(|it| it.origin[axis] * extent[axis] as i32 / natural[axis] as i32)
        };
        [0, 1].map(|axis| at(axis).unwrap_or(extent[axis] as i32 / 2))
    };
    let largest = extent(size[0].max(size[1]).max(1));

    let (mut images, mut steps) = (Vec::new(), Vec::new());
    for (tick, &frame) in frames.iter().enumerate() {
        let extent = extent(ramp(size.map(i64::from), tick, life) as u32);
        let art = source.map_or_else(
            || disc(extent[0]),
            |it| scaled(it.frames[usize::from(frame)].clone(), extent),
        );
        let step = ramp([0, COLOUR_STEPS], tick, life);
        let tint = effect.colour.map_or([255; 4], |[start, end]| {
            let blend = |it: usize| {
                i64::from(start[it]) * (COLOUR_STEPS - step) + i64::from(end[it]) * step
            };
            [0, 1, 2, 3].map(|it| if it == 3 { 255 } else { (blend(it) / COLOUR_STEPS) as u8 })
        });
        let shift = [0, 1].map(|axis| origin(largest)[axis] - origin(extent)[axis]);
        let image = image(largest, |x, y| {
            let (x, y) = (x.wrapping_sub(shift[0] as u32), y.wrapping_sub(shift[1] as u32));
            let inside = x < art.width && y < art.height;
            if inside { tinted(art.pixels[(y * art.width + x) as usize], tint) } else { [0; 4] }
        });
        let known = images.iter().position(|it| *it == image);
        steps.push((known.unwrap_or(images.len()) as u16, 1));
        if known.is_none() {
            load.add_frame(image.pixels.len())?;
            images.push(image);
        }
    }

    let first = |step| steps.iter().position(|it| it == step).unwrap_or(0) as u16;
    let (name, ticks) = (format!("particle of {}", effect.name), steps.iter().map(first).collect());
    let animations = vec![Animation { name: "life".into(), steps, looping: false }];
    let sheet = Sheet { name: name.clone(), frames: images, origin: origin(largest), animations };
    Ok(Look { sprite: name, ticks, sheet: Some(sheet) })
}

fn image([width, height]: [u32; 2], pixel: impl Fn(u32, u32) -> [u8; 4]) -> Image {
    Image {
        width,
        height,
        pixels: (0..width * height).map(|it| pixel(it % width, it / width)).collect(),
    }
}

fn disc(size: u32) -> Image {
    let from_centre = |at: u32| (2 * at + 1).abs_diff(size).pow(2);
    // The slack rounds off the corners from three pixels up.
    let inside = |x, y| from_centre(x) + from_centre(y) <= size * size - size / 2 * 2;
    image([size; 2], |x, y| if inside(x, y) { [255; 4] } else { [0; 4] })
}
