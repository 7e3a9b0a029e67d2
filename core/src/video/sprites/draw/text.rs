//! Draws lines of text, as a hardware sprite for each run of a few glyphs.
//!
//! A line that the last frame also had is not laid out again.

use super::context::DrawContext;
use crate::assets::AssetId;
use crate::video::Colour;
use crate::video::sprites::font::{Font, Glyph};
use crate::video::sprites::format::Format;
use crate::video::sprites::oam::{Entry, OamTemplate};
use crate::video::sprites::pixel_rect::PixelRect;
use crate::video::sprites::raster::{GlyphRun, TileSource, hashed_key};
use crate::video::sprites::sprite::{ColourFilter, SpriteStyle};
use crate::video::sprites::vram::TileCache;

/// The longest line, in bytes. It is more than the screen can show.
pub const LINE_BYTES: usize = 96;
const CACHED_LINES: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

impl Align {
    /// How far along a width its anchor is.
    pub const fn along(self, width: i32) -> i32 {
        match self {
            Self::Left => 0,
            Self::Centre => width / 2,
            Self::Right => width,
        }
    }
}

/// How a line is written.
#[derive(Clone, Copy)]
pub struct TextStyle<'a> {
    pub font: &'a Font,
    pub colour: Colour,
    pub align: Align,
    pub clip: PixelRect,
}

/// A line as it was last laid out.
struct Layout {
    /// The font's key, or 0 if this cannot be used again.
    font: u32,
    /// That of the tile cache, at the time.
    generation: u32,
    width: i32,
    text: heapless::Vec<u8, LINE_BYTES>,
    /// Each glyph run's slot, format and left edge.
    runs: heapless::Vec<(u8, Format, i16), 16>,
}

impl Layout {
    /// Whether its slots still hold its glyph runs.
    fn is_in(&self, tiles: &TileCache) -> bool {
        tiles.unchanged_since(self.generation, self.runs.iter().map(|&(slot, ..)| slot))
    }

    /// Lays out a line in place of this one, and draws it. Returns where the next glyph would go.
    #[inline(never)]
    fn replace(
        &mut self,
        cx: &mut DrawContext<'_>,
        text: &str,
        style: &TextStyle<'_>,
        palette: u8,
        [x, y]: [i32; 2],
    ) -> i32 {
        cx.vram.stage_glyphs = Some(GlyphRun::stage);
        let TextStyle { font, align, clip, .. } = *style;
        let width = if align == Align::Left { 0 } else { font.advance(text) };
        let start = x - align.along(width - font.spacing);
        let generation = cx.vram.tiles.generation();
        let mut reusable = clip == PixelRect::SCREEN;
        self.runs.clear();

        let (mut glyphs, mut left) = (text.chars().map(|character| font.glyph(character)), start);
        let mut following = glyphs.next();
        while let Some(first) = following {
            let mut advance = first.advance();
            following = glyphs.next();
            if first.has_ink() {
                let mut run = GlyphRun::new(font.id, first.number());
                for next in &mut run.glyphs[1..] {
                    let fits =
                        |it: &Glyph| advance + it.advance() <= GlyphRun::WIDTH + font.spacing;
                    let Some(glyph) = following.filter(fits) else { break };
                    (*next, advance) = (glyph.number(), advance + glyph.advance());
                    following = glyphs.next();
                }
                let (right, bottom) = (left + advance - font.spacing, y + font.height);
                let rect = PixelRect { left, top: y, right, bottom };
                let entry = place_run(cx, run, rect, clip, palette);
                let placed = entry.map(|it| (it.slot(), it.format(), (left - start) as i16));
                reusable &= placed.is_some_and(|placed| self.runs.push(placed).is_ok());
            }
            left += advance;
        }

        self.text.clear();
        reusable &= self.text.extend_from_slice(text.as_bytes()).is_ok();
        self.font = if reusable { font.id.key() } else { 0 };
        (self.generation, self.width) = (generation, left - start);
        left
    }
}

pub struct TextPainter {
    /// The lines of the last frame, in the order that they were drawn.
    layouts: [Layout; CACHED_LINES],
}

impl TextPainter {
    pub const fn new() -> Self {
        const NONE: Layout = Layout {
            font: 0,
            generation: 0,
            width: 0,
            text: heapless::Vec::new(),
            runs: heapless::Vec::new(),
        };
        Self { layouts: [NONE; _] }
    }

    /// Draws a frame's `number`th line, of at most [`LINE_BYTES`], at a pixel of the screen. Returns
    /// where the next glyph would go.
    #[inline(always)]
    pub fn draw_line(
        &mut self,
        cx: &mut DrawContext<'_>,
        number: usize,
        text: &str,
        style: &TextStyle<'_>,
        [x, y]: [i32; 2],
    ) -> i32 {
        let TextStyle { font, colour, align, clip } = *style;
        let palette = cx.vram.palettes.filtered(font.colours, ColourFilter::tint(colour));
        let layout = &mut self.layouts[number % CACHED_LINES];
        if clip != PixelRect::SCREEN
            || layout.font != font.id.key()
            || !layout.is_in(&cx.vram.tiles)
            || layout.text != text.as_bytes()
        {
            return layout.replace(cx, text, style, palette, [x, y]);
        }
        let left = x - align.along(layout.width - font.spacing);
        for &(slot, format, offset) in &layout.runs {
            let entry = cx.entry_of_slot(slot, format, SpriteStyle::UI, palette);
            cx.place(&OamTemplate::plain(entry, format, [0, 0]), [left + i32::from(offset), y]);
        }
        left + layout.width
    }
}

/// Draws what `clip` leaves of a glyph run that covers `rect`.
fn place_run(
    cx: &mut DrawContext<'_>,
    mut run: GlyphRun,
    rect: PixelRect,
    clip: PixelRect,
    palette: u8,
) -> Option<Entry> {
    // The hardware clips at the edge of the screen, with no repainting.
    let shown = if clip == PixelRect::SCREEN { rect } else { rect.intersection(clip) };
    if shown.is_empty() {
        return None;
    }
    let (x, y) = (rect.left, rect.top);
    if shown != rect {
        run.window =
            [shown.left - x, shown.top - y, shown.right - x, shown.bottom - y].map(|it| it as u8);
    }
    let format = Format::holding(rect.width(), rect.height());
    let image = (hashed_key(run.hash()), &TileSource::Glyphs(run));
    let entry = cx.entry(image, format, SpriteStyle::UI, (0, palette));
    cx.place(&OamTemplate::plain(entry, format, [0, 0]), [x, y]);
    Some(entry)
}
