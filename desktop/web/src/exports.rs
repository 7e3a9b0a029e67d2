//! What the page calls.

#![expect(unsafe_code, reason = "JavaScript finds these by name; the prefix keeps each one unique")]

use std::cell::RefCell;

use destructure_engine::input::{Buttons, Input, Player};
use destructure_engine::platform::log::set_logger;
use destructure_engine::runtime::Game;

use crate::imports::{self, File};
use crate::save;
use crate::shell::Shell;

thread_local! {
    /// The page makes a new instance of the module for each power-on, so there is only ever one.
    static SHELL: RefCell<Option<Shell>> = const { RefCell::new(None) };
}

/// The whole of a game's `main` in a browser.
pub fn power_on<G: Game + 'static>() {
    std::panic::set_hook(Box::new(|panic| imports::report(&panic.to_string())));
    set_logger(|tick, line| imports::log(&format!("tick {tick}: {line}")));
    SHELL.set(Some(Shell::new::<G>()));
}

fn with_shell<T>(call: impl FnOnce(&mut Shell) -> T) -> T {
    SHELL.with_borrow_mut(|shell| call(shell.as_mut().expect("the page calls `main` first")))
}

/// Runs a frame with each player's buttons, and the pixel that is pointed at, or negative numbers.
#[unsafe(no_mangle)]
extern "C" fn destructure_run_frame(one: u16, two: u16, three: u16, four: u16, x: i32, y: i32) {
    let pads = Player::ALL.into_iter().zip([one, two, three, four].map(Buttons::from_bits));
    let input = pads.fold(Input::default(), |input, (player, pad)| input.with(player, pad));
    let pointer = u8::try_from(x).ok().zip(u8::try_from(y).ok());
    with_shell(|shell| shell.run_frame(pointer.map_or(input, |(x, y)| input.pointing_at(x, y))));
}

/// Runs up to this many frames of the replay, and gives how many it ran.
#[unsafe(no_mangle)]
extern "C" fn destructure_run_replay(frames: usize) -> usize {
    with_shell(|shell| shell.run_replay(frames))
}

#[unsafe(no_mangle)]
extern "C" fn destructure_draw() {
    with_shell(Shell::draw);
}

#[unsafe(no_mangle)]
extern "C" fn destructure_checksum() -> u32 {
    with_shell(|shell| shell.checksum().to_bits())
}

#[unsafe(no_mangle)]
extern "C" fn destructure_is_multiplayer() -> bool {
    with_shell(|shell| shell.is_multiplayer)
}

/// Whether the latest tick has asked for the lobby.
#[unsafe(no_mangle)]
extern "C" fn destructure_wants_lobby() -> bool {
    with_shell(|shell| shell.wants_lobby())
}

/// Whether the page's `.sav` has anything saved in it. The power need not be on.
#[unsafe(no_mangle)]
extern "C" fn destructure_holds_save() -> bool {
    File::Save.read().is_some_and(save::holds_save)
}
