//! Takes the hero to a room and fills it, a share in each tick, so that a crowded one drops no frame.

use destructure_engine::level::{Bookmark, CELL, Cell, ObjectId, Placement};
use destructure_engine::prelude::*;
use destructure_engine::video::Transition;

use super::{Stage, deliver, edges, memory};
use crate::class;
use crate::message::Message;
use crate::play::Play;
use crate::progress::Topic;
use crate::rooms::Room;
use crate::rules::Rules;

/// The work of one tick, and what each piece counts. A picture that is loading has half.
const EFFORT: i32 = 96;
const SURVEY: i32 = 1;
const LOOK: i32 = 4;
const SPAWN: i32 = 24;
const REMOVAL: i32 = 12;
const PATCH: i32 = 8;
const SEAM: i32 = 32;
/// The most that shares a tick with the start of a load.
const BESIDE_LOADING: i32 = 12;

const CROSSING_TICKS: u16 = 6;
const DEATH_TICKS: u16 = 12;
/// He is safe for this long when he comes back, as an enemy may be standing there.
const GRACE_TICKS: u16 = 60;

/// How the hero comes to a level. With no feet, he comes to its start.
#[derive(Clone, Copy, PartialEq, Eq, State)]
pub(super) enum Arrival {
    /// He does not.
    Show,
    Begin(Option<Vec2>),
    Respawn(Option<Vec2>),
    /// Over an edge or through a door, shifted by so much.
    Cross(Vec2),
    /// He stays where he is, in a level that has been edited.
    Reload,
    /// He walks into another of its rooms.
    Slide,
}

/// What is left to do, in order.
#[derive(Clone, Copy, PartialEq, Eq, State)]
enum Step {
    Covering,
    Surveying(Bookmark),
    Emptying,
    Loading,
    Seams(i32),
    Breaking(u16),
    Props(Bookmark),
    Moved(u16),
    /// These come after the props, so that they find somewhere to stand.
    Others(Bookmark),
    /// Waiting for the last room to slide out of sight, and then removing its bodies.
    Tidying,
    Done,
}

#[derive(Clone, Copy, State)]
pub(super) struct Setup {
    step: Step,
    arrival: Arrival,
    level: Option<LevelId>,
}

impl Setup {
    pub const DONE: Self = Self { step: Step::Done, arrival: Arrival::Show, level: None };

    #[inline(always)]
    pub const fn is_done(&self) -> bool {
        matches!(self.step, Step::Done)
    }

    /// Whether the screen is covered, and the last place is still behind it.
    #[inline(always)]
    pub const fn is_unloaded(&self) -> bool {
        matches!(self.step, Step::Surveying(_) | Step::Emptying | Step::Loading)
    }

    #[inline(always)]
    pub const fn has_hero(&self) -> bool {
        !matches!(self.arrival, Arrival::Show)
    }
}

impl<R: Rules> Stage<R> {
    /// Covers the screen, and then arrives.
    #[cold]
    pub(super) fn leave(
        &mut self,
        cx: &mut Context<'_>,
        level: LevelId,
        arrival: Arrival,
        transition: Transition,
    ) {
        self.setup = Setup { step: Step::Covering, arrival, level: Some(level) };
        cx.screen.set_transition(transition);
        cx.screen.fade_out(arrival.fade_ticks());
        cx.world.set_paused(true);
    }

    pub(super) fn arrive(&mut self, cx: &mut Context<'_>, level: LevelId, arrival: Arrival) {
        let (_, memory, mut play) = self.parts(cx, Pad::default());
        // A new game must not be told where the last one left its crates.
        if !matches!(arrival, Arrival::Begin(_) | Arrival::Show) {
            memory.note_all(&mut play);
        }
        self.setup = Setup { step: Step::Done, arrival, level: Some(level) };
        (self.dead_for, self.shared.destination, self.shared.is_held) = (0, None, false);
        let Some(level) = Level::open(&cx.assets, level) else { return };
        cx.world.set_paused(true);
        self.setup.step = if self.needs_loading(&cx.world) {
            self.shared.rooms.open(&level);
            Step::Surveying(Bookmark::default())
        } else {
            Step::Emptying
        };
    }

