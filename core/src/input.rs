//! Buttons: one small value for each player on each tick.

use core::fmt;
use core::ops::BitOr;

use crate::math::{Facing, Vec2};
use crate::state::State;

/// One of the console's ten buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
#[expect(missing_docs, reason = "they are what is printed on the console")]
pub enum Button {
    // In the order of the bits of the hardware's KEYINPUT register.
    A,
    B,
    Select,
    Start,
    Right,
    Left,
    Up,
    Down,
    R,
    L,
}

impl Button {
    /// Every button, directions first.
    pub const ALL: [Self; 10] = {
        use Button::*;
        [Up, Down, Left, Right, A, B, L, R, Start, Select]
    };
}

/// A set of buttons. It prints as in a replay: `Right+A`, or `-` for none.
#[derive(Clone, Copy, Default, PartialEq, Eq, State)]
pub struct Buttons(u16);

impl Buttons {
    /// No button.
    pub const NONE: Self = Self(0);

    /// From one bit for each button, in the order of [`Button`]. Other bits are dropped.
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits & 0x3FF)
    }

    /// One bit for each button, in the order of [`Button`].
    pub const fn to_bits(self) -> u16 {
        self.0
    }

    /// Whether the button is in the set.
    #[inline(always)]
    pub const fn has(self, button: Button) -> bool {
        self.0 & (1 << button as u16) != 0
    }

    /// The set with one more button.
    #[inline(always)]
    pub const fn with(self, button: Button) -> Self {
        Self(self.0 | 1 << button as u16)
    }

    /// The set with one button less.
    #[inline(always)]
    pub const fn without(self, button: Button) -> Self {
        Self(self.0 & !(1 << button as u16))
    }
}

impl From<Button> for Buttons {
    fn from(button: Button) -> Self {
        Self::NONE.with(button)
    }
}

impl<T: Into<Buttons>> BitOr<T> for Buttons {
    type Output = Self;

    fn bitor(self, other: T) -> Self {
        Self(self.0 | other.into().0)
    }
}

impl<T: Into<Buttons>> BitOr<T> for Button {
    type Output = Buttons;

    fn bitor(self, other: T) -> Buttons {
        other.into().with(self)
    }
}

impl fmt::Display for Buttons {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut held = Button::ALL.into_iter().filter(|&button| self.has(button));
        let Some(first) = held.next() else { return f.write_str("-") };
        write!(f, "{first:?}")?;
        held.try_for_each(|button| write!(f, "+{button:?}"))
    }
}

impl fmt::Debug for Buttons {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// One player's buttons on this tick and the one before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, State)]
pub struct Pad {
    now: Buttons,
    before: Buttons,
}

impl Pad {
    /// The pad one tick later, with these buttons down.
    #[inline(always)]
    pub const fn then(self, buttons: Buttons) -> Self {
        Self { now: buttons, before: self.now }
    }

    /// Every button that is down.
    #[inline(always)]
    pub const fn buttons(self) -> Buttons {
        self.now
    }

    /// Whether the button is down.
    #[inline(always)]
    pub const fn held(self, button: Button) -> bool {
        self.now.has(button)
    }

    /// Whether the button went down on this tick.
    #[inline(always)]
    pub const fn pressed(self, button: Button) -> bool {
        self.now.has(button) && !self.before.has(button)
    }

    /// Whether the button came up on this tick.
    #[inline(always)]
    pub const fn released(self, button: Button) -> bool {
        !self.now.has(button) && self.before.has(button)
    }

    /// Left or right, if exactly one of them is down.
    #[inline(always)]
    pub const fn sideways(self) -> Option<Facing> {
        match (self.held(Button::Left), self.held(Button::Right)) {
            (true, false) => Some(Facing::Left),
            (false, true) => Some(Facing::Right),
            _ => None,
        }
    }

    /// Where the d-pad points: -1, 0 or 1 on each axis.
    pub const fn direction(self) -> Vec2 {
        let x = self.held(Button::Right) as i32 - self.held(Button::Left) as i32;
        Vec2::px(x, self.held(Button::Down) as i32 - self.held(Button::Up) as i32)
    }
}

/// One of up to four players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
#[expect(missing_docs, reason = "they are numbers")]
pub enum Player {
    One,
    Two,
    Three,
    Four,
}

impl Player {
    /// Every player.
    pub const ALL: [Self; 4] = [Self::One, Self::Two, Self::Three, Self::Four];
}

/// All that enters the simulation on one tick: the buttons of each player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, State)]
pub struct Input {
    buttons: [Buttons; 4],
    pointer: Option<(u8, u8)>,
}

impl Input {
    /// With a player's buttons set.
    pub const fn with(mut self, player: Player, buttons: Buttons) -> Self {
        self.buttons[player as usize] = buttons;
        self
    }

    /// A player's buttons.
    pub const fn of(self, player: Player) -> Buttons {
        self.buttons[player as usize]
    }

    /// With the desktop's mouse held down on a pixel of the screen.
    pub const fn pointing_at(self, x: u8, y: u8) -> Self {
        Self { pointer: Some((x, y)), ..self }
    }

    /// Where on the screen the mouse is held down. A console has none, unless a replay says so.
    pub const fn pointer(self) -> Option<Vec2> {
        match self.pointer {
            Some((x, y)) => Some(Vec2::px(x as i32, y as i32)),
            None => None,
        }
    }
}

impl<T: Into<Buttons>> From<T> for Input {
    /// The input of a game for one.
    fn from(buttons: T) -> Self {
        Self::default().with(Player::One, buttons.into())
    }
}
