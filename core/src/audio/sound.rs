//! A sound effect, and how to play it.

use crate::assets::SoundId;
use crate::math::{Fix, Vec2, px, ratio};
use crate::state::State;

/// An effect, and how to play it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
#[must_use = "pass it to `cx.audio.play`"]
pub struct Sound {
    pub(super) id: SoundId,
    pub(super) priority: Priority,
    pub(super) volume: Fix,
    pub(super) pan: Fix,
    pub(super) pitch: Fix,
    pub(super) is_looping: bool,
    pub(super) place: Option<Vec2>,
}

/// Names an effect that [`Audio::start`](super::Audio::start) began.
///
/// Once that has ended, calls with its handle do nothing. So do those with the default one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, State)]
pub struct SoundHandle(pub(super) u32);

/// Which effects are heard when there are too many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, State)]
#[non_exhaustive]
pub enum Priority {
    /// The first to go: footsteps, a crate that bumps.
    Low,
    /// Most effects.
    #[default]
    Normal,
    /// What the player must not miss: being hurt, a fanfare.
    High,
}

impl Sound {
    /// The effect as it was recorded, in the centre, with [`Priority::Normal`].
    pub const fn new(id: SoundId) -> Self {
        let (volume, pan, pitch) = (Fix::ONE, Fix::ZERO, Fix::ONE);
        Self { id, priority: Priority::Normal, volume, pan, pitch, is_looping: false, place: None }
    }

    /// With another priority.
    pub const fn priority(self, priority: Priority) -> Self {
        Self { priority, ..self }
    }

    /// Quieter: from 0 to 1.
    pub const fn volume(self, volume: Fix) -> Self {
        Self { volume: within(volume, Fix::ZERO, Fix::ONE), ..self }
    }

    /// To one side: from -1, the left, to 1, the right.
    pub const fn pan(self, pan: Fix) -> Self {
        Self { pan: within(pan, Fix::NEG_ONE, Fix::ONE), ..self }
    }

    /// Faster and higher, or slower and lower: from 1/4 to 4. At 2 it is an octave up.
    pub const fn pitch(self, pitch: Fix) -> Self {
        Self { pitch: within(pitch, const { ratio(1, 4) }, px(4)), ..self }
    }

    /// Round and round until it is stopped: between its file's loop points, or else all of it.
    pub const fn looping(self) -> Self {
        Self { is_looping: true, ..self }
    }

    /// From a place in the level. It pans as the camera moves, and fades to nothing over the 128 pixels
    /// beyond the screen's edge.
    pub const fn at(self, place: Vec2) -> Self {
        Self { place: Some(place), ..self }
    }

    /// Which effect it is.
    pub const fn id(self) -> SoundId {
        self.id
    }
}

impl From<SoundId> for Sound {
    fn from(id: SoundId) -> Self {
        Self::new(id)
    }
}

const fn within(value: Fix, least: Fix, most: Fix) -> Fix {
    match value.to_bits() {
        bits if bits < least.to_bits() => least,
        bits if bits > most.to_bits() => most,
        _ => value,
    }
}
