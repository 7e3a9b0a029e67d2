//! From sprites to entries: the part that runs for every sprite of every frame.

use super::Sprites;
use super::art::Art;
use super::entry::{Entry, Format};
use super::list::{List, Stamp};
use super::memo::{Basis, Key, MOST_PARTS};
use super::palettes::Banks;
use super::parts::Parted;
use super::queue::Queue;
use super::sprite::{Sprite, Style};
use super::tiles::Set;
use super::trails::Trails;
use crate::assets::{Cache, Pack};
use crate::math::pixel;
use crate::video::{HEIGHT, WIDTH};

/// A frame that is being drawn. It lives on the stack, which is the console's fast memory.
#[repr(C)]
pub(crate) struct Scene<'a> {
    pub(super) list: List<'a>,
    /// The pixel of the level at the screen's top-left corner.
    pub camera: [i32; 2],
    pub pack: &'a Pack,
    pub(super) sprites: &'a mut Sprites,
    pub(super) cache: &'a mut Cache,
}

impl Scene<'_> {
    /// Draws what is queued, and empties the queue.
    #[inline(never)]
    pub fn draw(&mut self, queue: &mut Queue) {
        let mut batch = queue.take();
        loop {
            #[cfg(target_os = "none")]
            self.draw_remembered(&mut batch);
            let Some(sprite) = batch.next() else { return };
            self.draw_one(sprite);
        }
    }

    #[inline(always)]
    pub(super) const fn on_screen(&self, sprite: &Sprite) -> [i32; 2] {
        [pixel(sprite.at.x) - self.camera[0], pixel(sprite.at.y) - self.camera[1]]
    }

    /// The console's assembly does the same, for as long as it finds memos of one part.
    #[inline(never)]
    fn draw_one(&mut self, sprite: &Sprite) {
        let at @ [x, y] = self.on_screen(sprite);
        if sprite.style.has(Style::EXTRA)
            && let Some([width, height]) = sprite.extra.fill.get()
            && (x >= WIDTH || y >= HEIGHT || x + width <= 0 || y + height <= 0)
        {
            self.sprites.clips.open(sprite.id, self.pack, self.cache);
            return;
        }
        let key = Key::of(sprite, |ticks| {
            let clip = self.sprites.clips.open(sprite.id, self.pack, self.cache);
            clip.map_or(u16::MAX, |clip| clip.first_piece(ticks))
        });
        let Some(place) = self.sprites.memos.find(&key) else {
            let place = self.sprites.memos.vacancy(&key);
            return self.work_out(sprite, &key, place);
        };
        let memos = &self.sprites.memos;
        if let Basis::Parts { start, end, era } = memos.table[place].basis {
            if era != memos.era {
                return self.work_out(sprite, &key, place);
            }
            let mut begun = false;
            for part in &memos.parts[start.into()..end.into()] {
                begun |= self.list.place_part(part, at, begun);
            }
        } else if memos.is_good(place) || self.sprites.renew(place) {
            self.list.place_part(&self.sprites.memos.table[place].stamp, at, false);
        } else {
            self.work_out(sprite, &key, place);
        }
    }

    /// Draws a sprite the long way, and makes a memo of it.
    #[inline(never)]
    fn work_out(&mut self, sprite: &Sprite, key: &Key, place: usize) {
        let memos = &mut self.sprites.memos;
        if memos.parts.len() + MOST_PARTS > memos.parts.capacity() {
            memos.begin_era();
        }
        let (start, era) = (memos.parts.len() as u8, memos.era);
        let (stamp, basis) = match self.take_apart(sprite, None) {
            Parted::One(stamp) => {
                self.place(&stamp, self.on_screen(sprite));
                (stamp, self.basis_of(stamp.entry))
            }
            Parted::Kept => (
                Stamp::BLANK,
                Basis::Parts { start, end: self.sprites.memos.parts.len() as u8, era },
            ),
            Parted::Drawn => return,
        };
        self.sprites.memos.put(place, *key, stamp, basis);
    }

    fn basis_of(&self, entry: Entry) -> Basis {
        let born = self.sprites.tiles.slot(entry.slot()).born;
        match entry.matrix().map_or(Some(0), |it| self.sprites.matrices.surely_own(it)) {
            Some(steps) if entry.mixed() == 0 => Basis::Slot { born, steps },
            _ => Basis::Fleeting,
        }
    }

    pub const fn trails(&mut self) -> &mut Trails {
        &mut self.sprites.trails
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
    pub(super) fn housed(&self, entry: Entry, palette: u8) -> Entry {
        entry.housed(self.sprites.tiles.slot(entry.slot()).tile(), self.sprites.banks.bank(palette))
    }

    /// There are twice as many slots as entries, so this always frees some.
    #[cold]
    fn free_slots(&mut self) {
        let mut drawn = Set::EMPTY;
        self.list.drawn().iter().for_each(|entry| _ = drawn.insert(entry.slot()));
        (0..16).for_each(|_| _ = self.sprites.tiles.evict(&drawn));
        self.sprites.memos.begin_era();
    }

    /// Places an entry at a point of the screen.
    #[inline(always)]
    pub(super) fn place(&mut self, stamp: &Stamp, at: [i32; 2]) {
        self.list.place_part(stamp, at, false);
    }
}

/// A key for art that does not fit one. No piece's key and no block's ends in these two bits.
pub(super) const fn hashed(hash: u32) -> u32 {
    hash.wrapping_mul(0x9E37_79B9).rotate_left(10) & !3 | 1
}
