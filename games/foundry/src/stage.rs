//! A hero in a site: what he touches, how he dies and comes back, and how he wins.

use destructure_engine::prelude::*;

use crate::assets::{effects, sounds};
use crate::feedback;
use crate::hero::{HEARTS, Hero};
use crate::kind::Kind;
use crate::site::Site;

/// A death is shown for the first of these, and then fades out over the second.
const DYING_TICKS: u8 = 48;
const FADE_TICKS: u8 = 12;
/// He is safe for this long when he comes back, as an enemy may be standing there.
const GRACE_TICKS: u16 = 60;
const MOST_LIVES: u8 = 9;
const HEARTS_IN_A_PICKUP: u8 = 3;
/// A boulder that is any slower does no harm.
const DANGEROUS_SPEED: Fix = ratio(1, 2);

/// How a stage ends.
pub enum Outcome {
    Cleared,
    OutOfLives,
}

#[derive(Clone, State)]
pub struct Stage {
    site: Site,
    /// There is none in the levels behind the menus.
    hero: Option<Hero>,
    /// `None` if they are not counted.
    lives: Option<u8>,
    /// Where the hero comes back.
    checkpoint: Vec2,
    dead_for: u8,
    played_for: u32,
}

impl Stage {
    /// Inlined, the copies of its lists would stay on the stack for the rest of `Game::start`.
    #[inline(never)]
    pub fn new(assets: &Pack) -> Self {
        let site = Site::new(assets);
        Self { site, hero: None, lives: None, checkpoint: Vec2::ZERO, dead_for: 0, played_for: 0 }
    }

    /// Opens a level to be looked at.
    pub fn show(&mut self, cx: &mut Context, level: LevelId) {
        self.site.open(cx, level);
        (self.hero, self.checkpoint) = (None, self.site.start());
        (self.dead_for, self.played_for) = (0, 0);
    }

    /// Opens a level to be played.
    pub fn begin(&mut self, cx: &mut Context, level: LevelId, lives: Option<u8>) {
        self.show(cx, level);
        (self.hero, self.lives) = (Hero::spawn(cx, self.checkpoint), lives);
    }

    /// Does now what would have been spread over the next few ticks.
    pub fn finish_setting_up(&mut self, cx: &mut Context) {
        while !self.site.is_ready() {
            self.set_up(cx);
        }
        cx.world.set_paused(false);
    }

    fn set_up(&mut self, cx: &mut Context) {
        self.site.set_up(cx);
        // Now that the lifts and crates are there, he may have to stand elsewhere.
        if let Some(hero) = &mut self.hero
            && self.site.is_ready()
            && self.played_for == 0
        {
            hero.respawn(&mut cx.world, self.checkpoint);
            cx.camera.cut_to(hero.centre());
        }
    }

    /// Time stands still while a room is set up, and while the camera slides to it.
    fn hold_still(&mut self, cx: &mut Context) -> bool {
        let is_held = !self.site.is_ready();
        cx.world.set_paused(is_held);
        if is_held {
            self.set_up(cx);
        }
        is_held
    }

    /// A tick in which the player has no say: behind a menu, or once the stage is won.
    pub fn idle(&mut self, cx: &mut Context) {
        if !self.hold_still(cx) {
            self.site.tick(cx, None);
            self.hero.iter_mut().for_each(|hero| hero.celebrate(&mut cx.world));
        }
    }

    pub fn play(&mut self, cx: &mut Context) -> Option<Outcome> {
        if self.hold_still(cx) {
            return None;
        }
        self.played_for += 1;
        let hero = self.hero.as_mut()?;
        if hero.is_dead() {
            self.site.tick(cx, None);
            return self.mourn(cx);
        }
        hero.tick(cx, Intent::from(cx.pad()), &mut self.site.shots);
        self.site.tick(cx, Some(hero.centre()));
        if hero.is_dead() {
            return None;
        }
        if self.site.harms(hero.character.rect()) {
            hero.hurt(cx);
        }
        cx.camera.follow(hero.centre());
        cx.camera.face(hero.character.facing());
        self.site.follow(cx, hero.centre());
        let is_won = self.touch_things(cx) || self.site.enemies.is_boss_beaten();
        (is_won && self.hero.as_ref().is_some_and(|hero| !hero.is_dead()))
            .then_some(Outcome::Cleared)
    }

