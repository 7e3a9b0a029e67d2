//! `World`: the public API. Each call is documented here, and does its work in another module.

use destructure_macros::link_optional;

use super::edit::{
    BodyDef, KindError, LinkDef, LinkError, SpawnError, bodies, impulses, links, placement,
    properties, push, tiles,
};
use super::geometry::{MAX_SPEED, PX, bits, limit};
use super::query::{RayHit, area, load, ray};
use super::solver::{lifts, velocity};
use super::step::{self, Reference};
use super::store::{
    self, Body, BodyId, BodyKind, Contact, ContactEntry, JointKind, Layers, Link, LinkId, Store,
    flag,
};
use crate::assets::Pack;
use crate::level::built_in::Role;
use crate::level::{Cells, Level, Look, Object, Terrain, TerrainFull, Tile};
use crate::math::{Fix, Rect, Vec2};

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
    pub(super) store: Store<'a>,
}

/// The level.
impl World<'_> {
    /// Forgets every body, and takes a level. Its objects of class `solid` and `oneway` become
    /// static bodies, as far as there is room.
    pub fn load(&mut self, level: &Level) {
        self.clear();
        self.change_terrain(level);
    }

    /// Takes a level, and keeps the bodies.
    pub(crate) fn change_terrain(&mut self, level: &Level) {
        self.store.shared.terrain.load(level);
        self.spawn_objects(level.collision_objects(), Role::Collision);
    }

    /// Spawns a level's objects of class `crate`, `ball` and `lift`, as far as there is room. To tag
    /// or change them first, spawn each with [`BodyDef::from_object`] instead.
    pub fn populate(&mut self, level: &Level) {
        self.spawn_objects(level.objects(), Role::Prop);
    }

    fn spawn_objects(&mut self, objects: impl Iterator<Item = Object>, role: Role) {
        for object in objects.filter(|it| role.has(it.class())) {
            if let Some(def) = BodyDef::from_object(&object) {
                // `destructure check` warns of a level that holds too many.
                let _ = self.spawn(def);
            }
        }
    }

    /// Forgets every body, and keeps the terrain.
    #[inline]
    pub fn clear(&mut self) {
        bodies::clear(&mut self.store);
    }

    /// Finds the level again, after the state was read from bytes or the pack was rebuilt.
    pub(crate) fn bind(&mut self, pack: &Pack) {
        self.store.shared.terrain.bind(pack);
    }

    /// Wakes every body, and drops what was cached of the terrain: the level was edited under them.
    pub(crate) fn wake_all(&mut self) {
        self.store.shared.terrain.revise();
        (0..self.capacity()).for_each(|index| self.store.disturb(index));
        for slot in self.store.slots.iter_mut().filter(|slot| slot.is(flag::DYNAMIC)) {
            slot.flags |= flag::COMPLEX_TERRAIN;
        }
    }

    /// The level's collision.
    #[inline(always)]
    pub const fn terrain(&self) -> &Terrain {
        &self.store.shared.terrain
    }

    /// Changes cells, and wakes the bodies around them. One that is now in a wall steps out, if
    /// there is room within 16 px.
    #[inline]
    pub fn set_tiles(&mut self, cells: Cells, tile: Tile, look: Look) -> Result<(), TerrainFull> {
        tiles::set(&mut self.store, cells, tile, look)
    }

    /// Removes the breakable tile at a point, and gives the area it took up.
    ///
    /// `tile_size` is that of the level's tiles, in pixels. Nothing breaks if the terrain has no
    /// room for another change.
    #[inline]
    pub fn break_block(&mut self, point: Vec2, tile_size: u8) -> Option<Rect> {
        tiles::break_block(&mut self.store, point, tile_size)
    }
}

