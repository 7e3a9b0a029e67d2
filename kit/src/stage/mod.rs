//! A hero in a world, and the order of a tick among its plug-ins.
//!
//! `edges`, `memory` and `steps` come first; `setup` uses them to take the hero from place to place.
//! `cameras`, `places`, `party` and `together` are for a game of several players.

mod cameras;
mod edges;
mod memory;
mod party;
mod places;
mod setup;
mod steps;
mod together;

use destructure_engine::memory::MemoryPlan;
use destructure_engine::prelude::*;
use destructure_engine::video::Transition;

use crate::class::{self, tag};
use crate::damage::Health;
use crate::hero::Hero;
use crate::message::Outcome;
use crate::play::{Manifest, ONE_SIGHT, Partner, Play, Shared, View};
use crate::progress::Progress;
use crate::rules::Rules;
use crate::style::Style;
use memory::Memory;
use party::Party;
use setup::{Arrival, Setup};
use steps::{deliver, move_hero, touch};

/// A death is shown for this long before the screen is covered.
const DYING_TICKS: u8 = 48;
/// He is safe for this long when he comes back, as an enemy may be standing there.
const GRACE_TICKS: u16 = 60;
const LOOK_AHEAD: Fix = px(24);
const PROMPT: SpriteId = SpriteId::named("prompt");

