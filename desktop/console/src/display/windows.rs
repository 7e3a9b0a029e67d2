//! Finds which window each pixel of a scanline is in, and so what shows there.

use alloc::vec::Vec;
use core::ops::Range;

use destructure_engine::video::WIDTH;

use super::pixel::Line;
use super::scanline::Scanline;

/// Which of the frame's `window_layers` is for what is in no window, and which for the sprites' window.
const OUTSIDE: usize = 2;
const MASKED: usize = 3;

/// A window's control: a bit for each layer, one for sprites, and one for the colour effect.
#[derive(Clone, Copy)]
pub struct Control(u8);

impl Control {
    pub const fn shows_layer(self, layer: usize) -> bool {
        self.0 >> layer & 1 != 0
    }

    pub const fn shows_sprites(self) -> bool {
        self.0 >> 4 & 1 != 0
    }

    pub const fn has_effect(self) -> bool {
        self.0 >> 5 & 1 != 0
    }
}

/// Pixels that are all in one of the two plain windows, or in neither.
pub struct Span {
    pub pixels: Range<usize>,
    pub control: Control,
}

/// The windows of one scanline.
pub struct Windows {
    /// From left to right.
    pub spans: Vec<Span>,
    /// With the sprites' window too.
    pub controls: Line<Control>,
}

impl Windows {
    /// `masked` is where sprites make a window.
    pub fn of(scanline: &Scanline, masked: &Line<bool>) -> Self {
        let (registers, display) = (&scanline.registers, scanline.registers.display);
        if !registers.has_windows() {
            let control = Control(u8::MAX);
            let spans = alloc::vec![Span { pixels: 0..WIDTH as usize, control }];
            return Self { spans, controls: [control; _] };
        }
        let regions: Line<usize> = core::array::from_fn(|x| {
            let mut windows =
                [display.enable_win0(), display.enable_win1()].into_iter().zip(scanline.windows);
            windows
                .position(|(is_on, [left, right])| is_on && (left..right).contains(&x))
                .unwrap_or(OUTSIDE)
        });
        let control = |region: usize| Control(registers.window_layers[region]);
        let spans = regions.chunk_by(usize::eq).scan(0, |end, run| {
            *end += run.len();
            Some(Span { pixels: *end - run.len()..*end, control: control(run[0]) })
        });
        let controls = core::array::from_fn(|x| match regions[x] {
            OUTSIDE if masked[x] && display.enable_obj_win() => control(MASKED),
            region => control(region),
        });
        Self { spans: spans.collect(), controls }
    }
}
