//! Works out, for each axis of a sprite, how long its art is and which pixels that covers.

use crate::video::sprites::oam::Stretch;
use crate::video::sprites::sheet::Sheet;
use crate::video::sprites::sprite::{Extra, SpriteStyle};

/// Scaled art of more pixels than this is painted at half its size, and doubled by a matrix. No
/// frame has time to paint a screenful.
const MAX_SCALED_AREA: i32 = 128 * 128;
/// Art that is longer than this is squished by repainting, which bounds its parts on the screen.
const MAX_SQUISHED: i32 = 256;

/// One axis of a sprite's frame, and where it goes.
#[derive(Clone, Copy)]
pub struct Axis {
    /// The length of the art, resized or not.
    pub art: i32,
    /// The pixels that it covers, counted from the sprite's position.
    start: i32,
    pub length: i32,
    pub flipped: bool,
    /// Whether its segments are 64 pixels long where that wastes little, and not 32.
    has_long_segments: bool,
    /// The start and the end of the art that shows.
    pub window: [i32; 2],
}

impl Axis {
    /// How far along its length an edge between two pixels of its art comes.
    #[inline(always)]
    pub const fn edge(&self, edge: i32) -> i32 {
        let edge = if self.flipped { self.art - edge } else { edge };
        match edge {
            _ if self.length == self.art || edge == 0 => edge,
            _ if edge == self.art => self.length,
            _ => (edge * self.length + self.art / 2) / self.art,
        }
    }

    /// The first pixel between two [`edge`](Self::edge)s, counted from the sprite's position, and
    /// how many there are.
    #[inline(always)]
    pub fn between(&self, near: i32, far: i32) -> (i32, i32) {
        let (start, end) = if self.flipped { (far, near) } else { (near, far) };
        (self.start + start, (end - start).max(1))
    }

    /// Where `used` pixels of art from `at` go, on a hardware sprite of length `side`.
    #[inline(always)]
    pub fn part(&self, at: i32, used: i32, side: i32) -> Stretch {
        let (start, length) = self.between(self.edge(at), self.edge(at + used));
        Stretch { side, used, start, length, flipped: self.flipped }
    }

    /// The length of the segment of resized art that begins at a pixel of it.
    #[inline(always)]
    pub fn segment_at(&self, from: i32) -> i32 {
        let left = self.window[1] - from;
        left.min(if self.art <= 64 || self.has_long_segments && left > 48 { 64 } else { 32 })
    }

    /// How many segments it has when it is not clipped.
    pub const fn segment_count(&self) -> usize {
        let art = self.art as usize;
        let long = if self.has_long_segments { (art + 15) / 64 } else { 0 };
        if art <= 64 { 1 } else { long + art.saturating_sub(64 * long).div_ceil(32) }
    }

    /// Keeps only the art that lies between two pixels, counted from the sprite's position. What is
    /// clipped is resized and not stretched, as a stretch cannot end on a given pixel.
    #[inline(never)]
    pub fn clip(&mut self, from: i32, to: i32) {
        let [from, to] = [from, to].map(|edge| (edge - self.start).clamp(0, self.length));
        let window = if self.flipped { [self.length - to, self.length - from] } else { [from, to] };
        (self.art, self.window) = (self.length, window);
    }

    /// Where a hardware sprite of length `side` goes, whose art begins `at` a pixel and is not
    /// stretched.
    pub const fn corner(&self, at: i32, side: i32) -> i32 {
        self.start + if self.flipped { self.art - at - side } else { at }
    }

    pub const fn is_stretched(&self) -> bool {
        self.length != self.art
    }

    pub const fn is_unclipped(&self) -> bool {
        self.window[0] == 0 && self.window[1] == self.art
    }
}

/// The art at its own size, standing where it stood.
#[inline(always)]
pub const fn unstretched(&[across, down]: &[Axis; 2]) -> [Axis; 2] {
    let start = across.start + (across.length - across.art) / 2;
    let across = Axis { start, length: across.art, ..across };
    [across, Axis { start: down.start + down.length - down.art, length: down.art, ..down }]
}

/// Decides how much of a change of size is done by repainting, and how much by a matrix. With
/// `at_rest`, large art is stretched where it would be repainted.
#[inline(never)]
pub fn axes(sheet: &Sheet, style: SpriteStyle, extra: &Extra, at_rest: bool) -> [Axis; 2] {
    let natural = sheet.size.map(i32::from);
    let (fill, resized) = (extra.fill.get(), extra.resized.get());
    let flips = [style.has(SpriteStyle::MIRRORED), style.has(SpriteStyle::UPSIDE_DOWN)];
    let mut art = resized.unwrap_or(natural);
    let (rest, asked) = (resized.or(fill).unwrap_or(natural), fill.unwrap_or(art));
    let mut lengths = asked;
    let limit = |side| extra.longest_stretch(side);
    if lengths[0] > limit(art[0]) || lengths[1] > limit(art[1]) {
        art = lengths;
    } else if resized.is_some() && art[0].max(art[1]) > 64 {
        // A part that is stretched needs a double-size box, and a scanline has time for few. So
        // large art is repainted a little too big, and the matrix shrinks it.
        let is_packed = art[0] == natural[0] && art[1] == natural[1];
        let grows = !at_rest && (lengths[0] > art[0] || lengths[1] > art[1]);
        for (art, length) in art.iter_mut().zip(lengths) {
            let is_squished = length < *art && *art > MAX_SQUISHED && (grows || !is_packed);
            if is_squished || grows && length > *art {
                *art = (length + 15) & !15;
            }
        }
    }
    let is_scaled = sheet.border == [0; 2];
    // Rows must be just doubled, or their boxes would overlap and fill a scanline. So a body that is
    // squished is not, nor one that is upside down: a matrix that flips cannot quite double.
    let is_doubled = is_scaled
        && rest[0] * rest[1] > MAX_SCALED_AREA
        && !flips[1]
        && (0..2).all(|it| rest[it] >= 2 * natural[it] && rest[it].abs_diff(asked[it]) <= 1);
    if is_doubled {
        art = rest.map(|side| (side + 1) / 2);
        lengths = art.map(|side| 2 * side);
        art[0] += if flips[0] { art[0] / 16 + 1 } else { 0 };
    }
    let axis = |index: usize| {
        let (art, length, flipped) = (art[index], lengths[index], flips[index]);
        // Any error is up and to the left, as with other stretches.
        let mut start = asked[index] - length;
        if fill.is_none() {
            let origin = sheet.origin_at(index, length);
            start = if flipped { origin - length } else { -origin };
        }
        // Few large parts are the quickest to paint. But a nine-slice shares its small ones, and a
        // doubled one of 128 pixels would wrap round the screen's top edge.
        let has_long_segments = is_scaled && !is_doubled && (81..=128).contains(&art);
        Axis { art, start, length, flipped, has_long_segments, window: [0, art] }
    };
    [axis(0), axis(1)]
}
