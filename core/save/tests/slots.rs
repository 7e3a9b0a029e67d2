//! Slots against memory that loses its power, holds junk, or was left by another version of a game.

use std::cell::RefCell;

use destructure_engine::platform::{SaveAccess, SaveBytes, SaveMemoryAccess, SimulationAccess};
use destructure_engine::prelude::*;
use destructure_engine::runtime::Simulation;
use destructure_engine::save::{AnySlots, Save, SaveMemory, Slots, StoreError, slot_capacity};
use destructure_engine::state::{Checksum, ReadError, Sink};
use destructure_format::PackWriter;
use destructure_save::{BYTES, Memory, PATIENCE, SHARE_CYCLES, SlotVault, Vault, image};

/// Up to `N` bytes, and two for their count. An older version's first byte is all that it migrates.
#[derive(Clone, Debug, Default, PartialEq, State)]
struct Diary<const N: usize, const VERSION: u16 = 3>(List<u8, N>);

impl<const N: usize, const VERSION: u16> SaveData for Diary<N, VERSION> {
    const GAME: &str = "Diary";
    const VERSION: u16 = VERSION;

    fn migrate(version: u16, old: &mut Reader<'_>) -> Option<Self> {
        let (_, first): (u16, u8) = old.read().ok().filter(|_| version > 1)?;
        Some(diary(first, 1))
    }
}

/// The most that three slots hold.
type Full = Diary<{ slot_capacity(3) - 2 }>;
const FULL: usize = 7880;

fn diary<const N: usize, const VERSION: u16>(seed: u8, length: usize) -> Diary<N, VERSION> {
    let mut list = List::new();
    (0..length).for_each(|at| list.push(seed.wrapping_add((at * at / 3) as u8)).unwrap());
    Diary(list)
}

trait Data: SaveData + Clone + Default {}

impl<T: SaveData + Clone + Default> Data for T {}

#[derive(State)]
struct Keeper<T: Data, const COUNT: usize, const IS_KEPT: bool = true>(Slots<T, COUNT>);

impl<T: Data, const COUNT: usize, const IS_KEPT: bool> Game for Keeper<T, COUNT, IS_KEPT> {
    type Bodies = Bodies<1>;

    fn start(cx: &mut Context<'_>) -> Self {
        Self(Slots::open(cx))
    }

    fn tick(&mut self, cx: &mut Context<'_>) {
        *self = Self::start(cx);
    }

    fn draw(&self, _: &World<'_>, _: &mut Canvas<'_>) {}

    fn save_slots(&self) -> Option<&dyn AnySlots> {
        IS_KEPT.then_some(&self.0)
    }
}

fn start<T: Data, const COUNT: usize>(memory: &SaveMemory) -> Simulation<Keeper<T, COUNT>> {
    Simulation::with_save_memory(PackWriter::default().open(), memory)
}

fn open<T: Data, const COUNT: usize>(image: &[u8]) -> Slots<T, COUNT> {
    start(&image::read_all(image)).game().0.clone()
}

/// The image after a run that stores this.
fn stored<T: Data, const COUNT: usize>(image: &[u8], slot: usize, data: &T) -> Vec<u8> {
    let mut slots = open::<T, COUNT>(image);
    slots.store(slot, data).unwrap();
    image::write_slot(image, &slots, slot)
}

fn junk(seed: u8) -> Vec<u8> {
    let byte = |at: u16| (Checksum::of(&(at, seed, at)).to_bits() >> 24) as u8;
    (0..BYTES as u16).map(byte).collect()
}

/// Memory that notes each byte that is written to it.
struct Chip {
    bytes: RefCell<Vec<u8>>,
    writes: RefCell<Vec<(usize, u8)>>,
}

impl Chip {
    fn new(image: &[u8]) -> Self {
        let mut bytes = image.to_vec();
        bytes.resize(BYTES, 0xFF);
        Self { bytes: bytes.into(), writes: RefCell::default() }
    }

    fn image(&self) -> Vec<u8> {
        self.bytes.borrow().clone()
    }

    /// The bytes of each slot, as the next power-on would find them.
    fn slots(&self) -> [Vec<u8>; 3] {
        let copy = Self::new(&self.bytes.borrow());
        let (vault, mut slots) = (SlotVault::open(&copy), <[Vec<u8>; 3]>::default());
        (0..3).for_each(|slot| vault.lend(slot, &mut |bytes| slots[slot] = bytes.to_vec()));
        slots
    }
}

