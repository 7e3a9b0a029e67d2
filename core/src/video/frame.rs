//! What the engine hands a platform: the changes to make to the video hardware in one vblank.
//!
//! A platform must be shown every frame, in order, because each holds only what changed.

use core::ops::Range;

pub use gba::video::obj::{ObjAttr0, ObjAttr1, ObjAttr2, ObjDisplayStyle, ObjEffectMode, ObjShape};
pub use gba::video::{
    BackgroundControl, BlendControl, ColorEffectMode, DisplayControl, TextEntry, VideoMode,
};

/// Bytes of video memory: 64 KB for the layers, then 32 KB for sprites.
pub const VRAM_BYTES: usize = 0x1_8000;
/// Where sprite tiles begin in video memory.
pub const SPRITE_VRAM: usize = 0x1_0000;
/// Entries in the object attribute memory.
pub const OAM_ENTRIES: usize = 128;
/// Cycles that the hardware has for the sprites of one scanline.
pub const SCANLINE_CYCLES: i32 = 1210;

/// Scanlines in a picture.
pub const LINES: usize = 160;

/// Where those registers are that a [`LineTable`] can have, in bytes from the first of all.
pub mod register {
    use super::BackgroundControl;

    /// BG2CNT, and BG3CNT after it.
    pub const AFFINE_CONTROL: u8 = 0x0C;
    /// BG2PA to BG2Y: four words.
    pub const AFFINE: u8 = 0x20;
    /// WIN0H, and WIN1H after it.
    pub const WINDOWS: u8 = 0x40;

    /// A layer's BGxHOFS, and its BGxVOFS after it.
    pub const fn scroll(layer: u8) -> u8 {
        0x10 + 4 * layer
    }

    /// The bits of a BGxCNT.
    pub const fn control_bits(control: BackgroundControl) -> u16 {
        control.priority()
            | control.charblock() << 2
            | (control.mosaic() as u16) << 6
            | (control.bpp8() as u16) << 7
            | control.screenblock() << 8
            | (control.is_affine_wrapping() as u16) << 13
            | control.size() << 14
    }
}

/// One picture, in the hardware's own terms.
#[derive(Clone)]
pub struct Frame {
    /// Written on every frame.
    pub registers: Registers,
    /// What changes from one scanline to the next: a table for each of two DMA channels, from the first.
    pub line_tables: [Option<LineTable>; 2],
    /// The colours.
    pub palettes: Palettes,
    /// The sprites.
    pub oam: Oam,
    /// Applied in order. Their sources are places in the staging memory that comes with the frame.
    pub uploads: heapless::Vec<Upload, 640>,
}

/// The display registers, for video modes 0 and 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct Registers {
    /// DISPCNT.
    pub display: DisplayControl,
    /// BG0CNT to BG3CNT.
    pub layers: [BackgroundControl; 4],
    /// BLDCNT.
    pub blend: BlendControl,
    /// Sixteenths of the upper and of the lower pixel in an alpha blend.
    pub alpha: [u8; 2],
    /// The side of a mosaic's blocks less one, for layers and sprites alike.
    pub mosaic: u8,
    /// Each layer's x and y.
    pub scroll: [[u16; 2]; 4],
    /// Sixteenths of the way to white or to black.
    pub brightness: u16,
    /// WININ and WINOUT: what shows in window 0, in window 1, outside them, and in the sprites'
    /// window. The first two are as tall as the screen, and only a table gives them a width.
    pub window_layers: [u8; 4],
    /// For mode 1.
    pub affine: AffineRegisters,
}

/// Which of its pixels BG2 shows, when it is affine. All are in 256ths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AffineRegisters {
    /// PA to PD: its x for a step across the screen and for one down, and then its y likewise.
    pub matrix: [i16; 4],
    /// Its x and y at the start of the first line.
    pub origin: [i32; 2],
}

/// What some registers hold on each scanline, in place of what the frame gives them.
///
/// It stays in staging memory, unchanged, until a frame that does not name it has been committed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineTable {
    /// Where it starts in staging memory, in halfwords. One more line follows it, which never shows.
    pub source: u32,
    /// What each line is copied to.
    pub target: LineTarget,
}

/// What a [`LineTable`] changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineTarget {
    /// A run of [`register`]s.
    Registers {
        /// The first.
        first: u8,
        /// How many words it has.
        words: u8,
    },
    /// The first colour of the palette.
    Backdrop,
}

impl LineTarget {
    /// The length of a line.
    pub const fn halfwords(self) -> usize {
        match self {
            Self::Registers { words, .. } => 2 * words as usize,
            Self::Backdrop => 1,
        }
    }
}

impl AffineRegisters {
    /// As the hardware has them when it has come down so many lines.
    pub const fn on_line(self, line: i32) -> Self {
        let Self { matrix: [_, across, _, down], origin: [x, y] } = self;
        Self { origin: [x + across as i32 * line, y + down as i32 * line], ..self }
    }

    /// As the hardware takes them.
    #[inline(always)]
    pub const fn to_words(self) -> [u32; 4] {
        let Self { matrix: [a, b, c, d], origin: [x, y] } = self;
        [a as u16 as u32 | (b as u32) << 16, c as u16 as u32 | (d as u32) << 16, x as u32, y as u32]
    }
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
    pub source: u16,
    /// Where it starts in video memory.
    pub target: u16,
    /// How many it copies.
    pub length: u16,
    /// How they are laid down.
    pub shape: Shape,
}

const _: () = assert!(crate::memory::plan::MAX_ART_CACHE_BYTES / 2 <= 1 << u16::BITS);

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
                mosaic: 0,
                window_layers: [0; 4],
                affine: AffineRegisters { matrix: [0; 4], origin: [0; 2] },
            },
            line_tables: [None; 2],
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

/// The registers that a level sets once and that effects change, in four words.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C, align(4))]
pub(super) struct Controls {
    display: DisplayControl,
    layers: [BackgroundControl; 4],
    blend: BlendControl,
    alpha: [u8; 2],
    mosaic: u8,
}

impl Controls {
    pub const NONE: Self = Self {
        display: DisplayControl::new(),
        layers: [BackgroundControl::new(); 4],
        blend: BlendControl::new(),
        alpha: [0; 2],
        mosaic: 0,
    };
}

impl Registers {
    #[inline(always)]
    pub(super) const fn controls(&self) -> Controls {
        let Self { display, layers, blend, alpha, mosaic, .. } = *self;
        Controls { display, layers, blend, alpha, mosaic }
    }

    #[inline(always)]
    pub(super) const fn set_controls(&mut self, controls: &Controls) {
        Controls {
            display: self.display,
            layers: self.layers,
            blend: self.blend,
            alpha: self.alpha,
            mosaic: self.mosaic,
        } = *controls;
    }

    /// Whether BG2 is affine, and there is no BG3.
    pub const fn has_affine_layer(&self) -> bool {
        matches!(self.display.video_mode(), VideoMode::_1)
    }

    /// Whether any window is turned on.
    pub const fn has_windows(&self) -> bool {
        self.display.enable_win0() | self.display.enable_win1() | self.display.enable_obj_win()
    }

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