/// Time.
impl World<'_> {
    /// One whole tick, for a world that is not in a game.
    pub fn advance(&mut self) {
        self.begin_step();
        self.step();
    }

    /// Starts a tick: lifts and sensors move.
    pub(crate) fn begin_step(&mut self) {
        if !self.is_paused() {
            lifts::advance(&mut self.store);
        }
    }

    /// Ends a tick: dynamic bodies move and collide.
    pub(crate) fn step(&mut self) {
        step::run_fastest(&mut self.store);
    }

    /// The same step, to the bit, with every pair tried and no assembly: the oracle for
    /// tests, and the baseline for the benchmark.
    pub(crate) fn step_plainly(&mut self) {
        step::run::<Reference>(&mut self.store);
    }

    /// Whether time stands still.
    pub const fn is_paused(&self) -> bool {
        self.store.shared.paused
    }

    /// Stops or restarts lifts and the solver, also across a level's load. A character moves
    /// whenever the game ticks him.
    pub const fn set_paused(&mut self, paused: bool) {
        self.store.shared.paused = paused;
    }

    /// What a dynamic body's downward speed gains in a tick: 1/4 px at first.
    pub const fn gravity(&self) -> Fix {
        Fix::from_bits(self.store.shared.gravity)
    }

    /// Sets gravity, from -1 to 1 px a tick each tick, and wakes every body. Characters have their own.
    pub fn set_gravity(&mut self, gravity: Fix) {
        self.store.shared.gravity = limit(gravity.to_bits(), PX);
        (0..self.capacity()).for_each(|index| self.store.disturb(index));
    }
}

/// Bodies.
impl World<'_> {
    /// Adds a body, in the lowest free slot.
    #[inline]
    pub fn spawn(&mut self, def: BodyDef) -> Result<BodyId, SpawnError> {
        link_optional!(solver);
        bodies::add(&mut self.store, def)
    }

    /// Removes a body, and wakes those that touched it.
    #[inline]
    pub fn remove(&mut self, id: BodyId) {
        bodies::remove(&mut self.store, id);
    }

    /// Differs after any body has gone, so that a list of bodies need be checked only then.
    #[inline(always)]
    pub const fn removals(&self) -> u16 {
        self.store.shared.removals
    }

    /// A body, unless it was removed or has fallen out of the level.
    #[inline(always)]
    pub fn body(&self, id: BodyId) -> Option<Body<'_>> {
        self.store.find(id).map(|index| self.store.body(index))
    }

    /// Every body, in the order of their slots.
    #[inline(always)]
    pub fn bodies(&self) -> impl Iterator<Item = Body<'_>> {
        let all = self.store.slots.iter().zip(&*self.store.cold_slots);
        all.filter(|(_, cold)| cold.is_used())
            .take(self.len())
            .map(|(slot, cold)| Body { slot, cold })
    }

    /// How many bodies there are.
    #[inline(always)]
    pub const fn len(&self) -> usize {
        self.store.len()
    }

    /// Whether there are none.
    pub const fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// How many bodies there can be.
    pub const fn capacity(&self) -> usize {
        self.store.slots.len()
    }
}

/// Changing bodies. Each keeps its id, its place and its links.
impl World<'_> {
    /// Changes what moves a body: a fixed brick comes loose, or a crate freezes. It keeps its velocity
    /// if the new kind has one, and a lift leaves its route.
    pub fn set_kind(&mut self, id: BodyId, kind: BodyKind) -> Result<(), KindError> {
        properties::set_kind(&mut self.store, id, kind)
    }

    /// As [`BodyDef::mass`].
    pub fn set_mass(&mut self, id: BodyId, mass: Fix) {
        if let Some(index) = self.store.find(id) {
            properties::set_mass(&mut self.store, index, mass);
        }
    }

    /// As [`BodyDef::tag`].
    pub fn set_tag(&mut self, id: BodyId, tag: u16) {
        if let Some(index) = self.store.find(id) {
            self.store.cold_slots[index].tag = tag;
        }
    }

    /// As [`BodyDef::layers`].
    pub fn set_layers(&mut self, id: BodyId, layers: Layers) {
        if let Some(mask) = self.body(id).map(|body| body.mask()) {
            properties::set_filter(&mut self.store, id.index(), layers, mask);
        }
    }

    /// As [`BodyDef::mask`].
    pub fn set_mask(&mut self, id: BodyId, mask: Layers) {
        if let Some(layers) = self.body(id).map(|body| body.layers()) {
            properties::set_filter(&mut self.store, id.index(), layers, mask);
        }
    }

    /// As [`BodyDef::drag`].
    pub fn set_drag(&mut self, id: BodyId, drag: Fix) {
        if let Some(index) = self.store.find(id) {
            properties::set_drag(&mut self.store, index, drag);
        }
    }
}

