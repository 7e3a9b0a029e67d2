//! Saves against memory that loses its power, holds junk, or is not there.

use std::cell::RefCell;

use destructure_engine::platform::SaveAccess;
use destructure_engine::prelude::*;
use destructure_engine::save::Save;
use destructure_engine::state::Checksum;
use destructure_save::{BYTES, Memory, PATIENCE, Vault, image, write_cycles};

#[derive(Debug, PartialEq, State)]
struct Diary(List<u8, 254>);

impl SaveData for Diary {
    const GAME: &str = "Diary";
    const VERSION: u16 = 3;
}

fn diary(bytes: impl IntoIterator<Item = u8>) -> Save {
    let (mut list, mut save) = (List::new(), Save::default());
    bytes.into_iter().for_each(|byte| list.push(byte).unwrap());
    save.store(&Diary(list)).unwrap();
    save
}

fn junk(seed: u8) -> Vec<u8> {
    let byte = |at: u16| (Checksum::of(&(at, seed, at)).to_bits() >> 24) as u8;
    (0..BYTES as u16).map(byte).collect()
}

/// Memory that notes each byte that is written to it.
struct Watched<'a>(Vec<u8>, &'a RefCell<Vec<(usize, u8)>>);

impl Memory for Watched<'_> {
    fn read(&self, at: usize, bytes: &mut [u8]) {
        bytes.copy_from_slice(&self.0[at..][..bytes.len()]);
    }

    fn write(&mut self, at: usize, bytes: &[u8]) {
        self.0[at..][..bytes.len()].copy_from_slice(bytes);
        self.1.borrow_mut().extend((at..).zip(bytes.iter().copied()));
    }
}

#[test]
fn a_power_cut_after_any_byte_leaves_the_old_save_or_the_new() {
    let saves = [diary(0..5), diary(0..254), diary(1..255), Save::default(), diary(9..140)];
    let next = diary(3..200);
    for mut memory in [vec![0xFF; BYTES], junk(1)] {
        let writes = RefCell::default();
        let (mut vault, _) = Vault::open(Watched(memory.clone(), &writes));
        let mut old = None;
        for new in &saves {
            vault.write(new);
            let mut has_changed = false;
            for (at, byte) in writes.take() {
                memory[at] = byte;
                let found = image::read(&memory);
                let is_old = old.map_or(found.load::<Diary>().is_err(), |old| found.bytes() == old);
                assert!(found.bytes() == new.bytes() || (is_old && !has_changed), "at byte {at}");
                has_changed = !is_old;
                assert_eq!(image::read(&image::write(&memory, &next)).bytes(), next.bytes());
            }
            assert!(has_changed);
            old = Some(new.bytes());
        }
    }
}

#[test]
fn a_second_power_cut_in_the_next_run_is_as_harmless() {
    let (first, second, third) = (diary(0..9), diary(1..9), diary(2..9));
    let cuts = |mut memory: Vec<u8>, save| {
        let writes = RefCell::default();
        Vault::open(Watched(memory.clone(), &writes)).0.write(save);
        let cut = move |(at, byte)| {
            memory[at] = byte;
            memory.clone()
        };
        writes.take().into_iter().map(cut).step_by(13)
    };
    for memory in cuts(image::write(&[], &first), &second) {
        let old = image::read(&memory);
        for memory in cuts(memory, &third) {
            assert!([old.bytes(), third.bytes()].contains(&image::read(&memory).bytes()));
        }
    }
}

#[test]
fn blank_memory_is_empty_and_junk_is_damaged() {
    for blank in [vec![], vec![0; BYTES], vec![0xFF; 2 * BYTES]] {
        assert_eq!(image::read(&blank).load::<Diary>(), Err(LoadError::Empty));
    }
    for seed in 0..50 {
        assert_eq!(image::read(&junk(seed)).load::<Diary>(), Err(LoadError::Damaged));
    }
}

#[test]
fn a_flipped_bit_never_gives_data_that_was_not_saved() {
    let (old, new) = (diary(0..9), diary(1..9));
    let memory = image::write(&image::write(&[], &old), &new);
    for at in (0..384).chain(BYTES - 256..BYTES) {
        let mut memory = memory.clone();
        memory[at] ^= 1 << (at % 8);
        let found = image::read(&memory);
        assert!([old.bytes(), new.bytes(), Save::JUNK, &[]].contains(&found.bytes()), "at {at}");
    }
}

#[test]
fn absent_memory_is_empty_whatever_its_bus_gives() {
    struct Absent(fn(usize) -> u8);

    impl Memory for Absent {
        fn read(&self, at: usize, bytes: &mut [u8]) {
            bytes.iter_mut().zip(at..).for_each(|(byte, at)| *byte = self.0(at));
        }

        fn write(&mut self, _: usize, _: &[u8]) {}
    }

    for bus in [|_| 0, |_| 0xFF, |at| at as u8] {
        let (mut vault, save) = Vault::open(Absent(bus));
        assert_eq!(save.load::<Diary>(), Err(LoadError::Empty));
        vault.write(&diary(0..9));
    }
}

#[test]
fn a_write_waits_for_a_tick_with_time_to_spare_but_not_for_ever() {
    let writes = RefCell::default();
    let (mut vault, _) = Vault::open(Watched(vec![0; BYTES], &writes));
    let changed = diary(0..9);
    let (unchanged, needed) = (Save::from_bytes(changed.bytes()), write_cycles(&changed));
    let mut writes_on = |save, spare| {
        writes.take();
        vault.keep(save, spare);
        !writes.take().is_empty()
    };
    assert!(!writes_on(&changed, needed - 1));
    assert!(writes_on(&unchanged, needed));
    assert!(!writes_on(&unchanged, needed));
    assert!(!writes_on(&changed, 0));
    assert_eq!((1..1000).find(|_| writes_on(&unchanged, 0)), Some(PATIENCE));
}

#[test]
fn format_1_still_opens_and_is_still_what_is_written() {
    let (frozen, saved) = (include_bytes!("format-1.sav"), diary(*b"Dear diary"));
    assert_eq!(image::read(frozen).load::<Diary>(), saved.load());
    assert!(image::write(&[], &saved) == frozen);
}
