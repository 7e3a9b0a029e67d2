//! A map that fills in as the hero explores, and beams that feel the way ahead.
#![cfg_attr(target_os = "none", no_std, no_main)]

mod assets;

use assets::*;
use destructure_engine::math::Angle;
use destructure_engine::prelude::*;
use destructure_engine::video::Surface;

destructure_engine::main!(Explorer);

const TUNING: Tuning = Tuning::MODERN;
/// The level's pixels to one of the map's.
const SCALE: i32 = 6;
const MAP: Rect = Rect::px(115, 7, 117, 35);
const RED: Colour = Colour::rgb(216, 56, 56);

const COLOURS: [Colour; 7] = [
    Colour::rgb(64, 88, 144),
    Colour::rgb(160, 96, 56),
    Colour::rgb(112, 208, 88),
    Colour::rgb(240, 192, 120),
    RED,
    Colour::rgb(136, 160, 208),
    Colour::rgb(248, 200, 64),
];
const SKY: u8 = 1;
const EARTH: u8 = 2;
const GRASS: u8 = 3;
const PLANK: u8 = 4;
const SPIKES: u8 = 5;
const TRAIL: u8 = 6;
const STAR: [[u8; 3]; 3] = [[0, 7, 0], [7, 7, 7], [0, 7, 0]];

#[derive(State)]
struct Explorer {
    hero: Character,
    animator: Animator,
    /// 15 by 5 tiles, which is 120 by 40 pixels.
    map: Surface<15, 5>,
    /// How many of the map's columns have been drawn.
    charted: i32,
    beams: [Vec2; 2],
}

fn on_map(rect: Rect) -> Vec2 {
    rect.centre() * const { ratio(1, SCALE) }
}

impl Explorer {
    fn chart_column(&mut self, world: &World) {
        let mut above = SKY;
        for y in 0..35 {
            let at = Vec2::px(self.charted, y);
            let tile = world.terrain().tile_at(at * px(SCALE) + Vec2::px(3, 3));
            above = match tile {
                _ if tile.is(Tile::ONE_WAY) => PLANK,
                _ if tile.is(Tile::SOLID) && above == SKY => GRASS,
                _ if tile.is(Tile::SOLID) => EARTH,
                _ if tile.is(Tile::HAZARD) => SPIKES,
                _ => SKY,
            };
            self.map.set_pixel(at, above);
        }
        self.charted += 1;
        for star in world.bodies().filter(|body| body.kind() == BodyKind::Sensor) {
            let at = on_map(star.rect());
            if at.x.floor() == px(self.charted - 2) {
                self.map.pattern(at - Vec2::px(1, 1), &STAR);
            }
        }
    }

    /// Runs on, jumps whatever is in the way, and turns at the ends of the level.
    fn intent(&self, world: &World) -> Intent {
        let (x, end) = (self.hero.rect().centre().x, world.terrain().bounds().max.x);
        let way = match self.hero.facing() {
            _ if x > end - px(24) => Facing::Left,
            _ if x < px(24) => Facing::Right,
            way => way,
        };
        let is_barred = self.hero.wall_ahead(world) || self.hero.ledge_ahead(world);
        Intent::walk(way).jump(is_barred)
    }

    fn eye(&self) -> Vec2 {
        self.hero.rect().centre() + Vec2::new(self.hero.facing().apply(px(6)), px(-4))
    }
}

impl Game for Explorer {
    type Bodies = Bodies<8>;

    fn start(cx: &mut Context) -> Self {
        let level = cx.load_level(levels::MEADOW).unwrap();
        for star in level.objects_of("star") {
            cx.world.spawn(BodyDef::boxed(star.rect()).kind(BodyKind::Sensor)).ok();
        }
        Self {
            hero: Character::spawn(&mut cx.world, &TUNING, level.start(), 0).unwrap(),
            animator: Animator::new(sprites::HERO_WALK),
            map: Surface::new(COLOURS),
            charted: 0,
            beams: [level.start(); 2],
        }
    }

    fn tick(&mut self, cx: &mut Context) {
        let intent = self.intent(&cx.world);
        self.hero.tick(&mut cx.world, &TUNING, intent);
        let is_walking = self.hero.is_grounded();
        self.animator.play(if is_walking { sprites::HERO_WALK } else { sprites::HERO_JUMP });
        self.animator.advance();
        cx.camera.follow(self.hero.rect().centre());

        let seen = cx.camera.view().max.x.min(cx.world.terrain().bounds().max.x);
        if px((self.charted + 1) * SCALE) <= seen {
            self.chart_column(&cx.world);
        }
        let here = on_map(self.hero.rect());
        if cx.ticks().is_multiple_of(8) && self.map.pixel(here) == SKY {
            self.map.set_pixel(here, TRAIL);
        }

        let (eye, sway) = (self.eye(), Angle::degrees(cx.ticks() as i32 * 3).sin() * 12);
        for (beam, degrees) in self.beams.iter_mut().zip([-14, 20]) {
            let reach = Vec2::polar(Angle::degrees(degrees + sway.to_num::<i32>()), px(88));
            let end = eye + Vec2::new(self.hero.facing().apply(reach.x), reach.y);
            *beam = cx.world.cast_ray(eye, end, Layers::DEFAULT).map_or(end, |hit| hit.point());
        }
    }

    fn draw(&self, world: &World, canvas: &mut Canvas) {
        for star in world.bodies().filter(|body| body.kind() == BodyKind::Sensor) {
            canvas.draw(Sprite::new(sprites::STAR).on_body(star));
        }
        for beam in self.beams {
            canvas.line(self.eye(), beam, RED);
            canvas.fill(Rect::around(beam + Vec2::px(1, 1), Vec2::px(3, 3)), Colour::WHITE);
        }
        canvas.draw(self.animator.sprite().on_character(&self.hero, world));

        let mut ui = canvas.ui(fonts::TEXT);
        ui.panel(MAP.grown(Vec2::px(3, 3)));
        ui.surface(MAP.min, &self.map);
        // What moves is drawn over the map, which then has nothing to rub out.
        ui.fill(Rect::around(MAP.min + on_map(self.hero.rect()), Vec2::px(2, 3)));
    }
}
