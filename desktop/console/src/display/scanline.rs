//! The registers as they stand on one scanline, once the frame's tables have changed them.

use destructure_engine::platform::frame::{
    AffineRegisters, BackgroundControl, LineTarget, Registers, register,
};

/// A copy of one of a frame's tables.
pub struct Table {
    pub target: LineTarget,
    pub halfwords: alloc::vec::Vec<u16>,
}

/// What the hardware draws one line with.
pub struct Scanline {
    pub y: usize,
    /// The affine layer's origin is this line's own.
    pub registers: Registers,
    /// Each window's first pixel, and the one after its last.
    pub windows: [[usize; 2]; 2],
    pub backdrop: u16,
}

impl Scanline {
    pub fn new(y: usize, registers: &Registers, backdrop: u16, tables: &[Table]) -> Self {
        let registers = Registers { affine: registers.affine.on_line(y as i32), ..*registers };
        let mut this = Self { y, registers, windows: [[0; 2]; 2], backdrop };
        for Table { target, halfwords } in tables {
            let line = halfwords.chunks(target.halfwords().max(1)).nth(y).unwrap_or_default();
            match *target {
                LineTarget::Backdrop => this.backdrop = line.first().copied().unwrap_or(backdrop),
                LineTarget::Registers { first, .. } => {
                    for (offset, &halves) in (first..).step_by(4).zip(line.as_chunks().0) {
                        this.write(offset, halves);
                    }
                }
            }
        }
        this
    }

    fn write(&mut self, offset: u8, halves @ [low, high]: [u16; 2]) {
        let Registers { layers, scroll, affine: AffineRegisters { matrix, origin }, .. } =
            &mut self.registers;
        let word = usize::from(offset % 16 / 4);
        match offset {
            register::AFFINE_CONTROL => layers[2..].copy_from_slice(&halves.map(control)),
            0x10..register::AFFINE => scroll[word] = halves.map(|it| it & 511),
            register::AFFINE..0x28 => {
                matrix[2 * word..][..2].copy_from_slice(&[low as _, high as _])
            }
            // It has 28 bits.
            0x28..0x30 => origin[word - 2] = (i32::from(high) << 16 | i32::from(low)) << 4 >> 4,
            register::WINDOWS => self.windows = halves.map(|it| it.to_be_bytes().map(usize::from)),
            _ => {}
        }
    }

    /// The side of the blocks of whatever has this mosaic bit.
    pub fn block(&self, has_mosaic: bool) -> usize {
        if has_mosaic { usize::from(self.registers.mosaic & 15) + 1 } else { 1 }
    }
}

fn control(bits: u16) -> BackgroundControl {
    BackgroundControl::new()
        .with_priority(bits & 3)
        .with_charblock(bits >> 2 & 3)
        .with_mosaic(bits >> 6 & 1 != 0)
        .with_bpp8(bits >> 7 & 1 != 0)
        .with_screenblock(bits >> 8 & 31)
        .with_is_affine_wrapping(bits >> 13 & 1 != 0)
        .with_size(bits >> 14)
}