/// Moving bodies.
impl World<'_> {
    /// Sets the velocity of a dynamic body, a kinematic one or a sensor, up to 16 px a tick on each
    /// axis. A lift leaves its route.
    pub fn set_velocity(&mut self, id: BodyId, velocity: Vec2) {
        if let Some(index) = self.store.find(id) {
            self.store.cold_slots[index].route = None;
            velocity::set(&mut self.store, index, bits(velocity));
        }
    }

    /// Adds `impulse / mass` to a dynamic body's velocity.
    #[inline]
    pub fn impulse(&mut self, id: BodyId, impulse: Vec2) {
        impulses::apply(&mut self.store, id, impulse);
    }

    /// Adds to a dynamic body's velocity, whatever its mass: for thrust, wind or drag.
    pub fn accelerate(&mut self, id: BodyId, change: Vec2) {
        if let Some(index) = self.store.find(id) {
            let change = bits(change).map(|part| limit(part, 2 * MAX_SPEED));
            velocity::add(&mut self.store, index, change);
        }
    }

    /// Throws the dynamic bodies within `radius` away from a point, through walls too. The impulse
    /// is `strength` on a body that touches the point, and falls evenly to nothing at the radius.
    #[inline]
    pub fn blast(&mut self, centre: Vec2, radius: Fix, strength: Fix) {
        impulses::blast(&mut self.store, centre, radius, strength);
    }

    /// Moves a body's centre without passing what lies between, and stops it if it is dynamic.
    /// A place that [`spawn`](Self::spawn) would refuse is ignored.
    #[inline]
    pub fn teleport(&mut self, id: BodyId, centre: Vec2) {
        placement::teleport(&mut self.store, id, centre);
    }

    /// Says where a character, a sensor or a static body now is, and how large. A rectangle that
    /// [`spawn`](Self::spawn) would refuse is ignored, as is a dynamic body.
    #[inline(always)]
    pub fn place(&mut self, id: BodyId, rect: Rect) {
        placement::place(&mut self.store, id, rect);
    }

    /// Pushes a dynamic body sideways at once, by up to 8 px, with those in its way and those that
    /// stand on them. Returns how far it went: no further than all in its way can go.
    ///
    /// A box is left with no speed from it, but a ball rolls on. At most 16 bodies move.
    #[inline]
    pub fn shove(&mut self, id: BodyId, dx: Fix) -> Fix {
        push::sideways(&mut self.store, id, dx)
    }
}

/// Links.
impl World<'_> {
    /// How many links a world holds.
    pub const MAX_LINKS: usize = store::MAX_LINKS;

    /// Makes a link, which lasts until it or one of its bodies is removed. Bodies that are joined,
    /// directly or through others, pass through one another.
    ///
    /// Make a rope or a bridge in order, from one end to the other: it is then solved exactly.
    #[inline]
    pub fn link(&mut self, def: LinkDef) -> Result<LinkId, LinkError> {
        link_optional!(links);
        links::add(&mut self.store, def)
    }

    /// Removes a link.
    #[inline]
    pub fn unlink(&mut self, id: LinkId) {
        links::remove(&mut self.store, id);
    }

    /// Every link, oldest first.
    #[inline]
    pub fn links(&self) -> impl Iterator<Item = Link> {
        let active = self.store.shared.joints.iter().filter(|joint| joint.is_active());
        active.map(|joint| joint.view(self.store.slots))
    }

    /// The links that [broke](LinkDef::breaks_at) in the last step.
    pub fn broken_links(&self) -> impl Iterator<Item = Link> {
        let joints = self.store.shared.joints.iter();
        joints
            .filter(|joint| joint.kind == JointKind::Broken)
            .map(|joint| joint.view(self.store.slots))
    }

    /// A link, unless it was cut or one of its bodies was removed.
    pub fn link_of(&self, id: LinkId) -> Option<Link> {
        self.links().find(|link| link.id() == id)
    }
}

