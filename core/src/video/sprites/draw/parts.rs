//! Splits a sprite, however large, stretched or clipped, into the hardware sprites that show it.
//!
//! A body's art that is new is loaded as the frame's budget allows. Until then the sprite shows
//! another frame that is loaded or, if there is none, only those of its parts that are.

use super::axis::{Axis, axes, unstretched};
use super::context::DrawContext;
use super::grid::{Cell, Grid, Lack, MAX_STRIPS, Strip};
use crate::video::sprites::format::Format;
use crate::video::sprites::oam::{Entry, OamTemplate, Stretch};
use crate::video::sprites::pixel_rect::PixelRect;
use crate::video::sprites::raster::{Segment, TileSource};
use crate::video::sprites::sheet::{Animation, Piece, Sheet};
use crate::video::sprites::sprite::{ColourFilter, Extra, Importance, Sprite, SpriteStyle};
use crate::video::sprites::vram::{Slot, TileCache, Vram};
use crate::video::{HEIGHT, WIDTH};

/// A sprite with more parts than this is split again whenever it is drawn.
pub const MAX_CACHED_PARTS: usize = 16;
/// How many pieces away in its sheet, each way, a frame's stand-in is looked for.
const STAND_IN_REACH: u16 = 8;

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

    let extra = if style.has(SpriteStyle::EXTRA) { &sprite.extra } else { &Extra::NONE };
    let can_stretch = cx.oam.matrices().can_stretch();
    if clip.is_none()
        && can_stretch
        && let Some(split) = small_body(cx, sprite, sheet, frame, extra)
    {
        return split;
    }
    let at = cx.on_screen(sprite.at);
    let mut splitter = Splitter {
        sheet,
        frame,
        axes: axes(sheet, style, extra, false),
        at,
        style,
        extra,
        palettes: (0, 0),
        waits: may_wait(style) && clip.is_none(),
        keeping: Keeping::None,
        begun: false,
    };
    let axes = &mut splitter.axes;
    if let Some(PixelRect { left, top, right, bottom }) = clip {
        axes[0].clip(left - at[0], right - at[0]);
        axes[1].clip(top - at[1], bottom - at[1]);
    }
    let is_degraded = !can_stretch && axes.iter().any(Axis::is_stretched);
    if is_degraded {
        *axes = unstretched(axes);
        splitter.waits = false;
        cx.oam.count_degraded();
    }
    let as_packed =
        (0..2).all(|it| axes[it].is_unclipped() && axes[it].art == i32::from(sheet.size[it]));
    let [columns, rows] = match as_packed {
        true => [first.following() + 1, 1],
        false => [axes[0].segment_count(), axes[1].segment_count()],
    };
    // Matrices and dynamic palettes last for one frame only.
    let lasts = extra.filter == ColourFilter::NONE
        && clip.is_none()
        && !axes.iter().any(Axis::is_stretched);
    let is_small = columns * rows <= MAX_CACHED_PARTS && columns.max(rows) <= MAX_STRIPS;
    if is_degraded {
        // The next frame may have a matrix for it.
    } else if columns * rows == 1 {
        splitter.keeping = Keeping::One(OamTemplate::BLANK);
    } else if is_small && lasts {
        splitter.keeping = Keeping::All(cached);
    }
    match as_packed {
        true => splitter.pieces(cx),
        false => splitter.resized(cx),
    };
    match splitter.keeping {
        Keeping::One(template) => Split::One(template),
        Keeping::All(_) => Split::Cached,
        Keeping::None => Split::Uncached,
    }
}

