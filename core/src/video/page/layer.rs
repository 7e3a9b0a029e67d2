//! Decides when a page is painted and when it is uploaded, and keeps its map and its palette.

use core::fmt::Display;

use super::painter::{Icons, Painter};
use super::panel::MAX_ART;
use super::style::{PageStyle, Panel};
use super::text::PageText;
use crate::assets::{Cache, Reserved, SpriteId};
use crate::video::frame::{Frame, Shape, Upload};
use crate::video::layers::record::SLOT_HALFWORDS;
use crate::video::layers::room::Room;
use crate::video::screen_size::{HEIGHT, WIDTH};
use crate::video::sprites::{Animation, DrawContext, Font, LastPack};
use crate::video::typeset::Typesetter;

/// The cycles that a frame may spend on painting, by an estimate, so that every platform agrees.
const PAINTING_CYCLES: i32 = 120_000;
const MAP_CYCLES: i32 = 20_000;
/// What uploads may take of a vblank's 83,776 cycles, beside OAM, the palettes and the sound.
const UPLOAD_CYCLES: usize = 66_000;
/// After waiting for so many frames, a page is uploaded even if that makes the frame late.
const PATIENCE: u8 = 16;
/// The rows of the map that can be on the screen.
const MAP_ROWS: usize = HEIGHT as usize / 8 + 1;

/// How far a page has got.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Progress {
    Painting,
    /// It is whole, and waits for a vblank with room for it.
    Painted,
    Uploaded,
}

#[repr(C)]
pub struct Page {
    /// This frame's palette bank, if the level leaves room for a page.
    bank: Option<u8>,
    is_drawn: bool,
    /// Whether this frame does not follow the last one, as after a rewind, and so is to be whole.
    jumped: bool,
    progress: Progress,
    /// Whether video memory has some other page than the one that is being painted.
    is_new: bool,
    /// For how many frames the upload has been held back.
    held: u8,
    next_tick: u32,
    /// The pixel of the screen at its corner.
    at: [i32; 2],
    /// How many bytes of the text show.
    end: usize,
    pack: LastPack,
    /// What is being painted, and where: a blank tile, and then the page's.
    work: Option<(PageStyle, Reserved)>,
    shown: Option<Shown>,
    text: PageText,
    painter: Painter,
}

/// The page that is in video memory.
struct Shown {
    at: [i32; 2],
    tiles: [usize; 2],
    /// The cell of the screen and the bank that its map was made for.
    mapped: Option<([i32; 2], u8)>,
    colours: [u16; 16],
    icons: Icons,
}

impl Page {
    pub const fn new() -> Self {
        Self {
            bank: None,
            is_drawn: false,
            jumped: false,
            progress: Progress::Uploaded,
            is_new: false,
            held: 0,
            next_tick: 1,
            at: [0; 2],
            end: 0,
            pack: LastPack::NONE,
            work: None,
            shown: None,
            text: PageText::new(),
            painter: Painter::new(),
        }
    }

    #[inline]
    pub fn begin_frame(&mut self, bank: Option<usize>, tick: u32) {
        (self.bank, self.is_drawn) = (bank.map(|bank| bank as u8), false);
        self.jumped = core::mem::replace(&mut self.next_tick, tick.wrapping_add(1)) != tick;
    }

