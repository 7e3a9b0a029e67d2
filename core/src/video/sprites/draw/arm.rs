//! Binds `arm.s`, the console's loop that places cached sprites from IWRAM.
//!
//! The desktop runs its Rust twin, `SpritePainter::draw_one`. The ROM test `drawing` holds the two
//! pictures equal.

#![expect(unsafe_code, reason = "this is a measured kernel")]

use core::mem::offset_of;

use super::animations::{AnimationCache, RawTimeline, SLOTS};
use super::context::DrawContext;
use super::parts::MAX_CACHED_PARTS;
use super::queue::{Batch, Queued};
use super::templates::{CachedSprite, HASH_BITS, HASH_MULTIPLIER, PROBES, TemplateCache, refresh};
use crate::math::FRACTION;
use crate::memory::overlay::Overlay;
use crate::video::sprites::oam::{Entry, OamList, OamTemplate};
use crate::video::sprites::sprite::{Sprite, SpriteStyle};
use crate::video::sprites::vram::Vram;
use crate::video::{HEIGHT, WIDTH};

#[expect(improper_ctypes, reason = "the assembly is given the offset of each field that it reads")]
unsafe extern "C" {
    fn destructure_draw_sprites(
        cx: &mut DrawContext<'_>,
        first: *const Queued,
        templates: &mut TemplateCache,
        animations: &AnimationCache,
    ) -> *const Queued;
}

/// Draws the sprites of a batch, as far as the first that needs code in ROM.
#[inline(always)]
pub fn draw_cached(
    cx: &mut DrawContext<'_>,
    batch: &mut Batch<'_>,
    templates: &mut TemplateCache,
    animations: &AnimationCache,
) {
    let rest = batch.with_end_mark();
    Overlay::Draw.load();
    // SAFETY: it stops at the batch's end mark, if not before. It writes an entry only while the
    // list has room, and reads a timeline only within its length.
    unsafe {
        let stop = destructure_draw_sprites(cx, rest.as_ptr(), templates, animations);
        *rest = rest.get_unchecked(stop.offset_from_unsigned(rest.as_ptr())..);
    }
}

const _: () = {
    // What the assembly takes for granted beyond its named constants.
    assert!(offset_of!(DrawContext, oam) == 0 && OamList::SCANLINES == 0);
    assert!(offset_of!(Vram, versions.vram) == 0 && offset_of!(Vram, versions.frame) == 4);
    assert!(size_of::<Queued>() == 32);
    assert!(offset_of!(Sprite, at) == 8 && offset_of!(Sprite, extra) == 16);
    assert!(offset_of!(Sprite, turn) == 28);
    assert!(offset_of!(AnimationCache, timelines) == 0);
    assert!(size_of::<RawTimeline>() == 16 && SLOTS == 1 << 7);
    assert!(offset_of!(TemplateCache, table) == 0 && size_of::<CachedSprite>() == 64);
    assert!(offset_of!(CachedSprite, version) == 20 && offset_of!(CachedSprite, template) == 28);
    assert!(size_of::<OamTemplate>() == 20 && offset_of!(OamTemplate, width) == 19);
};

macro_rules! assemble {
    ($($name:ident = $value:expr,)*) => {
        core::arch::global_asm!(
            ".pushsection .overlay.draw.sprites, \"ax\", %progbits",
            ".arm",
            ".balign 4",
            $(concat!(".equ .L", stringify!($name), ", {", stringify!($name), "}"),)*
            include_str!("arm.s"),
            ".thumb",
            ".popsection",
            refresh = sym refresh,
            $($name = const $value,)*
        );
    };
}

assemble! {
    WIDTH = WIDTH, HEIGHT = HEIGHT, FRACTION = FRACTION, EXTRA = SpriteStyle::EXTRA,
    PENDING = Entry::PENDING, HASH_BITS = HASH_BITS, HASH_MULTIPLIER = HASH_MULTIPLIER,
    PROBES = PROBES, JOINED = Entry::JOINED, MAX_PARTS = MAX_CACHED_PARTS,

    ENTRIES = OamList::ENTRIES, FIRST = OamList::FIRST, FLAGS = OamList::FLAGS,
    PRESENCE = OamList::PRESENCE, CYCLES = OamList::CYCLES,
    CAMERA = offset_of!(DrawContext, camera), VRAM = offset_of!(DrawContext, vram),
}
