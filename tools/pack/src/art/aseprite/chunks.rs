//! The structure of an Aseprite file: a header, then frames made of chunks.

use std::collections::HashMap;
use std::io::Read;
use std::rc::Rc;

use destructure_engine::state::{ReadError, Reader};
use flate2::read::ZlibDecoder;

use crate::Diagnostic;
use crate::limits::{self, Meter};

#[derive(Default)]
pub(super) struct Document {
    pub size: [u32; 2],
    /// 4 for RGBA, 2 for grey and alpha, 1 for an index.
    pub bytes_per_pixel: usize,
    pub clear_index: u8,
    pub palette: HashMap<u8, [u8; 4]>,
    pub layers: Vec<Layer>,
    pub frames: Vec<Frame>,
    pub tilesets: HashMap<u32, Tileset>,
    pub tags: Vec<Tag>,
    pub pivot: Option<[i32; 2]>,
    pub slices: Vec<Slice>,
    flags: u32,
    has_new_palette: bool,
    /// The groups around the next layer.
    groups: Vec<usize>,
}

/// With what its groups add already applied.
pub(super) struct Layer {
    pub name: String,
    pub visible: bool,
    pub is_background: bool,
    pub blend: u16,
    pub opacity: u8,
    pub tileset: Option<u32>,
}

pub(super) struct Frame {
    pub milliseconds: u16,
    pub cels: Vec<Cel>,
}

pub(super) struct Cel {
    pub layer: usize,
    pub corner: [i16; 2],
    pub opacity: u8,
    pub z: i16,
    pub content: Content,
    /// The text of its user data, which the cels that are linked to it share.
    pub text: Option<Rc<str>>,
}

pub(crate) struct Slice {
    pub name: String,
    /// Each holds from its frame until the next one's.
    pub keys: Vec<SliceKey>,
}

pub(crate) struct SliceKey {
    pub frame: u32,
    /// Its x, y, width and height. With no area, the slice is hidden.
    pub bounds: [i32; 4],
    /// The middle of its nine patches, counted from the corner of `bounds`.
    pub centre: Option<[i32; 4]>,
}

pub(super) enum Content {
    Pixels {
        size: [u16; 2],
        bytes: Vec<u8>,
    },
    /// That of the same layer in another frame.
    Linked(u16),
    /// `masks` pick a tile's number and its x, y and diagonal flips.
    Tiles {
        size: [u16; 2],
        masks: [u32; 4],
        bytes: Vec<u8>,
    },
}

pub(super) struct Tileset {
    pub tile_size: [u16; 2],
    /// The tiles, one under another.
    pub bytes: Vec<u8>,
}

pub(super) struct Tag {
    pub name: String,
    pub from: u16,
    pub to: u16,
    pub direction: Direction,
    /// 0 is for ever.
    pub repeats: u16,
}

#[derive(Default)]
pub(super) struct Direction {
    pub reversed: bool,
    pub ping_pong: bool,
}

enum Fault {
    Damaged,
    Refused(Diagnostic),
}

impl From<ReadError> for Fault {
    fn from(_: ReadError) -> Self {
        Self::Damaged
    }
}

impl Document {
    /// The cel that holds a cel's pixels and user data: itself, unless it is linked.
    pub fn original<'a>(&'a self, cel: &'a Cel) -> Option<&'a Cel> {
        let Content::Linked(other) = cel.content else { return Some(cel) };
        self.frames.get(usize::from(other))?.cels.iter().find(|it| it.layer == cel.layer)
    }

    pub fn read(bytes: &[u8], most_frames: usize, pixels: &mut Meter) -> Result<Self, Diagnostic> {
        let mut document = Self::default();
        match document.read_file(Reader::new(bytes), most_frames, pixels) {
            Ok(()) => Ok(document),
            Err(Fault::Refused(error)) => Err(error),
            Err(Fault::Damaged) => Err(Diagnostic::new(
                "this Aseprite file is damaged or cut short",
                "save it again, or export it as a PNG",
            )
            .at(format!("frame {}", document.frames.len().max(1)))),
        }
    }

