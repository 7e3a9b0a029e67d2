//! The state of a dialogue box: its pages, and how much of the present one has been typed.

use super::text::{lines_that_fit, take_line};
use crate::assets::{FontId, Pack};
use crate::input::{Button, Pad};
use crate::math::Rect;
use crate::state::State;
use crate::video::sprites::{Font, PixelRect};

/// A box in which text is typed out, a page at a time. The text itself is the game's: give the
/// same to [`tick`](Self::tick) and to [`Ui::dialogue`](super::Ui::dialogue).
///
/// A or B finishes the page, and then turns it. A form feed, `\x0C`, ends a page early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
pub struct Dialogue {
    pub(super) font: FontId,
    pub(super) rect: Rect,
    /// Places in the text, in bytes: where the page starts, how far it is typed, and where it ends.
    start: u32,
    typed: u32,
    end: u32,
    /// Where each line of the page starts and ends, counted from the start of the page.
    lines: [[u16; 2]; LINES],
    pub(super) ticks: u16,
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

/// The most that a page has.
const LINES: usize = 12;
const PAGE_BREAK: char = '\x0C';
/// Room for the cursor that says that a page is finished.
const CURSOR: i32 = 8;

impl Dialogue {
    /// At the start of its text, in a box on the screen.
    pub const fn new(font: FontId, rect: Rect) -> Self {
        Self {
            font,
            rect,
            start: 0,
            typed: 0,
            end: 0,
            lines: [[0; 2]; LINES],
            ticks: 0,
            closed: false,
        }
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
        (self.typed, self.end) = (self.start, self.start + self.break_page(assets, rest) as u32);
        answered.then_some(DialogueEvent::Turned)
    }

    /// Breaks as much of the text as fits the box into lines, and returns how many bytes that is.
    fn break_page(&mut self, assets: &Pack, text: &str) -> usize {
        self.lines = [[0; 2]; LINES];
        let Some(font) = Font::open(assets, self.font) else { return text.len() };
        let (inside, mut rest, mut end) = (self.inside(), text, 0);
        for place in self.lines.iter_mut().take(lines_that_fit(&font, inside) as usize) {
            let start = text.len() - rest.len();
            let line = take_line(&mut rest, &font, inside.width());
            let before_break = line.split_once(PAGE_BREAK).map(|it| it.0);
            end = start + before_break.unwrap_or(line).len();
            *place = [start as u16, end as u16];
            if before_break.is_some() {
                break;
            }
        }
        text[..end].trim_end().len()
    }

    /// As much of each line of the page as has been typed.
    pub(super) fn typed_lines<'a>(&self, text: &'a str) -> impl Iterator<Item = &'a str> {
        let page = text.get(self.start as usize..self.typed as usize).unwrap_or_default();
        let count = self.lines.iter().rposition(|line| line[1] > 0).map_or(0, |last| last + 1);
        let typed = |&[from, to]: &[u16; 2]| page.get(from.into()..page.len().min(to.into()));
        self.lines[..count].iter().map_while(typed)
    }

    pub(super) const fn is_page_typed(&self) -> bool {
        self.end > 0 && self.typed >= self.end
    }

    /// Where in the box the text goes.
    pub(super) fn inside(&self) -> PixelRect {
        let PixelRect { left, top, right, bottom } = PixelRect::of(self.rect, [0, 0]);
        PixelRect { left: left + 7, top: top + 4, right: right - 4 - CURSOR, bottom: bottom - 4 }
    }
}
