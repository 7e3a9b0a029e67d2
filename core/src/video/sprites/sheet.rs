//! Reads sprite sheets and their animations from the pack. Their layout is in `docs/formats.md`.

use super::format::Format;
use crate::assets::{Blob, Blobs, Cache, DataId, Pack, SpriteId};
use crate::state::Reader;

/// In a piece's format, marks one whose tiles are not deflated.
pub const PLAIN_PIECE: u8 = 0x80;

/// The name of the record that holds the palettes of every sheet.
pub const PALETTES: &str = "sprite palettes";

/// The palettes that pieces name.
pub fn palettes(pack: &Pack) -> Option<&'static [[u16; 16]]> {
    bytemuck::try_cast_slice(pack.record(const { DataId::named(PALETTES) })?).ok()
}

/// How the pack holds a piece's tiles.
#[derive(Clone, Copy)]
pub enum Tiles {
    Plain(&'static [u32]),
    Deflated(Blob),
}

/// A part of a frame that the hardware shows as one sprite.
#[derive(Clone, Copy)]
pub struct Piece(pub &'static [u32; 3]);

impl Piece {
    /// From the sheet's origin to its top-left corner.
    #[inline(always)]
    pub const fn offset(self) -> [i32; 2] {
        [self.0[0] as i16 as i32, self.0[0] as i32 >> 16]
    }

    #[inline(always)]
    pub const fn format(self) -> Format {
        Format::from_bits(self.0[1] as u8 & !PLAIN_PIECE)
    }

    #[inline(always)]
    pub const fn palette(self) -> u8 {
        (self.0[1] >> 8) as u8
    }

    /// How many more pieces its frame has.
    #[inline(always)]
    pub const fn following(self) -> usize {
        (self.0[1] >> 16) as usize
    }

    /// How much of it, from its top-left corner, holds art.
    pub fn used(self) -> [i32; 2] {
        let [.., width, height] = self.0[2].to_le_bytes().map(i32::from);
        [width.clamp(1, self.format().width()), height.clamp(1, self.format().height())]
    }

    /// Its key in the tile cache: its address, which is a multiple of four.
    #[inline(always)]
    pub fn key(self) -> u32 {
        core::ptr::from_ref(self.0).addr() as u32
    }
}

/// The frames of one sprite.
#[derive(Clone, Copy)]
pub struct Sheet {
    pub id: SpriteId,
    pub pieces: &'static [[u32; 3]],
    blobs: Blobs,
    pub size: [u16; 2],
    pub origin: [i16; 2],
    /// The nine-slice border that resizing keeps, across and down, or 0 to scale.
    pub border: [u8; 2],
}

impl Sheet {
    pub fn open(pack: &Pack, id: SpriteId) -> Option<Self> {
        Self::read(pack.record(id)?, id)
    }

    fn read(record: &'static [u8], id: SpriteId) -> Option<Self> {
        let (blobs, body) = Blobs::split(record)?;
        let mut body = Reader::new(body);
        Timeline::read(&mut body)?;
        let &[width, height, x, y, border, count] = body.slice::<u16>(6).ok()? else { return None };
        (width > 0 && height > 0).then_some(Self {
            id,
            pieces: body.slice(count.into()).ok()?,
            blobs,
            size: [width, height],
            origin: [x as i16, y as i16],
            border: border.to_le_bytes(),
        })
    }

    /// The pieces of the frame that begins with this one, and their numbers.
    pub fn frame(&self, first: u16) -> impl Iterator<Item = (u16, Piece)> + use<> {
        let rest = self.pieces.get(first.into()..).unwrap_or_default();
        let count = rest.first().map_or(0, |it| Piece(it).following() + 1);
        (first..u16::MAX).zip(rest.iter().take(count).map(Piece))
    }

    pub fn tiles(&self, piece: Piece) -> Option<Tiles> {
        let (place, words) = (piece.0[2] & 0xFFFF, piece.format().tiles() * 8);
        if piece.0[1] as u8 & PLAIN_PIECE != 0 {
            return Some(Tiles::Plain(self.blobs.tail(8 * place as usize)?.get(..words)?));
        }
        self.blobs.get(place).filter(|blob| blob.bytes() == 4 * words).map(Tiles::Deflated)
    }

    #[inline(always)]
    pub const fn has_deflated_pieces(&self) -> bool {
        !self.blobs.is_empty()
    }

    /// About how many cycles a piece takes to inflate.
    pub fn inflating_cost(&self, piece: Piece) -> u32 {
        if let Some(Tiles::Deflated(blob)) = self.tiles(piece) { blob.cost() } else { 0 }
    }

    /// The same, for all the pieces of a frame.
    pub fn frame_inflating_cost(&self, first: u16) -> u32 {
        self.frame(first).map(|(_, piece)| self.inflating_cost(piece)).sum()
    }

    /// Where its origin is along an axis, in a frame of another length.
    #[inline(always)]
    pub const fn origin_at(&self, axis: usize, length: i32) -> i32 {
        let (origin, natural) = (self.origin[axis] as i32, self.size[axis] as i32);
        if length == natural { origin } else { origin * length / natural }
    }
}

/// Which frame an animation shows on each tick.
#[derive(Clone, Copy)]
pub struct Timeline {
    sheet: SpriteId,
    /// For each tick, the first piece of the frame that shows.
    pub first_pieces: &'static [u16],
    /// 2³² over the number of ticks, to loop without dividing. 0 if it stops on its last frame.
    pub reciprocal: u32,
}

impl Timeline {
    fn open(pack: &Pack, id: SpriteId) -> Option<Self> {
        Self::read(&mut Reader::new(Blobs::split(pack.record(id)?)?.1))
    }

    fn read(body: &mut Reader<'static>) -> Option<Self> {
        let sheet = body.read().ok()?;
        let &[reciprocal, ticks, words] = body.slice::<u32>(3).ok()? else { return None };
        let first_pieces = bytemuck::cast_slice(body.slice::<u32>(words as usize).ok()?);
        Some(Self { sheet, first_pieces: first_pieces.get(..ticks as usize)?, reciprocal })
    }
}

/// How far into its lap an animation of some `length` is. One that does not loop stays at its end.
#[inline(always)]
pub const fn tick_of_lap(ticks: u32, length: u32, reciprocal: u32) -> u32 {
    // The quotient may be one short.
    let loops = ((ticks as u64 * reciprocal as u64) >> 32) as u32;
    match ticks.wrapping_sub(loops.wrapping_mul(length)) {
        tick if tick < length => tick,
        _ if reciprocal == 0 => length.wrapping_sub(1),
        tick => tick - length,
    }
}

/// The blobs of the sheet that a sprite's record, or an animation's, draws from.
pub fn sheet_blobs(pack: &Pack, record: &'static [u8]) -> Option<Blobs> {
    let timeline = Timeline::read(&mut Reader::new(Blobs::split(record)?.1))?;
    Some(Blobs::split(pack.record(timeline.sheet)?)?.0)
}

/// How many ticks an animation takes, or 0 if the pack lacks it.
pub fn duration(pack: &Pack, id: SpriteId) -> u32 {
    Timeline::open(pack, id).map_or(0, |it| it.first_pieces.len() as u32)
}

/// An animation and its sheet.
#[derive(Clone, Copy)]
pub struct Animation {
    pub timeline: Timeline,
    pub sheet: Sheet,
}

impl Animation {
    /// The most frames that are inflated ahead of need when an animation is first drawn.
    const LOOK_AHEAD: usize = 12;

    pub fn open(pack: &Pack, id: SpriteId) -> Option<Self> {
        let record = pack.record(id)?;
        let timeline = Timeline::read(&mut Reader::new(Blobs::split(record)?.1))?;
        let record = if timeline.sheet == id { record } else { pack.record(timeline.sheet)? };
        Some(Self { timeline, sheet: Sheet::read(record, timeline.sheet)? })
    }

    /// The number of the first piece of the frame at a time. A blank frame has one past them all.
    #[inline(always)]
    pub fn first_piece(&self, ticks: u32) -> u16 {
        let Timeline { first_pieces, reciprocal, .. } = self.timeline;
        let length = first_pieces.len() as u32;
        let tick = tick_of_lap(ticks, length, reciprocal);
        if tick < length { first_pieces[tick as usize] } else { u16::MAX }
    }

    /// Has its first frames inflated in spare time.
    pub fn prefetch(&self, cache: &mut Cache) {
        if !self.sheet.has_deflated_pieces() {
            return;
        }
        let frames = self.timeline.first_pieces.chunk_by(|a, b| a == b).take(Self::LOOK_AHEAD);
        for (_, piece) in frames.flat_map(|ticks| self.sheet.frame(ticks[0])) {
            if let Some(Tiles::Deflated(blob)) = self.sheet.tiles(piece) {
                cache.request(blob);
            }
        }
    }
}
