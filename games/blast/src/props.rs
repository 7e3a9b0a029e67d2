//! The bodies in a level, and how they look and sound.

use destructure_engine::math::{Angle, pixel};
use destructure_engine::prelude::*;

use crate::assets::{effects, sounds, sprites};

/// What a body is. It is kept in the body's tag.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Collision that the engine made, and left untagged.
    Solid,
    Jelly,
    Crate,
    Ball,
    Lift,
    Nest,
    Star,
}

const JELLY_SIZE: Vec2 = Vec2::px(16, 16);
/// The bowl of the nest, without its flag.
const NEST_SIZE: Vec2 = Vec2::px(20, 14);
const STAR_SIZE: Vec2 = Vec2::px(12, 12);

impl Kind {
    const ALL: [Self; 7] =
        [Self::Solid, Self::Jelly, Self::Crate, Self::Ball, Self::Lift, Self::Nest, Self::Star];

    pub fn of(body: Body) -> Self {
        Self::ALL.get(usize::from(body.tag())).copied().unwrap_or(Self::Solid)
    }

    pub const fn class(self) -> &'static str {
        ["solid", "player", "crate", "ball", "lift", "exit", "star"][self as usize]
    }

    pub fn find<'w>(self, world: &'w World) -> Option<Body<'w>> {
        world.bodies().find(|&body| Self::of(body) == self)
    }

    fn body(self, object: &Object) -> Option<BodyDef> {
        let sensor = |rect| BodyDef::boxed(rect).kind(BodyKind::Sensor);
        let def = match self {
            Self::Solid => return None,
            Self::Jelly => BodyDef::boxed(Rect::standing_at(object.feet(), JELLY_SIZE))
                .stiffness(ratio(1, 5))
                .bounce(ratio(1, 3))
                .report_contacts(),
            Self::Nest => sensor(Rect::standing_at(object.feet(), NEST_SIZE)),
            Self::Star => sensor(Rect::around(object.rect().centre(), STAR_SIZE)),
            Self::Crate | Self::Ball | Self::Lift => BodyDef::from_object(object)?,
        };
        Some(def.tag(self as u16))
    }
}

pub fn spawn_all(world: &mut World, level: &Level) {
    world.set_paused(false);
    for object in level.objects() {
        let class = object.class();
        let kind = Kind::ALL.into_iter().find(|kind| kind.class() == class);
        if let Some(def) = kind.and_then(|kind| kind.body(&object)) {
            // The pack compiler refuses a level that has more bodies than there is room for.
            world.spawn(def).ok();
        }
    }
}

/// Makes the jelly's hard landings heard and seen.
pub fn answer_bumps(cx: &mut Context) {
    let Some(jelly) = Kind::Jelly.find(&cx.world) else { return };
    let is_solid = |id| cx.world.body(id).is_some_and(|it| it.kind() != BodyKind::Sensor);
    let bumps = cx.world.contacts_of(jelly.id());
    for bump in bumps
        .filter(|it| it.has_begun() && it.strength() > px(2) && it.other().is_none_or(is_solid))
    {
        cx.audio.play(Sound::new(sounds::BOUNCE).volume(bump.strength() >> 3));
        if bump.side() == Side::Bottom {
            cx.particles.emit(effects::DUST, jelly.rect().feet());
        }
    }
}

/// Draws every body. The jelly has this face, or else one that suits how it moves.
pub fn draw_all(world: &World, canvas: &mut Canvas, face: Option<SpriteId>, age: u32) {
    for body in world.bodies() {
        let shaped = |art| Sprite::new(art).on_body(body);
        canvas.draw(match Kind::of(body) {
            Kind::Solid => continue,
            Kind::Jelly => {
                let is_flying = !body.is_touching(Side::Bottom) && body.velocity() != Vec2::ZERO;
                let usual = if is_flying { sprites::JELLY_FLYING } else { sprites::JELLY_IDLE };
                shaped(face.unwrap_or(usual)).ticks(age).depth(Depth::Front).essential()
            }
            Kind::Crate => shaped(sprites::CRATE),
            Kind::Ball => rolled(shaped(sprites::BALL), body),
            Kind::Lift => shaped(sprites::PLANK),
            Kind::Nest => Sprite::new(sprites::GOAL).at(body.rect().feet()).ticks(age),
            Kind::Star => {
                Sprite::new(sprites::STAR_FULL).at(body.rect().centre() + bob(age)).ticks(age)
            }
        });
    }
}

/// A ball turns by how far it has rolled. Its frames, one for every four pixels, keep the light on
/// top, and it is rotated between them until it stops.
fn rolled(sprite: Sprite, ball: Body) -> Sprite {
    let steps = pixel(ball.rect().min.x).unsigned_abs();
    let between = if ball.velocity().x == 0 { 0 } else { steps as i32 & 3 };
    sprite.ticks(steps).rotated(Angle::from_bits(1 << 11) * between)
}

/// A gentle rise and fall.
pub fn bob(age: u32) -> Vec2 {
    Vec2::px(0, [0, -1, -2, -2, -1, 0, 1, 1][(age / 8 % 8) as usize])
}
