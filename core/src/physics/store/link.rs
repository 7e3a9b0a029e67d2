//! A link as a game sees it (`Link`), and as it is stored (`Joint`).

use super::slot::Slot;
use crate::math::{Fix, Vec2};
use crate::physics::geometry::{Spans, X, Y, vector};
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
}

/// A distance constraint between two bodies, or a body and a point.
#[derive(Clone, Copy, Debug, State)]
pub struct Joint {
    pub id: LinkId,
    /// From the centre of each body. A pin's second is a point in the level.
    anchors: [[i32; 2]; 2],
    pub length: i32,
    #[state(skip)]
    pub row: Row,
    pub body: u8,
    pub other: Option<u8>,
    pub is_rope: bool,
    /// Whether it pulled in the last step.
    pub is_taut: bool,
}

/// A link's equation, between the two passes of a step. All but the normal have 12 fractional bits.
#[derive(Clone, Copy, Debug, Default)]
pub struct Row {
    pub normal: [i32; 2],
    /// The inverse mass of each end. Both are zero if the link does nothing.
    pub inverse_mass: [i32; 2],
    /// How much the pull of the link before this one shortens it.
    pub coupling: i32,
    /// What is left of its error, and the inverse of its own term, once that link is eliminated.
    pub error: i32,
    pub inverse: i32,
    /// The end that it shares with that link.
    pub shared: Option<u8>,
}

impl Joint {
    pub fn new(
        id: LinkId,
        body: u8,
        other: Option<u8>,
        anchors: [[i32; 2]; 2],
        is_rope: bool,
    ) -> Self {
        Self { id, anchors, length: 0, row: Row::default(), body, other, is_rope, is_taut: false }
    }

    pub fn bodies(&self) -> impl Iterator<Item = usize> + use<> {
        [Some(self.body), self.other].into_iter().flatten().map(usize::from)
    }

    #[inline(always)]
    pub fn slots<'a>(&self, slots: &'a [Slot]) -> [Option<&'a Slot>; 2] {
        [slots.get(usize::from(self.body)), self.other.and_then(|it| slots.get(usize::from(it)))]
    }

    #[inline(always)]
    pub fn ends(&self, slots: &[Slot], when: impl Fn(&Slot) -> Spans) -> [[i32; 2]; 2] {
        let end = |slot: Option<&Slot>, [x, y]: [i32; 2]| match slot {
            Some(slot) => [when(slot)[X].middle() + x, when(slot)[Y].middle() + y],
            None => [x, y],
        };
        let [first, second] = self.slots(slots);
        [end(first, self.anchors[0]), end(second, self.anchors[1])]
    }

    /// From its first end to its second.
    #[inline(always)]
    pub fn separation(&self, slots: &[Slot], when: impl Fn(&Slot) -> Spans) -> [i32; 2] {
        let [from, to] = self.ends(slots, when);
        [to[X] - from[X], to[Y] - from[Y]]
    }

    /// Which of its ends holds a body of another link, and whether that link holds it by the same.
    #[inline(always)]
    pub fn shared_end(&self, other: &Self) -> Option<(usize, bool)> {
        let end_of = |body: u8| {
            (other.body == body).then_some(0).or((other.other == Some(body)).then_some(1))
        };
        end_of(self.body).map(|end| (0, end == 0)).or_else(|| Some((1, end_of(self.other?)? == 1)))
    }

    pub fn view(&self, slots: &[Slot]) -> Link {
        let ends = self.ends(slots, |slot| slot.now).map(vector);
        Link { id: self.id, ends, length: Fix::from_bits(self.length) }
    }
}
