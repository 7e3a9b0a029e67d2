//! What the character controller asks of a `World`, beyond its public API.

use super::broad_phase::{Batch, Found, strips};
use super::edit::{BodyDef, LinkDef, LinkError, grip, links, placement, push};
use super::geometry::{MAX_SPEED, X, Y, bits, limit, spans, vector};
use super::query::obstacles;
use super::query::row::{self, Jams, Row};
use super::solver::velocity;
use super::store::{BodyId, JointKind, Layers, LinkId, flag};
use super::world::World;
use crate::math::{Fix, Rect, Vec2};
use crate::state::State;

/// What a game chose for a character's body, so that he can be given one like it.
#[derive(Clone, Copy, Debug, State)]
pub struct BodyTraits {
    mass: Fix,
    tag: u16,
    layers: Layers,
    mask: Layers,
    friction: u8,
    bounce: u8,
}

impl BodyTraits {
    pub(crate) fn apply(self, def: BodyDef) -> BodyDef {
        let Self { mass, tag, layers, mask, friction, bounce } = self;
        let [friction, bounce] =
            [i32::from(friction) << 5, i32::from(bounce) << 4].map(Fix::from_bits);
        def.mass(mass).tag(tag).layers(layers).mask(mask).friction(friction).bounce(bounce)
    }
}

/// His body, and those around it.
impl World<'_> {
    #[inline(always)]
    pub(crate) const fn character_count(&self) -> usize {
        self.store.stats.characters as usize
    }

    /// Whether nothing but characters and sensors shares area with a rectangle.
    #[inline(always)]
    pub(crate) fn is_vacant(&self, area: Rect) -> bool {
        obstacles::is_vacant(&self.store, area)
    }

    /// Lists the bodies in an area that block a character, but for one that he is `passing`. If
    /// there are too many, dynamic ones are left out first.
    #[inline(always)]
    pub(crate) fn list_obstacles<'a, const N: usize>(
        &'a self,
        area: Rect,
        character: BodyId,
        passing: Option<BodyId>,
        list: &mut heapless::Vec<Found<'a>, N>,
    ) {
        obstacles::list(&self.store, area, character, passing, list);
    }

    /// A quicker way for a few. False if there may be more.
    #[inline(always)]
    pub(crate) fn list_all_obstacles<'a>(
        &'a self,
        area: Rect,
        character: BodyId,
        list: &mut Batch<'a>,
    ) -> bool {
        obstacles::list_all(&self.store, area, character, list)
    }

    /// A quicker [`is_vacant`](Self::is_vacant) for a crowd, which may say no when it is.
    #[inline(always)]
    pub(crate) fn is_surely_vacant(&mut self, area: Rect) -> bool {
        strips::is_surely_vacant(&mut self.store, spans(area)[X])
    }

    /// [`place`](Self::place), for a kernel: his first move of a tick, `from` where he was, by a few
    /// pixels within the world. False if he is on a link or has no body.
    #[inline(always)]
    pub(crate) fn step_character(&mut self, character: BodyId, from: &Rect, to: Rect) -> bool {
        placement::step_character(&mut self.store, character, spans(*from), spans(to))
    }

    pub(crate) fn traits_of(&self, id: BodyId) -> Option<BodyTraits> {
        let body = self.body(id)?;
        let (friction, bounce) = (body.slot.friction, body.cold.bounce);
        Some(BodyTraits {
            mass: body.mass(),
            tag: body.tag(),
            layers: body.layers(),
            mask: body.mask(),
            friction,
            bounce,
        })
    }

    /// The id of a body that a search has found.
    #[inline(always)]
    pub(crate) fn id_of(&self, found: Found<'_>) -> BodyId {
        let (index, all) = (found.index(), &*self.store.cold_slots);
        BodyId {
            index: index as u16,
            generation: if index < all.len() { all[index].generation } else { 0 },
        }
    }

    /// How hard bodies pressed on a character's left and right in the last step, as a depth.
    #[inline(always)]
    pub(crate) fn pressure_on(&self, character: BodyId) -> [Fix; 2] {
        let (index, all) = (character.index(), &*self.store.cold_slots);
        let [left, right] = if index < all.len() { all[index].pressure } else { [0; 2] };
        [Fix::from_bits(left as i32), Fix::from_bits(right as i32)]
    }
}