/// Contacts.
impl World<'_> {
    /// How many contacts a step lists.
    pub const MAX_CONTACTS: usize = store::MAX_CONTACTS;

    /// The contacts of sensors, characters and bodies that [report](BodyDef::report_contacts)
    /// them, oldest first. Each pair is listed once. Only a dynamic body touches the terrain.
    pub fn contacts(&self) -> impl Iterator<Item = Contact> {
        self.store.shared.contacts.in_use().iter().map(ContactEntry::view)
    }

    /// One body's contacts, each as that body has it.
    pub fn contacts_of(&self, id: BodyId) -> impl Iterator<Item = Contact> {
        self.contacts().filter_map(move |contact| contact.seen_by(id))
    }

    /// Starts or stops listing a body's contacts, which is slow in a heap. Its motion is the same.
    /// Sensors and characters always report.
    pub fn set_reporting(&mut self, id: BodyId, reports: bool) {
        let Some(index) = self.store.find(id) else { return };
        let slot = &mut self.store.slots[index];
        if reports {
            slot.flags |= flag::REPORTS;
            slot.wake();
        } else if !slot.is(flag::SENSOR | flag::CHARACTER) {
            slot.flags &= !flag::REPORTS;
        }
        slot.update_slow_path();
    }

    /// How many contacts the last step had no room to list. They were solved all the same, and
    /// each begins in the first step that has room.
    pub const fn contacts_missed(&self) -> usize {
        self.store.shared.contacts.missed as usize
    }

    /// The bodies that the last step crushed, whether or not they report contacts.
    pub fn crushed(&self) -> impl Iterator<Item = Body<'_>> {
        let crushed = self.store.shared.crushed.iter();
        crushed
            .filter(|&index| self.store.cold_slots.get(index).is_some_and(|cold| cold.is_used()))
            .map(|index| self.store.body(index))
            .filter(Body::is_crushed)
    }
}

/// Queries.
impl World<'_> {
    /// The bodies whose rectangles share area with this one, roughly from left to right.
    #[inline]
    pub fn bodies_in(&self, area: Rect) -> impl Iterator<Item = Body<'_>> {
        area::bodies_in(&self.store, area)
    }

    /// The bodies whose shapes hold a point.
    #[inline]
    pub fn bodies_at(&self, point: Vec2) -> impl Iterator<Item = Body<'_>> {
        area::bodies_at(&self.store, point)
    }

    /// The mass of the dynamic bodies and characters that rest on a body, and of all that is stacked
    /// on those, asleep or awake. One that rests on several things gives each a part, by width. A
    /// sensor bears whatever is in it.
    ///
    /// It costs a search for each body that it counts.
    pub fn load_on(&self, id: BodyId) -> Fix {
        self.store.find(id).map_or(Fix::ZERO, |index| load::on(&self.store, index))
    }

    /// The first tile, or body in one of these layers, on the line between two points.
    ///
    /// It passes through sensors and what it starts inside, and hits what is one-way only from above.
    #[inline]
    pub fn cast_ray(&self, from: Vec2, to: Vec2, layers: Layers) -> Option<RayHit> {
        ray::cast(&self.store, from, to, layers)
    }
}