impl Memory for &Chip {
    fn read(&self, at: usize, bytes: &mut [u8]) {
        bytes.copy_from_slice(&self.bytes.borrow()[at..][..bytes.len()]);
    }

    fn write(&mut self, at: usize, bytes: &[u8]) {
        self.bytes.borrow_mut()[at..][..bytes.len()].copy_from_slice(bytes);
        self.writes.borrow_mut().extend((at..).zip(bytes.iter().copied()));
    }
}

fn run(vault: &mut SlotVault<&Chip>, slots: &dyn AnySlots, ticks: u32) {
    (0..ticks).for_each(|_| vault.keep(slots, || SHARE_CYCLES));
}

/// Where the small save may write.
fn is_the_small_saves(at: usize) -> bool {
    !(384..32_000).contains(&at)
}

#[test]
fn a_power_cut_after_any_byte_leaves_each_slot_old_or_new_and_the_small_save_whole() {
    let format_1 = include_bytes!("format-1.sav");
    let (chip, cut) = (Chip::new(format_1), Chip::new(format_1));
    let (mut vault, mut slots) = (SlotVault::open(&chip), open::<Full, 3>(format_1));
    // With all three full, there is just room to write one again.
    let changes = [(0, 2000), (0, 3), (0, 0), (1, FULL), (2, FULL), (0, FULL), (1, FULL), (2, 975)];
    for ((slot, length), seed) in changes.into_iter().zip(0..) {
        let old = chip.slots();
        if length == 0 {
            slots.erase(slot);
        } else {
            // The first is given up part of the way through.
            slots.store(slot, &diary(99, FULL)).unwrap();
            run(&mut vault, &slots, 2);
            slots.store(slot, &diary(seed, length)).unwrap();
        }
        run(&mut vault, &slots, 32);
        let new = chip.slots();
        assert_eq!(open::<Full, 3>(&chip.image()).get(slot), slots.get(slot));
        assert!((0..3).all(|it| (old[it] == new[it]) == (it != slot)));

        let mut is_new = false;
        for (at, byte) in chip.writes.take() {
            cut.bytes.borrow_mut()[at] = byte;
            let found = cut.slots();
            is_new |= found == new;
            assert!(found == *if is_new { &new } else { &old }, "change {seed}, byte {at}");
            assert!(!is_the_small_saves(at));
        }
    }
    assert_eq!(image::read(&chip.image()), image::read(format_1));
}

#[test]
fn the_small_save_keeps_out_of_the_slots_pages() {
    let mut rng = Rng::new(1);
    for chip in [Chip::new(&[]), Chip::new(&junk(1))] {
        for _ in 0..50 {
            let (mut vault, mut save) = Vault::open(&chip);
            for seed in 0..rng.int(1..9) {
                let length = [0, 100, 200, 254][rng.int(0..4) as usize];
                save.store(&diary::<254, 3>(seed as u8, length)).unwrap();
                vault.write(&save);
            }
            // The run ends with a power cut in one more write.
            let before = chip.image();
            assert!(chip.writes.take().iter().all(|&(at, _)| is_the_small_saves(at)));
            vault.write(&Save::from_bytes(&[7; 265]));
            chip.bytes.replace(before);
            for &(at, byte) in chip.writes.borrow().iter().take(rng.int(0..700) as usize) {
                chip.bytes.borrow_mut()[at] = byte;
            }
        }
    }
}

#[test]
fn the_older_of_two_copies_never_comes_back() {
    let mut image = stored::<Full, 3>(&[], 0, &diary(0, 9));
    // Often enough for the sequence to wrap.
    for round in 1..300_u32 {
        let (chip, mut slots) = (Chip::new(&image), open::<Full, 3>(&image));
        slots.store(0, &diary(round as u8, 9)).unwrap();
        run(&mut SlotVault::open(&chip), &slots, 1);
        let mut writes = chip.writes.take();
        writes.pop();
        writes.into_iter().for_each(|(at, byte)| image[at] = byte);
        assert_eq!(open::<Full, 3>(&image).get(0), slots.get(0));

        slots.erase(0);
        let erased = image::write_slot(&image, &slots, 0);
        assert_eq!(open::<Full, 3>(&erased).get(0), Err(LoadError::Empty));
    }
}

