//! Reads Aseprite's own files: each frame's visible layers flattened, the tags, the slices and
//! the cels' user data.
//!
//! The crates for this format panic, or allocate without bound, on a damaged file.

mod chunks;
mod draw;

use std::rc::Rc;

use crate::limits::Meter;
use crate::sheet::Animation;
use crate::{Diagnostic, Image};
pub(crate) use chunks::Slice;
use chunks::{Direction, Document, Tag};

pub(crate) struct Aseprite {
    /// At least one.
    pub frames: Vec<Frame>,
    /// The pivot of the first slice that has one.
    pub pivot: Option<[i32; 2]>,
    pub warnings: Vec<Diagnostic>,
    pub annotations: Annotations,
    tags: Vec<Tag>,
}

/// What a file says of its frames that is not art.
#[derive(Default)]
pub(crate) struct Annotations {
    pub slices: Vec<Slice>,
    /// The user data of each cel that has some, with its frame.
    pub texts: Vec<(usize, Rc<str>)>,
}

pub(crate) struct Frame {
    pub image: Image,
    ticks: u16,
}

pub(crate) fn is_one(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xE0, 0xA5])
}

/// Reads no more than `most_frames`.
pub(crate) fn read(
    bytes: &[u8],
    most_frames: usize,
    pixels: &mut Meter,
) -> Result<Aseprite, Diagnostic> {
    let document = Document::read(bytes, most_frames, pixels)?;
    let frames = (0..document.frames.len()).map(|frame| {
        let ticks = super::ticks(document.frames[frame].milliseconds.into());
        Ok(Frame { image: draw::frame(&document, frame, pixels)?, ticks })
    });
    let frames = frames.collect::<Result<_, Diagnostic>>()?;
    let blended = document.layers.iter().filter(|it| it.visible && !draw::knows_blend(it.blend));
    let warnings = blended.map(|layer| {
        Diagnostic::new("its blend mode is drawn as Normal", "merge it into the layer below")
            .at(format!("layer `{}`", layer.name))
    });
    let warnings = warnings.collect();
    let texts = document.frames.iter().enumerate().flat_map(|(number, frame)| {
        let cels = frame.cels.iter().filter_map(|cel| document.original(cel));
        cels.filter_map(move |cel| Some((number, cel.text.clone()?)))
    });
    let annotations = Annotations { texts: texts.collect(), slices: document.slices };
    Ok(Aseprite { frames, pivot: document.pivot, warnings, annotations, tags: document.tags })
}

impl Aseprite {
    /// One for each tag or, with several frames and no tag, one called `all`.
    pub fn animations(&self) -> impl Iterator<Item = Animation> {
        let last = self.frames.len() as u16 - 1;
        let all = (self.tags.is_empty() && last > 0).then(|| {
            let (name, direction) = ("all".to_owned(), Direction::default());
            self.animation(&Tag { name, from: 0, to: last, direction, repeats: 0 })
        });
        let tags = self.tags.iter().filter(move |tag| tag.from <= tag.to.min(last));
        tags.map(|tag| self.animation(tag)).chain(all)
    }

    fn animation(&self, tag: &Tag) -> Animation {
        const MOST_STEPS: usize = 4096;
        let mut pass: Vec<u16> = (tag.from..=tag.to.min(self.frames.len() as u16 - 1)).collect();
        if tag.direction.reversed {
            pass.reverse();
        }
        let looping = tag.repeats == 0;
        let turns = tag.direction.ping_pong && pass.len() > 1;
        let passes = if looping { 1 + u16::from(turns) } else { tag.repeats };

        let mut order = pass.clone();
        for _ in 1..usize::from(passes).min(2 + MOST_STEPS / pass.len()) {
            if turns {
                pass.reverse();
            }
            // The frame at a turn shows once.
            order.extend(&pass[usize::from(turns)..]);
        }
        if looping && turns {
            order.pop();
        }
        let steps = order.into_iter().map(|frame| (frame, self.frames[usize::from(frame)].ticks));
        Animation { name: tag.name.clone(), steps: steps.collect(), looping }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::limits;

    fn blob() -> Aseprite {
        let bytes = include_bytes!("../../../tests/fixtures/game/assets/sprites/blob.aseprite");
        read(bytes, usize::MAX, &mut Meter::new(limits::ART_PIXELS)).unwrap()
    }

    #[test]
    fn visible_layers_are_flattened_with_linked_and_clipped_cels() {
        let [clear, red, green, blue] =
            [[0; 4], [248, 0, 0, 255], [0, 248, 0, 255], [0, 0, 248, 255]];
        let frames: Vec<_> = blob().frames.into_iter().map(|frame| frame.image.pixels).collect();
        assert_eq!(
            frames,
            [[red, green, clear, red], [red, red, clear, red], [clear, clear, blue, clear]]
        );
        assert_eq!(blob().pivot, Some([0, 1]));
    }

    #[test]
    fn tags_become_animations_with_their_frame_times() {
        let found: Vec<_> = blob().animations().map(|it| (it.name, it.steps, it.looping)).collect();
        let expected = [
            ("walk".to_owned(), vec![(0, 6), (1, 3)], true),
            ("sway".to_owned(), vec![(0, 6), (1, 3), (2, 30), (1, 3)], true),
            ("die".to_owned(), vec![(2, 30), (1, 3)], false),
        ];
        assert_eq!(found, expected);
    }
}
