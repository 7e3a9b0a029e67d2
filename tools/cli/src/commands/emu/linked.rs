//! Plays linked consoles side by side in one window. mGBA's own program links only by its menus.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, anyhow};
use destructure_desktop::Picture;
use destructure_desktop::platform::{files, fit_pictures};
use destructure_emulator::{Cable, Console, Faults};
use destructure_engine::input::{Input, Player};
use destructure_format::report;
use destructure_system::{Bindings, Controls, Event, Interrupt, Key, Pace, Speaker, Window};

/// Saves are written once a second, if they have changed.
const SAVE_FRAMES: u32 = 60;

/// Plays until the window is closed, or Escape is pressed.
pub fn play(rom: &Path, count: usize) -> Result<()> {
    let mut consoles = Consoles::power_on(rom, count)?;
    let mut controls = Controls::open(Bindings::open(None)?);
    controls.share_keyboard(true);
    let size = (2 * 2 * Picture::WIDTH, count.div_ceil(2) * 2 * Picture::HEIGHT);
    let mut window = Window::open(&consoles.title(), size).map_err(|error| {
        anyhow!("{error}\n  help: it needs a display; without one, use `destructure verify --link`")
    })?;
    let (mut speaker, interrupt) = (Speaker::open(), Interrupt::catch());
    let (mut pace, mut pixels) = (Pace::starting(Instant::now()), Vec::new());

    'playing: while window.is_open() && !interrupt.take() {
        for event in window.take_events() {
            match event {
                Event::Key(Key::Escape, true) => break 'playing,
                Event::Key(Key::Tab, false) => consoles.first = (consoles.first + 1) % count,
                Event::Key(Key::F2, false) => consoles.pull_or_plug(),
                Event::Key(key, down) => controls.feed(key, down),
                _ => continue,
            }
            window.set_title(&consoles.title());
        }
        for _ in 0..pace.ticks_due(Instant::now()) {
            speaker.play(&consoles.run_frame(controls.next_tick())?);
        }
        let size = window.size();
        fit_pictures(&consoles.pictures, size, &mut pixels);
        window.show(&pixels, size)?;
        std::thread::sleep(pace.next_tick().saturating_duration_since(Instant::now()));
        window.poll();
    }
    consoles.keep_saves()
}

struct Consoles {
    all: Vec<Console>,
    cable: Cable,
    is_pulled: bool,
    /// The one that is heard, and has the first player's keys. The next has the second's, and so on.
    first: usize,
    pictures: Vec<Picture>,
    /// Each one's file, and its save memory when that was last read or written.
    saves: Vec<(PathBuf, Vec<u8>)>,
    frames: u32,
}

impl Consoles {
    /// The first has the save that mGBA would give the ROM, and each of the others one of its own.
    fn power_on(rom: &Path, count: usize) -> Result<Self> {
        let bytes = std::fs::read(rom).with_context(|| rom.display().to_string())?;
        let (mut all, mut saves) = (Vec::new(), Vec::new());
        for number in 1..=count {
            let path = rom.with_extension(if number == 1 {
                "sav".into()
            } else {
                format!("{number}.sav")
            });
            let save = match std::fs::read(&path) {
                Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
                read => read.with_context(|| path.display().to_string())?,
            };
            let console = Console::with_save(&bytes, &save)?;
            saves.push((path, console.save()));
            all.push(console);
        }
        let (cable, pictures) = (Cable::new(count, Faults::USUAL), vec![Picture::default(); count]);
        Ok(Self { all, cable, is_pulled: false, first: 0, pictures, saves, frames: 0 })
    }

    fn title(&self) -> String {
        let cable = if self.is_pulled { "plugs the cable in" } else { "pulls the cable" };
        format!("Playing console {} - Tab moves on, F2 {cable}", self.first + 1)
    }

    fn pull_or_plug(&mut self) {
        self.is_pulled ^= true;
        self.cable.plug(if self.is_pulled { 1 } else { self.all.len() });
    }

    /// Runs one of the parent's frames, and gives what is heard in it.
    fn run_frame(&mut self, input: Input) -> Result<Vec<[i8; 2]>> {
        let mut keys = Player::ALL.map(|player| input.of(player).to_bits());
        keys[..self.all.len()].rotate_right(self.first);
        let mut sound = Vec::new();
        loop {
            let (place, _) = self.cable.run_frame(&mut self.all, &keys)?;
            self.all[place].copy_pixels(self.pictures[place].pixels_mut());
            for line in self.all[place].log.printed.drain(..) {
                report!("console {}: {line}", place + 1);
            }
            if place == self.first {
                let [left, right] = &self.all[place].log.sent;
                sound.extend(left.iter().zip(right).map(|(&left, &right)| [left, right]));
            }
            if place == 0 {
                break;
            }
        }
        self.frames += 1;
        if self.frames.is_multiple_of(SAVE_FRAMES) {
            self.keep_saves()?;
        }
        Ok(sound)
    }

    fn keep_saves(&mut self) -> Result<()> {
        for (console, (path, kept)) in self.all.iter().zip(&mut self.saves) {
            let memory = console.save();
            if memory != *kept {
                files::write(path, &memory)?;
                *kept = memory;
            }
        }
        Ok(())
    }
}
