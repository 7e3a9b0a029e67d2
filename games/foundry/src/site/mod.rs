//! A level with everything in it but the hero.
//!
//! Only the room that he is in has bodies, so a room that he comes back to is as it first was. A
//! level with no `room` objects is one room.

mod darkness;
mod materials;
mod props;
mod rooms;
mod setup;

use destructure_engine::prelude::*;

use crate::assets::{effects, sounds};
use crate::enemies::{Enemies, Surroundings};
use crate::feedback::{self, quietly};
use crate::kind::Kind;
use crate::machines::{Explosion, Machines};
use crate::shots::{Hit, Shots};
use darkness::Darkness;
use materials::Materials;
use rooms::Layout;
use setup::Setup;

const LOOK_AHEAD: Fix = px(24);
/// A body that lands faster than this is heard, and if it is heavy it flattens an enemy.
const HARD_LANDING: Fix = px(2);
const EXPLOSION_DAMAGE: u8 = 4;
const SAMPLE: usize = 16;

#[derive(Clone, State)]
pub struct Site {
    layout: Layout,
    materials: Materials,
    room: Rect,
    setup: Setup,
    machines: Machines,
    pub enemies: Enemies,
    pub shots: Shots,
    pub darkness: Darkness,
    /// Where pickups have been taken from, so that they do not come back with their room.
    taken: List<Vec2, 32>,
    explosion: Option<Explosion>,
    /// Whether the picture is still loading.
    is_hidden: bool,
    /// What animations go by. It stops when the world does.
    clock: u32,
}

impl Site {
    pub fn new(assets: &Pack) -> Self {
        Self {
            layout: Layout::default(),
            materials: Materials::read(assets),
            room: Rect::default(),
            setup: Setup::Done,
            machines: Machines::default(),
            enemies: Enemies::new(assets),
            shots: Shots::default(),
            darkness: Darkness::default(),
            taken: List::new(),
            explosion: None,
            is_hidden: false,
            clock: 0,
        }
    }

    /// Loads a level. It is ready after some calls of [`set_up`](Self::set_up).
    pub fn open(&mut self, cx: &mut Context, id: LevelId) {
        let Some(level) = cx.load_level(id) else { return };
        self.layout.survey(&level);
        self.taken.clear();
        self.darkness = Darkness::default();
        cx.world.set_gravity(self.materials.gravity);
        cx.camera.set_look_ahead(LOOK_AHEAD);
        self.start_afresh(cx, self.start() - Vec2::px(0, 8));
    }

    /// Reads again what was copied from the assets. If its crates and balls are now made of
    /// something else, the room at `here` has to be set up again, and this is true.
    pub fn assets_changed(&mut self, cx: &mut Context, here: Vec2) -> bool {
        let old = core::mem::replace(&mut self.materials, Materials::read(&cx.assets));
        if old.gravity != self.materials.gravity {
            cx.world.set_gravity(self.materials.gravity);
        }
        let is_stale = !old.makes_bodies_like(&self.materials);
        if is_stale {
            self.start_afresh(cx, here);
        }
        is_stale
    }

    /// Cuts to the room that holds a point. A level with no rooms carries on as it was.
    pub fn return_to(&mut self, cx: &mut Context, point: Vec2) {
        if self.layout.has_rooms() {
            self.start_afresh(cx, point);
        } else {
            cx.camera.cut_to(point);
        }
    }

    fn start_afresh(&mut self, cx: &mut Context, point: Vec2) {
        self.machines.clear();
        self.enemies.clear();
        self.enter(cx, self.layout.room_at(point), Setup::Emptying);
        cx.camera.cut_to(point);
    }

    /// Moves on to the next room, once the hero has gone there.
    pub fn follow(&mut self, cx: &mut Context, hero: Vec2) {
        if let Some(room) = self.layout.room_after(self.room, hero) {
            self.enter(cx, room, Setup::filling());
        }
    }

    fn enter(&mut self, cx: &mut Context, room: Rect, setup: Setup) {
        (self.room, self.setup, self.explosion) = (room, setup, None);
        self.shots.clear();
        self.darkness.set(self.layout.is_dark(room));
        cx.camera.set_bounds(room);
        cx.world.set_paused(true);
    }

