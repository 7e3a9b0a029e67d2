//! Consoles on a link cable, against the desktop and against a cable's faults.

use std::sync::LazyLock;

use destructure_desktop::{Picture, Replay};
use destructure_emulator::{Console, Faults};
use destructure_engine::platform::cable::Pause;
use destructure_engine::platform::{Panel, Seats};
use destructure_engine::prelude::*;
use destructure_engine::runtime::Simulation;
use destructure_rom::{Cartridge, EWRAM_START, Linked, Rom, Running};
use destructure_rom_tests::party::{MARK, Party};
use destructure_rom_tests::{Built, checkout, probe_program, random_replay_for};
use destructure_save::image;

static PARTY: LazyLock<Built<Party>> =
    LazyLock::new(|| Built::of_probe("party", "examples").unwrap());

const FAULTY: Faults = Faults { offset_cycles: 2_345_678, drift_ppm: 2000, percent_lost: 5 };
const OPENS_LOBBY: &str = "60 -\n1 Start";
const RESET: [Button; 4] = [Button::A, Button::B, Button::Start, Button::Select];

/// The game after so many ticks of a replay.
fn played(replay: &Replay, ticks: u32) -> Simulation<Party> {
    let mut game = Simulation::with_save_memory(PARTY.pack, &replay.save_memory());
    replay.inputs().take(ticks as usize).for_each(|input| game.tick(input));
    game
}

/// Holds a console's screen to the desktop's with this panel. Both are left in `target/screenshots`.
fn assert_shows(
    name: &str,
    running: &Running,
    game: Simulation<Party>,
    viewer: Player,
    panel: &Panel,
) {
    let (mut desktop, mut pictures) =
        (destructure_console::Console::new(game), [Picture::default(), Picture::default()]);
    desktop.set_viewer(viewer);
    desktop.show_panel(panel, pictures[0].pixels_mut());
    running.console.copy_pixels(pictures[1].pixels_mut());
    let folder = checkout("target/screenshots/cable");
    std::fs::create_dir_all(&folder).unwrap();
    for (picture, machine) in pictures.iter().zip(["desktop", "gba"]) {
        picture.save(folder.join(format!("{name}-{machine}.png"))).unwrap();
    }
    assert!(pictures[0] == pictures[1], "see {name} in {}", folder.display());
}

fn tick(running: &Running) -> u32 {
    running.progress().unwrap().tick
}

#[test]
fn two_to_four_consoles_are_the_desktop_on_every_tick_whatever_the_cable_does() {
    let saved = played(&"1 B | - | B".parse().unwrap(), 1).save_memory();
    let slower = Faults { drift_ppm: -3000, ..FAULTY };
    for (consoles, faults) in [(2, FAULTY), (3, slower), (4, FAULTY)] {
        let replay = random_replay_for(consoles, consoles as u32, 400).with_save_memory(&saved);
        let (_, twin) = PARTY.verify_linked(&replay, consoles, faults, |_, _| Ok(())).unwrap();
        for Running { pacing, .. } in twin.consoles() {
            assert_eq!((pacing.dropped(), pacing.torn()), (vec![], vec![]));
            assert!(pacing.waits() < 12, "{} waits among {consoles}", pacing.waits());
        }
    }
}

#[test]
fn on_a_sound_cable_nobody_waits_whatever_the_phases() {
    for step in 0..12 {
        let consoles = 2 + step as usize % 3;
        let faults = Faults { offset_cycles: 23_500 * step, ..Faults::USUAL };
        let mut linked =
            PARTY.linked(&random_replay_for(consoles, 1, 90), consoles, faults).unwrap();
        linked.play(90).unwrap();
        let waits = Vec::from_iter(linked.consoles.iter().map(|it| it.pacing.waits()));
        assert!(waits.iter().all(|&it| it == 0), "{faults:?}: {waits:?}");
    }
}

#[test]
fn a_pulled_cable_pauses_with_a_notice_and_play_goes_on_when_it_is_back() {
    // The second time, the picture is faded out.
    let replay = "60 Right | Left+A\n40 R | A\n60 Right+A | Right".parse().unwrap();
    let pull = |at, twin: &mut destructure_rom::Twin| {
        for linked in twin.cables().filter(|_| at == 40 || at == 80) {
            linked.cable.plug(1);
            linked.run(200, Buttons::NONE)?;
            let guest = &linked.consoles[1];
            Pause::WaitingFor(Player::One).show(|panel| {
                assert_shows(
                    &format!("pulled-{at}"),
                    guest,
                    played(&replay, tick(guest)),
                    Player::Two,
                    panel,
                );
            });
            linked.cable.plug(2);
        }
        Ok(())
    };
    PARTY.verify_linked(&replay, 2, FAULTY, pull).unwrap();
}

