//! Draws lines, and filled, outlined and bordered rectangles, as blocks of up to 64×32 pixels.

use super::context::DrawContext;
use crate::video::Colour;
use crate::video::sprites::format::Format;
use crate::video::sprites::line::{Line, turned};
use crate::video::sprites::oam::OamTemplate;
use crate::video::sprites::pixel_rect::PixelRect;
use crate::video::sprites::raster::{LineBlock, RectBlock, TileSource, hashed_key};
use crate::video::sprites::sprite::SpriteStyle;
use crate::video::sprites::vram::PaletteCache;

/// How a rectangle is filled and bordered.
#[derive(Clone, Copy)]
pub struct RectStyle {
    /// Of the outermost pixels, of those just inside them, and of the rest.
    colours: [Colour; 3],
    /// Only the outermost pixels are drawn.
    hollow: bool,
    /// The outermost pixels differ from the rest, and those at the corners are left out.
    rounded: bool,
}

impl RectStyle {
    pub const fn filled(colour: Colour) -> Self {
        Self { colours: [colour; 3], hollow: false, rounded: false }
    }

    pub const fn outlined(colour: Colour) -> Self {
        Self { colours: [colour; 3], hollow: true, rounded: false }
    }

    pub const fn rounded(colours: [Colour; 3]) -> Self {
        Self { colours, hollow: false, rounded: true }
    }
}

/// A dynamic palette, and the indices in it of a [`RectStyle`]'s colours.
type PaletteIndices = (u8, [u8; 3]);

/// Shapes share their palettes, 15 colours to each. This lasts for one frame.
pub struct ShapePainter {
    /// The dynamic palette that takes the next new colour, or 0 before the first.
    palette: u8,
    /// How many colours that has.
    used: u8,
    /// The colours of the last shape, and where they are.
    last: Option<([Colour; 3], PaletteIndices)>,
}

impl ShapePainter {
    pub const fn new() -> Self {
        Self { palette: 0, used: 0, last: None }
    }

    /// Draws what `clip` leaves of a rectangle of the screen.
    #[inline(always)]
    pub fn rectangle(
        &mut self,
        cx: &mut DrawContext<'_>,
        rect: PixelRect,
        clip: PixelRect,
        RectStyle { colours, hollow, rounded }: RectStyle,
        style: SpriteStyle,
    ) {
        let shown = rect.intersection(clip);
        if shown.is_empty() {
            return;
        }
        let (palette, mut indices) = self.indices(&mut cx.vram.palettes, colours);
        if hollow {
            indices = [indices[0], 0, 0];
        }
        let (coloured, bordered) = (RectBlock::new(indices, rounded), hollow || rounded);
        // A block of 64 across is 32 down, which a thin strip would waste.
        let wide = shown.height() > 16 && (!hollow || shown.width() <= 64);
        for (top, bottom) in spans(shown.top, shown.bottom, 32) {
            for (left, right) in spans(shown.left, shown.right, if wide { 64 } else { 32 }) {
                let sides = u32::from(left == rect.left)
                    | u32::from(top == rect.top) << 1
                    | u32::from(right == rect.right) << 2
                    | u32::from(bottom == rect.bottom) << 3;
                if !hollow || sides != 0 {
                    let sides = if bordered { sides } else { 0 };
                    let block = coloured.shaped(right - left, bottom - top, sides);
                    place_block(cx, block, style, palette, [left, top]);
                }
            }
        }
    }

