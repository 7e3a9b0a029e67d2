//! A rope to climb and swing on, and a grappling hook that breaks under a hard jerk.
#![cfg_attr(target_os = "none", no_std, no_main)]

mod assets;

use assets::*;
use destructure_engine::prelude::*;

destructure_engine::main!(Swing);

const PIN: Vec2 = Vec2::px(136, 56);
const HOOK: Vec2 = Vec2::px(200, 64);
const KNOTS: i32 = 7;
const GAP: i32 = 12;

#[derive(State)]
struct Swing {
    hero: Character,
    hook: Option<LinkId>,
}

impl Game for Swing {
    type Bodies = Bodies<8>;

    fn start(cx: &mut Context) -> Self {
        cx.load_level(levels::MEADOW);
        cx.camera.cut_to(Vec2::px(120, 110));
        let mut above = None;
        for at in 1..=KNOTS {
            // With no mask, he does not bump into the knots.
            let knot = BodyDef::boxed(Rect::around(PIN + Vec2::px(0, at * GAP), Vec2::px(4, 4)));
            let knot = cx.world.spawn(knot.mass(ratio(1, 8)).mask(Layers::NONE)).unwrap();
            let link = match above.replace(knot) {
                None => LinkDef::pin(knot, PIN),
                Some(above) => LinkDef::between(above, knot),
            };
            cx.world.link(link.rope()).unwrap();
        }
        let hero = Character::spawn(&mut cx.world, &Tuning::CLASSIC, Vec2::px(96, 160), 0).unwrap();
        Self { hero, hook: None }
    }

    fn tick(&mut self, cx: &mut Context) {
        let (pad, hero, world) = (cx.pad(), &mut self.hero, &mut cx.world);
        if pad.pressed(Button::Up)
            && let Some(link) = hero.link_in_reach(world)
        {
            hero.grab(world, link).ok();
        }
        if pad.pressed(Button::B) {
            self.hook = world.link(LinkDef::pin(hero.body(), HOOK).rope().breaks_at(px(6))).ok();
        } else if let Some(hook) = self.hook.take_if(|_| !pad.held(Button::B)) {
            world.unlink(hook);
        }
        hero.tick(world, &Tuning::CLASSIC, pad.into());
    }

    fn react(&mut self, cx: &mut Context) {
        self.hero.catch_up(&mut cx.world, &Tuning::CLASSIC);
        if let Some(link) = cx.world.broken_links().next() {
            cx.particles.emit(effects::SPARKLE, link.ends()[0]);
        }
    }

    fn draw(&self, world: &World, canvas: &mut Canvas) {
        canvas.draw(Sprite::new(sprites::STAR).filling(Rect::around(HOOK, Vec2::px(16, 16))));
        for link in world.links() {
            let [from, to] = link.ends();
            let dots = (link.length().to_num::<i32>() / 4).clamp(1, 24);
            let stride = (to - from) * (px(1) / dots);
            for dot in 0..dots {
                let place = from + stride.half() + stride * px(dot);
                canvas.fill(Rect::around(place, Vec2::px(2, 2)), Colour::rgb(112, 72, 40));
            }
        }
        canvas.draw(Sprite::new(sprites::HERO).on_character(&self.hero, world));
        canvas.ui(fonts::TEXT).label(Vec2::px(8, 4), "Up: grab, climb   B: hook");
    }
}
