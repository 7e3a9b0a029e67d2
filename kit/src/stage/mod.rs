//! A hero in a world, and the order of a tick among its plug-ins.
//!
//! `edges` and `memory` come first; `setup` uses them to take the hero from place to place.

mod edges;
mod memory;
mod setup;

use destructure_engine::assets::CommandId;
use destructure_engine::memory::MemoryPlan;
use destructure_engine::prelude::*;
use destructure_engine::video::Transition;

use crate::class::{self, tag};
use crate::cue::Cue;
use crate::damage::Health;
use crate::hero::Hero;
use crate::message::{Message, Outcome};
use crate::play::{Manifest, Play, Request, Shared, View};
use crate::progress::Progress;
use crate::rules::Rules;
use crate::style::Style;
use memory::Memory;
use setup::{Arrival, Setup};

/// A death is shown for this long before the screen is covered.
const DYING_TICKS: u8 = 48;
const LOOK_AHEAD: Fix = px(24);
const PROMPT: SpriteId = SpriteId::named("prompt");
const END: CommandId = CommandId::named("end");

/// A game's plug-ins and its hero, in whichever room of whichever level he has come to.
///
/// It is a [`Game`] that starts at once, and starts again when it is won or lost. A game with screens of
/// its own keeps one, calls [`play`](Self::play) in its `tick`, and passes on the other calls of `Game`.
#[derive(Clone, State)]
#[non_exhaustive]
pub struct Stage<R> {
    /// The player's character.
    pub hero: Hero,
    /// How text looks, and its language.
    pub style: Style,
    shared: Shared,
    setup: Setup,
    /// Where he comes back until he has found a checkpoint.
    first_level: LevelId,
    dead_for: u8,
    memory: Memory,
    /// The game's plug-ins.
    pub plugins: R,
    /// What lasts across rooms, deaths and power-off.
    pub progress: Progress,
}

impl<R: Rules> Stage<R> {
    const MANIFEST: Manifest = {
        class::check(R::CLASSES, R::LAYERS);
        Manifest { classes: R::CLASSES, layers: R::LAYERS, cue: R::cue }
    };

    /// One with no level yet. Make it in `Game::start`, whose stack has room for it.
    #[inline(never)]
    pub fn new(cx: &mut Context<'_>) -> Self {
        cx.camera.set_look_ahead(LOOK_AHEAD);
        Self {
            hero: Hero::new(cx, Health::new(R::HEARTS)),
            style: R::STYLE,
            shared: Shared::default(),
            setup: Setup::DONE,
            first_level: R::START,
            dead_for: 0,
            memory: Memory::default(),
            progress: Progress::default(),
            plugins: in_place(),
        }
    }

    /// Starts play at the [`progress`](Self::progress)'s checkpoint or, with none, at this level's start.
    /// False if the pack has no such level.
    pub fn begin(&mut self, cx: &mut Context<'_>, level: LevelId) -> bool {
        self.first_level = level;
        let (level, feet) = self.checkpoint(&cx.assets);
        self.arrive(cx, level, Arrival::Begin(feet))
    }

    /// Shows a level with no hero, as behind a menu. False if the pack has no such level.
    pub fn show(&mut self, cx: &mut Context<'_>, level: LevelId) -> bool {
        let exists = self.arrive(cx, level, Arrival::Show);
        // A menu's level is small, and is loaded before the menu is first drawn.
        self.set_up(cx);
        exists
    }

    /// Puts the hero back at his checkpoint. The screen should be covered.
    pub fn respawn(&mut self, cx: &mut Context<'_>) {
        let (level, feet) = self.checkpoint(&cx.assets);
        self.arrive(cx, level, Arrival::Respawn(feet));
    }

    fn checkpoint(&self, assets: &Pack) -> (LevelId, Option<Vec2>) {
        let found = self.progress.checkpoint().and_then(|id| Level::find(assets, id));
        found.map_or((self.first_level, None), |(level, object)| (level.id(), Some(object.feet())))
    }

