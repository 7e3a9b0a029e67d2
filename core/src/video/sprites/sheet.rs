//! Sprite records, read in place. Their layout is in `docs/formats.md`.

use super::entry::Format;
use crate::assets::{AssetId, Blob, Blobs, Cache, Pack, SpriteId};
use crate::state::Reader;

/// A part of a frame that the hardware shows as one sprite.
#[derive(Clone, Copy)]
pub(super) struct Piece(pub &'static [u32; 3]);

impl Piece {
    /// From the sheet's origin to its top-left corner.
    #[inline(always)]
    pub const fn offset(self) -> [i32; 2] {
        [self.0[0] as i16 as i32, self.0[0] as i32 >> 16]
    }

    #[inline(always)]
    pub const fn format(self) -> Format {
        Format::from_bits(self.0[1] as u8)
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

    /// Tells it from every other piece. It is a multiple of four.
    #[inline(always)]
    pub fn key(self) -> u32 {
        core::ptr::from_ref(self.0).addr() as u32
    }
}

/// The frames of one sprite.
#[derive(Clone, Copy)]
pub(super) struct Sheet {
    pub id: SpriteId,
    pub pieces: &'static [[u32; 3]],
    blobs: Blobs,
    pub size: [u16; 2],
    pub origin: [i16; 2],
    /// What resizing keeps on each side, or 0 to scale.
    pub border: [u8; 2],
}

impl Sheet {
    pub fn open(pack: &Pack, id: SpriteId) -> Option<Self> {
        let (blobs, body) = Blobs::split(pack.record(id)?)?;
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

    pub fn blob(&self, piece: Piece) -> Option<Blob> {
        let blob = self.blobs.get(piece.0[2] & 0xFFFF)?;
        (blob.bytes() == piece.format().tiles() * 32).then_some(blob)
    }
}

#[derive(Clone, Copy)]
struct Timeline {
    sheet: SpriteId,
    /// For each tick, the first piece of the frame that shows.
    firsts: &'static [u16],
    /// Divides by the number of ticks, or is 0 if it holds its last frame.
    reciprocal: u32,
}

impl Timeline {
    fn open(pack: &Pack, id: SpriteId) -> Option<Self> {
        Self::read(&mut Reader::new(Blobs::split(pack.record(id)?)?.1))
    }

    fn read(body: &mut Reader<'static>) -> Option<Self> {
        let sheet = body.read().ok()?;
        let &[reciprocal, ticks] = body.slice::<u32>(2).ok()? else { return None };
        let firsts = body.slice(ticks as usize).ok()?;
        body.bytes(ticks as usize % 2 * 2).ok()?;
        Some(Self { sheet, firsts, reciprocal })
    }
}

/// The blobs of the sheet that a sprite's record, or an animation's, draws from.
pub fn sheet_blobs(pack: &Pack, record: &'static [u8]) -> Option<Blobs> {
    let timeline = Timeline::read(&mut Reader::new(Blobs::split(record)?.1))?;
    Some(Blobs::split(pack.record(timeline.sheet)?)?.0)
}

/// How many ticks an animation takes, or 0 if the pack lacks it.
pub(super) fn duration(pack: &Pack, id: SpriteId) -> u32 {
    Timeline::open(pack, id).map_or(0, |it| it.firsts.len() as u32)
}

/// An animation and its sheet.
#[derive(Clone, Copy)]
pub(super) struct Clip {
    timeline: Timeline,
    pub sheet: Sheet,
}

impl Clip {
    /// The most frames that are inflated ahead of need when an animation is first drawn.
    const LOOK_AHEAD: usize = 12;

    fn open(pack: &Pack, id: SpriteId) -> Option<Self> {
        let timeline = Timeline::open(pack, id)?;
        Some(Self { timeline, sheet: Sheet::open(pack, timeline.sheet)? })
    }

    /// The number of the first piece of the frame at a time. A blank frame has one past them all.
    #[inline(always)]
    pub fn first_piece(&self, ticks: u32) -> u16 {
        let Timeline { firsts, reciprocal, .. } = self.timeline;
        let length = firsts.len() as u32;
        // The quotient may be one short.
        let laps = ((ticks as u64 * reciprocal as u64) >> 32) as u32;
        let mut tick = ticks.wrapping_sub(laps.wrapping_mul(length));
        if tick >= length {
            tick = if reciprocal == 0 { length.wrapping_sub(1) } else { tick - length };
        }
        if tick < length { firsts[tick as usize] } else { u16::MAX }
    }

    fn request(&self, cache: &mut Cache) {
        let frames = self.timeline.firsts.chunk_by(|a, b| a == b).take(Self::LOOK_AHEAD);
        for (_, piece) in frames.flat_map(|ticks| self.sheet.frame(ticks[0])) {
            if let Some(blob) = self.sheet.blob(piece) {
                cache.request(blob);
            }
        }
    }
}

pub(super) const PLACES: usize = 128;

/// A clip's key, and its timeline as the console's assembly reads it.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Clock {
    key: u32,
    firsts: usize,
    length: usize,
    reciprocal: u32,
}

impl Clock {
    const NONE: Self = Self { key: 0, firsts: 0, length: 0, reciprocal: 0 };

    fn of(Timeline { firsts, reciprocal, .. }: Timeline) -> Self {
        Self {
            key: 0,
            firsts: firsts.as_ptr().expose_provenance(),
            length: firsts.len(),
            reciprocal,
        }
    }
}

/// The animations that have been drawn lately, as a search of the pack takes too long.
pub(super) struct Clips {
    /// Open addressing, and never full. A key of 0 is an empty place.
    pub clocks: [Clock; PLACES],
    /// `None` for an id that the pack lacks.
    clips: [Option<Clip>; PLACES],
    count: usize,
}

impl Clips {
    pub const fn new() -> Self {
        Self { clocks: [Clock::NONE; PLACES], clips: [None; PLACES], count: 0 }
    }

    pub fn clear(&mut self) {
        self.clocks = [Clock::NONE; PLACES];
        self.count = 0;
    }

    /// Where an id is, or else where it would go.
    #[inline(always)]
    fn place(&self, id: SpriteId) -> Result<usize, usize> {
        let mut place = id.key() as usize % PLACES;
        loop {
            match self.clocks[place].key {
                0 => return Err(place),
                key if key == id.key() => return Ok(place),
                _ => place = (place + 1) % PLACES,
            }
        }
    }

    #[inline]
    pub fn open(&mut self, id: SpriteId, pack: &Pack, cache: &mut Cache) -> Option<&Clip> {
        let place = self.place(id).unwrap_or_else(|_| self.add(id, pack, cache));
        self.clips[place].as_ref()
    }

    #[cold]
    #[inline(never)]
    fn add(&mut self, id: SpriteId, pack: &Pack, cache: &mut Cache) -> usize {
        if self.count == PLACES * 3 / 4 {
            self.clear();
        }
        let (Ok(place) | Err(place)) = self.place(id);
        let clip = Clip::open(pack, id).inspect(|clip| clip.request(cache));
        let clock = clip.map_or(Clock::NONE, |clip| Clock::of(clip.timeline));
        (self.clocks[place], self.clips[place]) = (Clock { key: id.key(), ..clock }, clip);
        self.count += 1;
        place
    }
}
