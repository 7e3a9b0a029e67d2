//! Powers a game on, and plays it.

use core::mem::MaybeUninit;

use destructure_engine::input::Input;
use destructure_engine::platform::cartridge::play_back;
use destructure_engine::platform::{Hot, Overlay, SimulationAccess, SlotSource, run_frame};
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
    let mut replay = cartridge::replay().map(play_back);
    let ((simulation, save_memory, group), renderer) = memory::start_then_make_renderer(|| {
        // A replay brings its own save, and leaves the player's alone.
        let brought = cartridge::replay_save();
        let (save_memory, save) = match replay {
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
    let mut console = Console::start(display, save_memory);

    if G::MULTIPLAYER.is_on() {
        if let Some(group) = group {
            link::play(group, simulation, renderer, &mut console, &mut keypad);
        }
        if cartridge::linked_consoles().is_some() {
            link::lobby(simulation, renderer, &mut console, &mut keypad);
        }
    }
    while let Some(input) =
        replay.as_mut().map_or_else(|| keypad.read().map(Input::from), Iterator::next)
    {
        run_frame(simulation, input, Some(renderer), &mut console);
        if simulation.wants_lobby() && replay.is_none() {
            link::lobby(simulation, renderer, &mut console, &mut keypad);
        }
    }
    match replay {
        Some(_) => console.end_replay(simulation, renderer),
        None => console.reset(simulation),
    }
}
