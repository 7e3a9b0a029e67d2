//! A scanline's pixels before blending, which the layers and the sprites paint.

use destructure_engine::video::WIDTH;

/// One value for each pixel of a scanline.
pub type Line<T> = [T; WIDTH as usize];

/// A pixel of a layer, a sprite or the backdrop.
#[derive(Clone, Copy)]
pub struct Pixel {
    /// As palette RAM holds it: five bits a channel, red lowest.
    pub colour: u16,
    pub source: Source,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    Layer(u8),
    Sprite { translucent: bool },
    Backdrop,
}

/// The two uppermost pixels at one place. The hardware blends no others.
#[derive(Clone, Copy)]
pub struct TopTwo {
    pub top: Pixel,
    pub below: Option<Pixel>,
}

impl TopTwo {
    pub fn cover(&mut self, pixel: Pixel) {
        self.below = Some(core::mem::replace(&mut self.top, pixel));
    }
}
