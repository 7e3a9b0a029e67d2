//! Plays a game in a window, with sound, the keyboard, gamepads and the mouse.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use anyhow::{Result, anyhow};
use destructure_console::SoundOutput;
use destructure_engine::input::Input;
use destructure_engine::runtime::Game;
use minifb::{Key, MouseButton, MouseMode, ScaleMode, Window, WindowOptions};

use super::pace::Pace;
use super::playthrough::Playthrough;
use super::scale;
use crate::controls::{Bindings, Gamepads, Keyboard};
use crate::picture::Picture;
use crate::sound::Speaker;

const INITIAL_SCALE: usize = 4;

/// Plays until the window is closed, or Escape is pressed.
pub fn play<G: Game>(
    game: &mut Playthrough<'_, G>,
    title: &str,
    bindings: &Bindings,
) -> Result<()> {
    let mut window = open(title)?;
    let mut keyboard = Keyboard::listen_to(&mut window);
    let (mut gamepads, mut speaker) = (Gamepads::open(), Speaker::open());
    let mut replay = game.inputs();
    let mut pixels = Vec::new();
    let mut pace = Pace::starting(Instant::now());

    // Ctrl-C closes the window like any other way out, so that a recording is not lost.
    static INTERRUPTED: AtomicBool = AtomicBool::new(false);
    ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed)).ok();

    while window.is_open()
        && !keyboard.take_press(Key::Escape)
        && !INTERRUPTED.load(Ordering::Relaxed)
    {
        keyboard.set_focus(window.is_active());
        if keyboard.take_press(Key::F1) {
            game.session.set_debug_view(!game.session.has_debug_view());
        }
        for _ in 0..pace.ticks_due(Instant::now()) {
            let input = gamepads.next_tick(bindings, keyboard.next_tick(bindings));
            let input = replay.next().unwrap_or_else(|| with_mouse(input, &window));
            speaker.play(&game.run_frame(input)?);
        }

        // A minimised window may have no size.
        let (width, height) = window.get_size();
        let size = (width.max(1), height.max(1));
        scale::fit(game.picture(), size, &mut pixels);
        window.update_with_buffer(&pixels, size.0, size.1)?;

        std::thread::sleep(pace.next_tick().saturating_duration_since(Instant::now()));
        // Poll the keys again, so that the next tick has those pressed during the sleep.
        window.update();
    }
    Ok(())
}

fn with_mouse(input: Input, window: &Window) -> Input {
    let held = window
        .get_unscaled_mouse_pos(MouseMode::Pass)
        .filter(|_| window.get_mouse_down(MouseButton::Left));
    held.map(|at| scale::pixel_under(window.get_size(), at))
        .map_or(input, |(x, y)| input.pointing_at(x, y))
}

fn open(title: &str) -> Result<Window> {
    let options =
        WindowOptions { resize: true, scale_mode: ScaleMode::UpperLeft, ..Default::default() };
    let (width, height) = (INITIAL_SCALE * Picture::WIDTH, INITIAL_SCALE * Picture::HEIGHT);
    let mut window = Window::new(title, width, height, options).map_err(|error| {
        anyhow!(
            "there is no display to open a window on ({error:?})\n  \
             help: to run without one, add `--headless --replay FILE`"
        )
    })?;
    // minifb's own limiter drifts.
    window.set_target_fps(0);
    Ok(window)
}
