//! Draws all that it reads of an animation, so that a difference in the rules shows in the picture.

use destructure_engine::assets::{BoxId, EventId, SwapId};
use destructure_engine::math::Angle;
use destructure_engine::prelude::*;
use destructure_engine::video::Surface;

const WALK: SpriteId = SpriteId::named("hero/walk");
const GREEN: SwapId = SwapId::named("green");
const GOLD: Colour = Colour::rgb(248, 200, 64);
const RED: Colour = Colour::rgb(216, 56, 56);
const NAVY: Colour = Colour::rgb(24, 16, 40);

#[derive(State)]
pub struct Sketchbook {
    animator: Animator,
    surface: Surface<16, 8>,
    /// Of a size that the hardware lacks.
    badge: Surface<3, 5>,
}

impl Game for Sketchbook {
    type Bodies = Bodies<1>;

    fn start(cx: &mut Context<'_>) -> Self {
        cx.screen.set_backdrop(Colour::rgb(72, 88, 112));
        let mut this = Self {
            animator: Animator::new(WALK),
            surface: Surface::new([NAVY, GOLD, RED, Colour::WHITE, Colour::rgb(240, 128, 40)]),
            badge: Surface::new([Colour::WHITE, RED]),
        };
        this.surface.fill(Rect::px(0, 0, 128, 64), 1);
        this.badge.outline(Rect::px(0, 0, 24, 40), 1);
        this
    }

    fn tick(&mut self, cx: &mut Context<'_>) {
        let now = cx.ticks() as i32;
        let frame = self.animator.frame(&cx.assets);
        self.surface.set_pixel(Vec2::px(now / 2, 20 - 2 * i32::from(frame.number())), 4);
        if self.animator.tick(&cx.assets).has(EventId::named("footstep")) {
            self.surface.line(Vec2::px(64, 70), Vec2::px(now - 60, 22), 3);
            self.badge.pattern(Vec2::px(now % 22, now / 7), &[[0, 2, 0], [2, 1, 2], [0, 2, 0]]);
            self.badge.set_colour(2, Colour::rgb(now as u8, 200, 90));
        }
        if now % 50 == 20 {
            let star = Sprite::new(SpriteId::named("star")).at(Vec2::px(now / 2, 50));
            self.surface.sprite(&cx.assets, star.facing(Facing::Left)).unwrap();
        }
    }

    fn draw(&self, _: &World<'_>, canvas: &mut Canvas<'_>) {
        let (now, hero) = (canvas.ticks() as i32, self.animator.sprite());
        let looks = [
            hero.swapped(GREEN),
            hero.swapped(SwapId::named("pink")),
            hero.greyscale(),
            hero.swapped(GREEN).greyscale().tinted(GOLD),
        ];
        for (x, sprite) in (90..).step_by(30).zip(looks) {
            canvas.draw(sprite.at(Vec2::px(x, 36)));
        }
        for (feet, facing) in [(Vec2::px(22, 36), Facing::Left), (Vec2::px(54, 36), Facing::Right)]
        {
            canvas.draw(hero.at(feet).facing(facing));
            let frame = self.animator.frame(canvas.assets()).at(feet).facing(facing);
            frame.boxes(BoxId::named("hurt")).for_each(|it| canvas.outline(it, Colour::WHITE));
            frame.boxes(BoxId::named("hit")).for_each(|it| canvas.outline(it, RED));
        }
        let panel = Sprite::new(SpriteId::named("crate")).sized(Vec2::px(70, 30));
        canvas.draw(panel.at(Vec2::px(196, 156)));
        canvas.surface(Vec2::px(20 - now / 6, 104 - now / 8), &self.surface);

        let (hub, spoke) = (Vec2::px(176, 84), Vec2::polar(Angle::degrees(3 * now), px(90)));
        canvas.line(hub, hub + spoke, GOLD);
        canvas.line(Vec2::px(-90_000, -20_000 + now), Vec2::px(90_000, 20_000), Colour::WHITE);
        let mut ui = canvas.ui(FontId::named("text"));
        let mut ui = ui.clipped(Rect::px(203, 9, 30, 45));
        ui.surface(Vec2::px(196 + now / 16, 4), &self.badge);
        ui.coloured(RED).line(Vec2::px(190, 70), Vec2::px(250, now / 4));
    }
}
