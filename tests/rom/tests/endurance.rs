//! What every game's ROM must stand, from power-on.

use std::collections::BTreeSet;

use destructure_desktop::platform::replay_for_rom;
use destructure_desktop::{Replay, Session};
use destructure_emulator::{Console, Faults};
use destructure_engine::input::Buttons;
use destructure_engine::math::Rng;
use destructure_engine::platform::{EWRAM_BYTES, IWRAM_BYTES, Limits, MIN_STACK_BYTES};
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

const FOUNDRYS_STACK: usize = Limits::of(::foundry::Foundry::MEMORY).stack;

#[test]
fn four_linked_players_and_a_pulled_cable_keep_to_foundrys_stack() {
    let built = Built::<()>::new("games/foundry", &Start::PowerOn).unwrap();
    let replay = Replay::open(checkout("tests/replays/foundry_four.replay")).unwrap();
    let mut linked = built.linked(&replay, 4, Faults::USUAL).unwrap();
    let stack = Stack::painted(&built, &mut linked.consoles[0].console);
    for tick in (1..replay.ticks()).step_by(200) {
        linked.play(tick).unwrap();
        linked.cable.plug(1);
        linked.run(60, Buttons::NONE).unwrap();
        linked.cable.plug(4);
    }
    stack.assert_within(FOUNDRYS_STACK, &linked.consoles[0].console);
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

fn stack<G>(built: &Built<G>, name: &str, most: usize) {
    let replay = Replay::open(checkout(name)).unwrap();
    let mut running = Running::new(&built.rom(Some(&replay)).unwrap()).unwrap();
    let stack = Stack::painted(built, &mut running.console);
    assert!(running.play(replay.ticks()).unwrap().boot_frames < 50);
    stack.assert_within(most, &running.console);
}

/// The free IWRAM. It is painted before a game, to see how much paint is left after.
struct Stack {
    bottom: u32,
    bytes: usize,
}

impl Stack {
    const PAINT: u8 = 0xA5;

    fn painted<G>(built: &Built<G>, console: &mut Console) -> Self {
        let memory = Memory::of(&built.program).unwrap();
        memory.check().unwrap();
        println!("{memory}");
        let bytes = memory.iwram.stack as usize;
        let bottom = IWRAM_START + (IWRAM_BYTES - bytes) as u32;
        console.write(bottom, &vec![Self::PAINT; bytes]);
        Self { bottom, bytes }
    }

    /// One that has no paint left may have gone further.
    fn assert_within(&self, most: usize, console: &Console) {
        let memory = console.read(self.bottom, self.bytes);
        let used = memory.iter().skip_while(|&&byte| byte == Self::PAINT).count();
        println!("the stack reached {used} bytes");
        assert!((256..most).contains(&used), "the stack reached {used} bytes");
    }
}

fn kernel_calls<G: Game>(built: &Built<G>) {
    let overlays = BTreeSet::from_iter(kernels(&built.program).map(|kernel| kernel.overlay()));
    let in_every_game =
        ["draw", "integrate", "load", "paint", "sleep", "slopes", "solver", "sound", "terrain"];
    assert!(overlays.contains(&None), "some kernels are always there");
    assert!(in_every_game.iter().all(|&name| overlays.contains(&Some(name))), "{overlays:?}");
    assert_eq!(stray_calls(&built.program).unwrap(), [].into());
}