/// A game's plug-ins and its hero, in whichever room of whichever level he has come to.
///
/// It is a [`Game`] that starts at once, and starts again when it is won or lost. A game with screens of
/// its own keeps one, calls [`play`](Self::play) in its `tick`, and passes on the other calls of `Game`.
#[derive(Clone, State)]
#[non_exhaustive]
pub struct Stage<R> {
    /// The player's character. Of [several](Rules::PLAYERS) it is the one who last led the way, who is
    /// alive if any is: see [`hero_of`](Self::hero_of).
    pub hero: Hero,
    /// How text looks, and its language.
    pub style: Style,
    shared: Shared,
    setup: Setup,
    /// Where he comes back until he has found a checkpoint.
    first_level: LevelId,
    party: Party,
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
            party: Party::default(),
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
        self.hero.seat.is_idle = false;
        self.advance(cx, true);
        let is_scripted = self.shared.is_scripted;
        self.shared.outcome.take_if(|outcome| *outcome != Outcome::Checkpoint || !is_scripted)
    }

    /// A tick in which the player has no say, and nothing harms the hero: behind a menu, or once he has won.
    pub fn idle(&mut self, cx: &mut Context<'_>) {
        self.hero.seat.is_idle = true;
        if self.hero.is_alive() {
            self.hero.character.protect(2);
        }
        self.advance(cx, false);
        self.shared.outcome = None;
    }

    #[inline(always)]
    fn advance(&mut self, cx: &mut Context<'_>, has_pads: bool) {
        self.shared.prompt = None;
        if !self.setup.is_done() {
            return self.set_up(cx);
        }
        let is_alone = || cx.players() == Players::NONE.with(self.hero.player());
        if R::PLAYERS > 1 && (self.has_partners() || !is_alone()) {
            self.seat_players(cx);
        }
        self.play_tick(cx, has_pads);
    }

    #[inline(never)]
    fn play_tick(&mut self, cx: &mut Context<'_>, has_pads: bool) {
        let is_together = self.has_partners();
        let (plugins, memory, mut play) = self.parts(cx, has_pads);
        let play = &mut play;
        (play.hero.intent, play.shared.is_held) = (play.pad.into(), false);
        if is_together {
            together::read_pads(play);
        }
        plugins.input(play);
        play.world.set_paused(play.shared.is_held);
        if play.shared.is_held {
            return deliver(plugins, play);
        }
        if let Some((level, shift)) = edges::crossing(play, play.hero) {
            return self.leave(cx, level, Arrival::Cross(shift), Transition::Fade);
        }
        if is_together && let Some((player, (level, shift))) = together::crossing(play) {
            self.promote(player);
            return self.leave(cx, level, Arrival::Cross(shift), Transition::Fade);
        }

        play.shared.clock = play.shared.clock.wrapping_add(1);
        let left = play.camera.view().min.x;
        play.look_between(left, left);
        move_hero(play);
        if is_together {
            together::move_partners(play);
        }
        plugins.on_tick(play);
        plugins.tick(play);
        if play.hero.is_active() {
            touch(play);
        }
        deliver(plugins, play);
        let opener = if is_together { together::touch_all(plugins, play) } else { None };
        if !memory.is_empty() {
            memory.tick(plugins, play);
            deliver(plugins, play);
        }

        if is_together {
            self.keep_together(cx, opener);
        }
        if self.hero.is_active() {
            self.follow_hero(cx);
        } else if !self.hero.seat.is_idle {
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
        if self.party.mourn() == DYING_TICKS {
            let lives = self.hero.lives.map(|lives| lives.saturating_sub(1));
            self.heroes_mut().for_each(|hero| hero.lives = lives);
            if lives == Some(0) {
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
        let (plugins, _, mut play) = self.parts(cx, true);
        let result = act(plugins, &mut play);
        deliver(plugins, &mut play);
        result
    }

    #[inline(always)]
    fn parts<'a, 'w>(
        &'a mut self,
        cx: &'a mut Context<'w>,
        has_pads: bool,
    ) -> (&'a mut R, &'a mut Memory, Play<'a, 'w>) {
        let is_together = self.has_partners();
        let Self { hero, style, shared, party, memory, plugins, progress, .. } = self;
        let pad_of = |hero: &Hero| match has_pads {
            true if R::PLAYERS > 1 => cx.pad_of(hero.player()),
            true => cx.pad(),
            false => Pad::default(),
        };
        let (pad, mut partners) = (pad_of(hero), [None, None, None]);
        if is_together {
            for (place, hero) in partners.iter_mut().zip(&mut party.partners) {
                *place = Some(Partner { pad: pad_of(hero), hero });
            }
        }
        let Context { world, camera, cameras, screen, particles, audio, rng, assets, .. } = cx;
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
            cameras,
            partners,
            sight: ONE_SIGHT,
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

    #[inline(always)]
    pub(crate) fn view<'a, 'w>(&'a self, world: &'a World<'w>, viewer: Player) -> View<'a, 'w> {
        let (Self { hero: leader, style, progress, .. }, partners) = (self, self.partners());
        let hero = partners.iter().find(|it| it.player() == viewer).unwrap_or(leader);
        let Shared { clock, is_hidden, .. } = self.shared;
        View { world, hero, progress, style, clock, is_hidden, leader, partners }
    }

    /// The viewer's own is on top, and only he has a prompt.
    #[inline(never)]
    fn draw_heroes(&self, view: &View<'_, '_>, canvas: &mut Canvas<'_>) {
        let others =
            self.heroes().filter(|it| !view.is_hidden && it.player() != view.hero.player());
        for hero in others.chain([view.hero]) {
            if let Some(sprite) = hero.sprite(view.world, view.clock) {
                canvas.draw(hero.coloured(sprite));
            }
        }
        if let Some(at) = view.hero.seat.company.prompt.filter(|_| !self.shared.is_scripted) {
            draw_prompt(at, view, canvas);
        }
    }
}

impl<R: Rules> Game for Stage<R> {
    type Bodies = R::Bodies;
    const MEMORY: MemoryPlan = R::MEMORY;
    const MULTIPLAYER: Multiplayer = match R::PLAYERS {
        1 => Multiplayer::OFF,
        players => Multiplayer::up_to(players, R::STYLE.font).themed(R::STYLE.theme),
    };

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
        if self.has_partners() {
            for hero in &mut self.party.partners {
                hero.character.catch_up(&mut cx.world, &hero.tuning);
            }
        }
        self.act(cx, R::react);
    }

    #[inline(never)]
    fn draw(&self, world: &World<'_>, canvas: &mut Canvas<'_>) {
        let view = self.view(world, canvas.viewer());
        self.plugins.draw(&view, canvas);
        if self.has_partners() || R::PLAYERS > 1 && self.hero.player() != Player::One {
            self.draw_heroes(&view, canvas);
        } else if let Some(sprite) = self.hero.sprite(world, view.clock) {
            canvas.draw(sprite);
        }
        if let Some(at) = self.shared.prompt {
            draw_prompt(at, &view, canvas);
        }
        if self.has_hero() {
            self.plugins.draw_hud(&view, canvas);
            self.plugins.draw_ui(&view, canvas);
        }
    }

    fn assets_changed(&mut self, cx: &mut Context<'_>) {
        self.heroes_mut().for_each(|hero| hero.read_tuning(&cx.assets));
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
        let hero = self.heroes().find(|hero| hero.character.body() == body.id());
        let state = hero.map(|hero| match hero.carrier() {
            Some(_) => "carried",
            None => hero.character.mode().name(),
        });
        Label::new(class.unwrap_or(&"body")).in_state(
            match state.or_else(|| self.plugins.state_of(body)) {
                Some(state) => state,
                None if body.is_crushed() => "crushed",
                None if body.is_asleep() => "asleep",
                None if body.moved() != Vec2::ZERO => "moving",
                None => "idle",
            },
        )
    }
}

fn draw_prompt(at: Vec2, view: &View<'_, '_>, canvas: &mut Canvas<'_>) {
    canvas.draw(Sprite::new(PROMPT).at(at).ticks(view.clock).depth(Depth::Front));
}

/// Not inlined, so that a large value is made where it is to stay.
#[inline(never)]
fn in_place<T: Default>() -> T {
    T::default()
}
