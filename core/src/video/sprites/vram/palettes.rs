//! The palette cache: which palette is in each of the sprites' sixteen banks.
//!
//! A palette is known by a number. The low numbers are the pack's. The last 31 are dynamic: they are
//! handed out anew in each frame, in the order asked for, to flashes, tints, swaps, surfaces and
//! flat colours.

use crate::assets::{Pack, SpriteId};
use crate::video::frame::Palettes;
use crate::video::sprites::sheet::palettes;
use crate::video::sprites::sprite::ColourFilter;

/// The most palettes that a pack holds.
pub const MAX_PALETTES: usize = 224;
pub const BANKS: usize = 16;
/// The first is not used, as 0 says that an entry has its own palette.
const DYNAMIC: usize = 32;

/// The colours of a bank. The first is never shown.
type Colours = [u16; 16];

#[derive(Clone, Copy)]
struct DynamicPalette {
    /// The address of the colours that it was made from, or 0 if that does not matter.
    source: usize,
    /// Flat colours have none.
    filter: ColourFilter,
    colours: Colours,
}

#[repr(C)]
pub struct PaletteCache {
    /// How many dynamic palettes this frame has, and so the number of the newest.
    dynamic_count: usize,
    /// The bank to try first when one is needed.
    next_bank: usize,
    in_pack: Option<&'static [Colours]>,
    /// For each bank, the palette that was last put there.
    palette_in: [u8; BANKS],
    /// For each palette, its bank plus one, or 0.
    bank_of: [u8; MAX_PALETTES + DYNAMIC],
    dynamic: [DynamicPalette; DYNAMIC],
}

impl PaletteCache {
    /// The dynamic palette that everything shares once the others are taken.
    pub const LAST_DYNAMIC: u8 = DYNAMIC as u8 - 1;

    pub const fn new() -> Self {
        Self {
            dynamic_count: 0,
            next_bank: 0,
            in_pack: None,
            palette_in: [0; _],
            bank_of: [0; _],
            dynamic: [DynamicPalette { source: 0, filter: ColourFilter::NONE, colours: [0; _] }; _],
        }
    }

    /// Forgets what the banks hold, and takes the palettes of another pack.
    pub fn reset(&mut self, pack: &Pack) {
        self.in_pack = palettes(pack).map(|all| &all[..all.len().min(MAX_PALETTES)]);
        self.bank_of.fill(0);
        self.dynamic.iter_mut().for_each(|it| it.filter = ColourFilter::NONE);
    }

    pub const fn begin_frame(&mut self) {
        self.dynamic_count = 0;
    }

    /// The number of a dynamic palette or, if that is 0, of the image's own.
    #[inline(always)]
    pub const fn number(own: u8, dynamic: u8) -> u8 {
        if dynamic == 0 { own } else { MAX_PALETTES as u8 + dynamic }
    }

