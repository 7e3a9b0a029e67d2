//! The ROM as a flash cart and a console meet it.

use std::sync::LazyLock;

use destructure_desktop::platform::replay_for_rom;
use destructure_desktop::{Picture, Replay, Session};
use destructure_emulator::Console;
use destructure_engine::input::{Button, Buttons, Player};
use destructure_engine::platform::cartridge::{PICTURE_FRAMES, Timing, VERDICT_FRAMES};
use destructure_engine::state::Checksum;
use destructure_rom::{Cartridge, Rom, Running, Twin};
use destructure_rom_tests::{Built, checkout, level_file, random_replay};
use foundry::Foundry;

const RESET: Buttons =
    Buttons::NONE.with(Button::A).with(Button::B).with(Button::Start).with(Button::Select);

fn yard() -> &'static Built<Foundry> {
    static YARD: LazyLock<Built<Foundry>> = LazyLock::new(|| {
        Built::new("games/foundry", &level_file("tests/rom/levels/yard.tmx")).unwrap()
    });
    &YARD
}

fn walk() -> Replay {
    "20 -\n25 Right+A".parse().unwrap()
}

fn on_the_desktop(replay: &Replay) -> Session<Foundry> {
    let mut session = Session::new(yard().pack);
    session.play(replay);
    session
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
    let replay = walk();
    let mut running = Running::new(&yard().rom(Some(&replay)).unwrap()).unwrap();
    running.play(replay.ticks()).unwrap();
    let last = screen(&running);
    for _ in 0..30 {
        assert!(running.console.run_frame(0x3FF).unwrap().halted_cycles > 0);
        assert_eq!(screen(&running), last);
    }
}

#[test]
fn the_timing_is_the_fastest_that_the_cartridge_bears_and_changes_nothing_else() {
    let runs = replay_for_rom(&walk());
    let means = [Timing::Fast, Timing::Slow].map(|timing| {
        let cartridge = yard().cartridge(Some(&runs));
        let mut twin = Twin::with_timing(&yard().program, cartridge, timing).unwrap();
        let mut session = Session::<Foundry>::new(yard().pack);
        for input in walk().inputs() {
            let sound = session.tick_with_sound(input);
            let checksum = session.simulation().checksum();
            assert!(twin.compare(checksum, session.picture().pixels(), &sound).unwrap().is_none());
        }
        assert_eq!((twin.timing(), twin.complaints().next()), (timing, None));
        assert!(twin.pacing().boot_frames < 50 && twin.pacing().dropped().is_empty());
        twin.pacing().mean_cycles()
    });
    assert!(means[0] < means[1]);
}

/// The ROM behind a loader that writes these words, and then starts it in supervisor mode, with
/// interrupts masked and no stack.
fn behind_a_loader(mut rom: Rom, writes: &[[u32; 2]]) -> Rom {
    let branch =
        |from: usize, to: usize| 0xEA00_0000 | (to.wrapping_sub(from + 8) / 4) as u32 & 0xFF_FFFF;
    let (loader, start) = (rom.bytes.len(), 0xC0);
    assert_eq!(rom.bytes[..4], branch(0, start).to_le_bytes());
    rom.bytes[..4].copy_from_slice(&branch(0, loader).to_le_bytes());
    let code = [
        0xE321_F0D3, //    msr   cpsr_c, #0xD3
        0xE3A0_D000, //    mov   sp, #0
        0xE28F_0010, //    adr   r0, writes
        0xE8B0_0006, // 1: ldmia r0!, {r1, r2}
        0xE351_0000, //    cmp   r1, #0
        0x1581_2000, //    strne r2, [r1]
        0x1AFF_FFFB, //    bne   1b
        branch(loader + 28, start),
    ];
    let words = code.iter().chain(writes.as_flattened()).chain(&[0, 0]);
    rom.bytes.extend(words.flat_map(|word| word.to_le_bytes()));
    rom
}

#[test]
fn the_imitated_slow_cartridge_cannot_run_code_at_the_fast_timing() {
    let hurry = [0x0400_0204, Timing::Fast.waitcnt().into()];
    let rom = behind_a_loader(yard().rom(None).unwrap(), &[hurry]);
    let starts = |timing| Running::with_timing(&rom, timing).unwrap().play(1).is_ok();
    assert_eq!([Timing::Fast, Timing::Slow].map(starts), [true, false]);
}

