//! Lends video memory to streamed tiles for as long as they are on the screen.

use super::record::{LayerHeader, TILE_SLOTS};

const BUCKETS: usize = 512;

/// What each tile's worth of video memory is lent to. The layers' pools share it.
pub struct Loans([Loan; TILE_SLOTS]);

/// Links are a layer's tile numbers. A layer's first tile is blank and never lent, so 0 ends a list.
#[derive(Clone, Copy)]
struct Loan {
    streamed: u16,
    /// How many cells show it.
    uses: u16,
    /// The next in its bucket or, if it has no uses, the next free one.
    next: u16,
}

impl Loans {
    pub const fn new() -> Self {
        Self([Loan { streamed: 0, uses: 0, next: 0 }; _])
    }

    #[inline(always)]
    fn of(&mut self, layer: &LayerHeader, tile: u16) -> &mut Loan {
        &mut self.0[layer.slot(tile)]
    }
}

/// The tile numbers that one layer lends.
#[repr(C)]
pub struct Pool {
    free: u16,
    /// How many have ever been lent.
    issued: u16,
    buckets: [u16; BUCKETS],
}

/// A tile number for a streamed tile.
pub enum Lent {
    /// The tile is there already.
    Again(u16),
    /// The tile has yet to be uploaded.
    New(u16),
}

impl Pool {
    pub const fn new() -> Self {
        Self { free: 0, issued: 0, buckets: [0; _] }
    }

    /// Takes every loan back. The next ones are then consecutive, and go up in one upload.
    pub fn clear(&mut self) {
        if self.issued > 0 {
            (self.free, self.issued) = (0, 0);
            self.buckets.fill(0);
        }
    }

    /// `None` if all are lent, which the asset compiler rules out.
    #[inline(always)]
    pub fn lend(&mut self, loans: &mut Loans, layer: &LayerHeader, streamed: u16) -> Option<Lent> {
        let bucket = &mut self.buckets[usize::from(streamed) % BUCKETS];
        let mut tile = *bucket;
        while tile != 0 {
            let loan = loans.of(layer, tile);
            if loan.streamed == streamed {
                loan.uses += 1;
                return Some(Lent::Again(tile));
            }
            tile = loan.next;
        }
        if self.free != 0 {
            tile = self.free;
            self.free = loans.of(layer, tile).next;
        } else if self.issued < layer.pool[1] {
            tile = layer.pool[0] + self.issued;
            self.issued += 1;
        } else {
            return None;
        }
        *loans.of(layer, tile) = Loan { streamed, uses: 1, next: *bucket };
        *bucket = tile;
        Some(Lent::New(tile))
    }

    /// Notes that a cell no longer shows a tile, lent or not.
    #[inline(always)]
    pub fn release(&mut self, loans: &mut Loans, layer: &LayerHeader, tile: u16) {
        if tile.wrapping_sub(layer.pool[0]) >= self.issued {
            return;
        }
        let loan = loans.of(layer, tile);
        if loan.uses != 1 {
            loan.uses = loan.uses.saturating_sub(1);
            return;
        }
        let after = loan.next;
        (loan.uses, loan.next) = (0, self.free);
        self.free = tile;
        let mut link = &mut self.buckets[usize::from(loan.streamed) % BUCKETS];
        while *link != tile && *link != 0 {
            let before = *link;
            link = &mut loans.of(layer, before).next;
        }
        *link = after;
    }
}
