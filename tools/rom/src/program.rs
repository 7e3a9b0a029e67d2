//! A game's linked code: its sections, symbols and calls.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result};
use elf::ElfBytes;
use elf::abi::{R_ARM_CALL, R_ARM_JUMP24, SHT_REL, STT_FUNC};
use elf::endian::LittleEndian;
use elf::section::SectionHeader;

const OVERLAY: &str = ".overlay.";

/// A game's code, linked for the console, with no assets yet.
pub struct Program {
    pub(crate) elf: Vec<u8>,
    /// These two are in the file's order, as it names them by index.
    sections: Vec<Section>,
    symbols: Vec<Symbol>,
}

/// A section of the linker script.
pub(crate) struct Section {
    name: String,
    pub addresses: Range<u32>,
    header: SectionHeader,
}

struct Symbol {
    name: String,
    address: u32,
    size: u32,
    section: usize,
    is_function: bool,
}

/// Where a function is.
#[derive(Clone, Debug)]
pub struct Function<'a> {
    /// Its path in the source.
    pub name: &'a str,
    /// Its code.
    pub addresses: Range<u32>,
    /// The section that has it.
    pub section: &'a str,
}

impl<'a> Function<'a> {
    /// The name of its overlay, if it is in one.
    pub fn overlay(&self) -> Option<&'a str> {
        self.section.strip_prefix(OVERLAY)
    }
}