    #[cold]
    pub(super) fn slide_to(&mut self, cx: &mut Context<'_>, room: Room) {
        let (_, memory, mut play) = self.parts(cx, Pad::default());
        memory.note_all(&mut play);
        let (step, level) = (Step::Props(Bookmark::default()), self.shared.rooms.level);
        self.setup = Setup { step, arrival: Arrival::Slide, level };
        self.enter(cx, room);
        cx.world.set_paused(true);
    }

    /// Does now what would have been spread over the next few ticks, as at power-on.
    pub fn finish_setting_up(&mut self, cx: &mut Context<'_>) {
        if self.setup.step == Step::Covering {
            return;
        }
        while !self.setup.is_done() {
            self.take_step(cx, true);
        }
        cx.world.set_paused(false);
    }

    /// Does one tick's share, while time stands still.
    #[inline(never)]
    pub(super) fn set_up(&mut self, cx: &mut Context<'_>) {
        cx.world.set_paused(true);
        let (most, mut effort) = (if cx.screen.is_hidden() { EFFORT / 2 } else { EFFORT }, 0);
        while effort < most && !self.setup.is_done() {
            effort += self.take_step(cx, false);
            if self.setup.step == Step::Loading && effort > BESIDE_LOADING {
                break;
            }
        }
    }

    /// Does a small piece, and gives the effort that it took.
    fn take_step(&mut self, cx: &mut Context<'_>, is_hurried: bool) -> i32 {
        let Some(level) = self.setup.level.and_then(|id| Level::open(&cx.assets, id)) else {
            self.setup = Setup::DONE;
            return 0;
        };
        let (step, effort) = match self.setup.step {
            Step::Covering => {
                if cx.screen.is_faded_out() {
                    self.arrive(cx, level.id(), self.setup.arrival);
                } else if !cx.screen.is_fading() {
                    cx.screen.fade_out(self.setup.arrival.fade_ticks());
                }
                return EFFORT;
            }
            Step::Surveying(from) => self.survey(&level, from),
            Step::Emptying => self.empty(cx),
            Step::Loading => (self.load(cx, &level), EFFORT),
            Step::Seams(from) => match Placement::of(&cx.assets, level.id()) {
                Some(here) if px(from * CELL) < level.bounds().max.x => {
                    edges::copy_seams(&mut cx.world, &cx.assets, here, from);
                    (Step::Seams(from + edges::SEAM_COLUMNS), SEAM)
                }
                _ => (Step::Breaking(0), 0),
            },
            Step::Breaking(next) => {
                match self.progress.all(Topic::BROKEN.of(level.stable_id())).nth(next.into()) {
                    Some(packed) => {
                        let cell = Cell { column: packed >> 16, row: packed & 0xFFFF };
                        cx.world.break_block(cell.rect().centre(), self.shared.block_size);
                        (Step::Breaking(next + 1), PATCH)
                    }
                    None => (Step::Props(Bookmark::default()), 0),
                }
            }
            Step::Props(from) => match self.fill(cx, &level, from, true) {
                (Some(next), effort) => (Step::Props(next), effort),
                (None, effort) => (Step::Moved(0), effort),
            },
            Step::Moved(next) => self.bring_moved(cx, &level, next),
            Step::Others(from) => {
                let (next, effort) = self.fill(cx, &level, from, false);
                (next.map_or(Step::Tidying, Step::Others), effort)
            }
            Step::Tidying => self.tidy(cx, is_hurried),
            Step::Done => (Step::Done, 0),
        };
        self.setup.step = step;
        effort
    }

    /// Within the level that he is in, its picture and its changed tiles can stay.
    fn needs_loading(&self, world: &World<'_>) -> bool {
        let is_within = matches!(self.setup.arrival, Arrival::Respawn(_) | Arrival::Cross(_));
        !is_within || world.terrain().level() != self.setup.level
    }

    fn survey(&mut self, level: &Level, mut bookmark: Bookmark) -> (Step, i32) {
        for count in 0..EFFORT / 2 / SURVEY {
            let place = bookmark;
            let Some(object) = level.next_object(&mut bookmark) else {
                return (Step::Emptying, count * SURVEY);
            };
            self.shared.rooms.survey(&object, place);
        }
        (Step::Surveying(bookmark), EFFORT / 2)
    }

