//! The loops that run for every sprite and every scanline, in ARM assembly, in IWRAM.
//!
//! The desktop runs their portable twins, and the ROM tests hold the two pictures equal.

#![expect(unsafe_code, reason = "these are the measured kernels")]

use core::mem::offset_of;

use super::Sprites;
use super::entry::Entry;
use super::list::{List, Stamp};
use super::memo::{HASH_BITS, Memo, Memos, PROBES, SCATTER};
use super::queue::{Batch, Queued};
use super::scanlines::{BUDGET, Steps};
use super::scene::Scene;
use super::sheet::{Clips, Clock, PLACES};
use super::sprite::{Sprite, Style};
use crate::math::FRACTION;
use crate::video::{HEIGHT, WIDTH};

#[expect(improper_ctypes, reason = "the assembly is given the offset of each field that it reads")]
unsafe extern "C" {
    fn destructure_draw_sprites(scene: &mut Scene<'_>, first: *const Queued) -> *const Queued;
    safe fn destructure_overrun(steps: &Steps) -> bool;
}

impl Scene<'_> {
    /// Draws the sprites of a batch, as far as the first that needs code in ROM.
    #[inline(always)]
    pub(super) fn draw_remembered(&mut self, batch: &mut Batch<'_>) {
        let rest = batch.marked();
        // SAFETY: it stops at the batch's end mark, if not before. It writes an entry only while the
        // list has room, and reads a timeline only within the length that its clock gives.
        unsafe {
            let stop = destructure_draw_sprites(self, rest.as_ptr());
            *rest = rest.get_unchecked(stop.offset_from_unsigned(rest.as_ptr())..);
        }
    }
}

impl Steps {
    #[inline(always)]
    pub fn overrun(&self) -> bool {
        destructure_overrun(self)
    }
}

const _: () = {
    // What the assembly takes for granted beyond its named constants.
    assert!(offset_of!(Scene, list.steps) == 0 && offset_of!(Sprites, memos) == 0);
    assert!(size_of::<Queued>() == 32 && size_of::<Memo>() == 64 && size_of::<Clock>() == 16);
    assert!(offset_of!(Sprite, at) == 8 && offset_of!(Sprite, extra) == 16 && PLACES == 1 << 7);
    assert!(offset_of!(Memo, good_for) == 20 && offset_of!(Memo, stamp) == 28);
    assert!(size_of::<Stamp>() == 20 && offset_of!(Stamp, width) == 19);
    assert!(offset_of!(Memos, era) == 0 && offset_of!(Memos, frame) == 4);
};

macro_rules! assemble {
    ($($name:ident = $value:expr,)*) => {
        core::arch::global_asm!(
            ".pushsection .iwram.sprites, \"ax\", %progbits",
            ".arm",
            ".balign 4",
            $(concat!(".equ .L", stringify!($name), ", {", stringify!($name), "}"),)*
            include_str!("draw.s"),
            ".thumb",
            ".popsection",
            renew = sym Sprites::renew,
            $($name = const $value,)*
        );
    };
}

assemble! {
    WIDTH = WIDTH, HEIGHT = HEIGHT, FRACTION = FRACTION, BUDGET = BUDGET, EXTRA = Style::EXTRA,
    PENDING = Entry::PENDING, HASH_BITS = HASH_BITS, PROBES = PROBES, SCATTER = SCATTER,

    ENTRIES = offset_of!(List, entries), FIRST = offset_of!(List, first),
    FLAGS = offset_of!(List, flags), MARKS = offset_of!(List, marks),
    CAMERA = offset_of!(Scene, camera), SPRITES = offset_of!(Scene, sprites),
    TABLE = offset_of!(Memos, table), CLOCKS = offset_of!(Sprites, clips) + offset_of!(Clips, clocks),
}
