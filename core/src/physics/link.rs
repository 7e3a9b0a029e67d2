//! Links, which hold two bodies, or a body and a point, at a distance.

use core::fmt;

use super::joint::Joint;
use super::kernel::direction::direction;
use super::slot::{PX, Slot, bits, flag, vector};
use super::{BodyId, FAR, NEAR, World};
use crate::math::{Fix, Vec2};
use crate::state::State;

const LONGEST: i32 = 1024 * PX;

/// Names a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, State)]
pub struct LinkId(u32);

/// A link to be made. It is a rod between centres, as long as they are now apart.
///
/// ```
/// # use destructure_engine::prelude::*;
/// # let mut bodies = Bodies::<8>::new();
/// # let mut world = bodies.world();
/// let lamp = world.spawn(BodyDef::circle(Vec2::px(0, 8), px(4)))?;
/// world.link(LinkDef::pin(lamp, Vec2::ZERO).length(px(32)).rope())?;
/// for _ in 0..60 {
///     world.advance();
/// }
/// assert_eq!(world.body(lamp).unwrap().rect().centre().y.round(), px(32));
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct LinkDef {
    body: BodyId,
    other: Option<BodyId>,
    anchors: [Vec2; 2],
    length: Option<Fix>,
    is_rope: bool,
}

/// Why a link was not made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LinkError {
    /// The world holds [`World::MAX_LINKS`] links.
    Full,
    /// A body is gone, or both are the same.
    Body,
    /// Its length is not from 0 to 1,024 px, or an anchor is further than that from its body.
    Length,
}

impl LinkDef {
    /// Joins two bodies.
    pub const fn between(body: BodyId, other: BodyId) -> Self {
        Self { other: Some(other), ..Self::pin(body, Vec2::ZERO) }
    }

    /// Joins a body to a point in the level.
    pub const fn pin(body: BodyId, point: Vec2) -> Self {
        Self { body, other: None, anchors: [Vec2::ZERO, point], length: None, is_rope: false }
    }

    /// Where it holds the first body, from its centre.
    pub const fn anchor(mut self, offset: Vec2) -> Self {
        self.anchors[0] = offset;
        self
    }

    /// Where it holds the second body, from its centre. A pin has none.
    pub const fn other_anchor(mut self, offset: Vec2) -> Self {
        if self.other.is_some() {
            self.anchors[1] = offset;
        }
        self
    }

    /// The distance that it keeps.
    pub const fn length(self, length: Fix) -> Self {
        Self { length: Some(length), ..self }
    }

    /// Lets it go slack: it pulls, and never pushes.
    pub const fn rope(self) -> Self {
        Self { is_rope: true, ..self }
    }
}

/// A look at a link.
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

impl World<'_> {
    /// How many links a world holds.
    pub const MAX_LINKS: usize = 64;

    /// Makes a link, which lasts until it or one of its bodies is removed. Bodies that are joined,
    /// directly or through others, pass through one another.
    ///
    /// Make a rope or a bridge in order, from one end to the other: it is then solved exactly.
    pub fn link(&mut self, def: LinkDef) -> Result<LinkId, LinkError> {
        let slot = |id| self.find(id).map(|index| index as u8).ok_or(LinkError::Body);
        let (body, other) = (slot(def.body)?, def.other.map(slot).transpose()?);
        if other == Some(body) {
            return Err(LinkError::Body);
        }
        let anchors = def.anchors.map(bits);
        let far = if other.is_some() { -LONGEST..=LONGEST } else { NEAR..=FAR };
        if anchors[0].iter().any(|part| !(-LONGEST..=LONGEST).contains(part))
            || anchors[1].iter().any(|part| !far.contains(part))
        {
            return Err(LinkError::Length);
        }
        let id = LinkId(self.shared.links_made);
        let mut joint = Joint::new(id, body, other, anchors, def.is_rope);
        let [x, y] = joint.reach(self.slots, |slot| slot.now);
        joint.length = def.length.map_or_else(|| direction(x, y).1, Fix::to_bits);
        if !(0..=LONGEST).contains(&joint.length) {
            return Err(LinkError::Length);
        }
        self.shared.joints.push(joint).map_err(|_| LinkError::Full)?;
        self.shared.links_made = id.0.wrapping_add(1);
        self.join(joint);
        Ok(id)
    }

    /// Removes a link.
    pub fn unlink(&mut self, id: LinkId) {
        self.cut(|joint| joint.id == id);
    }

    /// Every link, oldest first.
    pub fn links(&self) -> impl Iterator<Item = Link> {
        self.shared.joints.iter().map(|joint| Link {
            id: joint.id,
            ends: joint.ends(self.slots, |slot| slot.now).map(vector),
            length: Fix::from_bits(joint.length),
        })
    }

    /// A link, unless it was cut or one of its bodies was removed.
    pub fn link_of(&self, id: LinkId) -> Option<Link> {
        self.links().find(|link| link.id == id)
    }

    pub(super) fn unlink_body(&mut self, index: usize) {
        self.cut(|joint| joint.bodies().any(|body| body == index));
    }

    fn cut(&mut self, is_cut: impl Fn(&Joint) -> bool) {
        for index in self.shared.joints.iter().flat_map(Joint::bodies) {
            if let Some(slot) = self.slots.get_mut(index) {
                slot.flags &= !flag::LINKED;
                self.details[index].chain = slot.index;
            }
        }
        let slots = &mut *self.slots;
        self.shared.joints.retain(|joint| {
            for index in joint.bodies().filter(|_| is_cut(joint)) {
                slots.get_mut(index).map(Slot::wake);
            }
            !is_cut(joint)
        });
        for at in 0..self.shared.joints.len() {
            self.join(self.shared.joints[at]);
        }
    }

    /// Puts a link's bodies in one chain.
    fn join(&mut self, joint: Joint) {
        let mut chain = None;
        let capacity = self.capacity();
        for index in joint.bodies().filter(|&index| index < capacity) {
            let (slot, own) = (&mut self.slots[index], self.details[index].chain);
            let (joined, was_linked) = (*chain.get_or_insert(own), slot.is(flag::LINKED));
            slot.flags |= flag::LINKED | flag::QUIRKY;
            slot.wake();
            if joined != own && was_linked {
                let members = self.shared.joints.iter().flat_map(Joint::bodies);
                for member in members.filter(|&member| member < capacity) {
                    let chain = &mut self.details[member].chain;
                    *chain = if *chain == own { joined } else { *chain };
                }
            }
            self.details[index].chain = joined;
        }
    }
}

impl fmt::Display for LinkError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Full => write!(f, "a world holds at most {} links", World::MAX_LINKS),
            Self::Body => f.write_str("a link needs living bodies, and not the same one twice"),
            Self::Length => f.write_str("a link's length and its anchors are at most 1,024 px"),
        }
    }
}

impl core::error::Error for LinkError {}