impl Program {
    /// Reads an ELF file.
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let parse = || Self::parse(std::fs::read(path)?);
        parse().with_context(|| path.display().to_string())
    }

    fn parse(elf: Vec<u8>) -> Result<Self> {
        let file = ElfBytes::<LittleEndian>::minimal_parse(&elf)?;
        let stripped = "it has no symbols\n  help: do not strip it";
        let (headers, names) = file.section_headers_with_strtab()?;
        let (headers, names) = headers.zip(names).context(stripped)?;
        let mut sections = Vec::new();
        for header in headers {
            let (name, start) = (names.get(header.sh_name as usize)?.into(), header.sh_addr as u32);
            sections.push(Section {
                name,
                addresses: start..start + header.sh_size as u32,
                header,
            });
        }

        let (table, names) = file.symbol_table()?.context(stripped)?;
        let mut symbols = Vec::new();
        for symbol in table {
            let name = rustc_demangle::demangle(names.get(symbol.st_name as usize)?);
            let is_function = symbol.st_symtype() == STT_FUNC;
            symbols.push(Symbol {
                name: format!("{name:#}"),
                // The lowest bit of a function's address marks it as Thumb.
                address: symbol.st_value as u32 & !u32::from(is_function),
                size: symbol.st_size as u32,
                section: symbol.st_shndx.into(),
                is_function,
            });
        }
        Ok(Self { elf, sections, symbols })
    }

    /// A symbol's address, or the number that it stands for.
    pub fn address_of(&self, name: &str) -> Result<u32> {
        let symbol = self.symbols.iter().find(|it| it.name == name && it.section != 0);
        symbol.map(|symbol| symbol.address).with_context(|| {
            format!("the program has no `{name}`\n  help: its main.rs must call `destructure_engine::main!`")
        })
    }

    /// How many can play it.
    pub fn most_players(&self) -> usize {
        self.address_of("__most_players").unwrap_or(1) as usize
    }

    /// Its functions, in no order.
    pub fn functions(&self) -> impl Iterator<Item = Function<'_>> {
        self.symbols.iter().filter(|symbol| symbol.is_function).map(|it| self.function(it))
    }

    fn function<'a>(&'a self, symbol: &'a Symbol) -> Function<'a> {
        let section = self.sections.get(symbol.section).map_or("", |it| &it.name);
        let addresses = symbol.address..symbol.address + symbol.size;
        Function { name: &symbol.name, addresses, section }
    }

    /// The bytes in a section, which is empty if the linker left it out.
    pub(crate) fn size_of(&self, section: &str) -> u32 {
        self.section(section).map_or(0, |it| it.addresses.len() as u32)
    }

    /// Each overlay, by name.
    pub(crate) fn overlays(&self) -> impl Iterator<Item = (&str, &Section)> {
        self.sections.iter().filter_map(|it| Some((it.name.strip_prefix(OVERLAY)?, it)))
    }

    /// Whether any overlay begins before the one before it ends.
    pub(crate) fn has_overlapping_overlays(&self) -> bool {
        let places = Vec::from_iter(self.overlays().map(|(_, it)| &it.addresses));
        places.windows(2).any(|pair| pair[1].start < pair[0].end)
    }

    /// The function that takes the most stack for itself, and how many bytes.
    pub(crate) fn largest_stack_frame(&self) -> Option<(&str, u32)> {
        let (bytes, address) = self.stack_frames()?.max()?;
        Some((self.functions().find(|it| it.addresses.start == address)?.name, bytes))
    }

    /// The most stack that any function whose name starts so takes for itself.
    pub(crate) fn stack_frame_of(&self, name: &str) -> Option<u32> {
        let named = self.functions().filter(|it| it.name.starts_with(name));
        let addresses = Vec::from_iter(named.map(|it| it.addresses.start));
        self.stack_frames()?.filter(|(_, at)| addresses.contains(at)).map(|(bytes, _)| bytes).max()
    }

    /// Each function's bytes of stack, and its address.
    fn stack_frames(&self) -> Option<impl Iterator<Item = (u32, u32)>> {
        let header = self.section(".stack_sizes")?.header;
        let mut rest = self.elf.get(header.sh_offset as usize..)?.get(..header.sh_size as usize)?;
        // Each entry is an address, and a size in LEB128.
        Some(std::iter::from_fn(move || {
            let (address, size) = rest.split_first_chunk()?;
            let (size, after) = size.split_at(size.iter().position(|&byte| byte < 0x80)? + 1);
            rest = after;
            let bytes = size.iter().rfold(0, |all, &byte| all << 7 | u32::from(byte & 0x7F));
            Some((bytes, u32::from_le_bytes(*address) & !1))
        }))
    }

    fn section(&self, name: &str) -> Option<&Section> {
        self.sections.iter().find(|section| section.name == name)
    }

    /// A function's instructions.
    pub(crate) fn code(&self, function: &Function<'_>) -> Result<&[u8]> {
        let code = self.section(function.section).and_then(|section| {
            let within = function.addresses.start.checked_sub(section.addresses.start)?;
            let start = section.header.sh_offset as usize + within as usize;
            self.elf.get(start..start + function.addresses.len())
        });
        code.with_context(|| format!("the program has no code for `{}`", function.name))
    }

    /// What a function of ARM code calls or jumps to by name.
    pub(crate) fn callees(&self, function: &Function<'_>) -> Result<Vec<Function<'_>>> {
        self.section(".rel.text").context("the program was linked without its relocations")?;
        let relocations = self.section(&format!(".rel{}", function.section));
        let Some(relocations) = relocations.filter(|it| it.header.sh_type == SHT_REL) else {
            return Ok(Vec::new());
        };
        let file = ElfBytes::<LittleEndian>::minimal_parse(&self.elf)?;
        let calls = file.section_data_as_rels(&relocations.header)?.filter(|it| {
            [R_ARM_CALL, R_ARM_JUMP24].contains(&it.r_type)
                && function.addresses.contains(&(it.r_offset as u32))
        });
        let callees = calls.filter_map(|it| self.symbols.get(it.r_sym as usize));
        Ok(callees.map(|it| self.function(it)).collect())
    }

    /// Cycles by function, most first, from cycles by address.
    pub fn hotspots(&self, samples: &BTreeMap<u32, u64>) -> Vec<(&str, u64)> {
        let starts: BTreeMap<_, _> =
            self.functions().map(|it| (it.addresses.start, it.name)).collect();
        // Overlays share addresses, so the emulator also gives a hash of each word in IWRAM.
        let mut in_iwram = BTreeMap::new();
        for function in self.functions().filter(|it| it.addresses.start >> 24 == 3) {
            let (words, _) = self.code(&function).unwrap_or_default().as_chunks();
            for (address, &word) in function.addresses.clone().step_by(4).zip(words) {
                in_iwram.insert(address | (u32::from_le_bytes(word) % 509) << 15, function.name);
            }
        }
        let mut totals = BTreeMap::<_, u64>::new();
        for (&address, cycles) in samples {
            let plain = if address >> 24 == 3 { address & !0x00FF_8000 } else { address };
            let before = starts.range(..=plain).next_back().map(|(_, name)| name);
            let name = in_iwram.get(&address).or(before).copied().unwrap_or("(BIOS)");
            *totals.entry(name).or_default() += cycles;
        }
        let mut totals = Vec::from_iter(totals);
        totals.sort_by_key(|&(_, cycles)| std::cmp::Reverse(cycles));
        totals
    }
}
