//! Effects that differ from one line of the screen to the next.

use core::ops::Range;

use super::layer_set::LayerSet;
use crate::math::{Fix, Rect};
use crate::state::State;
use crate::video::colour::Colour;

/// Ripples in the layers, over the rows of an area of the level. Sprites keep still.
///
/// The hardware moves whole lines, so the ripples span the screen while any of the area is on it.
///
/// ```
/// # use destructure_engine::{prelude::*, video::Waves};
/// # fn start(cx: &mut Context, pool: Rect, furnace: Rect) {
/// cx.screen.set_waves([Waves::water(pool).size(3), Waves::haze(furnace)]);
/// # }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
#[must_use]
pub struct Waves {
    pub(crate) area: Rect,
    pub(crate) layers: LayerSet,
    pub(crate) size: u8,
    /// Lines move up and down, and not sideways.
    pub(crate) is_haze: bool,
    /// The lines of one wave, as a power of two.
    pub(crate) length_log2: u8,
    /// In sixteenths of a line a tick.
    pub(crate) speed: i8,
}

impl Waves {
    /// The furthest that a line moves, in pixels either way. A layer's map has no more to spare.
    pub const MAX_SIZE: u8 = 4;

    /// Lines sway sideways, as under water: by 2 px, in waves of 32 lines.
    pub const fn water(area: Rect) -> Self {
        Self { area, layers: LayerSet::LAYERS, size: 2, is_haze: false, length_log2: 5, speed: 6 }
    }

    /// Lines shimmer up and down, as over a fire: by 1 px, in waves of 16 lines.
    pub const fn haze(area: Rect) -> Self {
        Self { size: 1, is_haze: true, length_log2: 4, ..Self::water(area) }
    }

    /// How far lines move either way, up to [`MAX_SIZE`](Self::MAX_SIZE).
    pub const fn size(self, pixels: u8) -> Self {
        Self { size: if pixels < Self::MAX_SIZE { pixels } else { Self::MAX_SIZE }, ..self }
    }

    /// How many lines one wave takes. It is rounded up to 4, 8, 16, 32 or 64.
    pub fn length(self, lines: u8) -> Self {
        Self { length_log2: lines.clamp(4, 64).next_power_of_two().ilog2() as u8, ..self }
    }

    /// How many lines the waves rise on each tick, from -8 to 8. At first it is 3/8.
    pub fn speed(self, lines: Fix) -> Self {
        Self { speed: lines.saturating_mul_int(16).saturating_to_num(), ..self }
    }

    /// In these layers only.
    pub fn of(self, layers: impl Into<LayerSet>) -> Self {
        Self { layers: layers.into(), ..self }
    }
}

/// A backdrop whose colour changes down the screen: a sky. It shows where no layer does.
///
/// ```
/// # use destructure_engine::{prelude::*, video::Gradient};
/// # fn start(cx: &mut Context) {
/// cx.screen.set_gradient(Gradient::new(Colour::rgb(24, 16, 80), Colour::rgb(255, 144, 72)));
/// # }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
#[must_use]
pub struct Gradient {
    /// At the top, half way down, and at the bottom.
    pub(crate) colours: [Colour; 3],
    pub(crate) lines: [i16; 2],
}

impl Gradient {
    /// From the top of the screen to the bottom.
    pub const fn new(top: Colour, bottom: Colour) -> Self {
        // The mean of each channel, with no carry from one into the next.
        let (a, b) = (top.to_bits(), bottom.to_bits());
        let middle = Colour::from_bits((a & b) + (((a ^ b) & 0x7bde) >> 1));
        Self { colours: [top, middle, bottom], lines: [0, 160] }
    }

    /// With a third colour half way down.
    pub const fn through(mut self, middle: Colour) -> Self {
        self.colours[1] = middle;
        self
    }

    /// Over these lines of the screen, and plain above and below them. They may lie up to 1,000 off it.
    pub fn between(self, lines: Range<i32>) -> Self {
        let top = lines.start.clamp(-1000, 1160);
        Self { lines: [top as i16, lines.end.clamp(top, 1160) as i16], ..self }
    }
}

/// Scrolls each row of a layer at a rate of its own, so that a sea or a bank of clouds recedes.
///
/// The hardware's map is 256 px wide, so the art must repeat every 256 px, or a half or a quarter of that.
///
/// ```
/// # use destructure_engine::{prelude::*, video::{LayerSet, LineParallax}};
/// # fn start(cx: &mut Context) {
/// let sea = LineParallax::new(LayerSet::BACKGROUND, 96..160, ratio(1, 16), ratio(3, 4));
/// cx.screen.set_line_parallax(sea.drifting(ratio(1, 2)));
/// # }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
#[must_use]
pub struct LineParallax {
    pub(crate) layers: LayerSet,
    pub(crate) rows: [i32; 2],
    pub(crate) rates: [Fix; 2],
    pub(crate) drift: Fix,
}

impl LineParallax {
    /// Over these rows of pixels, as the editor shows the layers. When the camera moves a pixel, the
    /// top row moves by `top` and the last by `bottom`, from -4 to 4, besides what the layer does.
    pub fn new(layers: impl Into<LayerSet>, rows: Range<i32>, top: Fix, bottom: Fix) -> Self {
        const FASTEST: Fix = Fix::lit("3.999");
        Self {
            layers: layers.into(),
            rows: [rows.start, rows.end].map(|row| row.clamp(-1 << 20, 1 << 20)),
            rates: [top, bottom].map(|rate| rate.clamp(-FASTEST, FASTEST)),
            drift: Fix::ZERO,
        }
    }

    /// Moving by itself too, as if the camera went so many pixels to the right on each tick.
    pub const fn drifting(self, drift: Fix) -> Self {
        Self { drift, ..self }
    }
}
