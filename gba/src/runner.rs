//! Powers a game on, and plays it.

use core::mem::MaybeUninit;

use destructure_engine::input::Input;
use destructure_engine::platform::cartridge::play_back;
use destructure_engine::platform::{
    Hot, Overlay, Renderer, SimulationAccess, SlotSource, run_frame,
};
use destructure_engine::runtime::{Game, Simulation};

use crate::console::{Console, State};
use crate::display::Display;
use crate::keypad::Keypad;
use crate::{cartridge, link, memory, sram};

/// Plays the game, one tick a frame and halting in between, until a reset or the end of a replay.
pub fn run<G: Game + 'static>(
    hot: &'static mut Hot<G>,
    state: &'static mut MaybeUninit<State<G>>,
) -> ! {
    let mut keypad = Keypad::take();
    let display = Display::take();
    Overlay::ALL.into_iter().for_each(Overlay::load);
    let ((simulation, save_memory, group), renderer) = memory::start_then_make_renderer(|| {
        // A replay brings its own save, and leaves the player's alone.
        let brought = cartridge::replay_save();
        let (save_memory, save) = match cartridge::replay() {
            Some(_) => (None, brought.save()),
            None => sram::open_if_used(),
        };
        let slots = save_memory.as_ref().map_or(&brought as _, |memory| memory.slots());
        let start = |save, slots: &dyn SlotSource| {
            let place = state;
            Simulation::start_in(place, cartridge::pack(), save, slots, hot)
        };
        let (simulation, group) = match G::MULTIPLAYER.is_on() {
            true => link::start_with_hosts_save(save, slots, start),
            false => (start(save, slots), None),
        };
        // A guest plays with the host's save, which must never replace its own.
        (simulation, save_memory.filter(|_| group.is_none_or(|it| it.is_host())), group)
    });
    let console = &mut Console::start(display, save_memory);
    if let Some(group) = group.filter(|_| G::MULTIPLAYER.is_on()) {
        link::play(group, simulation, renderer, console, &mut keypad);
    }
    if G::MULTIPLAYER.is_on() && cartridge::linked_consoles().is_some() {
        link::lobby(simulation, renderer, console, &mut keypad);
    }
    play_alone(simulation, renderer, console, &mut keypad)
}

/// Apart, so that a linked game does not run on top of its stack frame.
#[inline(never)]
fn play_alone<G: Game>(
    simulation: &'static mut State<G>,
    renderer: &mut Renderer,
    console: &mut Console,
    keypad: &mut Keypad,
) -> ! {
    let mut replay = cartridge::replay().map(play_back);
    while let Some(input) = match &mut replay {
        Some(replay) => replay.next(),
        None => keypad.read().map(Input::from),
    } {
        run_frame(simulation, input, Some(renderer), console);
        if simulation.wants_lobby() && replay.is_none() {
            link::lobby(simulation, renderer, console, keypad);
        }
    }
    match replay {
        Some(_) => console.end_replay(simulation, renderer),
        None => console.reset(simulation),
    }
}
