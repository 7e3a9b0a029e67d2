//! The world: its level, and the bodies that come and go in it.

use super::order::Entry;
use super::set::Set;
use super::slot::{PX, Slot, flag, limit};
use super::storage::{Census, Detail, Shared};
use super::{Body, BodyDef, BodyId, BodyKind, SpawnError};
use crate::assets::Pack;
use crate::level::{Level, Terrain};
use crate::math::Fix;

/// A level and the bodies in it.
///
/// A game finds it in `Context::world`. Whatever is asked of a body that is gone is ignored.
///
/// ```
/// use destructure_engine::prelude::*;
///
/// let mut bodies = Bodies::<8>::new();
/// let mut world = bodies.world();
/// world.spawn(BodyDef::boxed(Rect::px(0, 64, 64, 8)).kind(BodyKind::Static))?;
/// let falling = world.spawn(BodyDef::boxed(Rect::px(24, 0, 16, 16)))?;
/// for _ in 0..120 {
///     world.advance();
/// }
/// let landed = world.body(falling).unwrap();
/// assert!(landed.is_asleep() && landed.rect().max.y == px(64));
/// # Ok::<(), destructure_engine::physics::SpawnError>(())
/// ```
#[derive(Debug)]
pub struct World<'a> {
    pub(super) slots: &'a mut [Slot],
    /// One longer than the slots.
    pub(super) order: &'a mut [Entry],
    pub(super) census: &'a mut Census,
    /// As many as there are slots.
    pub(super) details: &'a mut [Detail],
    pub(super) shared: &'a mut Shared,
}

