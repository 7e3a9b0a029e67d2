//! `Bodies<N>`: the memory for a world of up to `N` bodies.

use super::store::{Cold, Hot, Store};
use super::world::World;
use crate::state::State;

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
        <Self as Storage>::world(&mut self.hot, &mut self.cold)
    }
}

impl<const N: usize> Default for Bodies<N> {
    fn default() -> Self {
        Self::new()
    }
}

/// How many bodies a game has room for. Only [`Bodies`] implements it.
pub trait Capacity: Storage {}

impl<const N: usize> Capacity for Bodies<N> {}

/// A world's memory in its two halves, which the console keeps apart.
pub trait Storage {
    /// What goes to IWRAM.
    type Hot: State + Clone;
    /// What goes to EWRAM.
    type Cold: State + Clone;
    /// With no bodies.
    const HOT: Self::Hot;
    /// With no bodies, and no level.
    const COLD: Self::Cold;

    /// The world that is in these.
    fn world<'a>(hot: &'a mut Self::Hot, cold: &'a mut Self::Cold) -> World<'a>;
}

impl<const N: usize> Storage for Bodies<N> {
    type Hot = Hot<N>;
    type Cold = Cold<N>;

    const HOT: Hot<N> = Hot::EMPTY;
    const COLD: Cold<N> = Cold::EMPTY;

    #[inline]
    fn world<'a>(hot: &'a mut Hot<N>, cold: &'a mut Cold<N>) -> World<'a> {
        World { store: Store::new(hot, cold) }
    }
}
