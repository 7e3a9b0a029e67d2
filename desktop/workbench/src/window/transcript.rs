//! Writes the window's text and its positions to a file, so that a test can read it and click.

use std::fmt::Write;
use std::path::PathBuf;

use destructure_desktop::platform::files;
use egui::epaint::ClippedShape;
use egui::{Rect, Shape};

use super::input::Input;

/// Names the file, which is written again after each frame.
const VARIABLE: &str = "DESTRUCTURE_TRANSCRIPT";

pub struct Transcript {
    path: PathBuf,
    frames: u64,
    text: String,
}

impl Transcript {
    pub fn if_wanted() -> Option<Self> {
        Some(Self { path: std::env::var_os(VARIABLE)?.into(), frames: 0, text: String::new() })
    }

    /// A line of the frame's number and the mouse, then one of the centre and words of each text.
    pub fn note(&mut self, input: &Input, shapes: &[ClippedShape]) {
        self.frames += 1;
        let (at, pressed) = (input.pointer, u8::from(input.is_pressed));
        self.text = format!("{} {:.0} {:.0} {pressed}\n", self.frames, at.x, at.y);
        shapes.iter().for_each(|clipped| self.note_shape(&clipped.shape, clipped.clip_rect));
    }

    fn note_shape(&mut self, shape: &Shape, clip: Rect) {
        match shape {
            Shape::Vec(shapes) => shapes.iter().for_each(|shape| self.note_shape(shape, clip)),
            Shape::Text(text) if clip.intersects(shape.visual_bounding_rect()) => {
                let at = shape.visual_bounding_rect().intersect(clip).center();
                let words = text.galley.text().replace('\n', " ");
                writeln!(self.text, "{:.0} {:.0} {words}", at.x, at.y).ok();
            }
            _ => {}
        }
    }

    pub fn write(&self) -> std::io::Result<()> {
        files::write(&self.path, self.text.as_bytes())
    }
}
