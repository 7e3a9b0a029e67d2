//! Keeps one hardware layer's map in step with the camera.

use super::area::Area;
use super::cost;
use super::paint::{PaintContext, Painter, patched};
use super::record::{LayerRecord, PictureRecord, Plane, WIDE_WINDOW, WINDOW};
use super::tile_pool::TilePool;
use crate::assets::Cache;
use crate::level::Patch;
use crate::video::effects::{LayerSet, Waves};

/// A layer that streams tiles starts afresh when it keeps fewer cells than this: it then needs a
/// few long uploads, and not hundreds of short ones.
const WORTH_KEEPING: u32 = 400;

/// What of a layer is in video memory, and what has been requested for it.
#[repr(C)]
pub struct Layer {
    /// The cells that its map shows.
    painted: Area,
    /// The chunks that were last requested.
    requested: Area,
    /// The pixels to the left of the screen that are painted too, and the columns that are in all.
    margin: i32,
    columns: i32,
    pub record: LayerRecord,
    /// Its header's offset as the pack has it. The one in `record` has the game's added.
    drawn_offset: [i32; 2],
    pool: TilePool,
}

impl Layer {
    pub const fn new(record: LayerRecord) -> Self {
        Self {
            painted: Area::EMPTY,
            requested: Area::EMPTY,
            margin: 0,
            columns: WINDOW[0],
            record,
            drawn_offset: record.header.offset,
            pool: TilePool::new(),
        }
    }

    /// The cells to paint, when this pixel of it is at the screen's corner.
    #[inline(always)]
    pub const fn window(&self, [x, y]: [i32; 2]) -> Area {
        Area::new((x - self.margin) >> 3, y >> 3, self.columns, WINDOW[1])
    }

    /// Has all of its map's columns painted from now on, if it can, so that lines can be shifted.
    pub const fn widen(&mut self) {
        if self.record.header.can_widen() {
            (self.margin, self.columns) = (Waves::MAX_SIZE as i32, WIDE_WINDOW);
        }
    }

    /// The cells that its map shows.
    pub const fn painted(&self) -> &Area {
        &self.painted
    }

    #[inline(always)]
    pub fn is_in(&self, set: &LayerSet) -> bool {
        let header = &self.record.header;
        let kind = match header.priority {
            0 => LayerSet::FOREGROUND,
            1 => LayerSet::LEVEL,
            _ => LayerSet::BACKGROUND,
        };
        set.has(kind) || header.name != 0 && set.names.contains(&header.name)
    }

    /// Moves it from where it was drawn by the offsets of all the sets that it is in.
    pub fn set_offset(&mut self, offsets: &[(LayerSet, [i32; 2])]) {
        let mut moved = [0_i32; 2];
        for (_, [x, y]) in offsets.iter().filter(|(set, _)| self.is_in(set)) {
            moved = [moved[0].wrapping_sub(*x), moved[1].wrapping_sub(*y)];
        }
        let header = &mut self.record.header;
        header.offset = [0, 1].map(|axis| {
            let within = moved[axis].checked_rem_euclid(header.period[axis].into());
            self.drawn_offset[axis].wrapping_add(within.unwrap_or(moved[axis]))
        });
    }

    /// Whether its map shows just these cells.
    #[inline(always)]
    pub fn shows(&self, window: &Area) -> bool {
        let Area { left, top, bottom, .. } = self.painted;
        left == window.left && top == window.top && bottom == window.bottom
    }

    /// The rows of `window` that can be shown with `budget`, which is reduced by what they take.
    pub fn affordable(&self, window: &Area, budget: &mut u32) -> Area {
        let kept = self.painted.within(window);
        let row_cycles = cost::cell_cycles(&self.record.header) * WINDOW[0] as u32;
        let mut bottom = if kept.is_empty() { window.top } else { kept.bottom };
        while bottom < window.bottom && *budget > 0 {
            *budget = budget.saturating_sub(row_cycles);
            bottom += 1;
        }
        Area { bottom, ..*window }
    }

    /// Paints the cells of `window` that are not in its map yet.
    #[inline(always)]
    pub fn show(&mut self, index: usize, window: &Area, cx: &mut PaintContext<'_>) {
        let (mut painter, painted) = self.painter(index, cx);
        let mut kept = painted.within(window);
        if painter.layer.header.streams() {
            if kept.cells() < WORTH_KEEPING.min(painted.cells() / 2 + 1) {
                kept = Area::EMPTY;
                painter.pool.clear();
            } else {
                painted.around(&kept, |left_behind| painter.release(left_behind));
            }
        }
        window.around(&kept, |new| painter.paint(new));
        *painted = if painter.failed { Area::EMPTY } else { *window };
    }

    /// Paints again the cells under a patch that has come or gone.
    pub fn repaint(&mut self, index: usize, patch: &Patch, cx: &mut PaintContext<'_>) {
        let (mut painter, painted) = self.painter(index, cx);
        let area = patched(&painter.layer.header, patch).within(painted);
        if area.is_empty() || !painter.layer.header.is_fixed() {
            return;
        }
        if painter.layer.header.streams() {
            painter.release(&area);
        }
        painter.paint(&area);
        if painter.failed {
            *painted = Area::EMPTY;
        }
    }

    #[inline(always)]
    fn painter<'a>(
        &'a mut self,
        index: usize,
        cx: &'a mut PaintContext<'_>,
    ) -> (Painter<'a>, &'a mut Area) {
        let header = &self.record.header;
        let stamped = index == cx.picture.header.stamp_layer as usize;
        let painter = Painter {
            picture: cx.picture,
            layer: &self.record,
            index,
            patches: if header.erasable || stamped { cx.patches } else { &[] },
            pool: &mut self.pool,
            slots: cx.slots,
            frame: cx.frame,
            cache: cx.cache,
            failed: false,
        };
        (painter, &mut self.painted)
    }

    /// Requests the chunks of `cells` that have not been requested; with `renew`, all of them.
    /// `changed` is the part of the level that has patches.
    #[inline(always)]
    pub fn look_ahead(
        &mut self,
        picture: &PictureRecord,
        cells: &Area,
        changed: &Area,
        renew: bool,
        cache: &mut Cache,
    ) {
        let (chunks, old) = (cells.chunks(), &self.requested);
        if renew
            || chunks.left != old.left
            || chunks.top != old.top
            || chunks.right != old.right
            || chunks.bottom != old.bottom
        {
            let known = if renew { Area::EMPTY } else { *old };
            self.request(picture, &chunks, &known, changed, cache);
            self.requested = chunks;
        }
    }

    #[inline(never)]
    fn request(
        &self,
        picture: &PictureRecord,
        chunks: &Area,
        known: &Area,
        changed: &Area,
        cache: &mut Cache,
    ) {
        let layer = &self.record;
        let mut request =
            |blob| picture.blobs.get(blob).into_iter().for_each(|it| cache.request(it));
        let [x, y] = layer.header.origin.map(|origin| origin >> 3);
        let erased =
            Area::new(changed.left - x, changed.top - y, changed.width(), changed.height());
        let erased = if changed.is_empty() { Area::EMPTY } else { erased.grown(1).chunks() };
        for row in chunks.top..chunks.bottom {
            for column in chunks.left..chunks.right {
                if !known.contains(column, row) {
                    cost::needs(layer, column, row, &mut request);
                    if layer.header.erasable && erased.contains(column, row) {
                        request(layer.chunk(Plane::Erased, column, row));
                    }
                }
            }
        }
    }
}
