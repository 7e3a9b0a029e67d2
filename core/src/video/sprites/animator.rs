//! The state of a playing animation.

use super::sheet::duration;
use super::sprite::Sprite;
use super::steps::{AnimationFrame, FrameEvents, Steps};
use crate::assets::{Pack, SpriteId};
use crate::state::State;

/// Remembers which animation is playing, and for how long it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
pub struct Animator {
    id: SpriteId,
    ticks: u32,
}

impl Animator {
    /// At the start of an animation.
    pub const fn new(id: SpriteId) -> Self {
        Self { id, ticks: 0 }
    }

    /// Starts an animation, unless it is the one that is playing.
    #[inline]
    pub fn play(&mut self, id: SpriteId) {
        if id != self.id {
            *self = Self::new(id);
        }
    }

    /// Changes animation and keeps the time, as from walking to walking with a gun.
    #[inline]
    pub const fn switch(&mut self, id: SpriteId) {
        self.id = id;
    }

    /// Goes back to the start.
    #[inline]
    pub const fn restart(&mut self) {
        self.ticks = 0;
    }

    /// Moves on by one tick.
    #[inline]
    pub const fn advance(&mut self) {
        self.ticks = self.ticks.wrapping_add(1);
    }

    /// Moves on by one tick, in place of [`advance`](Self::advance), and gives the events of the
    /// frame that begins. Call it after [`play`](Self::play): the first call gives the first frame's.
    ///
    /// ```
    /// # use destructure_engine::{assets::EventId, prelude::*};
    /// # const WALK: SpriteId = SpriteId::named("hero/walk");
    /// # const FOOTSTEP: EventId = EventId::named("footstep");
    /// # const STEP: SoundId = SoundId::named("step");
    /// # fn tick(animator: &mut Animator, cx: &mut Context) {
    /// animator.play(WALK);
    /// if animator.tick(&cx.assets).has(FOOTSTEP) {
    ///     cx.audio.play(Sound::new(STEP));
    /// }
    /// # }
    /// ```
    pub fn tick(&mut self, assets: &Pack) -> FrameEvents {
        let from = self.ticks;
        self.advance();
        Steps::open(assets, self.id).map(|steps| steps.events(from)).unwrap_or_default()
    }

    /// The number and the boxes of the present frame. If the pack lacks it, frame 0 with no boxes.
    pub fn frame(&self, assets: &Pack) -> AnimationFrame {
        let frame = Steps::open(assets, self.id).and_then(|steps| steps.frame(self.ticks));
        frame.unwrap_or(AnimationFrame::NONE)
    }

    /// The animation that is playing.
    pub const fn playing(&self) -> SpriteId {
        self.id
    }

    /// How long it has played.
    pub const fn ticks(&self) -> u32 {
        self.ticks
    }

    /// Whether it has played through at least once. One that the pack lacks has.
    pub fn has_finished(&self, assets: &Pack) -> bool {
        self.ticks >= duration(assets, self.id)
    }

    /// The present frame, ready to be placed and drawn.
    #[inline(always)]
    pub const fn sprite(&self) -> Sprite {
        Sprite::new(self.id).ticks(self.ticks)
    }
}
