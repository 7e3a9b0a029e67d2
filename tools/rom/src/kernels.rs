//! Finds kernels that leave IWRAM. The compiler does not inline Thumb helpers into ARM code, and
//! one such call in an inner loop costs more than the loop.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use destructure_engine::runtime::cartridge::ROM_START;

use crate::{Iwram, Program};

impl Program {
    /// Each function in IWRAM that calls one in ROM, with the one that it calls.
    pub fn calls_into_rom(&self) -> Result<BTreeSet<(&str, &str)>> {
        let in_iwram = |address| (Iwram::START..Iwram::START + Iwram::SIZE).contains(&address);
        // ROM is out of a branch's reach, so the linker puts a thunk in IWRAM to jump from.
        let far: BTreeMap<u32, &str> = self
            .functions()
            .filter_map(|it| match it.name.split_once("Thunk_") {
                Some((_, target)) => Some((it.addresses.start, target)),
                None => (it.addresses.start >= ROM_START).then_some((it.addresses.start, it.name)),
            })
            .collect();

        let mut calls = BTreeSet::new();
        for kernel in self.functions().filter(|it| in_iwram(it.addresses.start)) {
            let (words, _) = self.bytes(kernel.addresses.clone())?.as_chunks();
            for (&word, address) in words.iter().zip(kernel.addresses.step_by(4)) {
                let target = target(u32::from_le_bytes(word), address);
                calls.extend(far.get(&target).map(|&callee| (kernel.name, callee)));
            }
        }
        Ok(calls)
    }
}

/// Where a word of ARM code may lead: a branch's destination or, for a literal, the word itself.
fn target(word: u32, address: u32) -> u32 {
    let is_branch = word >> 25 & 0b111 == 0b101;
    if is_branch { (address + 8).wrapping_add_signed((word << 8) as i32 >> 6) } else { word & !1 }
}
