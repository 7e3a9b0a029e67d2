//! From sprites to entries: the part that runs for every sprite of every frame.

use destructure_macros::kernel;

use super::Sprites;
use super::art::Art;
use super::entry::{Entry, Format};
use super::list::{List, Stamp};
use super::palettes::Banks;
use super::sheet::Piece;
use super::sprite::{Extra, Sprite, Style};
use super::tiles::Set;
use crate::assets::{AssetId, Cache, Pack};
use crate::math::pixel;
use crate::video::{HEIGHT, WIDTH};

const MEMOS: usize = 16;

/// How a sprite of one piece was last drawn. The next that looks the same needs only placing.
#[derive(Clone, Copy)]
pub(super) struct Memo {
    /// 0 if it holds nothing.
    key: u32,
    style: Style,
    extra: Extra,
    stamp: Stamp,
}

/// A sprite that the kernel leaves to slower code.
struct Snag {
    index: u8,
    memo: u8,
    /// Whether its memo is right, and only room in the list is lacking.
    is_known: bool,
}

/// A frame that is being drawn. It lives on the stack, which is the console's fast memory.
#[repr(C)]
pub(crate) struct Scene<'a> {
    /// The pixel of the level at the screen's top-left corner.
    pub camera: [i32; 2],
    pub pack: &'a Pack,
    pub(super) sprites: &'a mut Sprites,
    pub(super) cache: &'a mut Cache,
    pub(super) list: List<'a>,
    memos: [Memo; MEMOS],
}

impl<'a> Scene<'a> {
    #[inline(always)]
    pub(super) fn new(
        sprites: &'a mut Sprites,
        list: List<'a>,
        cache: &'a mut Cache,
        pack: &'a Pack,
        camera: [i32; 2],
    ) -> Self {
        let stamp =
            Stamp { entry: Entry { place: 0, look: 0 }, reach: [0; 2], span: [0; 2], cost: 0 };
        let memos = [Memo { key: 0, style: Style(0), extra: Extra::NONE, stamp }; MEMOS];
        Self { camera, pack, sprites, cache, list, memos }
    }

    #[inline(never)]
    pub fn draw(&mut self, mut sprites: &[Sprite]) {
        while let Some(Snag { index, memo, is_known }) = self.draw_known(sprites) {
            let (sprite, memo) = (&sprites[usize::from(index)], usize::from(memo));
            if is_known || self.work_out(sprite, memo) {
                let [x, y] = self.on_screen(sprite);
                self.list.place(&self.memos[memo].stamp, x, y);
            }
            sprites = &sprites[usize::from(index) + 1..];
        }
    }

    #[inline(always)]
    pub(super) const fn on_screen(&self, sprite: &Sprite) -> [i32; 2] {
        [pixel(sprite.at.x) - self.camera[0], pixel(sprite.at.y) - self.camera[1]]
    }

    /// Draws up to 256 sprites, as far as the first that needs code in ROM.
    #[kernel]
    fn draw_known(&mut self, sprites: &[Sprite]) -> Option<Snag> {
        let mut index = u8::MAX;
        for sprite in sprites {
            index = index.wrapping_add(1);
            let (key, style) = (sprite.id.key(), sprite.style);
            let [x, y] = self.on_screen(sprite);
            let mut hash = key ^ style.0 ^ style.ticks();
            let mut same = true;
            if style.has(Style::EXTRA) {
                let Extra { fill, rest, filter } = sprite.extra;
                if let Some([width, height]) = fill.get()
                    && (x >= WIDTH || y >= HEIGHT || x + width <= 0 || y + height <= 0)
                {
                    continue;
                }
                hash ^= fill.0 ^ fill.0 >> 16 << 2;
                let last = &self.memos[hash as usize % MEMOS].extra;
                same = last.fill.0 == fill.0 && last.rest.0 == rest.0 && last.filter.0 == filter.0;
            }
            let memo = hash as usize % MEMOS;
            if !(same && self.memos[memo].key == key && self.memos[memo].style.0 == style.0) {
                let known = !style.has(Style::EXTRA) && self.recall(sprite, memo);
                if !known {
                    return Some(Snag { index, memo: memo as u8, is_known: false });
                }
            }
            let stamp = &self.memos[memo].stamp;
            if stamp.shows_at(x, y) {
                if self.list.first == 0 {
                    return Some(Snag { index, memo: memo as u8, is_known: true });
                }
                self.list.push(stamp, x, y);
            }
        }
        None
    }

