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
    /// Where each line of the page starts and ends, counted from the start of the page.
    lines: [[u16; 2]; LINES],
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
        for place in self.lines.iter_mut().take(rows(&font, inside) as usize) {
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

    fn inside(&self) -> Area {
        let Area { left, top, right, bottom } = area(self.rect);
        Area { left: left + 7, top: top + 4, right: right - 4 - CURSOR, bottom: bottom - 4 }
    }
}

impl Ui<'_, '_> {
    /// Draws a dialogue's box, and what has been typed of its page.
    pub fn dialogue(&mut self, dialogue: &Dialogue, text: &str) {
        let &Dialogue { font, rect, start, typed, end, ref lines, ticks, closed } = dialogue;
        if closed {
            return;
        }
        let (inside, mut ui) = (dialogue.inside(), self.in_font(font));
        let page = text.get(start as usize..typed as usize).unwrap_or_default();
        ui.panel(rect);
        let count = lines.iter().rposition(|line| line[1] > 0).map_or(0, |last| last + 1);
        let typed_of = |&[from, to]: &[u16; 2]| page.get(from.into()..page.len().min(to.into()));
        ui.lines(inside, lines[..count].iter().map_while(typed_of));
        if let Some(font) = ui.font.filter(|_| end > 0 && typed >= end) {
            ui.coloured(ui.theme.highlight)
                .cursor([inside.right, inside.bottom - font.height], ticks);
        }
    }
}
