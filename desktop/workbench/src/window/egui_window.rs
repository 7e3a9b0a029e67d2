//! A window that shows egui.

use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use destructure_system::Key;
use egui::{Context, Pos2, RawInput, Rect, Ui, vec2};

use super::input::Input;
use super::paint::Painter;
use super::transcript::Transcript;

const INITIAL_SIZE: (usize, usize) = (1280, 720);
/// minifb tells only whether a mouse button is down now, so it is asked often, or taps are lost.
const POLL: Duration = Duration::from_millis(2);
/// With nothing going on, it is painted this often: minifb does not say when it was uncovered.
const IDLE: Duration = Duration::from_millis(200);

pub struct Window {
    pub egui: Context,
    window: destructure_system::Window,
    title: String,
    input: Input,
    painter: Painter,
    transcript: Option<Transcript>,
    opened: Instant,
    painted: Instant,
}

impl Window {
    /// `remedy` is for a machine that has no display.
    pub fn open(title: &str, remedy: &str) -> Result<Self> {
        let window = destructure_system::Window::open(title, INITIAL_SIZE)
            .map_err(|error| anyhow!("{error}\n  help: {remedy}"))?;
        let egui = Context::default();
        // Prerasterized discs need texture filtering, which the painter lacks.
        egui.tessellation_options_mut(|options| options.prerasterized_discs = false);
        // Events are timed by their frame, so on a busy machine a click may seem long.
        egui.options_mut(|options| options.input_options.max_click_duration = f64::INFINITY);
        Ok(Self {
            egui,
            input: Input::default(),
            window,
            title: title.to_owned(),
            painter: Painter::default(),
            transcript: Transcript::if_wanted(),
            opened: Instant::now(),
            painted: Instant::now(),
        })
    }

    pub fn is_open(&self) -> bool {
        self.window.is_open()
    }

    /// Takes back the closing of the window.
    pub fn reopen(&mut self) -> Result<()> {
        self.input = Input::default();
        self.window.reopen(&self.title)
    }

    pub fn take_game_keys(&mut self) -> Vec<(Key, bool)> {
        std::mem::take(&mut self.input.game_keys)
    }

    /// Whether it should be painted even if all that it shows is as it was.
    pub fn is_due(&self) -> bool {
        !self.input.events.is_empty()
            || self.egui.has_requested_repaint()
            || self.painted.elapsed() > IDLE
    }

    pub fn show(&mut self, contents: impl FnMut(&mut Ui)) -> Result<()> {
        let (width, height) = self.window.size();
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(width as f32, height as f32))),
            time: Some(self.opened.elapsed().as_secs_f64()),
            events: std::mem::take(&mut self.input.events),
            ..RawInput::default()
        };
        let output = self.egui.run_ui(input, contents);
        self.input.is_typing = self.egui.text_edit_focused();
        self.transcript.iter_mut().for_each(|it| it.note(&self.input, &output.shapes));

        let meshes = self.egui.tessellate(output.shapes, output.pixels_per_point);
        self.painter.paint([width, height], &meshes, output.textures_delta);
        self.window.show(&self.painter.pixels, (width, height))?;
        self.painted = Instant::now();
        self.input.gather(&mut self.window);
        Ok(self.transcript.iter().try_for_each(Transcript::write)?)
    }

    /// Gathers input until then.
    pub fn wait_until(&mut self, time: Instant) {
        while let Some(left) = time.checked_duration_since(Instant::now()) {
            std::thread::sleep(left.min(POLL));
            self.window.poll();
            self.input.gather(&mut self.window);
        }
    }
}
