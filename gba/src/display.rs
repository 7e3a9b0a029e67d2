//! Copies a [`Frame`] to the video hardware.

use core::sync::atomic::{Ordering, compiler_fence};

use destructure_engine::platform::frame::{Frame, Registers, Shape, Upload, VRAM_BYTES};

const IO: usize = 0x0400_0000;
const PALETTES: usize = 0x0500_0000;
const VRAM: usize = 0x0600_0000;
const OAM: usize = 0x0700_0000;

/// The video hardware.
pub struct Display {
    /// Most registers cannot be read back.
    shown: Registers,
}

impl Display {
    /// Takes the hardware, and clears it: agb leaves a free list in VRAM, and a flash cart its menu.
    pub fn take() -> Self {
        let mut display = Self { shown: Registers::default() };
        display.write_registers(&Registers::default(), true);
        for (start, bytes) in [(PALETTES, 1024), (VRAM, VRAM_BYTES), (OAM, 1024)] {
            // SAFETY: these are the three video memories, whole.
            unsafe { dma(&0_u32, start, bytes / 4, WORDS | FIXED_SOURCE) };
        }
        display
    }

    /// Makes a frame's changes. Call it at the start of vblank.
    pub fn commit(&mut self, frame: &Frame, staging: &[u16]) {
        self.write_registers(&frame.registers, false);

        if let Some(entries) = frame.oam.entries.get(frame.oam.changed.clone()) {
            // SAFETY: the entries have OAM's layout, and lie within it.
            unsafe {
                dma(entries.as_ptr(), OAM + 8 * frame.oam.changed.start, 2 * entries.len(), WORDS)
            };
        }

        let mut changed = frame.palettes.changed;
        for (index, bank) in frame.palettes.banks.iter().enumerate() {
            if changed == 0 {
                break;
            }
            if changed & 1 != 0 {
                // SAFETY: a bank is 32 aligned bytes, and palette memory holds 32 of them.
                unsafe { dma(bank, PALETTES + 32 * index, 8, WORDS) };
            }
            changed >>= 1;
        }

        frame.uploads.iter().for_each(|upload| write_vram(upload, staging));
    }

    fn write_registers(&mut self, new: &Registers, all: bool) {
        fn write<T: Copy + PartialEq>(offset: usize, shown: &mut T, new: T, all: bool) {
            if all || *shown != new {
                *shown = new;
                // SAFETY: each caller gives a display register's offset, and a value of its size.
                unsafe { ((IO + offset) as *mut T).write_volatile(new) };
            }
        }
        let shown = &mut self.shown;
        write(0x00, &mut shown.display, new.display, all);
        for layer in 0..4 {
            write(0x08 + 2 * layer, &mut shown.layers[layer], new.layers[layer], all);
            write(0x10 + 4 * layer, &mut shown.scroll[layer][0], new.scroll[layer][0], all);
            write(0x12 + 4 * layer, &mut shown.scroll[layer][1], new.scroll[layer][1], all);
        }
        write(0x50, &mut shown.blend, new.blend, all);
        write(0x52, &mut u16::from_le_bytes(shown.alpha), u16::from_le_bytes(new.alpha), all);
        shown.alpha = new.alpha;
        write(0x54, &mut shown.brightness, new.brightness, all);
    }
}

fn write_vram(upload: &Upload, staging: &[u16]) {
    let (start, length) = (upload.source as usize, usize::from(upload.length));
    let reach =
        if upload.shape == Shape::Column { (32 * length).saturating_sub(31) } else { length };
    let Some(source) = staging.get(start..start + reach) else { return };
    let target = VRAM + 2 * usize::from(upload.target);
    // SAFETY: the source was checked. Every `u16` target and length stays within VRAM's mirrors.
    unsafe {
        match upload.shape {
            Shape::Run if (source.as_ptr().addr() | target | (2 * length)) & 3 == 0 => {
                dma(source.as_ptr(), target, length / 2, WORDS);
            }
            Shape::Run => dma(source.as_ptr(), target, length, 0),
            Shape::Column => {
                for row in 0..length {
                    (target as *mut u16)
                        .add(32 * row)
                        .write_volatile(*source.get_unchecked(32 * row));
                }
            }
        }
    }
}

const ENABLE: u32 = 1 << 31;
const WORDS: u32 = 1 << 26;
const FIXED_SOURCE: u32 = 2 << 23;

/// Copies `count` halfwords, or words, on DMA channel 3. The CPU stands still until it is done.
///
/// # Safety
///
/// Both ends must be valid and aligned for that many.
#[inline(always)]
unsafe fn dma<T>(source: *const T, target: usize, count: usize, control: u32) {
    const DMA3: *mut u32 = (IO + 0xD4) as _;
    // To the hardware, a count of zero means the most it can.
    if count != 0 {
        compiler_fence(Ordering::SeqCst);
        // SAFETY: the caller's promise.
        unsafe {
            DMA3.write_volatile(source.expose_provenance() as u32);
            DMA3.add(1).write_volatile(target as u32);
            DMA3.add(2).write_volatile(ENABLE | control | count as u32);
        }
        compiler_fence(Ordering::SeqCst);
    }
}