    /// Asks for a page with so many bytes of its text showing. Says whether that is what shows,
    /// or gives `None` if this frame has no layer for it.
    ///
    /// A page that has been begun is finished first, or text that kept changing would never show.
    pub fn draw(
        &mut self,
        cx: &mut DrawContext<'_>,
        (style, font): (&PageStyle, &Font),
        at: [i32; 2],
        (text, end): (&dyn Display, usize),
    ) -> Option<bool> {
        self.bank.filter(|_| !self.is_drawn)?;
        let is_restyled = self.work.as_ref().is_none_or(|it| it.0 != *style);
        if is_restyled && !fits(style, cx) {
            return None;
        }
        let (mut budget, mut is_wanted) = (PAINTING_CYCLES, false);
        let is_stale = self.pack.replace(cx.pack);
        if self.progress == Progress::Uploaded || self.jumped || is_stale {
            let is_same = !self.text.replace(text) && !is_stale;
            let end = end.min(self.text.as_str().len());
            if !is_same || end < self.end || is_restyled {
                let cost = self.begin(cx, style, font)?;
                // A dialogue with nothing typed has just spent its tick on breaking its lines.
                budget = if end == 0 { 0 } else { budget - cost };
            } else if end > self.end {
                self.progress = Progress::Painting;
            }
            (self.end, is_wanted) = (end, true);
        }
        if self.progress == Progress::Painting && (self.jumped || !cx.cache.is_hidden()) {
            self.paint(cx, if self.jumped { i32::MAX } else { budget })?;
        }
        self.is_drawn = true;
        // One of another size that is still being finished stays in its own place.
        if is_wanted || self.work.as_ref().is_some_and(|it| it.0.size == style.size) {
            self.at = at;
        }
        if let Some(shown) = self.shown.as_mut().filter(|_| !self.is_new) {
            shown.at = self.at;
        }
        Some(is_wanted && self.progress != Progress::Painting)
    }

    /// One of the icons of the page that this frame shows, and the pixel of the screen at its origin.
    #[inline]
    pub fn icon(&self, index: usize) -> Option<(SpriteId, [i32; 2])> {
        let (icons, [left, top]) = match &self.shown {
            _ if self.progress == Progress::Painted => (&self.painter.icons, self.at),
            Some(shown) => (&shown.icons, shown.at),
            None => return None,
        };
        icons.get(index).map(|&(id, [x, y])| (id, [left + i32::from(x), top + i32::from(y)]))
    }

    /// The palette bank of the page that this frame shows.
    pub fn shown_bank(&self) -> Option<u8> {
        self.shown.as_ref().and(self.bank)
    }

    #[inline(never)]
    fn begin(&mut self, cx: &mut DrawContext<'_>, style: &PageStyle, font: &Font) -> Option<i32> {
        self.stop(cx.cache);
        let [columns, rows] = style.tiles();
        let memory = cx.cache.reserve((1 + columns * rows) * SLOT_HALFWORDS)?;
        cx.cache.staging_mut()[memory.source() as usize..][..SLOT_HALFWORDS].fill(0);
        (self.work, self.progress, self.is_new) =
            (Some((*style, memory)), Progress::Painting, true);
        Some(self.painter.begin(cx, style, font))
    }

    fn stop(&mut self, cache: &mut Cache) {
        (self.progress, self.held) = (Progress::Uploaded, 0);
        if let Some((_, memory)) = self.work.take() {
            cache.release(memory);
        }
    }

    #[inline(never)]
    fn paint(&mut self, cx: &mut DrawContext<'_>, budget: i32) -> Option<()> {
        let (style, memory) = self.work.as_ref()?;
        let (font, [columns, rows]) = (&Font::open(cx.pack, style.font)?, style.tiles());
        let setter = Typesetter { font, markup: style.ink.map(|_| cx.pack) };
        let tiles = cx.cache.staging_mut().get_mut(memory.source() as usize + SLOT_HALFWORDS..)?;
        let tiles = tiles.get_mut(..columns * rows * SLOT_HALFWORDS)?;
        let words = bytemuck::try_cast_slice_mut(tiles).ok()?;
        let left = self.painter.paint(words, style, setter, (self.text.as_str(), self.end), budget);
        // The frame that shows a new page may have to make its map too.
        if left.is_some_and(|left| !self.is_new || left >= MAP_CYCLES) {
            self.progress = Progress::Painted;
        }
        Some(())
    }

    /// Adds the page's uploads and its palette, after all the others. If there is a page to show,
    /// it returns the scroll of its layer.
    #[inline]
    pub fn finish(&mut self, frame: &mut Frame, cache: &mut Cache) -> Option<[u16; 2]> {
        let Some(bank) = self.bank.filter(|_| self.is_drawn) else {
            self.shown = None;
            self.stop(cache);
            return None;
        };
        // The level sets all the banks at once.
        let mut needs_colours = frame.palettes.changed >> bank & 1 != 0;
        if self.progress == Progress::Painted {
            needs_colours |= self.upload(frame, cache).is_some();
        }
        let shown = self.shown.as_mut()?;
        let [x, y] = shown.at;
        if shown.mapped != Some(([x >> 3, y >> 3], bank)) {
            shown.upload_map([x >> 3, y >> 3], bank, frame, cache)?;
            needs_colours = true;
        }
        if needs_colours {
            frame.palettes.banks[usize::from(bank) % 16] = shown.colours;
            frame.palettes.changed |= 1 << bank;
        }
        Some([(8 - (x & 7)) as u16, (8 - (y & 7)) as u16])
    }

