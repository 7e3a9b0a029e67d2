//! All that the workbench sees of a game at one tick.

use destructure_engine::assets::EffectId;
use destructure_engine::math::{Fix, Rect, Vec2};
use destructure_engine::physics::{Body, BodyId, BodyKind, Shape, Side};
use destructure_engine::runtime::{FRAME_CYCLES, Game, Simulation};
use destructure_engine::state::State;

use super::reload::{find_hero, snapshot};
use super::{Bytes, Hardware, Many, Text};
use crate::{Picture, Session};

/// What to look at besides the picture and the bodies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, State)]
pub struct Lens {
    pub hardware: bool,
    /// An effect to show in the middle of the picture, at this age.
    pub effect: Option<(EffectId, u16)>,
}

#[derive(Debug, State)]
pub struct Sight {
    pixels: Bytes,
    /// The part of the level that the picture shows.
    pub view: Rect,
    pub bodies: Many<BodySight>,
    pub capacity: u16,
    hero: Option<BodyId>,
    pub hardware: Option<Hardware>,
}

#[derive(Debug, State)]
pub struct BodySight {
    pub id: BodyId,
    pub class: Text,
    pub state: Text,
    pub kind: BodyKind,
    pub shape: Shape,
    pub rect: Rect,
    pub rest_size: Vec2,
    pub velocity: Vec2,
    pub mass: Fix,
    pub tag: u16,
    pub is_asleep: bool,
    pub touching: Many<Side>,
}

impl Sight {
    pub(super) fn of<G: Game>(session: &mut Session<G>, lens: Lens) -> Self {
        let pixels = |session: &mut Session<G>| {
            Bytes(bytemuck::cast_slice(session.picture().pixels()).into())
        };
        let pixels = match lens.effect.and_then(|it| with_effect(session.simulation(), it)) {
            Some(copy) => pixels(&mut copy.into()),
            None => pixels(session),
        };
        let (renderer, display) = session.hardware();
        let hardware = lens.hardware.then(|| Hardware::of(renderer, display));
        stream(renderer);

        session.inspect(|simulation| {
            let view = simulation.camera().view();
            let (game, world) = simulation.parts();
            let bodies = Many(world.bodies().map(|body| BodySight::of(game, body)).collect());
            let hero = find_hero(game, &world).map(|body| body.id());
            Self { pixels, view, bodies, capacity: world.capacity() as u16, hero, hardware }
        })
    }

    pub fn picture(&self) -> Picture {
        let mut picture = Picture::default();
        let pixels = self.pixels.0.as_chunks().0.iter().copied().map(u32::from_ne_bytes);
        picture.pixels_mut().iter_mut().zip(pixels).for_each(|(to, from)| *to = from);
        picture
    }

    pub fn hero(&self) -> Option<&BodySight> {
        self.bodies.0.iter().find(|body| Some(body.id) == self.hero)
    }
}

/// Gives the streamer a quarter of a frame, in five slices, so that its gauges move as on the console.
fn stream(renderer: &mut destructure_engine::video::Renderer) {
    let mut spare = (1..=5).rev().map(|slices| slices * FRAME_CYCLES / 20);
    renderer.stream(|| spare.next().unwrap_or(0));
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
    (0..=age).for_each(|_| cx.particles.end_tick(&cx.assets));
    Some(copy)
}

impl BodySight {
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
            touching: Many(sides.into_iter().filter(|&side| body.is_touching(side)).collect()),
        }
    }
}
