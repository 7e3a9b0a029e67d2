//! Large saves, which a game keeps in its own state.

use core::panic::RefUnwindSafe;
use core::{array, slice};

use super::pages::{PAGES, pages_for, slot_capacity};
use super::window::{Window, length_of};
use super::{JUNK, LoadError, Save, SaveData, StoreError, header, load};
use crate::state::{Sink, State};

/// `COUNT` saves of up to [`slot_capacity`] bytes each, beside the small one in `cx.save`.
///
/// [`open`](Self::open) them in `start`, keep that one value for the whole run, and return it from
/// [`Game::save_slots`](crate::runtime::Game::save_slots). It takes the memory of `COUNT` of `T`.
///
/// ```
/// use destructure_engine::prelude::*;
/// use destructure_engine::runtime::Simulation;
/// use destructure_engine::save::{AnySlots, Slots};
///
/// #[derive(Clone, Default, State)]
/// struct Quest {
///     rooms: [[u32; 32]; 32],
/// }
///
/// impl SaveData for Quest {
///     const GAME: &str = "Cave Diver";
///     const VERSION: u16 = 1;
/// }
///
/// #[derive(State)]
/// struct Caves {
///     quest: Quest,
///     slots: Slots<Quest, 3>,
/// }
///
/// impl Game for Caves {
///     type Bodies = Bodies<8>;
///
///     fn start(cx: &mut Context) -> Self {
///         let slots = Slots::open(cx);
///         Self { quest: slots.get(0).cloned().unwrap_or_default(), slots }
///     }
///
///     fn tick(&mut self, cx: &mut Context) {
///         if cx.pad().pressed(Button::Start) {
///             self.quest.rooms[4][2] = 7;
///             self.slots.store(0, &self.quest).ok();
///         }
///     }
///
///     fn save_slots(&self) -> Option<&dyn AnySlots> {
///         Some(&self.slots)
///     }
/// #   fn draw(&self, _: &World, _: &mut Canvas) {}
/// }
///
/// # let pack = destructure_format::PackWriter::default().open();
/// let mut today = Simulation::<Caves>::new(pack);
/// today.tick(Button::Start);
/// let tomorrow = Simulation::<Caves>::with_save_memory(pack, &today.save_memory());
/// assert_eq!(tomorrow.game().quest.rooms[4][2], 7);
/// ```
///
/// Data that might not fit stops the build:
///
/// ```compile_fail,E0080
/// # use destructure_engine::{prelude::*, save::Slots};
/// #[derive(Clone, Default, State)]
/// struct Quest(List<u16, 4000>);
/// # impl SaveData for Quest { const GAME: &str = "Cave Diver"; const VERSION: u16 = 1; }
/// # let open: fn(&mut Context) -> Slots<Quest, 3> = Slots::open;
/// # std::hint::black_box(open);
/// ```
///
/// So does data whose [`State::MAX_BYTES`] is unknown:
///
/// ```compile_fail,E0080
/// # use destructure_engine::{prelude::*, save::Slots, state::{ReadError, Sink}};
/// #[derive(Clone, Default)]
/// struct Quest;
///
/// impl State for Quest {
///     fn write(&self, _: &mut impl Sink) {}
///     fn read(_: &mut Reader) -> Result<Self, ReadError> { Ok(Self) }
/// }
/// # impl SaveData for Quest { const GAME: &str = "Cave Diver"; const VERSION: u16 = 1; }
/// # let open: fn(&mut Context) -> Slots<Quest, 3> = Slots::open;
/// # std::hint::black_box(open);
/// ```
#[derive(Clone, Debug, State)]
pub struct Slots<T: SaveData, const COUNT: usize> {
    /// An empty slot has one too, so that storing is a copy in place.
    values: [T; COUNT],
    problems: [Option<LoadError>; COUNT],
    /// The number of the change that each slot last had, or 0.
    changes: [u32; COUNT],
    /// The most pages that each has needed in this run.
    pages: [u8; COUNT],
}

impl<T: SaveData + Clone + Default, const COUNT: usize> Slots<T, COUNT> {
    /// `T`'s, once it is known to fit.
    const MAX_BYTES: usize = {
        assert!(0 < COUNT && COUNT < PAGES, "`Slots` has from 1 to 31 slots");
        let Some(bytes) = T::MAX_BYTES else {
            panic!(
                "`Slots` must know how large its data can be: give each `impl State` in it that \
                 is written by hand a `const MAX_BYTES: Option<usize> = Some(..)`"
            )
        };
        assert!(
            bytes <= slot_capacity(COUNT),
            "this data can be too large for so many `Slots`: shorten its lists, or have fewer \
             slots. Each of 1, 2, 3 or 4 holds 15,786, 9,858, 7,882 or 5,906 bytes; \
             `save::slot_capacity` gives the others"
        );
        bytes
    };
    const PAGES_EACH: u8 = pages_for(Save::HEADER + Self::MAX_BYTES) as u8;

