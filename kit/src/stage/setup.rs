//! Takes the hero to a room and fills it, a share in each tick, so that a crowded one drops no frame.

use destructure_engine::level::{Bookmark, CELL, ObjectId, Placement};
use destructure_engine::math::pixel;
use destructure_engine::prelude::*;
use destructure_engine::video::Transition;

use super::steps::deliver;
use super::together::SETTLING_TICKS;
use super::{GRACE_TICKS, Stage, cameras, edges, memory};
use crate::class;
use crate::message::Message;
use crate::play::Play;
use crate::plugin::Plugin;
use crate::plugins::Props;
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

/// What becomes of the level that he was in.
#[derive(Clone, Copy, PartialEq, Eq, State)]
enum Renewal {
    /// It goes on as it is: he has died in a level that has no rooms and is in no world.
    Keep,
    /// Its picture and its changed tiles stay, and the room is spawned afresh.
    Refill,
    /// It is replaced round the hero's body, and what he carries.
    Change,
    /// It is replaced, with every body.
    Load,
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
    renewal: Renewal,
    level: Option<LevelId>,
}

impl Setup {
    pub const DONE: Self =
        Self { step: Step::Done, arrival: Arrival::Show, renewal: Renewal::Keep, level: None };

    #[inline(always)]
    pub const fn is_done(&self) -> bool {
        matches!(self.step, Step::Done)
    }

    /// Whether the screen is covered, and the last place is still behind it.
    #[inline(always)]
    pub const fn is_unloaded(&self) -> bool {
        matches!(self.step, Step::Surveying(_) | Step::Emptying | Step::Loading)
    }

    /// Whether the hero is on his way out, so that the objects that he leaves no longer matter.
    pub const fn is_leaving(&self) -> bool {
        matches!(self.step, Step::Covering)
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
        self.setup = Setup { step: Step::Covering, arrival, level: Some(level), ..self.setup };
        cx.screen.set_transition(transition);
        cx.screen.fade_out(arrival.fade_ticks());
        cx.world.set_paused(true);
    }

    /// False if the pack has no such level, and nothing changes.
    #[inline(never)]
    pub(super) fn arrive(&mut self, cx: &mut Context<'_>, id: LevelId, arrival: Arrival) -> bool {
        let Some(level) = Level::open(&cx.assets, id) else { return false };
        let (_, memory, mut play) = self.parts(cx, false);
        // A new game must not be told where the last one left its crates.
        if !matches!(arrival, Arrival::Begin(_) | Arrival::Show) {
            memory.note_all(&mut play);
        }
        let is_here = cx.world.terrain().level() == Some(id);
        let is_lone = || !self.shared.rooms.are_marked() && Placement::of(&cx.assets, id).is_none();
        let renewal = match arrival {
            Arrival::Respawn(_) if is_here && is_lone() => Renewal::Keep,
            Arrival::Respawn(_) | Arrival::Cross(_) if is_here => Renewal::Refill,
            Arrival::Cross(_) | Arrival::Reload => Renewal::Change,
            _ => Renewal::Load,
        };
        let step = match renewal {
            Renewal::Keep | Renewal::Refill => Step::Emptying,
            Renewal::Change | Renewal::Load => {
                self.shared.rooms.open(&level);
                Step::Surveying(Bookmark::default())
            }
        };
        self.setup = Setup { step, arrival, renewal, level: Some(id) };
        (self.shared.destination, self.shared.is_held) = (None, false);
        self.party.stop_mourning();
        if self.has_partners() {
            self.send_partners(&mut cx.world);
        }
        cx.world.set_paused(true);
        true
    }

    /// Readies the partners for the leader's arrival.
    #[inline(never)]
    fn send_partners(&mut self, world: &mut World<'_>) {
        match self.setup.arrival {
            // They join afresh, once the game has given the leader his abilities.
            Arrival::Show | Arrival::Begin(_) => self.party.partners.clear(),
            Arrival::Respawn(_) => {
                for hero in &mut self.party.partners {
                    hero.sit_out(world, 0);
                    hero.health.fill();
                }
            }
            Arrival::Cross(_) => self.gather(world, Self::is_in_tow),
            Arrival::Reload | Arrival::Slide => {}
        }
    }

