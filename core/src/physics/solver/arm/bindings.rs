//! Assembles the `.s` files with the constants that they need, and calls them.
//!
//! They index without checks. That is sound because every index in a slot or a proxy names a slot,
//! and a sentinel ends the proxies.

#![expect(unsafe_code, reason = "these are the measured kernels")]

use core::mem::offset_of;
use core::ptr::null_mut;

use crate::level::grid::CHUNK;
use crate::level::{Patch, SLICES_BEGIN_WITH_THEIR_ADDRESS, Tile};
use crate::math::FRACTION;
use crate::physics::geometry::{MAX_SPEED, PX, Unit, direction};
use crate::physics::solver::integrate::{self, StepParams};
use crate::physics::solver::kernels::Kernels;
use crate::physics::solver::terrain::flat::{self, ComplexBodies, Sweeper};
use crate::physics::solver::touch::{self, PairContext};
use crate::physics::solver::{boxes, characters, circles, pairs, strain};
use crate::physics::store::{ColdSlot, Proxy, Slot, Store, flag};

pub struct Arm;

/// How far the search for pairs has come. The kernel loads it into registers in this order.
#[repr(C)]
struct PairSweep {
    next: *const Proxy,
    moving: *const Proxy,
    reach: u32,
    row_range: u32,
    beyond: u32,
    second: *const Proxy,
    slots: *mut Slot,
    first: *const Slot,
    /// A `PairContext`.
    context: *mut (),
}

/// The terrain, on the stack, where it is quick to read; and the kernel's own variables.
#[repr(C)]
pub struct TerrainArgs {
    columns: u32,
    rows: u32,
    index: *const u16,
    chunks: *const u16,
    chunk_count: u32,
    /// The chunks under this may be read as they are: none, if the level has patches.
    plain_chunks: u32,
    patched: [u32; 2],
    patches: [*const u8; 2],
    lines: [u32; 2],
    slots: *mut Slot,
    proxy: *const Proxy,
    /// Where the next body in complex terrain is listed.
    complex: *mut u8,
    stopped: u32,
    scratch: core::mem::MaybeUninit<[u32; 3]>,
}

impl Sweeper for TerrainArgs {
    #[inline(always)]
    fn new(store: &Store<'_>) -> Self {
        let terrain = store.terrain();
        let (grid, patches) = (terrain.grid(), terrain.patches().as_ptr_range());
        let chunk_count = (grid.chunks.len() / (CHUNK * CHUNK)) as u32;
        Self {
            columns: grid.columns,
            rows: grid.rows,
            index: grid.index.as_ptr(),
            chunks: grid.chunks.as_ptr(),
            chunk_count,
            plain_chunks: if patches.is_empty() { chunk_count } else { 0 },
            patched: terrain.patched().into(),
            patches: [patches.start.cast(), patches.end.cast()],
            lines: flat::world_lines(terrain),
            slots: null_mut(),
            proxy: store.proxies.as_ptr(),
            complex: null_mut(),
            stopped: 0,
            scratch: core::mem::MaybeUninit::uninit(),
        }
    }

    #[inline(always)]
    fn sweep_all(
        &mut self,
        store: &mut Store<'_>,
        complex: &mut ComplexBodies,
        mut slow_path: impl FnMut(&mut Self, &mut Store<'_>, usize),
    ) {
        let list = complex.as_mut_ptr();
        self.complex = list;
        loop {
            self.slots = store.slots.as_mut_ptr();
            // SAFETY: see the module. `slow_path` changes neither the proxies nor the terrain, whose
            // index has a place for every chunk. The list has room for every body.
            let Some(slot) = (unsafe { destructure_solve_terrain(self).as_ref() }) else { break };
            slow_path(self, store, slot.index.into());
        }
        // SAFETY: the kernel has filled it so far.
        unsafe { complex.set_len(self.complex.offset_from_unsigned(list)) };
    }

    #[inline(always)]
    fn sweep(&mut self, store: &mut Store<'_>, index: usize) -> u32 {
        self.stopped = 0;
        // SAFETY: it touches only this slot, and the terrain's index has a place for every chunk.
        unsafe { destructure_sweep(self, &mut store.slots[index]) };
        self.stopped
    }
}

unsafe extern "C" {
    fn destructure_integrate(
        slots: *mut Slot,
        proxies: *mut Proxy,
        fall: i32,
        slow_flags: u32,
    ) -> *const Proxy;
    fn destructure_solve_pairs(sweep: &mut PairSweep) -> *const Slot;
    fn destructure_solve_terrain(args: &mut TerrainArgs) -> *const Slot;
    fn destructure_sweep(args: &mut TerrainArgs, slot: &mut Slot);
}

impl Kernels for Arm {
    type Sweeper = TerrainArgs;

