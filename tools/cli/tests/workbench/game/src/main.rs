//! A game that knows nothing of the workbench.

mod assets;

use destructure_engine::prelude::*;

#[derive(State)]
struct Toy {
    hero: Character,
    tuning: Tuning,
}

impl Game for Toy {
    type Bodies = Bodies<8>;

    fn start(cx: &mut Context) -> Self {
        let level = cx.load_level(assets::levels::YARD).unwrap();
        let tuning = Tuning::open(&cx.assets, assets::tuning::HERO).unwrap();
        let feet = level.objects_of("player").next().unwrap().feet();
        Self { hero: Character::spawn(&mut cx.world, &tuning, feet, 0).unwrap(), tuning }
    }

    fn tick(&mut self, cx: &mut Context) {
        assert!(!cx.pad().held(Button::Select), "Select is broken");
        let intent = Intent::from(cx.pad());
        self.hero.tick(&mut cx.world, &self.tuning, intent);
    }

    fn draw(&self, _: &World, canvas: &mut Canvas) {
        let badge = canvas.assets().point(assets::points::HUD_BADGE);
        canvas.fill(Rect::new(badge, Vec2::px(8, 8)), Colour::WHITE);
        canvas.draw(Sprite::new(assets::sprites::HERO).at(self.hero.rect().feet()));
    }

    fn label(&self, _: Body) -> Label {
        Label::new("player").in_state("first")
    }
}

destructure_engine::main!(Toy);
