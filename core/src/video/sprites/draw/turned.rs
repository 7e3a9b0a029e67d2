//! Draws the sprites that are rotated or scaled.
//!
//! One whose art fits a single hardware sprite is cached, and needs only its matrix and its place
//! worked out. Art that would turn out of its box is painted again, in the middle of a square.

use core::hint::black_box;

use destructure_macros::kernel_or_rom;

use super::animations::AnimationCache;
use super::context::DrawContext;
use super::grid::Cell;
use super::joints::{Part, Parts, cut, join};
use super::parts::{find_palettes, may_wait};
use super::queue::Batch;
use super::templates::{CachedSprite, Key, PROBES, TemplateCache, Validity};
use super::transform::{Arm, Fill, ONE, Scaling, Sines, Transform, Zoom, centred};
use crate::memory::overlay::Overlay;
use crate::video::sprites::oam::{Entry, OamTemplate};
use crate::video::sprites::raster::{Segment, TileSource};
use crate::video::sprites::sheet::Sheet;
use crate::video::sprites::sprite::{Sprite, SpriteStyle};
use crate::video::{HEIGHT, WIDTH};

/// So many in a row pay for loading the kernel.
const KERNEL_RUN: usize = 6;

pub type DrawTurned =
    fn(&mut DrawContext<'_>, &mut Batch<'_>, &mut TemplateCache, &mut AnimationCache) -> bool;

/// Draws at least one of the turned sprites at the start of a batch. False if the first is too large
/// to turn, and so is to be drawn upright.
pub fn draw(
    cx: &mut DrawContext<'_>,
    batch: &mut Batch<'_>,
    templates: &mut TemplateCache,
    animations: &mut AnimationCache,
) -> bool {
    let Some(first) = batch.peek(0) else { return true };
    if batch.peek(KERNEL_RUN - 1).is_some_and(Sprite::is_turned) {
        Overlay::Turn.load();
        draw_cached::<true>(cx, batch, templates, animations);
    } else {
        draw_cached::<false>(cx, batch, templates, animations);
    }
    if batch.peek(0).is_some_and(|it| core::ptr::eq(it, first)) {
        if let Err(TooLarge) = draw_new(cx, first, templates, animations) {
            cx.oam.count_degraded();
            return false;
        }
        batch.advance(1);
    }
    true
}

/// Draws the sprites of a batch, as far as the first that is not turned or needs code in ROM.
#[kernel_or_rom(turn)]
fn draw_cached<const KERNEL: bool>(
    cx: &mut DrawContext<'_>,
    batch: &mut Batch<'_>,
    templates: &mut TemplateCache,
    animations: &AnimationCache,
) {
    'runs: while let Some(sprite) = batch.peek(0)
        && sprite.is_turned()
    {
        let frame = match sprite.style.ticks() {
            0 => 0,
            ticks => match animations.get(sprite.id) {
                Some(animation) => animation.first_piece(ticks),
                None => return,
            },
        };
        let key = Key::turned(sprite, frame);
        // Opaque, or the loop would be unrolled.
        let (first, mut probe) = (key.first_row(), black_box(0));
        while probe < PROBES {
            let row = &mut templates.table[first + probe % PROBES];
            probe += 1;
            if row.key.is(&key)
                && let Validity::Turned { zoom, extents, generation, ref fill } = row.validity
            {
                let Some(scaling) = Scaling::new(sprite, fill) else {
                    batch.advance(1);
                    continue 'runs;
                };
                if scaling.zoom.0 != zoom.0 {
                    continue;
                }
                if refresh(cx, row, generation)
                    && place_run::<KERNEL>(cx, batch, &Image::new(scaling, &row.template, extents))
                {
                    continue 'runs;
                }
                return;
            }
        }
        return;
    }
}