    /// True if one of them is the exit.
    fn touch_things(&mut self, cx: &mut Context) -> bool {
        let Some(hero) = &mut self.hero else { return false };
        let rect = hero.character.rect();
        // The solver keeps a boulder out of him, so he feels for it a little way off.
        let mut touched = List::<_, 8>::new();
        for body in cx.world.bodies_in(rect.grown(Vec2::px(1, 0))) {
            let matters = match (Kind::of(body), body.kind()) {
                (Kind::Boulder, _) => body.moved().x.abs() > DANGEROUS_SPEED,
                (Kind::Player, _) => false,
                (_, BodyKind::Sensor | BodyKind::Character) => body.rect().overlaps(rect),
                _ => false,
            };
            if matters {
                touched.push((body.id(), Kind::of(body), body.rect())).ok();
            }
        }
        for &(id, kind, place) in &touched {
            match kind {
                Kind::Exit => return true,
                Kind::Checkpoint if self.checkpoint != place.feet() => {
                    self.checkpoint = place.feet();
                    feedback::burst(cx, effects::SPARKLE, sounds::CHECKPOINT, place.centre());
                }
                Kind::Health if hero.health < HEARTS && !hero.is_dead() => {
                    hero.health = (hero.health + HEARTS_IN_A_PICKUP).min(HEARTS);
                    self.site.take(cx, id);
                }
                Kind::Life => {
                    self.lives = self.lives.map(|lives| (lives + 1).min(MOST_LIVES));
                    self.site.take(cx, id);
                }
                Kind::Boulder => {
                    hero.hurt(cx);
                    feedback::shatter(cx, id, effects::SCRAP);
                }
                _ if kind.is_enemy() => hero.hurt(cx),
                _ => {}
            }
        }
        false
    }

    fn mourn(&mut self, cx: &mut Context) -> Option<Outcome> {
        self.dead_for += 1;
        if self.dead_for == DYING_TICKS {
            self.lives = self.lives.map(|lives| lives.saturating_sub(1));
            if self.lives == Some(0) {
                return Some(Outcome::OutOfLives);
            }
            cx.screen.fade_out(FADE_TICKS.into());
        } else if self.dead_for == DYING_TICKS + FADE_TICKS {
            self.go_back(cx);
        }
        None
    }

    /// Puts the hero at the last checkpoint, with its room as it first was.
    pub fn go_back(&mut self, cx: &mut Context) {
        let Some(hero) = &mut self.hero else { return };
        self.dead_for = 0;
        hero.respawn(&mut cx.world, self.checkpoint);
        hero.character.protect(GRACE_TICKS);
        self.site.return_to(cx, hero.centre());
        cx.screen.fade_in(FADE_TICKS.into());
    }

    pub fn assets_changed(&mut self, cx: &mut Context) {
        let (camera, was_paused) = (cx.camera.clone(), cx.world.is_paused());
        let here = self.hero.as_ref().map_or(camera.view().centre(), Hero::centre);
        if self.site.assets_changed(cx, here) {
            self.finish_setting_up(cx);
            *cx.camera = camera;
            cx.world.set_paused(was_paused);
        }
    }

    /// Fills the hero's room from the level as it now is. He keeps his health and his checkpoint.
    pub fn objects_changed(&mut self, cx: &mut Context, level: LevelId) {
        let (had_checkpoint, was_paused) =
            (self.checkpoint != self.site.start(), cx.world.is_paused());
        self.site.open(cx, level);
        if !had_checkpoint {
            self.checkpoint = self.site.start();
        }
        if let Some(old) = self.hero.take() {
            self.hero = Hero::spawn(cx, old.character.rect().feet());
            self.hero.iter_mut().for_each(|hero| hero.health = old.health);
            self.site.return_to(cx, old.centre());
        }
        self.finish_setting_up(cx);
        cx.world.set_paused(was_paused);
    }

    pub fn react(&mut self, cx: &mut Context) {
        self.hero.iter_mut().for_each(|hero| hero.catch_up(&mut cx.world));
        self.site.react(cx);
    }

    #[inline(never)]
    pub fn draw(&self, world: &World, canvas: &mut Canvas) {
        self.site.draw(world, canvas, self.checkpoint);
        if let Some(hero) = &self.hero {
            hero.draw(world, canvas, self.site.clock());
            self.site.darkness.draw_lamp(canvas, || hero.centre());
        }
    }

    /// A body's `state` in a trace.
    pub fn state_of(&self, body: Body) -> &'static str {
        match (Kind::of(body), &self.hero) {
            (Kind::Player, Some(hero)) => hero.character.mode().name(),
            (Kind::Checkpoint, _) if body.rect().feet() == self.checkpoint => "on",
            (Kind::Checkpoint, _) => "off",
            (kind, _) if kind.is_enemy() => self.site.enemies.state_of(body.id()),
            _ if body.is_crushed() => "crushed",
            _ if body.is_asleep() => "asleep",
            _ if body.moved() != Vec2::ZERO => "moving",
            _ => "idle",
        }
    }

    pub const fn site(&self) -> &Site {
        &self.site
    }

    pub const fn hero(&self) -> Option<&Hero> {
        self.hero.as_ref()
    }

    pub const fn lives(&self) -> Option<u8> {
        self.lives
    }

    /// For how many ticks it has been played.
    pub const fn played_for(&self) -> u32 {
        self.played_for
    }
}
