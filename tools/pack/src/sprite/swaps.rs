//! Writes a sheet's palette swaps: for each swap, a stand-in for each palette that the sheet uses.

use std::collections::BTreeMap;

use destructure_engine::assets::{SpriteId, SwapId};
use destructure_engine::platform::records::swap_key;
use destructure_format::to_bytes;

use super::colours::{Palette, bank, histogram, index_of};
use crate::Record;
use crate::sheet::{Details, Sheet};

/// `homes` has the number of each frame's palette.
pub(super) fn write(
    sheet: &Sheet,
    details: &Details,
    homes: &[u8],
    palettes: &[Palette],
) -> Vec<Record> {
    if details.swaps.is_empty() {
        return Vec::new();
    }
    let mut frames = BTreeMap::<_, Vec<_>>::new();
    homes
        .iter()
        .zip(&sheet.frames)
        .for_each(|(&home, it)| frames.entry(home).or_default().push(it));
    // Where a sheet was reduced, a place in a palette stands for several colours: the commonest decides.
    let mut drawn_as = BTreeMap::new();
    for (home, frames) in frames {
        let mut colours: Vec<_> = histogram(frames).into_iter().collect();
        colours.sort_by_key(|&(_, count)| count);
        let place = |colour| usize::from(index_of(colour, &palettes[usize::from(home)]));
        let places: BTreeMap<_, _> = colours.into_iter().map(|(it, _)| (place(it), it)).collect();
        drawn_as.insert(home, places);
    }

    let records = details.swaps.iter().map(|(name, swap)| {
        let banks = drawn_as.iter().flat_map(|(&home, places)| {
            let mut bank = bank(&palettes[usize::from(home)]);
            for (&place, colour) in places {
                bank[place] = swap.get(colour).copied().unwrap_or(bank[place]);
            }
            bank[0] = home.into();
            to_bytes(&bank)
        });
        Record {
            key: swap_key(SpriteId::named(&sheet.name), SwapId::named(name)),
            kind: "palettes".into(),
            name: format!("{}/{name}", sheet.name),
            bytes: banks.collect(),
        }
    });
    records.collect()
}