impl World<'_> {
    /// Forgets every body, and takes a level. Its objects of class `solid` and `oneway` become
    /// static bodies, as far as there is room.
    pub fn load(&mut self, level: &Level) {
        self.clear();
        self.shared.terrain.load(level);
        self.spawn_objects(level, &["solid", "oneway"]);
    }

    /// Spawns a level's objects of class `crate`, `ball` and `lift`, as far as there is room. To tag
    /// or change them first, spawn each with [`BodyDef::from_object`] instead.
    pub fn populate(&mut self, level: &Level) {
        self.spawn_objects(level, &["crate", "ball", "lift"]);
    }

    fn spawn_objects(&mut self, level: &Level, classes: &[&str]) {
        for object in level.objects().filter(|it| classes.contains(&it.class())) {
            if let Some(def) = BodyDef::from_object(&object) {
                // `destructure check` warns of a level that holds too many.
                let _ = self.spawn(def);
            }
        }
    }

    /// Forgets every body, and keeps the terrain.
    pub fn clear(&mut self) {
        for detail in self.details.iter_mut().filter(|detail| detail.is_used()) {
            detail.generation = detail.generation.wrapping_add(1);
        }
        self.order[..self.census.count.into()].fill(Entry::STOP);
        *self.census = Census::EMPTY;
        let shared = &mut *self.shared;
        (shared.used, shared.movers, shared.launched) = (Set::EMPTY, Set::EMPTY, Set::EMPTY);
        shared.contacts.clear();
        shared.joints.clear();
        shared.steps = 0;
    }

    /// Finds the level again, after the state was read from bytes or the pack was rebuilt.
    #[doc(hidden)]
    pub fn bind(&mut self, pack: &Pack) {
        self.shared.terrain.bind(pack);
    }

    /// Has every body and character look again at where it is: the level was changed under them.
    #[doc(hidden)]
    pub fn unsettle(&mut self) {
        self.shared.terrain.revise();
        for slot in self.slots.iter_mut().filter(|slot| slot.is(flag::DYNAMIC)) {
            slot.wake();
            slot.flags |= flag::ROUGH;
        }
    }

    /// The level's collision.
    #[inline(always)]
    pub const fn terrain(&self) -> &Terrain {
        &self.shared.terrain
    }

    /// Adds a body, in the lowest free slot.
    pub fn spawn(&mut self, def: BodyDef) -> Result<BodyId, SpawnError> {
        let free = self.shared.used.first_gap().filter(|&index| index < self.slots.len());
        let index = free.ok_or(SpawnError::Full)?;
        let (slot, mut detail) = def.build(index as u8)?;
        detail.generation = self.details[index].generation | 1;
        let velocity = core::mem::take(&mut detail.velocity);
        (self.slots[index], self.details[index]) = (slot, detail);
        self.shared.used.insert(index);
        if detail.kind == BodyKind::Dynamic {
            self.arrive(index);
        } else {
            self.shared.movers.insert(index);
        }
        self.list(index);
        if matches!(detail.kind, BodyKind::Dynamic | BodyKind::Kinematic) {
            self.seat(index);
        }
        if velocity != [0; 2] {
            self.launch(index, velocity);
            // At once, or a shower of new bodies would make its first step the longest.
            self.apply_launch(index);
        }
        Ok(self.view(index).id())
    }

    /// Removes a body, and wakes those that touched it.
    pub fn remove(&mut self, id: BodyId) {
        let Some(index) = self.find(id) else { return };
        if self.slots[index].is(flag::LINKED) {
            self.unlink_body(index);
        }
        self.unlist(index);
        self.wake_around(index);
        if self.details[index].kind == BodyKind::Kinematic {
            for slot in self.slots.iter_mut().filter(|slot| usize::from(slot.base) == index) {
                slot.flags &= !(flag::RIDING | flag::WAS_RIDING);
            }
        }
        self.slots[index].flags = 0;
        self.details[index].generation = id.generation.wrapping_add(1);
        self.shared.used.remove(index);
        self.shared.movers.remove(index);
        self.shared.launched.remove(index);
    }

    /// A body, unless it was removed or has fallen out of the level.
    #[inline(always)]
    pub fn body(&self, id: BodyId) -> Option<Body<'_>> {
        self.find(id).map(|index| self.view(index))
    }

    /// Every body, in the order of their slots.
    #[inline(always)]
    pub fn bodies(&self) -> impl Iterator<Item = Body<'_>> {
        let all = self.slots.iter().zip(&*self.details).filter(|(_, detail)| detail.is_used());
        all.take(self.len()).map(|(slot, detail)| Body { slot, detail })
    }

    /// How many bodies there are.
    #[inline(always)]
    pub const fn len(&self) -> usize {
        self.census.count as usize
    }

    /// Whether there are none.
    pub const fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// How many bodies there can be.
    pub const fn capacity(&self) -> usize {
        self.slots.len()
    }

    /// What a dynamic body's downward speed gains in a tick: 1/4 px at first.
    pub const fn gravity(&self) -> Fix {
        Fix::from_bits(self.shared.gravity)
    }

    /// Sets gravity, from -1 to 1 px a tick each tick, and wakes every body. Characters have their own.
    pub fn set_gravity(&mut self, gravity: Fix) {
        self.shared.gravity = limit(gravity.to_bits(), PX);
        self.slots.iter_mut().for_each(Slot::wake);
    }

    /// Whether time stands still.
    pub const fn is_paused(&self) -> bool {
        self.shared.paused
    }

    /// Stops or restarts lifts and the solver, also across a level's load. A character moves
    /// whenever the game ticks him.
    pub const fn set_paused(&mut self, paused: bool) {
        self.shared.paused = paused;
    }

    /// One whole tick, for a world that is not in a game.
    pub fn advance(&mut self) {
        self.begin_step();
        self.step();
    }

    /// The slot of a living body.
    #[inline(always)]
    pub(super) fn find(&self, id: BodyId) -> Option<usize> {
        let index = id.index();
        let lives = index < self.slots.len()
            && index < self.details.len()
            && self.details[index].generation == id.generation
            && id.generation % 2 == 1;
        if lives { Some(index) } else { None }
    }

    #[inline(always)]
    pub(super) fn view(&self, index: usize) -> Body<'_> {
        Body { slot: &self.slots[index], detail: &self.details[index] }
    }
}
