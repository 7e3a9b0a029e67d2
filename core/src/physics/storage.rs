//! Where a world's bodies are kept: what every step reads in IWRAM, and the rest in EWRAM.

use super::joint::Joint;
use super::lift::Route;
use super::order::Entry;
use super::set::Set;
use super::slot::{PX, Slot, TOP_SPEED};
use super::{BodyKind, Contact, World};
use crate::level::Terrain;
use crate::math::Fix;
use crate::state::{List, ReadError, Reader, Sink, State};

/// Room for `N` bodies, at most 256. Each takes 56 bytes of IWRAM.
///
/// A game says `type Bodies = Bodies<144>;`, and the runtime keeps them. A test may keep its own:
///
/// ```
/// use destructure_engine::prelude::*;
///
/// let mut bodies = Bodies::<8>::new();
/// let mut world = bodies.world();
/// let id = world.spawn(BodyDef::boxed(Rect::px(0, 0, 16, 16)))?;
/// world.advance();
/// assert_eq!(world.body(id).map(|body| body.velocity().y), Some(ratio(1, 4)));
/// # Ok::<(), destructure_engine::physics::SpawnError>(())
/// ```
#[derive(Clone, Debug, State)]
pub struct Bodies<const N: usize> {
    hot: Hot<N>,
    cold: Cold<N>,
}

impl<const N: usize> Bodies<N> {
    /// No bodies, and no level.
    pub const fn new() -> Self {
        Self { hot: Self::HOT, cold: Self::COLD }
    }

    /// The world that they are in.
    pub fn world(&mut self) -> World<'_> {
        <Self as Capacity>::world(&mut self.hot, &mut self.cold)
    }
}

impl<const N: usize> Default for Bodies<N> {
    fn default() -> Self {
        Self::new()
    }
}

mod sealed {
    pub trait Sealed {}
    impl<const N: usize> Sealed for super::Bodies<N> {}
}

/// How many bodies a game has room for. Only [`Bodies`] implements it.
pub trait Capacity: sealed::Sealed {
    /// What goes to IWRAM.
    #[doc(hidden)]
    type Hot: State + Clone;
    /// What goes to EWRAM.
    #[doc(hidden)]
    type Cold: State + Clone;
    #[doc(hidden)]
    const HOT: Self::Hot;
    #[doc(hidden)]
    const COLD: Self::Cold;

    #[doc(hidden)]
    fn world<'a>(hot: &'a mut Self::Hot, cold: &'a mut Self::Cold) -> World<'a>;
}

impl<const N: usize> Capacity for Bodies<N> {
    type Hot = Hot<N>;
    type Cold = Cold<N>;

    const HOT: Hot<N> = {
        assert!(N <= 256, "a world holds at most 256 bodies");
        Hot {
            slots: [Slot::EMPTY; N],
            order: [Entry::STOP; N],
            stop: Entry::STOP,
            census: Census::EMPTY,
        }
    };
    const COLD: Cold<N> = Cold { details: [Detail::EMPTY; N], shared: Shared::new() };

    #[inline]
    fn world<'a>(hot: &'a mut Hot<N>, cold: &'a mut Cold<N>) -> World<'a> {
        let whole = &raw mut *hot;
        #[expect(unsafe_code, reason = "an array cannot yet have the length `N + 1`")]
        // SAFETY: `stop` follows `order` with no padding, and the three borrows do not overlap.
        let (slots, order, census) = unsafe {
            let order = (&raw mut (*whole).order).cast();
            (
                &mut (*whole).slots,
                core::slice::from_raw_parts_mut(order, N + 1),
                &mut (*whole).census,
            )
        };
        World { slots, order, census, details: &mut cold.details, shared: &mut cold.shared }
    }
}

/// The kernels index this without checks. They rely on what [`is_sound`](Self::is_sound) tests.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Hot<const N: usize> {
    slots: [Slot; N],
    order: [Entry; N],
    /// Ends the order even when it is full.
    stop: Entry,
    census: Census,
}

impl<const N: usize> Hot<N> {
    /// Every index names a slot, no slot is in the order twice, and stops follow the last.
    fn is_sound(&self) -> bool {
        let mut seen = [false; N];
        let mut is_new = |entry: &Entry| {
            let index = entry.index();
            self.slots.get(index).is_some_and(|slot| usize::from(slot.index) == index)
                && entry.offset() == index * size_of::<Slot>()
                && !core::mem::replace(&mut seen[index], true)
        };
        let Some((listed, rest)) = self.order.split_at_checked(self.census.count.into()) else {
            return false;
        };
        listed.iter().all(&mut is_new)
            && rest.iter().all(|&entry| entry == Entry::STOP)
            && self.slots.iter().all(|it| usize::from(it.index.max(it.support).max(it.base)) < N)
    }
}