/// Places the next sprite, and those after it that differ only in their place and their angle. False
/// if it stops at one that needs code in ROM.
#[kernel_or_rom(turn)]
fn place_run<const KERNEL: bool>(
    cx: &mut DrawContext<'_>,
    batch: &mut Batch<'_>,
    image: &Image,
) -> bool {
    let (run, mut placed, mut any_shows) = (batch.run(), 0, false);
    while placed < run.len() && cx.oam.has_room() {
        // Opaque, or all of it would be copied to the stack first.
        let image = black_box(image);
        if let Some((template, [x, y])) = image.aim(cx, run[placed].sprite()) {
            if template.wraps(y) {
                break;
            }
            cx.oam.push(template.entry, &template, [x, y]);
            any_shows = true;
        }
        placed += 1;
    }
    if any_shows {
        cx.oam.note(image.template.entry);
    }
    batch.advance(placed);
    placed == run.len()
}

/// Gives a cached image its present tile and bank. False if it must be made anew.
#[inline(always)]
fn refresh(cx: &DrawContext<'_>, row: &mut CachedSprite, generation: u32) -> bool {
    if cx.vram.versions.is_current(row.version) {
        return true;
    }
    let entry = row.template.entry;
    let slot = cx.vram.tiles.slot(entry.slot());
    let lasts = slot.generation == generation && entry.dynamic_palette() == 0;
    if lasts {
        (row.template.entry, row.version) =
            (cx.vram.resolve(entry, slot.palette), cx.vram.versions.vram);
    }
    lasts
}

/// The only image of a sprite, ready to be shown at any angle.
struct Image {
    scaling: Scaling,
    /// To its middle.
    arm: Arm,
    template: OamTemplate,
}

impl Image {
    /// The offset of `plain` is that of its middle from the pivot, in half texels.
    #[inline(always)]
    const fn new(scaling: Scaling, plain: &OamTemplate, extents: [u8; 2]) -> Self {
        let size = [plain.width, plain.height];
        let template = centred(plain.entry, size, 0, scaling.spills(extents, size));
        Self { arm: scaling.arm(plain.offset), template, scaling }
    }

    /// A sprite's template and where to place it, unless that is off the screen.
    #[inline(always)]
    fn aim(&self, cx: &mut DrawContext<'_>, sprite: &Sprite) -> Option<(OamTemplate, [i32; 2])> {
        let (sines, [x, y]) = (Sines::of(sprite.turn), cx.on_screen(sprite.at));
        let [across, down] = self.scaling.middle(&self.arm, sines);
        let middle = [x + across, y + down];
        if !self.template.shows(middle) {
            return None;
        }
        let matrix = cx.oam.matrices().share(self.scaling.matrix(sines));
        Some((
            OamTemplate { entry: self.template.entry.with_matrix(matrix), ..self.template },
            middle,
        ))
    }
}

#[inline(always)]
const fn shows([x, y]: [i32; 2], [across, down]: [i32; 2]) -> bool {
    x - across < WIDTH && y - down < HEIGHT && x + across > 0 && y + down > 0
}

/// It would have too many parts.
struct TooLarge;

#[inline(never)]
fn draw_new(
    cx: &mut DrawContext<'_>,
    sprite: &Sprite,
    templates: &mut TemplateCache,
    animations: &mut AnimationCache,
) -> Result<(), TooLarge> {
    let Some(animation) = animations.open(sprite.id, cx.pack, cx.cache) else { return Ok(()) };
    let frame = animation.first_piece(sprite.style.ticks());
    let Some(mut turner) = Turner::new(cx, sprite, &animation.sheet, frame) else { return Ok(()) };
    if turner.draw_whole(cx, templates).is_none() { turner.draw_parts(cx) } else { Ok(()) }
}

/// What the parts of one sprite share.
struct Turner<'a> {
    sprite: &'a Sprite,
    sheet: &'a Sheet,
    /// The first piece of the frame that is shown, and how many it has.
    frame: u16,
    pieces: usize,
    /// The size of the art, resized or not.
    art: [i32; 2],
    /// The point of the art that it turns about, in half texels.
    pivot: [i32; 2],
    fill: Fill,
    scaling: Scaling,
    palettes: (u8, u8),
    /// Whether its frame has been paid for out of the budget, or needs no inflating.
    is_inflated: bool,
}