#[test]
fn one_wrong_bit_that_the_rules_never_read_stops_every_console_with_a_notice() {
    let replay = random_replay_for(3, 2, 2000);
    let mut linked = PARTY.linked(&replay, 3, FAULTY).unwrap();
    linked.play(50).unwrap();
    let console = &mut linked.consoles[1].console;
    let memory = console.read(EWRAM_START, 256 << 10);
    let at = memory.chunks(4).position(|word| word == MARK.to_le_bytes()).unwrap();
    console.write(EWRAM_START + 4 * at as u32, &(MARK ^ 0x100).to_le_bytes());

    linked.run(300, Buttons::NONE).unwrap();
    for (running, player) in linked.consoles.iter().zip(Player::ALL) {
        assert!(tick(running) < 200, "it was found at tick {}", tick(running));
        Pause::Desync(tick(running)).show(|panel| {
            assert_shows("desync", running, played(&replay, tick(running)), player, panel);
        });
    }
}

/// Presses the buttons of a console that is by itself.
fn hold(running: &mut Running, replay: &str) {
    for input in replay.parse::<Replay>().unwrap().inputs() {
        running.next_tick(input.of(Player::One)).unwrap();
    }
}

/// Consoles with these ROMs and save memories, each of which has opened its lobby on tick 61.
fn in_lobbies(cartridges: &[(&Rom, &[u8])]) -> Linked {
    let power_on =
        |&(rom, save): &(&Rom, _)| Running::on(Console::with_save(&rom.bytes, save)?, rom);
    let consoles = cartridges.iter().map(power_on).collect::<anyhow::Result<Vec<_>>>();
    let mut consoles = consoles.unwrap();
    for running in &mut consoles {
        hold(running, OPENS_LOBBY);
    }
    let mut linked = Linked::new(consoles, FAULTY);
    linked.run(60, Buttons::NONE).unwrap();
    linked
}

fn assert_lobby(name: &str, running: &Running, seats: Seats, lines: [&str; 2]) {
    let game = played(&OPENS_LOBBY.parse().unwrap(), 61);
    let panel = Panel { title: "LINK CABLE", seats: Some(seats), lines: &[&lines[0], &lines[1]] };
    assert_shows(name, running, game, Player::One, &panel);
}

fn press(linked: &mut Linked, player: Player, buttons: &[Button], then_frames: u32) {
    let buttons = buttons.iter().copied().fold(Buttons::NONE, Buttons::with);
    linked.run(4, Input::default().with(player, buttons)).unwrap();
    linked.run(then_frames, Buttons::NONE).unwrap();
}

/// The presses of B that a save memory holds, in the small save and in the slot.
fn presses(memory: &[u8]) -> [[u8; 4]; 2] {
    Simulation::<Party>::with_save_memory(PARTY.pack, &image::read_all(memory))
        .game()
        .saved_presses()
}

/// The save memory after one player has pressed B so many times.
fn memory_with(presses: usize) -> Vec<u8> {
    let mut running = Running::new(&PARTY.rom(None).unwrap()).unwrap();
    hold(&mut running, &format!("{}30 -", "1 B\n1 -\n".repeat(presses)));
    running.console.save()
}

#[test]
fn everybody_plays_with_the_hosts_save_and_only_the_host_keeps_it() {
    let (rom, memories) = (PARTY.rom(None).unwrap(), [memory_with(3), memory_with(7)]);
    let mut linked = in_lobbies(&[(&rom, &memories[0]), (&rom, &memories[1])]);
    let seats = Seats { taken: Players::first(2), own: Some(Player::One) };
    assert_lobby(
        "host",
        &linked.consoles[0],
        seats,
        ["Is everybody here?", "START: play   B: back"],
    );

    press(&mut linked, Player::One, &[Button::Start], 100);
    press(&mut linked, Player::Two, &[Button::B], 400);
    // Had their states differed, they would have stopped.
    assert!(linked.consoles.iter().all(|running| tick(running) > 400));
    assert_eq!(presses(&linked.consoles[0].console.save()), [[3, 1, 0, 0]; 2]);

    // Nor does the guest write when it plays on alone, or resets.
    linked.cable.plug(1);
    linked.run(60, Buttons::NONE).unwrap();
    let paused_at = tick(&linked.consoles[1]);
    press(&mut linked, Player::Two, &[Button::Select], 20);
    press(&mut linked, Player::Two, &[Button::B], 20);
    assert!(tick(&linked.consoles[1]) > paused_at + 40);
    press(&mut linked, Player::Two, &RESET, 80);
    assert!(tick(&linked.consoles[1]) < 80);
    assert!(linked.consoles[1].console.save() == memories[1]);
}

