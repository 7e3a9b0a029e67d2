//! Whether a game would fit the console, as far as another platform can tell.

use crate::memory::plan::{EWRAM_BYTES, IWRAM_BYTES, Limits, MIN_HEAP_BYTES, Shortfall};
use crate::runtime::{Game, Hot, Simulation};

/// What a game that uses every part has in IWRAM besides its bodies and its stack, when its overlays
/// all share the room of the largest. A ROM test holds this, and the next, to the linker's figure.
pub const ENGINE_IWRAM_BYTES: usize = 13_000;
/// What it has in EWRAM besides its state, its art cache and its heap.
pub const ENGINE_EWRAM_BYTES: usize = 84_700;

/// What a game would lack on the console if it used every part of the engine. Pointers are wider on
/// most other machines, which adds a little more.
pub fn shortfall<G: Game>() -> Option<Shortfall> {
    let (limits, hot) = (Limits::of(G::MEMORY), size_of::<Hot<G>>());
    let iwram = ENGINE_IWRAM_BYTES + hot + limits.stack;
    let state = size_of::<Simulation<G>>() - hot;
    let ewram = ENGINE_EWRAM_BYTES + state + limits.min_art_cache + MIN_HEAP_BYTES;
    let over = |used: usize, room: usize| (used > room).then(|| used - room);
    over(iwram, IWRAM_BYTES)
        .map(Shortfall::Iwram)
        .or(over(ewram, EWRAM_BYTES).map(Shortfall::Ewram))
}
