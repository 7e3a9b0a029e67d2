//! A small picture that a game draws on in `tick`, and keeps in its state.

use core::fmt;

use destructure_macros::kernel;

use super::line::Line;
use super::pixel_rect::PixelRect;
use super::raster::{BLOCK, BLOCKS, Bitmap, Hashes, SurfacePainter, SurfaceView};
use super::sheet::{Animation, Tiles, palettes};
use super::sprite::{Sprite, SpriteStyle};
use crate::assets::Pack;
use crate::math::{Rect, Vec2, pixel};
use crate::state::State;
use crate::video::Colour;

/// The longest side of a frame that can be drawn on a surface. No such frame is deflated.
const MAX_FRAME: u16 = 32;

/// A picture of `COLUMNS` by `ROWS` tiles of 8×8 pixels, up to 32 by 20, for a minimap or a graph.
///
/// A pixel holds an index: 0 is clear, and 1 to 15 are the surface's colours. Only an index's low four
/// bits count. Places are in its own pixels, and what falls outside it is cut off. It takes 32 bytes
/// of state for each tile, so change a large one in place: it may not fit the console's stack.
///
/// ```
/// # use destructure_engine::{prelude::*, video::Surface};
/// const WALL: u8 = 1;
/// let mut map = Surface::<8, 4>::new([Colour::WHITE]);
/// map.outline(Rect::px(0, 0, 64, 32), WALL);
/// assert_eq!([map.pixel(Vec2::px(0, 9)), map.pixel(Vec2::px(1, 9))], [WALL, 0]);
/// # fn draw(map: &Surface<8, 4>, canvas: &mut Canvas) {
/// canvas.ui(FontId::named("text")).surface(Vec2::px(172, 4), &map);
/// # }
/// ```
#[derive(Clone, State)]
pub struct Surface<const COLUMNS: usize, const ROWS: usize> {
    /// The first is never shown.
    colours: [u16; 16],
    /// A bit for each index that has been given a colour.
    coloured: u16,
    hashes: Hashes,
    tiles: [[[u32; 8]; COLUMNS]; ROWS],
}

/// Why a sprite was not drawn on a [`Surface`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SurfaceError {
    /// The pack has no such sprite.
    Missing,
    /// Its frames are over 32 pixels wide or high.
    TooLarge,
    /// It is resized, turned, recoloured or translucent.
    HasEffect,
}

impl<const COLUMNS: usize, const ROWS: usize> Surface<COLUMNS, ROWS> {
    /// Its width and height.
    pub const SIZE: Vec2 = Vec2::px(8 * COLUMNS as i32, 8 * ROWS as i32);

    /// A clear one, with up to 15 colours. The first has index 1.
    #[inline(always)]
    pub const fn new<const COUNT: usize>(colours: [Colour; COUNT]) -> Self {
        const {
            assert!(COUNT <= 15, "a surface has up to 15 colours");
            assert!(
                COLUMNS <= BLOCK[0] * BLOCKS[0] && ROWS <= BLOCK[1] * BLOCKS[1],
                "a surface's size is in tiles of 8 pixels, and is at most 32 by 20"
            );
        }
        let (mut bank, mut index) = ([0; 16], 0);
        while index < COUNT {
            bank[index + 1] = colours[index].to_bits();
            index += 1;
        }
        let coloured = ((1 << COUNT) - 1) << 1;
        Self { colours: bank, coloured, hashes: [[0; _]; _], tiles: [[[0; 8]; COLUMNS]; ROWS] }
    }

    /// Gives an index another colour, wherever it is used. That uploads no pixels.
    pub const fn set_colour(&mut self, index: u8, colour: Colour) {
        let index = index as usize % 16;
        if index != 0 {
            self.colours[index] = colour.to_bits();
            self.coloured |= 1 << index;
        }
    }

    /// The index of a pixel, or 0 outside the surface.
    pub fn pixel(&self, at: Vec2) -> u8 {
        let (x, y) = (pixel(at.x) as usize, pixel(at.y) as usize);
        let tile = self.tiles.get(y / 8).and_then(|row| row.get(x / 8));
        tile.map_or(0, |tile| (tile[y % 8] >> (4 * (x % 8))) as u8 & 15)
    }

    /// Makes every pixel clear.
    pub fn clear(&mut self) {
        self.tiles.as_flattened_mut().as_flattened_mut().fill(0);
        self.hashes.as_flattened_mut().fill(0);
    }

    /// Sets one pixel.
    pub fn set_pixel(&mut self, at: Vec2, index: u8) {
        self.painter().set_pixel([pixel(at.x), pixel(at.y)], index);
    }

    /// Draws a line of one pixel, both ends included. It has the pixels of `Canvas::line`.
    pub fn line(&mut self, from: Vec2, to: Vec2, index: u8) {
        let [from, to] = [from, to].map(|end| [pixel(end.x), pixel(end.y)]);
        self.painter().line(&Line::new(from, to), index);
    }

    /// Fills a rectangle. An index of 0 rubs it out.
    pub fn fill(&mut self, rect: Rect, index: u8) {
        self.painter().fill(PixelRect::of(rect, [0, 0]), index);
    }

    /// Draws a line of one pixel round the inside of a rectangle.
    pub fn outline(&mut self, rect: Rect, index: u8) {
        self.painter().outline(PixelRect::of(rect, [0, 0]), index);
    }