/// Pushing, lifting and carrying.
impl World<'_> {
    /// How much of `dx` a dynamic body can be driven back by, as a distance.
    pub(crate) fn give_sideways(&self, body: Found<'_>, dx: Fix) -> Fix {
        Fix::from_bits(row::give(&self.store, body.index(), X, dx.to_bits()))
    }

    /// The same for a rise.
    pub(crate) fn give_upward(&self, body: Found<'_>, rise: Fix) -> Fix {
        Fix::from_bits(row::give(&self.store, body.index(), Y, -rise.to_bits()))
    }

    /// The mass of some bodies with all that is on them, and how much of `rise` they have room for.
    pub(crate) fn weigh(&self, bodies: &[BodyId], rise: Fix) -> (Fix, Fix) {
        let (row, room) = row::above(&self.store, bodies, rise.to_bits());
        (row.iter().map(|it| self.store.cold_slots[it.index].mass).sum(), Fix::from_bits(room))
    }

    /// Gives some bodies, and all that is on them, an upward velocity.
    pub(crate) fn throw_up(&mut self, bodies: &[BodyId], velocity: Vec2) {
        push::throw_up(&mut self.store, bodies, velocity);
    }

    /// How much of a move sideways, or else of one upward, a body has room for.
    pub(crate) fn room_to_move(&self, id: BodyId, by: Vec2) -> Fix {
        let (axis, travel) = if by.y == 0 { (X, by.x) } else { (Y, by.y) };
        let Some(index) = self.store.find(id) else { return travel.abs() };
        let tried = limit(travel.to_bits(), row::MAX_DISTANCE);
        let room = row::extend(&self.store, &mut Row::new(), index, axis, tried, Jams::Ignore);
        if room == tried { travel.abs() } else { Fix::from_bits(room.abs()) }
    }

    /// Lets a character and a body pass through each other, until he is [released](Self::release).
    pub(crate) fn carry(&mut self, character: BodyId, body: BodyId) -> Result<(), LinkError> {
        links::add(&mut self.store, LinkDef::carry(character, body)).map(drop)
    }

    pub(crate) fn is_carried(&self, body: BodyId) -> bool {
        let mut joints = self.store.shared.joints.iter();
        joints.any(|it| it.kind == JointKind::Carry && it.other == Some(body.index() as u8))
    }

    /// Has a dynamic body go so far in the next step, gravity and all, if nothing stops it.
    pub(crate) fn send(&mut self, id: BodyId, by: Vec2) {
        if let Some(index) = self.store.find(id) {
            let ([x, y], fall) =
                (bits(by), self.store.slots[index].gravity_step(self.store.shared.gravity));
            velocity::set(&mut self.store, index, [x, y - fall]);
        }
    }
}

/// Links.
impl World<'_> {
    /// Whether a character carries something or is on a link, or has no body.
    #[inline(always)]
    pub(crate) fn is_tied(&self, character: BodyId) -> bool {
        match self.store.find(character) {
            Some(index) => self.store.slots[index].is(flag::LINKED),
            None => true,
        }
    }

    /// How far links moved a character's body in the last step. It is put back `at` where he is.
    pub(crate) fn take_pull(&mut self, character: BodyId, at: Rect) -> Vec2 {
        let Some(index) = self.store.find(character) else { return Vec2::ZERO };
        let (slot, at) = (&mut self.store.slots[index], spans(at));
        let pull = [X, Y].map(|axis| slot.now[axis].low - at[axis].low);
        for axis in [X, Y] {
            slot.was[axis].shift(if slot.was[axis] == slot.now[axis] { -pull[axis] } else { 0 });
        }
        slot.now = at;
        vector(pull.map(|part| limit(part, MAX_SPEED)))
    }

    pub(crate) fn link_near(&self, character: BodyId, point: Vec2, reach: Fix) -> Option<LinkId> {
        grip::nearest(&self.store, self.store.find(character)?, bits(point), reach.to_bits())
    }

    /// `hands` is from his middle.
    pub(crate) fn grip(
        &mut self,
        character: BodyId,
        hands: Vec2,
        link: LinkId,
        reach: Fix,
    ) -> Result<(), LinkError> {
        let index = self.store.find(character).ok_or(LinkError::Body)?;
        grip::take(&mut self.store, index, bits(hands), link, reach.to_bits())
    }

    pub(crate) fn has_grip(&self, character: BodyId) -> bool {
        self.store.find(character).is_some_and(|index| grip::holds(&self.store, index))
    }

    /// Moves him up his link, or down it if `distance` is negative.
    pub(crate) fn climb_link(&mut self, character: BodyId, distance: Fix) {
        if let Some(index) = self.store.find(character) {
            grip::climb(&mut self.store, index, distance.to_bits());
        }
    }

    /// Ends his hold on a link or on a body.
    pub(crate) fn release(&mut self, character: BodyId) {
        if let Some(index) = self.store.find(character) {
            grip::release(&mut self.store, index);
        }
    }
}