    fn read_file(
        &mut self,
        mut file: Reader<'_>,
        most: usize,
        pixels: &mut Meter,
    ) -> Result<(), Fault> {
        let mut header = Reader::new(file.bytes(128)?);
        header.bytes(6)?;
        let [frames, width, height, depth]: [u16; 4] = header.read()?;
        self.flags = header.read()?;
        header.bytes(10)?;
        self.clear_index = header.read()?;
        (self.size, self.bytes_per_pixel) =
            ([width, height].map(u32::from), usize::from(depth / 8));
        if [frames, width, height].contains(&0) || ![8, 16, 32].contains(&depth) {
            return Err(Fault::Damaged);
        }

        for _ in 0..most.min(frames.into()) {
            let mut frame = sized(&mut file)?;
            let [magic, old_count, milliseconds, _]: [u16; 4] = frame.read()?;
            let count = Some(frame.read::<u32>()?).filter(|&count| count > 0);
            if magic != 0xF1FA {
                return Err(Fault::Damaged);
            }
            self.frames.push(Frame { milliseconds, cels: Vec::new() });
            let mut follows_cel = false;
            for _ in 0..count.unwrap_or(old_count.into()) {
                let mut chunk = sized(&mut frame)?;
                pixels.add(64).map_err(Fault::Refused)?;
                let kind = chunk.read::<u16>()?;
                match kind {
                    0x0004 if !self.has_new_palette => self.read_old_palette(chunk, 255)?,
                    0x0011 if !self.has_new_palette => self.read_old_palette(chunk, 63)?,
                    0x2004 => self.read_layer(chunk)?,
                    0x2005 => self.read_cel(chunk, pixels)?,
                    0x2018 => self.read_tags(chunk)?,
                    0x2019 => self.read_palette(chunk)?,
                    // The picture does not need it, so damage here is no reason to refuse the file.
                    0x2020 if follows_cel => _ = self.read_cel_text(chunk),
                    0x2022 => self.read_slice(chunk)?,
                    0x2023 => self.read_tileset(chunk, pixels)?,
                    _ => {}
                }
                // User data belongs to the last chunk, and a cel's extra chunk is part of the cel.
                follows_cel = kind == 0x2005 || kind == 0x2006 && follows_cel;
            }
        }
        Ok(())
    }

    fn read_layer(&mut self, mut chunk: Reader<'_>) -> Result<(), Fault> {
        const REFERENCE: u16 = 64;
        let [flags, kind, depth, _, _, blend]: [u16; 6] = chunk.read()?;
        let [opacity, ..]: [u8; 4] = chunk.read()?;
        let name = text(&mut chunk)?;
        let tileset = if kind == 2 { Some(chunk.read()?) } else { None };

        // The header says whether layers' opacities mean anything, and whether groups' do.
        let has_opacity = self.flags & if kind == 1 { 2 } else { 1 } != 0;
        let mut opacity = if has_opacity { opacity } else { 255 };
        let mut visible = flags & 1 != 0 && flags & REFERENCE == 0;
        self.groups.truncate(depth.into());
        if let Some(&group) = self.groups.last() {
            visible &= self.layers[group].visible;
            opacity = (u16::from(opacity) * u16::from(self.layers[group].opacity) / 255) as u8;
        }
        self.groups.push(self.layers.len());
        let is_background = flags & 8 != 0;
        self.layers.push(Layer { name, visible, is_background, blend, opacity, tileset });
        Ok(())
    }

    fn read_cel(&mut self, mut chunk: Reader<'_>, pixels: &mut Meter) -> Result<(), Fault> {
        let (layer, corner, opacity) = chunk.read::<(u16, [i16; 2], u8)>()?;
        let (kind, z, _) = chunk.read::<(u16, i16, [u8; 5])>()?;
        let area = |size: [u16; 2]| u64::from(size[0]) * u64::from(size[1]);
        let content = match kind {
            0 => {
                let size = chunk.read()?;
                let bytes = chunk.bytes(area(size) as usize * self.bytes_per_pixel)?.to_vec();
                Content::Pixels { size, bytes }
            }
            1 => Content::Linked(chunk.read()?),
            2 => {
                let size = chunk.read()?;
                let bytes = inflate(chunk.rest(), area(size), self.bytes_per_pixel, pixels)?;
                Content::Pixels { size, bytes }
            }
            3 => {
                let (size, _bits, masks) = chunk.read::<([u16; 2], u16, [u32; 4])>()?;
                chunk.bytes(10)?;
                Content::Tiles { size, masks, bytes: inflate(chunk.rest(), area(size), 4, pixels)? }
            }
            _ => return Err(Fault::Damaged),
        };
        let frame = self.frames.last_mut().ok_or(Fault::Damaged)?;
        frame.cels.push(Cel { layer: layer.into(), corner, opacity, z, content, text: None });
        Ok(())
    }

    fn read_cel_text(&mut self, mut chunk: Reader<'_>) -> Result<(), Fault> {
        let cel = self.frames.last_mut().and_then(|frame| frame.cels.last_mut());
        if chunk.read::<u32>()? & 1 != 0 {
            cel.ok_or(Fault::Damaged)?.text = Some(text(&mut chunk)?.into());
        }
        Ok(())
    }

