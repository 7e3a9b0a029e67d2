//! Sound and saves on the console, against the desktop's.

#[path = "../probes/src/jukebox.rs"]
mod jukebox;

use std::sync::LazyLock;

use destructure_desktop::platform::replay_for_rom;
use destructure_desktop::{Replay, Session};
use destructure_emulator::Console;
use destructure_engine::platform::SaveAccess;
use destructure_engine::platform::sound::{Body, TICK_BLOCKS, TICK_SAMPLES, Tune};
use destructure_engine::prelude::*;
use destructure_engine::runtime::Simulation;
use destructure_engine::save::Save;
use destructure_rom::{Cartridge, Difference, Program, Running, Twin, WrongSound};
use destructure_rom_tests::{TUNES, probe, probe_program, sound_pack};
use destructure_save::image;
use jukebox::{Count, Jukebox};

static PROGRAM: LazyLock<Program> = LazyLock::new(|| probe_program("jukebox").unwrap());

static PACK: LazyLock<Pack> = LazyLock::new(|| sound_pack().unwrap().open());

fn power_on(cartridge: Cartridge<'_>, memory: &[u8]) -> Running {
    let rom = Cartridge { pack: PACK.bytes(), ..cartridge }.fill(&PROGRAM).unwrap();
    Running::on(Console::with_save(&rom.bytes, memory).unwrap(), &rom).unwrap()
}

fn replay(text: &str) -> Replay {
    text.replace(", ", "\n").parse().unwrap()
}

/// Presses the buttons, as a player would.
fn play(running: &mut Running, text: &str) {
    for input in replay(text).inputs() {
        running.next_tick(input.of(Player::One)).unwrap();
    }
    assert_eq!(running.console.log.complaints, [""; 0]);
    assert_eq!(running.pacing.dropped(), [0_u32; 0]);
}

fn counted(count: u8) -> Save {
    let mut save = Save::default();
    save.store(&Count([count; Save::CAPACITY])).unwrap();
    save
}

/// Plays on both machines, holds each tick's samples equal, and gives them.
fn listen(running: &mut Running, text: &str) -> Vec<[i8; 2]> {
    let (mut desktop, mut all) = (Session::<Jukebox>::new(*PACK), Vec::new());
    for input in replay(text).inputs() {
        let sound = desktop.tick_with_sound(input);
        let tick = running.next_tick(Buttons::NONE).unwrap().tick;
        assert_eq!(running.heard.compare(&sound), Ok(()), "at tick {tick}");
        all.extend(sound);
    }
    assert_eq!(running.console.log.complaints, [""; 0]);
    all
}

fn playing(text: &str) -> Running {
    let runs = replay_for_rom(&replay(text));
    power_on(Cartridge { replay: Some(&runs), ..Default::default() }, &[])
}

#[test]
fn the_console_sends_the_desktops_samples_whatever_is_played() {
    // Each tune across its loop and with effects, and then fades and a jingle.
    let round = "2400 -, 9 A, 9 R, 30 L, 5 Down, 30 A, 1 Right";
    let input = format!(
        "10 -, 40 A, 1 Start, {round}, {round}, {round}, 200 -, 1 Right, 5 -, 1 Right, 5 -, 1 Right, 9 -, \
         100 Up, 1 Select, 1 Start+L+A, 1 -, 1 L, 1 -, 1 L, 200 -, 10 Select"
    );
    let mut running = playing(&input);
    let sound = listen(&mut running, &input);
    assert_eq!(running.pacing.dropped(), [0_u32; 0]);
    for clipped in [i8::MIN, i8::MAX] {
        assert!(sound.as_flattened().contains(&clipped));
    }
    assert!(sound[..10 * TICK_SAMPLES].iter().chain(sound.last()).all(|&it| it == [0; 2]));
}

#[test]
fn a_late_frame_holds_the_wave_still_and_loses_no_sample() {
    const INPUT: &str =
        "1 Start, 3 Right, 3 -, 3 Right, 3 -, 3 Right, 30 -, 1 Left, 9 -, 20 Left, 9 -";
    let mut running = playing(INPUT);
    running.console.set_listening(true);
    let sound = listen(&mut running, INPUT);
    assert!(running.pacing.dropped().len() >= 42);

    // What comes out of the hardware has the same values in the same order, and no others. mGBA misses
    // one now and then, if it changes twice before it next looks.
    for side in 0..2 {
        let mut wanted = Vec::from_iter(sound.iter().map(|it| i16::from(it[side]) * 192));
        let mut heard = Vec::from_iter(running.console.log.sound.iter().map(|it| it[side]));
        wanted.insert(0, 0);
        wanted.dedup();
        heard.dedup();
        let mut to_come = wanted.iter();
        assert!(heard.iter().all(|value| to_come.by_ref().take(3).any(|it| it == value)));
        assert!(wanted.len() - heard.len() < wanted.len() / 200);
    }
}