    #[cold]
    pub(super) fn slide_to(&mut self, cx: &mut Context<'_>, room: Room) {
        let (_, memory, mut play) = self.parts(cx, false);
        memory.note_all(&mut play);
        let (step, level) = (Step::Props(Bookmark::default()), self.shared.rooms.level);
        self.setup = Setup { step, arrival: Arrival::Slide, renewal: Renewal::Refill, level };
        if self.has_partners() {
            self.gather(&mut cx.world, |stage, hero| {
                stage.is_in_tow(hero) || stage.shared.rooms.at(hero.centre()) == room
            });
            for hero in &mut self.party.partners {
                if hero.carrier().is_none() && self.shared.rooms.at(hero.centre()) != room {
                    hero.move_to(&mut cx.world, &self.hero);
                }
            }
            cameras::slide(cx, &self.hero, self.partners(), room.rect);
        }
        self.enter(cx, room);
        cx.world.set_paused(true);
    }

    /// Does now what would have been spread over the next few ticks, as at power-on.
    pub fn finish_setting_up(&mut self, cx: &mut Context<'_>) {
        if self.setup.is_leaving() {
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

    /// Does a small piece, and gives the effort that it took. The steps are not inlined, so that the
    /// console's small stack is left to what spawns.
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
                    edges::copy_seams(&mut cx.world, &cx.assets, &self.progress, here, from);
                    (Step::Seams(from + edges::SEAM_COLUMNS), SEAM)
                }
                _ => (Step::Breaking(0), 0),
            },
            Step::Breaking(next) => match self.progress.broken(&level).nth(next.into()) {
                Some(block) => {
                    cx.world.break_block(
                        block.first.rect().centre(),
                        pixel(block.rect().width()) as u8,
                    );
                    (Step::Breaking(next + 1), PATCH)
                }
                None => (Step::Props(Bookmark::default()), 0),
            },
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

    #[inline(never)]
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

