//! Who has what of the console's memory, by a program's sections and symbols.

use std::fmt;

use anyhow::{Result, bail, ensure};
use destructure_engine::platform::{EWRAM_BYTES, IWRAM_BYTES, Shortfall};

use crate::program::Program;

/// The first address of the fast memory.
pub const IWRAM_START: u32 = 0x0300_0000;
/// The first address of the large memory.
pub const EWRAM_START: u32 = 0x0200_0000;

/// How both memories are shared out. It prints as a table.
#[derive(Clone, Debug)]
pub struct Memory {
    /// The fast one.
    pub iwram: Iwram,
    /// The large one.
    pub ewram: Ewram,
    /// The function that takes the most stack for itself, and how many bytes.
    largest_frame: (String, u32),
    /// The stack that `Slots::store` takes to copy its data.
    slot_copy: u32,
}

/// Bytes of IWRAM.
#[derive(Clone, Debug)]
pub struct Iwram {
    /// The bodies' hot data.
    pub bodies: u32,
    /// Code that is in no overlay: the searches of the world, copying, and the interrupt handler.
    pub resident: u32,
    /// Each overlay that has any kernels, by name.
    pub overlays: Vec<(String, u32)>,
    /// What they have between them. They overlap if it is less than their sum.
    pub overlay_room: u32,
    /// The mixer's buffers.
    pub mixer: u32,
    /// Negative if the rest alone is too much.
    pub stack: i64,
    /// The least that the game's plan allows.
    pub planned_stack: u32,
}

/// Bytes of EWRAM.
#[derive(Clone, Debug)]
pub struct Ewram {
    /// The game's own struct.
    pub game: u32,
    /// The rest of the state.
    pub engine: u32,
    /// The frame, and the tables of what video memory holds.
    pub renderer: u32,
    /// Inflated art.
    pub art_cache: u32,
    /// The most that the game's plan would have it be.
    pub planned_art_cache: u32,
    /// Statics that are not constant.
    pub statics: u32,
    /// What is left, as the heap. Negative if the rest alone is too much.
    pub free: i64,
    /// The least that may be.
    pub planned_free: u32,
}

impl Memory {
    /// What a game's program uses.
    pub fn of(program: &Program) -> Result<Self> {
        let (symbol, size) = (|name| program.address_of(name), |name| program.size_of(name));
        let left = |start: u32, bytes: usize, used: u32| bytes as i64 - i64::from(used - start);

        let bodies = symbol("__bodies_end")? - symbol("__bodies_start")?;
        let overlays =
            program.overlays().map(|(name, it)| (name.into(), it.addresses.len() as u32));
        let iwram = Iwram {
            bodies,
            resident: size(".iwram") - bodies,
            overlays: overlays.filter(|&(_, bytes)| bytes > 0).collect(),
            overlay_room: symbol("__iwram_end")? - IWRAM_START - size(".iwram") - size(".mixer"),
            mixer: size(".mixer"),
            stack: left(IWRAM_START, IWRAM_BYTES, symbol("__stack_bottom")?),
            planned_stack: symbol("__plan_stack")?,
        };
        let (game, cache_end) = (symbol("__game_bytes")?, symbol("__art_cache_end")?);
        let ewram = Ewram {
            game,
            engine: size(".state") - game,
            renderer: size(".renderer"),
            art_cache: cache_end - symbol("__art_cache_start")?,
            planned_art_cache: symbol("__plan_max_art_cache")?,
            statics: size(".data") + size(".bss"),
            free: left(EWRAM_START, EWRAM_BYTES, cache_end),
            planned_free: symbol("__plan_heap")?,
        };
        let (function, bytes) = program.largest_stack_frame().unwrap_or_default();
        let slot_copy =
            program.stack_frame_of("destructure_engine::save::slots::copy").unwrap_or(0);
        Ok(Self { iwram, ewram, largest_frame: (function.into(), bytes), slot_copy })
    }

    /// Refuses a game that does not fit its plan. The console has no guard: a stack that is too
    /// small would write over the kernels in silence.
    pub fn check(&self) -> Result<()> {
        let short = |planned: u32, left: i64| {
            usize::try_from(i64::from(planned) - left).ok().filter(|&bytes| bytes > 0)
        };
        let iwram = short(self.iwram.planned_stack, self.iwram.stack).map(Shortfall::Iwram);
        let ewram = short(self.ewram.planned_free, self.ewram.free).map(Shortfall::Ewram);
        if let Some(shortfall) = iwram.or(ewram) {
            bail!("{shortfall}\n{self}");
        }
        // No stack is larger than that of `Game::start`.
        let (room, (function, bytes)) =
            (self.ewram.renderer + self.ewram.art_cache, &self.largest_frame);
        ensure!(
            *bytes < room,
            "`{function}` needs {bytes} bytes of stack for copies of large values, and `Game::start` \
             has {room}\n  help: make the state in the one expression that `start` returns, with its \
             large arrays as zeros, and fill them on the first tick"
        );
        // The other half is for the tick that calls it.
        ensure!(
            i64::from(self.slot_copy) <= self.iwram.stack / 2,
            "`Slots::store` would copy its data by way of {} bytes of the stack, which has {} in \
             all\n  help: write `Clone` for the data by hand, with a `clone_from` that calls each \
             field's",
            self.slot_copy,
            self.iwram.stack
        );
        Ok(())
    }
}

impl Iwram {
    /// How many bytes of kernels have no room of their own.
    pub fn overlap(&self) -> u32 {
        self.overlays.iter().map(|&(_, bytes)| bytes).sum::<u32>() - self.overlay_room
    }
}

impl fmt::Display for Memory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { iwram, ewram, .. } = self;
        let (code, data) = (iwram.resident + iwram.overlay_room, iwram.bodies + iwram.mixer);
        let stack = iwram.stack.max(0);
        write!(f, "IWRAM: {code} bytes of code, {data} of data, {stack} left for the stack")?;
        row(f, iwram.bodies, "bodies")?;
        row(f, iwram.resident, "code that is always there")?;
        let overlays = iwram.overlays.iter().map(|(name, bytes)| format!("{name} {bytes}"));
        let overlays = Vec::from_iter(overlays).join(", ");
        match iwram.overlap() {
            0 => row(f, iwram.overlay_room, format_args!("kernels: {overlays}"))?,
            overlap => row(
                f,
                iwram.overlay_room,
                format_args!("kernels: {overlays}; {overlap} bytes of them take turns"),
            )?,
        }
        row(f, iwram.mixer, "the mixer's buffers")?;

        let used = EWRAM_BYTES as i64 - ewram.free;
        write!(f, "\nEWRAM: {used} bytes used, {} free", ewram.free.max(0))?;
        row(f, ewram.game, "the game's own state")?;
        row(f, ewram.engine, "the engine's state")?;
        row(f, ewram.renderer, "the renderer")?;
        match ewram.planned_art_cache - ewram.art_cache {
            0 => row(f, ewram.art_cache, "the art cache")?,
            lost => row(f, ewram.art_cache, format_args!("the art cache; the state took {lost}"))?,
        }
        row(f, ewram.statics, "statics")
    }
}

/// A part that takes nothing has no row.
fn row(f: &mut fmt::Formatter<'_>, bytes: u32, owner: impl fmt::Display) -> fmt::Result {
    if bytes == 0 { Ok(()) } else { write!(f, "\n{bytes:>8}  {owner}") }
}
