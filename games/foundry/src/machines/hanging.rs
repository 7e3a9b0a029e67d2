use destructure_kit::prelude::*;

use crate::assets::{effects, sounds};

const ROPE_COLOUR: Colour = Colour::rgb(216, 168, 104);
/// The rope is drawn as so many upright pieces.
const PIECES: i32 = 4;

/// A crate on a rope, which a shot brings down.
#[derive(Clone, State)]
pub struct Hanging {
    hook: Vec2,
    rope: Option<LinkId>,
}

impl Entity for Hanging {
    const CLASSES: &[&str] = &["hanging"];

    fn spawn(cx: &mut Play, object: &Object) -> Option<(Actor, Self)> {
        let (rect, length) = (object.rect(), object.get("rope").unwrap_or(0_u16));
        let me = Actor::with_body(cx, BodyDef::boxed(rect).report_contacts())?;
        let hook = Vec2::new(rect.centre().x, rect.min.y - px(length.into()));
        let rope = cx.world.link(LinkDef::pin(me.body()?, hook).rope()).ok();
        Some((me, Self { hook, rope }))
    }

    fn hit(&mut self, _: &mut Actor, cx: &mut Play, hit: Hit) {
        if let Some(rope) = self.rope.take_if(|_| hit.team == Team::Players) {
            cx.world.unlink(rope);
            cx.burst(effects::SPLINTERS, sounds::SLIDE, self.hook);
        }
    }

    /// The crate itself is drawn with the props.
    fn draw(&self, me: &Actor, view: &View, canvas: &mut Canvas) {
        let Some(rect) = self.rope.map(|_| me.rect(view.world)) else { return };
        let step = (Vec2::new(rect.centre().x, rect.min.y) - self.hook).half().half();
        let mut top = self.hook - Vec2::px(1, 0);
        for _ in 0..PIECES {
            canvas.fill(Rect::new(top, Vec2::new(px(2), step.y.ceil())), ROPE_COLOUR);
            top += step;
        }
    }
}
