use destructure_engine::physics::LinkId;
use destructure_engine::prelude::*;

use super::count;
use crate::assets::{effects, sounds};
use crate::feedback;
use crate::kind::Kind;

const ROPE_COLOUR: Colour = Colour::rgb(216, 168, 104);
/// The rope is drawn as so many upright pieces.
const PIECES: i32 = 4;

/// A crate on a rope, which a shot brings down.
#[derive(Clone, State)]
pub struct Hanging {
    pub body: BodyId,
    hook: Vec2,
    rope: Option<LinkId>,
}

impl Hanging {
    pub fn spawn(world: &mut World, object: &Object) -> Option<Self> {
        let rect = object.rect();
        let body = Kind::Hanging.spawn(world, BodyDef::boxed(rect).report_contacts())?;
        let hook = Vec2::new(rect.centre().x, rect.min.y - px(count(object, "rope").into()));
        Some(Self { body, hook, rope: world.link(LinkDef::pin(body, hook).rope()).ok() })
    }

    pub fn cut(&mut self, cx: &mut Context) {
        if let Some(rope) = self.rope.take() {
            cx.world.unlink(rope);
            feedback::burst(cx, effects::SPLINTERS, sounds::SLIDE, self.hook);
        }
    }

    pub fn draw(&self, world: &World, canvas: &mut Canvas) {
        let Some(rect) = self.rope.and(world.body(self.body)).map(|it| it.rect()) else { return };
        let step = (Vec2::new(rect.centre().x, rect.min.y) - self.hook).half().half();
        let mut top = self.hook - Vec2::px(1, 0);
        for _ in 0..PIECES {
            canvas.fill(Rect::new(top, Vec2::new(px(2), step.y.ceil())), ROPE_COLOUR);
            top += step;
        }
    }
}
