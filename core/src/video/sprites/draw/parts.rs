//! Splits a sprite, however large, stretched or clipped, into the hardware sprites that show it.

use super::context::DrawContext;
use crate::assets::AssetId;
use crate::video::sprites::format::Format;
use crate::video::sprites::oam::{OamTemplate, Stretch};
use crate::video::sprites::pixel_rect::PixelRect;
use crate::video::sprites::raster::{Resized, Segment, TileSource, hashed_key};
use crate::video::sprites::sheet::{Animation, Sheet};
use crate::video::sprites::sprite::{ColourFilter, Extra, Sprite, SpriteStyle};
use crate::video::{HEIGHT, WIDTH};

/// A sprite with more parts than this is split again whenever it is drawn.
pub const MAX_CACHED_PARTS: usize = 8;

/// The templates of the parts of several sprites, one sprite after another.
pub type CachedParts = heapless::Vec<OamTemplate, 96>;

/// What [`split`] did with a sprite.
pub enum Split {
    /// It has one part, which the caller is to place.
    One(OamTemplate),
    /// Its parts are placed, and added to the [`CachedParts`].
    Cached,
    /// Its parts are placed.
    Uncached,
}

/// Splits what `clip` leaves of a sprite. One that the pack lacks has a single blank part.
#[inline(never)]
pub fn split(
    cx: &mut DrawContext<'_>,
    sprite: &Sprite,
    animation: Option<&Animation>,
    clip: Option<PixelRect>,
    cached: &mut CachedParts,
) -> Split {
    const BLANK: Split = Split::One(OamTemplate::BLANK);
    let style = sprite.style;
    let Some(animation) = animation else { return BLANK };
    let (sheet, frame) = (&animation.sheet, animation.first_piece(style.ticks()));
    let Some((_, first)) = sheet.frame(frame).next() else { return BLANK };
    let Some(colours) = cx.vram.palettes.in_pack(first.palette()) else { return BLANK };

    let extra = if style.has(SpriteStyle::EXTRA) { sprite.extra } else { Extra::NONE };
    let dynamic = match extra.filter {
        ColourFilter::NONE => 0,
        filter => cx.vram.palettes.filtered(colours, filter),
    };
    let (mut axes, at) = (axes(sheet, style, extra), cx.on_screen(sprite.at));
    if let Some(PixelRect { left, top, right, bottom }) = clip {
        axes[0] = axes[0].clipped(left - at[0], right - at[0]);
        axes[1] = axes[1].clipped(top - at[1], bottom - at[1]);
    }
    let as_packed =
        (0..2).all(|it| axes[it].is_unclipped() && axes[it].art == i32::from(sheet.size[it]));
    let parts = match as_packed {
        true => first.following() + 1,
        false => axes[0].segment_count() * axes[1].segment_count(),
    };
    let single = parts == 1;
    // Matrices and dynamic palettes last for one frame only.
    let lasts = dynamic == 0 && clip.is_none() && axes.iter().all(|it| it.length == it.art);
    let is_cached = !single && parts <= MAX_CACHED_PARTS && lasts;
    let (palettes, cached) = ((first.palette(), dynamic), is_cached.then_some(cached));
    let mut splitter = Splitter { axes, at, style, palettes, single, cached, begun: false };
    let template = match as_packed {
        true => splitter.pieces(cx, sheet, frame),
        false => splitter.resized(cx, sheet, frame),
    };
    template.map_or(if is_cached { Split::Cached } else { Split::Uncached }, Split::One)
}

/// What the parts of one sprite share. Its methods place them or, if there is only one, return its
/// template.
struct Splitter<'a> {
    axes: [Axis; 2],
    /// The sprite's position on the screen.
    at: [i32; 2],
    style: SpriteStyle,
    /// Its own palette, and its dynamic one or 0.
    palettes: (u8, u8),
    single: bool,
    /// Where all its parts are to be added, even those that are off the screen.
    cached: Option<&'a mut CachedParts>,
    /// Whether a part has been placed, so that the next is joined to it.
    begun: bool,
}

