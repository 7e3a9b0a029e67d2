//! Sound and saves on the console, against the desktop's.

#[path = "../probes/src/jukebox.rs"]
mod jukebox;

use std::fs;
use std::sync::LazyLock;

use destructure_desktop::Replay;
use destructure_desktop::platform::{Synth, replay_for_rom};
use destructure_emulator::Console;
use destructure_engine::assets::{MusicId, SoundId};
use destructure_engine::platform::SaveAccess;
use destructure_engine::prelude::*;
use destructure_engine::runtime::Simulation;
use destructure_engine::save::Save;
use destructure_format::PackWriter;
use destructure_pack::platform::{music, sound};
use destructure_rom::{Cartridge, Memory, Program, Running};
use destructure_rom_tests::{checkout, probe_program};
use destructure_save::image;
use jukebox::{Count, Jukebox};

static PROGRAM: LazyLock<Program> = LazyLock::new(|| probe_program("jukebox").unwrap());

static PACK: LazyLock<Pack> = LazyLock::new(|| {
    let read = |file| fs::read(checkout("levels/foundry").join(file)).unwrap();
    let tune = music::compile(&read("music/stage1.xm"), &mut Vec::new()).unwrap();
    let effect = sound::compile(&read("sounds/pickup.wav"), &mut Vec::new()).unwrap();
    let mut pack = PackWriter::default();
    pack.add::<MusicId>("tune", tune).unwrap();
    pack.add::<SoundId>("effect", effect).unwrap();
    pack.open()
});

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

#[test]
fn the_console_plays_the_desktops_samples() {
    const INPUT: &str = "10 -, 40 A, 200 Start, 30 R, 200 A, 20 Select, 60 Start, 10 Select";
    let (mut simulation, mut synth) = (Simulation::<Jukebox>::new(*PACK), Synth::default());
    let mut expected = Vec::new();
    for input in replay(INPUT).inputs() {
        simulation.tick(input);
        expected.extend(synth.mix(simulation.audio(), &PACK));
    }

    let mut running = power_on(Cartridge::default(), &[]);
    running.console.set_listening(true);
    play(&mut running, &format!("{INPUT}, 10 -"));
    let heard = &running.console.log.sound;

    // mGBA takes a sample every 256 cycles, and the mixer gives one every 924.
    let first = expected.iter().position(|&it| it != [0; 2]).unwrap();
    let heard = &heard[heard.iter().position(|&it| it != [0; 2]).unwrap()..];
    let pairs =
        expected[first..].iter().enumerate().map(|(at, it)| (it, heard[(at * 924 + 334) / 256]));
    let wrong = pairs.filter(|(it, heard)| it.map(|side| i16::from(side) * 192) != *heard).count();
    // agb mixes in fours, and leaves off the last few samples of a sound that ends within one.
    assert!(wrong < expected.len() / 2000, "{wrong} of {}", expected.len());

    let loudest = |ticks: std::ops::Range<usize>| {
        expected[ticks.start * 304..ticks.end * 304].iter().map(|it| it[1].unsigned_abs()).max()
    };
    assert_eq!([loudest(0..10), loudest(480..500)], [Some(0); 2]);
    assert!(loudest(10..20) > Some(15) && loudest(50..250) > Some(30));
    assert!(loudest(0..570) < Some(127));
}

#[test]
fn the_mixer_takes_the_iwram_that_is_set_aside_and_no_more_however_often_a_tune_starts() {
    let set_aside = Memory::of(&PROGRAM).unwrap().iwram.mixer;
    let (start, room) = (PROGRAM.address_of("__iwram_end").unwrap(), 2 * set_aside);
    let mut running = power_on(Cartridge::default(), &[]);
    running.console.write(start, &vec![0xA5; room as usize]);
    play(&mut running, &["2 Start+A, 1 Select"; 100].join(", "));
    let used = running.console.read(start, room as usize).iter().rposition(|&byte| byte != 0xA5);
    let spare = i64::from(set_aside) - used.unwrap() as i64;
    assert!((1..=64).contains(&spare), "{spare}");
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
