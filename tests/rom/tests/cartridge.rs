//! The ROM as a flash cart and a console meet it.

use destructure_desktop::{Picture, Replay, Session};
use destructure_engine::input::{Buttons, Player};
use destructure_rom::Running;
use destructure_rom_tests::{Built, level_file, random_replay};
use foundry::Foundry;

fn yard() -> Built<Foundry> {
    Built::new("games/foundry", &level_file("tests/rom/levels/yard.tmx")).unwrap()
}

fn screen(running: &Running) -> Picture {
    let mut picture = Picture::default();
    running.console.copy_pixels(picture.pixels_mut());
    picture
}

#[test]
fn the_header_is_one_that_the_bios_accepts() {
    let rom = yard().rom(None).unwrap().bytes;
    assert_eq!(rom[3], 0xEA, "it starts with a branch");
    assert_eq!(rom[4..8], [0x24, 0xFF, 0xAE, 0x51], "the logo");
    assert_eq!(&rom[0xA0..0xB3], b"FOUNDRY\0\0\0\0\0DFOU00\x96");
    assert_eq!(rom[0xA0..=0xBD].iter().fold(0x19_u8, |sum, &byte| sum.wrapping_add(byte)), 0);
}

#[test]
fn the_real_buttons_play_as_a_replay_does() {
    let yard = yard();
    let mut running = Running::new(&yard.rom(None).unwrap()).unwrap();
    let mut session = Session::<Foundry>::new(yard.pack);
    // A tick's keys are read while the tick before it is on the screen.
    running.next_tick(Buttons::NONE).unwrap();
    session.tick(Buttons::NONE);
    let mut read = Buttons::NONE;
    for (input, tick) in random_replay(6, 300).inputs().zip(2..) {
        let buttons = input.of(Player::One);
        running.next_tick(buttons).unwrap();
        session.tick(std::mem::replace(&mut read, buttons));
        assert_eq!(&screen(&running), session.picture(), "at tick {tick}");
    }
}

#[test]
fn after_its_replay_a_rom_holds_the_last_picture_and_halts() {
    let replay: Replay = "20 -\n25 Right+A".parse().unwrap();
    let mut running = Running::new(&yard().rom(Some(&replay)).unwrap()).unwrap();
    running.play(replay.ticks()).unwrap();
    let last = screen(&running);
    for _ in 0..30 {
        assert!(running.console.run_frame(0x3FF).unwrap().halted_cycles > 0);
        assert_eq!(screen(&running), last);
    }
}
