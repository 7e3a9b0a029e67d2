//! Spawns a room's objects a few at a time, so that a crowded one drops no frame.

use destructure_engine::level::Bookmark;
use destructure_engine::prelude::*;

use super::{Site, props};
use crate::kind::Kind;

/// The work of one tick: looking at an object counts 1, and spawning it this much more.
const EFFORT: i32 = 24;
const SPAWN_EFFORT: i32 = 5;
const REMOVALS: usize = 8;

/// What is left to do, in order.
#[derive(Clone, Copy, PartialEq, Eq, State)]
pub enum Setup {
    /// Removing every body that was spawned.
    Emptying,
    Props(Bookmark),
    /// They come after the props, so that they find somewhere to stand.
    Enemies(Bookmark),
    /// Waiting for the last room to slide out of sight, and then removing its bodies.
    Tidying,
    Done,
}

impl Setup {
    pub fn filling() -> Self {
        Self::Props(Bookmark::default())
    }
}

impl Site {
    pub fn is_ready(&self) -> bool {
        self.setup == Setup::Done
    }

    /// Does one tick's share.
    pub fn set_up(&mut self, cx: &mut Context) {
        self.setup = match self.setup {
            Setup::Emptying if remove_some(&mut cx.world, |_| true) => Setup::Emptying,
            Setup::Emptying => Setup::filling(),
            Setup::Props(from) => match self.spawn_some(cx, from, |kind| !kind.is_enemy()) {
                Some(next) => Setup::Props(next),
                None => Setup::Enemies(Bookmark::default()),
            },
            Setup::Enemies(from) => {
                self.spawn_some(cx, from, Kind::is_enemy).map_or(Setup::Tidying, Setup::Enemies)
            }
            Setup::Tidying if cx.camera.is_scrolling() => Setup::Tidying,
            Setup::Tidying => self.tidy(cx),
            Setup::Done => Setup::Done,
        };
    }

    /// Gives the place to go on from, unless the objects have run out.
    fn spawn_some(
        &mut self,
        cx: &mut Context,
        mut bookmark: Bookmark,
        wanted: fn(Kind) -> bool,
    ) -> Option<Bookmark> {
        let level = Level::open(&cx.assets, self.layout.level?)?;
        // While the screen is hidden, the picture is loading and has half of the frame.
        let mut effort = if cx.screen.is_hidden() { EFFORT / 2 } else { EFFORT };
        while effort > 0 {
            let object = level.next_object(&mut bookmark)?;
            effort -= 1;
            if self.layout.belongs(self.room, object.rect().centre())
                && let Some(kind) = Kind::named(object.class()).filter(|&kind| wanted(kind))
            {
                let before = cx.world.len();
                self.spawn(&mut cx.world, kind, &object);
                effort -= SPAWN_EFFORT * (cx.world.len() - before) as i32;
            }
        }
        Some(bookmark)
    }

    fn spawn(&mut self, world: &mut World, kind: Kind, object: &Object) {
        match kind {
            Kind::Health | Kind::Life if self.taken.contains(&object.feet()) => {}
            Kind::Piston | Kind::Chute | Kind::Hanging | Kind::Bomb => {
                self.machines.spawn(world, kind, object);
            }
            Kind::Crate | Kind::Ball => {
                let Some(def) = self.materials.body_of(object) else { return };
                kind.spawn(world, if self.layout.is_heap { def } else { def.report_contacts() });
            }
            _ if kind.is_enemy() => self.enemies.spawn(world, kind, object.feet()),
            _ => props::spawn(world, kind, object),
        }
    }

    fn tidy(&mut self, cx: &mut Context) -> Setup {
        if !self.layout.has_rooms() {
            return Setup::Done;
        }
        let is_gone = |point| !self.layout.belongs(self.room, point);
        let more = remove_some(&mut cx.world, |body| is_gone(body.rect().centre()));
        self.machines.forget(is_gone);
        self.enemies.forget_removed(&cx.world);
        if more { Setup::Tidying } else { Setup::Done }
    }
}

/// Removes a few of the spawned bodies that are not wanted. True if there were any.
fn remove_some(world: &mut World, unwanted: impl Fn(Body) -> bool) -> bool {
    let was_spawned = |body| !matches!(Kind::of(body), Kind::Solid | Kind::OneWay | Kind::Player);
    let mut doomed = List::<BodyId, REMOVALS>::new();
    for body in world.bodies().filter(|&body| was_spawned(body) && unwanted(body)).take(REMOVALS) {
        doomed.push(body.id()).ok();
    }
    doomed.iter().for_each(|&id| world.remove(id));
    !doomed.is_empty()
}
