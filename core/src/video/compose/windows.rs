//! Decides which layers show and which are darkened, in each window and outside them.
//!
//! The hardware has two windows, each one span of a line, and a third made of sprites. Shapes that
//! share no line share a window. An iris or a wipe takes the second, and cuts the first to fit it.

use super::numbering::{self, BACKDROP, LAYER_BITS, Numbering, SPRITES};
use super::requests::{Outline, Requests, WINDOWS};
use super::table::Lines;
use crate::video::effects::Shade;
use crate::video::frame::{
    ColorEffectMode, Frame, LINES, ObjDisplayStyle, ObjEffectMode, Registers, register,
};
use crate::video::screen_size::{HEIGHT, WIDTH};

/// In a window's control, lets the colour effect work.
const EFFECT: u8 = 1 << 5;

/// What an iris or a wipe leaves of the screen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Opening(pub Option<Outline>);

/// The shapes that the two windows take on one frame.
#[derive(Clone, PartialEq, Eq)]
pub struct Windows {
    opening: Option<Opening>,
    /// Each with its window's number.
    shapes: heapless::Vec<(Outline, u8), WINDOWS>,
}

/// What is asked of the windows on one frame.
pub struct Shading<'a> {
    pub outside: &'a Shade,
    pub requests: &'a Requests,
    pub opening: Option<Opening>,
    pub has_black_backdrop: bool,
    /// Emulators disagree on a mosaic that a window cuts, so there are then none.
    pub has_mosaic: bool,
}

/// What [`Windows::arrange`] leaves to others.
#[derive(Default)]
pub struct Arrangement {
    /// How many sixteenths the backdrop is to be darkened by, where the hardware cannot do it.
    pub backdrop_darkness: u8,
    pub left_out: u8,
}

impl Windows {
    pub const NONE: Self = Self { opening: None, shapes: heapless::Vec::new() };

    pub fn needs_table(&self) -> bool {
        self.opening.is_some() || !self.shapes.is_empty()
    }

    /// Shares out the windows, and sets the registers that say what shows in them.
    #[inline(never)]
    pub fn arrange(
        &mut self,
        shading: &Shading<'_>,
        numbering: &Numbering<'_>,
        frame: &mut Frame,
    ) -> Arrangement {
        let Shading { outside, requests, .. } = *shading;
        self.opening = shading.opening.filter(|_| !shading.has_mosaic);
        let mask = requests.mask.as_ref().filter(|_| !shading.has_mosaic && self.opening.is_none());
        let mut shades = [None; 2];
        let usable = if shading.has_mosaic { 0 } else { 2 - usize::from(self.opening.is_some()) };
        let unplaced = self.place(requests, &mut shades[..usable]);
        let left_out = if usable == 2 { unplaced.saturating_add(requests.excess) } else { 0 };

        // The hardware has one colour effect, with one strength.
        let dark = [Some(outside), shades[0], shades[1], mask];
        let dark = dark.into_iter().flatten().find(|shade| shade.darkens());
        let control = |shade: Option<&Shade>| {
            let Some(shade) = shade else { return 0 };
            let shown = (LAYER_BITS | SPRITES) & !numbering.bits(&shade.hidden);
            if dark.is_none() || shade.darkens() { shown | EFFECT } else { shown }
        };
        let registers = &mut frame.registers;
        registers.window_layers = match self.opening {
            Some(_) => [control(shades[0]), control(Some(outside)), EFFECT, 0],
            None => [control(shades[0]), control(shades[1]), control(Some(outside)), control(mask)],
        };
        registers.display = registers
            .display
            .with_enable_win0(shades[0].is_some())
            .with_enable_win1(shades[1].is_some() || self.opening.is_some())
            .with_enable_obj_win(mask.is_some());
        if !self.needs_table() && mask.is_none() {
            // With no window the hardware shows everything, and has the effect everywhere.
            registers.display = numbering::without(registers.display, !control(Some(outside)));
        }

        let mut backdrop_darkness = 0;
        if let Some(shade) = dark {
            let mut targets = numbering.bits(&shade.darkened);
            if self.opening.is_some() {
                (targets, backdrop_darkness) = (targets & !BACKDROP, 16);
            } else if mask.is_some() && targets & BACKDROP != 0 {
                // mGBA does not light the backdrop through a mask, and the console does.
                targets &= !BACKDROP;
                backdrop_darkness = if outside.darkens() { shade.sixteenths } else { 0 };
            }
            darken(registers, targets, shade.sixteenths);
            // A translucent sprite is never darkened. All of the upper pixel and none of the lower
            // makes it look opaque.
            registers.alpha = [16, 0];
            if targets & SPRITES != 0 || mask.is_some() {
                spare_sprites(frame, if targets & SPRITES != 0 { 0 } else { 3 });
            }
        } else if self.opening.is_some() && !shading.has_black_backdrop {
            darken(registers, BACKDROP, 16);
            registers.window_layers[..2].iter_mut().for_each(|control| *control &= !EFFECT);
        }
        Arrangement { backdrop_darkness, left_out }
    }

