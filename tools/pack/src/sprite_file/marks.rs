//! The events and boxes on a sprite's frames, from its TOML file and from Aseprite.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use destructure_engine::assets::{AssetId, BoxId, EventId};
use serde::Deserialize;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, Deserializer, MapAccess, SeqAccess};

use crate::art::aseprite::Annotations;
use crate::limits::{self, Meter};
use crate::sheet::Mark;
use crate::{Diagnostic, Import, files};

/// How far from a frame's corner a box can start, and how long its sides can be.
const REACH: i32 = 4096;

/// By name, the frames that each begins with.
pub(super) type Events = BTreeMap<String, Vec<u16>>;
pub(super) type Boxes = BTreeMap<String, Placements>;

/// One table, or a list of them.
pub(super) struct Placements(Vec<Placement>);

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a box, such as `{ frames = [2], rect = [0, 0, 8, 8] }`")]
struct Placement {
    /// Every frame, if it is left out.
    frames: Option<Vec<u16>>,
    rect: Vec<i32>,
}

/// The marks of each of a sheet's frames. A name in the TOML file replaces the same one in Aseprite.
///
/// Aseprite's names get constants only if the TOML file has their table, as slices and user data
/// have other uses.
pub(super) fn read(
    events: Option<Events>,
    boxes: Option<Boxes>,
    annotations: &Annotations,
    frame_count: usize,
    import: &mut Import<'_>,
) -> Result<Vec<Vec<Mark>>, Diagnostic> {
    let (names_events, names_boxes) = (events.is_some(), boxes.is_some());
    let mut marks = Marks::new(frame_count);
    for (name, frames) in events.unwrap_or_default() {
        marks.add_event(&name, &frames).map_err(|it| it.at(format!("event `{name}`")))?;
    }
    for (name, placements) in boxes.unwrap_or_default() {
        marks.add_box(&name, &placements.0).map_err(|it| it.at(format!("box `{name}`")))?;
    }
    let mut with_aseprite = marks.clone();
    match with_aseprite.add_annotations(annotations) {
        Ok(()) => marks = with_aseprite,
        Err(fault) => import.warn(fault.noting("so its slices and user data are left out")),
    }
    if names_events {
        marks.events.iter().for_each(|name| import.add_constant::<EventId>(name));
    }
    if names_boxes {
        marks.boxes.iter().for_each(|name| import.add_constant::<BoxId>(name));
    }
    Ok(marks.frames)
}

pub(super) fn check_frames(frames: &[u16], count: usize) -> Result<(), Diagnostic> {
    let Some(frame) = frames.iter().find(|&&frame| usize::from(frame) >= count) else {
        return Ok(());
    };
    let remedy = format!("frames count from 0, so the last is {}", count - 1);
    Err(Diagnostic::new(format!("there is no frame {frame}"), remedy))
}

#[derive(Clone)]
struct Marks {
    frames: Vec<Vec<Mark>>,
    events: BTreeSet<String>,
    boxes: BTreeSet<String>,
    count: Meter,
}

impl Marks {
    fn new(frame_count: usize) -> Self {
        Self {
            frames: vec![Vec::new(); frame_count],
            events: BTreeSet::new(),
            boxes: BTreeSet::new(),
            count: Meter::new(limits::FRAME_MARKS),
        }
    }

    fn add(
        &mut self,
        frames: impl ExactSizeIterator<Item = usize>,
        id: impl AssetId,
        rect: Option<[i32; 4]>,
    ) -> Result<(), Diagnostic> {
        // A name takes room even if no frame has it.
        self.count.add(frames.len().max(1) as u64)?;
        let rect = rect.map(|rect| rect.map(|it| it.clamp(-REACH, REACH) as i16));
        frames.for_each(|frame| self.frames[frame].push(Mark { key: id.key(), rect }));
        Ok(())
    }

    fn add_event(&mut self, name: &str, frames: &[u16]) -> Result<(), Diagnostic> {
        check_frames(frames, self.frames.len())?;
        let name = folded(name);
        self.add(frames.iter().map(|&it| it.into()), EventId::named(&name), None)?;
        self.events.insert(name);
        Ok(())
    }

    fn add_box(&mut self, name: &str, placements: &[Placement]) -> Result<(), Diagnostic> {
        let name = folded(name);
        let id = BoxId::named(&name);
        for Placement { frames, rect } in placements {
            let rect = Some(checked(rect)?);
            match frames {
                None => self.add(0..self.frames.len(), id, rect)?,
                Some(frames) => {
                    check_frames(frames, self.frames.len())?;
                    self.add(frames.iter().map(|&it| it.into()), id, rect)?;
                }
            }
        }
        self.boxes.insert(name);
        Ok(())
    }

    fn add_annotations(&mut self, annotations: &Annotations) -> Result<(), Diagnostic> {
        let (own_events, own_boxes) = (self.events.clone(), self.boxes.clone());
        for (frame, text) in &annotations.texts {
            for name in text.split([',', '\n']).map(folded) {
                if name.is_empty() || own_events.contains(&name) {
                    self.count.add(1)?;
                } else {
                    self.add(*frame..frame + 1, EventId::named(&name), None)?;
                    self.events.insert(name);
                }
            }
        }
        for slice in &annotations.slices {
            let (name, count) = (folded(&slice.name), self.frames.len());
            self.count.add(slice.keys.is_empty().into())?;
            if own_boxes.contains(&name) {
                continue;
            }
            let starts = slice.keys.iter().map(|key| count.min(key.frame as usize));
            let spans = starts.clone().zip(starts.skip(1).chain([count]));
            for (key, (from, to)) in slice.keys.iter().zip(spans) {
                if key.bounds[2] > 0 && key.bounds[3] > 0 {
                    self.add(from..to, BoxId::named(&name), Some(key.bounds))?;
                }
            }
            self.boxes.insert(name);
        }
        Ok(())
    }
}

fn folded(name: &str) -> String {
    files::folded(name.trim().as_ref())
}

fn checked(rect: &[i32]) -> Result<[i32; 4], Diagnostic> {
    let refuse = |problem: &str| {
        let remedy = "write [x, y, width, height], in pixels from a frame's top left";
        Err(Diagnostic::new(format!("`rect = {rect:?}` {problem}"), remedy))
    };
    match *rect {
        [_, _, width, height] if width <= 0 || height <= 0 => refuse("has no area"),
        [x, y, width, height] if rect.iter().all(|it| (-REACH..=REACH).contains(it)) => {
            Ok([x, y, width, height])
        }
        [_, _, _, _] => refuse(&format!("has a number past {REACH}")),
        _ => refuse("is not four numbers"),
    }
}

/// By hand, as an untagged enum would hide what is wrong inside a table.
impl<'de> Deserialize<'de> for Placements {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;

        impl<'de> de::Visitor<'de> for Visitor {
            type Value = Vec<Placement>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a box, such as `{ rect = [0, 0, 8, 8] }`, or a list of boxes")
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
                Ok(vec![Placement::deserialize(MapAccessDeserializer::new(map))?])
            }

            fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
                Vec::deserialize(SeqAccessDeserializer::new(list))
            }
        }

        deserializer.deserialize_any(Visitor).map(Self)
    }
}
