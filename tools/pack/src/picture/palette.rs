//! Packs colours into the layers' 16 banks of 15, so that each tile's are all in one.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::colours::Colours;
use super::tile::{CLEAR, Pixels, Tile};

const BANKS: usize = 16;
/// A bank's first entry is transparent.
const BANK_COLOURS: u32 = 15;

/// Some of the chosen [`Colours`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Set([u64; 4]);

impl Set {
    pub fn of(tile: &Tile, colours: &Colours) -> Self {
        let mut set = Self::default();
        for index in tile.colours().map(|colour| usize::from(colours.index(colour))) {
            set.0[index / 64] |= 1 << (index % 64);
        }
        set
    }

    fn with(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] | other.0[at]))
    }

    fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    fn iter(self) -> impl Iterator<Item = u8> {
        (0..=255).filter(move |&index| self.0[usize::from(index / 64)] >> (index % 64) & 1 == 1)
    }
}

/// Which of the chosen colours is in each of the hardware's 256 entries.
pub struct Palette {
    entries: [Option<u8>; 256],
    banks: Vec<Set>,
}

impl Palette {
    /// `shallow` has the sets of tiles that use one bank, and `deep` those of tiles that use any
    /// entry. `None` if they do not fit.
    pub fn pack(shallow: &BTreeSet<Set>, deep: &BTreeSet<Set>) -> Option<Self> {
        let mut sets: Vec<_> = shallow.iter().copied().filter(|set| set.len() > 0).collect();
        sets.sort_by_key(|set| Reverse(set.len()));
        // Mixing unrelated tiles in a bank leaves it no room for their relatives, so also try
        // opening a new bank for a tile that shares little with the old ones.
        let banks = [0, 1, 2].into_iter().filter_map(|shared| fill_banks(&sets, shared));
        let banks = banks.min_by_key(Vec::len)?;

        let mut entries = [None; 256];
        for (bank, set) in entries.chunks_mut(16).zip(&banks) {
            bank[1..].iter_mut().zip(set.iter()).for_each(|(entry, colour)| *entry = Some(colour));
        }
        for colour in deep.iter().fold(Set::default(), |all, &set| all.with(set)).iter() {
            if !entries.contains(&Some(colour)) {
                *entries[1..].iter_mut().find(|entry| entry.is_none())? = Some(colour);
            }
        }
        Some(Self { entries, banks })
    }

    /// How many banks hold a colour.
    pub fn banks_used(&self) -> usize {
        self.entries.iter().rposition(Option::is_some).map_or(0, |last| last / 16 + 1)
    }

    /// As the hardware takes it.
    pub fn to_bits(&self, colours: &Colours, backdrop: u16) -> [u16; 256] {
        let mut bits =
            self.entries.map(|entry| entry.map_or(0, |it| colours.chosen[usize::from(it)]));
        bits[0] = backdrop;
        bits
    }

    /// The first bank that holds a set which was packed as shallow.
    pub fn bank_of(&self, set: Set) -> usize {
        self.banks.iter().position(|&bank| bank.with(set) == bank).unwrap_or(0)
    }

    /// Appends a tile as the hardware takes it: with a bank, two pixels to a byte.
    pub fn encode(
        &self,
        pixels: &Pixels,
        bank: Option<usize>,
        colours: &Colours,
        out: &mut Vec<u8>,
    ) {
        let entries = bank.map_or(&self.entries[..], |bank| &self.entries[bank * 16..][..16]);
        let indices = pixels.map(|pixel| {
            let colour = (pixel != CLEAR).then(|| colours.index(pixel));
            let found = colour.and_then(|_| entries[1..].iter().position(|&entry| entry == colour));
            found.map_or(0, |at| at as u8 + 1)
        });
        match bank {
            Some(_) => out.extend(indices.chunks(2).map(|pair| pair[0] | pair[1] << 4)),
            None => out.extend(indices),
        }
    }
}

/// Puts each set in the bank that it adds least to. While there are banks to spare, that bank must
/// have `shared` quarters of its colours already.
fn fill_banks(sets: &[Set], shared: u32) -> Option<Vec<Set>> {
    let mut banks: Vec<Set> = Vec::new();
    for &set in sets {
        let added = |bank: Set| bank.with(set).len() - bank.len();
        let least_shared = if banks.len() < BANKS { set.len() * shared / 4 } else { 0 };
        let fitting = banks.iter_mut().filter(|bank| {
            bank.with(set).len() <= BANK_COLOURS && set.len() - added(**bank) >= least_shared
        });
        if let Some(bank) = fitting.min_by_key(|bank| added(**bank)) {
            *bank = bank.with(set);
        } else if banks.len() < BANKS && set.len() <= BANK_COLOURS {
            banks.push(set);
        } else {
            return None;
        }
    }
    Some(banks)
}
