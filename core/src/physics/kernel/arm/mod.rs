//! The stages in ARM assembly, in IWRAM: half the cycles and half the bytes of the compiler's.
//!
//! They index without checks, which is sound because every index in the slots and the order names a
//! slot, and the order ends with a stop. The ROM test `kernels` holds them equal to their twins.

#![expect(unsafe_code, reason = "these are the measured kernels")]

use core::mem::offset_of;
use core::ptr::null_mut;

use super::search::{SLACK, Search};
use super::{Kernels, direction, integrate, pairs, tiles};
use crate::level::{CHUNK, Patch, SLICES_BEGIN_WITH_THEIR_ADDRESS, Terrain, Tile};
use crate::math::FRACTION;
use crate::physics::order::{Band, Entry};
use crate::physics::slot::{PX, Slot, TOP_SPEED, flag};
use crate::physics::storage::Census;
use crate::physics::{FAR, NEAR, Obstacle, World, round};

pub struct Arm;

/// How far the search for pairs has come. The kernel loads it into registers in this order.
#[repr(C)]
struct Sweep {
    next: *const Entry,
    live: *const Entry,
    reach: u32,
    band: u32,
    beyond: u32,
    second: *const Entry,
    slots: *mut Slot,
    first: *const Slot,
}

/// The terrain, on the stack, where it is quick to read; and the kernel's own variables.
#[repr(C)]
struct Ground {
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
    entry: *const Entry,
    stopped: u32,
    scratch: core::mem::MaybeUninit<[u32; 4]>,
}

impl Ground {
    #[inline(always)]
    fn of(terrain: &Terrain) -> Self {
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
            lines: tiles::lines(terrain),
            slots: null_mut(),
            entry: null_mut(),
            stopped: 0,
            scratch: core::mem::MaybeUninit::uninit(),
        }
    }
}

unsafe extern "C" {
    #[expect(improper_ctypes, reason = "the assembly is told the offsets")]
    fn destructure_search<'a>(
        world: &'a World<'_>,
        search: &mut Search,
        found: *mut Obstacle<'a>,
        room: usize,
    ) -> usize;
    fn destructure_integrate(
        slots: *mut Slot,
        order: *mut Entry,
        fall: i32,
        unusual: u32,
    ) -> *const Entry;
    fn destructure_solve_pairs(sweep: &mut Sweep) -> *const Slot;
    fn destructure_finish(ground: &mut Ground) -> *const Slot;
    fn destructure_confine(ground: &mut Ground, slot: &mut Slot);
}

#[inline(always)]
pub fn refill<'a, const N: usize>(
    search: &mut Search,
    world: &'a World<'_>,
    found: &mut heapless::Vec<Obstacle<'a>, N>,
) {
    const { assert!(N > 0) };
    // SAFETY: see the module. The list has room for `N`, and the kernel says how much it has left.
    unsafe {
        let left = destructure_search(world, search, found.as_mut_ptr(), N);
        found.set_len(N - left);
    }
}

impl Kernels for Arm {
    #[inline(always)]
    fn integrate(world: &mut World<'_>, tick: integrate::Tick) -> bool {
        let bedtime = if tick.bedtime { flag::AWAKE } else { 0 };
        let unusual = flag::QUIRKY | flag::RIDING | flag::CRUSHED | bedtime;
        let (slots, order) = (world.slots.as_mut_ptr(), world.order.as_mut_ptr());
        // SAFETY: see the module. It returns an entry of the order.
        unsafe { *destructure_integrate(slots, order, 2 * tick.gravity, unusual) != Entry::STOP }
    }

    #[inline(always)]
    fn solve_pairs(world: &mut World<'_>) {
        let order = world.order.as_ptr();
        let mut sweep = Sweep {
            next: order,
            live: order,
            reach: (u32::from(world.census.widest) + 3 * (TOP_SPEED >> FRACTION) as u32) << 16,
            band: 0,
            beyond: 0,
            second: order,
            slots: null_mut(),
            first: null_mut(),
        };
        loop {
            sweep.slots = world.slots.as_mut_ptr();
            // SAFETY: see the module. A pair changes no entry, so the sweep's places stay good.
            let Some(second) = (unsafe { destructure_solve_pairs(&mut sweep).as_ref() }) else {
                return;
            };
            // SAFETY: with a second slot, there is a first.
            let pair = [unsafe { (*sweep.first).index }, second.index];
            world.solve_special(pair[0].into(), pair[1].into());
        }
    }

    #[inline(always)]
    fn finish(world: &mut World<'_>, mut special: impl FnMut(&mut World<'_>, usize)) {
        let mut ground = Ground { entry: world.order.as_ptr(), ..Ground::of(world.terrain()) };
        loop {
            ground.slots = world.slots.as_mut_ptr();
            // SAFETY: see the module. `special` changes neither the order nor the terrain, whose
            // index has a place for every chunk.
            let Some(slot) = (unsafe { destructure_finish(&mut ground).as_ref() }) else { return };
            special(world, slot.index.into());
        }
    }

    fn confine(slot: &mut Slot, terrain: &Terrain) -> u32 {
        let mut ground = Ground::of(terrain);
        // SAFETY: it touches only this slot, and the terrain's index has a place for every chunk.
        unsafe { destructure_confine(&mut ground, slot) };
        ground.stopped
    }
}