    fn read_tags(&mut self, mut chunk: Reader<'_>) -> Result<(), Fault> {
        let (count, _) = chunk.read::<(u16, [u8; 8])>()?;
        limits::TAGS.check(self.tags.len() as u64 + u64::from(count)).map_err(Fault::Refused)?;
        for _ in 0..count {
            let ([from, to], way, repeats) = chunk.read::<([u16; 2], u8, u16)>()?;
            chunk.bytes(10)?;
            let direction = Direction { reversed: way & 1 != 0, ping_pong: way & 2 != 0 };
            self.tags.push(Tag { name: text(&mut chunk)?, from, to, direction, repeats });
        }
        Ok(())
    }

    fn read_palette(&mut self, mut chunk: Reader<'_>) -> Result<(), Fault> {
        let [_, first, last, _, _]: [u32; 5] = chunk.read()?;
        self.has_new_palette = true;
        for index in first..=last.min(255) {
            let (flags, colour) = chunk.read::<(u16, [u8; 4])>()?;
            if flags & 1 != 0 {
                text(&mut chunk)?;
            }
            self.palette.insert(index as u8, colour);
        }
        Ok(())
    }

    fn read_old_palette(&mut self, mut chunk: Reader<'_>, white: u16) -> Result<(), Fault> {
        let mut index = 0_u8;
        for _ in 0..chunk.read::<u16>()? {
            let [skip, count]: [u8; 2] = chunk.read()?;
            index = index.wrapping_add(skip);
            // A count of 0 stands for 256.
            for _ in 0..=count.wrapping_sub(1) {
                let [red, green, blue] =
                    chunk.read::<[u8; 3]>()?.map(|it| (u16::from(it) * 255 / white) as u8);
                self.palette.insert(index, [red, green, blue, 255]);
                index = index.wrapping_add(1);
            }
        }
        Ok(())
    }

    fn read_slice(&mut self, mut chunk: Reader<'_>) -> Result<(), Fault> {
        let [count, flags, _]: [u32; 3] = chunk.read()?;
        let mut slice = Slice { name: text(&mut chunk)?, keys: Vec::new() };
        let (has_centre, has_pivot) = (flags & 1 != 0, flags & 2 != 0);
        let mut read_key = || -> Result<_, ReadError> {
            let (frame, bounds) = chunk.read()?;
            let centre = has_centre.then(|| chunk.read()).transpose()?;
            let pivot = has_pivot.then(|| chunk.read::<[i32; 2]>()).transpose()?;
            Ok((SliceKey { frame, bounds, centre }, pivot))
        };
        for index in 0..count {
            let (key, pivot) = match read_key() {
                Ok(read) => read,
                // Of all its keys, the sprite needs only the one that gives the origin.
                Err(error) if index == 0 && has_pivot => return Err(error.into()),
                Err(_) => break,
            };
            if let Some([x, y]) = pivot {
                let [left, top, ..] = key.bounds;
                self.pivot.get_or_insert([left.saturating_add(x), top.saturating_add(y)]);
            }
            slice.keys.push(key);
        }
        slice.keys.sort_by_key(|key| key.frame);
        self.slices.push(slice);
        Ok(())
    }

    fn read_tileset(&mut self, mut chunk: Reader<'_>, pixels: &mut Meter) -> Result<(), Fault> {
        let ([id, flags, count], tile_size) = chunk.read::<([u32; 3], [u16; 2])>()?;
        chunk.bytes(16)?;
        text(&mut chunk)?;
        if flags & 2 == 0 {
            let problem = "a tileset is kept in another file";
            return Err(Fault::Refused(Diagnostic::new(problem, "export the sprite as a PNG")));
        }
        chunk.bytes(if flags & 1 != 0 { 12 } else { 4 })?;
        let area = u64::from(tile_size[0]) * u64::from(tile_size[1]) * u64::from(count);
        let bytes = inflate(chunk.rest(), area, self.bytes_per_pixel, pixels)?;
        self.tilesets.insert(id, Tileset { tile_size, bytes });
        Ok(())
    }
}

/// A part that begins with its own length.
fn sized<'a>(outer: &mut Reader<'a>) -> Result<Reader<'a>, Fault> {
    let length = outer.read::<u32>()?.checked_sub(4).ok_or(Fault::Damaged)?;
    Ok(Reader::new(outer.bytes(length as usize)?))
}

fn text(chunk: &mut Reader<'_>) -> Result<String, Fault> {
    let length: u16 = chunk.read()?;
    Ok(String::from_utf8_lossy(chunk.bytes(length.into())?).into_owned())
}

fn inflate(packed: &[u8], count: u64, each: usize, pixels: &mut Meter) -> Result<Vec<u8>, Fault> {
    limits::IMAGE_PIXELS.check(count).and_then(|()| pixels.add(count)).map_err(Fault::Refused)?;
    let mut bytes = vec![0; count as usize * each];
    ZlibDecoder::new(packed).read_exact(&mut bytes).map_err(|_| Fault::Damaged)?;
    Ok(bytes)
}
