//! The video registers, palette RAM, OAM and VRAM, and how a frame changes them.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use destructure_engine::platform::frame::{
    Frame, LINES, LineTable, OAM_ENTRIES, OamEntry, Registers, Shape, VRAM_BYTES,
};

use super::scanline::{Scanline, Table};

/// All that the video hardware reads to draw a picture.
pub struct VideoMemory {
    /// The display's control registers.
    pub registers: Registers,
    /// Sixteen banks for the layers, then sixteen for sprites.
    pub palettes: [[u16; 16]; 32],
    /// The sprites' attributes and matrices.
    pub oam: [OamEntry; OAM_ENTRIES],
    /// Tiles and maps.
    pub vram: Box<[u16]>,
    tables: Vec<Table>,
}

impl VideoMemory {
    pub(super) fn commit(&mut self, frame: &Frame, staging: &[u16]) {
        self.registers = frame.registers;
        let copy = |&LineTable { source, target }| {
            let halfwords = staging.iter().skip(source as usize).take(LINES * target.halfwords());
            Table { target, halfwords: halfwords.copied().collect() }
        };
        self.tables = frame.line_tables.iter().flatten().map(copy).collect();
        for (index, bank) in frame.palettes.banks.iter().enumerate() {
            if frame.palettes.changed >> index & 1 != 0 {
                self.palettes[index] = *bank;
            }
        }
        if let Some(entries) = frame.oam.entries.get(frame.oam.changed.clone()) {
            self.oam[frame.oam.changed.clone()].copy_from_slice(entries);
        }
        for upload in &frame.uploads {
            let step = match upload.shape {
                Shape::Run => 1,
                Shape::Column => 32,
            };
            let source = staging.iter().skip(upload.source as usize).step_by(step);
            let target = self.vram.iter_mut().skip(upload.target.into()).step_by(step);
            target.zip(source).take(upload.length.into()).for_each(|(to, from)| *to = *from);
        }
    }

    pub(super) fn scanline(&self, y: usize) -> Scanline {
        Scanline::new(y, &self.registers, self.palettes[0][0], &self.tables)
    }

    #[inline]
    pub(super) fn byte(&self, address: usize) -> u8 {
        self.vram.get(address / 2).map_or(0, |it| it.to_le_bytes()[address % 2])
    }

    /// Whether this background layer, from 0 to 3, is turned on.
    pub fn shows_layer(&self, layer: usize) -> bool {
        let display = self.registers.display;
        [display.show_bg0(), display.show_bg1(), display.show_bg2(), display.show_bg3()][layer]
    }

    /// The colour of a tile's pixel, unless it is transparent. `bank` is `None` for 256 colours.
    #[inline]
    pub(super) fn texel(
        &self,
        palettes: &[[u16; 16]],
        bank: Option<u16>,
        tile: usize,
        x: usize,
        y: usize,
    ) -> Option<u16> {
        let (bank, index) = match bank {
            Some(bank) => (bank, self.byte(tile + 4 * y + x / 2) >> (x % 2 * 4) & 0xF),
            None => (0, self.byte(tile + 8 * y + x)),
        };
        (index != 0).then(|| palettes.as_flattened()[usize::from(16 * bank) + usize::from(index)])
    }
}

impl Default for VideoMemory {
    /// With every register and all memory zero, as the console's runner leaves them.
    fn default() -> Self {
        Self {
            registers: Registers::default(),
            palettes: [[0; 16]; 32],
            oam: [OamEntry::default(); OAM_ENTRIES],
            vram: vec![0; VRAM_BYTES / 2].into(),
            tables: Vec::new(),
        }
    }
}
