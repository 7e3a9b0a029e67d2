//! How slots share the save memory: as much of its layout as decides what fits.

use super::Save;

/// How many pages the slots have between them.
pub const PAGES: usize = 32;
/// The size of each.
pub const PAGE_BYTES: usize = 988;
/// What the memory keeps before a slot's bytes, to find and check them.
pub const LABEL_BYTES: usize = 13;

/// The pages that a slot of so many bytes takes.
pub const fn pages_for(bytes: usize) -> usize {
    if bytes == 0 { 0 } else { bytes.saturating_add(LABEL_BYTES).div_ceil(PAGE_BYTES) }
}

/// The most bytes of data that each of `count` [`Slots`](super::Slots) may hold. Past 31 it is 0.
///
/// ```
/// use destructure_engine::save::slot_capacity;
///
/// assert_eq!([1, 2, 3, 4, 7, 31].map(slot_capacity), [15_786, 9_858, 7_882, 5_906, 3_930, 966]);
/// ```
pub const fn slot_capacity(count: usize) -> usize {
    // A slot's old data stands until the new is whole, so there is room for one more.
    let pages = PAGES / count.saturating_add(1);
    (pages * PAGE_BYTES).saturating_sub(LABEL_BYTES + Save::HEADER)
}
