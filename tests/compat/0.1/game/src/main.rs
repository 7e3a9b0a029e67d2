#![cfg_attr(target_os = "none", no_std, no_main)]

mod assets;
use assets::*;
use destructure_engine::prelude::*;

destructure_engine::main!(MyGame);

#[derive(State)]
struct MyGame {
    hero: Character,
    tuning: Tuning,
    stars: u8,
}

impl Game for MyGame {
    type Bodies = Bodies<64>;

    fn start(cx: &mut Context) -> Self {
        let level = cx.load_level(cx.chosen_level().unwrap_or(levels::MEADOW)).unwrap();
        cx.world.populate(&level);
        for star in level.objects_of("star") {
            cx.world.spawn(BodyDef::boxed(star.rect()).kind(BodyKind::Sensor)).ok();
        }
        let tuning = Tuning::open(&cx.assets, tuning::HERO).unwrap_or_default();
        let hero = Character::spawn(&mut cx.world, &tuning, level.start(), 0).unwrap();
        Self { hero, tuning, stars: 0 }
    }

    fn tick(&mut self, cx: &mut Context) {
        let intent = cx.pad().into();
        if self.hero.tick(&mut cx.world, &self.tuning, intent).has(Event::Died) {
            *self = Self::start(cx);
        }
        cx.camera.follow(self.hero.rect().centre());
        let star = self.hero.touching(&cx.world).find(|body| body.kind() == BodyKind::Sensor);
        if let Some(star) = star.map(|body| body.id()) {
            cx.world.remove(star);
            cx.particles.emit(effects::SPARKLE, self.hero.rect().centre());
            cx.audio.play(sounds::STAR);
            self.stars += 1;
        }
    }

    fn draw(&self, world: &World, canvas: &mut Canvas) {
        for body in world.bodies().filter(|body| body.kind() != BodyKind::Character) {
            let art = if body.kind() == BodyKind::Sensor { sprites::STAR } else { sprites::CRATE };
            canvas.draw(Sprite::new(art).on_body(body));
        }
        let pose = match self.hero.mode() {
            Mode::Walk | Mode::Push => sprites::HERO_WALK,
            Mode::Jump | Mode::Fall => sprites::HERO_JUMP,
            Mode::Slide => sprites::HERO_SLIDE,
            _ => sprites::HERO_IDLE,
        };
        canvas.draw(Sprite::new(pose).ticks(canvas.ticks()).on_character(&self.hero, world));
        canvas.ui(fonts::TEXT).label(Vec2::px(8, 4), format_args!("Stars {}", self.stars));
    }
}

#[test]
fn the_replay_collects_every_star() {
    use destructure_desktop::{Replay, Session};
    let mut session = Session::<MyGame>::new(destructure_pack::load(".").unwrap());
    session.play(&Replay::open("tests/stars.replay").unwrap());
    assert_eq!(session.simulation().game().stars, 4);
}
