//! A sprite: an image cut into frames as `NAME.toml` says, or an Aseprite file.

mod border;
mod marks;
mod names;
mod swaps;

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;

use self::border::Border;
use self::marks::{Boxes, Events};
use self::swaps::Swaps;
use crate::art::aseprite::Annotations;
use crate::art::{aseprite, crop, decode, keyed, parse_colour, reserve};
use crate::sheet::{Animation, Details, Load, Sheet};
use crate::{Diagnostic, Image, Import, files};

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Description {
    #[serde(rename = "format")]
    _format: u32,
    frame: Option<[u32; 2]>,
    origin: Option<[i16; 2]>,
    /// The colour that stands for clear, in an image with no alpha.
    transparent: Option<String>,
    #[serde(default)]
    animations: BTreeMap<String, Steps>,
    events: Option<Events>,
    boxes: Option<Boxes>,
    #[serde(default)]
    swaps: Swaps,
    border: Option<Border>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Steps {
    frames: Vec<u16>,
    ticks: Option<Ticks>,
    #[serde(rename = "loop")]
    looping: Option<bool>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "`ticks` must be a whole number, or a list with one for each frame")]
enum Ticks {
    Each(u16),
    Listed(Vec<u16>),
}

/// A tenth of a second, as in Aseprite.
const DEFAULT_TICKS: u16 = 6;

pub(crate) fn import(import: &mut Import<'_>) -> Result<(), Diagnostic> {
    let beside = import.path().with_extension("toml");
    let described = |error: Diagnostic| error.in_file(&beside);
    let mut description = Description::default();
    if import.exists(&beside) {
        description = files::parse_toml(&import.text(&beside)?).map_err(described)?;
    }

    let bytes = import.bytes(import.path())?;
    let (mut frames, mut animations, mut pivot) = (Vec::new(), Vec::new(), None);
    let (mut annotations, mut load) = (Annotations::default(), Load::default());
    if aseprite::is_one(&bytes) {
        let file = aseprite::read(&bytes, usize::MAX, import.pixels())?;
        for tag in file.animations().filter(|it| !description.animations.contains_key(&it.name)) {
            load.add_animation(&tag, &[])?;
            animations.push(tag);
        }
        (annotations, pivot) = (file.annotations, file.pivot);
        file.warnings.into_iter().for_each(|warning| import.warn(warning));
        frames.extend(file.frames.into_iter().map(|frame| frame.image));
    } else {
        frames.push(decode(&bytes, import.pixels())?);
    }
    if let (Some(size), [image]) = (description.frame, &frames[..]) {
        frames = cut(image, size, import).map_err(described)?;
        if frames.len() > 1 {
            // They describe the whole image, which is no longer a frame.
            annotations = Annotations::default();
        }
    }
    if let Some(file) = import.override_of(import.path()) {
        frames = redrawn(&frames, file, import).map_err(|error| error.in_file(file))?;
    }
    if let Some(colour) = &description.transparent {
        let key = parse_colour(colour).ok_or_else(|| {
            let problem = format!("`{colour}` is not a colour");
            described(Diagnostic::new(problem, "write it as \"#ff00ff\"").at("`transparent`"))
        })?;
        frames = frames.into_iter().map(|frame| keyed(frame, Some(key))).collect();
    }

    let mut listed = Vec::new();
    for (name, steps) in description.animations {
        let place = format!("animation `{name}`");
        let animation =
            steps.animation(name, frames.len()).map_err(|it| described(it.at(place)))?;
        load.add_animation(listed.push_mut(animation), &[]).map_err(described)?;
    }
    names::tell_apart(&mut animations, &listed, import);
    animations.extend(listed);
    let feet = [frames[0].width as i32 / 2, frames[0].height as i32];
    let origin = description.origin.map(|it| it.map(i32::from)).or(pivot).unwrap_or(feet);
    let (events, boxes) = (description.events, description.boxes);
    let border = description.border.map(|it| it.resolve(&annotations.slices, &frames[0]));
    let details = Details {
        marks: marks::read(events, boxes, &annotations, frames.len(), import).map_err(described)?,
        border: border.transpose().map_err(|it| described(it.at("`border`")))?,
        swaps: match import.override_of(import.path()) {
            // The original's are kept, and may name colours that these frames lack.
            Some(_) => BTreeMap::new(),
            None => swaps::read(description.swaps, &frames, &beside, import).map_err(described)?,
        },
    };
    import.add_details(details);
    import.add_sheet(Sheet { name: import.name(), frames, origin, animations });
    Ok(())
}

/// An override's frames, which must be as many and as large as the original's.
fn redrawn(
    original: &[Image],
    file: &Path,
    import: &mut Import<'_>,
) -> Result<Vec<Image>, Diagnostic> {
    let (bytes, size) = (import.bytes(file)?, [original[0].width, original[0].height]);
    let mut frames = if aseprite::is_one(&bytes) {
        let file = aseprite::read(&bytes, usize::MAX, import.pixels())?;
        file.frames.into_iter().map(|frame| frame.image).collect()
    } else {
        vec![decode(&bytes, import.pixels())?]
    };
    if let [image] = &frames[..]
        && let Ok(cut) = cut(image, size, import)
    {
        frames = cut;
    }
    let [found, wanted] = [&frames[..], original].map(|frames| {
        let plural = if frames.len() == 1 { "" } else { "s" };
        format!("{} frame{plural} of {}x{}", frames.len(), frames[0].width, frames[0].height)
    });
    if found == wanted {
        return Ok(frames);
    }
    Err(Diagnostic::new(
        format!("it has {found} and the original has {wanted}, which gameplay can depend on"),
        format!("give it {wanted}; a frame that repeats another takes next to no room"),
    ))
}

/// Frames from left to right, then down.
fn cut(image: &Image, size: [u32; 2], import: &mut Import<'_>) -> Result<Vec<Image>, Diagnostic> {
    let ([width, height], whole) = (size, [image.width, image.height]);
    if (0..2).any(|axis| whole[axis] < size[axis] || whole[axis].checked_rem(size[axis]) != Some(0))
    {
        let problem = format!(
            "the image is {}x{}, which is not a whole number of {width}x{height} frames",
            image.width, image.height
        );
        return Err(Diagnostic::new(problem, "correct `frame`, or resize the image").at("`frame`"));
    }
    let mut frames = Vec::new();
    for top in (0..image.height).step_by(height as usize) {
        for left in (0..image.width).step_by(width as usize) {
            reserve(size, import.pixels())?;
            frames.push(crop(image, [left, top], size));
        }
    }
    Ok(frames)
}

impl Steps {
    fn animation(self, name: String, frame_count: usize) -> Result<Animation, Diagnostic> {
        let ticks = match self.ticks.unwrap_or(Ticks::Each(DEFAULT_TICKS)) {
            Ticks::Each(ticks) => vec![ticks; self.frames.len()],
            Ticks::Listed(ticks) => ticks,
        };
        if self.frames.is_empty() {
            return Err(Diagnostic::new("it has no frames", "list some, counting from 0"));
        }
        marks::check_frames(&self.frames, frame_count)?;
        if ticks.len() != self.frames.len() {
            let problem = format!("it has {} frames and {} ticks", self.frames.len(), ticks.len());
            return Err(Diagnostic::new(problem, "give one number, or one for each frame"));
        }
        if ticks.contains(&0) {
            return Err(Diagnostic::new("a frame lasts 0 ticks", "give it 1 or more"));
        }
        let steps = self.frames.into_iter().zip(ticks).collect();
        Ok(Animation { name, steps, looping: self.looping.unwrap_or(true) })
    }
}
