//! Plays a room by the least rules that a game would have, and keeps every tick.

use std::fmt;

use destructure_engine::level::Level;
use destructure_engine::platform::WorldAccess;

use super::room::Room;
use crate::rig::*;

/// For how long the hero lies dead, before he comes back at the start.
const DEAD_TICKS: u32 = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Hero,
    Crate,
    Ball,
    Lift,
    Walker,
}

/// One body after one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    pub area: Area,
    pub is_asleep: bool,
    /// A character's. Any body that is gone counts as dead.
    pub mode: Mode,
}

pub struct Run {
    pub level: Level,
    /// The hero is the first.
    pub roles: Vec<Role>,
    pub ticks: Vec<Vec<Sample>>,
}

pub fn play(room: &Room) -> Run {
    play_with(room, |_| {})
}

/// `before_tick` is done to each character.
pub fn play_with(room: &Room, before_tick: fn(&mut Character)) -> Run {
    let level = destructure_format::sketch(&room.rows.join(" ")).open();
    let mut bodies = Bodies::<32>::new();
    let world = &mut bodies.world();
    world.load(&level);
    let tuning = &Tuning::CLASSIC;
    let mut hero = Character::spawn(world, tuning, room.start, 0).unwrap();
    let props = Vec::from_iter(room.props.iter().map(|&def| world.spawn(def).unwrap()));
    let spawn = |&feet| Character::spawn(world, &Tuning::WALKER, feet, 0).unwrap();
    let mut walkers = Vec::from_iter(room.walkers.iter().map(spawn));

    let mut roles = vec![Role::Hero];
    roles.extend(props.iter().map(|&id| role_of(world.body(id).unwrap())));
    roles.extend(walkers.iter().map(|_| Role::Walker));

    let (mut pad, mut dead_for, mut ticks) = (Pad::default(), 0, Vec::new());
    for &buttons in &room.buttons {
        pad = pad.then(buttons);
        world.begin_step();
        walkers.iter_mut().chain([&mut hero]).for_each(before_tick);
        dead_for = if hero.mode() == Mode::Dead { dead_for + 1 } else { 0 };
        if dead_for == DEAD_TICKS {
            hero.respawn(world, tuning, room.start);
        } else if hero.tick(world, tuning, pad.into()).has(Event::Shot) {
            shoot(world, &hero, tuning);
        }
        for walker in &mut walkers {
            if walker.tick(world, &Tuning::WALKER, walker.patrol(world)).has(Event::Died) {
                walker.remove(world);
            } else if hero.touches(walker) {
                hero.hurt(tuning);
            }
        }
        world.step();
        hero.catch_up(world, tuning);

        let of = |character: &Character| sample(world, character.body(), character.mode());
        let mut samples = vec![of(&hero)];
        samples.extend(props.iter().map(|&id| sample(world, id, Mode::Stand)));
        samples.extend(walkers.iter().map(of));
        ticks.push(samples);
    }
    Run { level, roles, ticks }
}

fn role_of(body: Body<'_>) -> Role {
    match (body.kind(), body.shape()) {
        (BodyKind::Kinematic, _) => Role::Lift,
        (_, Shape::Circle) => Role::Ball,
        _ => Role::Crate,
    }
}

fn sample(world: &World<'_>, id: BodyId, mode: Mode) -> Sample {
    match world.body(id) {
        Some(body) => Sample { area: body.rect().into(), is_asleep: body.is_asleep(), mode },
        None => Sample { area: Rect::default().into(), is_asleep: false, mode: Mode::Dead },
    }
}

/// A shot knocks the ball that it hits.
fn shoot(world: &mut World<'_>, hero: &Character, tuning: &Tuning) {
    let (from, way) = (hero.muzzle(tuning), Vec2::new(hero.facing().apply(px(1)), px(0)));
    let hit = world.cast_ray(from, from + way * px(120), Layers::ALL).and_then(|hit| hit.body());
    if let Some(ball) = hit.filter(|&id| world.body(id).map(role_of) == Some(Role::Ball)) {
        world.impulse(ball, way);
    }
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (tick, samples) in self.ticks.iter().enumerate() {
            for (body, (role, sample)) in self.roles.iter().zip(samples).enumerate() {
                let Area { left, top, width, height, .. } = sample.area;
                let state = if sample.is_asleep { "asleep" } else { sample.mode.name() };
                let place = format!("{left:.3},{top:.3},{width:.3},{height:.3}");
                writeln!(f, "{tick},{body},{role:?},{place},{state}")?;
            }
        }
        Ok(())
    }
}