impl Splitter<'_> {
    fn needs(&self, axis: usize, part: Stretch) -> bool {
        let start = self.at[axis] + part.start;
        self.single
            || self.cached.is_some()
            || start < [WIDTH, HEIGHT][axis] && start + part.length > 0
    }

    /// The parts are the pieces that the asset compiler cut.
    #[inline(never)]
    fn pieces(
        &mut self,
        cx: &mut DrawContext<'_>,
        sheet: &Sheet,
        frame: u16,
    ) -> Option<OamTemplate> {
        sheet.frame(frame).find_map(|(number, piece)| {
            let (format, [x, y], [width, height]) = (piece.format(), piece.offset(), piece.used());
            let across = self.axes[0].part(x + i32::from(sheet.origin[0]), width, format.width());
            let down = self.axes[1].part(y + i32::from(sheet.origin[1]), height, format.height());
            if !self.needs(0, across) || !self.needs(1, down) {
                return None;
            }
            let source = TileSource::Piece { sheet: sheet.id, number };
            self.part(cx, (piece.key(), &source), format, [across, down])
        })
    }

    /// The parts are a grid over the repainted frame.
    #[inline(never)]
    fn resized(
        &mut self,
        cx: &mut DrawContext<'_>,
        sheet: &Sheet,
        frame: u16,
    ) -> Option<OamTemplate> {
        let [x, y] = self.axes;
        let Sheet { id, size, border, .. } = *sheet;
        let part = |axis: Axis, it: Segment| axis.part(it.start.into(), it.length.into(), 0);
        let canonical = |axis: usize, it: Segment| it.canonical(size[axis], border[axis]);
        for row in y.segments() {
            let down = part(y, row);
            if !self.needs(1, down) {
                continue;
            }
            let row = canonical(1, row);
            for column in x.segments() {
                let across = part(x, column);
                if !self.needs(0, across) {
                    continue;
                }
                let segments = [canonical(0, column), row];
                let hash = segments.iter().fold(id.key() ^ u32::from(frame), |hash, it| {
                    hash.rotate_left(13) ^ u32::from(it.start) << 16 ^ u32::from(it.total)
                });
                let format = Format::holding(across.used, down.used);
                let axes = [
                    Stretch { side: format.width(), ..across },
                    Stretch { side: format.height(), ..down },
                ];
                let source = TileSource::Resized(Resized { sheet: id, frame, segments });
                if let Some(template) = self.part(cx, (hashed_key(hash), &source), format, axes) {
                    return Some(template);
                }
            }
        }
        None
    }

    fn part(
        &mut self,
        cx: &mut DrawContext<'_>,
        image: (u32, &TileSource),
        format: Format,
        [across, down]: [Stretch; 2],
    ) -> Option<OamTemplate> {
        let entry = cx.entry(image, format, self.style, self.palettes);
        let template = if across.length == across.used && down.length == down.used {
            // A flip moves the transparent end of a piece to its start.
            let start = |it: Stretch| it.start - if it.flipped { it.side - it.used } else { 0 };
            OamTemplate::plain(entry, format, [start(across), start(down)])
        } else {
            cx.oam.matrices().stretch(entry, [across, down])
        };
        if self.single {
            return Some(template);
        }
        if let Some(cached) = &mut self.cached {
            let _ = cached.push(template);
        }
        self.begun |= cx.oam.place(&template, self.at, self.begun);
        None
    }
}

/// One axis of a sprite's frame, and where it goes.
#[derive(Clone, Copy)]
struct Axis {
    /// The length of the art, resized or not.
    art: i32,
    /// The pixels that it covers, counted from the sprite's position.
    start: i32,
    length: i32,
    flipped: bool,
    /// The start and the end of the art that shows.
    window: [i32; 2],
}

impl Axis {
    /// Where `used` pixels of art from `at` go, on a hardware sprite of length `side`.
    fn part(self, at: i32, used: i32, side: i32) -> Stretch {
        let from = if self.flipped { self.art - at - used } else { at };
        let [start, end] = [from, from + used].map(|edge| match edge {
            _ if self.length == self.art || edge == 0 => edge,
            _ if edge == self.art => self.length,
            _ => (edge * self.length + self.art / 2) / self.art,
        });
        let (start, length) = (self.start + start, (end - start).max(1));
        Stretch { side, used, start, length, flipped: self.flipped }
    }

    /// How resized art is divided: not at all if one hardware sprite can hold it.
    fn segments(self) -> impl Iterator<Item = Segment> + Clone {
        let [first, end] = self.window.map(|it| it as u16);
        let (total, step) = (self.art as u16, if self.art <= 64 { 64 } else { 32 });
        let segment = move |start: u16| Segment { start, length: (end - start).min(step), total };
        (first..end).step_by(step.into()).map(segment)
    }

    /// How many segments it has when it is not clipped.
    const fn segment_count(self) -> usize {
        if self.art <= 64 { 1 } else { (self.art as usize).div_ceil(32) }
    }

    /// With only the art that lies between two pixels, counted from the sprite's position. What is
    /// clipped is resized and not stretched, as a stretch cannot end on a given pixel.
    fn clipped(self, from: i32, to: i32) -> Self {
        let [from, to] = [from, to].map(|edge| (edge - self.start).clamp(0, self.length));
        let window = if self.flipped { [self.length - to, self.length - from] } else { [from, to] };
        Self { art: self.length, window, ..self }
    }

    const fn is_unclipped(self) -> bool {
        self.window[0] == 0 && self.window[1] == self.art
    }
}

/// Decides how much of a change of size is done by repainting, and how much by a matrix.
fn axes(sheet: &Sheet, style: SpriteStyle, Extra { fill, resized, .. }: Extra) -> [Axis; 2] {
    let natural = sheet.size.map(i32::from);
    let mut art = resized.get().unwrap_or(natural);
    if let Some(fill) = fill.get() {
        // A matrix can stretch to just under double. With no `sized`, repainting starts sooner, at
        // one and a half times.
        let limit =
            |side: i32| if resized.get().is_some() { 2 * side - 1 } else { side + side / 2 };
        if fill[0] > limit(art[0]) || fill[1] > limit(art[1]) {
            art = fill;
        } else if resized.get().is_some() && art[0].max(art[1]) > 64 {
            // A part that is stretched needs a double-size box, and a scanline has time for few. So
            // large art is repainted a little too big, and the matrix shrinks it.
            let rounded_up =
                |it: usize| if fill[it] > art[it] { (fill[it] + 15) & !15 } else { art[it] };
            art = [rounded_up(0), rounded_up(1)];
        }
    }
    let axis = |index: usize, flipped: bool| {
        let (art, natural) = (art[index], natural[index]);
        if let Some(fill) = fill.get() {
            return Axis { art, start: 0, length: fill[index], flipped, window: [0, art] };
        }
        let origin = i32::from(sheet.origin[index]);
        let origin = if art == natural { origin } else { origin * art / natural };
        let start = if flipped { origin - art } else { -origin };
        Axis { art, start, length: art, flipped, window: [0, art] }
    };
    [axis(0, style.has(SpriteStyle::MIRRORED)), axis(1, style.has(SpriteStyle::UPSIDE_DOWN))]
}