impl<const N: usize> State for Hot<N> {
    fn write(&self, out: &mut impl Sink) {
        self.slots.write(out);
        self.order.write(out);
        self.census.write(out);
    }

    fn read(input: &mut Reader<'_>) -> Result<Self, ReadError> {
        let (slots, order, census) = input.read()?;
        let hot = Self { slots, order, stop: Entry::STOP, census };
        if hot.is_sound() { Ok(hot) } else { Err(ReadError::Invalid) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
pub(super) struct Census {
    /// How many bodies there are, and so how much of the order is in use.
    pub count: u16,
    /// No body has been wider than this since the level was loaded, in pixels.
    pub widest: u16,
}

impl Census {
    pub const EMPTY: Self = Self { count: 0, widest: 0 };
}

#[derive(Clone, Debug, State)]
pub struct Cold<const N: usize> {
    details: [Detail; N],
    shared: Shared,
}

/// The part of a body that a step seldom needs.
#[derive(Clone, Copy, Debug, State)]
#[repr(C)]
pub(super) struct Detail {
    /// A kinematic body's or a sensor's velocity, or the one that a dynamic body is launched with.
    pub velocity: [i32; 2],

    pub mass: Fix,
    /// The inverse of the mass, with 16 fractional bits.
    pub lightness: i32,
    pub route: Option<Route>,
    /// Odd while the slot is in use.
    pub generation: u16,
    pub tag: u16,
    pub layers: u16,
    pub mask: u16,
    pub kind: BodyKind,
    /// The axes on which the next step starts a dynamic body with `velocity`.
    pub launched: [bool; 2],
    /// In 256ths.
    pub bounce: u8,
    /// The same for all bodies that links join.
    pub chain: u8,
    /// How hard water lifts it when it is all under, in sixteenths of its weight.
    pub buoyancy: u8,
}

impl Detail {
    pub const EMPTY: Self = Self {
        velocity: [0; 2],
        launched: [false; 2],
        mass: Fix::ZERO,
        lightness: 0,
        route: None,
        generation: 0,
        tag: 0,
        layers: 0,
        mask: 0,
        kind: BodyKind::Dynamic,
        bounce: 0,
        chain: 0,
        buoyancy: 0,
    };

    #[inline]
    pub const fn is_used(&self) -> bool {
        self.generation % 2 == 1
    }

    /// The speed that an impulse adds, up to what turns the top speed round.
    pub fn speed_from(&self, impulse: i32) -> i32 {
        const MOST: i64 = 2 * TOP_SPEED as i64 - 1;
        (i64::from(impulse) * i64::from(self.lightness) / (1 << 16)).clamp(-MOST, MOST) as i32
    }

    /// Whether each is in a layer that the other's mask has.
    #[inline]
    pub const fn meets(&self, other: &Self) -> bool {
        self.layers & other.mask != 0 && other.layers & self.mask != 0
    }
}

/// What belongs to no one body.
#[derive(Clone, Debug, State)]
pub(super) struct Shared {
    pub terrain: Terrain,
    pub used: Set,
    /// Lifts, sensors and characters that are moving, or have just stopped.
    pub movers: Set,
    /// Dynamic bodies that have been given a new velocity.
    pub launched: Set,
    pub crushed: Set,
    pub contacts: List<Contact, { World::MAX_CONTACTS }>,
    pub contacts_missed: u16,
    pub joints: List<Joint, { World::MAX_LINKS }>,
    pub links_made: u32,
    pub gravity: i32,
    pub steps: u32,
    pub paused: bool,
}

impl Shared {
    pub const GRAVITY: i32 = PX / 4;

    const fn new() -> Self {
        Self {
            terrain: Terrain::new(),
            used: Set::EMPTY,
            movers: Set::EMPTY,
            launched: Set::EMPTY,
            crushed: Set::EMPTY,
            contacts: List::new(),
            contacts_missed: 0,
            joints: List::new(),
            links_made: 0,
            gravity: Self::GRAVITY,
            steps: 0,
            paused: false,
        }
    }
}