    /// Plays a tick or, while a room is being set up, does a share of that.
    #[inline]
    pub fn play(&mut self, cx: &mut Context<'_>) -> Option<Outcome> {
        self.hero.is_idle = false;
        self.advance(cx, cx.pad());
        let is_scripted = self.shared.is_scripted;
        self.shared.outcome.take_if(|outcome| *outcome != Outcome::Checkpoint || !is_scripted)
    }

    /// A tick in which the player has no say, and nothing harms the hero: behind a menu, or once he has won.
    pub fn idle(&mut self, cx: &mut Context<'_>) {
        self.hero.is_idle = true;
        if self.hero.is_alive() {
            self.hero.character.protect(2);
        }
        self.advance(cx, Pad::default());
        self.shared.outcome = None;
    }

    #[inline(always)]
    fn advance(&mut self, cx: &mut Context<'_>, pad: Pad) {
        self.shared.prompt = None;
        if self.setup.is_done() { self.play_tick(cx, pad) } else { self.set_up(cx) }
    }

    #[inline(never)]
    fn play_tick(&mut self, cx: &mut Context<'_>, pad: Pad) {
        (self.hero.intent, self.shared.is_held) = (pad.into(), false);
        let (plugins, memory, mut play) = self.parts(cx, pad);
        let play = &mut play;
        plugins.input(play);
        play.world.set_paused(play.shared.is_held);
        if play.shared.is_held {
            return deliver(plugins, play);
        }
        if let Some((level, shift)) = edges::crossing(play) {
            return self.leave(cx, level, Arrival::Cross(shift), Transition::Fade);
        }

        play.shared.clock = play.shared.clock.wrapping_add(1);
        play.shared.look_from(play.camera.view().min.x);
        move_hero(play);
        plugins.on_tick(play);
        plugins.tick(play);
        if play.hero.is_active() {
            touch(play);
        }
        deliver(plugins, play);
        if !memory.is_empty() {
            memory.tick(plugins, play);
            deliver(plugins, play);
        }

        if self.hero.is_active() {
            self.follow_hero(cx);
        } else if !self.hero.is_idle {
            self.mourn(cx);
        }
    }

    #[inline(always)]
    fn follow_hero(&mut self, cx: &mut Context<'_>) {
        let centre = self.hero.centre();
        cx.camera.follow(centre);
        cx.camera.face(self.hero.character.facing());
        if let Some((level, door)) =
            self.shared.destination.and_then(|id| Level::find(&cx.assets, id))
        {
            let shift = door.feet() - self.hero.character.rect().feet();
            self.leave(cx, level.id(), Arrival::Cross(shift), Transition::Fade);
        } else if let Some(room) = self.shared.rooms.next(centre) {
            self.slide_to(cx, room);
        }
    }

    #[cold]
    fn mourn(&mut self, cx: &mut Context<'_>) {
        self.dead_for = self.dead_for.saturating_add(1);
        if self.dead_for == DYING_TICKS {
            self.hero.lives = self.hero.lives.map(|lives| lives.saturating_sub(1));
            if self.hero.lives == Some(0) {
                self.shared.outcome = Some(Outcome::Lost);
            } else {
                let (level, feet) = self.checkpoint(&cx.assets);
                self.leave(cx, level, Arrival::Respawn(feet), Transition::Iris);
            }
        }
    }

    /// Lets a game's own code act as a plug-in does, with the plug-ins at hand.
    pub fn act<T>(
        &mut self,
        cx: &mut Context<'_>,
        act: impl FnOnce(&mut R, &mut Play<'_, '_>) -> T,
    ) -> T {
        let (plugins, _, mut play) = self.parts(cx, cx.pad());
        let result = act(plugins, &mut play);
        deliver(plugins, &mut play);
        result
    }

