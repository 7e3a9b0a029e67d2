//! What all enemies share: a body, health, and a flash when they are hit.

mod boss;
mod flyer;
mod hopper;
mod turret;

use destructure_engine::prelude::*;

use crate::assets::{effects, sounds, sprites, tuning};
use crate::feedback;
use crate::kind::Kind;
use crate::machines::Machines;
use crate::shots::Shots;
use boss::Boss;
use flyer::Flyer;
use hopper::Hopper;
use turret::Turret;

pub const BOSS_HEALTH: u8 = 32;
/// How many can move in one frame. A greater crowd takes turns, `TURN` at a time, and so is slower.
const CROWD: usize = 100;
const TURN: usize = 72;
/// They do not meet one another, which spares the solver a contact for each that passes another.
const ENEMIES: Layers = Layers::layer(1);
const FLASH_TICKS: u8 = 6;

/// What an enemy can see and use.
pub struct Surroundings<'a> {
    /// The hero's centre, while there is one to go after.
    pub hero: Option<Vec2>,
    pub shots: &'a mut Shots,
    pub machines: &'a mut Machines,
}

#[derive(Clone, State)]
pub struct Enemies {
    all: List<Enemy, 143>,
    /// It dies slowly, and in its own way.
    boss: Option<Boss>,
    walker: Tuning,
    hopper: Tuning,
    boss_tuning: Tuning,
}

#[derive(Clone, State)]
struct Enemy {
    body: BodyId,
    health: u8,
    flash: u8,
    brain: Brain,
}

#[derive(Clone, State)]
enum Brain {
    Walker(Character),
    Hopper(Hopper),
    Flyer(Flyer),
    Turret(Turret),
}

impl Enemies {
    pub fn new(assets: &Pack) -> Self {
        let open = |id| Tuning::open(assets, id).unwrap_or(Tuning::WALKER);
        Self {
            all: List::new(),
            boss: None,
            walker: open(tuning::WALKER),
            hopper: open(tuning::HOPPER),
            boss_tuning: open(tuning::BOSS),
        }
    }

    pub fn clear(&mut self) {
        self.all.clear();
        self.boss = None;
    }

    pub fn forget_removed(&mut self, world: &World) {
        self.all.retain(|enemy| world.body(enemy.body).is_some());
        self.boss.take_if(|boss| world.body(boss.body()).is_none());
    }

    pub fn spawn(&mut self, world: &mut World, kind: Kind, feet: Vec2) {
        if kind == Kind::Boss {
            self.boss = self.boss.take().or_else(|| Boss::spawn(world, feet, &self.boss_tuning));
        } else if !self.all.is_full()
            && let Some(enemy) = self.make(world, kind, feet)
        {
            self.all.push(enemy).ok();
        }
    }

    fn make(&self, world: &mut World, kind: Kind, feet: Vec2) -> Option<Enemy> {
        let area = Rect::standing_at(feet, Vec2::px(14, 14));
        let body = |def: BodyDef| def.tag(kind.tag()).layers(ENEMIES).mask(!ENEMIES);
        let (body, health, brain) = match kind {
            Kind::Flyer => (kind.spawn_ghost(world, area)?, 1, Brain::Flyer(Flyer::new(area))),
            Kind::Turret => (kind.spawn_ghost(world, area)?, 4, Brain::Turret(Turret::new(feet))),
            Kind::Hopper => {
                let legs = Character::spawn_with(world, &self.hopper, feet, body).ok()?;
                (legs.body(), 3, Brain::Hopper(Hopper::new(legs)))
            }
            _ => {
                let legs = Character::spawn_with(world, &self.walker, feet, body).ok()?;
                (legs.body(), 2, Brain::Walker(legs))
            }
        };
        Some(Enemy { body, health, flash: 0, brain })
    }

    pub fn tick(&mut self, cx: &mut Context, around: &mut Surroundings) {
        let count = self.all.len();
        // While the screen is hidden the picture is loading, and needs some of the frame.
        let most = if count > CROWD || cx.screen.is_hidden() { TURN } else { CROWD };
        let first = if count > most { cx.ticks() as usize % count * most % count } else { 0 };
        let (earlier, later) = self.all.split_at_mut(first);
        let mut any_died = false;
        for enemy in later.iter_mut().chain(earlier).take(most) {
            enemy.flash = enemy.flash.saturating_sub(1);
            let events = match &mut enemy.brain {
                Brain::Walker(legs) => {
                    let onward = legs.patrol(&cx.world);
                    legs.tick(&mut cx.world, &self.walker, onward)
                }
                Brain::Hopper(hopper) => hopper.tick(cx, &self.hopper, around.hero),
                Brain::Flyer(flyer) => flyer.tick(&mut cx.world, enemy.body, around.hero),
                Brain::Turret(turret) => turret.tick(cx, around),
            };
            if events.has(Event::Died) {
                enemy.destroy(cx);
                any_died = true;
            }
        }
        if any_died {
            self.forget_removed(&cx.world);
        }
        if let Some(boss) = &mut self.boss {
            boss.tick(cx, &self.boss_tuning, around);
        }
    }

