//! Finds which window each pixel of a scanline is in, and so what shows there.

use super::pixel::Line;
use super::scanline::Scanline;

/// A window's control: a bit for each layer, one for sprites, and one for the colour effect.
#[derive(Clone, Copy, PartialEq)]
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

/// `masked` is where sprites make a window.
pub fn controls(scanline: &Scanline, masked: &Line<bool>) -> Line<Control> {
    let registers = &scanline.registers;
    if !registers.has_windows() {
        return [Control(u8::MAX); _];
    }
    core::array::from_fn(|x| {
        let region = match region(scanline, x) {
            OUTSIDE if masked[x] && registers.display.enable_obj_win() => OUTSIDE + 1,
            region => region,
        };
        Control(registers.window_layers[region])
    })
}

/// Where the backdrop takes the colour effect.
///
/// mGBA fills it four pixels at a time, so a window can begin up to three pixels late for the backdrop
/// alone if the one before it is narrow. This does the same, so that the two can be compared.
pub fn backdrop_effects(scanline: &Scanline) -> Line<bool> {
    let registers = &scanline.registers;
    let mut effects = [true; _];
    if !registers.has_windows() {
        return effects;
    }
    let (mut filled, mut start) = (0_usize, 0);
    while start < effects.len() {
        let present = region(scanline, start);
        start = (start..effects.len()).find(|&x| region(scanline, x) != present).unwrap_or(effects.len());
        let end = filled.next_multiple_of(4).max(start);
        effects[filled..end].fill(Control(registers.window_layers[present]).has_effect());
        filled = end;
    }
    effects
}

const OUTSIDE: usize = 2;

/// The first of the two plain windows that has a pixel, or else [`OUTSIDE`].
fn region(scanline: &Scanline, x: usize) -> usize {
    let display = scanline.registers.display;
    let mut windows = [display.enable_win0(), display.enable_win1()].into_iter().zip(scanline.windows);
    windows.position(|(is_on, [left, right])| is_on && (left..right).contains(&x)).unwrap_or(OUTSIDE)
}