    #[inline(always)]
    fn parts<'a, 'w>(
        &'a mut self,
        cx: &'a mut Context<'w>,
        pad: Pad,
    ) -> (&'a mut R, &'a mut Memory, Play<'a, 'w>) {
        let Context { world, camera, screen, particles, audio, rng, assets, .. } = cx;
        let Self { hero, style, shared, memory, plugins, progress, .. } = self;
        let game = &Self::MANIFEST;
        let play = Play {
            world,
            camera,
            screen,
            particles,
            audio,
            rng,
            assets,
            hero,
            progress,
            style,
            pad,
            shared,
            game,
        };
        (plugins, memory, play)
    }

    /// Whether the hero is in a level, alive or not, as he is not behind a menu.
    const fn has_hero(&self) -> bool {
        self.setup.has_hero()
    }

    /// Whether the hero is alive and in play: not on his way to a room, held still, or in a story.
    pub fn can_pause(&self) -> bool {
        self.setup.is_done()
            && !self.shared.is_held
            && !self.shared.is_scripted
            && self.hero.is_alive()
    }

    /// As [`View::is_hidden`].
    pub const fn is_hidden(&self) -> bool {
        self.shared.is_hidden
    }

    /// As [`Play::clock`].
    pub const fn clock(&self) -> u32 {
        self.shared.clock
    }

    /// Where the present level has the hero's feet at first.
    pub const fn level_start(&self) -> Vec2 {
        self.shared.rooms.start
    }

    pub(crate) fn view<'a, 'w>(&'a self, world: &'a World<'w>) -> View<'a, 'w> {
        let Self { hero, style, progress, shared, .. } = self;
        View { world, hero, progress, style, clock: shared.clock, is_hidden: shared.is_hidden }
    }
}

impl<R: Rules> Game for Stage<R> {
    type Bodies = R::Bodies;
    const MEMORY: MemoryPlan = R::MEMORY;

    fn start(cx: &mut Context<'_>) -> Self {
        Self::new(cx)
    }

    fn after_start(&mut self, cx: &mut Context<'_>) {
        self.begin(cx, cx.chosen_level().unwrap_or(R::START));
        self.finish_setting_up(cx);
    }

    fn tick(&mut self, cx: &mut Context<'_>) {
        if let Some(Outcome::Won | Outcome::Lost) = self.play(cx) {
            self.progress.clear();
            self.leave(cx, self.first_level, Arrival::Begin(None), Transition::Iris);
        }
    }

    #[inline(never)]
    fn react(&mut self, cx: &mut Context<'_>) {
        self.shared.is_hidden = cx.screen.is_hidden() || self.setup.is_unloaded();
        self.hero.character.catch_up(&mut cx.world, &self.hero.tuning);
        self.act(cx, R::react);
    }

    #[inline(never)]
    fn draw(&self, world: &World<'_>, canvas: &mut Canvas<'_>) {
        let view = self.view(world);
        self.plugins.draw(&view, canvas);
        self.hero.draw(world, canvas, view.clock);
        if let Some(at) = self.shared.prompt {
            canvas.draw(Sprite::new(PROMPT).at(at).ticks(view.clock).depth(Depth::Front));
        }
        if self.has_hero() {
            self.plugins.draw_hud(&view, canvas);
            self.plugins.draw_ui(&view, canvas);
        }
    }

    fn assets_changed(&mut self, cx: &mut Context<'_>) {
        self.hero.read_tuning(&cx.assets);
        self.shared.tunings.read_again(&cx.assets);
    }

    /// The hero keeps his place, his health and his progress.
    fn objects_changed(&mut self, cx: &mut Context<'_>) {
        let Some(level) = self
            .shared
            .rooms
            .level
            .filter(|_| !self.setup.is_leaving() && !self.setup.is_unloaded())
        else {
            return;
        };
        let (camera, was_paused) = (cx.camera.clone(), cx.world.is_paused());
        self.arrive(cx, level, if self.has_hero() { Arrival::Reload } else { Arrival::Show });
        self.finish_setting_up(cx);
        *cx.camera = camera;
        cx.camera.set_bounds(self.shared.rooms.bounds());
        cx.world.set_paused(was_paused);
    }

