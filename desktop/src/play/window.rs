//! Plays a game in a window, with sound, the keyboard, gamepads and the mouse.

use std::time::Instant;

use anyhow::{Result, anyhow};
use destructure_engine::input::{Button, Buttons, Input, Pad, Player};
use destructure_system::{Bindings, Controls, Event, Interrupt, Key, Pace, Speaker, Window};

use super::lobby::{Action, Lobby, Party};
use super::online::Online;
use super::playthrough::Playthrough;
use super::scale;
use crate::picture::Picture;

const INITIAL_SIZE: (usize, usize) = (4 * Picture::WIDTH, 4 * Picture::HEIGHT);

/// What the console's buttons do in the lobby.
const LOBBY_BUTTONS: [(Button, Action); 5] = [
    (Button::Up, Action::Up),
    (Button::Down, Action::Down),
    (Button::A, Action::Confirm),
    (Button::Start, Action::Confirm),
    (Button::B, Action::Back),
];

/// Plays until the window is closed, or Escape is pressed. With a lobby, it starts there.
pub fn play(
    game: &mut Playthrough<'_>,
    title: &str,
    bindings: Bindings,
    lobby: Option<Lobby>,
) -> Result<()> {
    let window = Window::open(title, INITIAL_SIZE).map_err(|error| {
        anyhow!("{error}\n  help: to run without one, add `--headless --replay FILE`")
    })?;
    let mut shell = Shell {
        window,
        controls: Controls::open(bindings),
        speaker: Speaker::open(),
        interrupt: Interrupt::catch(),
        pace: Pace::starting(Instant::now()),
        pixels: Vec::new(),
        pictures: 1,
        held: Vec::new(),
        sends_others_away: false,
        has_quit: false,
    };
    let mut party = match lobby {
        Some(lobby) => shell.show_lobby(game, lobby)?,
        None => shell.play_here(game)?,
    };
    while let Some(met) = party {
        let mut online = Online::begin(met, game)?;
        let played = shell.play_online(game, &mut online, title);
        if played.is_err() || !shell.is_running() {
            // Saying goodbye can take a moment.
            drop(shell);
            return online.end(game, played);
        }
        online.end(game, played)?;
        game.go_offline()?;
        shell.window.set_title(title);
        party = match shell.open_lobby(game)? {
            None => shell.play_here(game)?,
            met => met,
        };
    }
    Ok(())
}

struct Shell {
    window: Window,
    controls: Controls,
    speaker: Speaker,
    interrupt: Interrupt,
    pace: Pace,
    pixels: Vec<u32>,
    /// How many the window shows.
    pictures: usize,
    /// The keys that are down, to tell a press from a repeat.
    held: Vec<Key>,
    /// Whether all but the first player leave on the next tick.
    sends_others_away: bool,
    has_quit: bool,
}

impl Shell {
    /// Plays with those who are at this machine, until they quit or have met others in the lobby.
    fn play_here(&mut self, game: &mut Playthrough<'_>) -> Result<Option<Party>> {
        let mut replay = game.inputs();
        while self.take_keys(game) {
            self.controls.share_keyboard(game.is_multiplayer());
            let inputs = (0..self.pace.ticks_due(Instant::now())).map(|_| {
                let mut live = self.controls.next_tick();
                if std::mem::take(&mut self.sends_others_away) {
                    live = Player::ALL[1..].iter().copied().fold(live, Input::leaving);
                }
                replay.next().unwrap_or_else(|| self.with_mouse(live))
            });
            let sound = game.run(&Vec::from_iter(inputs))?;
            self.speaker.play(&sound);
            self.show(&game.pictures()?)?;
            self.sleep();

            if game.take_lobby_request()
                && let Some(party) = self.open_lobby(game)?
            {
                return Ok(Some(party));
            }
        }
        Ok(None)
    }

    fn open_lobby(&mut self, game: &mut Playthrough<'_>) -> Result<Option<Party>> {
        let lobby = Lobby::new(game.terms(None)?);
        self.show_lobby(game, lobby)
    }

