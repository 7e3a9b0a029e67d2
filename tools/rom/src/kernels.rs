//! Finds the calls that a kernel may not make.
//!
//! Code in ROM may load another overlay over the kernel that called it, and another overlay's kernel
//! may not be there at all. Overlays can share addresses, so calls are told by their relocations.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use anyhow::{Result, ensure};

use crate::program::{Function, Program};

/// A kernel that calls one of its own overlay has a call to this, which is never made.
const LOADER: &str = "destructure_load_overlay";

/// A call out of a kernel's overlay.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct StrayCall {
    /// The caller's name.
    pub kernel: String,
    /// What it calls.
    pub callee: Callee,
}

/// Where a [`StrayCall`] leads.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Callee {
    /// A function in ROM.
    Rom(String),
    /// A kernel, and its overlay.
    Overlay(String, String),
    /// A panic, by way of this other overlay. ROM is out of a branch's reach, so the linker adds a
    /// thunk to the first overlay that needs it, and has the others jump there too.
    SharedThunk(String),
    /// Anywhere: it is through a pointer.
    Unknown,
}

/// The functions in an overlay, and the engine's that are always in IWRAM.
pub fn kernels(program: &Program) -> impl Iterator<Item = Function<'_>> {
    program.functions().filter(|it| {
        let is_resident = it.section == ".iwram" && it.name.starts_with("destructure_");
        (is_resident || it.overlay().is_some()) && !it.name.contains("Thunk_")
    })
}

/// Every call that leaves a kernel's overlay, but for those to code that is always in IWRAM, and
/// panics, which never return.
pub fn stray_calls(program: &Program) -> Result<BTreeSet<StrayCall>> {
    let mut strays = BTreeSet::new();
    let (mut thunks, overlap) = (BTreeMap::new(), program.has_overlapping_overlays());
    let mut kernels = Vec::from_iter(kernels(program));
    kernels.sort_by_key(|it| program.overlays().position(|(name, _)| Some(name) == it.overlay()));
    for kernel in kernels {
        let mut found = |callee| strays.insert(StrayCall { kernel: source_name(&kernel), callee });
        for callee in program.callees(&kernel)? {
            match callee.overlay() {
                _ if [kernel.section, ".iwram"].contains(&callee.section) => {}
                _ if callee.name == LOADER => {}
                _ if is_panic(callee.name) => {
                    let owner = *thunks.entry(callee.name).or_insert(kernel.overlay());
                    if let Some(owner) = owner.filter(|_| overlap && owner != kernel.overlay()) {
                        found(Callee::SharedThunk(owner.into()));
                    }
                }
                Some(overlay) => _ = found(Callee::Overlay(source_name(&callee), overlay.into())),
                None => _ = found(Callee::Rom(callee.name.into())),
            }
        }
        let (words, _) = program.code(&kernel)?.as_chunks();
        if words.iter().any(|&word| jumps_through_pointer(u32::from_le_bytes(word))) {
            found(Callee::Unknown);
        }
    }
    Ok(strays)
}

/// Refuses a program that has any.
pub fn check_kernels(program: &Program) -> Result<()> {
    let strays = Vec::from_iter(stray_calls(program)?.iter().map(StrayCall::to_string));
    ensure!(
        strays.is_empty(),
        "{}\n  help: a kernel may call only `#[inline(always)]` functions and kernels of its own \
         overlay; do the rest before or after it",
        strays.join("\n")
    );
    Ok(())
}

/// `bx` under any condition, to any register but the return address in `lr`.
const fn jumps_through_pointer(instruction: u32) -> bool {
    instruction & 0x0FFF_FFF0 == 0x012F_FF10 && instruction & 0xF != 14
}

fn is_panic(name: &str) -> bool {
    name.starts_with("core::") && (name.contains("panic") || name.contains("_fail"))
}

/// `#[kernel]` gives the function's own name to the one that loads it.
fn source_name(kernel: &Function<'_>) -> String {
    let name = kernel.name;
    name.strip_suffix("::kernel").or(name.strip_suffix("_kernel")).unwrap_or(name).into()
}

impl fmt::Display for StrayCall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the kernel `{}` ", self.kernel)?;
        match &self.callee {
            Callee::Rom(name) if name.starts_with("__") && name.contains("div") => {
                write!(f, "divides, which is a call to `{name}` in ROM")
            }
            Callee::Rom(name) => write!(f, "calls `{name}`, which is in ROM"),
            Callee::Overlay(name, overlay) => {
                write!(f, "calls `{name}`, which is in another overlay, `{overlay}`")
            }
            Callee::SharedThunk(overlay) => write!(
                f,
                "can panic as one in `{overlay}` can, and their overlays take turns: put both in \
                 one overlay, or make one unable to panic"
            ),
            Callee::Unknown => f.write_str("calls through a pointer, which may lead to ROM"),
        }
    }
}
