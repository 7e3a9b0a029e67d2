//! The hero's shots and the enemies'. They are points, not bodies.

use destructure_engine::level::CELL;
use destructure_engine::prelude::*;

use crate::cue::Cue;
use crate::damage::{Hit, Team};
use crate::message::{Message, Shot};
use crate::play::{Play, SHOTS, View};
use crate::plugin::Plugin;

const SIZE: Vec2 = Vec2::px(6, 6);
/// The hero's leave from this far inside him, or they would begin beyond a thin wall that he touches.
const INSET: Fix = px(6);

/// Flies up to `N` of the [`Shot`]s that anybody [fires](Play::fire), until they hit something or leave
/// the screen. One more takes the place of the oldest.
///
/// If the hero's tuning lets him shoot, it is his gun too, and his shots break blocks.
#[derive(Clone, State)]
#[non_exhaustive]
pub struct Shots<const N: usize = 12> {
    /// What he fires when he faces right: at first the sprite `shot`, at 5 px a tick. It
    /// leaves from his muzzle, whatever its `at`.
    pub gun: Shot,
    /// How many of his can be in the air: 3 at first. Several players pool theirs.
    pub most_in_air: u8,
    flying: List<Shot, N>,
}

impl<const N: usize> Default for Shots<N> {
    fn default() -> Self {
        let gun = Shot::new(const { SpriteId::named("shot") }, Vec2::ZERO, Vec2::px(5, 0));
        Self { gun: gun.dealing(Hit::new(Team::Players, 1)), most_in_air: 3, flying: List::new() }
    }
}

impl<const N: usize> Shots<N> {
    #[inline(never)]
    fn fire_gun(&mut self, cx: &mut Play<'_, '_>) {
        let (hero, Vec2 { x, y }) = (&cx.hero.character, self.gun.velocity);
        let at = hero.muzzle(&cx.hero.tuning) - Vec2::new(hero.facing().apply(INSET), px(0));
        self.flying
            .push(Shot { at, velocity: Vec2::new(hero.facing().apply(x), y), ..self.gun })
            .ok();
        cx.cue(Cue::Shoot, at);
    }
}

impl<const N: usize> Plugin for Shots<N> {
    const CLASSES: &'static [&'static str] = &[SHOTS];

    #[inline]
    fn input(&mut self, cx: &mut Play<'_, '_>) {
        let (most, own) =
            (usize::from(self.most_in_air), |it: &&Shot| it.hit.team == self.gun.hit.team);
        if self.flying.len() >= most
            && (self.flying.is_full()
                || self.flying.iter().filter(own).count() >= most * cx.heroes().count())
        {
            cx.each_hero(|cx| cx.hero.intent = cx.hero.intent.shoot(false));
        }
    }

    #[inline]
    fn tick(&mut self, cx: &mut Play<'_, '_>) {
        cx.each_hero(|cx| {
            if cx.hero.events.has(Event::Shot) {
                self.fire_gun(cx);
            }
        });
        if !self.flying.is_empty() {
            self.flying.retain(|shot| fly(shot, cx));
        }
    }

    #[inline]
    fn receive(&mut self, _: &mut Play<'_, '_>, message: &Message) {
        match message {
            Message::Fire(shot) => {
                if self.flying.is_full() {
                    self.flying.remove(0);
                }
                self.flying.push(*shot).ok();
            }
            Message::Entered => self.flying.clear(),
            _ => {}
        }
    }

    #[inline]
    fn draw(&self, view: &View<'_, '_>, canvas: &mut Canvas<'_>) {
        for shot in &self.flying {
            let sprite = Sprite::new(shot.sprite).at(shot.at).facing(way(shot)).ticks(view.clock);
            // One that can hurt him must never be left out.
            canvas.draw(if shot.hit.team == Team::Players { sprite } else { sprite.essential() });
        }
    }
}

fn way(shot: &Shot) -> Facing {
    if shot.velocity.x < px(0) { Facing::Left } else { Facing::Right }
}

/// False once it is spent.
#[inline(never)]
fn fly(shot: &mut Shot, cx: &mut Play<'_, '_>) -> bool {
    let limited = |speed: Fix| speed.max(px(-CELL)).min(px(CELL));
    shot.velocity = Vec2::new(limited(shot.velocity.x), limited(shot.velocity.y + shot.gravity));
    shot.at += shot.velocity;

    let met = cx.world.bodies_in(Rect::around(shot.at, SIZE)).find(|&body| shot.hit.meets(body));
    if let Some(body) = met.map(|body| body.id()) {
        cx.send(Message::Hit(body, shot.hit.going(way(shot))));
    } else if !cx.world.terrain().tile_at(shot.at).is(Tile::SOLID) {
        return cx.is_near(shot.at);
    } else if shot.hit.team == Team::Players {
        cx.break_block(shot.at);
    }
    cx.cue(Cue::Ricochet, shot.at);
    false
}