    pub fn hurt(&mut self, cx: &mut Context, body: BodyId, damage: u8) {
        if let Some(boss) = self.boss.as_mut().filter(|boss| boss.body() == body) {
            return boss.hurt(cx, damage);
        }
        let Some(index) = self.all.iter().position(|enemy| enemy.body == body) else { return };
        let enemy = &mut self.all[index];
        (enemy.health, enemy.flash) = (enemy.health.saturating_sub(damage), FLASH_TICKS);
        if enemy.health > 0 {
            cx.audio.play(sounds::HIT);
        } else {
            enemy.destroy(cx);
            self.all.remove(index);
        }
    }

    pub fn hurt_within(&mut self, cx: &mut Context, area: Rect, damage: u8) {
        let mut caught = List::<BodyId, 8>::new();
        for body in cx.world.bodies_in(area).filter(|&body| Kind::of(body).is_enemy()) {
            caught.push(body.id()).ok();
        }
        caught.iter().for_each(|&body| self.hurt(cx, body, damage));
    }

    pub fn boss_health(&self) -> Option<u8> {
        self.boss.as_ref().map(|boss| boss.health)
    }

    pub fn is_boss_beaten(&self) -> bool {
        self.boss.as_ref().is_some_and(Boss::is_beaten)
    }

    /// An enemy's `state` in a trace.
    pub fn state_of(&self, body: BodyId) -> &'static str {
        let Some(enemy) = self.all.iter().find(|enemy| enemy.body == body) else {
            return self.boss.as_ref().map_or("idle", Boss::state);
        };
        match &enemy.brain {
            _ if enemy.flash > 0 => "hurt",
            Brain::Walker(legs) | Brain::Hopper(Hopper { legs, .. }) => legs.mode().name(),
            Brain::Flyer(_) => "fly",
            Brain::Turret(_) => "idle",
        }
    }

    #[inline(never)]
    pub fn draw(&self, world: &World, canvas: &mut Canvas, most: usize, clock: u32) {
        self.boss.iter().for_each(|boss| boss.draw(canvas, clock));
        // Most of a crowd is off the screen, and finding a walker's feet on a slope is slow.
        let (left, width) = (canvas.view().min.x - px(32), canvas.view().width() + px(48));
        for enemy in &self.all[..most.min(self.all.len())] {
            if let Brain::Walker(legs) = &enemy.brain {
                if (legs.rect().min.x - left).to_bits() as u32 >= width.to_bits() as u32 {
                    continue;
                }
                if enemy.flash == 0 {
                    let sprite = Sprite::new(sprites::WALKER_WALK).on_character(legs, world);
                    canvas.draw(sprite.ticks(clock));
                    continue;
                }
            }
            enemy.draw(world, canvas, clock);
        }
    }
}

impl Enemy {
    #[inline(never)]
    fn draw(&self, world: &World, canvas: &mut Canvas, clock: u32) {
        let sprite = match &self.brain {
            Brain::Walker(legs) => Sprite::new(sprites::WALKER_WALK).on_character(legs, world),
            Brain::Hopper(hopper) => hopper.sprite(world),
            Brain::Flyer(flyer) => flyer.sprite(),
            Brain::Turret(turret) => turret.sprite(),
        };
        let sprite = sprite.ticks(clock);
        canvas.draw(if self.flash > 0 { sprite.flash(Colour::WHITE) } else { sprite });
    }

    fn destroy(&self, cx: &mut Context) {
        let Some(centre) = cx.world.body(self.body).map(|it| it.rect().centre()) else { return };
        cx.world.remove(self.body);
        feedback::burst(cx, effects::WRECK, sounds::EXPLOSION, centre);
    }
}

/// The way from one point to another.
fn toward(from: Vec2, to: Vec2) -> Facing {
    if to.x < from.x { Facing::Left } else { Facing::Right }
}

/// The hero, if he is within this range on both axes.
fn sighted(hero: Option<Vec2>, from: Vec2, range: Vec2) -> Option<Vec2> {
    hero.filter(|&hero| Rect { min: from - range, max: from + range }.contains(hero))
}