    /// The slots that a platform found.
    pub(crate) fn found_in(source: &dyn SlotSource) -> Self {
        const { _ = Self::MAX_BYTES };
        let mut slots = Self {
            values: array::from_fn(|_| T::default()),
            problems: [Some(LoadError::Empty); COUNT],
            changes: [0; COUNT],
            pages: [0; COUNT],
        };
        for slot in 0..COUNT {
            source.lend(slot, &mut |bytes| {
                slots.problems[slot] = load(bytes).map(|value| slots.values[slot] = value).err();
                slots.pages[slot] = pages_for(bytes.len()) as u8;
            });
        }
        slots
    }

    /// What was last stored in a slot, in this run or an earlier one. Slots count from 0, and any
    /// past the last is empty.
    pub fn get(&self, slot: usize) -> Result<&T, LoadError> {
        let problem = self.problems.get(slot).ok_or(LoadError::Empty)?;
        problem.map_or(Ok(&self.values[slot]), Err)
    }

    /// Saves the data. The console then writes it out at 247 bytes a frame, and starts again if the
    /// slot is stored meanwhile. Until the last of them, a power cut leaves what was there before.
    ///
    /// It is copied with `clone_from`. For large data with a `List` in it, write that method to call
    /// each field's: a derived one goes by way of the stack, which `destructure rom` refuses.
    ///
    /// A newer version's slot is refused, until the game has asked the player and called
    /// [`erase`](Self::erase).
    pub fn store(&mut self, slot: usize, data: &T) -> Result<(), StoreError> {
        if *self.problems.get(slot).ok_or(StoreError::NoSuchSlot)? == Some(LoadError::Newer) {
            return Err(StoreError::Newer);
        }
        let growth = Self::PAGES_EACH.saturating_sub(self.pages[slot]);
        let needed = self.pages.iter().chain([&growth, &Self::PAGES_EACH]);
        if needed.map(|&pages| usize::from(pages)).sum::<usize>() > PAGES
            || length_of(slice::from_ref(data)) > Self::MAX_BYTES
        {
            return Err(StoreError::NoRoom);
        }
        self.pages[slot] += growth;
        copy(data, &mut self.values[slot]);
        self.change(slot, None);
        Ok(())
    }

    /// Empties a slot, whichever version filled it.
    pub fn erase(&mut self, slot: usize) {
        if !matches!(self.get(slot), Err(LoadError::Empty)) {
            self.change(slot, Some(LoadError::Empty));
        }
    }

    fn change(&mut self, slot: usize, problem: Option<LoadError>) {
        self.problems[slot] = problem;
        self.changes[slot] = self.changes.iter().max().map_or(1, |last| last.wrapping_add(1));
    }
}

/// Apart, so that the compiler knows that the two cannot overlap, and copies plain data directly;
/// and so that `destructure rom` can find it by this name, and see how much stack it takes.
#[inline(never)]
fn copy<T: Clone>(from: &T, to: &mut T) {
    to.clone_from(from);
}

/// [`Slots`] of any data and count: what [`Game::save_slots`](crate::runtime::Game::save_slots) gives.
pub trait AnySlots: SlotsAccess {}

impl<T: SaveData, const COUNT: usize> AnySlots for Slots<T, COUNT> {}

/// [`Slots`] as the bytes that a platform keeps. Each slot's are laid out as a [`Save`]'s.
pub trait SlotsAccess {
    /// For each slot, the number of its last change: 0 for none, and higher for a later one.
    fn changes(&self) -> &[u32];

    /// How many bytes a slot has. An empty one has none.
    fn length(&self, slot: usize) -> usize;

    /// Copies out a slot's bytes, from the one at `from` on.
    fn copy_out(&self, slot: usize, from: usize, bytes: &mut [u8]);
}

impl<T: SaveData, const COUNT: usize> SlotsAccess for Slots<T, COUNT> {
    fn changes(&self) -> &[u32] {
        &self.changes
    }

    fn length(&self, slot: usize) -> usize {
        match self.problems.get(slot) {
            Some(None) => Save::HEADER + length_of(&self.values[slot..=slot]),
            Some(Some(LoadError::Older(_) | LoadError::Newer)) => Save::HEADER,
            Some(Some(LoadError::Damaged)) => JUNK.len(),
            Some(Some(LoadError::Empty)) | None => 0,
        }
    }

    /// What could not be loaded was not kept, so it is given as bytes that fail in the same way.
    fn copy_out(&self, slot: usize, from: usize, bytes: &mut [u8]) {
        let out = &mut Window { skip: from, room: bytes };
        match self.problems.get(slot) {
            Some(None) => {
                header::<T>(T::VERSION).write(out);
                self.values[slot].write(out);
            }
            Some(&Some(LoadError::Older(version))) => header::<T>(version).write(out),
            Some(Some(LoadError::Newer)) => (Save::MAGIC, u8::MAX, [0_u8; 6]).write(out),
            Some(Some(LoadError::Damaged)) => out.put(JUNK),
            Some(Some(LoadError::Empty)) | None => {}
        }
    }
}

/// Where a platform has the slots that it found at power-on.
///
/// A `Context` holds one, and is promised to have these bounds.
pub trait SlotSource: Sync + RefUnwindSafe {
    /// Shows `read` a slot's bytes. An empty one has none.
    fn lend(&self, slot: usize, read: &mut dyn FnMut(&[u8]));
}
