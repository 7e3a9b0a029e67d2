//! A minifb window that shows egui.

use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use egui::{Context, Pos2, RawInput, Rect, Ui, vec2};
use minifb::{Key, ScaleMode, WindowOptions};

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
    window: minifb::Window,
    title: String,
    input: Input,
    painter: Painter,
    transcript: Option<Transcript>,
    opened: Instant,
    painted: Instant,
    is_focused: bool,
}

impl Window {
    pub fn open(title: &str) -> Result<Self> {
        let (mut window, egui) = (open(title, INITIAL_SIZE)?, Context::default());
        // Prerasterized discs need texture filtering, which the painter lacks.
        egui.tessellation_options_mut(|options| options.prerasterized_discs = false);
        // Events are timed by their frame, so on a busy machine a click may seem long.
        egui.options_mut(|options| options.input_options.max_click_duration = f64::INFINITY);
        Ok(Self {
            egui,
            input: Input::listen_to(&mut window),
            window,
            title: title.to_owned(),
            painter: Painter::default(),
            transcript: Transcript::if_wanted(),
            opened: Instant::now(),
            painted: Instant::now(),
            is_focused: false,
        })
    }

    pub fn is_open(&self) -> bool {
        self.window.is_open()
    }

    /// minifb cannot refuse to close, so this opens another window in its place.
    pub fn reopen(&mut self) -> Result<()> {
        let (x, y) = self.window.get_position();
        self.window = open(&self.title, self.window.get_size())?;
        self.window.set_position(x, y);
        self.input = Input::listen_to(&mut self.window);
        Ok(())
    }

    pub fn is_focused(&self) -> bool {
        self.is_focused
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
        // A minimised window may have no size.
        let (width, height) = self.window.get_size();
        let (width, height) = (width.max(1), height.max(1));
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
        self.window.update_with_buffer(&self.painter.pixels, width, height)?;
        self.painted = Instant::now();
        self.gather();
        Ok(self.transcript.iter().try_for_each(Transcript::write)?)
    }

    /// Gathers input until then.
    pub fn wait_until(&mut self, time: Instant) {
        while let Some(left) = time.checked_duration_since(Instant::now()) {
            std::thread::sleep(left.min(POLL));
            self.window.update();
            self.gather();
        }
    }

    fn gather(&mut self) {
        self.input.gather(&self.window);
        if std::mem::replace(&mut self.is_focused, self.window.is_active()) && !self.is_focused {
            self.input.lose_focus();
        }
    }
}

fn open(title: &str, (width, height): (usize, usize)) -> Result<minifb::Window> {
    let options =
        WindowOptions { resize: true, scale_mode: ScaleMode::UpperLeft, ..Default::default() };
    let mut window = minifb::Window::new(title, width, height, options).map_err(|error| {
        anyhow!(
            "there is no display to open the workbench on ({error:?})\n  \
             help: run it on a desktop, or leave out `--watch` and add `--headless --replay FILE`"
        )
    })?;
    window.set_target_fps(0);
    Ok(window)
}
