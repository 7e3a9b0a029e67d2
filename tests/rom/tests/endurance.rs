//! What every game's ROM must stand, from power-on.

use std::collections::BTreeSet;

use destructure_desktop::platform::replay_for_rom;
use destructure_desktop::{Replay, Session};
use destructure_emulator::Console;
use destructure_engine::input::Buttons;
use destructure_engine::math::Rng;
use destructure_engine::platform::{EWRAM_BYTES, IWRAM_BYTES, MIN_STACK_BYTES};
use destructure_engine::runtime::Game;
use destructure_pack::Start;
use destructure_rom::{Cartridge, EWRAM_START, IWRAM_START, Memory, Running, kernels, stray_calls};
use destructure_rom_tests::{Built, checkout, random_replay};

/// Defines the tests for one game.
macro_rules! endures {
    ($name:ident: $game:ty, $stack:expr) => {
        mod $name {
            fn built() -> super::Built<$game> {
                super::Built::new(concat!("games/", stringify!($name)), &super::Start::PowerOn)
                    .unwrap()
            }

            #[test]
            fn a_hundred_thousand_random_ticks() {
                super::random_play(&built());
            }

            #[test]
            fn junk_in_memory_changes_nothing() {
                super::junk_in_memory(&built());
            }

            #[test]
            fn the_stack_stays_in_its_share() {
                super::stack(
                    &built(),
                    concat!("tests/replays/", stringify!($name), ".replay"),
                    $stack,
                );
            }

            #[test]
            fn no_kernel_calls_into_rom_or_into_another_overlay() {
                super::kernel_calls(&built());
            }
        }
    };
}

endures!(foundry: ::foundry::Foundry, super::FOUNDRYS_STACK);
endures!(blast: ::blast::Blast, super::MIN_STACK_BYTES);

/// Its plan has 5 KB, and the rest is for the cable.
const FOUNDRYS_STACK: usize = 4608;

#[test]
fn four_players_keep_to_foundrys_stack() {
    let built = Built::<()>::new("games/foundry", &Start::PowerOn).unwrap();
    stack(&built, "tests/replays/foundry_four.replay", FOUNDRYS_STACK);
}

#[test]
fn a_game_of_most_of_the_kit_keeps_to_its_stack() {
    let built = Built::<()>::new("games/lantern", &Start::PowerOn).unwrap();
    stack(&built, "games/lantern/tests/ending.replay", 6 * 1024);
}

fn random_play<G: Game>(built: &Built<G>) {
    let replay = random_replay(7, 100_000);
    let mut running = Running::new(&built.rom(Some(&replay)).unwrap()).unwrap();
    running.play(replay.ticks()).unwrap();
    assert_eq!(running.console.log.complaints, [""; 0]);
    assert_eq!((running.pacing.dropped(), running.pacing.torn()), (vec![], vec![]));

    let mut session = Session::<G>::new(built.pack);
    session.play(&replay);
    let mut picture = session.picture().clone();
    running.console.copy_pixels(picture.pixels_mut());
    assert_eq!(&picture, session.picture());
}

fn junk_in_memory<G: Game>(built: &Built<G>) {
    const MEMORIES: [(u32, usize); 5] = [
        (EWRAM_START, EWRAM_BYTES),
        (IWRAM_START, IWRAM_BYTES),
        (0x0500_0000, 1 << 10),
        (0x0600_0000, 96 << 10),
        (0x0700_0000, 1 << 10),
    ];
    let replay = random_replay(8, 600);
    let runs = replay_for_rom(&replay);
    let rom =
        Cartridge { checksums: true, ..built.cartridge(Some(&runs)) }.fill(&built.program).unwrap();
    let (mut console, mut rng) = (Console::new(&rom.bytes).unwrap(), Rng::new(8));
    for (address, length) in MEMORIES {
        console.write(address, &Vec::from_iter((0..length).map(|_| rng.bits() as u8)));
    }

    let (mut running, mut session) =
        (Running::on(console, &rom).unwrap(), Session::<G>::new(built.pack));
    for input in replay.inputs() {
        session.tick(input);
        let progress = running.next_tick(Buttons::NONE).unwrap();
        assert_eq!(progress.checksum, session.simulation().checksum().to_bits(), "{progress:?}");
        let mut picture = session.picture().clone();
        running.console.copy_pixels(picture.pixels_mut());
        assert_eq!(&picture, session.picture(), "{progress:?}");
    }
}

/// Paints the free IWRAM, plays the whole game, and sees how much paint is left.
fn stack<G>(built: &Built<G>, name: &str, most: usize) {
    const PAINT: u8 = 0xA5;
    let replay = Replay::open(checkout(name)).unwrap();
    let rom = built.rom(Some(&replay)).unwrap();
    let memory = Memory::of(&built.program).unwrap();
    memory.check().unwrap();
    let free = memory.iwram.stack as usize;
    let bottom = IWRAM_START + (IWRAM_BYTES - free) as u32;
    let mut console = Console::new(&rom.bytes).unwrap();
    console.write(bottom, &vec![PAINT; free]);

    let mut running = Running::on(console, &rom).unwrap();
    assert!(running.play(replay.ticks()).unwrap().boot_frames < 50);
    let used =
        free - running.console.read(bottom, free).iter().take_while(|&&byte| byte == PAINT).count();
    println!("{name}: the stack reached {used} bytes\n{memory}");
    assert!((256..=most).contains(&used), "the stack reached {used} bytes");
}

fn kernel_calls<G: Game>(built: &Built<G>) {
    let overlays = BTreeSet::from_iter(kernels(&built.program).map(|kernel| kernel.overlay()));
    let in_every_game =
        ["draw", "integrate", "load", "paint", "sleep", "slopes", "solver", "sound", "terrain"];
    assert!(overlays.contains(&None), "some kernels are always there");
    assert!(in_every_game.iter().all(|&name| overlays.contains(&Some(name))), "{overlays:?}");
    assert_eq!(stray_calls(&built.program).unwrap(), [].into());
}
