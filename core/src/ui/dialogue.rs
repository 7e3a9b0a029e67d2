use super::text::{rows, take_line};
use super::{Ui, area};
use crate::assets::{FontId, Pack};
use crate::input::{Button, Pad};
use crate::math::Rect;
use crate::state::State;
use crate::video::sprites::{Area, Font};

/// A box in which text is typed out, a page at a time. The text itself is the game's: give the
/// same to [`tick`](Self::tick) and to [`Ui::dialogue`].
///
/// A or B finishes the page, and then turns it. A form feed, `\x0C`, ends a page early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
pub struct Dialogue {
    font: FontId,
    rect: Rect,
    /// Places in the text, in bytes: where the page starts, how far it is typed, and where it ends.
    start: u32,
    typed: u32,
    end: u32,
    ticks: u16,
    closed: bool,
}

/// What happened in a [`Dialogue`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DialogueEvent {
    /// More of the page appeared.
    Typed,
    /// The next page began.
    Turned,
    /// The last page was dismissed.
    Closed,
}

const PAGE_BREAK: char = '\x0C';
/// Room for the cursor that says that a page is finished.
const CURSOR: i32 = 8;

impl Dialogue {
    /// At the start of its text, in a box on the screen.
    pub const fn new(font: FontId, rect: Rect) -> Self {
        Self { font, rect, start: 0, typed: 0, end: 0, ticks: 0, closed: false }
    }

    /// Whether the last page has been dismissed. It then draws nothing.
    pub const fn is_closed(&self) -> bool {
        self.closed
    }

    /// Types a letter, or answers the pad.
    pub fn tick(&mut self, pad: Pad, assets: &Pack, text: &str) -> Option<DialogueEvent> {
        if self.closed {
            return None;
        }
        self.ticks = self.ticks.wrapping_add(1);
        // The press that opened it is not an answer to it.
        let answered = self.end > 0 && (pad.pressed(Button::A) || pad.pressed(Button::B));
        if self.typed < self.end {
            let next = text.ceil_char_boundary(self.typed as usize + 1) as u32;
            self.typed = if answered || next <= self.typed { self.end } else { next };
            return Some(DialogueEvent::Typed);
        }
        if self.end > 0 && !answered {
            return None;
        }
        let rest = text.get(self.end as usize..).unwrap_or_default().trim_start();
        if rest.is_empty() {
            self.closed = true;
            return Some(DialogueEvent::Closed);
        }
        self.start = (text.len() - rest.len()) as u32;
        (self.typed, self.end) = (self.start, self.start + self.page(assets, rest).len() as u32);
        answered.then_some(DialogueEvent::Turned)
    }

    /// As much of the text as fits the box.
    fn page<'a>(&self, assets: &Pack, text: &'a str) -> &'a str {
        let mut rest = text;
        match Font::open(assets, self.font) {
            Some(font) => (0..rows(&font, self.inside()))
                .for_each(|_| _ = take_line(&mut rest, &font, self.inside().width())),
            None => rest = "",
        }
        let page = &text[..text.len() - rest.len()];
        page.split(PAGE_BREAK).next().unwrap_or(page).trim_end()
    }

    fn inside(&self) -> Area {
        let Area { left, top, right, bottom } = area(self.rect);
        Area { left: left + 7, top: top + 4, right: right - 4 - CURSOR, bottom: bottom - 4 }
    }
}

impl Ui<'_, '_> {
    /// Draws a dialogue's box, and what has been typed of its page.
    pub fn dialogue(&mut self, dialogue: &Dialogue, text: &str) {
        let &Dialogue { font, rect, start, typed, end, ticks, closed } = dialogue;
        if closed {
            return;
        }
        let (inside, mut ui) = (dialogue.inside(), self.in_font(font));
        let page = text.get(start as usize..end as usize).unwrap_or_default();
        ui.panel(rect);
        ui.wrapped(inside, page, typed.saturating_sub(start) as usize);
        if let Some(font) = ui.font.filter(|_| end > 0 && typed >= end) {
            ui.coloured(ui.theme.highlight)
                .cursor([inside.right, inside.bottom - font.height], ticks);
        }
    }
}
