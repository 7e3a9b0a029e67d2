//! Text and an immediate-mode UI for the d-pad.
//!
//! A [`Menu`] or a [`Dialogue`] is state, and changes in `tick`. A [`Ui`] only draws.

mod dialogue;
mod menu;
mod text;
mod theme;
mod widgets;

pub use dialogue::{Dialogue, DialogueEvent};
pub use menu::{Menu, MenuEvent};
pub use theme::Theme;

use crate::assets::FontId;
use crate::math::Rect;
use crate::video::sprites::{Align, Area, Font};
use crate::video::{Canvas, Colour};

/// Draws over everything, in the screen's pixels. Nothing that it draws gives way to other sprites.
///
/// Methods that change the style leave this one as it is, and return another:
///
/// ```
/// # use destructure_engine::prelude::*;
/// # fn draw(canvas: &mut Canvas, score: u32) {
/// let mut ui = canvas.ui(FontId::named("text"));
/// ui.label(Vec2::px(8, 4), format_args!("Score {score:05}"));
/// ui.coloured(Colour::rgb(255, 200, 0)).centred().label(Vec2::px(120, 70), "Paused");
/// # }
/// ```
pub struct Ui<'a, 'frame> {
    canvas: &'a mut Canvas<'frame>,
    font: Option<Font>,
    theme: Theme,
    align: Align,
    clip: Area,
}

impl<'frame> Canvas<'frame> {
    /// Starts on the UI. If the pack lacks the font, all but text is still drawn.
    pub fn ui(&mut self, font: FontId) -> Ui<'_, 'frame> {
        let font = Font::open(self.assets(), font);
        Ui { canvas: self, font, theme: Theme::DEFAULT, align: Align::Left, clip: Area::SCREEN }
    }
}

impl<'frame> Ui<'_, 'frame> {
    /// With text, bars and rectangles in a colour. It tints the font, so draw fonts in white.
    #[must_use]
    pub fn coloured(&mut self, colour: Colour) -> Ui<'_, 'frame> {
        Ui { theme: self.theme.text(colour), ..self.again() }
    }

    /// With other colours throughout.
    #[must_use]
    pub fn themed(&mut self, theme: Theme) -> Ui<'_, 'frame> {
        Ui { theme, ..self.again() }
    }

    /// With another font.
    #[must_use]
    pub fn in_font(&mut self, font: FontId) -> Ui<'_, 'frame> {
        Ui { font: Font::open(self.canvas.assets(), font), ..self.again() }
    }

    /// With each line of text centred.
    #[must_use]
    pub fn centred(&mut self) -> Ui<'_, 'frame> {
        Ui { align: Align::Centre, ..self.again() }
    }

    /// With each line of text ending where it would have begun.
    #[must_use]
    pub fn right_aligned(&mut self) -> Ui<'_, 'frame> {
        Ui { align: Align::Right, ..self.again() }
    }

    /// Drawing nothing outside a rectangle, nor outside any that it was clipped to before.
    #[must_use]
    pub fn clipped(&mut self, rect: Rect) -> Ui<'_, 'frame> {
        Ui { clip: self.clip.within(area(rect)), ..self.again() }
    }

    #[inline]
    fn again(&mut self) -> Ui<'_, 'frame> {
        Ui { canvas: self.canvas, ..*self }
    }
}

const fn area(rect: Rect) -> Area {
    Area::of(rect, [0, 0])
}