const _: () = {
    // What the assembly takes for granted beyond its named constants.
    assert!(size_of::<Slot>() == 48 && offset_of!(Slot, was) == 0 && offset_of!(Slot, flags) == 32);
    assert!(offset_of!(Patch, cells) == 0 && offset_of!(Patch, tile) == 16);
    assert!(flag::FINDINGS == 0x3FFF | flag::CRUSHED && flag::WAS_SUPPORTED == 1 << 12);
    assert!(flag::BEFORE == 4 && flag::HARD == 4 && Entry::ODD == 1 << 14);
    assert!(direction::Unit::BITS == 14 && SLICES_BEGIN_WITH_THEIR_ADDRESS);
};

macro_rules! assemble {
    ($($name:ident = $value:expr,)*) => {
        core::arch::global_asm!(
            ".pushsection .iwram.physics, \"ax\", %progbits",
            ".arm",
            ".balign 4",
            $(concat!(".equ ", stringify!($name), ", {", stringify!($name), "}"),)*
            include_str!("macros.s"),
            include_str!("integrate.s"),
            include_str!("pairs.s"),
            include_str!("balls.s"),
            include_str!("finish.s"),
            include_str!("confine.s"),
            include_str!("cases.s"),
            include_str!("search.s"),
            ".purgem function", ".purgem end_function", ".purgem limit", ".purgem halve", ".purgem within",
            ".thumb",
            ".popsection",
            shares = sym pairs::SHARES,
            direction = sym direction::direction,
            $($name = const $value,)*
        );
    };
}

assemble! {
    PX = PX, TOP_SPEED = TOP_SPEED, STILL = integrate::STILL, BRUSH = pairs::BRUSH, EASE = pairs::EASE,
    STICKS = tiles::STICKS, CROWD_SPEED = tiles::CROWD_SPEED, NEAR_LINES = tiles::NEAR_LINES,
    BEARS = round::BEARS, LIVE = Entry::LIVE, ODD = Entry::ODD, BIAS = Entry::BIAS, PATCH_SIZE = size_of::<Patch>(),

    NEAR = NEAR, FAR = FAR, SLACK = SLACK, TALLEST = Band::TALLEST,
    W_SLOTS = offset_of!(World, slots), W_ORDER = offset_of!(World, order),
    W_CENSUS = offset_of!(World, census), COUNT = offset_of!(Census, count),
    WIDEST = offset_of!(Census, widest),

    WAS = offset_of!(Slot, was), NOW = offset_of!(Slot, now), FLAGS = offset_of!(Slot, flags),
    REST = offset_of!(Slot, rest), INDEX = offset_of!(Slot, index), WEIGHT = offset_of!(Slot, weight),
    SUPPORT = offset_of!(Slot, support), BASE = offset_of!(Slot, base),
    FRICTION = offset_of!(Slot, friction), SPRING = offset_of!(Slot, spring),
    FIRMNESS = offset_of!(Slot, firmness), GRAVITY = offset_of!(Slot, gravity),

    LEFT = flag::LEFT, RIGHT = flag::RIGHT, TOP = flag::TOP, BOTTOM = flag::BOTTOM,
    SUPPORTED = flag::SUPPORTED, RIDING = flag::RIDING, CROWDED = flag::CROWDED, SLIDES = flag::SLIDES,
    WAS_SUPPORTED = flag::WAS_SUPPORTED, WAS_RIDING = flag::WAS_RIDING, HEFTY = flag::HEFTY,
    ASLEEP = flag::ASLEEP, AWAKE = flag::AWAKE, STIRRED = flag::STIRRED, SLEEPLESS = flag::SLEEPLESS,
    QUIRKY = flag::QUIRKY, ROUND = flag::ROUND, LOST = flag::LOST, CRUSHED = flag::CRUSHED,
    ROUGH = flag::ROUGH, CHARACTER = flag::CHARACTER, FIRM = flag::FIRM,
    SPECIAL_PAIR = flag::SPECIAL_PAIR, SPECIAL_TILES = flag::SPECIAL_TILES,

    SOLID = Tile::SOLID.to_bits(), ONE_WAY_TILE = Tile::ONE_WAY.to_bits(), SLOPE = Tile::SLOPE.to_bits(),
    WATER = Tile::WATER.to_bits(), ICE = Tile::ICE.to_bits(),

    G_COLUMNS = offset_of!(Ground, columns), G_INDEX = offset_of!(Ground, index),
    G_CHUNKS = offset_of!(Ground, chunks), G_CHUNK_COUNT = offset_of!(Ground, chunk_count),
    G_PLAIN_CHUNKS = offset_of!(Ground, plain_chunks), G_PATCHED = offset_of!(Ground, patched),
    G_PATCHES = offset_of!(Ground, patches), G_LINES = offset_of!(Ground, lines),
    G_SLOTS = offset_of!(Ground, slots), G_ENTRY = offset_of!(Ground, entry),
    G_STOPPED = offset_of!(Ground, stopped), G_RETURN = offset_of!(Ground, scratch),
    G_QUARTER = offset_of!(Ground, scratch) + 4, G_LEAST = offset_of!(Ground, scratch) + 8,
    G_TILE = offset_of!(Ground, scratch) + 12,
}