impl<'a> Turner<'a> {
    /// `None` if nothing of it can show.
    #[inline(always)]
    fn new(
        cx: &mut DrawContext<'_>,
        sprite: &'a Sprite,
        sheet: &'a Sheet,
        frame: u16,
    ) -> Option<Self> {
        let pieces = sheet.frame(frame).next()?.1.following() + 1;
        let (natural, resized) = (sheet.size.map(i32::from), sprite.extra.resized.get());
        let mut art = resized.unwrap_or(natural);
        let (pivot, fill) = match sprite.extra.fill.get() {
            Some(size) => {
                if (0..2).any(|it| size[it] > sprite.extra.longest_stretch(art[it])) {
                    art = size;
                }
                (art, Fill::new(art, size))
            }
            None => ([0, 1].map(|it| 2 * sheet.origin_at(it, art[it])), Fill::NONE),
        };
        let scaling = Scaling::new(sprite, &fill)?;

        // What is far off the screen must not be counted as painted.
        let furthest = |axis: usize| (pivot[axis] - art[axis]).abs() + art[axis];
        let reach = (((furthest(0) + furthest(1)) * scaling.most) >> 9) + 2;
        let ([x, y], [width, height]) = (cx.on_screen(sprite.at), scaling.filled);
        if !shows([x + width / 2, y + height / 2], [reach; 2]) {
            return None;
        }
        let palettes = find_palettes(cx, sheet, frame, sprite.extra.filter)?;
        let is_inflated = !sheet.has_deflated_pieces();
        Some(Self {
            sprite,
            sheet,
            frame,
            pieces,
            art,
            pivot,
            fill,
            scaling,
            palettes,
            is_inflated,
        })
    }

    fn is_resized(&self) -> bool {
        self.art != self.sheet.size.map(i32::from)
    }

    /// Draws it as one hardware sprite, and caches that. `None` if it needs several.
    #[inline(never)]
    fn draw_whole(
        &mut self,
        cx: &mut DrawContext<'_>,
        templates: &mut TemplateCache,
    ) -> Option<()> {
        let (zoom, (_, piece)) = (self.scaling.zoom, self.sheet.frame(self.frame).next()?);
        let is_square = piece.format().width() == piece.format().height();
        let holds = zoom == Zoom::UPRIGHT || zoom == Zoom(0) && is_square;
        let is_packed = self.pieces == 1 && holds && !self.is_resized();
        let side = self.art[0].max(self.art[1]) << if zoom == Zoom::UPRIGHT { 0 } else { zoom.0 };
        let part = match side {
            _ if is_packed => Part::of_piece(self.sheet, piece),
            ..=64 => Part::in_square([0; 2], self.art, side),
            _ => return None,
        };
        let waits = self.sprite.extra.resized.get().is_some();
        let Some(entry) = self.entry(cx, &part, is_packed.then_some(0), waits) else {
            return Some(());
        };

        let image = OamTemplate::plain(entry, part.format, part.halves_from(self.pivot));
        let (generation, extents) = (cx.vram.tiles.slot(entry.slot()).generation, part.extents());
        let validity = Validity::Turned { zoom, extents, generation, fill: self.fill };
        let key = Key::turned(self.sprite, self.frame);
        let row = templates.row_for_turned(&key, zoom, &cx.vram.versions);
        templates.insert(row, key, image, validity, &cx.vram.versions);

        match Image::new(self.scaling, &image, extents).aim(cx, self.sprite) {
            Some((template, [_, y])) if template.wraps(y) && zoom != Zoom::UPRIGHT => return None,
            Some((template, at)) => _ = cx.oam.place_tall(&template, at, false),
            None => {}
        }
        Some(())
    }

