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

    /// Two pads as one. A press on either is a press, even of a button that the other holds.
    ///
    /// ```
    /// # use destructure_engine::prelude::*;
    /// let pressing = Pad::default().then(Button::A.into());
    /// let holding = pressing.then(Button::A.into());
    /// assert!(holding.or(pressing).pressed(Button::A));
    /// assert!(!holding.or(Pad::default()).pressed(Button::A));
    /// ```
    #[inline]
    #[must_use]
    pub const fn or(self, other: Self) -> Self {
        let pressed = self.now.0 & !self.before.0 | other.now.0 & !other.before.0;
        let before = Buttons((self.before.0 | other.before.0) & !pressed);
        Self { now: Buttons(self.now.0 | other.now.0), before }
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, State)]
#[expect(missing_docs, reason = "they are numbers")]
pub enum Player {
    #[default]
    One,
    Two,
    Three,
    Four,
}

impl Player {
    /// Every player.
    pub const ALL: [Self; 4] = [Self::One, Self::Two, Self::Three, Self::Four];

    /// From 0 to 3, for an array with something for each player.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// From 1 to 4, as people count.
    pub const fn number(self) -> u8 {
        self as u8 + 1
    }
}

/// A set of players. It iterates from the first to the fourth.
#[derive(Clone, Copy, Default, PartialEq, Eq, State)]
pub struct Players(u8);

impl Players {
    /// Nobody.
    pub const NONE: Self = Self(0);

    /// The first so many players, and at most all four.
    pub const fn first(count: usize) -> Self {
        Self(if count < 4 { (1 << count) - 1 } else { 0xF })
    }

    /// Whether a player is in the set.
    #[inline(always)]
    pub const fn has(self, player: Player) -> bool {
        self.0 & 1 << player as u8 != 0
    }

    /// The set with one more player.
    #[inline(always)]
    pub const fn with(self, player: Player) -> Self {
        Self(self.0 | 1 << player as u8)
    }

    /// The set with one player less.
    #[inline(always)]
    pub const fn without(self, player: Player) -> Self {
        Self(self.0 & !(1 << player as u8))
    }

    /// How many there are.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there is nobody.
    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Each of them.
    #[inline(always)]
    pub const fn iter(self) -> PlayersIter {
        PlayersIter(self)
    }

    /// Those who are not among `others`.
    #[inline(always)]
    pub(crate) const fn minus(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }
}

impl IntoIterator for Players {
    type Item = Player;
    type IntoIter = PlayersIter;

    #[inline(always)]
    fn into_iter(self) -> PlayersIter {
        self.iter()
    }
}

impl FromIterator<Player> for Players {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Player>>(players: I) -> Self {
        players.into_iter().fold(Self::NONE, Self::with)
    }
}

impl fmt::Debug for Players {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}

/// Each player of a set, in order.
#[derive(Clone, Debug)]
pub struct PlayersIter(Players);

impl Iterator for PlayersIter {
    type Item = Player;

    #[inline(always)]
    fn next(&mut self) -> Option<Player> {
        /// Two bits for each set: the console has no instruction that finds the lowest bit.
        const LOWEST: u32 = 0x1213_1210;
        let Players(bits) = &mut self.0;
        let lowest = Player::ALL[(LOWEST >> (2 * (*bits & 0xF)) & 3) as usize];
        let is_any = *bits != 0;
        *bits &= bits.wrapping_sub(1);
        is_any.then_some(lowest)
    }
}

/// All that enters the simulation on one tick: the buttons of each player, and who joins or leaves.
#[derive(Clone, Copy, Default, PartialEq, Eq, State)]
pub struct Input {
    /// Each player's buttons, with `JOINS` and `LEAVES` above them.
    pads: [u16; 4],
    pointer: Option<(u8, u8)>,
}

impl Input {
    const JOINS: u16 = 1 << 10;
    const LEAVES: u16 = 1 << 11;

    /// With a player's buttons set.
    pub const fn with(mut self, player: Player, buttons: Buttons) -> Self {
        let pad = &mut self.pads[player as usize];
        *pad = *pad & (Self::JOINS | Self::LEAVES) | buttons.0;
        self
    }

    /// A player's buttons.
    pub const fn of(self, player: Player) -> Buttons {
        Buttons::from_bits(self.pads[player as usize])
    }

    /// With a player who takes part from this tick on, as one does by pressing any button.
    pub const fn joining(mut self, player: Player) -> Self {
        self.pads[player as usize] |= Self::JOINS;
        self
    }

    /// With a player who takes no part from this tick on, until they join again.
    pub const fn leaving(mut self, player: Player) -> Self {
        self.pads[player as usize] |= Self::LEAVES;
        self
    }

    /// Whether it says that a player is [`joining`](Self::joining).
    pub const fn joins(self, player: Player) -> bool {
        self.pads[player as usize] & Self::JOINS != 0
    }

    /// Whether it says that a player is [`leaving`](Self::leaving).
    pub const fn leaves(self, player: Player) -> bool {
        self.pads[player as usize] & Self::LEAVES != 0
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

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut input = f.debug_struct("Input");
        input.field("buttons", &Player::ALL.map(|it| self.of(it))).field("pointer", &self.pointer);
        for (name, flag) in [("joining", Self::JOINS), ("leaving", Self::LEAVES)] {
            let flagged = Player::ALL.into_iter().filter(|it| self.pads[it.index()] & flag != 0);
            if let players @ Players(1..) = flagged.collect() {
                input.field(name, &players);
            }
        }
        input.finish()
    }
}

impl<T: Into<Buttons>> From<T> for Input {
    /// The input of a game for one.
    fn from(buttons: T) -> Self {
        Self::default().with(Player::One, buttons.into())
    }
}
