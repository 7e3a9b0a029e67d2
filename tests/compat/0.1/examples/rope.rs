//! A crate that hangs from a chain of links.
#![cfg_attr(target_os = "none", no_std, no_main)]

mod assets;

use assets::*;
use destructure_engine::prelude::*;

destructure_engine::main!(Rope);

const PIN: Vec2 = Vec2::px(120, 48);
const KNOTS: i32 = 6;
const GAP: i32 = 11;

#[derive(State)]
struct Rope {
    weight: BodyId,
    last_link: LinkId,
}

impl Game for Rope {
    type Bodies = Bodies<8>;

    fn start(cx: &mut Context) -> Self {
        cx.load_level(levels::MEADOW);
        cx.camera.cut_to(Vec2::px(120, 110));

        // Links that are made in order, from one end, are solved together and hardly stretch.
        let mut above = None;
        let mut hang = |def| {
            let body = cx.world.spawn(def).unwrap();
            let link = match above.replace(body) {
                None => LinkDef::pin(body, PIN),
                Some(above) => LinkDef::between(above, body),
            };
            (body, cx.world.link(link.rope()).unwrap())
        };
        let square = |depth, side| Rect::around(PIN + Vec2::px(0, depth), Vec2::px(side, side));
        for knot in 1..=KNOTS {
            hang(BodyDef::boxed(square(knot * GAP, 6)).mass(ratio(1, 4)));
        }
        let (weight, last_link) = hang(BodyDef::boxed(square(KNOTS * GAP + 16, 16)));
        Self { weight, last_link }
    }

    fn tick(&mut self, cx: &mut Context) {
        if let Some(way) = cx.pad().sideways() {
            cx.world.impulse(self.weight, Vec2::new(way.apply(ratio(1, 8)), Fix::ZERO));
        }
        if cx.pad().pressed(Button::B) {
            cx.world.unlink(self.last_link);
        }
    }

    fn draw(&self, world: &World, canvas: &mut Canvas) {
        for body in world.bodies() {
            let art = if body.id() == self.weight { sprites::CRATE } else { sprites::STAR };
            canvas.draw(Sprite::new(art).on_body(body));
        }
        canvas.ui(fonts::TEXT).label(Vec2::px(8, 4), "Left, Right: swing   B: cut");
    }
}