    /// Draws a tile or any other pattern, given as rows of indices, from its top-left corner.
    /// Where it has 0, the surface stays as it is.
    pub fn pattern<const WIDTH: usize>(&mut self, at: Vec2, rows: &[[u8; WIDTH]]) {
        let mut painter = self.painter();
        for (y, row) in (pixel(at.y)..).zip(rows) {
            painter.row(pixel(at.x), y, row);
        }
    }

    /// Draws the present frame of a sprite of up to 32×32 pixels, placed and mirrored as it says.
    /// Each of its colours becomes the nearest of the surface's.
    pub fn sprite(&mut self, assets: &Pack, sprite: Sprite) -> Result<(), SurfaceError> {
        let (colours, coloured) = (self.colours, self.coloured);
        paint_sprite(self.painter(), assets, &sprite, (&colours, coloured))
    }

    #[inline(always)]
    fn painter(&mut self) -> SurfacePainter<'_> {
        let tiles = self.tiles.as_flattened_mut();
        SurfacePainter { tiles, columns: COLUMNS, rows: ROWS, hashes: &mut self.hashes }
    }

    #[inline(always)]
    pub(crate) const fn view(&self) -> SurfaceView<'_> {
        let (tiles, size) = (self.tiles.as_flattened(), [COLUMNS, ROWS]);
        SurfaceView { tiles, size, hashes: &self.hashes, colours: &self.colours }
    }
}

/// It reads only the frame's pixels, so neither trimming nor shared palettes can change the state.
fn paint_sprite(
    mut painter: SurfacePainter<'_>,
    pack: &Pack,
    &Sprite { id, style, at, .. }: &Sprite,
    (colours, coloured): (&[u16; 16], u16),
) -> Result<(), SurfaceError> {
    let animation = Animation::open(pack, id).ok_or(SurfaceError::Missing)?;
    let sheet = &animation.sheet;
    if sheet.size.iter().any(|&side| side > MAX_FRAME) {
        return Err(SurfaceError::TooLarge);
    }
    if style.has(SpriteStyle::EXTRA | SpriteStyle::TRANSLUCENT) {
        return Err(SurfaceError::HasEffect);
    }
    let Some((_, piece)) = sheet.frame(animation.first_piece(style.ticks())).next() else {
        return Ok(());
    };
    let own = palettes(pack).and_then(|all| all.get(usize::from(piece.palette())));
    let (Some(Tiles::Plain(words)), Some(own)) = (sheet.tiles(piece), own) else {
        return Err(SurfaceError::TooLarge);
    };
    let mut indices = [0; 16];
    find_nearest(own, colours, coloured, &mut indices);

    let ([left, top], [width, height]) = (piece.offset(), piece.used());
    let (columns, mut buffer) = (piece.format().width() as usize / 8, [0; MAX_FRAME as usize]);
    let row = buffer.get_mut(..width as usize).ok_or(SurfaceError::TooLarge)?;
    let is_mirrored = style.has(SpriteStyle::MIRRORED);
    let left = pixel(at.x) + if is_mirrored { -left - width } else { left };
    for y in 0..height {
        unpack(&words[Bitmap::row(columns, y as usize)..], &indices, is_mirrored, row);
        let down = if style.has(SpriteStyle::UPSIDE_DOWN) { -1 - top - y } else { top + y };
        painter.row(left, pixel(at.y) + down, row);
    }
    Ok(())
}

/// Reads a row of tiles' pixels, from its first word, through a table of `indices`.
#[kernel(paint)]
fn unpack(words: &[u32], indices: &[u8; 16], is_mirrored: bool, row: &mut [u8]) {
    let (mut x, mut word) = (0, 0);
    while x < row.len() {
        if x % 8 == 0 && x < words.len() {
            word = words[x];
        }
        let to = if is_mirrored { row.len() - 1 - x } else { x };
        if to < row.len() {
            row[to] = indices[word as usize % 16];
        }
        (x, word) = (x + 1, word >> 4);
    }
}

/// For each colour of `own`, the index of the `coloured` one of `colours` that looks most like it.
#[kernel(paint)]
fn find_nearest(own: &[u16; 16], colours: &[u16; 16], coloured: u16, indices: &mut [u8; 16]) {
    let mut from = 1;
    while from < 16 {
        let (colour, mut least, mut to) = (own[from] as i32, i32::MAX, 1);
        while to < 16 && coloured >> to != 0 && least != 0 {
            let other = colours[to] as i32;
            let red = (colour & 31) - (other & 31);
            let green = (colour >> 5 & 31) - (other >> 5 & 31);
            let blue = (colour >> 10 & 31) - (other >> 10 & 31);
            let distance = 3 * red * red + 4 * green * green + 2 * blue * blue;
            if distance < least && coloured >> to & 1 != 0 {
                (least, indices[from]) = (distance, to as u8);
            }
            to += 1;
        }
        from += 1;
    }
}

impl<const COLUMNS: usize, const ROWS: usize> fmt::Debug for Surface<COLUMNS, ROWS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Surface({}x{} pixels)", 8 * COLUMNS, 8 * ROWS)
    }
}

impl fmt::Display for SurfaceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Missing => "the pack has no such sprite",
            Self::TooLarge => "a surface takes sprites of up to 32x32 pixels",
            Self::HasEffect => "a sprite on a surface can only be placed and mirrored",
        })
    }
}

impl core::error::Error for SurfaceError {}