    /// Gives each shape the first window that has its shade, or none yet, and is free on its lines.
    /// Returns how many found none.
    #[inline(always)]
    fn place<'a>(&mut self, requests: &'a Requests, shades: &mut [Option<&'a Shade>]) -> u8 {
        let mut unplaced = 0;
        for (outline, shade) in &requests.windows {
            let is_free = |window: u8| {
                let [top, bottom] = outline.lines();
                let mut its = self.shapes.iter().filter(|it| it.1 == window).map(|it| it.0.lines());
                its.all(|[start, end]| end <= top || bottom <= start)
            };
            let mut windows = (0..).zip(shades.iter_mut());
            match windows.find(|(window, its)| its.is_none_or(|it| it == shade && is_free(*window))) {
                Some((window, its)) => {
                    *its = Some(shade);
                    let _ = self.shapes.push((*outline, window));
                }
                None => unplaced += 1,
            }
        }
        unplaced
    }

    /// Writes each line's two spans.
    #[inline(never)]
    pub fn write(&self, lines: &mut Lines<'_>) {
        lines.fill(register::WINDOWS, 0);
        let pitch = 2 * lines.pitch;
        let spans: &mut [u16] = bytemuck::cast_slice_mut(lines.column(register::WINDOWS));
        let opening = self.opening.and_then(|it| Some((it.0?, 1)));
        for (outline, window) in self.shapes.iter().chain(&opening) {
            trace(outline, spans.get_mut(usize::from(*window)..).unwrap_or_default(), pitch);
        }
        if self.opening.is_some() && !self.shapes.is_empty() {
            for line in spans.chunks_mut(pitch).take(LINES) {
                let [inner, outer] = [line[0], line[1]].map(u16::to_be_bytes);
                line[0] = span(inner[0].max(outer[0]).into(), inner[1].min(outer[1]).into());
            }
        }
    }
}

/// Takes the colour effect from translucent layers, which are then opaque or, if they were faint, gone.
fn darken(registers: &mut Registers, targets: u8, sixteenths: u8) {
    if registers.alpha[0] < 8 {
        let faint = numbering::targets(registers.blend);
        registers.display = numbering::without(registers.display, faint);
    }
    registers.blend =
        numbering::with_targets(registers.blend, targets).with_mode(ColorEffectMode::Darken);
    registers.brightness = sixteenths.into();
}

/// Makes the sprites up to a priority translucent, and the others not.
#[inline(never)]
fn spare_sprites(frame: &mut Frame, priority: u16) {
    let entries = frame.oam.entries.iter_mut().rev();
    for entry in entries.take_while(|it| it.attr0.style() != ObjDisplayStyle::NotDisplayed) {
        if entry.attr0.mode() != ObjEffectMode::Window {
            let is_spared = entry.attr2.priority() <= priority;
            let mode = if is_spared { ObjEffectMode::SemiTransparent } else { ObjEffectMode::Normal };
            entry.attr0 = entry.attr0.with_mode(mode);
        }
    }
}

/// A window's register. A span that ends before it starts would wrap round the screen.
#[inline(always)]
fn span(left: i32, right: i32) -> u16 {
    let (left, right) = (left.max(0), right.min(WIDTH));
    if left < right { (left << 8 | right) as u16 } else { 0 }
}

/// Writes a shape's span for each of its lines, one in every `pitch`.
#[inline(never)]
fn trace(outline: &Outline, spans: &mut [u16], pitch: usize) {
    let mut put = |line: i32, span: u16| {
        if let Some(place) = spans.get_mut((line as usize).wrapping_mul(pitch)) {
            *place = span;
        }
    };
    match *outline {
        Outline::Rect([left, top, right, bottom]) => {
            (top..bottom).for_each(|line| put(line.into(), span(left.into(), right.into())));
        }
        Outline::Circle { centre, radius } => {
            // From the middle outward. `excess` is how far the square of the distance to the middle
            // of a line's last pixel is over that of the radius, less a half.
            let ([x, y], mut half) = (centre.map(i32::from), i32::from(radius));
            let (mut excess, mut present) = (-half, span(x - half, x + half));
            for row in 0..half.min(y.max(HEIGHT - y)) {
                excess += 2 * row;
                if excess >= 0 {
                    while excess >= 0 && half > 0 {
                        half -= 1;
                        excess -= 2 * half;
                    }
                    present = span(x - half, x + half);
                }
                put(y + row, present);
                put(y - 1 - row, present);
            }
        }
    }
}