    /// Fills in a memo for a plain sprite of one piece that has been drawn before.
    #[kernel]
    fn recall(&mut self, sprite: &Sprite, memo: usize) -> bool {
        let Sprite { id, style, .. } = *sprite;
        let Some(clip) = self.sprites.clips.known(id) else { return false };
        let first = clip.first_piece(style.ticks()) as usize;
        if first >= clip.sheet.pieces.len() {
            return false;
        }
        let piece = Piece(&clip.sheet.pieces[first]);
        let slot = self.sprites.tiles.find_unique(piece.key());
        if slot == 0 || piece.following() > 0 {
            return false;
        }
        let (format, [mut x, mut y]) = (piece.format(), piece.offset());
        if style.has(Style::MIRRORED) {
            x = -x - format.width();
        }
        if style.has(Style::UPSIDE_DOWN) {
            y = -y - format.height();
        }
        let entry = self.housed(Entry::new(format, style, slot, 0), piece.palette());
        let memo = &mut self.memos[memo % MEMOS];
        (memo.key, memo.style) = (id.key(), style);
        memo.stamp = Stamp::plain(entry, format, [x, y]);
        true
    }

    /// Fills in a memo for any sprite of one piece. Any other it draws, and returns false.
    #[inline(never)]
    fn work_out(&mut self, sprite: &Sprite, memo: usize) -> bool {
        let Some(stamp) = self.take_apart(sprite, None) else { return false };
        let (key, style, extra) = (sprite.id.key(), sprite.style, sprite.extra);
        self.memos[memo] = Memo { key, style, extra, stamp };
        true
    }

    /// An entry for some art, with no position.
    pub(super) fn entry(
        &mut self,
        (key, art): (u32, &Art),
        format: Format,
        style: Style,
        (palette, mix): (u8, u8),
    ) -> Entry {
        let slot = self.sprites.tiles.find(key, art).unwrap_or_else(|| {
            if self.sprites.tiles.is_full() {
                self.free_slots();
            }
            self.sprites.tiles.insert(key, art, format, palette)
        });
        self.housed(Entry::new(format, style, slot, mix), Banks::number(palette, mix))
    }

    /// The entry with its tiles and its bank, or else marked as waiting for them.
    #[inline(always)]
    pub(super) fn housed(&mut self, entry: Entry, palette: u8) -> Entry {
        self.list.announce(entry);
        match (self.sprites.tiles.slot(entry.slot()).tile(), self.sprites.banks.bank(palette)) {
            (Some(tile), Some(bank)) => entry.loaded(tile, bank),
            _ => Entry { place: entry.place | Entry::PENDING, ..entry },
        }
    }

    /// There are twice as many slots as entries, so this always frees some.
    #[cold]
    fn free_slots(&mut self) {
        let mut drawn = Set::EMPTY;
        self.list.drawn().iter().for_each(|entry| _ = drawn.insert(entry.slot()));
        (0..16).for_each(|_| _ = self.sprites.tiles.evict(&drawn));
        self.memos.iter_mut().for_each(|memo| memo.key = 0);
    }

    /// Places an entry at a point of the screen. False if it is not drawn.
    #[inline(never)]
    pub(super) fn place(&mut self, stamp: &Stamp, [x, y]: [i32; 2]) -> bool {
        self.list.place(stamp, x, y)
    }
}

/// A key for art that does not fit one. No piece's key and no block's ends in these two bits.
pub(super) const fn hashed(hash: u32) -> u32 {
    hash.wrapping_mul(0x9E37_79B9).rotate_left(10) & !3 | 1
}