    /// Only a hero who goes on as he was needs his body kept; for any other, loading empties the world.
    fn empty(&mut self, cx: &mut Context<'_>) -> (Step, i32) {
        let is_loading = self.needs_loading(&cx.world);
        let is_kept = |body: Body<'_>| match self.setup.arrival {
            Arrival::Cross(_) | Arrival::Reload if self.hero.has(body.id()) => true,
            _ => !is_loading && is_lasting(body),
        };
        let is_needed = match self.setup.arrival {
            Arrival::Cross(_) | Arrival::Reload => true,
            _ => !is_loading && !self.carries_on(&cx.assets),
        };
        let doomed = cx.world.bodies().filter(|_| is_needed).find(|&body| !is_kept(body));
        match doomed.map(|body| body.id()) {
            Some(body) => {
                cx.world.remove(body);
                (Step::Emptying, REMOVAL)
            }
            None => (Step::Loading, 0),
        }
    }

    /// A level that has no rooms and is in no world is not made afresh when the hero dies.
    fn carries_on(&self, assets: &Pack) -> bool {
        matches!(self.setup.arrival, Arrival::Respawn(_))
            && !self.shared.rooms.are_marked()
            && self.setup.level.and_then(|level| Placement::of(assets, level)).is_none()
    }

    fn load(&mut self, cx: &mut Context<'_>, level: &Level) -> Step {
        let (arrival, is_loading) = (self.setup.arrival, self.needs_loading(&cx.world));
        if is_loading {
            if matches!(arrival, Arrival::Cross(_) | Arrival::Reload) {
                cx.change_level(level.id());
            } else {
                cx.load_level(level.id());
            }
            tag_collision(&mut cx.world, |body| !self.hero.has(body));
            self.shared.tunings.clear();
        }
        match arrival {
            Arrival::Show => self.plugins.reset(),
            Arrival::Begin(_) => {
                self.plugins.reset();
                self.hero.reset(&cx.assets, R::HEARTS, R::LIVES);
                self.act(cx, R::on_begin);
            }
            Arrival::Respawn(_) | Arrival::Cross(_) => cx.screen.fade_in(arrival.fade_ticks()),
            Arrival::Reload | Arrival::Slide => {}
        }

        match arrival {
            Arrival::Show => self.hero.character.kill(),
            Arrival::Cross(shift) => self.hero.character.shift(&mut cx.world, shift),
            _ => self.place_hero(cx),
        }
        let focus = match arrival {
            Arrival::Show => self.shared.rooms.start - Vec2::px(0, CELL),
            _ => self.hero.centre(),
        };
        let carries_on = !is_loading && self.carries_on(&cx.assets);
        if !carries_on {
            self.memory.forget_removed(&cx.world);
            self.enter(cx, self.shared.rooms.at(focus));
        }
        cx.camera.cut_to(focus);
        match () {
            () if is_loading => Step::Seams(0),
            () if carries_on => Step::Tidying,
            () => Step::Props(Bookmark::default()),
        }
    }

    fn place_hero(&mut self, cx: &mut Context<'_>) {
        if let Arrival::Begin(feet) | Arrival::Respawn(feet) = self.setup.arrival {
            self.hero.respawn(&mut cx.world, feet.unwrap_or(self.shared.rooms.start));
        }
        if let Arrival::Respawn(_) = self.setup.arrival {
            self.hero.character.protect(GRACE_TICKS);
        }
    }

    fn enter(&mut self, cx: &mut Context<'_>, room: Room) {
        self.shared.rooms.enter(room);
        cx.camera.set_bounds(room.rect);
        let (plugins, _, mut play) = self.parts(cx, Pad::default());
        play.shared.block_size = play.property("block_size").unwrap_or(16).max(CELL as u8);
        note_visit(&mut play);
        play.send(Message::Entered);
        deliver(plugins, &mut play);
    }

    /// Looks at objects until one is spawned, or a few were not. Gives the place to go on from.
    fn fill(
        &mut self,
        cx: &mut Context<'_>,
        level: &Level,
        mut bookmark: Bookmark,
        wants_props: bool,
    ) -> (Option<Bookmark>, i32) {
        for looks in 1..=4 {
            let Some(object) = level.next_object(&mut bookmark) else {
                return (None, looks * LOOK);
            };
            let class = object.class();
            if matches!(class, "crate" | "ball" | "lift") == wants_props
                && self.shared.rooms.holds(object.rect().centre())
                && R::CLASSES.contains(&class)
                && !object.stable_id().is_some_and(|id| memory::has_left(&self.progress, id))
            {
                return (Some(bookmark), looks * LOOK + self.spawn(cx, &object));
            }
        }
        (Some(bookmark), 4 * LOOK)
    }

    /// Spawns the next of the objects that were left in this level.
    fn bring_moved(&mut self, cx: &mut Context<'_>, level: &Level, next: u16) -> (Step, i32) {
        let Some(id) = self.progress.all(Topic::MOVED.of(level.stable_id())).nth(next.into())
        else {
            return (Step::Others(Bookmark::default()), 0);
        };
        let (_, _, play) = self.parts(cx, Pad::default());
        let object = ObjectId::from_bits(id as u32).and_then(|id| memory::moved(&play, id));
        let is_due = |it: &Object| {
            self.shared.rooms.holds(it.rect().centre()) && R::CLASSES.contains(&it.class())
        };
        let effort = object.filter(is_due).map_or(0, |object| self.spawn(cx, &object));
        (Step::Moved(next + 1), LOOK + effort)
    }

    fn spawn(&mut self, cx: &mut Context<'_>, object: &Object) -> i32 {
        let before = cx.world.len();
        let (plugins, memory, mut play) = self.parts(cx, Pad::default());
        memory.spawn(plugins, &mut play, object);
        deliver(plugins, &mut play);
        SPAWN * cx.world.len().saturating_sub(before).max(1) as i32
    }

    fn tidy(&mut self, cx: &mut Context<'_>, is_hurried: bool) -> (Step, i32) {
        // One who comes in at speed must not go on unseen.
        let is_unseen = matches!(self.setup.arrival, Arrival::Cross(_)) && cx.screen.is_hidden();
        if !is_hurried && (is_unseen || cx.camera.is_scrolling()) {
            return (Step::Tidying, EFFORT);
        }
        let is_stale = |body: &Body<'_>| {
            !self.shared.rooms.holds(body.centre())
                && !is_lasting(*body)
                && !self.hero.has(body.id())
        };
        if self.setup.arrival == Arrival::Slide {
            let stale = cx.world.bodies().find(is_stale).map(|body| body.id());
            if let Some(body) = stale {
                cx.world.remove(body);
                return (Step::Tidying, REMOVAL);
            }
            self.memory.forget_removed(&cx.world);
        }
        if let Arrival::Begin(_) | Arrival::Respawn(_) = self.setup.arrival {
            // Now that the lifts and crates are there, he may have to stand elsewhere.
            self.place_hero(cx);
            cx.camera.cut_to(self.hero.centre());
        }
        (Step::Done, 0)
    }
}

