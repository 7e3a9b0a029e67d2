//! Makes a frame's list fit the hardware, and uploads what it lacks.
//!
//! What is dropped depends on the list alone, never on what earlier frames left in video memory:
//! art is dropped only if it would not fit an empty memory.

use super::entry::Entry;
use super::palettes::{BANKS, Banks};
use super::scene::Scene;
use super::tiles::{CAPACITY, Set, TILES, Tiles, weight};
use crate::video::frame::{Palettes, SPRITE_VRAM, Shape, Upload};

/// The slots and the palettes that some entries need.
#[derive(Clone, Copy)]
struct Needs {
    slots: Set,
    palettes: Set,
    tiles: usize,
    weight: usize,
    banks: usize,
}

impl Needs {
    const NONE: Self =
        Self { slots: Set::EMPTY, palettes: Set::EMPTY, tiles: 0, weight: 0, banks: 0 };

    const fn has_tiles(&self) -> bool {
        self.tiles <= TILES && self.weight <= CAPACITY
    }

    fn add(&mut self, entries: &[Entry], tiles: &Tiles) {
        let mut last = u32::MAX;
        for entry in entries {
            if core::mem::replace(&mut last, entry.look) == entry.look {
                continue;
            }
            if self.slots.insert(entry.slot()) {
                self.tiles += entry.format().tiles();
                self.weight += weight(entry.format());
            }
            self.banks += usize::from(self.palettes.insert(palette(*entry, tiles)));
        }
    }
}

fn palette(entry: Entry, tiles: &Tiles) -> u8 {
    Banks::number(tiles.slot(entry.slot()).palette, entry.mixed())
}

impl Scene<'_> {
    pub(super) fn finish<const N: usize>(
        &mut self,
        palettes: &mut Palettes,
        uploads: &mut heapless::Vec<Upload, N>,
    ) {
        self.sprites.dropped.entries = self.list.turned_away;
        // No three entries fill a scanline.
        if self.list.drawn().len() > 3 && self.list.steps.overrun() {
            self.relieve_scanlines();
        }
        if self.list.flags & Entry::PENDING != 0 {
            let needs = self.fit_memory();
            self.load(&needs, palettes, uploads);
            self.sprites.memos.begin_era();
        }
        self.list.sort(&mut self.sprites.spare);
    }

    /// Drops sprites until the rest fit the tiles and the banks, and returns what they need.
    #[inline(never)]
    fn fit_memory(&mut self) -> Needs {
        let (tiles, dropped) = (&self.sprites.tiles, &mut self.sprites.dropped);
        let mut needs = Needs::NONE;
        needs.add(self.list.drawn(), tiles);
        if !needs.has_tiles() || needs.banks > BANKS {
            needs = Needs::NONE;
            self.list.admit(|sprite| {
                let mut more = needs;
                more.add(sprite, tiles);
                match more {
                    _ if !more.has_tiles() => dropped.tiles += 1,
                    _ if more.banks > BANKS => dropped.palettes += 1,
                    _ => needs = more,
                }
                more.has_tiles() && more.banks <= BANKS
            });
        }
        needs
    }

    #[inline(never)]
    fn load<const N: usize>(
        &mut self,
        needs: &Needs,
        palettes: &mut Palettes,
        uploads: &mut heapless::Vec<Upload, N>,
    ) {
        let packed = self.sprites.packed();
        let (tiles, banks) = (&mut self.sprites.tiles, &mut self.sprites.banks);
        let entries = self.list.drawn();
        let is_pending = |entry: &Entry| entry.place & Entry::PENDING != 0;

        let mut new = Set::EMPTY;
        let mut house = |entries: &[Entry], tiles: &mut Tiles| {
            entries.iter().filter(|it| is_pending(it)).map(|it| it.slot()).all(|slot| {
                tiles.slot(slot).tile().is_some() || {
                    new.insert(slot);
                    tiles.house(slot, &needs.slots)
                }
            })
        };
        if !house(entries, tiles) {
            // The free tiles are enough, but scattered.
            tiles.unload_all();
            entries.iter_mut().for_each(|entry| entry.place |= Entry::PENDING);
            house(entries, tiles);
        }

        let mut tried = Set::EMPTY;
        let mut whole = true;
        // Neighbours are often alike: this is the last one's look, before and after.
        let mut last = (u32::MAX, 0);
        for entry in entries.iter_mut().filter(|it| is_pending(it)) {
            if entry.look == last.0 {
                *entry = Entry { place: entry.place & !Entry::PENDING, look: last.1 };
                continue;
            }
            let slot = tiles.slot(entry.slot());
            if let Some(tile) = slot.tile()
                && new.has(entry.slot())
                && tried.insert(entry.slot())
            {
                let upload =
                    slot.art.stage(slot.format, self.pack, self.cache).map(|source| Upload {
                        source,
                        target: (SPRITE_VRAM / 2) as u16 + 16 * tile,
                        length: 16 * slot.format.tiles() as u16,
                        shape: Shape::Run,
                    });
                if upload.is_none_or(|upload| uploads.push(upload).is_err()) {
                    tiles.unload(entry.slot());
                }
            }
            let palette = palette(*entry, tiles);
            let bank = banks
                .bank(palette)
                .or_else(|| banks.load(palette, |it| needs.palettes.has(it), packed, palettes));
            match tiles.slot(entry.slot()).tile().zip(bank) {
                Some((tile, bank)) => {
                    last = (entry.look, entry.loaded(tile, bank).look);
                    *entry = entry.loaded(tile, bank);
                }
                None => whole = false,
            }
        }
        if !whole {
            // Its art is damaged, or is still on its way while the screen is hidden.
            self.list.admit(|sprite| !sprite.iter().any(is_pending));
        }
    }
}
