//! An LDtk layer's opacity is the whole layer's: two stacked shadows are no darker than one.

use std::collections::{BTreeMap, HashMap};

use crate::level::{Content, Layer, Map, Tile};
use crate::limits::{self, Meter};
use crate::picture::{Placement, over};
use crate::{Diagnostic, art};

/// A picture of a translucent layer with one tile in each cell, if any of its tiles overlap.
pub(super) fn flattened(
    layer: &Layer,
    grid: u32,
    map: &mut Map,
    pixels: &mut Meter,
) -> Result<Option<Layer>, Diagnostic> {
    if !layer.visible || layer.drawing.opacity == u8::MAX {
        return Ok(None);
    }
    // For each cell, what reaches into it, measured from the cell's corner.
    let mut cells = BTreeMap::<_, Vec<Placement>>::new();
    let mut parts = Meter::new(limits::PLACED_TILES);
    let side = grid as i32;
    for &placement in &layer.drawing.placements {
        let [width, height] = map.tiles[placement.art as usize].size;
        let span = |from: i32, length: u32| {
            from.div_euclid(side)..=(from + length as i32 - 1).div_euclid(side)
        };
        for top in span(placement.y, height).map(|row| row * side) {
            for left in span(placement.x, width).map(|column| column * side) {
                // A cell here takes the memory of several placed tiles.
                parts.add(4)?;
                let part = Placement { x: placement.x - left, y: placement.y - top, ..placement };
                cells.entry([top, left]).or_default().push(part);
            }
        }
    }
    if cells.values().all(|stack| stack.len() == 1) {
        return Ok(None);
    }

    let mut flat = Layer { content: Content::Image, ..layer.clone() };
    flat.drawing.placements.clear();
    let mut tiles = HashMap::new();
    for ([top, left], stack) in &cells {
        if !tiles.contains_key(stack) {
            stack.iter().try_for_each(|_| art::reserve([grid; 2], pixels))?;
            let image = art::drawn([grid; 2], |x, y| {
                let seen =
                    |part: &Placement| colour_at(map, part, [x as i32 - part.x, y as i32 - part.y]);
                stack.iter().fold([0; 4], |behind, part| over(seen(part), part.opacity, behind))
            });
            tiles.insert(stack, map.add_tile(Tile::new(image)));
        }
        flat.place(tiles[stack], *left, *top);
    }
    Ok(Some(flat))
}

fn colour_at(map: &Map, part: &Placement, [x, y]: [i32; 2]) -> [u8; 4] {
    let image = &map.tiles[part.art as usize].frames[0].image;
    let x = if part.flip.horizontal { image.width as i32 - 1 - x } else { x };
    let y = if part.flip.vertical { image.height as i32 - 1 - y } else { y };
    // A negative coordinate becomes one far outside the image.
    art::pixel(image, x as u64, y as u64)
}
