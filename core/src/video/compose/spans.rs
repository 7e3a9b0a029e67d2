//! Gives each line the spans of the hardware's two windows.

use destructure_macros::{kernel, optional};

use super::requests::{Outline, Requests};
use super::table::Lines;
use crate::video::frame::{LINES, register};
use crate::video::screen_size::{HEIGHT, WIDTH};

/// What an iris or a wipe leaves of the screen. It takes the second window, and cuts the first to fit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Opening(pub Option<Outline>);

#[inline(never)]
pub fn write(lines: &mut Lines<'_>, requests: &Requests, opening: Option<Opening>) {
    lines.fill(register::WINDOWS, 0);
    let pitch = 2 * lines.pitch;
    let spans: &mut [u16] = bytemuck::cast_slice_mut(lines.column(register::WINDOWS));
    let shapes = requests.shapes().filter(|&(_, window)| window == 0 || opening.is_none());
    for (outline, window) in shapes {
        trace(outline, spans.get_mut(usize::from(window)..).unwrap_or_default(), pitch);
    }
    let Some(Opening(outline)) = opening else { return };
    outline.iter().for_each(|it| trace(it, spans.get_mut(1..).unwrap_or_default(), pitch));
    if requests.tally.shapes > 0 {
        for line in spans.chunks_mut(pitch).take(LINES).filter(|line| line[0] != 0) {
            let [inner, outer] = [line[0], line[1]].map(u16::to_be_bytes);
            line[0] = span(inner[0].max(outer[0]).into(), inner[1].min(outer[1]).into());
        }
    }
}

/// A window's register. A span that ends before it starts would wrap round the screen.
#[inline(always)]
fn span(left: i32, right: i32) -> u16 {
    let (left, right) =
        (if left < 0 { 0 } else { left }, if right > WIDTH { WIDTH } else { right });
    if left < right { (left << 8 | right) as u16 } else { 0 }
}

/// Writes a shape's span for each of its lines, one in every `pitch`.
#[inline(always)]
fn trace(&Outline { lines, radius, place }: &Outline, spans: &mut [u16], pitch: usize) {
    let ([x, y], radius) = (place.map(i32::from), i32::from(radius));
    if radius == 0 {
        let [top, bottom] = lines.map(usize::from);
        let column = spans.iter_mut().step_by(pitch).take(bottom).skip(top);
        return column.for_each(|it| *it = span(x, y));
    }
    if let Some(circle) = optional!(circles: fn(&mut [u16], usize, &[i32; 3]) = circle) {
        circle(spans, pitch, &[x, y, radius]);
    }
}

/// From its middle outward.
#[kernel(draw)]
fn circle(spans: &mut [u16], pitch: usize, &[x, y, radius]: &[i32; 3]) {
    let furthest = if 2 * y > HEIGHT { y } else { HEIGHT - y };
    let end = 2 * if radius < furthest { radius } else { furthest };
    // How far the square of the distance to the middle of a row's last pixel is over that of the
    // radius, less a half.
    let (mut excess, mut half, mut twice_row) = (-radius, radius, 0);
    let mut below = (y as usize).wrapping_mul(pitch);
    let mut above = below;
    while twice_row < end {
        excess += twice_row;
        while excess >= 0 {
            half -= 1;
            excess -= 2 * half;
        }
        let span = span(x - half, x + half);
        above = above.wrapping_sub(pitch);
        if above < spans.len() {
            spans[above] = span;
        }
        if below < spans.len() {
            spans[below] = span;
        }
        (below, twice_row) = (below.wrapping_add(pitch), twice_row + 2);
    }
}
