//! The menu of a choice's options.

use destructure_engine::prelude::*;
use destructure_engine::story::Script;

use super::speech::{HEIGHT, HIGH, LOW, MARGIN, PADDING, Speech, WIDTH};
use crate::play::Play;
use crate::style::{Style, line_height};

/// Options appear one after another, as painting them all at once would drop a frame.
const TICKS_APART: usize = 3;
/// More options scroll, beside a mark that shows how far.
const MOST_SHOWN: usize = 4;
/// The room for a menu's cursor.
const CURSOR: i32 = 12;

#[derive(Clone, Default, State)]
pub(super) struct Choice {
    menu: Menu,
    ticks: u8,
}

impl Choice {
    /// Gives the option that was chosen. Nothing is until the options can be seen, and B does nothing.
    pub fn tick(&mut self, cx: &mut Play<'_, '_>, pad: Pad, options: usize) -> Option<usize> {
        if self.appeared() <= options.min(MOST_SHOWN) {
            self.ticks += 1;
            return None;
        }
        let event = self.menu.tick(pad, options)?;
        if let MenuEvent::Moved | MenuEvent::Chosen(_) = event {
            cx.audio.play(Style::sound_of(event));
        }
        if let MenuEvent::Chosen(option) = event { Some(option) } else { None }
    }

    fn appeared(&self) -> usize {
        usize::from(self.ticks) / TICKS_APART
    }

    /// At the right of the screen, beside the box of the line that asks.
    #[inline(never)]
    pub fn draw(
        &self,
        style: &Style,
        canvas: &mut Canvas<'_>,
        script: &Script,
        question: Option<&Speech>,
    ) {
        let assets = *canvas.assets();
        let texts = || script.options().map(|line| line.text(&assets, style.language));
        let count = texts().len();
        style.ui(canvas, |ui| {
            let mut ui = ui.rich();
            // Measuring a long list on every frame would cost more than drawing it.
            let widest = match count {
                ..=MOST_SHOWN => texts().map(|text| ui.measure(text).x.to_num()).max().unwrap_or(0),
                _ => WIDTH,
            };
            let lines = line_height(&ui) * (count.min(MOST_SHOWN) as i32 - 1);
            let mut size = Vec2::px(CURSOR + widest, lines) + PADDING + PADDING;
            (size.x, size.y) = (size.x.min(px(WIDTH)), size.y + ui.measure(' ').y);
            // Too wide a menu to stand beside the speaker's name leaves room for it.
            let name = if widest > WIDTH / 2 { ui.measure(' ').y + PADDING.y * 2 } else { px(0) };
            let top = match question.map(Speech::is_low) {
                Some(true) => px(LOW) - name - size.y,
                Some(false) => px(HIGH + HEIGHT) + name,
                None => px(160 - MARGIN) - size.y,
            };
            let area = Rect::new(Vec2::new(px(MARGIN + WIDTH) - size.x, top), size);
            ui.panel(area);
            if count > MOST_SHOWN {
                let thumb = (size.y - PADDING.y * 2).to_num::<i32>() / count as i32;
                let offset = Vec2::px(-5, thumb * self.menu.selected() as i32);
                let corner = Vec2::new(area.max.x, top + PADDING.y) + offset;
                ui.coloured(style.accent).fill(Rect::new(corner, Vec2::px(2, thumb)));
            }
            let shown = if self.appeared() > MOST_SHOWN { count } else { self.appeared() };
            ui.menu(area.grown(-PADDING), &self.menu, texts().take(shown));
        });
    }
}