    /// Uploads what has been painted, unless the vblank is too full.
    #[inline(never)]
    fn upload(&mut self, frame: &mut Frame, cache: &Cache) -> Option<()> {
        let ((style, memory), changed) = (self.work.as_ref()?, &self.painter.changed);
        let start = if self.is_new { 0 } else { SLOT_HALFWORDS + 2 * changed.start };
        let length = (SLOT_HALFWORDS + 2 * changed.end).saturating_sub(start);
        let cycles = |halfwords: usize| 200 + 4 * halfwords;
        let others: usize = frame.uploads.iter().map(|it| cycles(it.length.into())).sum();
        let is_busy = others + cycles(length) + cycles(32 * MAP_ROWS) > UPLOAD_CYCLES;
        if is_busy && !self.jumped && (self.held < PATIENCE || cache.is_hidden()) {
            self.held = self.held.saturating_add(1);
            return None;
        }
        let (source, target) =
            (memory.source() + start as u32, Room::PAGE_SLOT * SLOT_HALFWORDS + start);
        if length > 0 {
            push_run(frame, source, target, length)?;
        }
        let (at, tiles, icons) = (self.at, style.tiles(), self.painter.icons.clone());
        let mapped = self.shown.as_ref().filter(|it| it.tiles == tiles).and_then(|it| it.mapped);
        self.shown = Some(Shown { at, tiles, mapped, colours: self.painter.colours.bank, icons });
        (self.progress, self.is_new, self.held) = (Progress::Uploaded, false, 0);
        self.painter.changed = 0..0;
        Some(())
    }
}

impl Shown {
    /// Maps only the cells that are on the screen, so that a page that slides off it cannot wrap
    /// round. The map starts a cell above the screen and a cell to its left.
    #[inline(never)]
    fn upload_map(
        &mut self,
        cell: [i32; 2],
        bank: u8,
        frame: &mut Frame,
        cache: &mut Cache,
    ) -> Option<()> {
        let (source, map) = cache.scratch(32 * MAP_ROWS)?;
        let blank = Room::PAGE_TILE | u16::from(bank) << 12;
        map.fill(blank);
        let ([left, top], [columns, rows]) =
            (cell.map(|it| it + 1), self.tiles.map(|it| it as i32));
        let across = left.clamp(0, 32) as usize..(left + columns).clamp(0, 32) as usize;
        for y in top.max(0)..(top + rows).min(MAP_ROWS as i32) {
            let mut tile = i32::from(blank) + 1 + (across.start as i32 - left) * rows + y - top;
            for entry in &mut map[32 * y as usize..][across.clone()] {
                (*entry, tile) = (tile as u16, tile + rows);
            }
        }
        push_run(frame, source, Room::PAGE_MAP, 32 * MAP_ROWS)?;
        self.mapped = Some((cell, bank));
        Some(())
    }
}

/// Whether a page and its panel's art are small enough to be painted.
#[inline(never)]
fn fits(style: &PageStyle, cx: &DrawContext<'_>) -> bool {
    let art = if let Panel::Art(id) = style.panel { Animation::open(cx.pack, id) } else { None };
    (1..=WIDTH).contains(&style.size[0])
        && (1..=HEIGHT).contains(&style.size[1])
        && art.is_none_or(|it| it.sheet.size.iter().all(|&side| usize::from(side) <= MAX_ART))
}

fn push_run(frame: &mut Frame, source: u32, target: usize, length: usize) -> Option<()> {
    let (target, length) = (target as u16, length as u16);
    frame.uploads.push(Upload { source: source as u16, target, length, shape: Shape::Run }).ok()
}