impl Arrival {
    const fn fade_ticks(self) -> u16 {
        if matches!(self, Self::Cross(_)) { CROSSING_TICKS } else { DEATH_TICKS }
    }
}

/// Whether a body stays for as long as its level does.
fn is_lasting(body: Body<'_>) -> bool {
    matches!(body.tag(), class::PLAYER | class::SOLID | class::ONE_WAY)
}

/// Tags the rectangles of collision that a level has just brought with it.
fn tag_collision(world: &mut World<'_>, is_new: impl Fn(BodyId) -> bool) {
    let mut new = List::<_, 64>::new();
    for body in world.bodies().filter(|body| is_new(body.id())) {
        new.push((body.id(), if body.is_one_way() { class::ONE_WAY } else { class::SOLID })).ok();
    }
    new.iter().for_each(|&(id, tag)| world.set_tag(id, tag));
}

fn note_visit(cx: &mut Play<'_, '_>) {
    let Some(level) = cx.shared.rooms.open_level(cx.assets) else { return };
    match cx.shared.rooms.object(&level).and_then(|room| room.stable_id()) {
        Some(room) => {
            cx.progress.set(Topic::ENTERED.of(level.stable_id()), true);
            cx.progress.set(Topic::VISITED.of(room), true);
        }
        None => _ = cx.progress.set(Topic::VISITED.of(level.stable_id()), true),
    }
}
