//! Adds an upload to the layers' share of video memory.

use super::record::{CHUNK_CELLS, LAYERS, SLOT_HALFWORDS, TILE_SLOTS};
use crate::video::frame::{Frame, Shape, Upload};

/// `None` if the frame is full, or a damaged pack aims outside the layers' memory.
#[inline(always)]
pub fn upload(
    frame: &mut Frame,
    source: u32,
    target: usize,
    length: usize,
    shape: Shape,
) -> Option<()> {
    const END: usize = TILE_SLOTS * SLOT_HALFWORDS + LAYERS * CHUNK_CELLS;
    if target >= END || length > END - target {
        return None;
    }
    let (source, target, length) = (source as u16, target as u16, length as u16);
    frame.uploads.push(Upload { source, target, length, shape }).ok()
}
