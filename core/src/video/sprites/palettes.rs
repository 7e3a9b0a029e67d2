//! The sixteen palette banks of the sprites.
//!
//! A palette is known by a number. The low numbers are the pack's. The last 31 are mixed afresh
//! for each frame, in the order that they are asked for: flashes, tints, and inks for flat colours.

use super::sprite::Filter;
use crate::video::Colour;
use crate::video::frame::Palettes;

pub(super) const BANKS: usize = 16;
/// The most palettes that a pack holds.
pub const PACKED: usize = 224;
const MIXES: usize = 32;

/// The colours of a bank. The first is never shown.
pub(super) type Colours = [u16; 16];

/// A mix, and the places in it of three flat colours.
type Inks = (u8, [u8; 3]);

#[derive(Clone, Copy)]
struct Mix {
    /// The address of the colours that it was made from, or 0 if that does not matter.
    source: usize,
    /// Inks have none.
    filter: Filter,
    colours: Colours,
}

pub(super) struct Banks {
    /// For each palette, its bank plus one, or 0.
    bank_of: [u8; PACKED + MIXES],
    holders: [u8; BANKS],
    /// The bank to try first when one is needed.
    hand: usize,
    /// The first is not used, as 0 says that an entry has no mix.
    mixes: [Mix; MIXES],
    newest_mix: usize,
    /// The mix that takes the next ink, and how many it holds.
    inks: (usize, usize),
    /// The last colours that were asked for in this frame, and the answer.
    last_inks: Option<([Colour; 3], Inks)>,
}

impl Banks {
    pub const fn new() -> Self {
        Self {
            bank_of: [0; PACKED + MIXES],
            holders: [0; BANKS],
            hand: 0,
            mixes: [Mix { source: 0, filter: Filter::NONE, colours: [0; 16] }; MIXES],
            newest_mix: 0,
            inks: (0, 0),
            last_inks: None,
        }
    }

    /// Forgets what the banks hold.
    pub fn clear(&mut self) {
        self.bank_of.fill(0);
        self.mixes.iter_mut().for_each(|mix| mix.filter = Filter::NONE);
    }

    pub fn begin_frame(&mut self) {
        (self.newest_mix, self.inks, self.last_inks) = (0, (0, 0), None);
    }

    /// The number of a mix or, for mix 0, of the art's own palette.
    #[inline(always)]
    pub const fn number(own: u8, mix: u8) -> u8 {
        if mix == 0 { own } else { PACKED as u8 + mix }
    }

    #[inline(always)]
    pub const fn bank(&self, palette: u8) -> Option<u8> {
        match self.bank_of[palette as usize] {
            0 => None,
            bank => Some(bank - 1),
        }
    }

    /// The mix that shows `colours` through a filter. Past 31 in a frame, it is the last one.
    pub fn filtered(&mut self, colours: &'static Colours, filter: Filter) -> u8 {
        let source = if filter.is_flash() { 0 } else { colours.as_ptr().addr() };
        let is_it = |mix: &Mix| mix.source == source && mix.filter == filter;
        if let Some(known) = self.mixes[1..=self.newest_mix].iter().position(is_it) {
            return known as u8 + 1;
        }
        if self.newest_mix + 1 < MIXES {
            self.newest_mix += 1;
            let mix = &mut self.mixes[self.newest_mix];
            if !is_it(mix) {
                *mix = Mix { source, filter, colours: colours.map(|it| filter.apply(it)) };
                self.bank_of[PACKED + self.newest_mix] = 0;
            }
        }
        self.newest_mix as u8
    }

    /// A mix that holds three flat colours, and where in it they are.
    #[inline]
    pub fn inks(&mut self, colours: [Colour; 3]) -> Inks {
        match self.last_inks {
            Some((last, inks)) if (0..3).all(|it| last[it] == colours[it]) => inks,
            _ => {
                let inks = self.find_inks(colours);
                self.last_inks = Some((colours, inks));
                inks
            }
        }
    }

    #[inline(never)]
    fn find_inks(&mut self, colours: [Colour; 3]) -> Inks {
        if let Some(inks) = self.add_inks(colours) {
            return (self.inks.0 as u8, inks);
        }
        if self.newest_mix + 1 == MIXES {
            return (self.newest_mix as u8, [1; 3]);
        }
        self.newest_mix += 1;
        self.inks = (self.newest_mix, 0);
        self.mixes[self.newest_mix].filter = Filter::NONE;
        (self.newest_mix as u8, self.add_inks(colours).unwrap_or([1; 3]))
    }

    /// `None` if the present mix of inks lacks one of them, and is full.
    fn add_inks(&mut self, colours: [Colour; 3]) -> Option<[u8; 3]> {
        let (mix, count) = &mut self.inks;
        let held = &mut self.mixes.get_mut(*mix).filter(|_| *mix > 0)?.colours[1..];
        let mut inks = [0; 3];
        for (ink, colour) in inks.iter_mut().zip(colours) {
            let place =
                held[..*count].iter().position(|&it| it == colour.to_bits()).unwrap_or(*count);
            if core::mem::replace(held.get_mut(place)?, colour.to_bits()) != colour.to_bits() {
                self.bank_of[PACKED + *mix] = 0;
            }
            *count = (place + 1).max(*count);
            *ink = place as u8 + 1;
        }
        Some(inks)
    }

    /// Puts a palette in a bank whose holder is not `needed`. `None` if there is no such bank.
    pub fn load(
        &mut self,
        palette: u8,
        needed: impl Fn(u8) -> bool,
        packed: &[Colours],
        palettes: &mut Palettes,
    ) -> Option<u8> {
        let holds = |bank: usize| self.bank(self.holders[bank]) == Some(bank as u8);
        let in_turn = || (0..BANKS).map(|step| (self.hand + step) % BANKS);
        let bank = in_turn()
            .find(|&bank| !holds(bank))
            .or_else(|| in_turn().find(|&bank| !needed(self.holders[bank])))?;
        if holds(bank) {
            self.bank_of[usize::from(self.holders[bank])] = 0;
        }
        self.hand = bank + 1;
        self.holders[bank] = palette;
        self.bank_of[usize::from(palette)] = bank as u8 + 1;

        palettes.banks[16 + bank] = match usize::from(palette).checked_sub(PACKED) {
            Some(mix) => self.mixes[mix].colours,
            None => packed.get(usize::from(palette)).copied().unwrap_or_default(),
        };
        palettes.changed |= 1 << (16 + bank);
        Some(bank as u8)
    }
}
