//! Any sprite, however large, stretched or recoloured, as the entries that show it.

use super::art::Art;
use super::entry::Format;
use super::list::Stamp;
use super::memo::MOST_PARTS;
use super::resize::{Cut, Resized};
use super::scene::{Scene, hashed};
use super::shapes::Area;
use super::sheet::Sheet;
use super::sprite::{Extra, Filter, Sprite, Style};
use super::squish::Stretch;
use crate::assets::AssetId;
use crate::video::{HEIGHT, WIDTH};

/// One axis of a sprite's frame, and where it goes.
#[derive(Clone, Copy)]
struct Axis {
    /// The length of the art, remade or not.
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

    /// How remade art is cut up: not at all if one hardware sprite can hold it.
    fn cuts(self) -> impl Iterator<Item = Cut> + Clone {
        let [first, end] = self.window.map(|it| it as u16);
        let (total, step) = (self.art as u16, if self.art <= 64 { 64 } else { 32 });
        let cut = move |start: u16| Cut { start, length: (end - start).min(step), total };
        (first..end).step_by(step.into()).map(cut)
    }

    /// How many cuts it has, if it is whole.
    const fn parts(self) -> usize {
        if self.art <= 64 { 1 } else { (self.art as usize).div_ceil(32) }
    }

    /// With only the art that lies between two pixels, counted from the sprite's position. What is
    /// clipped is remade and not stretched, as a stretch cannot end on a given pixel.
    fn clipped(self, from: i32, to: i32) -> Self {
        let [from, to] = [from, to].map(|edge| (edge - self.start).clamp(0, self.length));
        let window = if self.flipped { [self.length - to, self.length - from] } else { [from, to] };
        Self { art: self.length, window, ..self }
    }

    const fn is_whole(self) -> bool {
        self.window[0] == 0 && self.window[1] == self.art
    }
}

/// What the parts of one sprite share.
struct Whole {
    axes: [Axis; 2],
    /// Its position on the screen.
    at: [i32; 2],
    style: Style,
    colours: (u8, u8),
    /// Whether it has one part, which is then left to the caller to place.
    single: bool,
    /// Whether its parts go to the memos too, with those that are off the screen.
    kept: bool,
    begun: bool,
}

/// What became of a sprite.
pub(super) enum Parted {
    /// It has one part, which is yet to be placed.
    One(Stamp),
    /// Its parts are drawn, and are the newest of the memos'.
    Kept,
    Drawn,
}

impl Whole {
    fn shows(&self, axis: usize, part: Stretch) -> bool {
        let start = self.at[axis] + part.start;
        self.single || self.kept || start < [WIDTH, HEIGHT][axis] && start + part.length > 0
    }
}

