//! What the engine hands a platform: the changes to make to the video hardware in one vblank.
//!
//! A platform must be shown every frame, in order, because each holds only what changed.

use core::ops::Range;

pub use gba::video::obj::{ObjAttr0, ObjAttr1, ObjAttr2, ObjDisplayStyle, ObjEffectMode, ObjShape};
pub use gba::video::{BackgroundControl, BlendControl, ColorEffectMode, DisplayControl, TextEntry};

/// Bytes of video memory: 64 KB for the layers, then 32 KB for sprites.
pub const VRAM_BYTES: usize = 0x1_8000;
/// Where sprite tiles begin in video memory.
pub const SPRITE_VRAM: usize = 0x1_0000;
/// Entries in the object attribute memory.
pub const OAM_ENTRIES: usize = 128;
/// Cycles that the hardware has for the sprites of one scanline.
pub const SCANLINE_CYCLES: i32 = 1210;

/// One picture, in the hardware's own terms.
#[derive(Clone)]
pub struct Frame {
    /// Written where they differ from the last frame's.
    pub registers: Registers,
    /// The colours.
    pub palettes: Palettes,
    /// The sprites.
    pub oam: Oam,
    /// Applied in order. Their sources are places in the staging memory that comes with the frame.
    pub uploads: heapless::Vec<Upload, 640>,
}

/// The display registers, for video mode 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Registers {
    /// DISPCNT.
    pub display: DisplayControl,
    /// BG0CNT to BG3CNT.
    pub layers: [BackgroundControl; 4],
    /// Each layer's x and y.
    pub scroll: [[u16; 2]; 4],
    /// BLDCNT.
    pub blend: BlendControl,
    /// Sixteenths of the upper and of the lower pixel in an alpha blend.
    pub alpha: [u8; 2],
    /// Sixteenths of the way to white or to black.
    pub brightness: u16,
}

/// Sixteen banks of sixteen colours for the layers, then as many for sprites.
#[derive(Clone)]
#[repr(C, align(4))]
pub struct Palettes {
    /// Each colour is BGR555.
    pub banks: [[u16; 16]; 32],
    /// One bit for each bank that is to be uploaded.
    pub changed: u32,
}

/// The object attribute memory.
#[derive(Clone)]
pub struct Oam {
    /// Of two sprites with one priority, the earlier is in front.
    pub entries: [OamEntry; OAM_ENTRIES],
    /// The entries that are to be uploaded.
    pub changed: Range<usize>,
}

/// One sprite, and a quarter of an affine matrix: matrix `n` is in entries `4n` to `4n + 3`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(4))]
pub struct OamEntry {
    /// Its y, mode and shape.
    pub attr0: ObjAttr0,
    /// Its x, its flips or its matrix, and its size.
    pub attr1: ObjAttr1,
    /// Its first tile, priority and palette.
    pub attr2: ObjAttr2,
    /// In 256ths.
    pub matrix: i16,
}

/// A copy from staging memory into video memory. Places and lengths are in halfwords.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Upload {
    /// Where it starts in staging memory.
    pub source: u32,
    /// Where it starts in video memory.
    pub target: u16,
    /// How many it copies.
    pub length: u16,
    /// How they are laid down.
    pub shape: Shape,
}

/// How an upload's halfwords are laid down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// One after the other. Twice as fast when source, target and length are all even.
    Run,
    /// Down a column of a map: 32 halfwords apart, in the source as in the target.
    Column,
}

impl Frame {
    /// A black screen.
    pub const fn new() -> Self {
        let entry = OamEntry {
            attr0: ObjAttr0::new(),
            attr1: ObjAttr1::new(),
            attr2: ObjAttr2::new(),
            matrix: 0,
        };
        Self {
            registers: Registers {
                display: DisplayControl::new(),
                layers: [BackgroundControl::new(); 4],
                scroll: [[0; 2]; 4],
                blend: BlendControl::new(),
                alpha: [0; 2],
                brightness: 0,
            },
            palettes: Palettes { banks: [[0; 16]; 32], changed: 0 },
            oam: Oam { entries: [entry; OAM_ENTRIES], changed: 0..0 },
            uploads: heapless::Vec::new(),
        }
    }

    /// Forgets the changes, once a platform has made them.
    pub fn settle(&mut self) {
        self.palettes.changed = 0;
        self.oam.changed = 0..0;
        self.uploads.clear();
    }
}

impl Default for Frame {
    fn default() -> Self {
        Self::new()
    }
}

impl Registers {
    /// Shows a layer as BG0, in front of the others, which move back by one. BG3 must be unused.
    pub(super) fn insert_front(&mut self, layer: BackgroundControl) {
        let Self { display, blend, layers, scroll, .. } = *self;
        self.display = display
            .with_show_bg0(true)
            .with_show_bg1(display.show_bg0())
            .with_show_bg2(display.show_bg1())
            .with_show_bg3(display.show_bg2());
        self.blend = blend
            .with_target1_bg0(false)
            .with_target1_bg1(blend.target1_bg0())
            .with_target1_bg2(blend.target1_bg1())
            .with_target1_bg3(blend.target1_bg2());
        self.layers = [layer, layers[0], layers[1], layers[2]];
        self.scroll = [[0; 2], scroll[0], scroll[1], scroll[2]];
    }
}

impl OamEntry {
    /// Its width and height in pixels, before any doubling.
    pub const fn size(self) -> (i32, i32) {
        let size = self.attr1.size() as usize;
        let (long, short) = [(16, 8), (32, 8), (32, 16), (64, 32)][size];
        match self.attr0.shape() {
            ObjShape::Square => (8 << size, 8 << size),
            ObjShape::Horizontal => (long, short),
            ObjShape::Vertical => (short, long),
        }
    }
}
