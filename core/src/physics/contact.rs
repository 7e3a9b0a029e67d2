//! What touched what in the last step.

use super::slot::flag;
use super::{Body, BodyId, Side, World};
use crate::math::Fix;
use crate::state::State;

/// Two bodies that touch, or a body and the terrain.
///
/// ```
/// # use destructure_engine::prelude::*;
/// # let mut bodies = Bodies::<8>::new();
/// # let mut world = bodies.world();
/// let wall = world.spawn(BodyDef::boxed(Rect::px(18, -32, 8, 64)).kind(BodyKind::Static))?;
/// let thrown = BodyDef::boxed(Rect::px(0, 0, 16, 16)).velocity(Vec2::px(4, 0));
/// let thrown = world.spawn(thrown.report_contacts())?;
/// world.advance();
///
/// let hit = world.contacts_of(thrown).find(Contact::has_begun).unwrap();
/// assert_eq!((hit.other(), hit.side(), hit.strength()), (Some(wall), Side::Right, px(4)));
/// # Ok::<(), destructure_engine::physics::SpawnError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
pub struct Contact {
    body: BodyId,
    other: Option<BodyId>,
    strength: Fix,
    side: Side,
    phase: Phase,
    crushing: bool,
}

/// Where a contact is in its life.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
#[non_exhaustive]
pub enum Phase {
    /// They touched in this step, and not in the one before.
    Begun,
    /// They still touch.
    Held,
    /// They have parted, or one is gone. This is the last step that lists it.
    Ended,
}

impl Contact {
    /// The body whose side of it this is.
    pub const fn body(&self) -> BodyId {
        self.body
    }

    /// What it touches: another body, or `None` for the terrain.
    pub const fn other(&self) -> Option<BodyId> {
        self.other
    }

    /// Which of the body's sides touches.
    pub const fn side(&self) -> Side {
        self.side
    }

    /// How fast the two were closing, in pixels a tick. At rest it is about a tick of gravity,
    /// and it is zero once they sleep or part.
    pub const fn strength(&self) -> Fix {
        self.strength
    }

    /// Where it is in its life.
    pub const fn phase(&self) -> Phase {
        self.phase
    }

    /// Whether they touched in this step, and not in the one before.
    pub const fn has_begun(&self) -> bool {
        matches!(self.phase, Phase::Begun)
    }

    /// Whether they have parted.
    pub const fn has_ended(&self) -> bool {
        matches!(self.phase, Phase::Ended)
    }

    /// Whether either body is crushed.
    pub const fn is_crushing(&self) -> bool {
        self.crushing
    }

    /// The same contact as this body has it, if it is one of the two.
    fn seen_by(self, id: BodyId) -> Option<Self> {
        let turned = Self { body: id, other: Some(self.body), side: self.side.opposite(), ..self };
        if self.body == id { Some(self) } else { (self.other == Some(id)).then_some(turned) }
    }
}

impl World<'_> {
    /// How many contacts a step lists.
    pub const MAX_CONTACTS: usize = 96;

    /// The contacts of sensors, characters and bodies that [report](super::BodyDef::report_contacts)
    /// them, oldest first. Each pair is listed once. Only a dynamic body touches the terrain.
    pub fn contacts(&self) -> impl Iterator<Item = Contact> {
        self.shared.contacts.iter().copied()
    }

    /// One body's contacts, each as that body has it.
    pub fn contacts_of(&self, id: BodyId) -> impl Iterator<Item = Contact> {
        self.contacts().filter_map(move |contact| contact.seen_by(id))
    }

    /// Starts or stops listing a body's contacts, which is slow in a heap. Its motion is the same.
    /// Sensors and characters always report.
    pub fn set_reporting(&mut self, id: BodyId, reports: bool) {
        let Some(index) = self.find(id) else { return };
        let slot = &mut self.slots[index];
        if reports {
            slot.flags |= flag::REPORTS;
            slot.wake();
        } else if !slot.is(flag::SENSOR | flag::CHARACTER) {
            slot.flags &= !flag::REPORTS;
        }
        slot.note_quirks();
    }

    /// How many contacts the last step had no room to list. They were solved all the same, and
    /// each begins in the first step that has room.
    pub const fn contacts_missed(&self) -> usize {
        self.shared.contacts_missed as usize
    }

    /// The bodies that the last step crushed, whether or not they report contacts.
    pub fn crushed(&self) -> impl Iterator<Item = Body<'_>> {
        let crushed = self.shared.crushed.iter();
        crushed
            .filter(|&index| self.details.get(index).is_some_and(|detail| detail.is_used()))
            .map(|index| self.view(index))
            .filter(Body::is_crushed)
    }

    /// Ends every contact that this step must find again. Bodies that do not move keep theirs.
    pub(super) fn age_contacts(&mut self) {
        let (slots, details) = (&*self.slots, &*self.details);
        let lies_still = |id: BodyId| {
            details.get(id.index()).is_some_and(|detail| detail.generation == id.generation)
                && !slots[id.index()].is(flag::AWAKE | flag::STIRRED)
        };
        self.shared.contacts_missed = 0;
        self.shared.contacts.retain(|contact| {
            let lasts = !contact.has_ended();
            let holds = lies_still(contact.body) && contact.other.is_none_or(lies_still);
            contact.phase = if holds { Phase::Held } else { Phase::Ended };
            (contact.strength, contact.crushing) = (Fix::ZERO, false);
            lasts
        });
    }

    /// A paused step has no news: nothing begins, ends or is crushed again.
    #[cold]
    pub(super) fn hold_contacts(&mut self) {
        self.shared.crushed.clear();
        self.shared.contacts.retain(|contact| {
            let lasts = !contact.has_ended();
            (contact.phase, contact.strength, contact.crushing) = (Phase::Held, Fix::ZERO, false);
            lasts
        });
    }

    /// Notes that a body touches another, or the terrain.
    pub(super) fn record(&mut self, index: usize, other: Option<usize>, side: Side, closing: i32) {
        let (index, other, side) = match other {
            Some(other) if other < index => (other, Some(index), side.opposite()),
            _ => (index, other, side),
        };
        let (body, other) = (self.view(index).id(), other.map(|other| self.view(other).id()));
        let strength = Fix::from_bits(closing.max(0));
        let contact = Contact { body, other, strength, side, phase: Phase::Begun, crushing: false };
        let contacts = &mut self.shared.contacts;
        let is_same = |it: &&mut Contact| {
            it.body == body && it.other == other && (other.is_some() || it.side == side)
        };
        if let Some(known) = contacts.iter_mut().find(is_same) {
            let phase = if known.has_begun() { Phase::Begun } else { Phase::Held };
            *known = Contact { phase, ..contact };
        } else if contacts.push(contact).is_err() {
            self.shared.contacts_missed = self.shared.contacts_missed.saturating_add(1);
        }
    }

    pub(super) fn record_crush(&mut self, index: usize) {
        let id = self.view(index).id();
        self.slots[index].flags |= flag::STIRRED;
        self.shared.crushed.insert(index);
        for contact in &mut self.shared.contacts {
            contact.crushing |= !contact.has_ended() && contact.seen_by(id).is_some();
        }
    }
}