#[test]
fn one_planted_bit_of_the_consoles_tune_is_caught() {
    let Some(Body::Stream(stream)) =
        Tune::open(PACK.record(MusicId::named("tune")).unwrap()).map(|it| it.body)
    else {
        panic!("the tune is not a stream");
    };
    // The top bit of the last code of tick 20.
    let mut pack = PACK.bytes().to_vec();
    let last_block = &raw const stream.codes[20 * TICK_BLOCKS - 1];
    pack[last_block.addr() - PACK.bytes().as_ptr().addr() + 7] ^= 0x80;

    let runs = replay_for_rom(&replay("30 Start"));
    let mut twin =
        Twin::new(&PROGRAM, Cartridge { pack: &pack, replay: Some(&runs), ..Default::default() })
            .unwrap();
    let mut desktop = Session::<Jukebox>::new(*PACK);
    let differences = Vec::from_iter((0..30).filter_map(|_| {
        let sound = desktop.tick_with_sound(Buttons::from(Button::Start));
        twin.compare(desktop.simulation().checksum(), desktop.picture().pixels(), &sound).unwrap()
    }));
    let [Difference { tick: 20, state: None, pictures: None, sound, .. }] = &differences[..] else {
        panic!("{differences:?}");
    };
    assert!(matches!(sound, Some(WrongSound::Sample { index: 303, .. })), "{sound:?}");
}

#[test]
fn the_cycles_that_check_gives_are_those_that_a_tune_takes() {
    let readings = probe("sound", PACK.bytes()).unwrap();
    for name in TUNES {
        let [mean, most] = Tune::open(PACK.record(MusicId::named(name)).unwrap()).unwrap().cycles;
        let measured = [readings[name], readings[&*format!("{name}, worst")]];
        let is_near = |estimate: u32, measured: u32| estimate.abs_diff(measured) < measured / 12;
        assert!(
            is_near(mean, measured[0]) && is_near(most, measured[1]) && most >= measured[1],
            "{name}: {:?} for {measured:?}",
            [mean, most]
        );
    }
}

#[test]
fn one_save_goes_from_the_desktop_to_the_console_and_back_and_drops_no_frame() {
    let from_desktop = image::write(&[], &counted(7));
    let mut running = power_on(Cartridge::default(), &from_desktop);
    play(&mut running, "5 Start, 1 B+A, 5 -");
    assert!(running.console.save() == image::write(&from_desktop, &counted(8)));
}

#[test]
fn with_junk_or_blank_memory_the_game_starts_promptly_and_saves() {
    let junk = Vec::from_iter((0..32 << 10).map(|at: u32| (at.wrapping_mul(at + 77) >> 3) as u8));
    for memory in [&junk[..], &[], &[0; 32 << 10]] {
        let mut checked = power_on(Cartridge { checksums: true, ..Default::default() }, memory);
        let mut desktop = Simulation::<Jukebox>::with_save(*PACK, image::read(memory));
        desktop.tick(Buttons::NONE);
        assert_eq!(
            checked.next_tick(Buttons::NONE).unwrap().checksum,
            desktop.checksum().to_bits()
        );

        let mut running = power_on(Cartridge::default(), memory);
        play(&mut running, "5 -, 1 B, 5 -");
        assert!(running.pacing.boot_frames < 50, "{}", running.pacing.boot_frames);
        assert_eq!(image::read(&running.console.save()).bytes(), counted(1).bytes());
    }
}

#[test]
fn a_replay_starts_from_its_own_save_and_leaves_the_players_alone() {
    let (players, input) = (image::write(&[], &counted(7)), replay("2 -, 1 B, 5 -"));
    for save in [counted(40), Save::default()] {
        let runs = replay_for_rom(&input);
        let cartridge = Cartridge {
            replay: Some(&runs),
            save: save.bytes(),
            checksums: true,
            ..Default::default()
        };
        let mut running = power_on(cartridge, &players);
        let mut desktop = Simulation::<Jukebox>::with_save(*PACK, Save::from_bytes(save.bytes()));
        for input in input.inputs() {
            desktop.tick(input);
            assert_eq!(
                running.next_tick(Buttons::NONE).unwrap().checksum,
                desktop.checksum().to_bits()
            );
        }
        assert!(running.console.save() == players);
    }
}

#[test]
fn the_rom_has_the_marker_that_flash_carts_look_for_and_no_other() {
    let rom = Cartridge { pack: PACK.bytes(), ..Default::default() }.fill(&PROGRAM).unwrap().bytes;
    let count = |marker: &[u8]| {
        (0..rom.len()).step_by(4).filter(|&at| rom[at..].starts_with(marker)).count()
    };
    assert_eq!([&b"SRAM_V113"[..], b"FLASH", b"EEPROM_V"].map(count), [1, 0, 0]);
}
