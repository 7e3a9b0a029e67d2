//! Colours of the layers that take each other's places in turn.

use crate::state::State;
use crate::video::colour::Colour;

/// Colours that run through the layers, as in a waterfall or a belt, with no new art.
///
/// On each step, whatever was drawn in one of the colours takes the one before it in the list, so
/// that the pattern moves forward.
///
/// ```
/// # use destructure_engine::{prelude::*, video::Cycle};
/// # fn start(cx: &mut Context) {
/// let lava = [Colour::rgb(255, 216, 72), Colour::rgb(248, 136, 32), Colour::rgb(216, 56, 32)];
/// cx.screen.set_cycles([Cycle::new(lava, 8)]);
/// # }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
#[must_use]
pub struct Cycle {
    colours: [Colour; Self::MAX_COLOURS],
    count: u8,
    ticks: u8,
}

impl Cycle {
    /// The most colours that one has.
    pub const MAX_COLOURS: usize = 8;

    /// With a step every so many ticks. More than [`MAX_COLOURS`](Self::MAX_COLOURS) do not compile.
    pub fn new<const N: usize>(colours: [Colour; N], ticks: u8) -> Self {
        const { assert!(N <= Self::MAX_COLOURS, "a cycle has at most 8 colours") };
        Self::padded(&colours, ticks)
    }

    /// As [`new`](Self::new), for a list of any length. `None` if it is too long.
    pub fn from_slice(colours: &[Colour], ticks: u8) -> Option<Self> {
        (colours.len() <= Self::MAX_COLOURS).then(|| Self::padded(colours, ticks))
    }

    fn padded(given: &[Colour], ticks: u8) -> Self {
        let colours = core::array::from_fn(|at| given.get(at).copied().unwrap_or_default());
        Self { colours, count: given.len() as u8, ticks }
    }

    pub(crate) fn colours(&self) -> &[Colour] {
        self.colours.get(..self.count.into()).unwrap_or_default()
    }

    /// How many places its colours have moved at a time.
    pub(crate) fn step(&self, clock: u32) -> u8 {
        (clock / u32::from(self.ticks.max(1)) % u32::from(self.count.max(1))) as u8
    }
}
