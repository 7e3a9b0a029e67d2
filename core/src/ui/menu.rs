//! The state of a menu: which item is selected, and how the d-pad moves that.

use crate::input::{Button, Pad};
use crate::math::Facing;
use crate::state::State;

/// Which item of a list or a grid is selected. The items themselves are the game's.
///
/// ```
/// # use destructure_engine::prelude::*;
/// # fn example(menu: &mut Menu, pad: Pad, ui: &mut Ui) {
/// const ITEMS: [&str; 2] = ["Start", "Options"];
/// // In `tick`:
/// if menu.tick(pad, ITEMS.len()) == Some(MenuEvent::Chosen(0)) { /* start */ }
/// // In `draw`:
/// ui.menu(Rect::px(80, 100, 80, 40), menu, ITEMS);
/// # }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
pub struct Menu {
    selected: u8,
    columns: u8,
    /// How long the directions that are down have been.
    held: u8,
    /// For the cursor's animation.
    pub(super) ticks: u16,
}

/// What the player did to a [`Menu`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MenuEvent {
    /// Selected another item.
    Moved,
    /// Pressed A or Start on this item.
    Chosen(usize),
    /// Pressed left or right on this item of a list, as on a setting.
    Adjusted(usize, Facing),
    /// Pressed B.
    Cancelled,
}

/// A held direction repeats after the first of these, and then at the second.
const REPEAT_AFTER: u8 = 20;
const REPEAT_EVERY: u8 = 6;

impl Menu {
    /// A list, with its first item selected.
    pub const fn new() -> Self {
        Self::grid(1)
    }

    /// Items in rows of so many, from left to right.
    pub const fn grid(columns: u8) -> Self {
        Self { selected: 0, columns, held: 0, ticks: 0 }
    }

    /// The selected item, counting from 0.
    pub const fn selected(&self) -> usize {
        self.selected as usize
    }

    /// How many ticks it has had, up to some minutes' worth: for showing its items one after another.
    pub const fn age(&self) -> u16 {
        self.ticks
    }

    /// Selects an item.
    pub fn select(&mut self, item: usize) {
        self.selected = item.min(u8::MAX.into()) as u8;
    }

    /// Reads the pad, for a menu of up to 256 items. The selection wraps round at the edges.
    pub fn tick(&mut self, pad: Pad, items: usize) -> Option<MenuEvent> {
        // It never looks new again.
        self.ticks = self.ticks.checked_add(1).unwrap_or(1 << 15);
        let direction = self.direction(pad);
        if pad.pressed(Button::B) {
            return Some(MenuEvent::Cancelled);
        }
        let last = items.min(256).checked_sub(1)?;
        let from = self.selected().min(last);
        self.select(from);
        if pad.pressed(Button::A) || pad.pressed(Button::Start) {
            return Some(MenuEvent::Chosen(from));
        }

        let (direction, columns) = (direction?, self.columns());
        let column = from % columns;
        let (row_start, row_end) = (from - column, last.min(from - column + columns - 1));
        let to = match direction {
            Button::Left if columns == 1 => return Some(MenuEvent::Adjusted(from, Facing::Left)),
            Button::Right if columns == 1 => return Some(MenuEvent::Adjusted(from, Facing::Right)),
            Button::Left if from == row_start => row_end,
            Button::Left => from - 1,
            Button::Right if from == row_end => row_start,
            Button::Right => from + 1,
            Button::Up if row_start == 0 => last.min(last - last % columns + column),
            Button::Up => from - columns,
            _ if row_end == last => column,
            _ => last.min(from + columns),
        };
        self.select(to);
        (to != from).then_some(MenuEvent::Moved)
    }

    pub(super) fn columns(&self) -> usize {
        self.columns.max(1).into()
    }

    /// The direction that was just pressed, or that repeats on this tick.
    fn direction(&mut self, pad: Pad) -> Option<Button> {
        let mut directions = [Button::Up, Button::Down, Button::Left, Button::Right].into_iter();
        let pressed = directions.clone().find(|&it| pad.pressed(it));
        let held = directions.find(|&it| pad.held(it));
        self.held = if pressed.is_none() && held.is_some() { self.held.wrapping_add(1) } else { 0 };
        if self.held < REPEAT_AFTER {
            return pressed;
        }
        self.held = REPEAT_AFTER - REPEAT_EVERY;
        held
    }
}

impl Default for Menu {
    fn default() -> Self {
        Self::new()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Buttons;

    fn press(menu: &mut Menu, button: Button, items: usize) -> Option<MenuEvent> {
        menu.tick(Pad::default().then(button.into()), items)
    }

    #[test]
    fn a_list_wraps_round_and_reports_what_was_done() {
        let mut menu = Menu::new();
        assert_eq!(press(&mut menu, Button::Up, 3), Some(MenuEvent::Moved));
        assert_eq!(press(&mut menu, Button::Left, 3), Some(MenuEvent::Adjusted(2, Facing::Left)));
        assert_eq!(press(&mut menu, Button::A, 2), Some(MenuEvent::Chosen(1)));
        assert_eq!(press(&mut menu, Button::Down, 2), Some(MenuEvent::Moved));
        assert_eq!(press(&mut menu, Button::Start, 2), Some(MenuEvent::Chosen(0)));
        assert_eq!(press(&mut menu, Button::Down, 1), None);
        assert_eq!(press(&mut menu, Button::A, 0), None);
        assert_eq!(press(&mut menu, Button::B, 0), Some(MenuEvent::Cancelled));
    }

    #[test]
    fn a_grid_with_a_short_last_row_never_selects_past_it() {
        use Button::*;
        let mut menu = Menu::grid(3);
        let visited = [Left, Down, Right, Left, Down, Up, Up].map(|button| {
            press(&mut menu, button, 5);
            menu.selected()
        });
        assert_eq!(visited, [2, 4, 3, 4, 1, 4, 1]);
    }

    #[test]
    fn a_held_direction_repeats_after_a_pause() {
        let (mut menu, mut pad) = (Menu::new(), Pad::default());
        let moves = (0..35).filter(|_| {
            pad = pad.then(Buttons::from(Button::Down));
            menu.tick(pad, 10).is_some()
        });
        assert_eq!(moves.collect::<Vec<_>>(), [0, 20, 26, 32]);
    }
}
