//! Shares a page's one palette bank between its panel and each colour of its text.

use crate::video::colour::Colour;
use crate::video::sprites::{ColourFilter, Font};

pub struct PageColours {
    pub bank: [u16; 16],
    /// How many follow the clear one.
    used: usize,
    /// Each colour of text, and what it adds to the indices of the font's pixels.
    inks: heapless::Vec<(Colour, u8), 15>,
}

impl PageColours {
    pub const fn new() -> Self {
        Self { bank: [0; 16], used: 0, inks: heapless::Vec::new() }
    }

    /// What to add to a font's indices to show it in a colour. If the bank has no room for that,
    /// it shows in the first colour that was asked for.
    pub fn ink(&mut self, font: &Font, colour: Colour) -> u8 {
        if let Some(&(_, offset)) = self.inks.iter().find(|it| it.0 == colour) {
            return offset;
        }
        let (own, offset) = (font.used_colours(), self.used as u8);
        let Some(places) = self.bank[1 + self.used..].get_mut(..own.len()) else { return 0 };
        for (place, &own) in places.iter_mut().zip(own) {
            *place = ColourFilter::tint(colour).apply(own);
        }
        self.used += own.len();
        let _ = self.inks.push((colour, offset));
        offset
    }

    /// The index of a colour or, if the bank has no room for it, of the nearest.
    pub fn index(&mut self, colour: u16) -> u8 {
        if self.used < 15 && !self.bank[1..=self.used].contains(&colour) {
            self.used += 1;
            self.bank[self.used] = colour;
            return self.used as u8;
        }
        let distance = |&index: &usize| {
            let apart =
                |shift: u16| (self.bank[index] >> shift & 31).abs_diff(colour >> shift & 31);
            apart(0) + apart(5) + apart(10)
        };
        (1..=self.used).min_by_key(distance).unwrap_or(0) as u8
    }
}
