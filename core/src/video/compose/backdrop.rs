//! Gives each line its backdrop: a gradient, or a game's own colours.

use super::requests::Requests;
use crate::video::colour::Colour;
use crate::video::effects::Gradient;
use crate::video::frame::LINES;
use crate::video::screen_size::HEIGHT;
use crate::video::tint::Filter;

/// All that decides the lines' backdrop on one frame, but a game's own colours.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Backdrop {
    /// `None` for a game's own colours.
    pub gradient: Option<Gradient>,
    /// What the layers' palettes go through.
    pub filter: Filter,
}

impl Backdrop {
    #[inline(never)]
    pub fn write(&self, lines: &mut [u16], requests: &Requests) {
        let filtered = |colour: Colour| self.filter.apply(colour);
        let Some(Gradient { colours, lines: [top, bottom] }) = self.gradient else {
            return lines
                .iter_mut()
                .zip(&requests.colours)
                .for_each(|(to, &it)| *to = filtered(it));
        };
        let [first, middle, last] = colours.map(filtered);
        let (top, bottom) = (i32::from(top), i32::from(bottom));
        let half = (top + bottom) >> 1;
        lines[..LINES].fill(last);
        lines[..top.clamp(0, HEIGHT) as usize].fill(first);
        blend(lines, top, half, first, middle);
        blend(lines, half, bottom, middle, last);
    }
}

/// Goes from one colour on line `top` to another on line `bottom`.
fn blend(lines: &mut [u16], top: i32, bottom: i32, from: u16, to: u16) {
    /// Lines round up at different points, so that 32 levels show no bands.
    const DITHER: [i32; 4] = [0x2000, 0xa000, 0x6000, 0xe000];

    let (start, end) = (top.max(0), bottom.min(HEIGHT));
    if start >= end {
        return;
    }
    // Each channel's level, and what a line adds to it, in 65,536ths.
    let mut channels = [0, 5, 10].map(|shift| {
        let [from, to] = [from, to].map(|colour| i32::from(colour >> shift & 31) << 16);
        let step = (to - from) / (bottom - top);
        (from + step * (start - top), step)
    });
    for line in start as usize..end as usize {
        let [red, green, blue] = channels.each_mut().map(|(level, step)| {
            *level += *step;
            (*level - *step + DITHER[line % 4]) >> 16
        });
        lines[line] = (red | green << 5 | blue << 10) as u16;
    }
}