/// A short way for what is split most often: a body with one part of repainted art, which has a new
/// shape or has to wait. `None` if it is not that, or its art is to be painted now.
#[inline(never)]
fn small_body(
    cx: &mut DrawContext<'_>,
    sprite: &Sprite,
    sheet: &Sheet,
    frame: u16,
    extra: &Extra,
) -> Option<Split> {
    let ([width, height], fill) = (extra.resized.get()?, extra.fill.get()?);
    let is_packed = width == i32::from(sheet.size[0]) && height == i32::from(sheet.size[1]);
    let is_one_part = width <= 64 && height <= 64 && fill[0] < 2 * width && fill[1] < 2 * height;
    if is_packed || !is_one_part || extra.filter != ColourFilter::NONE {
        return None;
    }
    let whole = |side: i32| Segment { start: 0, length: side as u16, total: side as u16 };
    let cell = |frame: u16| Cell::new(sheet, frame, [whole(width), whole(height)]);
    let (style, Vram { tiles, budget, .. }) = (sprite.style, &mut *cx.vram);
    let wanted = cell(frame).find_shown(tiles);
    let slot = match wanted {
        Some(slot) => slot,
        None if !may_wait(style) || budget.affords_change(cell(frame).cost(sheet)) => return None,
        None => match nearby(sheet, frame).find_map(|it| cell(it).find_shown(tiles)) {
            Some(slot) => slot,
            None => return (!budget.admits_image()).then_some(Split::Uncached),
        },
    };
    let Slot { format, palette, .. } = *cx.vram.tiles.slot(slot);
    let entry = cx.vram.resolve(Entry::new(format, style, slot, 0), palette);
    let stretch = |side, used, length, flip| Stretch {
        side,
        used,
        start: 0,
        length,
        flipped: style.has(flip),
    };
    let across = stretch(format.width(), width, fill[0], SpriteStyle::MIRRORED);
    let down = stretch(format.height(), height, fill[1], SpriteStyle::UPSIDE_DOWN);
    let template = template(cx, entry, format, &[across, down]);
    if wanted.is_some() {
        return Some(Split::One(template));
    }
    cx.oam.place_tall(&template, cx.on_screen(sprite.at), false);
    Some(Split::Uncached)
}

/// A frame's own palette, and its dynamic one or 0.
pub fn find_palettes(
    cx: &mut DrawContext<'_>,
    sheet: &Sheet,
    frame: u16,
    filter: ColourFilter,
) -> Option<(u8, u8)> {
    let own = sheet.frame(frame).next()?.1.palette();
    let colours = cx.vram.palettes.in_pack(own)?;
    Some(match filter {
        ColourFilter::NONE => (own, 0),
        filter => (own, cx.vram.palettes.of_sheet(cx.pack, sheet.id, (own, colours), filter)),
    })
}

pub const fn may_wait(style: SpriteStyle) -> bool {
    style.importance() != Importance::Essential as u32
}

/// The pieces round a frame's first, nearest first. Those that begin a frame can stand in for it.
#[inline(always)]
fn nearby(sheet: &Sheet, frame: u16) -> impl Iterator<Item = u16> {
    let (count, mut before, mut after) = (sheet.pieces.len() as u16, frame, frame);
    (1..count.min(2 * STAND_IN_REACH + 1)).map(move |step| {
        if step % 2 == 1 {
            before = before.checked_sub(1).unwrap_or(count - 1);
            before
        } else {
            after = if after + 1 < count { after + 1 } else { 0 };
            after
        }
    })
}

/// What is done with the templates of a sprite's parts.
enum Keeping<'a> {
    /// There is only this one, which is not placed.
    One(OamTemplate),
    /// They are placed and added here, even those that are off the screen.
    All(&'a mut CachedParts),
    /// They are only placed.
    None,
}

/// What the parts of one sprite share.
struct Splitter<'a> {
    sheet: &'a Sheet,
    /// The first piece of the frame that is shown.
    frame: u16,
    axes: [Axis; 2],
    /// The sprite's position on the screen.
    at: [i32; 2],
    style: SpriteStyle,
    extra: &'a Extra,
    /// Its own palette, and its dynamic one or 0.
    palettes: (u8, u8),
    /// Whether a part that is not loaded has to wait for the budget.
    waits: bool,
    keeping: Keeping<'a>,
    /// Whether a part has been placed, so that the next is joined to it.
    begun: bool,
}

