//! What a game reports to the workbench about one tick: its picture and its bodies.

use destructure_engine::assets::{EffectId, LevelId};
use destructure_engine::math::{Fix, Rect, Vec2};
use destructure_engine::physics::{Body, BodyId, BodyKind, Shape, Side};
use destructure_engine::platform::{SimulationAccess, advance_particles};
use destructure_engine::runtime::{Game, Simulation};
use destructure_engine::state::State;

use super::fields::snapshot;
use super::hardware::HardwareInfo;
use super::reload::find_hero;
use super::value::Value;
use super::wire::{Bytes, Sequence, Text};
use crate::picture::Picture;
use crate::session::Session;

/// What to report besides the picture and the bodies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, State)]
pub struct InspectOptions {
    /// Whether to report the video hardware.
    pub hardware: bool,
    /// Whether to report the game's own state.
    pub state: bool,
    /// Whether the log is being read, so that the ticks before this one should be in it.
    pub log: bool,
    /// An effect to show in the middle of the picture, at this age.
    pub effect: Option<(EffectId, u16)>,
}

/// The game at one tick.
#[derive(Debug, State)]
pub struct Inspection {
    pixels: Bytes,
    /// The part of the level that the picture shows.
    pub view: Rect,
    /// The level that is loaded.
    pub level: Option<LevelId>,
    /// Every body in the world.
    pub bodies: Sequence<BodyInfo>,
    /// How many bodies the world can hold.
    pub capacity: u16,
    hero: Option<BodyId>,
    /// The video hardware, if it was asked for.
    pub hardware: Option<HardwareInfo>,
    /// The game's own state, if it was asked for.
    pub state: Option<Value>,
    /// Whether several can play.
    pub is_multiplayer: bool,
    /// The latest tick to have run that has asked for the lobby.
    pub lobby_tick: Option<u32>,
}

/// One body, as [`Body`] describes it.
#[derive(Debug, State)]
pub struct BodyInfo {
    /// Its id.
    pub id: BodyId,
    /// What the game calls it, such as `player`.
    pub class: Text,
    /// What the game says it is doing.
    pub state: Text,
    /// How it is moved.
    pub kind: BodyKind,
    /// Its shape.
    pub shape: Shape,
    /// Where it is.
    pub rect: Rect,
    /// Its size when nothing squeezes it.
    pub rest_size: Vec2,
    /// In pixels a tick.
    pub velocity: Vec2,
    /// Its mass.
    pub mass: Fix,
    /// The game's own number for it.
    pub tag: u16,
    /// Whether the solver is skipping it.
    pub is_asleep: bool,
    /// The sides on which something presses it.
    pub touching: Sequence<Side>,
}

impl Inspection {
    pub(super) fn of<G: Game>(session: &mut Session<G>, options: InspectOptions) -> Self {
        let pixels = |session: &mut Session<G>| Bytes::of(session.picture().pixels());
        let pixels = match options.effect.and_then(|it| with_effect(session.simulation(), it)) {
            Some(copy) => pixels(&mut copy.into()),
            None => pixels(session),
        };
        let console = session.console();
        let hardware =
            options.hardware.then(|| HardwareInfo::of(console.renderer(), console.display()));
        let (is_multiplayer, lobby_tick) = (G::MULTIPLAYER.is_on(), session.lobby_tick);

        session.inspect(|simulation| {
            let view = simulation.camera().view();
            let (game, world) = simulation.parts();
            let bodies = Sequence(world.bodies().map(|body| BodyInfo::of(game, body)).collect());
            let hero = find_hero(game, &world).map(|body| body.id());
            let (level, capacity) = (world.terrain().level(), world.capacity() as u16);
            Self {
                pixels,
                view,
                level,
                bodies,
                capacity,
                hero,
                hardware,
                state: options.state.then(|| Value::of(game)),
                is_multiplayer,
                lobby_tick,
            }
        })
    }

    /// What the screen shows.
    pub fn picture(&self) -> Picture {
        self.pixels.to_picture()
    }

    /// The body that the game labels `player`, or else its first character.
    pub fn hero(&self) -> Option<&BodyInfo> {
        self.bodies.0.iter().find(|body| Some(body.id) == self.hero)
    }
}

/// A copy of the game whose only particles are this effect's.
fn with_effect<G: Game>(
    game: &Simulation<G>,
    (effect, age): (EffectId, u16),
) -> Option<Simulation<G>> {
    let mut copy = Simulation::read(game.pack(), &snapshot(game)).ok()?;
    let (_, cx) = copy.context(None);
    cx.particles.clear();
    cx.particles.emit(effect, cx.camera.view().centre());
    (0..=age).for_each(|_| advance_particles(cx.particles, &cx.assets));
    Some(copy)
}

impl BodyInfo {
    fn of(game: &impl Game, body: Body<'_>) -> Self {
        let (label, sides) = (game.label(body), [Side::Left, Side::Right, Side::Top, Side::Bottom]);
        Self {
            id: body.id(),
            class: Text(label.kind().into()),
            state: Text(label.state().into()),
            kind: body.kind(),
            shape: body.shape(),
            rect: body.rect(),
            rest_size: body.rest_size(),
            velocity: body.velocity(),
            mass: body.mass(),
            tag: body.tag(),
            is_asleep: body.is_asleep(),
            touching: Sequence(sides.into_iter().filter(|&side| body.is_touching(side)).collect()),
        }
    }
}