#[test]
fn it_starts_whatever_a_loader_has_left_running() {
    let left = [
        // DMA 0 writes over the start of EWRAM on every line, and DMA 1 over IWRAM on every frame.
        [0x0400_00B0, 0x0500_0000],
        [0x0400_00B4, 0x0200_0000],
        [0x0400_00B8, 0xA760_0010],
        [0x0400_00BC, 0x0500_0000],
        [0x0400_00C0, 0x0300_0000],
        [0x0400_00C4, 0x9760_1000],
        // Timers 0 and 1 and the picture all interrupt, to a handler that is not there.
        [0x0400_0100, 0x00C0_FF00],
        [0x0400_0104, 0x00C0_FF00],
        [0x0400_0004, 0x0038],
        [0x0300_7FFC, 0x0100_0000],
        [0x0400_0200, 0x3FFF],
        [0x0400_0208, 1],
    ];
    let rom = behind_a_loader(yard().rom(Some(&walk())).unwrap(), &left);
    let mut console = Console::new(&rom.bytes).unwrap();
    console.write(0x0200_0000, &vec![0xA5; 256 << 10]);
    console.write(0x0300_0000, &vec![0xA5; 32 << 10]);
    let mut running = Running::on(console, &rom).unwrap();
    assert_eq!(running.play(walk().ticks()).unwrap().dropped(), [0_u32; 0]);
    assert_eq!(&screen(&running), on_the_desktop(&walk()).picture());
    // The loader's own: its word for DISPSTAT reaches VCOUNT too.
    assert_eq!(running.console.log.complaints, ["Write to read-only I/O register: 006"]);
}

#[test]
fn four_buttons_reset_it_once_and_the_game_does_not_see_them() {
    let rom =
        Cartridge { checksums: true, ..yard().cartridge(None) }.fill(&yard().program).unwrap();
    let mut running = Running::with_timing(&rom, Timing::Slow).unwrap();
    // The second time shows that they count again once they have been let go.
    for _ in 0..2 {
        let mut hold = |buttons: Buttons| {
            running.console.run_frame(buttons.to_bits()).unwrap();
            (running.progress().unwrap(), running.console.log.sent.concat().len())
        };
        (0..300).for_each(|_| _ = hold(Button::Right.into()));
        let frames = Vec::from_iter((0..300).map(|_| hold(RESET)));
        let restarts = frames.windows(2).filter(|it| it[1].0.tick < it[0].0.tick).count();
        assert_eq!(restarts, 1);
        assert!(frames.iter().any(|&(_, samples)| samples == 0), "the sound never stopped");

        let (last, _) = frames[299];
        let idle = on_the_desktop(&Replay::from_iter(vec![Buttons::NONE; last.tick as usize]));
        assert_eq!(Checksum::from_bits(last.checksum), idle.simulation().checksum());
    }
    assert_eq!(running.console.log.complaints, [""; 0]);
}

#[test]
fn those_buttons_in_a_replay_are_the_games() {
    yard().verify(&"30 -\n5 A+B+Start+Select\n5 -".parse().unwrap()).unwrap();
}

/// The verdict's picture. It must take turns with the last one, in frames that all halt.
fn verdict(checksum: Checksum, timing: Timing) -> Picture {
    let rom = yard().rom_with_verdict(&walk(), checksum).unwrap();
    let mut running = Running::with_timing(&rom, timing).unwrap();
    running.play(walk().ticks()).unwrap();
    let last = screen(&running);
    let mut spells: Vec<(Picture, u32)> = Vec::new();
    for _ in 0..2 * PICTURE_FRAMES + VERDICT_FRAMES {
        assert!(running.console.run_frame(0).unwrap().halted_cycles > 1000);
        match (screen(&running), spells.last_mut()) {
            (shown, Some((same, frames))) if shown == *same => *frames += 1,
            (shown, _) => spells.push((shown, 1)),
        }
    }
    // A plain frame lies between them.
    spells.retain(|&(_, frames)| frames > 1);
    let [(before, held), (verdict, _), (after, _)] = &spells[..] else { panic!("{spells:?}") };
    assert!(*before == last && *held >= PICTURE_FRAMES && *after == last);
    assert_eq!(running.console.log.complaints, [""; 0]);
    verdict.clone()
}

#[test]
fn the_verdict_is_green_only_for_the_desktops_checksum() {
    let right = on_the_desktop(&walk()).simulation().checksum();
    let wrong = Checksum::from_bits(right.to_bits() ^ 1);
    let folder = checkout("target/screenshots");
    std::fs::create_dir_all(&folder).unwrap();
    for (name, checksum, timing) in [("match", right, Timing::Fast), ("other", wrong, Timing::Slow)]
    {
        let shown = verdict(checksum, timing);
        shown.save(folder.join(format!("verdict-{name}.png"))).unwrap();
        let [_, red, green, _] = shown.pixels()[0].to_be_bytes();
        assert_eq!(green > red, checksum == right);
    }
}

#[test]
fn the_console_counts_the_frames_that_it_drops() {
    let runs = replay_for_rom(&walk());
    // A checksum on every tick makes it late.
    for checksums in [false, true] {
        let rom = Cartridge { checksums, ..yard().cartridge(Some(&runs)) }.fill(&yard().program);
        let mut running = Running::new(&rom.unwrap()).unwrap();
        let frames = running.play(walk().ticks()).unwrap().frames.len() as u32;
        let counted = running.progress().unwrap().dropped_frames;
        assert_eq!((counted, counted > 0), (frames - walk().ticks(), checksums));
    }
}
