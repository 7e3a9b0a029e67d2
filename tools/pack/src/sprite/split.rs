//! Cuts a frame into the sizes that the hardware has.

use destructure_engine::platform::records::Format;

use super::colours::Indexed;

/// A rectangle of a frame's pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Region {
    pub corner: [u32; 2],
    pub size: [u32; 2],
}

impl Region {
    /// The smallest part of it that holds all its opaque pixels.
    pub fn trimmed(self, frame: &Indexed) -> Option<Self> {
        let [xs, ys] = [0, 1].map(|it| self.corner[it]..self.corner[it] + self.size[it]);
        let column = |&x: &u32| ys.clone().any(|y| frame.at(x, y) != 0);
        let row = |&y: &u32| xs.clone().any(|x| frame.at(x, y) != 0);
        let (left, right) = (xs.clone().find(column)?, xs.clone().rfind(column)?);
        let (top, bottom) = (ys.clone().find(row)?, ys.clone().rfind(row)?);
        Some(Self { corner: [left, top], size: [right + 1 - left, bottom + 1 - top] })
    }

    pub(super) fn format(self) -> Format {
        Format::holding(self.size[0] as i32, self.size[1] as i32)
    }

    /// Its tiles, in the hardware's order.
    pub(super) fn tiles(self, frame: &Indexed) -> Vec<u8> {
        let (format, [left, top]) = (self.format(), self.corner);
        let (right, bottom) = (left + self.size[0], top + self.size[1]);
        let mut bytes = Vec::new();
        for tile_top in (top..top + format.height() as u32).step_by(8) {
            for x in (left..left + format.width() as u32).step_by(8) {
                for y in tile_top..tile_top + 8 {
                    bytes
                        .extend(if y < bottom { frame.word(x, y, right) } else { 0 }.to_le_bytes());
                }
            }
        }
        bytes
    }

    /// One piece is drawn fastest and squishes without seams, so it may waste a fair few tiles.
    fn suits_one_piece(self) -> bool {
        let needed: u32 = self.size.iter().map(|side| side.div_ceil(8)).product();
        let taken = self.format().tiles() as u32;
        self.size.iter().all(|&side| side <= 64) && (taken <= 16 || taken <= 2 * needed)
    }
}

/// Regions that do not overlap, and that between them hold every opaque pixel.
pub(super) fn pieces(frame: &Indexed) -> Vec<Region> {
    let mut pieces = Vec::new();
    let mut waiting = vec![Region { corner: [0, 0], size: [frame.width, frame.height] }];
    while let Some(region) = waiting.pop() {
        let Some(region) = region.trimmed(frame) else { continue };
        if region.suits_one_piece() {
            pieces.push(region);
            continue;
        }
        let axis = usize::from(region.size[1] > region.size[0]);
        let cut = (region.size[axis].next_power_of_two() / 2).max(32);
        let (mut first, mut second) = (region, region);
        first.size[axis] = cut;
        second.corner[axis] += cut;
        second.size[axis] -= cut;
        waiting.extend([second, first]);
    }
    pieces
}
