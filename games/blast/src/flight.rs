//! One attempt: the bombs go off, and the solver does the rest.

use destructure_engine::prelude::*;

use crate::assets::{effects, sounds};
use crate::plan::FUSE_TICKS;
use crate::props::Kind;

const BLAST_RADIUS: Fix = px(56);
const BLAST_STRENGTH: Fix = Fix::lit("6.25");
/// After the last bomb, the attempt ends when the jelly has lain still for this long...
const STILL_TICKS: u8 = 30;
/// ...or at the latest after this long.
const LONGEST: u16 = 600;

/// Where the jelly went, to aim the next attempt by.
pub type Trail = List<Vec2, 32>;

#[derive(Clone, Default, State)]
pub struct Flight {
    ticks: u16,
    still_for: u8,
    /// How many bombs have gone off.
    pub spent: u8,
    pub has_star: bool,
}

pub enum Landing {
    InNest,
    Elsewhere,
}

impl Flight {
    pub fn tick(&mut self, cx: &mut Context, bombs: &[Vec2], trail: &mut Trail) -> Option<Landing> {
        self.ticks += 1;
        let next_bomb = bombs.get(usize::from(self.spent));
        if let Some(&bomb) =
            next_bomb.filter(|_| self.ticks == FUSE_TICKS * u16::from(self.spent + 1))
        {
            explode(cx, bomb);
            self.spent += 1;
        }

        let Some(jelly) = Kind::Jelly.find(&cx.world) else { return Some(Landing::Elsewhere) };
        let (id, rect) = (jelly.id(), jelly.rect());
        let is_still = jelly.moved() == Vec2::ZERO;
        self.still_for = if is_still && next_bomb.is_none() { self.still_for + 1 } else { 0 };
        if !is_still && self.ticks.is_multiple_of(4) {
            // A long flight's end is left off.
            trail.push(rect.centre()).ok();
        }
        cx.camera.follow(rect.centre());

        let touched = |world: &World, kind| {
            world
                .bodies_in(rect)
                .find(|&it| Kind::of(it) == kind)
                .map(|it| (it.id(), it.rect().centre()))
        };
        if let Some((star, place)) = touched(&cx.world, Kind::Star) {
            cx.world.remove(star);
            cx.particles.emit(effects::SPARK, place);
            cx.audio.play(sounds::MENU_ACCEPT);
            self.has_star = true;
        }
        if let Some((_, nest)) = touched(&cx.world, Kind::Nest) {
            cx.world.teleport(id, nest - Vec2::px(0, 9));
            return Some(Landing::InNest);
        }
        let is_hurt = cx.world.terrain().tile_at(rect.centre()).is(Tile::HAZARD);
        (is_hurt || self.still_for > STILL_TICKS || self.ticks > LONGEST)
            .then_some(Landing::Elsewhere)
    }
}

fn explode(cx: &mut Context, at: Vec2) {
    for y in [-16, 0, 16] {
        for x in [-16, 0, 16] {
            if let Some(block) = cx.world.break_block(at + Vec2::px(x, y), 16) {
                cx.particles.emit(effects::RUBBLE, block.centre());
            }
        }
    }
    cx.world.blast(at, BLAST_RADIUS, BLAST_STRENGTH);
    cx.particles.emit(effects::EXPLOSION, at);
    cx.camera.shake(px(3), 12);
    cx.audio.play(Sound::new(sounds::EXPLOSION).priority(Priority::High));
}
