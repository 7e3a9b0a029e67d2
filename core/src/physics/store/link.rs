//! A link as a game sees it (`Link`), and as it is stored (`Joint`).

use super::slot::Slot;
use crate::math::{Fix, Vec2};
use crate::physics::geometry::{X, Y, vector};
use crate::state::State;

/// Names a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, State)]
pub struct LinkId(pub(in crate::physics) u32);

/// A view of a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    id: LinkId,
    ends: [Vec2; 2],
    length: Fix,
    /// As a `Joint` has them.
    pull: i32,
    log_mass: u8,
}

impl Link {
    /// Its id.
    pub const fn id(&self) -> LinkId {
        self.id
    }

    /// Where its two ends are.
    pub const fn ends(&self) -> [Vec2; 2] {
        self.ends
    }

    /// The distance that it keeps.
    pub const fn length(&self) -> Fix {
        self.length
    }

    /// How hard it pulled in the last step, or pushed if negative. A mass of 1 that hangs on it
    /// makes this the world's gravity.
    pub const fn force(&self) -> Fix {
        let mass = (quarter_power(self.log_mass as u32) as i64) << (self.log_mass / 4) >> 8;
        let force = (self.pull as i64 * mass) >> Fix::FRAC_NBITS;
        Fix::from_bits(if force == force as i32 as i64 {
            force as i32
        } else {
            force.signum() as i32 * i32::MAX
        })
    }
}

/// 256 times the fourth root of 2 to the power `quarters`, leaving out whole doublings.
#[inline(always)]
pub const fn quarter_power(quarters: u32) -> i32 {
    256 + (0xAF6A_3000_u32 >> (8 * (quarters % 4)) & 0xFF) as i32
}

/// What a link does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
pub enum JointKind {
    Rod,
    Rope,
    /// Nothing, but that a character and what he carries pass through each other. No game sees it.
    Carry,
    /// Nothing: it broke in the last step, and is removed in the next.
    Broken,
}

/// A distance constraint between two bodies, or a body and a point.
#[derive(Clone, Copy, Debug, State)]
pub struct Joint {
    pub id: LinkId,
    /// From the centre of each body. A pin's second is a point in the level.
    pub anchors: [[i32; 2]; 2],
    pub length: i32,
    /// Its length before a character climbed it.
    pub full_length: i32,
    /// The force past which it breaks, or zero.
    pub strength: i32,
    /// How far its pull in the last step would have moved a body of `log_mass`.
    pub pull: i32,
    pub log_mass: u8,
    pub body: u8,
    pub other: Option<u8>,
    pub kind: JointKind,
    /// Whether it is one of the two parts of a link that a character has taken hold of.
    pub is_gripped: bool,
    /// Whether it is known to be an unbreakable rod or rope with no anchors, so that the solver need
    /// not read those. It is never wrong for this to be false.
    #[state(skip)]
    pub is_plain: bool,
}

impl Joint {
    pub const fn new(
        id: LinkId,
        body: u8,
        other: Option<u8>,
        anchors: [[i32; 2]; 2],
        kind: JointKind,
    ) -> Self {
        let (length, full_length, strength, pull, log_mass) = (0, 0, 0, 0, 0);
        Self {
            id,
            anchors,
            length,
            full_length,
            strength,
            pull,
            log_mass,
            body,
            other,
            kind,
            is_gripped: false,
            is_plain: false,
        }
    }

    /// Whether it holds its ends at a distance.
    #[inline(always)]
    pub const fn is_active(&self) -> bool {
        matches!(self.kind, JointKind::Rod | JointKind::Rope)
    }

    pub fn bodies(&self) -> impl Iterator<Item = usize> + use<> {
        [Some(self.body), self.other].into_iter().flatten().map(usize::from)
    }

    #[inline]
    pub fn ends(&self, slots: &[Slot]) -> [[i32; 2]; 2] {
        let end = |body: Option<u8>, [x, y]: [i32; 2]| match body
            .and_then(|it| slots.get(usize::from(it)))
        {
            Some(slot) => [slot.now[X].middle() + x, slot.now[Y].middle() + y],
            None => [x, y],
        };
        [end(Some(self.body), self.anchors[0]), end(self.other, self.anchors[1])]
    }

    #[inline]
    pub fn view(&self, slots: &[Slot]) -> Link {
        let Self { id, pull, log_mass, .. } = *self;
        Link {
            id,
            ends: self.ends(slots).map(vector),
            length: Fix::from_bits(self.length),
            pull,
            log_mass,
        }
    }
}