    /// Draws what `clip` leaves of a line between two pixels of the screen.
    ///
    /// Blocks are counted from the line's own end, so they stay the same as it moves whole.
    pub fn line(
        &mut self,
        cx: &mut DrawContext<'_>,
        [from, to]: [[i32; 2]; 2],
        clip: PixelRect,
        colour: Colour,
        style: SpriteStyle,
    ) {
        const LENGTH: u32 = LineBlock::LENGTH;
        let (top, bottom) = (from[1].min(to[1]), from[1].max(to[1]) + 1);
        let (left, right) = (from[0].min(to[0]), from[0].max(to[0]) + 1);
        if (PixelRect { left, top, right, bottom }).intersection(clip).is_empty() {
            return;
        }
        let line = Line::new(from, to);
        let (slope, steps) = (&line.slope, line.steps_within(clip));
        let (palette, [index, ..]) = self.indices(&mut cx.vram.palettes, [colour; 3]);
        let clip = Some(clip).filter(|&clip| clip != PixelRect::SCREEN);

        let mut step = steps.start / LENGTH * LENGTH;
        let (mut first, stride, mut begun) = (line.drift_at(step), slope.over(LENGTH - 1), false);
        while step < steps.end {
            let (length, last) = (LENGTH.min(line.length - step), slope.sum(first, stride));
            let end = if length == LENGTH { last.pixels } else { slope.rise };
            let breadth = end - first.pixels + 1;
            let [left, top] = line.pixel(step, if slope.is_falling { end } else { first.pixels });
            let [width, height] = turned([length as i32, breadth as i32], slope.is_steep);
            let rect = PixelRect { left, top, right: left + width, bottom: top + height };
            if let Some(window) = rect.window(clip) {
                let mut block = LineBlock::new(slope, first.error, [length, breadth], index);
                block.window = window;
                let image = (hashed_key(block.hash()), &TileSource::Line(block));
                let format = Format::holding(width, height);
                let entry = cx.entry(image, format, style, (0, palette));
                let template = OamTemplate::plain(entry, format, [0, 0]);
                begun |= cx.oam.place(&template, [left, top], begun);
            }
            (step, first) = (step + LENGTH, slope.next(last));
        }
    }

    #[inline]
    fn indices(&mut self, palettes: &mut PaletteCache, colours: [Colour; 3]) -> PaletteIndices {
        match self.last {
            Some((last, indices)) if (0..3).all(|it| last[it] == colours[it]) => indices,
            _ => {
                let indices = self.find_indices(palettes, colours);
                self.last = Some((colours, indices));
                indices
            }
        }
    }

    /// Once the dynamic palettes have run out, the colours come out wrong.
    #[inline(never)]
    fn find_indices(
        &mut self,
        palettes: &mut PaletteCache,
        colours: [Colour; 3],
    ) -> PaletteIndices {
        if self.palette != 0
            && let Some(indices) = self.add_colours(palettes, colours)
        {
            return (self.palette, indices);
        }
        let Some(palette) = palettes.new_flat() else {
            return (PaletteCache::LAST_DYNAMIC, [1; 3]);
        };
        (self.palette, self.used) = (palette, 0);
        (palette, self.add_colours(palettes, colours).unwrap_or([1; 3]))
    }

    /// `None` if the present palette lacks one of them, and is full.
    fn add_colours(
        &mut self,
        palettes: &mut PaletteCache,
        colours: [Colour; 3],
    ) -> Option<[u8; 3]> {
        let mut indices = [0; 3];
        for (index, colour) in indices.iter_mut().zip(colours) {
            *index = palettes.add_flat(self.palette, &mut self.used, colour.to_bits())?;
        }
        Some(indices)
    }
}

/// Cuts `start..end` into lengths of at most `most`. The last is never 1, which would split a border.
fn spans(mut start: i32, end: i32, most: i32) -> impl Iterator<Item = (i32, i32)> {
    core::iter::from_fn(move || {
        let (from, left) = (start, end - start);
        start += if left == most + 1 { most - 1 } else { left.min(most) };
        (left > 0).then_some((from, start))
    })
}

#[inline(never)]
fn place_block(
    cx: &mut DrawContext<'_>,
    block: RectBlock,
    style: SpriteStyle,
    palette: u8,
    [x, y]: [i32; 2],
) {
    let (slot, format) = (cx.vram.tiles.find_unique(block.key()), block.format());
    let entry = match slot {
        0 => cx.entry((block.key(), &TileSource::Rect(block)), format, style, (0, palette)),
        _ => cx.entry_of_slot(slot, format, style, palette),
    };
    cx.place(&OamTemplate::plain(entry, format, [0, 0]), [x, y]);
}
