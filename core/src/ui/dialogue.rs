//! The state of a dialogue box: its pages, and how much of the present one has been typed.

use crate::assets::{FontId, Pack};
use crate::input::{Button, Pad};
use crate::math::Rect;
use crate::state::State;
use crate::video::sprites::{Font, PixelRect};
use crate::video::typeset::{Ink, Item, Typesetter};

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
    status: Status,
}

/// The first two are saved as a `bool`, as in version 0.1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
enum Status {
    Plain,
    Closed,
    /// The ink at the start of the page, and the ticks that are left of a pause.
    Rich(Ink, u8),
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
/// From the left, top, right and bottom of the box to its text. The right has room for the cursor
/// that says that a page is finished.
pub(super) const MARGINS: [u8; 4] = [7, 4, 12, 4];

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
            status: Status::Plain,
        }
    }

    /// With its text read as [markup](super::Ui::rich). `[pause 30]` holds the typing for 30 ticks.
    #[must_use]
    pub const fn rich(self) -> Self {
        match self.status {
            Status::Plain => Self { status: Status::Rich(Ink::Usual, 0), ..self },
            _ => self,
        }
    }

    /// Whether the last page has been dismissed. It then draws nothing.
    pub const fn is_closed(&self) -> bool {
        matches!(self.status, Status::Closed)
    }

    /// Types a letter, or answers the pad.
    pub fn tick(&mut self, pad: Pad, assets: &Pack, text: &str) -> Option<DialogueEvent> {
        if self.is_closed() {
            return None;
        }
        self.ticks = self.ticks.wrapping_add(1);
        // The press that opened it is not an answer to it.
        let answered = self.end > 0 && (pad.pressed(Button::A) || pad.pressed(Button::B));
        if self.end > 0 && !self.is_page_typed() {
            if let Status::Rich(ink, pause) = self.status {
                let (pause, event) = match pause {
                    _ if answered => (0, self.finish_page()),
                    0 => self.type_item(assets, text),
                    _ => (pause - 1, None),
                };
                self.status = Status::Rich(ink, pause);
                return event;
            }
            let next = text.ceil_char_boundary(self.typed as usize + 1) as u32;
            self.typed = if answered || next <= self.typed { self.end } else { next };
            return Some(DialogueEvent::Typed);
        }
        if self.end > 0 && !answered {
            return None;
        }
        let rest = text.get(self.end as usize..).unwrap_or_default().trim_start();
        if rest.is_empty() {
            self.status = Status::Closed;
            return Some(DialogueEvent::Closed);
        }
        let start = text.len() - rest.len();
        if let Status::Rich(ink, _) = &mut self.status
            && let Some(font) = &Font::open(assets, self.font)
        {
            let page = text.get(self.start as usize..start).unwrap_or_default();
            *ink = Typesetter { font, markup: Some(assets) }.ink_after(page, *ink);
        }
        self.start = start as u32;
        (self.typed, self.end) = (self.start, self.start + self.break_page(assets, rest) as u32);
        answered.then_some(DialogueEvent::Turned)
    }

    const fn finish_page(&mut self) -> Option<DialogueEvent> {
        self.typed = self.end;
        Some(DialogueEvent::Typed)
    }

    /// Types the next character or icon. At a pause, it returns the ticks that are left of that.
    fn type_item(&mut self, assets: &Pack, text: &str) -> (u8, Option<DialogueEvent>) {
        let rest = text.get(self.typed as usize..self.end as usize);
        let Some((font, mut rest)) = Font::open(assets, self.font).zip(rest) else {
            return (0, self.finish_page());
        };
        let setter = Typesetter { font: &font, markup: Some(assets) };
        let outcome = loop {
            match setter.take_item(&mut rest) {
                Some(Item::Character(_) | Item::Icon(_)) => break (0, Some(DialogueEvent::Typed)),
                Some(Item::Pause(ticks @ 1..)) => break (ticks - 1, None),
                Some(_) => {}
                None => break (0, None),
            }
        };
        self.typed = self.end - rest.len() as u32;
        outcome
    }

    /// Breaks as much of the text as fits the box into lines, and returns how many bytes that is.
    fn break_page(&mut self, assets: &Pack, text: &str) -> usize {
        self.lines = [[0; 2]; LINES];
        let Some(font) = Font::open(assets, self.font) else { return text.len() };
        let (inside, mut rest, mut end) = (self.inside(), text, 0);
        let setter = Typesetter { font: &font, markup: self.ink().map(|_| assets) };
        for place in self.lines.iter_mut().take(setter.lines_that_fit(inside) as usize) {
            let start = text.len() - rest.len();
            let line = setter.take_line(&mut rest, inside.width());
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
        self.end > 0 && self.typed >= self.end && !matches!(self.status, Status::Rich(_, 1..))
    }

    /// The whole of the present page, and how many bytes of it have been typed.
    pub(super) fn page<'a>(&self, text: &'a str) -> (&'a str, usize) {
        let page = text.get(self.start as usize..self.end as usize).unwrap_or_default();
        (page, self.typed.saturating_sub(self.start) as usize)
    }

    /// The ink that the page starts in, if the text has markup.
    pub(super) const fn ink(&self) -> Option<Ink> {
        if let Status::Rich(ink, _) = self.status { Some(ink) } else { None }
    }

    /// Where in the box the text goes.
    pub(super) fn inside(&self) -> PixelRect {
        PixelRect::of(self.rect, [0, 0]).within(MARGINS)
    }
}