    #[inline(never)]
    fn draw_parts(&mut self, cx: &mut DrawContext<'_>) -> Result<(), TooLarge> {
        let mut parts = Parts::new();
        // Four doubled boxes of 64 pixels would fill a scanline.
        let is_packed = self.scaling.zoom == Zoom::UPRIGHT
            && !self.is_resized()
            && (self.scaling.most <= ONE || self.pieces < 4);
        let mut pieces = self.sheet.frame(self.frame).map(|it| Part::of_piece(self.sheet, it.1));
        match is_packed {
            true => pieces.try_for_each(|part| parts.push(part).ok()),
            false => cut(self.art, &self.scaling, &mut parts),
        }
        .ok_or(TooLarge)?;

        let matrices = cx.oam.matrices();
        let matrix = matrices.share(self.scaling.matrix(Sines::of(self.sprite.turn)));
        let Some(transform) = Transform::new(matrices.get(matrix), self.scaling.filled) else {
            return Ok(());
        };
        join(&mut parts, self.pivot, &transform);

        let [x, y] = cx.on_screen(self.sprite.at);
        let (mut begun, mut can_stand) = (false, true);
        let waits = !is_packed || self.sprite.extra.resized.get().is_some();
        for (index, part) in parts.iter().enumerate() {
            let middle = [x + part.middle[0], y + part.middle[1]];
            let reach = [0, 1].map(|axis| transform.reach(axis, part.extents()));
            let spills = (0..2).any(|axis| 2 * reach[axis] > i32::from(part.size()[axis]));
            let upright = self.upright(part, [x, y]);
            if !shows(middle, reach) {
                can_stand &= !OamTemplate::plain(Entry::ZERO, part.format, upright).shows([0; 2]);
            } else if let Some(entry) = self.entry(cx, part, is_packed.then_some(index), waits)
                && cx.oam.place_tall(&centred(entry, part.size(), matrix, spills), middle, begun)
            {
                cx.oam.set_upright(entry.flipped(self.flips()), upright);
                begun = true;
            }
        }
        if begun && !can_stand {
            cx.oam.forbid_upright();
        }
        Ok(())
    }

    fn flips(&self) -> [bool; 2] {
        let (style, [across, down]) = (self.sprite.style, self.sprite.turn.scales());
        [
            style.has(SpriteStyle::MIRRORED) != (across < 0),
            style.has(SpriteStyle::UPSIDE_DOWN) != (down < 0),
        ]
    }

    /// The corner of a part with no matrix, if the sprite is at a pixel of the screen.
    fn upright(&self, part: &Part, at: [i32; 2]) -> [i32; 2] {
        let (halves, size, flips) = (part.halves_from(self.pivot), part.size(), self.flips());
        [0, 1].map(|axis| {
            let middle = if flips[axis] { -halves[axis] } else { halves[axis] };
            at[axis] + ((self.scaling.filled[axis] + middle - i32::from(size[axis])) >> 1)
        })
    }

    /// An entry for a part: one of the frame's pieces, or else painted. `None` if it has to wait.
    #[inline(never)]
    fn entry(
        &mut self,
        cx: &mut DrawContext<'_>,
        part: &Part,
        piece: Option<usize>,
        waits: bool,
    ) -> Option<Entry> {
        let (sheet, style, format) = (self.sheet, self.sprite.style, part.format);
        let waits = waits && may_wait(style);
        if let Some(index) = piece {
            let (_, piece) = sheet.frame(self.frame).nth(index)?;
            let image = (piece.key(), &TileSource::Piece(sheet.tiles(piece)?));
            return match waits && sheet.has_deflated_pieces() {
                true => cx.budgeted_entry(image, format, style, self.palettes, true, || {
                    sheet.inflating_cost(piece)
                }),
                false => Some(cx.entry(image, format, style, self.palettes)),
            };
        }
        let segments = [0, 1].map(|axis| {
            let (start, length) = (part.start[axis] as u16, part.length[axis].into());
            let segment = Segment { start, length, total: self.art[axis] as u16 };
            segment.canonical(sheet.size[axis], sheet.border[axis])
        });
        let cell = Cell::with_margin(sheet, self.frame, segments, part.margin);
        cx.budgeted_entry((cell.key, &cell.source), format, style, self.palettes, waits, || {
            let is_inflated = core::mem::replace(&mut self.is_inflated, true);
            let inflating = if is_inflated { 0 } else { sheet.frame_inflating_cost(self.frame) };
            cell.cost_in(format, sheet).saturating_add(inflating)
        })
    }
}