    /// The colours of one of the pack's palettes.
    pub fn in_pack(&self, palette: u8) -> Option<&'static Colours> {
        self.in_pack?.get(usize::from(palette))
    }

    #[inline(always)]
    pub const fn bank(&self, palette: u8) -> Option<u8> {
        match self.bank_of[palette as usize] {
            0 => None,
            bank => Some(bank - 1),
        }
    }

    /// The dynamic palette that shows `colours` through a filter, or the last if all are taken.
    pub fn filtered(&mut self, colours: &'static Colours, filter: ColourFilter) -> u8 {
        let source = if filter.is_flash() { 0 } else { colours.as_ptr().addr() };
        let matches = |it: &DynamicPalette| it.source == source && it.filter == filter;
        if let Some(known) = self.dynamic[1..=self.dynamic_count].iter().position(matches) {
            return known as u8 + 1;
        }
        if self.dynamic_count + 1 < DYNAMIC {
            self.dynamic_count += 1;
            // If the last frame asked for the same in the same order, it is still in its bank.
            let palette = &mut self.dynamic[self.dynamic_count];
            if !matches(palette) {
                let colours = colours.map(|it| filter.apply(it));
                *palette = DynamicPalette { source, filter, colours };
                self.bank_of[MAX_PALETTES + self.dynamic_count] = 0;
            }
        }
        self.dynamic_count as u8
    }

    /// As [`filtered`](Self::filtered), for one of a sheet's own palettes and its colours. Gives 0
    /// if the filter is only a swap that the sheet lacks.
    #[inline(never)]
    pub fn of_sheet(
        &mut self,
        pack: &Pack,
        sheet: SpriteId,
        (own, colours): (u8, &'static Colours),
        filter: ColourFilter,
    ) -> u8 {
        let filter = filter.simplified();
        match (filter.swap_of(pack, sheet, own), filter.without_swap()) {
            (Some(swapped), _) => self.filtered(swapped, filter),
            (None, ColourFilter::NONE) => 0,
            (None, rest) => self.filtered(colours, rest),
        }
    }

    /// A dynamic palette of just these colours, or the last if all are taken.
    pub fn exactly(&mut self, colours: &Colours) -> u8 {
        let Some(number) = self.new_flat() else { return Self::LAST_DYNAMIC };
        let known = &mut self.dynamic[usize::from(number)].colours;
        if known != colours {
            *known = *colours;
            self.bank_of[MAX_PALETTES + usize::from(number)] = 0;
        }
        number
    }

    /// A dynamic palette for [`add_flat`](Self::add_flat) to fill. `None` if all are taken.
    pub fn new_flat(&mut self) -> Option<u8> {
        self.dynamic.get_mut(self.dynamic_count + 1)?.filter = ColourFilter::NONE;
        self.dynamic_count += 1;
        Some(self.dynamic_count as u8)
    }

    /// The index of a colour in a flat palette that has `used` colours so far. It is added if it is
    /// new. `None` if there is no room for it.
    #[inline]
    pub fn add_flat(&mut self, dynamic: u8, used: &mut u8, colour: u16) -> Option<u8> {
        let (dynamic, count) = (usize::from(dynamic) % DYNAMIC, usize::from(*used));
        let colours = &mut self.dynamic[dynamic].colours[1..];
        let index = colours[..count].iter().position(|&it| it == colour).unwrap_or(count);
        if core::mem::replace(colours.get_mut(index)?, colour) != colour {
            self.bank_of[MAX_PALETTES + dynamic] = 0;
        }
        *used = (index + 1).max(count) as u8;
        Some(index as u8 + 1)
    }

    /// A bit for each bank that has a dynamic palette of this frame's which no sheet's went into.
    pub fn banks_of_text_and_shapes(&self) -> u16 {
        let sheets = self.in_pack.unwrap_or_default().as_ptr_range();
        let sheets = sheets.start.addr()..sheets.end.addr();
        let is_own = |it: &DynamicPalette| {
            let is_swapped = it.filter != it.filter.without_swap();
            it.filter == ColourFilter::NONE
                || it.source != 0 && !is_swapped && !sheets.contains(&it.source)
        };
        let own = (1..=self.dynamic_count).filter(|&number| is_own(&self.dynamic[number]));
        let banks = own.filter_map(|number| self.bank((MAX_PALETTES + number) as u8));
        banks.fold(0, |bits, bank| bits | 1 << bank)
    }

    /// Puts a palette in a bank whose present one is not `needed`. `None` if there is no such bank.
    pub fn load(
        &mut self,
        palette: u8,
        needed: impl Fn(u8) -> bool,
        palettes: &mut Palettes,
    ) -> Option<u8> {
        let is_used = |bank: usize| self.bank(self.palette_in[bank]) == Some(bank as u8);
        let in_turn = || (0..BANKS).map(|step| (self.next_bank + step) % BANKS);
        let bank = in_turn()
            .find(|&bank| !is_used(bank))
            .or_else(|| in_turn().find(|&bank| !needed(self.palette_in[bank])))?;
        if is_used(bank) {
            self.bank_of[usize::from(self.palette_in[bank])] = 0;
        }
        self.next_bank = bank + 1;
        self.palette_in[bank] = palette;
        self.bank_of[usize::from(palette)] = bank as u8 + 1;

        palettes.banks[16 + bank] = match usize::from(palette).checked_sub(MAX_PALETTES) {
            Some(dynamic) => self.dynamic[dynamic].colours,
            None => self.in_pack(palette).copied().unwrap_or_default(),
        };
        palettes.changed |= 1 << (16 + bank);
        Some(bank as u8)
    }
}