impl Splitter<'_> {
    /// The parts are the pieces that the asset compiler cut.
    #[inline(never)]
    fn pieces(&mut self, cx: &mut DrawContext<'_>) -> Option<()> {
        // Other sprites' art is fetched ahead or preloaded, so that an estimate would be far too high.
        let is_budgeted = self.sheet.has_deflated_pieces() && self.extra.resized.get().is_some();
        if is_budgeted {
            self.choose_pieces(cx);
        }
        self.palettes = find_palettes(cx, self.sheet, self.frame, self.extra.filter)?;
        let sheet = self.sheet;
        for (_, piece) in sheet.frame(self.frame) {
            let (ref axes, shows) = self.piece_axes(piece);
            if !shows && matches!(self.keeping, Keeping::None) {
                continue;
            }
            let (image, format) =
                ((piece.key(), &TileSource::Piece(self.sheet.tiles(piece)?)), piece.format());
            let entry = match is_budgeted {
                true => self.entry(cx, image, format, shows, || sheet.inflating_cost(piece)),
                false => Some(cx.entry(image, format, self.style, self.palettes)),
            };
            if let Some(entry) = entry {
                let template = template(cx, entry, format, axes);
                let [x, y] = piece.offset();
                let [left, top] = sheet.origin.map(i32::from);
                self.add(cx, &template, [x + left, y + top]);
            }
        }
        Some(())
    }

    /// Where a piece goes, and whether it counts as on the screen.
    #[inline(never)]
    fn piece_axes(&self, piece: Piece) -> ([Stretch; 2], bool) {
        let (format, [x, y], [width, height]) = (piece.format(), piece.offset(), piece.used());
        let across = self.axes[0].part(x + i32::from(self.sheet.origin[0]), width, format.width());
        let down = self.axes[1].part(y + i32::from(self.sheet.origin[1]), height, format.height());
        let shows = |start: i32, part: Stretch, screen| start < screen && start + part.length > 0;
        let shows = shows(self.at[0] + across.start, across, WIDTH)
            && shows(self.at[1] + down.start, down, HEIGHT);
        ([across, down], shows)
    }

    #[inline(never)]
    fn choose_pieces(&mut self, cx: &mut DrawContext<'_>) {
        let lack = |frame: u16| {
            let (mut lack, tiles) = (Lack { cost: 0, is_all: true }, &cx.vram.tiles);
            for (_, piece) in self.sheet.frame(frame).filter(|it| self.piece_axes(it.1).1) {
                match tiles.find_unique(piece.key()) {
                    slot if slot != 0 && !tiles.slot(slot).is_reserved => lack.is_all = false,
                    _ => lack.cost += self.sheet.inflating_cost(piece),
                }
            }
            lack
        };
        let is_first = |frame: u16| {
            let before = frame.checked_sub(1).and_then(|it| self.sheet.frame(it).next());
            before.is_none_or(|(_, piece)| piece.following() == 0)
        };
        let cost = lack(self.frame).cost;
        if cost != 0 && self.waits {
            let other = self.stand_in(cost, |it| is_first(it).then(|| lack(it)));
            self.choose(cx, cost, other);
        }
    }

    /// The parts are a grid over the repainted frame.
    #[inline(never)]
    fn resized(&mut self, cx: &mut DrawContext<'_>) -> Option<()> {
        let mut grid = Grid::new();
        grid.divide(self.sheet, &self.axes, self.at, !matches!(self.keeping, Keeping::None));
        // Art of one frame, at one size, has nothing to stand in for it.
        let mut inflating = 0;
        if self.sheet.pieces.len() > 1
            || self.sheet.has_deflated_pieces()
            || self.extra.resized.get().is_some_and(|it| it != self.axes.map(|it| it.art))
        {
            let lack = grid.lack(self.sheet, self.frame, &cx.vram.tiles);
            if lack.cost != 0 {
                inflating = self.choose_grid(cx, &mut grid, lack);
            }
        }
        self.palettes = find_palettes(cx, self.sheet, self.frame, self.extra.filter)?;
        self.cells(cx, &grid, inflating);
        Some(())
    }

    /// Gives the cycles that the frame takes to inflate before any of it can be painted.
    #[inline(never)]
    fn choose_grid(&mut self, cx: &mut DrawContext<'_>, grid: &mut Grid, lack: Lack) -> u32 {
        let (sheet, wanted) = (self.sheet, self.frame);
        let inflating = match lack.is_all && sheet.has_deflated_pieces() {
            true => sheet.frame_inflating_cost(wanted),
            false => 0,
        };
        if !self.waits {
            return inflating;
        }
        let (cost, tiles) = (lack.cost.saturating_add(inflating), &cx.vram.tiles);
        let lack_of = |grid: &Grid, frame: u16, tiles: &TileCache| {
            grid.has_middle(sheet, frame, tiles).then(|| grid.lack(sheet, frame, tiles))
        };
        let other = self.stand_in(cost, |it| lack_of(grid, it, tiles));
        let at_rest = axes(sheet, self.style, self.extra, true);
        if other.is_some() || (0..2).all(|it| at_rest[it].art == self.axes[it].art) {
            self.choose(cx, cost, other);
            return if self.frame == wanted { inflating } else { 0 };
        }
        // A squish has made it too large for its art, which can be stretched for now.
        if cx.vram.budget.affords_change(cost) {
            self.waits = false;
        } else {
            (self.axes, self.keeping) = (at_rest, Keeping::None);
            grid.divide(sheet, &at_rest, self.at, false);
        }
        inflating
    }

    /// The nearby frame that lacks least, if it lacks less than `cost` and has anything at all.
    #[inline(always)]
    fn stand_in(&self, mut cost: u32, lack: impl Fn(u16) -> Option<Lack>) -> Option<u16> {
        let mut best = None;
        for frame in nearby(self.sheet, self.frame) {
            if let Some(lack) = lack(frame).filter(|it| !it.is_all && it.cost < cost) {
                (cost, best) = (lack.cost, Some(frame));
                if cost == 0 {
                    break;
                }
            }
        }
        best
    }

    /// A sprite that was showing another frame changes all at once, or else not yet.
    fn choose(&mut self, cx: &DrawContext<'_>, cost: u32, stand_in: Option<u16>) {
        match stand_in {
            Some(_) if cx.vram.budget.affords_change(cost) => self.waits = false,
            Some(frame) => (self.frame, self.keeping) = (frame, Keeping::None),
            None => {}
        }
    }

    /// An entry for a part, unless it `shows`, is not loaded, and the budget has no room for its `cost`.
    #[inline(always)]
    fn entry(
        &mut self,
        cx: &mut DrawContext<'_>,
        image @ (key, source): (u32, &TileSource),
        format: Format,
        shows: bool,
        cost: impl FnOnce() -> u32,
    ) -> Option<Entry> {
        if shows {
            let entry =
                cx.budgeted_entry(image, format, self.style, self.palettes, self.waits, cost);
            if entry.is_none() {
                self.keeping = Keeping::None;
            }
            return entry;
        }
        let is_reserved = cx.vram.tiles.find_shown(key, source).is_none();
        let entry = cx.entry(image, format, self.style, self.palettes);
        cx.vram.tiles.set_reserved(entry.slot(), is_reserved);
        Some(entry)
    }

    /// `inflating` is what the first cell that is new costs extra.
    #[inline(never)]
    fn cells(&mut self, cx: &mut DrawContext<'_>, grid: &Grid, mut inflating: u32) {
        // The last cell of each column. Neighbours are often alike, in shape or even in art.
        let mut made = [None::<OamTemplate>; MAX_STRIPS];
        let mut above = None::<&Strip>;
        let mut from = grid.first;
        for row in &grid.rows {
            from[0] = grid.first[0];
            let over = above.replace(row).filter(|it| it.has_shape_of(row));
            let (is_repeat, down) =
                over.map_or((false, 0), |it| (it.repeats(row), row.start - it.start));
            let mut left = None::<(&Strip, &OamTemplate)>;
            for (column, made) in grid.columns.iter().zip(&mut made) {
                let mut has_art = is_repeat;
                match (&mut *made, left) {
                    (Some(template), _) if over.is_some() => template.offset[1] += down,
                    (_, Some((strip, template))) if strip.has_shape_of(column) => {
                        let [x, y] = template.offset;
                        let offset = [x + column.start - strip.start, y];
                        (*made, has_art) =
                            (Some(OamTemplate { offset, ..*template }), strip.repeats(column));
                    }
                    _ => (*made, has_art) = (None, false),
                }
                if !has_art {
                    self.cell(cx, [column, row], made, &mut inflating);
                }
                left = made.as_ref().map(|template| (column, template));
                if let Some(template) = &*made {
                    self.add(cx, template, from);
                }
                from[0] += i32::from(column.segment.length);
            }
            from[1] += i32::from(row.segment.length);
        }
    }

    /// Gives a template its cell's art or, if there is none of the cell's shape yet, makes it.
    #[inline(never)]
    fn cell(
        &mut self,
        cx: &mut DrawContext<'_>,
        [column, row]: [&Strip; 2],
        made: &mut Option<OamTemplate>,
        inflating: &mut u32,
    ) {
        let sheet = self.sheet;
        let cell = Cell::new(sheet, self.frame, [column.segment, row.segment]);
        let (format, shows) = (cell.format(), column.is_on_screen && row.is_on_screen);
        let cost = || cell.cost(sheet).saturating_add(core::mem::take(inflating));
        match (self.entry(cx, (cell.key, &cell.source), format, shows, cost), &mut *made) {
            (None, _) => *made = None,
            (Some(entry), Some(alike)) => alike.entry = alike.entry.with_image_of(entry),
            (Some(entry), None) => {
                let across = column.stretch(format.width(), &self.axes[0]);
                let down = row.stretch(format.height(), &self.axes[1]);
                *made = Some(template(cx, entry, format, &[across, down]));
            }
        }
    }

    /// `from` is the corner of the part's art.
    #[inline(always)]
    fn add(&mut self, cx: &mut DrawContext<'_>, template: &OamTemplate, from: [i32; 2]) {
        match &mut self.keeping {
            Keeping::One(only) => return *only = *template,
            Keeping::All(cached) => _ = cached.push(*template),
            Keeping::None => {}
        }
        if self.axes.iter().any(Axis::is_stretched) {
            self.place_stretched(cx, template, from);
        } else {
            self.begun |= cx.oam.place(template, self.at, self.begun);
        }
    }

    /// Also says where the part goes if the whole sprite loses its stretch.
    #[inline(never)]
    fn place_stretched(
        &mut self,
        cx: &mut DrawContext<'_>,
        template: &OamTemplate,
        from: [i32; 2],
    ) {
        if !cx.oam.place_tall(template, self.at, self.begun) {
            return;
        }
        self.begun = true;
        let entry = template.entry;
        let ([across, down], format) = (unstretched(&self.axes), entry.format());
        let (x, y) =
            (across.corner(from[0], format.width()), down.corner(from[1], format.height()));
        let entry = entry.flipped([across.flipped, down.flipped]);
        cx.oam.set_upright(entry, [self.at[0] + x, self.at[1] + y]);
    }
}

#[inline(never)]
fn template(
    cx: &mut DrawContext<'_>,
    entry: Entry,
    format: Format,
    &[across, down]: &[Stretch; 2],
) -> OamTemplate {
    if across.length == across.used && down.length == down.used {
        // A flip moves the transparent end of a piece to its start.
        let start = |it: Stretch| it.start - if it.flipped { it.side - it.used } else { 0 };
        OamTemplate::plain(entry, format, [start(across), start(down)])
    } else {
        cx.oam.matrices().stretch(entry, [across, down])
    }
}
