//! Things that work by themselves, or when they are shot.

mod bomb;
mod chute;
mod hanging;
mod piston;

use destructure_engine::prelude::*;

use crate::kind::Kind;
use bomb::Bomb;
pub use bomb::Explosion;
use chute::Chute;
use hanging::Hanging;
use piston::Piston;

#[derive(Clone, State)]
enum Machine {
    Piston(Piston),
    Chute(Chute),
    Hanging(Hanging),
    Bomb(Bomb),
}

/// Each machine, with the place that tells which room it is in.
#[derive(Clone, Default, State)]
pub struct Machines(List<(Vec2, Machine), 32>);

impl Machines {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn forget(&mut self, is_gone: impl Fn(Vec2) -> bool) {
        self.0.retain(|(place, _)| !is_gone(*place));
    }

    pub fn spawn(&mut self, world: &mut World, kind: Kind, object: &Object) {
        self.add(object.rect().centre(), || match kind {
            Kind::Piston => Piston::spawn(world, object).map(Machine::Piston),
            Kind::Chute => Some(Machine::Chute(Chute::new(object))),
            Kind::Hanging => Hanging::spawn(world, object).map(Machine::Hanging),
            _ => Bomb::spawn(world, object.feet()).map(Machine::Bomb),
        });
    }

    pub fn throw_bomb(&mut self, world: &mut World, from: Vec2, velocity: Vec2) {
        self.add(from, || Bomb::throw(world, from, velocity).map(Machine::Bomb));
    }

    fn add(&mut self, place: Vec2, make: impl FnOnce() -> Option<Machine>) {
        if !self.0.is_full()
            && let Some(machine) = make()
        {
            self.0.push((place, machine)).ok();
        }
    }

    /// At most one bomb goes off in a tick. The others wait their turn.
    pub fn tick(&mut self, cx: &mut Context, tile_size: u8) -> Option<Explosion> {
        let mut explosion = None;
        self.0.retain(|(_, machine)| {
            match machine {
                Machine::Piston(piston) => piston.tick(cx),
                Machine::Chute(chute) => chute.tick(cx),
                Machine::Hanging(_) => {}
                Machine::Bomb(bomb) => {
                    explosion = explosion.or_else(|| bomb.tick(cx, tile_size));
                    return !bomb.is_spent();
                }
            }
            true
        });
        explosion
    }

    /// A shot has struck this body.
    pub fn strike(&mut self, cx: &mut Context, body: BodyId, way: Facing) {
        for (_, machine) in &mut self.0 {
            match machine {
                Machine::Hanging(hanging) if hanging.body == body => hanging.cut(cx),
                Machine::Bomb(bomb) if bomb.body == body => bomb.strike(cx, way),
                _ => {}
            }
        }
    }

    pub fn draw(&self, world: &World, canvas: &mut Canvas) {
        for (_, machine) in &self.0 {
            match machine {
                Machine::Piston(piston) => piston.draw(world, canvas),
                Machine::Chute(_) => {}
                Machine::Hanging(hanging) => hanging.draw(world, canvas),
                Machine::Bomb(bomb) => bomb.draw(world, canvas),
            }
        }
    }
}

/// A property that counts something.
fn count(object: &Object, name: &str) -> u16 {
    object.get::<i32>(name).unwrap_or(0).clamp(0, 10_000) as u16
}
