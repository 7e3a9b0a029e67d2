//! What happened to a character during a tick, for the game to act on.

use core::fmt;

use crate::state::State;

macro_rules! events {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        /// Something that happened to a character during a tick.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Event {
            $($(#[$doc])* $name,)*
        }

        const ALL: &[Event] = &[$(Event::$name),*];
    };
}

events! {
    /// He jumped, in whatever way.
    Jumped,
    /// The jump was from thin air, or a stroke in water.
    AirJumped,
    /// The jump was off a wall.
    WallJumped,
    /// He came down on something.
    Landed,
    /// He began a slide.
    Slid,
    /// He began a dash.
    Dashed,
    /// He dropped through a one-way platform.
    Dropped,
    /// He took hold of a ladder.
    GrabbedLadder,
    /// He fired. The game makes the shot, at [`Character::muzzle`](super::Character::muzzle).
    Shot,
    /// He ran into a wall.
    HitWall,
    /// He hit his head.
    HitCeiling,
    /// He went into water, or came out of it.
    Splashed,
    /// A hazard tile knocked him back or killed him.
    HurtByHazard,
    /// A lift or a changed tile left him no room, and he died.
    Crushed,
    /// He left by the bottom of the level, and died.
    FellOut,
    /// He died of one of the above.
    Died,
    /// He lost hold of what he carried, pulled or hung on, without being told to let go.
    LetGo,
}

/// All that happened to a character during one tick.
#[derive(Clone, Copy, Default, PartialEq, Eq, State)]
pub struct Events(u32);

impl Events {
    /// An uneventful tick.
    pub const NONE: Self = Self(0);

    /// Whether this happened.
    #[inline]
    pub const fn has(self, event: Event) -> bool {
        self.0 & 1 << event as u32 != 0
    }

    /// Whether nothing happened.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Each thing that happened.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Event> {
        let mut left = self.0;
        core::iter::from_fn(move || {
            let lowest = core::num::NonZeroU32::new(left)?.trailing_zeros();
            left &= left - 1;
            ALL.get(lowest as usize).copied()
        })
    }

    #[inline(always)]
    pub(super) const fn add(&mut self, event: Event) {
        self.0 |= 1 << event as u32;
    }
}

impl fmt::Debug for Events {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