#[test]
fn a_frame_writes_one_share_if_it_has_time_and_changes_go_in_order() {
    let chip = Chip::new(&stored::<Full, 3>(&[], 0, &diary(1, FULL)));
    let (mut vault, mut slots) = (SlotVault::open(&chip), open::<Full, 3>(&chip.image()));
    slots.store(2, &diary(1, FULL)).unwrap();
    slots.erase(0);
    vault.keep(&slots, || SHARE_CYCLES - 1);
    assert_eq!(chip.writes.take(), []);
    for tick in 1..=34 {
        run(&mut vault, &slots, 1);
        assert!(chip.writes.take().len() <= 247 + 14);
        assert_eq!(chip.slots().map(|it| !it.is_empty()), [tick <= 32, false, tick >= 32]);
    }
}

#[test]
fn a_game_with_no_time_or_that_stores_on_every_tick_is_saved_in_the_end() {
    for (spare, stores) in [(0, 1), (SHARE_CYCLES, u32::MAX)] {
        let chip = Chip::new(&[]);
        let (mut vault, mut slots) = (SlotVault::open(&chip), open::<Full, 3>(&[]));
        for tick in 0..=PATIENCE {
            if tick < stores {
                slots.store(1, &diary(tick as u8, FULL)).unwrap();
            }
            assert!(chip.slots()[1].is_empty());
            vault.keep(&slots, || spare);
        }
        assert_eq!(open::<Full, 3>(&chip.image()).get(1), slots.get(1));
    }
}

#[test]
fn junk_holds_no_slots_and_a_flipped_bit_never_gives_data() {
    for seed in 0..50 {
        assert_eq!(Chip::new(&junk(seed)).slots(), [[0_u8; 0]; 3]);
    }
    let image = stored::<Full, 3>(&junk(0), 0, &diary(1, 1100));
    for at in 384..384 + 13 + 9 + 1102 {
        let mut image = image.clone();
        image[at] ^= 1 << (at % 8);
        let problem = open::<Full, 3>(&image).get(0).unwrap_err();
        assert!(problem == LoadError::Damaged || at < 384 + 15 && problem == LoadError::Empty);
        if at % 16 == 0 {
            let image = stored::<Full, 3>(&image, 0, &diary(2, 5));
            assert_eq!(open::<Full, 3>(&image).get(0), Ok(&diary(2, 5)));
        }
    }
}

#[test]
fn each_slot_is_migrated_or_refused_by_its_own_version_and_stays_so_in_a_tests_next_run() {
    let image = stored::<Diary<9, 1>, 4>(&[], 0, &diary(10, 9));
    let image = stored::<Diary<9, 2>, 4>(&image, 1, &diary(20, 9));
    let image = stored::<Diary<9, 4>, 4>(&image, 2, &diary(40, 9));
    let first = start::<Diary<9>, 4>(&image::read_all(&image));
    for game in [&first, &start(&first.save_memory())] {
        let mut slots = game.game().0.clone();
        let found = [0, 1, 2, 3, 4].map(|slot| slots.get(slot).cloned());
        let (older, newer, empty) = (LoadError::Older(1), LoadError::Newer, LoadError::Empty);
        assert_eq!(found, [Err(older), Ok(diary(20, 1)), Err(newer), Err(empty), Err(empty)]);

        let stores = [0, 2, 4].map(|slot| slots.store(slot, &diary(1, 1)));
        assert_eq!(stores, [Ok(()), Err(StoreError::Newer), Err(StoreError::NoSuchSlot)]);
        [2, 4].into_iter().for_each(|slot| slots.erase(slot));
        assert_eq!(slots.store(2, &diary(1, 1)), Ok(()));
    }
}

