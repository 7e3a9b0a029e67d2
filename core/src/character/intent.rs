//! What a character wants to do in a tick: the buttons, or an enemy's choice.

use crate::input::{Button, Pad};
use crate::math::Facing;
use crate::state::State;

/// What a character wants to do on one tick.
///
/// A player's comes from the pad: A jumps, B shoots, R dashes, and Down with A slides or drops
/// through a platform. Opposite directions cancel. Enemies, and games with other controls, build
/// theirs: `Intent::walk(Facing::Left).jump(true)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, State)]
pub struct Intent(u16);

const LEFT: u16 = 1 << 0;
const RIGHT: u16 = 1 << 1;
const UP: u16 = 1 << 2;
const DOWN: u16 = 1 << 3;
const JUMP: u16 = 1 << 4;
const CUT_JUMP: u16 = 1 << 5;
const SHOOT: u16 = 1 << 6;
const DASH: u16 = 1 << 7;

impl Intent {
    /// Do nothing.
    pub const NONE: Self = Self(0);

    /// Walk this way, or stand if it is `None`.
    #[inline]
    pub fn walk(way: impl Into<Option<Facing>>) -> Self {
        Self(match way.into() {
            Some(Facing::Left) => LEFT,
            Some(Facing::Right) => RIGHT,
            None => 0,
        })
    }

    /// Take hold of a ladder, and climb it.
    #[inline]
    pub const fn up(self, wanted: bool) -> Self {
        self.with(UP, wanted)
    }

    /// Climb down. With a jump: slide, or drop through a one-way platform.
    #[inline]
    pub const fn down(self, wanted: bool) -> Self {
        self.with(DOWN, wanted)
    }

    /// Begin a jump on this tick. It goes to its full height unless it is cut.
    #[inline]
    pub const fn jump(self, wanted: bool) -> Self {
        self.with(JUMP, wanted)
    }

    /// Stop rising, as when the jump button is up.
    #[inline]
    pub const fn cut_jump(self, wanted: bool) -> Self {
        self.with(CUT_JUMP, wanted)
    }

    /// Fire on this tick.
    #[inline]
    pub const fn shoot(self, wanted: bool) -> Self {
        self.with(SHOOT, wanted)
    }

    /// Begin a dash on this tick.
    #[inline]
    pub const fn dash(self, wanted: bool) -> Self {
        self.with(DASH, wanted)
    }

    #[inline(always)]
    const fn with(self, bit: u16, wanted: bool) -> Self {
        Self(if wanted { self.0 | bit } else { self.0 & !bit })
    }

    /// The way that it asks to walk.
    #[inline(always)]
    pub const fn way(self) -> Option<Facing> {
        match self.0 & (LEFT | RIGHT) {
            LEFT => Some(Facing::Left),
            RIGHT => Some(Facing::Right),
            _ => None,
        }
    }

    pub(super) const fn wants_up(self) -> bool {
        self.0 & (UP | DOWN) == UP
    }

    pub(super) const fn wants_down(self) -> bool {
        self.0 & (UP | DOWN) == DOWN
    }

    pub(super) const fn wants_jump(self) -> bool {
        self.0 & JUMP != 0
    }

    pub(super) const fn cuts_jump(self) -> bool {
        self.0 & CUT_JUMP != 0
    }

    pub(super) const fn wants_shot(self) -> bool {
        self.0 & SHOOT != 0
    }

    pub(super) const fn wants_dash(self) -> bool {
        self.0 & DASH != 0
    }

    /// Whether it asks someone on the ground for no more than to walk or to stand.
    #[inline(always)]
    pub(super) const fn is_plain(self) -> bool {
        self.0 & !(LEFT | RIGHT | CUT_JUMP) == 0
    }
}

impl From<Pad> for Intent {
    #[inline]
    fn from(pad: Pad) -> Self {
        Self::walk(pad.sideways())
            .up(pad.held(Button::Up))
            .down(pad.held(Button::Down))
            .jump(pad.pressed(Button::A))
            .cut_jump(!pad.held(Button::A))
            .shoot(pad.pressed(Button::B))
            .dash(pad.pressed(Button::R))
    }
}
