//! The menu that chooses a save slot.

use core::fmt::{self, Display};

use destructure_engine::prelude::*;

use crate::style::Style;

const ANSWERS: [&str; 2] = ["No", "Yes"];

/// A panel with a line for each save slot, and one more that erases a slot after asking.
#[derive(Clone, Debug, State)]
pub struct SlotMenu {
    slots: u8,
    menu: Menu,
    is_erasing: bool,
    /// Whether the player is sure, while that is being asked.
    question: Option<Menu>,
}

/// What the player has done in a [`SlotMenu`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SlotEvent {
    /// Chosen this slot to play.
    Chosen(usize),
    /// Asked twice to have this slot erased.
    Erased(usize),
    /// Gone back.
    Cancelled,
}

impl SlotMenu {
    /// For so many slots.
    pub const fn new(slots: u8) -> Self {
        Self { slots, menu: Menu::new(), is_erasing: false, question: None }
    }

    /// Reads the pad.
    pub fn tick(&mut self, cx: &mut Context<'_>) -> Option<SlotEvent> {
        let slots = usize::from(self.slots);
        if let Some(question) = &mut self.question {
            let event = Style::tick_menu(cx, question, ANSWERS.len())?;
            if matches!(event, MenuEvent::Chosen(_) | MenuEvent::Cancelled) {
                (self.question, self.is_erasing) = (None, false);
            }
            return (event == MenuEvent::Chosen(1))
                .then_some(SlotEvent::Erased(self.menu.selected()));
        }
        match Style::tick_menu(cx, &mut self.menu, slots + 1)? {
            MenuEvent::Chosen(item) if item == slots => {
                self.is_erasing = !self.is_erasing;
                self.menu.select(0);
            }
            MenuEvent::Chosen(_) if self.is_erasing => self.question = Some(Menu::new()),
            MenuEvent::Chosen(slot) => return Some(SlotEvent::Chosen(slot)),
            MenuEvent::Cancelled if self.is_erasing => self.is_erasing = false,
            MenuEvent::Cancelled => return Some(SlotEvent::Cancelled),
            _ => {}
        }
        None
    }

    /// Draws it. `describe` says what a slot holds.
    pub fn draw<T: Display>(
        &self,
        style: &Style,
        canvas: &mut Canvas<'_>,
        describe: impl Fn(usize) -> T,
    ) {
        if let Some(question) = &self.question {
            return style.draw_menu(canvas, "Erase this slot?", question, &ANSWERS);
        }
        let (assets, slots) = (*canvas.assets(), usize::from(self.slots));
        let words = if self.is_erasing { ["Erase", "Back"] } else { ["Choose a slot", "Erase"] };
        let [heading, last] = words.map(|it| style.text(&assets, it));
        let describe = &describe;
        let item = |index: usize| {
            fmt::from_fn(move |out| match index < slots {
                true => write!(out, "{}   {}", index + 1, describe(index)),
                false => out.write_str(last),
            })
        };
        style.ui(canvas, |ui| {
            style.panel_menu(ui, heading, 168, &self.menu, (0..slots + 1).map(item));
        });
    }
}
