use agb_gbafix::{GbaHeader, PaddingBehaviour, write_gba_file};
use anyhow::{Context, Result, ensure};
use destructure_engine::platform::cartridge::{
    CONTENTS_SYMBOL, Contents, PROGRESS_SYMBOL, ROM_START, Span,
};
use destructure_engine::state::{Checksum, State};

use crate::Program;

/// What goes on a cartridge beside the code.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cartridge<'a> {
    /// The header holds its first 12 letters, in capitals.
    pub title: &'a str,
    /// The header's four-letter game code.
    pub code: &'a str,
    /// The assets.
    pub pack: &'a [u8],
    /// Input to play in place of the buttons.
    pub replay: Option<&'a [u8]>,
    /// The save that the replay starts from.
    pub save: &'a [u8],
    /// The desktop's checksum after the replay. With one, the ROM ends by showing its verdict.
    pub final_checksum: Option<Checksum>,
    /// Whether the console checksums its state on every tick.
    pub checksums: bool,
    /// With that, a tick whose state it writes to the emulator's log.
    pub dump_tick: Option<u32>,
    /// How many linked consoles share the replay, each playing its own column.
    pub linked: Option<usize>,
}

/// A finished ROM.
#[derive(Clone)]
pub struct Rom {
    /// The `.gba` file.
    pub bytes: Vec<u8>,
    /// Where it keeps its `Progress`, if it is a game.
    pub(crate) progress: Option<u32>,
}

const MAX_ROM_BYTES: usize = 32 << 20;

impl Cartridge<'_> {
    /// The ROM of a program with these contents.
    pub fn fill(&self, program: &Program) -> Result<Rom> {
        let header = GbaHeader {
            game_title: header_text(self.title),
            game_code: header_text(self.code),
            maker_code: *b"00",
            ..GbaHeader::default()
        };
        let mut bytes = Vec::new();
        write_gba_file(&program.elf, header, PaddingBehaviour::DoNotPad, false, &mut bytes)?;

        let build = Checksum::EMPTY.with(&bytes).with(self.pack).to_bits();
        let final_checksum = self.final_checksum.map(|sum| sum.to_bits().to_le_bytes());
        let contents = Contents {
            pack: append(&mut bytes, self.pack),
            replay: self.replay.map(|replay| append(&mut bytes, replay)).unwrap_or_default(),
            save: append(&mut bytes, self.save),
            final_checksum: final_checksum.map(|sum| append(&mut bytes, &sum)).unwrap_or_default(),
            checksums: self.checksums.into(),
            dump_tick: self.dump_tick.unwrap_or(0),
            linked: self.replay.and(self.linked).unwrap_or(0) as u32,
            build,
        };
        let mut filled = Vec::new();
        contents.write(&mut filled);
        let at = program.address_of(CONTENTS_SYMBOL)?.wrapping_sub(ROM_START) as usize;
        let place = bytes
            .get_mut(at..at + filled.len())
            .context("the program's contents are not in ROM")?;
        place.copy_from_slice(&filled);

        // Flash carts write whole blocks, and mGBA takes a ROM of under 256 KB for multiboot code.
        bytes.resize(bytes.len().next_multiple_of(512).max(257 << 10), 0);
        ensure!(
            bytes.len() <= MAX_ROM_BYTES,
            "the ROM would be {} bytes, and a cartridge holds {MAX_ROM_BYTES}\n  \
             help: `destructure check` shows what takes the room",
            bytes.len()
        );
        Ok(Rom { bytes, progress: program.address_of(PROGRESS_SYMBOL).ok() })
    }
}

fn append(rom: &mut Vec<u8>, bytes: &[u8]) -> Span {
    rom.resize(rom.len().next_multiple_of(4), 0);
    let span = Span { address: ROM_START + rom.len() as u32, length: bytes.len() as u32 };
    rom.extend(bytes);
    span
}

/// Capital ASCII, padded with zeros.
fn header_text<const N: usize>(text: &str) -> [u8; N] {
    let mut letters =
        text.bytes().filter(|it| matches!(it, b' '..=b'~')).map(|it| it.to_ascii_uppercase());
    std::array::from_fn(|_| letters.next().unwrap_or(0))
}