    fn show_lobby(
        &mut self,
        game: &mut Playthrough<'_>,
        mut lobby: Lobby,
    ) -> Result<Option<Party>> {
        self.controls.share_keyboard(false);
        // The button that has opened it must not choose anything.
        let mut pad = Pad::default().then(Buttons::from_bits(u16::MAX));
        while lobby.is_open() && self.is_running() {
            let now = Instant::now();
            for event in self.window.take_events() {
                self.action_of(event, lobby.is_typing()).inspect(|&action| lobby.act(action, now));
            }
            pad = pad.then(self.controls.next_tick_as_one());
            let pressed = LOBBY_BUTTONS.into_iter().filter(|&(button, _)| pad.pressed(button));
            pressed.for_each(|(_, action)| lobby.act(action, now));
            lobby.poll(now)?;

            if lobby.is_open() {
                self.show(&[game.picture_of_panel(lobby.panel())?])?;
            }
            self.pace.ticks_due(now);
            self.sleep();
        }
        Ok(lobby.into_party())
    }

    /// What an event does in the lobby. Other keys count as the console's buttons, unless they are typed.
    fn action_of(&mut self, event: Event, is_typing: bool) -> Option<Action> {
        let is_press = self.is_press(event);
        match event {
            Event::Letter(letter) => return Some(Action::Type(letter)),
            Event::Key(Key::Backspace, true) => return Some(Action::Erase),
            Event::Key(Key::Up, true) => return Some(Action::Up),
            Event::Key(Key::Down, true) => return Some(Action::Down),
            Event::Key(Key::Escape, true) => return is_press.then_some(Action::Back),
            Event::Key(Key::Enter | Key::NumPadEnter, true) => {
                return is_press.then_some(Action::Confirm);
            }
            Event::Key(key, down) if !down || !is_typing => self.controls.feed(key, down),
            _ => {}
        }
        None
    }

    /// Plays until the player quits or, with nobody else left, opens the lobby.
    fn play_online(
        &mut self,
        game: &mut Playthrough<'_>,
        online: &mut Online,
        title: &str,
    ) -> Result<()> {
        while self.take_keys(game) {
            let ticks = self.pace.ticks_due(Instant::now());
            self.speaker.play(&online.run(game, ticks, || self.controls.next_tick_as_one())?);
            if game.take_lobby_request() && online.is_alone() {
                break;
            }
            self.show(&[game.picture()?])?;
            if let Some(status) = online.status(Instant::now()) {
                self.window.set_title(&format!("{title} - {status}"));
            }
            online.wait_until(self.pace.next_tick())?;
            self.window.poll();
        }
        Ok(())
    }

    /// Passes keys on to the game, and says whether to play on.
    fn take_keys(&mut self, game: &mut Playthrough<'_>) -> bool {
        for event in self.window.take_events() {
            match (event, self.is_press(event)) {
                // A repeat may be of the press that has closed the lobby.
                (Event::Key(_, true), false) => {}
                (Event::Key(Key::Escape, true), _) => self.has_quit = true,
                (Event::Key(Key::F1, true), _) => game.has_debug_view ^= true,
                (Event::Key(Key::F2, true), _) if game.is_multiplayer() && !game.is_online() => {
                    self.sends_others_away = true
                }
                (Event::Key(key, down), _) => self.controls.feed(key, down),
                _ => {}
            }
        }
        self.is_running()
    }

    /// Notes an event, and says whether it is of a key that was up until now.
    fn is_press(&mut self, event: Event) -> bool {
        let Event::Key(key, down) = event else { return false };
        let was_down = self.held.contains(&key);
        self.held.retain(|&other| other != key);
        self.held.extend(down.then_some(key));
        down && !was_down
    }

    fn is_running(&mut self) -> bool {
        self.has_quit |= self.interrupt.take();
        self.window.is_open() && !self.has_quit
    }

    fn show(&mut self, pictures: &[Picture]) -> Result<()> {
        let size = self.window.size();
        scale::fit(pictures, size, &mut self.pixels);
        self.pictures = pictures.len();
        self.window.show(&self.pixels, size)
    }

    fn sleep(&mut self) {
        std::thread::sleep(self.pace.next_tick().saturating_duration_since(Instant::now()));
        // Again, so that the next tick has the keys that were pressed during the sleep.
        self.window.poll();
    }

    fn with_mouse(&self, input: Input) -> Input {
        let held = self.window.pointer().filter(|_| self.window.is_pressed());
        held.map(|at| scale::pixel_under(self.pictures, self.window.size(), at))
            .map_or(input, |(x, y)| input.pointing_at(x, y))
    }
}
