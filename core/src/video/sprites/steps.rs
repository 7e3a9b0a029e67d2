//! Reads what an animation's author gave each of its steps: a frame, events and boxes.
//!
//! The rules may read all of it, so none of it depends on how the art is packed. The layout is in
//! `docs/formats.md`.

use super::sheet::tick_of_lap;
use crate::assets::{AssetId, Blobs, BoxId, EventId, Pack, SpriteId};
use crate::math::{FRACTION, Facing, Fix, Rect, Vec2};

/// The key of an event or a box, and then a box's corner and its size, two halfwords each.
type Mark = [u32; 3];

/// The steps of one animation.
pub struct Steps {
    /// The step that shows on each tick of a lap.
    by_tick: &'static [u16],
    reciprocal: u32,
    /// Two words for each step, and then the marks.
    words: &'static [u32],
}

impl Steps {
    #[inline(always)]
    pub fn open(pack: &Pack, id: SpriteId) -> Option<Self> {
        let body: &[u32] = bytemuck::try_cast_slice(Blobs::split(pack.record(id)?)?.1).ok()?;
        let (&[_sheet, reciprocal, ticks, _words], body) = body.split_first_chunk()?;
        // The pieces of each tick come first, and take as much room.
        let table = (ticks as usize).div_ceil(2);
        let (by_tick, words) = body.get(table..)?.split_at_checked(table)?;
        let by_tick = bytemuck::cast_slice(by_tick).get(..ticks as usize)?;
        Some(Self { by_tick, reciprocal, words })
    }

    #[inline(always)]
    fn tick_of_lap(&self, ticks: u32) -> usize {
        tick_of_lap(ticks, self.by_tick.len() as u32, self.reciprocal) as usize
    }

    #[inline(always)]
    fn frame_of(&self, step: u16) -> Option<AnimationFrame> {
        let &[counts, first] = self.words.as_chunks().0.get(usize::from(step))?;
        let marks = self.words.get(first as usize..)?.get(..3 * (counts >> 16) as usize)?;
        let marks = bytemuck::cast_slice(marks);
        Some(AnimationFrame { number: counts as u16, step, marks, ..AnimationFrame::NONE })
    }

    /// The frame that shows after some ticks.
    #[inline(always)]
    pub fn frame(&self, ticks: u32) -> Option<AnimationFrame> {
        self.frame_of(*self.by_tick.get(self.tick_of_lap(ticks))?)
    }

    /// The events of the step from one tick to the next.
    #[inline(always)]
    pub fn events(&self, from: u32) -> FrameEvents {
        let marks = |step: Option<&u16>| Some(self.frame_of(*step?)?.marks);
        let (before, now) = (self.tick_of_lap(from), from.wrapping_add(1));
        let tick = if before + 1 < self.by_tick.len() { before + 1 } else { 0 };
        let step = self.by_tick.get(tick);
        let begins = match tick {
            0 => self.reciprocal != 0,
            _ => step != self.by_tick.get(before),
        };
        // A game plays and then advances, so the first frame is first seen one tick in.
        let first = marks(self.by_tick.first().filter(|_| now == 1));
        FrameEvents([first.unwrap_or_default(), marks(step.filter(|_| begins)).unwrap_or_default()])
    }
}

/// The events of the frames that began on one tick. [`Animator::tick`](super::Animator::tick) gives it.
#[derive(Clone, Copy, Debug, Default)]
pub struct FrameEvents([&'static [Mark]; 2]);

impl FrameEvents {
    /// Whether this event is one of them.
    #[inline]
    pub fn has(&self, event: EventId) -> bool {
        self.0.iter().any(|marks| marks.iter().any(|mark| mark[0] == event.key()))
    }
}

/// The frame that an animation is showing, as its author described it.
///
/// Place it as its sprite is placed, and its boxes lie where they do on the art:
///
/// ```
/// # use destructure_engine::{assets::BoxId, prelude::*};
/// # const HIT: BoxId = BoxId::named("hit");
/// # fn hits(animator: Animator, assets: &Pack, feet: Vec2, facing: Facing, enemy: Rect) -> bool {
/// let frame = animator.frame(assets).at(feet).facing(facing);
/// frame.boxes(HIT).any(|hit| hit.overlaps(enemy))
/// # }
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct AnimationFrame {
    number: u16,
    step: u16,
    marks: &'static [Mark],
    at: Vec2,
    flips: [bool; 2],
}

impl AnimationFrame {
    pub(super) const NONE: Self =
        Self { number: 0, step: 0, marks: &[], at: Vec2::ZERO, flips: [false; 2] };

    /// Which of the sheet's frames it is, counting from 0 as the sprite's file does.
    #[inline]
    pub const fn number(&self) -> u16 {
        self.number
    }

    /// Its place in the animation's list of frames, counting from 0.
    #[inline]
    pub const fn step(&self) -> u16 {
        self.step
    }

    /// Puts its origin on a point of the level.
    #[inline(always)]
    pub const fn at(mut self, point: Vec2) -> Self {
        self.at = point;
        self
    }

    /// Mirrors it about its origin to face left.
    #[inline(always)]
    pub const fn facing(mut self, facing: Facing) -> Self {
        self.flips[0] = matches!(facing, Facing::Left);
        self
    }

    /// Mirrors it top to bottom, about its origin.
    #[inline(always)]
    pub const fn upside_down(mut self) -> Self {
        self.flips[1] = true;
        self
    }

    /// Its boxes of one name: often one, and none if this frame has none.
    #[inline]
    pub fn boxes(&self, name: BoxId) -> impl Iterator<Item = Rect> + use<> {
        let Self { marks, at, flips, .. } = *self;
        marks.iter().filter(move |mark| mark[0] == name.key()).map(move |&[_, corner, size]| {
            let edges = |axis: usize| {
                let [near, length] = [corner, size].map(|it| i32::from((it >> (16 * axis)) as i16));
                let near = if flips[axis] { -near - length } else { near };
                (Fix::from_bits(near << FRACTION), Fix::from_bits((near + length) << FRACTION))
            };
            let ((left, right), (top, bottom)) = (edges(0), edges(1));
            Rect { min: Vec2::new(left, top), max: Vec2::new(right, bottom) }.moved(at)
        })
    }
}
