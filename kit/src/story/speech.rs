//! The box in which a line is typed, with its speaker's name and portrait.

use destructure_engine::prelude::*;
use destructure_engine::story::Line;
use destructure_engine::ui::TextBuffer;

use crate::play::Play;
use crate::style::Style;

const TALK: SoundId = SoundId::named("talk");

/// From the screen's edges to the box.
pub(super) const MARGIN: i32 = 4;
pub(super) const WIDTH: i32 = 240 - 2 * MARGIN;
/// Three lines of 12 px, and the side of the portrait's square.
pub(super) const HEIGHT: i32 = 48;
/// The two places of the box's top. A page lies under the rest of the UI, so it keeps below the hearts.
pub(super) const HIGH: i32 = 20;
pub(super) const LOW: i32 = 160 - MARGIN - HEIGHT;
/// About how far a name's tab stands out from the box.
const TAB: i32 = 18;
/// From a small panel's edges to its text.
pub(super) const PADDING: Vec2 = Vec2::px(6, 3);
/// A hurried line takes so many letters a tick. A whole page at once would drop a frame, in a level
/// that has no layer to spare for it.
const HURRIED_LETTERS: usize = 6;

type Text = TextBuffer<{ Line::MAX_BYTES }>;

#[derive(Clone, State)]
pub(super) struct Speech {
    line: Line,
    text: Text,
    dialogue: Dialogue,
    /// Of the whole box, portrait included.
    top: i32,
    is_hurried: bool,
    ticks: u32,
}

impl Speech {
    /// It is at the foot of the screen, unless it would hide the hero there.
    pub fn new(cx: &Play<'_, '_>, line: Line) -> Self {
        let is_hero_low = cx.hero.centre().y - cx.view_of(cx.hero).min.y > px(LOW - TAB);
        let top = if is_hero_low { HIGH } else { LOW };
        let text = wording(cx, line);
        let dialogue = dialogue(cx, line, &text, top);
        Self { line, text, dialogue, top, is_hurried: false, ticks: 0 }
    }

    pub const fn is_low(&self) -> bool {
        self.top == LOW
    }

    /// Starts again if the language has changed, or the line was reworded.
    #[inline(never)]
    pub fn follow_wording(&mut self, cx: &Play<'_, '_>) {
        let text = wording(cx, self.line);
        if text != self.text {
            (self.dialogue, self.text) = (dialogue(cx, self.line, &text, self.top), text);
        }
    }

    /// Says whether the line has been read. Its last page then still shows.
    #[inline(never)]
    pub fn tick(&mut self, cx: &mut Play<'_, '_>, pad: Pad) -> bool {
        self.ticks += 1;
        let mut next = self.dialogue;
        let event = next.tick(pad, cx.assets, self.text.as_str());
        match event {
            Some(DialogueEvent::Closed) => return true,
            Some(DialogueEvent::Typed) if pad.pressed(Button::A) || pad.pressed(Button::B) => {
                self.is_hurried = true;
            }
            Some(DialogueEvent::Turned) => (self.dialogue, self.is_hurried) = (next, false),
            _ => self.dialogue = next,
        }
        if self.is_hurried {
            self.hurry(cx.assets);
        }
        // One that is missing would still take a voice from another.
        let is_due = event == Some(DialogueEvent::Typed) && self.ticks & 3 == 0;
        if is_due && cx.assets.record(TALK).is_some() {
            cx.audio.play(Sound::new(TALK).priority(Priority::Low));
        }
        false
    }

    fn hurry(&mut self, assets: &Pack) {
        let text = self.text.as_str();
        for _ in 0..HURRIED_LETTERS {
            self.dialogue.tick(Pad::default(), assets, text);
        }
        // Only a page that is not finished answers A by typing.
        let (mut trial, press) = (self.dialogue, Pad::default().then(Button::A.into()));
        self.is_hurried = trial.tick(press, assets, text) == Some(DialogueEvent::Typed);
    }

    /// In two calls, so that the page is not painted on top of the other's stack.
    pub fn draw(&self, style: &Style, canvas: &mut Canvas<'_>) {
        self.draw_text(style, canvas);
        self.draw_speaker(style, canvas);
    }

    #[inline(never)]
    fn draw_text(&self, style: &Style, canvas: &mut Canvas<'_>) {
        style.ui(canvas, |ui| ui.dialogue_page(&self.dialogue, self.text.as_str()));
    }

    /// The name is on a tab, on the side of the box that faces the middle of the screen.
    #[inline(never)]
    fn draw_speaker(&self, style: &Style, canvas: &mut Canvas<'_>) {
        let assets = *canvas.assets();
        style.ui(canvas, |ui| {
            if let Some(portrait) = self.line.portrait(&assets) {
                ui.panel(Rect::px(MARGIN, self.top, HEIGHT, HEIGHT));
                let feet = Vec2::px(MARGIN + HEIGHT / 2, self.top + HEIGHT - MARGIN);
                ui.sprite(Sprite::new(portrait).at(feet).ticks(self.ticks));
            }
            if let Some(name) = self.line.speaker(&assets, style.language) {
                let size = ui.rich().measure(name) + PADDING + PADDING;
                let y = if self.is_low() { px(LOW) - size.y } else { px(HIGH + HEIGHT) };
                let corner = Vec2::new(px(MARGIN), y);
                ui.panel(Rect::new(corner, size));
                ui.coloured(style.accent).rich().label(corner + PADDING, name);
            }
        });
    }
}

fn wording(cx: &Play<'_, '_>, line: Line) -> Text {
    TextBuffer::new(line.text(cx.assets, cx.style.language))
}

/// With its first page broken into lines, so that the page is painted only once.
fn dialogue(cx: &Play<'_, '_>, line: Line, text: &Text, top: i32) -> Dialogue {
    let indent = if line.portrait(cx.assets).is_some() { HEIGHT } else { 0 };
    let area = Rect::px(MARGIN + indent, top, WIDTH - indent, HEIGHT);
    let mut dialogue = Dialogue::new(cx.style.font, area).rich();
    dialogue.tick(Pad::default(), cx.assets, text.as_str());
    dialogue
}
