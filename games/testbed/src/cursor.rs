//! The cursor, which grabs, throws and blasts.

use destructure_engine::prelude::*;

use crate::assets::sprites;

const TOP_SPEED: Fix = px(5);
const BLAST_RADIUS: Fix = px(64);
const BLAST_STRENGTH: Fix = px(7);

#[derive(Clone, State)]
pub struct Cursor {
    place: Vec2,
    speed: Fix,
    /// What it holds, and where that body's centre is from it.
    held: Option<(BodyId, Vec2)>,
}

impl Cursor {
    pub const fn at(place: Vec2) -> Self {
        Self { place, speed: Fix::ZERO, held: None }
    }

    pub const fn place(&self) -> Vec2 {
        self.place
    }

    pub fn tick(&mut self, cx: &mut Context) {
        self.steer(cx);
        if cx.pad().pressed(Button::B) {
            cx.world.blast(self.place, BLAST_RADIUS, BLAST_STRENGTH);
            cx.camera.shake(px(2), 8);
        }
        let grips = cx.pad().held(Button::A) || cx.pointer().is_some();
        self.held = grips.then(|| self.held.or_else(|| self.grab(&cx.world))).flatten();
        // It is driven by its velocity, so it pushes others, and flies on when it is let go.
        if let Some((id, offset)) = self.held
            && let Some(body) = cx.world.body(id)
        {
            let to_go = self.place + offset - body.rect().centre();
            cx.world.set_velocity(id, to_go.half());
        }
    }

    fn steer(&mut self, cx: &mut Context) {
        let pad = cx.pad();
        let along = |less, more| i32::from(pad.held(more)) - i32::from(pad.held(less));
        let way = Vec2::px(along(Button::Left, Button::Right), along(Button::Up, Button::Down));
        self.speed =
            if way == Vec2::ZERO { px(1) } else { (self.speed + ratio(1, 4)).min(TOP_SPEED) };
        let place =
            cx.pointer().map_or(self.place + way * self.speed, |it| cx.camera.view().min + it);
        let Rect { min, max } = cx.world.terrain().bounds();
        self.place = Vec2::new(place.x.clamp(min.x, max.x), place.y.clamp(min.y, max.y));
        cx.camera.follow(self.place);
    }

    fn grab(&self, world: &World) -> Option<(BodyId, Vec2)> {
        let body = world.bodies_at(self.place).find(|body| body.kind() == BodyKind::Dynamic)?;
        Some((body.id(), body.rect().centre() - self.place))
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let ticks = if self.held.is_some() { 16 } else { 0 };
        canvas.draw(Sprite::new(sprites::CURSOR).at(self.place).ticks(ticks).essential());
    }
}
