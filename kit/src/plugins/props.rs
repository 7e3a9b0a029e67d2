//! Things with no state of their own: each is only its body, which the solver looks after.

use destructure_engine::math::Angle;
use destructure_engine::prelude::*;

use crate::class::{BALL, CRATE, LIFT};
use crate::entity::SAMPLE;
use crate::play::{Play, View};
use crate::plugin::Plugin;

/// The classes `crate`, `ball` and `lift`, each drawn with the sprite of its name.
#[derive(Clone, Default, State)]
#[non_exhaustive]
pub struct Props;

impl Plugin for Props {
    const CLASSES: &'static [&'static str] = &["crate", "ball", "lift"];

    #[inline(never)]
    fn spawn(&mut self, cx: &mut Play<'_, '_>, object: &Object) -> Option<BodyId> {
        cx.world.spawn(BodyDef::from_object(object)?).ok()
    }

    #[inline(never)]
    fn draw(&self, view: &View<'_, '_>, canvas: &mut Canvas<'_>) {
        let most = if view.is_hidden { SAMPLE } else { usize::MAX };
        for body in view.world.bodies_in(canvas.view()).take(most) {
            let sprite = match body.tag() {
                CRATE => Sprite::new(const { SpriteId::named("crate") }),
                LIFT => Sprite::new(const { SpriteId::named("lift") }).ticks(view.clock),
                BALL => {
                    // In sixteenths of a turn, so that a heap of them shares matrices.
                    let turn = Angle::from_bits(Angle::turns(body.angle()).to_bits() & 0xF000);
                    Sprite::new(const { SpriteId::named("ball") }).rotated(turn)
                }
                _ => continue,
            };
            canvas.draw(sprite.on_body(body));
        }
    }
}