#[test]
fn the_reset_keys_leave_the_game_and_the_others_play_on() {
    let rom = PARTY.rom(None).unwrap();
    let mut linked = in_lobbies(&[(&rom, &[][..]); 3]);
    press(&mut linked, Player::One, &[Button::Start], 300);
    press(&mut linked, Player::Two, &RESET, 100);
    press(&mut linked, Player::Three, &[Button::B], 50);
    let ticks = Vec::from_iter(linked.consoles.iter().map(tick));
    assert!(ticks[0] > 400 && ticks[1] < 150 && ticks[2] > 400, "{ticks:?}");
    assert_eq!(presses(&linked.consoles[0].console.save()), [[0, 0, 1, 0]; 2]);

    press(&mut linked, Player::One, &RESET, 100);
    assert!(tick(&linked.consoles[2]) > ticks[2] + 95);
}

#[test]
fn those_who_have_played_on_alone_can_meet_in_the_lobby_again() {
    let rom = PARTY.rom(None).unwrap();
    let mut linked = in_lobbies(&[(&rom, &[][..]); 2]);
    press(&mut linked, Player::One, &[Button::Start], 300);
    press(&mut linked, Player::Two, &RESET, 100);
    press(&mut linked, Player::One, &[Button::Start], 0);
    press(&mut linked, Player::Two, &[Button::Start], 60);
    press(&mut linked, Player::One, &[Button::Start], 100);
    press(&mut linked, Player::Two, &[Button::B], 50);
    assert!(linked.consoles.iter().all(|running| (40..160).contains(&tick(running))));
    assert_eq!(presses(&linked.consoles[0].console.save()), [[0, 1, 0, 0]; 2]);
}

#[test]
fn another_rom_is_refused_by_its_name() {
    let rom = PARTY.rom(None).unwrap();
    let other =
        Cartridge { title: "Sky Race", ..PARTY.cartridge(None) }.fill(&PARTY.program).unwrap();
    let mut linked = in_lobbies(&[(&rom, &[]), (&other, &[])]);
    press(&mut linked, Player::One, &[Button::Start], 30);
    let seats = Seats { taken: Players::first(1), own: Some(Player::One) };
    assert_lobby("refused", &linked.consoles[0], seats, ["P2 has SKY RACE", "B: back"]);
}

#[test]
fn with_no_cable_the_lobby_waits_and_the_player_can_back_out() {
    let mut running = Running::new(&PARTY.rom(None).unwrap()).unwrap();
    hold(&mut running, OPENS_LOBBY);
    (0..100).try_for_each(|_| running.console.run_frame(0).map(drop)).unwrap();
    assert_lobby("alone", &running, Seats::default(), ["Open this on every console", "B: back"]);

    // The game does not take that B for its own.
    hold(&mut running, "30 B");
    assert_eq!((tick(&running), presses(&running.console.save())), (91, [[0; 4]; 2]));
}

#[test]
fn a_cable_that_is_pulled_while_the_save_is_sent_leaves_each_with_its_own_game() {
    let (rom, memory) = (PARTY.rom(None).unwrap(), memory_with(1));
    let mut linked = in_lobbies(&[(&rom, &memory), (&rom, &[])]);
    press(&mut linked, Player::One, &[Button::Start], 20);
    assert!(linked.consoles.iter().all(|running| tick(running) == 0));
    linked.cable.plug(1);
    linked.run(400, Buttons::NONE).unwrap();
    press(&mut linked, Player::Two, &[Button::B], 30);
    assert_eq!(presses(&linked.consoles[1].console.save()), [[1, 0, 0, 0]; 2]);
    assert!(tick(&linked.consoles[0]) > 60);
}

#[test]
fn a_game_for_one_has_none_of_the_cables_code() {
    let cables = |program: &destructure_rom::Program| {
        let modules = ["gba::serial", "gba::link", "engine::cable", "engine::state::rolling"];
        let paths = program
            .functions()
            .filter_map(|it| it.name.trim_start_matches('<').strip_prefix("destructure_"));
        paths.filter(|path| modules.iter().any(|module| path.starts_with(module))).count()
    };
    assert!(cables(&PARTY.program) > 5);
    assert_eq!(cables(&probe_program("archive").unwrap()), 0);
}