    fn spawns(class: &str) -> bool {
        R::CLASSES.contains(&class)
    }

    fn label(&self, body: Body<'_>) -> Label {
        let class = class::OWN.iter().chain(R::CLASSES).find(|class| tag(class) == body.tag());
        Label::new(class.unwrap_or(&"body")).in_state(match self.plugins.state_of(body) {
            _ if body.id() == self.hero.character.body() => self.hero.character.mode().name(),
            Some(state) => state,
            None if body.is_crushed() => "crushed",
            None if body.is_asleep() => "asleep",
            None if body.moved() != Vec2::ZERO => "moving",
            None => "idle",
        })
    }
}

/// Not inlined, so that a large value is made where it is to stay.
#[inline(never)]
fn in_place<T: Default>() -> T {
    T::default()
}

#[inline(always)]
fn move_hero(cx: &mut Play<'_, '_>) {
    let Hero { character, tuning, intent, events, animator, .. } = &mut *cx.hero;
    *events = character.tick(cx.world, tuning, *intent);
    animator.tick(cx.assets, character);
    if !events.is_empty() {
        answer_events(cx);
    }
}

#[inline(never)]
fn answer_events(cx: &mut Play<'_, '_>) {
    let rect = cx.hero.character.rect();
    for event in cx.hero.events.iter() {
        match event {
            Event::Jumped => cx.cue(Cue::Jump, rect.feet()),
            Event::Landed => cx.cue(Cue::Land, rect.feet()),
            Event::Slid | Event::Dashed => cx.cue(Cue::Slide, rect.feet()),
            Event::Splashed => cx.cue(Cue::Splash, rect.centre()),
            Event::HurtByHazard if cx.hero.is_alive() => cx.take_health(1),
            Event::Died => cx.kill_hero(),
            _ => {}
        }
    }
}

#[inline(always)]
fn touch(cx: &mut Play<'_, '_>) {
    let rect = cx.hero.character.rect();
    for body in cx.world.bodies_in(rect.grown(Vec2::px(1, 1))) {
        // He may be against many props, and they are not entities.
        let is_open = || matches!(body.kind(), BodyKind::Sensor | BodyKind::Character);
        if body.tag() >= class::HASHED && (!is_open() || body.rect().overlaps(rect)) {
            cx.shared.requests.push(Request::Send(Message::Touched(body.id()))).ok();
        }
    }
}

#[inline(always)]
fn deliver(plugins: &mut impl Rules, cx: &mut Play<'_, '_>) {
    if !cx.shared.requests.is_empty() || cx.shared.removals != Some(cx.world.removals()) {
        deliver_all(plugins, cx);
    }
}

/// An answer to one may be another. They share the list, and there are only so many bodies to remove, so
/// they come to an end.
#[inline(never)]
fn deliver_all(plugins: &mut impl Rules, cx: &mut Play<'_, '_>) {
    let mut next = 0;
    loop {
        let removals = Some(cx.world.removals());
        let request = match cx.shared.requests.get(next) {
            Some(&request) => {
                next += 1;
                request
            }
            None if core::mem::replace(&mut cx.shared.removals, removals) != removals => {
                Request::Send(Message::Removed)
            }
            None => return cx.shared.requests.clear(),
        };
        match request {
            Request::Send(message) => {
                match message {
                    Message::Hit(body, hit) if body == cx.hero.character.body() => {
                        cx.hurt_hero(hit.damage);
                    }
                    Message::Command(command) if command.id() == END => cx.win(),
                    _ => {}
                }
                plugins.receive(cx, &message);
                plugins.on_message(cx, &message);
            }
            Request::Summon { class, feet, velocity } => {
                let object = Object::new(class, Rect::new(feet, Vec2::ZERO));
                let body = memory::spawn(plugins, cx, &object);
                body.inspect(|&body| cx.world.set_velocity(body, velocity));
            }
        }
    }
}