impl Scene<'_> {
    /// Draws only what lies in an area of the screen.
    pub fn draw_clipped(&mut self, sprite: &Sprite, clip: Area) {
        if let Parted::One(stamp) = self.take_apart(sprite, Some(clip)) {
            self.place(&stamp, self.on_screen(sprite));
        }
    }

    #[inline(never)]
    pub(super) fn take_apart(&mut self, sprite: &Sprite, area: Option<Area>) -> Parted {
        let style = sprite.style;
        let Some(clip) = self.sprites.clips.open(sprite.id, self.pack, self.cache) else {
            return Parted::One(Stamp::BLANK);
        };
        let (sheet, frame) = (clip.sheet, clip.first_piece(style.ticks()));
        let Some((_, first)) = sheet.frame(frame).next() else { return Parted::One(Stamp::BLANK) };
        let Some(colours) = self.sprites.packed().get(usize::from(first.palette())) else {
            return Parted::One(Stamp::BLANK);
        };

        let extra = if style.has(Style::EXTRA) { sprite.extra } else { Extra::NONE };
        let mix = match extra.filter {
            Filter::NONE => 0,
            filter => self.sprites.banks.filtered(colours, filter),
        };
        let (mut axes, at) = (axes(&sheet, style, extra), self.on_screen(sprite));
        if let Some(Area { left, top, right, bottom }) = area {
            axes[0] = axes[0].clipped(left - at[0], right - at[0]);
            axes[1] = axes[1].clipped(top - at[1], bottom - at[1]);
        }
        let natural =
            (0..2).all(|it| axes[it].is_whole() && axes[it].art == i32::from(sheet.size[it]));
        let parts = if natural { first.following() + 1 } else { axes[0].parts() * axes[1].parts() };
        let single = parts == 1;
        // Matrices and mixes are one frame's.
        let is_lasting = mix == 0 && area.is_none() && axes.iter().all(|it| it.length == it.art);
        let kept = !single && parts <= MOST_PARTS && is_lasting;
        let colours = (first.palette(), mix);
        let mut whole = Whole { axes, at, style, colours, single, kept, begun: false };
        let stamp = if natural {
            self.pieces(&sheet, frame, &mut whole)
        } else {
            self.remade(&sheet, frame, &mut whole)
        };
        stamp.map_or(if kept { Parted::Kept } else { Parted::Drawn }, Parted::One)
    }

    #[inline(never)]
    fn pieces(&mut self, sheet: &Sheet, frame: u16, whole: &mut Whole) -> Option<Stamp> {
        sheet.frame(frame).find_map(|(number, piece)| {
            let (format, [x, y], [width, height]) = (piece.format(), piece.offset(), piece.used());
            let across = whole.axes[0].part(x + i32::from(sheet.origin[0]), width, format.width());
            let down = whole.axes[1].part(y + i32::from(sheet.origin[1]), height, format.height());
            if !whole.shows(0, across) || !whole.shows(1, down) {
                return None;
            }
            let art = Art::Piece { sheet: sheet.id, number };
            self.part(whole, (piece.key(), &art), format, [across, down])
        })
    }

    #[inline(never)]
    fn remade(&mut self, sheet: &Sheet, frame: u16, whole: &mut Whole) -> Option<Stamp> {
        let [x, y] = whole.axes;
        let part = |axis: Axis, cut: Cut| axis.part(cut.start.into(), cut.length.into(), 0);
        let simplest = |axis: usize, cut: Cut| cut.simplest(sheet.size[axis], sheet.border[axis]);
        for row in y.cuts() {
            let down = part(y, row);
            if !whole.shows(1, down) {
                continue;
            }
            let row = simplest(1, row);
            for column in x.cuts() {
                let across = part(x, column);
                if !whole.shows(0, across) {
                    continue;
                }
                let cuts = [simplest(0, column), row];
                let hash = cuts.iter().fold(sheet.id.key() ^ u32::from(frame), |hash, cut| {
                    hash.rotate_left(13) ^ u32::from(cut.start) << 16 ^ u32::from(cut.total)
                });
                let format = Format::holding(across.used, down.used);
                let parts = [
                    Stretch { side: format.width(), ..across },
                    Stretch { side: format.height(), ..down },
                ];
                let art = Art::Resized(Resized { sheet: sheet.id, frame, cuts });
                if let Some(stamp) = self.part(whole, (hashed(hash), &art), format, parts) {
                    return Some(stamp);
                }
            }
        }
        None
    }

    /// Draws one part or, if it is the only one, returns its stamp.
    fn part(
        &mut self,
        whole: &mut Whole,
        art: (u32, &Art),
        format: Format,
        [across, down]: [Stretch; 2],
    ) -> Option<Stamp> {
        let entry = self.entry(art, format, whole.style, whole.colours);
        let stamp = if across.length == across.used && down.length == down.used {
            // A flip moves the clear end of a piece to its start.
            let start = |it: Stretch| it.start - if it.flipped { it.side - it.used } else { 0 };
            Stamp::plain(entry, format, [start(across), start(down)])
        } else {
            self.sprites.matrices.stretch(entry, [across, down])
        };
        if whole.single {
            return Some(stamp);
        }
        if whole.kept {
            let _ = self.sprites.memos.parts.push(stamp);
        }
        whole.begun |= self.list.place_part(&stamp, whole.at, whole.begun);
        None
    }
}

fn axes(sheet: &Sheet, style: Style, Extra { fill, rest, .. }: Extra) -> [Axis; 2] {
    let natural = sheet.size.map(i32::from);
    let mut art = rest.get().unwrap_or(natural);
    if let Some(fill) = fill.get() {
        // The hardware cannot stretch to double, and without a size at rest it need not come near.
        let limit = |side: i32| if rest.get().is_some() { 2 * side - 1 } else { side + side / 2 };
        if fill[0] > limit(art[0]) || fill[1] > limit(art[1]) {
            art = fill;
        } else if rest.get().is_some() && art[0].max(art[1]) > 64 {
            // Parts that grow need doubled boxes, and a scanline has time for few. Larger art shrinks.
            let bulged =
                |it: usize| if fill[it] > art[it] { (fill[it] + 15) & !15 } else { art[it] };
            art = [bulged(0), bulged(1)];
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
    [axis(0, style.has(Style::MIRRORED)), axis(1, style.has(Style::UPSIDE_DOWN))]
}
