//! Memory plans, overlays, and the parts that a game leaves out.

use std::sync::LazyLock;

use destructure_desktop::Replay;
use destructure_engine::input::{Button, Buttons};
use destructure_engine::memory::MemoryPlan;
use destructure_engine::platform::{ENGINE_EWRAM_BYTES, ENGINE_IWRAM_BYTES, Shortfall, shortfall};
use destructure_engine::prelude::*;
use destructure_pack::Start;
use destructure_rom::{Memory, Running, check_kernels, stray_calls};
use destructure_rom_tests::plans::{Bare, LargeState, SmallIwram};
use destructure_rom_tests::{Built, checkout, probe_program};
use foundry::Foundry;

static SMALL_IWRAM: LazyLock<Built<SmallIwram>> =
    LazyLock::new(|| Built::of_probe("small_iwram", "games/foundry").unwrap());

/// The title, the menu, and the first stage's first rooms.
fn opening(ticks: usize) -> Replay {
    Replay::open(checkout("tests/replays/foundry.replay")).unwrap().inputs().take(ticks).collect()
}

fn foundry() -> Memory {
    Memory::of(&Built::<Foundry>::new("games/foundry", &Start::PowerOn).unwrap().program).unwrap()
}

#[test]
fn by_default_the_stack_is_what_it_was_in_version_0_1() {
    // It has Foundry's bodies, and the default plan.
    let Memory { iwram, .. } = Memory::of(&probe_program("large_state").unwrap()).unwrap();
    assert!(iwram.stack >= 5492, "version 0.1 left Foundry more than {}", iwram.stack);
}

#[test]
fn by_default_the_art_cache_is_whole() {
    // It is a game of every part of the engine, with under 37 KB of its own.
    let blast = Built::<blast::Blast>::new("games/blast", &Start::PowerOn).unwrap();
    assert_eq!(Memory::of(&blast.program).unwrap().ewram.art_cache, 112 * 1024);
}

#[test]
fn overlays_that_share_one_place_play_as_the_desktop_does() {
    let memory = Memory::of(&SMALL_IWRAM.program).unwrap();
    memory.check().unwrap();
    let sizes = Vec::from_iter(memory.iwram.overlays.iter().map(|&(_, bytes)| bytes));
    assert!(
        sizes.len() == 13 && sizes.iter().max().unwrap() + 512 > memory.iwram.overlay_room,
        "{memory}"
    );
    assert_eq!(stray_calls(&SMALL_IWRAM.program).unwrap(), [].into());

    let (session, pacing) = SMALL_IWRAM.verify(&opening(1500)).unwrap();
    assert_eq!((session.simulation().game().foundry.scene(), pacing.dropped()), ("play", vec![]));
}

#[test]
fn a_kernel_that_panics_says_why() {
    let mut running = Running::new(&SMALL_IWRAM.rom(None).unwrap()).unwrap();
    running.play(30).unwrap();
    let error = (0..3).find_map(|_| running.next_tick(Button::L.into()).err()).unwrap();
    assert!(error.to_string().contains("the len is 16 but the index is 99"), "{error}");
}

#[test]
fn a_game_can_have_96_kb_of_its_own() {
    let built = Built::<LargeState>::of_probe("large_state", "games/foundry").unwrap();
    let memory = Memory::of(&built.program).unwrap();
    memory.check().unwrap();
    assert!(memory.ewram.game >= 96 * 1024 && memory.to_string().contains("the state took"));
    assert_eq!(shortfall::<LargeState>(), None);

    let (session, pacing) = built.verify(&opening(600)).unwrap();
    assert_eq!((session.simulation().game().foundry.scene(), pacing.dropped()), ("play", vec![]));
}

#[test]
fn a_part_that_is_never_called_takes_no_memory() {
    let built = Built::<Bare>::of_probe("bare", "games/foundry").unwrap();
    let Memory { iwram, ewram, .. } = Memory::of(&built.program).unwrap();
    let overlays = Vec::from_iter(iwram.overlays.iter().map(|(name, _)| name));
    assert!(!overlays.iter().any(|&name| name == "solver" || name == "sound"), "{overlays:?}");
    assert_eq!(iwram.mixer, 0);
    // The tables of the layers, of text and of particles.
    assert!(foundry().ewram.renderer - ewram.renderer > 24_000);
    for part in
        ["agb_save", "::layers::picture", "queue_particles", "glyph_run::blit", "::audio::mixer"]
    {
        let left = built.program.functions().find(|it| it.name.contains(part));
        assert!(left.is_none(), "{left:?}");
    }

    let saves = Built::<Foundry>::new("games/foundry", &Start::PowerOn).unwrap().program;
    assert!(!saves.functions().any(|it| it.name.contains("SlotVault")));

    let (mut session, _) = built.verify(&[Buttons::NONE; 20].into_iter().collect()).unwrap();
    let pixels = session.picture().pixels();
    assert_eq!([pixels[0], pixels[25 * 240 + 25]], [0x00_0084, 0xff_ffff]);
}

