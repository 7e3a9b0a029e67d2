//! What a back end may do with the engine's own types, and a game may not.

use core::borrow::BorrowMut;
use core::mem::MaybeUninit;

use crate::assets::{LevelId, Pack, PackError};
use crate::audio::Audio;
use crate::input::Player;
use crate::level::Level;
use crate::particles::Particles;
use crate::physics::World;
use crate::runtime::{Context, Game, Hot, Simulation};
use crate::save::memory::SaveBytes;
use crate::save::slots::SlotSource;
use crate::save::{self, Save, SaveMemory};
use crate::state::NamedSink;
use crate::state::rolling::RollingChecksum;
use crate::video::{Camera, Renderer};

/// Starting, drawing and editing a [`Simulation`].
pub trait SimulationAccess<G: Game, H>: Sized {
    /// The game at power-on, made in `place`, with its bodies' hot data in `hot`, which must be empty.
    fn start_in<'a>(
        place: &'a mut MaybeUninit<Self>,
        pack: Pack,
        save: Save,
        slots: &dyn SlotSource,
        hot: H,
    ) -> &'a mut Self;

    /// Makes the renderer's frame show the present state: one step of [`run_frame`](super::run_frame).
    fn render(&mut self, renderer: &mut Renderer);

    /// Whether the latest tick has called [`Context::open_lobby`].
    fn wants_lobby(&self) -> bool;

    /// Describes the whole state, with the game's own under `game`.
    fn write_named(&self, out: &mut dyn NamedSink);

    /// Has a rolling checksum take in its next part of the state. True if that ends a round.
    fn roll(&self, checksum: &mut RollingChecksum) -> bool;

    /// The game and all that it can reach, between two ticks, as if started in the level `chosen`.
    fn context(&mut self, chosen: Option<LevelId>) -> (&mut G, Context<'_>) {
        self.context_with_slots(chosen, &SaveBytes(&[]))
    }

    /// The same, for a game that may start again: `Slots::open` then finds these.
    fn context_with_slots<'a>(
        &'a mut self,
        chosen: Option<LevelId>,
        slots: &'a dyn SlotSource,
    ) -> (&'a mut G, Context<'a>);
}

impl<G: Game, H: BorrowMut<Hot<G>>> SimulationAccess<G, H> for Simulation<G, H> {
    fn start_in<'a>(
        place: &'a mut MaybeUninit<Self>,
        pack: Pack,
        save: Save,
        slots: &dyn SlotSource,
        hot: H,
    ) -> &'a mut Self {
        Self::start_in(place, pack, save, slots, hot)
    }

    fn render(&mut self, renderer: &mut Renderer) {
        self.render_under(renderer, Player::One, |_, _| ());
    }

    fn wants_lobby(&self) -> bool {
        self.wants_lobby()
    }

    fn write_named(&self, out: &mut dyn NamedSink) {
        self.write_named(out);
    }

    #[inline(never)]
    fn roll(&self, checksum: &mut RollingChecksum) -> bool {
        checksum.roll(|picker| self.write(picker))
    }

    fn context_with_slots<'a>(
        &'a mut self,
        chosen: Option<LevelId>,
        slots: &'a dyn SlotSource,
    ) -> (&'a mut G, Context<'a>) {
        self.context(chosen, slots)
    }
}

/// A [`Save`] as the bytes that a platform keeps.
pub trait SaveAccess {
    /// Stands for save memory that holds something else than a save.
    const JUNK: &[u8] = save::JUNK;

    /// The save that a platform found. Of a longer one, the header is enough to tell what it is.
    fn from_bytes(bytes: &[u8]) -> Self;

    /// What a platform keeps.
    fn bytes(&self) -> &[u8];

    /// Whether the latest tick has changed it.
    fn has_changed(&self) -> bool;

    /// Whether both are the same version of one game's save, or the earlier is nothing.
    fn continues(&self, earlier: &Self) -> bool;
}

impl SaveAccess for Save {
    fn from_bytes(bytes: &[u8]) -> Self {
        Self::from_bytes(bytes)
    }

    #[inline]
    fn bytes(&self) -> &[u8] {
        self.bytes()
    }

    #[inline]
    fn has_changed(&self) -> bool {
        self.has_changed()
    }

    fn continues(&self, earlier: &Self) -> bool {
        self.continues(earlier)
    }
}

/// A [`SaveMemory`] as the bytes that a recording holds, which [`SaveBytes`] reads.
pub trait SaveMemoryAccess {
    /// From those bytes, or from a small save's.
    fn from_bytes(bytes: &[u8]) -> Self;

    /// Those bytes.
    fn bytes(&self) -> &[u8];

    /// Adds a slot that a platform found.
    fn add_slot(&mut self, slot: usize, bytes: &[u8]);
}

impl SaveMemoryAccess for SaveMemory {
    fn from_bytes(bytes: &[u8]) -> Self {
        Self::from_bytes(bytes)
    }

    fn bytes(&self) -> &[u8] {
        self.bytes()
    }

    fn add_slot(&mut self, slot: usize, bytes: &[u8]) {
        self.add_slot(slot, bytes.len(), |place| place.copy_from_slice(bytes));
    }
}

/// The two halves of [`World::advance`], and what a reload needs.
pub trait WorldAccess {
    /// Starts a tick: lifts and sensors move.
    fn begin_step(&mut self);

    /// Ends a tick: dynamic bodies move and collide.
    fn step(&mut self);

    /// The same step, to the bit, with every pair tried and no assembly: what tests compare with.
    fn step_plainly(&mut self);

    /// Wakes every body, and drops what was cached of the terrain: the level was edited under them.
    fn wake_all(&mut self);
}

impl WorldAccess for World<'_> {
    #[inline]
    fn begin_step(&mut self) {
        self.begin_step();
    }

    #[inline]
    fn step(&mut self) {
        self.step();
    }

    #[inline]
    fn step_plainly(&mut self) {
        self.step_plainly();
    }

    fn wake_all(&mut self) {
        self.wake_all();
    }
}

/// An [`Audio`] outside a game.
pub trait AudioAccess {
    /// Silence, at full volume.
    const SILENCE: Self;

    /// Leaves the last tick behind.
    fn advance(&mut self, pack: &Pack);

    /// Settles what this tick sounds like, with the camera at the level's corner.
    fn end_tick(&mut self, pack: &Pack);
}

impl AudioAccess for Audio {
    const SILENCE: Self = Self::new();

    fn advance(&mut self, pack: &Pack) {
        self.advance(pack);
    }

    fn end_tick(&mut self, pack: &Pack) {
        self.end_tick(pack, const { Camera::new() }.view());
    }
}

/// Opens a pack without reading it through, which would take the console seconds.
pub fn open_trusted_pack(bytes: &'static [u8]) -> Result<Pack, PackError> {
    Pack::trusted(bytes)
}

/// Whether two levels have the very same objects.
pub fn have_same_objects(a: &Level, b: &Level) -> bool {
    a.has_objects_of(b)
}

/// Ages particles by a tick, with no game running: for a preview.
pub fn advance_particles(particles: &mut Particles, pack: &Pack) {
    particles.end_tick(pack);
}
