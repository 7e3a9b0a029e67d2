//! Gives streamed tiles a place in video memory for as long as they are on the screen.

use super::record::{LayerHeader, TILE_SLOTS};

const BUCKETS: usize = 512;

/// Which streamed tile each tile's worth of video memory holds. The layers' pools share it.
pub struct TileSlots([Slot; TILE_SLOTS]);

/// Links are a layer's tile numbers. A layer's first tile is blank and never given out, so 0 ends a list.
#[derive(Clone, Copy)]
struct Slot {
    streamed: u16,
    /// How many cells show it.
    uses: u16,
    /// The next in its bucket or, if it has no uses, the next free one.
    next: u16,
}

impl TileSlots {
    pub const fn new() -> Self {
        Self([Slot { streamed: 0, uses: 0, next: 0 }; _])
    }

    #[inline(always)]
    fn of(&mut self, layer: &LayerHeader, tile: u16) -> &mut Slot {
        &mut self.0[layer.slot(tile)]
    }
}

/// The tile numbers that one layer has for its streamed tiles.
#[repr(C)]
pub struct TilePool {
    free: u16,
    /// How many have ever been given out.
    issued: u16,
    buckets: [u16; BUCKETS],
}

/// A tile number for a streamed tile.
pub enum Acquired {
    /// The tile is there already.
    Resident(u16),
    /// The tile has yet to be uploaded.
    New(u16),
}

impl TilePool {
    pub const fn new() -> Self {
        Self { free: 0, issued: 0, buckets: [0; _] }
    }

    /// Frees every tile. The next ones are then consecutive, and go up in one upload.
    pub fn clear(&mut self) {
        if self.issued > 0 {
            (self.free, self.issued) = (0, 0);
            self.buckets.fill(0);
        }
    }

    /// `None` if all are in use, which the asset compiler rules out.
    #[inline(always)]
    pub fn acquire(
        &mut self,
        slots: &mut TileSlots,
        layer: &LayerHeader,
        streamed: u16,
    ) -> Option<Acquired> {
        let bucket = &mut self.buckets[usize::from(streamed) % BUCKETS];
        let mut tile = *bucket;
        while tile != 0 {
            let slot = slots.of(layer, tile);
            if slot.streamed == streamed {
                slot.uses += 1;
                return Some(Acquired::Resident(tile));
            }
            tile = slot.next;
        }
        if self.free != 0 {
            tile = self.free;
            self.free = slots.of(layer, tile).next;
        } else if self.issued < layer.pool[1] {
            tile = layer.pool[0] + self.issued;
            self.issued += 1;
        } else {
            return None;
        }
        *slots.of(layer, tile) = Slot { streamed, uses: 1, next: *bucket };
        *bucket = tile;
        Some(Acquired::New(tile))
    }

    /// Notes that a cell no longer shows a tile, streamed or not.
    #[inline(always)]
    pub fn release(&mut self, slots: &mut TileSlots, layer: &LayerHeader, tile: u16) {
        if tile.wrapping_sub(layer.pool[0]) >= self.issued {
            return;
        }
        let slot = slots.of(layer, tile);
        if slot.uses != 1 {
            slot.uses = slot.uses.saturating_sub(1);
            return;
        }
        let after = slot.next;
        (slot.uses, slot.next) = (0, self.free);
        self.free = tile;
        let mut link = &mut self.buckets[usize::from(slot.streamed) % BUCKETS];
        while *link != tile && *link != 0 {
            let before = *link;
            link = &mut slots.of(layer, before).next;
        }
        *link = after;
    }
}