    /// `hero` is his centre, while there is one to go after.
    pub fn tick(&mut self, cx: &mut Context, hero: Option<Vec2>) {
        self.clock = self.clock.wrapping_add(1);
        for &hit in &self.shots.tick(cx, self.layout.tile_size) {
            self.strike(cx, hit);
        }
        self.explosion = self.machines.tick(cx, self.layout.tile_size);
        if let Some(explosion) = self.explosion {
            self.enemies.hurt_within(cx, explosion.reach(), EXPLOSION_DAMAGE);
        }
        let (shots, machines) = (&mut self.shots, &mut self.machines);
        self.enemies.tick(cx, &mut Surroundings { hero, shots, machines });
    }

    fn strike(&mut self, cx: &mut Context, Hit { body: id, way }: Hit) {
        match cx.world.body(id).map(Kind::of) {
            Some(Kind::Rubble) => feedback::shatter(cx, id, effects::DEBRIS),
            Some(Kind::Ball) => cx.world.impulse(id, Vec2::new(way.apply(px(1)), px(0))),
            Some(Kind::Bomb | Kind::Hanging) => self.machines.strike(cx, id, way),
            Some(kind) if kind.is_enemy() => self.enemies.hurt(cx, id, 1),
            _ => {}
        }
    }

    pub fn react(&mut self, cx: &mut Context) {
        self.is_hidden = cx.screen.is_hidden();
        self.darkness.tick(cx);
        self.answer_hardest_landing(cx);
    }

    fn answer_hardest_landing(&mut self, cx: &mut Context) {
        let landings =
            cx.world.contacts().filter(|it| it.has_begun() && it.strength() > HARD_LANDING);
        let Some(contact) = landings.max_by_key(Contact::strength) else { return };
        let pair = [Some(contact.body()), contact.other()].map(|id| cx.world.body(id?));
        let find = |wanted: fn(Body) -> bool| pair.into_iter().flatten().find(|&body| wanted(body));

        let Some(loose) = find(|body| body.kind() == BodyKind::Dynamic) else { return };
        let is_heavy = matches!(Kind::of(loose), Kind::Hanging | Kind::Rubble | Kind::Boulder);
        let (feet, is_soft) = (loose.rect().feet(), Kind::of(loose) == Kind::Crate);
        match find(|body| Kind::of(body).is_enemy()).map(|body| body.id()) {
            Some(enemy) if is_heavy => self.enemies.hurt(cx, enemy, EXPLOSION_DAMAGE),
            _ if is_soft => feedback::burst(cx, effects::DUST, quietly(sounds::SQUISH), feet),
            _ => feedback::burst(cx, effects::DUST, quietly(sounds::LAND), feet),
        }
    }

    /// Whether a shot or an explosion has caught this area.
    pub fn harms(&mut self, area: Rect) -> bool {
        self.shots.strike(area) || self.explosion.is_some_and(|it| it.reach().overlaps(area))
    }

    /// Takes a pickup away for good.
    pub fn take(&mut self, cx: &mut Context, id: BodyId) {
        let Some(rect) = cx.world.body(id).map(|body| body.rect()) else { return };
        cx.world.remove(id);
        self.taken.push(rect.feet()).ok();
        feedback::burst(cx, effects::SPARKLE, sounds::PICKUP, rect.centre());
    }

    pub fn draw(&self, world: &World, canvas: &mut Canvas, checkpoint: Vec2) {
        if self.is_hidden {
            // Nothing can be seen, and a few of a crowd are enough to have its art loaded.
            props::draw(|area| world.bodies_in(area).take(SAMPLE), canvas, self.clock, checkpoint);
        } else {
            props::draw(|area| world.bodies_in(area), canvas, self.clock, checkpoint);
        }
        self.machines.draw(world, canvas);
        let most = if self.is_hidden { SAMPLE } else { usize::MAX };
        self.enemies.draw(world, canvas, most, self.clock);
        self.shots.draw(canvas, self.clock);
    }

    /// Where the level has the hero's feet at first.
    pub const fn start(&self) -> Vec2 {
        self.layout.start
    }

    /// Whether the picture is still loading. Text is best left until it is not, as the first frame
    /// that shows a word has to paint it.
    pub const fn is_hidden(&self) -> bool {
        self.is_hidden
    }

    pub const fn clock(&self) -> u32 {
        self.clock
    }
}