#[test]
fn an_update_may_change_how_many_slots_there_are() {
    type Largest = Diary<{ slot_capacity(1) - 2 }>;
    type Smaller = Diary<FULL, 4>;
    let three =
        (0..3).fold(Vec::new(), |image, slot| stored::<Full, 3>(&image, slot, &diary(5, FULL)));
    assert_eq!(open::<Full, 1>(&three).get(0), Ok(&diary(5, FULL)));
    let fewer = stored::<Full, 1>(&three, 0, &diary(6, FULL));
    assert_eq!(open::<Full, 3>(&fewer).get(2), Ok(&diary(5, FULL)));

    // The slots that it no longer has give way.
    let one = stored::<Largest, 1>(&fewer, 0, &diary(7, 15_784));
    let one = stored::<Largest, 1>(&one, 0, &diary(8, 15_784));
    assert_eq!(open::<Largest, 1>(&one).get(0), Ok(&diary(8, 15_784)));

    // That slot leaves room for only one more, until it has been written smaller.
    let mut slots = open::<Smaller, 3>(&one);
    let stores = [1, 2].map(|slot| slots.store(slot, &diary(9, FULL)));
    assert_eq!((slots.get(0), stores), (Ok(&diary(8, 1)), [Ok(()), Err(StoreError::NoRoom)]));
    let smaller = stored::<Smaller, 3>(&image::write_slot(&one, &slots, 1), 0, &diary(8, 1));
    assert_eq!(open::<Smaller, 3>(&smaller).store(2, &diary(9, FULL)), Ok(()));
}

#[test]
fn data_that_is_larger_than_its_type_says_is_refused() {
    #[derive(Clone, Default)]
    struct Boast;

    impl State for Boast {
        const MAX_BYTES: Option<usize> = Some(1);

        fn write(&self, out: &mut impl Sink) {
            out.put(&[0; 2]);
        }

        fn read(_: &mut Reader<'_>) -> Result<Self, ReadError> {
            Ok(Self)
        }
    }

    impl SaveData for Boast {
        const GAME: &str = "Diary";
        const VERSION: u16 = 1;
    }

    assert_eq!(open::<Boast, 1>(&[]).store(0, &Boast), Err(StoreError::NoRoom));
}

#[test]
fn starting_again_in_the_workbench_keeps_what_was_stored() {
    let mut simulation = start::<Full, 3>(&SaveMemory::default());
    simulation.parts().0.0.store(1, &diary(1, 9)).unwrap();
    let memory = simulation.save_memory();
    let slots = SaveBytes(memory.bytes());
    let (game, mut cx) = simulation.context_with_slots(None, &slots);
    game.objects_changed(&mut cx);
    assert_eq!(game.0.get(1), Ok(&diary(1, 9)));
}

#[test]
#[should_panic = "fn save_slots"]
fn slots_that_the_runtime_cannot_find_stop_the_game_at_once() {
    Simulation::<Keeper<Full, 1, false>>::new(PackWriter::default().open());
}

#[test]
#[should_panic = "open them once"]
fn slots_cannot_be_opened_in_a_tick() {
    start::<Full, 1>(&SaveMemory::default()).tick(Buttons::NONE);
}

#[test]
fn format_2_still_opens_and_is_still_what_is_written() {
    let (format_1, frozen) = (include_bytes!("format-1.sav"), include_bytes!("format-2.sav"));
    let changes = [(0, diary(1, 20)), (2, diary(2, 3000)), (0, diary(3, 1500))];
    let written = changes
        .iter()
        .fold(format_1.to_vec(), |image, (slot, data)| stored::<Full, 3>(&image, *slot, data));
    assert!(written == frozen);
    let slots = open::<Full, 3>(frozen);
    assert_eq!(
        [0, 1, 2].map(|it| slots.get(it).ok()),
        [Some(&changes[2].1), None, Some(&changes[1].1)]
    );
    assert_eq!(image::read(frozen), image::read(format_1));
}

#[test]
fn a_recordings_bytes_are_the_small_saves_until_a_slot_is_used() {
    let (small, mut memory) = (b"DS\x01game\x01\0!", SaveMemory::from_bytes(b"DS\x01game\x01\0!"));
    memory.add_slot(0, &[]);
    assert_eq!(memory.bytes(), small);
    memory.add_slot(2, b"slot");
    assert_eq!(memory.bytes(), [b"DS\x02\x0A\0", &small[..], b"\x02\x04\0slot"].concat());
    // What a release without slots makes of them.
    assert_eq!(Save::from_bytes(memory.bytes()).load::<Full>(), Err(LoadError::Newer));
    for length in 0..memory.bytes().len() {
        assert_eq!(SaveBytes(&memory.bytes()[..length]).slot(2), b"");
    }
}
