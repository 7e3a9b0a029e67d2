use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result};
use elf::ElfBytes;
use elf::abi::STT_FUNC;
use elf::endian::LittleEndian;

/// A game's code, linked for the console, with no assets yet.
pub struct Program {
    pub(crate) elf: Vec<u8>,
    symbols: Vec<Symbol>,
}

struct Symbol {
    name: String,
    address: u32,
    size: u32,
    is_function: bool,
}

/// Where a function is.
#[derive(Clone, Debug)]
pub struct Function<'a> {
    /// Its path in the source.
    pub name: &'a str,
    /// Its code.
    pub addresses: Range<u32>,
}

/// How the 32 KB of fast memory are shared out, in bytes.
#[derive(Clone, Copy, Debug)]
pub struct Iwram {
    /// Functions that run from it.
    pub code: u32,
    /// Statics, of which the bodies are most.
    pub data: u32,
}

impl Program {
    /// Reads an ELF file.
    pub fn open(path: &Path) -> Result<Self> {
        let parse = || Self::parse(std::fs::read(path)?);
        parse().with_context(|| path.display().to_string())
    }

    fn parse(elf: Vec<u8>) -> Result<Self> {
        let file = ElfBytes::<LittleEndian>::minimal_parse(&elf)?;
        let (table, names) =
            file.symbol_table()?.context("it has no symbols\n  help: do not strip it")?;
        let mut symbols = Vec::new();
        for symbol in table.iter().filter(|symbol| !symbol.is_undefined()) {
            let is_function = symbol.st_symtype() == STT_FUNC;
            symbols.push(Symbol {
                name: format!(
                    "{:#}",
                    rustc_demangle::demangle(names.get(symbol.st_name as usize)?)
                ),
                // The lowest bit of a function's address marks it as Thumb.
                address: symbol.st_value as u32 & !u32::from(is_function),
                size: symbol.st_size as u32,
                is_function,
            });
        }
        Ok(Self { elf, symbols })
    }

    /// A symbol's address.
    pub fn address_of(&self, name: &str) -> Result<u32> {
        let symbol = self.symbols.iter().find(|symbol| symbol.name == name);
        symbol.map(|symbol| symbol.address).with_context(|| {
            format!("the program has no `{name}`\n  help: its main.rs must call `destructure_engine::main!`")
        })
    }

    /// Its functions, in no order.
    pub fn functions(&self) -> impl Iterator<Item = Function<'_>> {
        let functions = self.symbols.iter().filter(|symbol| symbol.is_function);
        functions.map(|it| Function { name: &it.name, addresses: it.address..it.address + it.size })
    }

    /// What the program puts at these addresses.
    pub(crate) fn bytes(&self, addresses: Range<u32>) -> Result<&[u8]> {
        let file = ElfBytes::<LittleEndian>::minimal_parse(&self.elf)?;
        let start = u64::from(addresses.start);
        let mut segments = file.segments().into_iter().flatten();
        let segment = segments.find(|it| (it.p_vaddr..it.p_vaddr + it.p_filesz).contains(&start));
        let offset = segment.map(|it| (it.p_offset + start - it.p_vaddr) as usize);
        let bytes = offset.and_then(|offset| self.elf.get(offset..offset + addresses.len()));
        bytes.with_context(|| format!("the program has nothing at {start:#x}"))
    }

    /// Cycles by function, most first, from cycles by address.
    pub fn hotspots(&self, samples: &BTreeMap<u32, u64>) -> Vec<(&str, u64)> {
        let starts: BTreeMap<_, _> =
            self.functions().map(|it| (it.addresses.start, it.name)).collect();
        let mut totals = BTreeMap::<_, u64>::new();
        for (address, cycles) in samples {
            let name = starts.range(..=address).next_back().map_or("(BIOS)", |(_, name)| name);
            *totals.entry(name).or_default() += cycles;
        }
        let mut totals = Vec::from_iter(totals);
        totals.sort_by_key(|&(_, cycles)| std::cmp::Reverse(cycles));
        totals
    }

    /// What it keeps in IWRAM.
    pub fn iwram(&self) -> Result<Iwram> {
        let used = Iwram::START..self.address_of("__iwram_end")?;
        let kernels = self.functions().filter(|it| used.contains(&it.addresses.start));
        // By address, because a function may have several names.
        let sizes: BTreeMap<_, _> =
            kernels.map(|it| (it.addresses.start, it.addresses.len() as u32)).collect();
        let code = sizes.values().sum();
        Ok(Iwram { code, data: (used.len() as u32).saturating_sub(code) })
    }
}

impl Iwram {
    /// Its first address.
    pub const START: u32 = 0x0300_0000;
    /// What the BIOS leaves. The stack grows down from the end of this.
    pub const SIZE: u32 = 32 * 1024 - 256;
    /// What agb's mixer allocates at start-up, above the statics.
    pub const MIXER_HEAP: u32 = 3600;
    /// The least that a game must leave for the stack.
    pub const STACK: u32 = 4 * 1024;

    /// What is left for the stack; negative if the rest alone is too much.
    pub fn left_for_stack(self) -> i64 {
        i64::from(Self::SIZE) - i64::from(self.code + self.data + Self::MIXER_HEAP)
    }

    /// Refuses a program whose stack could overwrite its data: the console has no guard.
    pub fn check(self) -> Result<()> {
        let short = i64::from(Self::STACK) - self.left_for_stack();
        anyhow::ensure!(
            short <= 0,
            "too little IWRAM is left for the stack, which needs {} bytes: {self}\n  \
             help: free {short} bytes, with a smaller `type Bodies` or fewer kernels of your own",
            Self::STACK
        );
        Ok(())
    }
}

impl fmt::Display for Iwram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (code, data, left) = (self.code, self.data + Self::MIXER_HEAP, self.left_for_stack());
        write!(f, "{code} bytes of code, {data} of data, {left} left for the stack")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stack_one_byte_short_is_refused_with_the_remedy() {
        let data = Iwram::SIZE - Iwram::STACK - Iwram::MIXER_HEAP - 1000;
        assert!(Iwram { code: 1000, data }.check().is_ok());
        let message = Iwram { code: 1001, data }.check().unwrap_err().to_string();
        assert!(
            message.contains("4095 left for the stack") && message.contains("free 1 bytes"),
            "{message}"
        );
    }
}
