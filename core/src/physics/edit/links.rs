//! `LinkDef`, and adding and removing links. Linked bodies are grouped, so as not to collide.

use core::fmt;

use crate::math::{Fix, Vec2};
use crate::physics::geometry::{PX, WORLD_MAX, WORLD_MIN, X, Y, bits, direction};
use crate::physics::store::{BodyId, Joint, JointKind, LinkId, MAX_LINKS, Store, flag};

const MAX_LENGTH: i32 = 1024 * PX;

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
    strength: Option<Fix>,
    kind: JointKind,
}

impl LinkDef {
    /// Joins two bodies.
    pub const fn between(body: BodyId, other: BodyId) -> Self {
        Self { other: Some(other), ..Self::pin(body, Vec2::ZERO) }
    }

    /// Joins a body to a point in the level.
    pub const fn pin(body: BodyId, point: Vec2) -> Self {
        Self {
            body,
            other: None,
            anchors: [Vec2::ZERO, point],
            length: None,
            strength: None,
            kind: JointKind::Rod,
        }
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
        Self { kind: JointKind::Rope, ..self }
    }

    /// Makes it break when it pulls or pushes harder than this, from 1/4,096 to 4,096. A mass of 1
    /// weighs as much as the world's gravity, and a jerk is many times a weight.
    pub const fn breaks_at(self, force: Fix) -> Self {
        Self { strength: Some(force), ..self }
    }

    /// Only makes two bodies pass through each other.
    pub(in crate::physics) const fn carry(carrier: BodyId, body: BodyId) -> Self {
        Self { kind: JointKind::Carry, ..Self::between(carrier, body) }
    }
}

/// Why a link was not made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LinkError {
    /// The world holds [`World::MAX_LINKS`](crate::physics::World::MAX_LINKS) links.
    Full,
    /// A body is gone, or both are the same.
    Body,
    /// Its length is not from 0 to 1,024 px, or an anchor is further than that from its body.
    Length,
}

impl fmt::Display for LinkError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Full => write!(f, "a world holds at most {MAX_LINKS} links"),
            Self::Body => f.write_str("a link needs living bodies, and not the same one twice"),
            Self::Length => f.write_str("a link's length and its anchors are at most 1,024 px"),
        }
    }
}

impl core::error::Error for LinkError {}

pub fn add(store: &mut Store<'_>, def: LinkDef) -> Result<LinkId, LinkError> {
    let slot = |id| store.find(id).map(|index| index as u8).ok_or(LinkError::Body);
    let (body, other) = (slot(def.body)?, def.other.map(slot).transpose()?);
    if other == Some(body) {
        return Err(LinkError::Body);
    }
    let anchors = def.anchors.map(bits);
    let far = if other.is_some() { -MAX_LENGTH..=MAX_LENGTH } else { WORLD_MIN..=WORLD_MAX };
    if anchors[0].iter().any(|part| !(-MAX_LENGTH..=MAX_LENGTH).contains(part))
        || anchors[1].iter().any(|part| !far.contains(part))
    {
        return Err(LinkError::Length);
    }
    let id = LinkId(store.shared.links_made);
    let mut joint = Joint::new(id, body, other, anchors, def.kind);
    let [from, to] = joint.ends(store.slots);
    joint.length =
        def.length.map_or_else(|| direction(to[X] - from[X], to[Y] - from[Y]).1, Fix::to_bits);
    joint.full_length = joint.length;
    joint.strength = def.strength.map_or(0, |force| force.to_bits().clamp(1, 4096 * PX));
    joint.is_plain = joint.is_active() && joint.strength == 0 && anchors == [[0; 2]; 2];
    if !(0..=MAX_LENGTH).contains(&joint.length) {
        return Err(LinkError::Length);
    }
    store.shared.joints.push(joint).map_err(|_| LinkError::Full)?;
    store.shared.links_made = id.0.wrapping_add(1);
    merge_groups(store, joint);
    Ok(id)
}

pub fn remove(store: &mut Store<'_>, id: LinkId) {
    remove_where(store, |joint| joint.id == id);
}

#[cold]
pub fn remove_broken(store: &mut Store<'_>) {
    store.shared.has_broken_links = false;
    remove_where(store, |joint| joint.kind == JointKind::Broken);
}

pub fn remove_all_of(store: &mut Store<'_>, index: usize) {
    remove_where(store, |joint| joint.bodies().any(|body| body == index));
}

pub fn remove_where(store: &mut Store<'_>, is_cut: impl Fn(&Joint) -> bool) {
    for at in 0..store.shared.joints.len() {
        store.shared.joints[at].bodies().for_each(|index| unmark(store, index));
    }
    store.shared.joints.retain(|joint| !is_cut(joint));
    regroup(store);
}

/// Takes a body out of its group, and wakes it.
pub fn unmark(store: &mut Store<'_>, index: usize) {
    if let Some(slot) = store.slots.get_mut(index) {
        slot.flags &= !flag::LINKED;
        slot.update_slow_path();
        store.cold_slots[index].link_group = slot.index;
        store.disturb(index);
    }
}

/// Groups the bodies of every link.
pub fn regroup(store: &mut Store<'_>) {
    for at in 0..store.shared.joints.len() {
        merge_groups(store, store.shared.joints[at]);
    }
}

/// Puts a link's bodies in one group.
fn merge_groups(store: &mut Store<'_>, joint: Joint) {
    let mut link_group = None;
    let capacity = store.slots.len();
    for index in joint.bodies().filter(|&index| index < capacity) {
        let (slot, own) = (&mut store.slots[index], store.cold_slots[index].link_group);
        let (joined, was_linked) = (*link_group.get_or_insert(own), slot.is(flag::LINKED));
        slot.flags |= flag::LINKED | flag::SLOW_PATH;
        slot.wake();
        if joined != own && was_linked {
            let members = store.shared.joints.iter().flat_map(Joint::bodies);
            for member in members.filter(|&member| member < capacity) {
                let link_group = &mut store.cold_slots[member].link_group;
                *link_group = if *link_group == own { joined } else { *link_group };
            }
        }
        store.cold_slots[index].link_group = joined;
    }
}
