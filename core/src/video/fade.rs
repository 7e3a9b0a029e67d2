//! A colour over the picture that comes or goes: a fade or a flash.

use super::colour::Colour;
use super::tint::Tint;
use crate::state::State;

/// A colour, and how much of the picture it covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
pub struct Fade {
    colour: Colour,
    /// From 0 to [`Fade::OPAQUE`].
    strength: u32,
    /// Added on each tick.
    step: i32,
}

impl Fade {
    pub const NONE: Self = Self { colour: Colour::BLACK, strength: 0, step: 0 };
    /// The [`share`](Self::share) of one that covers everything.
    pub const WHOLE: u32 = 1 << 10;
    const OPAQUE: u32 = 1 << 30;

    /// From opaque to clear, over `ticks`.
    pub fn from_colour(colour: Colour, ticks: u16) -> Self {
        Self { colour, strength: if ticks == 0 { 0 } else { Self::OPAQUE }, step: -step(ticks) }
    }

    /// As [`from_colour`](Self::from_colour), but still opaque after its first tick.
    pub fn flash(colour: Colour, ticks: u16) -> Self {
        let fade = Self::from_colour(colour, ticks);
        Self { strength: if ticks == 0 { 0 } else { fade.strength + step(ticks) as u32 }, ..fade }
    }

    /// From this one's strength to opaque, at a rate that takes `ticks` from clear.
    pub fn to_colour(self, colour: Colour, ticks: u16) -> Self {
        let strength = if ticks == 0 { Self::OPAQUE } else { self.strength };
        Self { colour, strength, step: step(ticks) }
    }

    pub const fn colour(&self) -> Colour {
        self.colour
    }

    /// Whether it covers more and more, or has come to cover everything.
    pub const fn is_fade_out(&self) -> bool {
        self.step > 0
    }

    pub const fn is_done(&self) -> bool {
        if self.is_fade_out() { self.strength >= Self::OPAQUE } else { self.strength == 0 }
    }

    #[inline]
    pub fn advance(&mut self) {
        if self.step != 0 {
            self.strength = self.strength.saturating_add_signed(self.step).min(Self::OPAQUE);
            if self.strength == 0 {
                *self = Self::NONE;
            }
        }
    }

    /// What it will be after so many ticks.
    pub fn after(mut self, ticks: u8) -> Self {
        let change = self.step.saturating_mul(ticks.into());
        self.strength = self.strength.saturating_add_signed(change).min(Self::OPAQUE);
        self
    }

    /// The same colour, covering everything.
    pub const fn opaque(self) -> Self {
        Self { strength: Self::OPAQUE, ..self }
    }

    /// Whichever covers more.
    pub const fn max(self, other: Self) -> Self {
        if other.strength > self.strength { other } else { self }
    }

    #[inline(always)]
    pub const fn is_showing(&self) -> bool {
        self.strength != 0
    }

    /// How much it covers, from 0 to [`WHOLE`](Self::WHOLE).
    #[inline]
    pub fn share(&self) -> u32 {
        self.strength.min(Self::OPAQUE).div_ceil(Self::OPAQUE / Self::WHOLE)
    }

    #[inline]
    pub fn tint(&self) -> Tint {
        match self.strength.min(Self::OPAQUE).div_ceil(Self::OPAQUE / Tint::FULL) {
            0 => Tint::NONE,
            strength => Tint::toward(self.colour, strength),
        }
    }
}

fn step(ticks: u16) -> i32 {
    Fade::OPAQUE.div_ceil(ticks.max(1).into()) as i32
}