    #[inline(never)]
    fn empty(&mut self, cx: &mut Context<'_>) -> (Step, i32) {
        let is_coming = |body: Body<'_>| {
            matches!(self.setup.arrival, Arrival::Cross(_) | Arrival::Reload)
                && self.is_with_a_hero(body.id())
        };
        let doomed = match self.setup.renewal {
            Renewal::Keep | Renewal::Load => None,
            Renewal::Refill => cx.world.bodies().find(|&it| !is_coming(it) && !is_lasting(it)),
            Renewal::Change => cx.world.bodies().find(|&it| !is_coming(it)),
        };
        match doomed.map(|body| body.id()) {
            Some(body) => {
                cx.world.remove(body);
                (Step::Emptying, REMOVAL)
            }
            None => (Step::Loading, 0),
        }
    }

    #[inline(never)]
    fn load(&mut self, cx: &mut Context<'_>, level: &Level) -> Step {
        let Setup { arrival, renewal, .. } = self.setup;
        let loaded = match renewal {
            Renewal::Change => cx.change_level(level.id()),
            Renewal::Load => cx.load_level(level.id()),
            Renewal::Keep | Renewal::Refill => None,
        };
        if loaded.is_some() {
            tag_collision(&mut cx.world, |body| !self.is_with_a_hero(body));
            self.shared.tunings.clear();
        }
        match arrival {
            Arrival::Show => {
                self.plugins.reset();
                self.hero.character.kill();
            }
            Arrival::Begin(_) => {
                self.plugins.reset();
                self.hero.reset(&cx.assets, R::HEARTS, R::LIVES);
                self.shared.outcome = None;
                self.progress.reserve_checkpoint();
                self.act(cx, R::on_begin);
            }
            Arrival::Cross(shift) => self.cross(&mut cx.world, shift),
            _ => {}
        }
        if let Arrival::Respawn(_) | Arrival::Cross(_) = arrival {
            cx.screen.fade_in(arrival.fade_ticks());
        }
        self.place_hero(cx);

        let start = self.shared.rooms.start - Vec2::px(0, CELL);
        let focus = if arrival == Arrival::Show { start } else { self.hero.centre() };
        if renewal != Renewal::Keep {
            self.memory.forget_removed(&cx.world);
            self.enter(cx, self.shared.rooms.at(focus));
        }
        cx.camera.cut_to(focus);
        if R::PLAYERS > 1 {
            cameras::release(cx);
        }
        match renewal {
            Renewal::Keep => Step::Tidying,
            Renewal::Refill => Step::Props(Bookmark::default()),
            Renewal::Change | Renewal::Load => Step::Seams(0),
        }
    }

    #[inline(never)]
    fn cross(&mut self, world: &mut World<'_>, shift: Vec2) {
        self.hero.character.shift(world, shift);
        // One whom he carries is lifted again from where he stands, as there may be no room overhead.
        for hero in &mut self.party.partners {
            hero.move_to(world, &self.hero);
            hero.seat.company.settling = SETTLING_TICKS;
        }
    }

    #[inline(never)]
    fn place_hero(&mut self, cx: &mut Context<'_>) {
        if let Arrival::Begin(feet) | Arrival::Respawn(feet) = self.setup.arrival {
            self.hero.respawn(&mut cx.world, feet.unwrap_or(self.shared.rooms.start));
        }
        if let Arrival::Respawn(_) = self.setup.arrival {
            self.hero.character.protect(GRACE_TICKS);
        }
    }

    #[inline(never)]
    fn enter(&mut self, cx: &mut Context<'_>, room: Room) {
        self.shared.rooms.enter(room);
        cx.camera.set_bounds(room.rect);
        let (plugins, _, mut play) = self.parts(cx, false);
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
            if Props::CLASSES.contains(&class) == wants_props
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
    #[inline(never)]
    fn bring_moved(&mut self, cx: &mut Context<'_>, level: &Level, next: u16) -> (Step, i32) {
        let Some(id) = self.progress.all(Topic::MOVED.of(level.stable_id())).nth(next.into())
        else {
            return (Step::Others(Bookmark::default()), 0);
        };
        let (_, _, play) = self.parts(cx, false);
        let object = ObjectId::from_bits(id as u32).and_then(|id| memory::moved(&play, id));
        let is_due = |it: &Object| {
            self.shared.rooms.holds(it.rect().centre()) && R::CLASSES.contains(&it.class())
        };
        let effort = object.filter(is_due).map_or(0, |object| self.spawn(cx, &object));
        (Step::Moved(next + 1), LOOK + effort)
    }

    fn spawn(&mut self, cx: &mut Context<'_>, object: &Object) -> i32 {
        let before = cx.world.len();
        let (plugins, memory, mut play) = self.parts(cx, false);
        memory.spawn(plugins, &mut play, object);
        deliver(plugins, &mut play);
        SPAWN * cx.world.len().saturating_sub(before).max(1) as i32
    }

    #[inline(never)]
    fn tidy(&mut self, cx: &mut Context<'_>, is_hurried: bool) -> (Step, i32) {
        // One who comes in at speed must not go on unseen.
        let is_unseen = matches!(self.setup.arrival, Arrival::Cross(_)) && cx.screen.is_hidden();
        let is_scrolling = match self.has_partners() {
            true => cameras::are_scrolling(cx),
            false => cx.camera.is_scrolling(),
        };
        if !is_hurried && (is_unseen || is_scrolling) {
            return (Step::Tidying, EFFORT);
        }
        let is_stale = |body: &Body<'_>| {
            !self.shared.rooms.holds(body.centre())
                && !is_lasting(*body)
                && !self.is_with_a_hero(body.id())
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

/// Tags the rectangles of collision that a level has just brought with it: the compiler leaves at
/// most 32 off the grid.
fn tag_collision(world: &mut World<'_>, is_new: impl Fn(BodyId) -> bool) {
    let mut new = List::<_, 32>::new();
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
        // What lies between rooms is not on the map.
        None if cx.shared.rooms.are_marked() => {}
        None => _ = cx.progress.set(Topic::VISITED.of(level.stable_id()), true),
    }
}