#[test]
fn a_plan_can_fix_the_size_of_the_art_cache() {
    let Memory { ewram, .. } = Memory::of(&probe_program("bare").unwrap()).unwrap();
    assert_eq!([ewram.art_cache, ewram.planned_art_cache], [48 * 1024; 2]);
}

#[test]
fn a_plan_refuses_a_stack_under_4_kb_and_an_art_cache_out_of_range() {
    let (stack, cache) = (MemoryPlan::with_stack, MemoryPlan::with_art_cache);
    let is_taken = |with: fn(MemoryPlan, usize) -> MemoryPlan, bytes| {
        std::panic::catch_unwind(|| with(MemoryPlan::DEFAULT, bytes)).is_ok()
    };
    assert_eq!([4095, 4096].map(|bytes| is_taken(stack, bytes)), [false, true]);
    let sizes = [44 * 1024 - 1, 44 * 1024, 112 * 1024, 112 * 1024 + 1];
    assert_eq!(sizes.map(|bytes| is_taken(cache, bytes)), [false, true, true, false]);
}

#[test]
fn what_does_not_fit_is_refused_with_the_bytes_and_the_remedy() {
    let mut memory = Memory::of(&probe_program("refused").unwrap()).unwrap();
    let short = 20 * 1024 - memory.iwram.stack;
    let message = memory.check().unwrap_err().to_string();
    assert!(
        message.contains(&format!("for the stack, by {short} bytes\n  help: lower")),
        "{message}"
    );

    memory.iwram.stack = 20 * 1024 - 1;
    assert!(memory.check().unwrap_err().to_string().contains("stack, by 1 bytes"));
    memory.iwram.stack += 1;
    let message = memory.check().unwrap_err().to_string();
    assert!(
        message.contains("state is too large") && message.contains("196608  the game's own"),
        "{message}"
    );

    memory.ewram.free = memory.ewram.planned_free.into();
    let message = memory.check().unwrap_err().to_string();
    assert!(
        message.contains("refused::Refused") && message.contains("bytes of stack"),
        "{message}"
    );
}

#[test]
fn a_kernel_that_calls_out_of_its_overlay_is_refused_by_name() {
    let message = check_kernels(&probe_program("refused").unwrap()).unwrap_err().to_string();
    let lines = [
        "the kernel `refused::calls_draw` calls `refused::of_draw`, which is in another overlay, `draw`",
        "the kernel `refused::calls_pointer` calls through a pointer, which may lead to ROM",
        "the kernel `refused::calls_rom` calls `refused::in_rom`, which is in ROM",
        "the kernel `refused::divides` divides, which is a call to `__aeabi_uldivmod` in ROM",
        "the kernel `refused::panics` can panic as one in `draw` can, and their overlays take turns: \
         put both in one overlay, or make one unable to panic",
    ];
    assert!(message.starts_with(&format!("{}\n  help: ", lines.join("\n"))), "{message}");
}

#[test]
fn the_desktop_knows_what_the_engine_takes_on_the_console() {
    let Memory { iwram, ewram, .. } = foundry();
    let largest = iwram.overlays.iter().map(|&(_, bytes)| bytes).max().unwrap();
    for (assumed, linked) in [
        (ENGINE_IWRAM_BYTES, iwram.resident + largest + iwram.mixer),
        (ENGINE_EWRAM_BYTES, ewram.renderer + ewram.statics),
    ] {
        assert!((linked..linked + 256).contains(&(assumed as u32)), "{assumed} should be {linked}");
    }
}

#[test]
fn the_desktop_tells_which_games_would_not_fit() {
    #[derive(State)]
    struct Sized<const STATE: usize, const STACK: usize>([u8; STATE]);

    impl<const STATE: usize, const STACK: usize> Game for Sized<STATE, STACK> {
        type Bodies = Bodies<256>;
        const MEMORY: MemoryPlan = MemoryPlan::DEFAULT.with_stack(STACK);

        fn start(_: &mut Context<'_>) -> Self {
            Self([0; _])
        }

        fn tick(&mut self, _: &mut Context<'_>) {}

        fn draw(&self, _: &World<'_>, _: &mut Canvas<'_>) {}
    }

    assert_eq!(shortfall::<Sized<88_000, 4096>>(), None);
    assert!(matches!(shortfall::<Sized<120_000, 4096>>(), Some(Shortfall::Ewram(20_000..35_000))));
    assert!(matches!(shortfall::<Sized<0, 8192>>(), Some(Shortfall::Iwram(2000..4000))));
}
