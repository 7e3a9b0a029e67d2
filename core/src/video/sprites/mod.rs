//! Sprites, from a game's calls to the object attribute memory.
//!
//! A [`Canvas`] queues sprites and hands them in batches to a `Scene`, which writes their entries
//! straight into the frame. Tiles and colours are seen to at the end, once it is known what fits.

mod animator;
#[cfg(target_os = "none")]
mod arm;
mod art;
mod entry;
mod finish;
mod font;
mod lines;
mod list;
mod memo;
mod palettes;
mod parts;
mod queue;
mod resize;
mod scanlines;
mod scene;
mod shapes;
pub(super) mod sheet;
mod sprite;
mod squish;
mod tiles;
mod trails;

use core::fmt;

pub use animator::Animator;
pub use entry::Format;
pub(crate) use font::Font;
pub(crate) use lines::{Align, Hand, LINE_BYTES};
pub use palettes::PACKED as MAX_PALETTES;
pub(crate) use queue::{BATCH, Queue, Queued};
pub(crate) use scene::Scene;
pub(crate) use shapes::{Area, Rings};
pub(crate) use sprite::Style;
pub use sprite::{Depth, Importance, Sprite};
pub(crate) use trails::{Trail, Trails};

use self::entry::Entry;
use self::list::List;
use self::palettes::{Banks, Colours};
use super::frame::{Frame, OAM_ENTRIES};
use super::{Canvas, View};
use crate::assets::{Cache, DataId, Pack};
use crate::math::pixel;

/// The name of the record that holds the palettes of every sheet.
pub const PALETTES: &str = "sprite palettes";

/// How many sprites a frame left out, by what the hardware had run out of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dropped {
    /// Its 128 entries.
    pub entries: u16,
    /// Time on a scanline.
    pub scanlines: u16,
    /// Its 1,024 tiles.
    pub tiles: u16,
    /// Its 16 palettes.
    pub palettes: u16,
}

/// What the sprites' share of video memory holds. It is no part of the state.
#[repr(C)]
pub(crate) struct Sprites {
    memos: memo::Memos,
    /// The address and the length of the pack that all this is about.
    pack: (usize, usize),
    packed: Option<&'static [Colours]>,
    clips: sheet::Clips,
    trails: Trails,
    tiles: tiles::Tiles,
    banks: Banks,
    layouts: lines::Layouts,
    matrices: squish::Matrices,
    spare: [Entry; OAM_ENTRIES],
    /// How many entries, from the first, the hardware has as hidden.
    hidden: usize,
    dropped: Dropped,
}

impl Sprites {
    pub const fn new() -> Self {
        Self {
            memos: memo::Memos::new(),
            pack: (0, 0),
            packed: None,
            clips: sheet::Clips::new(),
            trails: Trails::new(),
            tiles: tiles::Tiles::new(),
            banks: Banks::new(),
            layouts: lines::Layouts::new(),
            matrices: squish::Matrices::new(),
            spare: [Entry { place: 0, look: 0 }; OAM_ENTRIES],
            hidden: 0,
            dropped: Dropped::NONE,
        }
    }

    /// Fills in the frame's entries, and adds the uploads and the palettes that they need.
    #[inline(never)]
    pub fn draw(
        &mut self,
        frame: &mut Frame,
        cache: &mut Cache,
        view: &View<'_>,
        draw: impl FnOnce(&mut Canvas<'_>),
    ) {
        /// Apart, so that the game's share of the small stack is free again when art is loaded.
        #[inline(never)]
        fn call(draw: impl FnOnce(&mut Canvas<'_>), canvas: &mut Canvas<'_>) {
            draw(canvas);
        }

        self.begin(view.pack);
        let corner = view.camera.view().min;
        let camera = [pixel(corner.x), pixel(corner.y)];
        let list = List::new(Entry::view(&mut frame.oam.entries));
        let mut canvas =
            Canvas::new(Scene { list, camera, pack: view.pack, sprites: self, cache }, view.tick);
        call(draw, &mut canvas);
        let scene = canvas.scene();
        scene.finish(&mut frame.palettes, &mut frame.uploads);

        let first = scene.list.first;
        let unhidden = core::mem::replace(&mut self.hidden, first).min(first);
        Entry::view(&mut frame.oam.entries)[unhidden..first].fill(Entry::HIDDEN);
        frame.oam.changed = self.matrices.write(&mut frame.oam.entries).min(unhidden)..OAM_ENTRIES;
    }

    pub const fn dropped(&self) -> Dropped {
        self.dropped
    }

    /// Tiles that are neither free nor hold art.
    pub fn leaked_tiles(&self) -> usize {
        self.tiles.leaked()
    }

    #[inline(always)]
    fn begin(&mut self, pack: &Pack) {
        let identity = (pack.bytes().as_ptr().addr(), pack.bytes().len());
        if core::mem::replace(&mut self.pack, identity) != identity {
            self.take_up(pack);
        }
        self.memos.begin_frame();
        self.banks.begin_frame();
        self.layouts.begin_frame();
        self.matrices.clear();
        self.dropped = Dropped::NONE;
    }

    #[cold]
    #[inline(never)]
    fn take_up(&mut self, pack: &Pack) {
        let record = pack.record(const { DataId::named(PALETTES) });
        self.packed = record.and_then(|bytes| bytemuck::try_cast_slice(bytes).ok());
        self.memos.clear();
        self.clips.clear();
        self.trails.clear();
        self.tiles.clear();
        self.layouts.clear();
        self.banks.clear();
    }

    fn packed(&self) -> &'static [Colours] {
        let packed = self.packed.unwrap_or_default();
        &packed[..packed.len().min(MAX_PALETTES)]
    }
}

impl Dropped {
    const NONE: Self = Self { entries: 0, scanlines: 0, tiles: 0, palettes: 0 };

    /// Whether anything was left out.
    pub fn any(self) -> bool {
        self != Self::NONE
    }
}

impl fmt::Display for Dropped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reasons = [
            (self.entries, "the hardware shows 128 sprites at most"),
            (self.scanlines, "too many share a scanline"),
            (self.tiles, "their art takes over 32 KB"),
            (self.palettes, "they need over 16 palettes"),
        ];
        let mut separator = "";
        for (count, reason) in reasons.into_iter().filter(|&(count, _)| count > 0) {
            let sprites = if count == 1 { "sprite" } else { "sprites" };
            write!(f, "{separator}{count} {sprites} not drawn: {reason}")?;
            separator = "; ";
        }
        if self.any() { Ok(()) } else { f.write_str("every sprite was drawn") }
    }
}