    #[inline(always)]
    fn integrate(store: &mut Store<'_>, params: StepParams) -> bool {
        let checks_sleep = if params.checks_sleep { flag::AWAKE } else { 0 };
        let slow_flags =
            flag::SLOW_PATH | flag::CIRCLE | flag::RIDING | flag::CRUSHED | checks_sleep;
        let (slots, proxies) = (store.slots.as_mut_ptr(), store.proxies.as_mut_ptr());
        // SAFETY: see the module. It returns one of the proxies.
        unsafe {
            *destructure_integrate(slots, proxies, 2 * params.gravity, slow_flags)
                != Proxy::SENTINEL
        }
    }

    #[inline(always)]
    fn solve_pairs(store: &mut Store<'_>) {
        let proxies = store.proxies.as_ptr();
        let mut sweep = PairSweep {
            next: proxies,
            moving: proxies,
            reach: (u32::from(store.stats.max_width) + 3 * (MAX_SPEED >> FRACTION) as u32) << 16,
            row_range: 0,
            beyond: 0,
            second: proxies,
            slots: null_mut(),
            first: null_mut(),
            context: null_mut(),
        };
        loop {
            let mut context = PairContext { cold_slots: store.cold_slots, shared: store.shared };
            (sweep.slots, sweep.context) = (store.slots.as_mut_ptr(), (&raw mut context).cast());
            // SAFETY: see the module. A pair changes no proxy, so the sweep's places stay good.
            let Some(second) = (unsafe { destructure_solve_pairs(&mut sweep).as_ref() }) else {
                return;
            };
            // SAFETY: with a second slot, there is a first.
            let pair = [unsafe { (*sweep.first).index }, second.index];
            pairs::solve_slow(store, pair[0].into(), pair[1].into());
        }
    }
}

const _: () = {
    // What the assembly takes for granted beyond its named constants.
    assert!(size_of::<Slot>() == 48 && offset_of!(Slot, was) == 0 && offset_of!(Slot, flags) == 32);
    assert!(offset_of!(Patch, cells) == 0 && offset_of!(Patch, tile) == 16);
    assert!(flag::PER_STEP == 0x3FFF | flag::CRUSHED && flag::WAS_SUPPORTED == 1 << 12);
    assert!(flag::WAS_SHIFT == 4 && flag::BLOCKED_SHIFT == 4 && Proxy::SLOW == 1 << 14);
    assert!(flag::CUSTOM_MIN_SIZE == 1 << 31 && flag::CIRCLE > 2 * MAX_SPEED as u32);
    assert!(offset_of!(ColdSlot, layers) % 4 == 0);
    assert!(offset_of!(ColdSlot, mask) == offset_of!(ColdSlot, layers) + 2);
    assert!(circles::SUNK_DEPTH == 2 * PX && circles::MIN_SUPPORT_NORMAL == Unit::ONE / 8);
    assert!(size_of::<circles::Inverse>() == 4);
    assert!(offset_of!(Slot, rest) == 36 && offset_of!(Slot, friction) == 44);
    assert!(offset_of!(Slot, spring) == 45 && offset_of!(Slot, gravity_scale) == 47);
    assert!(Unit::BITS == 14 && SLICES_BEGIN_WITH_THEIR_ADDRESS);
};

macro_rules! assemble {
    ($($name:ident = $value:expr,)*) => {
        core::arch::global_asm!(
            ".pushsection .overlay.solver.stages, \"ax\", %progbits",
            ".arm",
            ".balign 4",
            $(concat!(".equ ", stringify!($name), ", {", stringify!($name), "}"),)*
            include_str!("macros.s"),
            ".pushsection .overlay.integrate.stage, \"ax\", %progbits",
            ".balign 4",
            include_str!("integrate.s"),
            ".popsection",
            include_str!("pairs.s"),
            include_str!("calm.s"),
            include_str!("circles.s"),
            include_str!("terrain.s"),
            include_str!("sweep.s"),
            include_str!("sweep_rare.s"),
            ".purgem function", ".purgem end_function", ".purgem limit", ".purgem halve", ".purgem within",
            ".thumb",
            ".popsection",
            shares = sym boxes::SHARES,
            direction = sym direction,
            rest = sym touch::rest,
            inverses = sym circles::INVERSES,
            report_push = sym touch::report_push,
            $($name = const $value,)*
        );
    };
}

assemble! {
    PX = PX, MAX_SPEED = MAX_SPEED, SLEEP_TRAVEL = integrate::SLEEP_TRAVEL,
    CORNER_SLOP = boxes::CORNER_SLOP, MAX_CORRECTION = boxes::MAX_CORRECTION,
    STICK_TRAVEL = flat::STICK_TRAVEL, DEEP_OVERLAP_SPEED = flat::DEEP_OVERLAP_SPEED,
    SUNK_DEPTH = circles::SUNK_DEPTH,
    WEDGE_DEPTH = circles::WEDGE_DEPTH, RESTING_GAP = characters::RESTING_GAP,
    BELT_JAM = flat::BELT_JAM, STRAIN_DEPTH = strain::STRAIN_DEPTH,
    LINES_BEFORE_ORIGIN = flat::LINES_BEFORE_ORIGIN,
    MIN_SUPPORT_NORMAL = circles::MIN_SUPPORT_NORMAL, MOVING = Proxy::MOVING, SLOW = Proxy::SLOW,
    CALM_FRICTION = circles::CALM_FRICTION, CALM_MIN_REST = *circles::CALM_SIZES.start(),
    CALM_MAX_REST = *circles::CALM_SIZES.end(),
    BIAS = Proxy::BIAS, PATCH_SIZE = size_of::<Patch>(),

    WAS = offset_of!(Slot, was), NOW = offset_of!(Slot, now), FLAGS = offset_of!(Slot, flags),
    REST = offset_of!(Slot, rest), INDEX = offset_of!(Slot, index),
    LOG_MASS = offset_of!(Slot, log_mass), SUPPORT = offset_of!(Slot, support),
    LIFT = offset_of!(Slot, lift), FRICTION = offset_of!(Slot, friction),
    SPRING = offset_of!(Slot, spring), MIN_SCALE = offset_of!(Slot, min_scale),
    GRAVITY_SCALE = offset_of!(Slot, gravity_scale),

    COLD_SLOT_SIZE = size_of::<ColdSlot>(), LAYERS = offset_of!(ColdSlot, layers),
    LINK_GROUP = offset_of!(ColdSlot, link_group), P_CONTEXT = offset_of!(PairSweep, context),
    ROLLED = offset_of!(ColdSlot, rolled), P_COLD_SLOTS = offset_of!(PairContext, cold_slots),

    LEFT = flag::LEFT, RIGHT = flag::RIGHT, TOP = flag::TOP, BOTTOM = flag::BOTTOM,
    SUPPORTED = flag::SUPPORTED, RIDING = flag::RIDING, DEEP_OVERLAP = flag::DEEP_OVERLAP,
    SLIDING = flag::SLIDING, WAS_SUPPORTED = flag::WAS_SUPPORTED, WAS_RIDING = flag::WAS_RIDING,
    CUSTOM_MASS = flag::CUSTOM_MASS, ASLEEP = flag::ASLEEP, AWAKE = flag::AWAKE,
    MOVED = flag::MOVED, NEVER_SLEEPS = flag::NEVER_SLEEPS, SLOW_PATH = flag::SLOW_PATH,
    CIRCLE = flag::CIRCLE, OUT_OF_BOUNDS = flag::OUT_OF_BOUNDS, CRUSHED = flag::CRUSHED,
    COMPLEX_TERRAIN = flag::COMPLEX_TERRAIN, CHARACTER = flag::CHARACTER,
    CUSTOM_MIN_SIZE = flag::CUSTOM_MIN_SIZE, REPORTS = flag::REPORTS,
    RARE_PAIR = flag::RARE_PAIR, ALWAYS_SLOW_TERRAIN = flag::ALWAYS_SLOW_TERRAIN,
    SLOW_TERRAIN = flag::SLOW_TERRAIN, LINKED = flag::LINKED, FILTERED = flag::FILTERED,

    SOLID = Tile::SOLID.to_bits(), ONE_WAY_TILE = Tile::ONE_WAY.to_bits(),
    SLOPE = Tile::SLOPE.to_bits(), WATER = Tile::WATER.to_bits(), ICE = Tile::ICE.to_bits(),

    T_COLUMNS = offset_of!(TerrainArgs, columns), T_INDEX = offset_of!(TerrainArgs, index),
    T_CHUNKS = offset_of!(TerrainArgs, chunks),
    T_CHUNK_COUNT = offset_of!(TerrainArgs, chunk_count),
    T_PLAIN_CHUNKS = offset_of!(TerrainArgs, plain_chunks),
    T_PATCHED = offset_of!(TerrainArgs, patched), T_PATCHES = offset_of!(TerrainArgs, patches),
    T_LINES = offset_of!(TerrainArgs, lines), T_SLOTS = offset_of!(TerrainArgs, slots),
    T_PROXY = offset_of!(TerrainArgs, proxy), T_STOPPED = offset_of!(TerrainArgs, stopped),
    T_COMPLEX = offset_of!(TerrainArgs, complex),
    T_RETURN = offset_of!(TerrainArgs, scratch),
    T_MIN_SIZE = offset_of!(TerrainArgs, scratch) + 4,
    T_TILE = offset_of!(TerrainArgs, scratch) + 8,
}
