//! Owns the sprites' caches, which last from frame to frame, and begins each frame's drawing.

use super::draw::{DrawContext, EffectCache, LastPack, SpritePainter, TextPainter};
use super::oam::{OamList, OamState};
use super::vram::Vram;
use crate::assets::{Cache, Pack};
use crate::memory::optional::PartMemory;
use crate::video::frame::{OAM_ENTRIES, OamEntry};

/// It is no part of the game's state: a new one gives the same picture, once no art waits for the
/// frame's budget.
#[repr(C)]
pub struct SpriteRenderer {
    pack: LastPack,
    oam: OamState,
    vram: Vram,
    painters: Painters,
}

/// What each kind of drawing keeps between frames.
///
/// Only the calls that draw text touch `text`, and only those that draw particles touch `effects`.
/// Each of the two notices a new pack by itself.
#[repr(C)]
pub struct Painters {
    pub sprites: SpritePainter,
    pub text: PartMemory<TextPainter>,
    pub effects: PartMemory<EffectCache>,
}

impl SpriteRenderer {
    pub const fn new() -> Self {
        Self {
            pack: LastPack::NONE,
            oam: OamState::new(),
            vram: Vram::new(),
            painters: Painters {
                sprites: SpritePainter::new(),
                text: PartMemory::new(TextPainter::new()),
                effects: PartMemory::new(EffectCache::new()),
            },
        }
    }

    /// Gives text and particles their tables, if the game has any.
    ///
    /// # Safety
    ///
    /// It may be called only once, as they are statics.
    #[cfg(target_os = "none")]
    #[expect(unsafe_code, reason = "the console's tables are statics")]
    pub unsafe fn attach(&mut self) {
        use crate::memory::optional::attach_optional;

        attach_optional!(self.painters.text, text_tables: TextPainter);
        attach_optional!(self.painters.effects, particle_tables: EffectCache);
    }

    /// Begins a frame, which [`DrawContext::finish`] ends. `camera` is the pixel of the level at the
    /// screen's top-left corner.
    #[inline(always)]
    pub fn begin_frame<'a>(
        &'a mut self,
        entries: &'a mut [OamEntry; OAM_ENTRIES],
        cache: &'a mut Cache,
        pack: &'a Pack,
        camera: [i32; 2],
        tick: u32,
    ) -> (DrawContext<'a>, &'a mut Painters) {
        if self.pack.replace(pack) {
            self.reset(pack);
        }
        self.vram.begin_frame(tick);
        let oam = OamList::new(entries, &mut self.oam);
        (DrawContext { oam, camera, vram: &mut self.vram, pack, cache }, &mut self.painters)
    }

    /// A bit for each of the sixteen.
    pub fn banks_of_text_and_shapes(&self) -> u16 {
        self.vram.palettes.banks_of_text_and_shapes()
    }

    /// Tiles that are neither free nor hold art.
    pub fn leaked_tiles(&self) -> usize {
        self.vram.tiles.leaked()
    }

    #[cold]
    #[inline(never)]
    fn reset(&mut self, pack: &Pack) {
        self.vram.reset(pack);
        self.painters.sprites.clear();
    }
}
