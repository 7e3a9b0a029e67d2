//! Animated tiles. Those with the same timing lie together, so each change is one upload.

use super::record::{ANIMATIONS, PictureRecord};
use super::upload::upload;
use crate::assets::Cache;
use crate::video::frame::{Frame, Shape};

/// The ticks from `from`, for `ticks`.
#[derive(Clone, Copy)]
struct Interval {
    from: u32,
    ticks: u32,
}

impl Interval {
    const NEVER: Self = Self { from: 0, ticks: 0 };

    /// How many of its ticks are left. Zero if `clock` is outside it.
    #[inline(always)]
    const fn left(self, clock: u32) -> u32 {
        self.ticks.saturating_sub(clock.wrapping_sub(self.from))
    }
}

/// For how long what is in video memory stays right.
pub struct Animations {
    all: Interval,
    each: [Interval; ANIMATIONS],
}

impl Animations {
    pub const fn new() -> Self {
        Self { all: Interval::NEVER, each: [Interval::NEVER; _] }
    }

    /// Uploads the frames that are due.
    #[inline]
    pub fn update(
        &mut self,
        picture: &PictureRecord,
        clock: u32,
        frame: &mut Frame,
        cache: &mut Cache,
    ) {
        if self.all.left(clock) > 0 {
            return;
        }
        self.all = Interval { from: clock, ticks: u32::MAX / 2 };
        for (interval, animation) in self.each.iter_mut().zip(picture.animations) {
            if interval.left(clock) == 0 {
                *interval =
                    show(picture, animation, clock, frame, cache).unwrap_or(Interval::NEVER);
            }
            self.all.ticks = self.all.ticks.min(interval.left(clock));
        }
    }
}

fn show(
    picture: &PictureRecord,
    &[blob, target, length, first, end]: &[u32; 5],
    clock: u32,
    frame: &mut Frame,
    cache: &mut Cache,
) -> Option<Interval> {
    let steps = picture.steps.get(first as usize..end as usize)?;
    let phase = clock.checked_rem(steps.last()?[0])?;
    let step = steps.partition_point(|&[end, _]| end <= phase);
    let (&[end, offset], start) = (steps.get(step)?, steps[..step].last().map_or(0, |it| it[0]));

    let frames = cache.require(picture.blobs.get(blob)?)?;
    cache.halfwords(frames).get(offset as usize..)?.get(..length as usize)?;
    upload(frame, frames.source() + offset, target as usize, length as usize, Shape::Run)?;
    Some(Interval {
        from: clock.wrapping_sub(phase).wrapping_add(start),
        ticks: end.wrapping_sub(start),
    })
}
