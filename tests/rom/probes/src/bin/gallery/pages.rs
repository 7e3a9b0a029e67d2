//! Every kind of drawing with Foundry's art, a page at a time.

use destructure_engine::math::Angle;
use destructure_engine::prelude::*;

pub const PAGE_TICKS: u32 = 120;

const FONT: FontId = FontId::named("text");
const CRATE: Sprite = Sprite::new(SpriteId::named("crate"));
const BALL: Sprite = Sprite::new(SpriteId::named("ball"));
const LIFT: Sprite = Sprite::new(SpriteId::named("lift"));
const HERO: Sprite = Sprite::new(SpriteId::named("hero/walk"));
const EFFECTS: [&str; 5] = ["dust", "spark", "splash", "debris", "explosion"];
const SPEECH: &str =
    "Señor Müller's crème brûlée squishes under a piston. ¿Qué? Stack 3 crates to reach it.";

#[derive(State)]
pub struct Gallery {
    ticks: u32,
    menu: Menu,
    dialogue: Dialogue,
}

impl Game for Gallery {
    type Bodies = Bodies<1>;

    fn start(cx: &mut Context<'_>) -> Self {
        cx.screen.set_backdrop(Colour::rgb(72, 88, 112));
        Self {
            ticks: 0,
            menu: Menu::new(),
            dialogue: Dialogue::new(FONT, Rect::px(8, 110, 224, 46)),
        }
    }

    fn tick(&mut self, cx: &mut Context<'_>) {
        self.ticks += 1;
        match (self.ticks / PAGE_TICKS, self.ticks % 20) {
            (3, phase @ (4 | 10 | 16)) => {
                for (x, effect) in (24..).step_by(46).zip(EFFECTS) {
                    cx.particles.emit(EffectId::named(effect), Vec2::px(x, 170 - 9 * phase as i32));
                }
            }
            (4, phase) => {
                self.menu
                    .tick(Pad::default().then(Buttons::from_bits(u16::from(phase == 0) << 7)), 4);
                self.dialogue.tick(cx.pad(), &cx.assets, SPEECH);
                cx.particles.clear();
            }
            _ => {}
        }
    }

    fn draw(&self, _: &World<'_>, canvas: &mut Canvas<'_>) {
        match self.ticks / PAGE_TICKS {
            0 => self.squishes(canvas),
            1 => sizes(canvas),
            2 => self.large(canvas),
            3 => {}
            4 => self.ui(canvas),
            5 => self.crowd(canvas),
            6 => self.turns(canvas),
            _ => self.edges(canvas),
        }
    }
}

impl Gallery {
    fn squishes(&self, canvas: &mut Canvas<'_>) {
        for (x, less) in (4..).step_by(21).zip(0..11) {
            let size = Vec2::px(16 + less / 3, 16 - less);
            for (y, sprite) in [(20, CRATE), (40, BALL), (60, BALL.facing(Facing::Left))] {
                canvas.draw(sprite.filling(Rect::standing_at(Vec2::px(x + 8, y), size)));
            }
        }
        canvas.fill(Rect::px(0, 20, 240, 1), Colour::BLACK);
        let hero = |x| HERO.ticks(self.ticks).at(Vec2::px(x, 100));
        canvas.draw(hero(20).facing(Facing::Left));
        canvas.draw(hero(50).flash(Colour::WHITE));
        canvas.draw(hero(80).tinted(Colour::rgb(255, 96, 96)));
        canvas.draw(hero(110).translucent());
        canvas.draw(hero(0).filling(Rect::px(130, 76, 38, 24)));
        canvas.outline(Rect::px(180, 70, 50, 30), Colour::rgb(0, 255, 0));
        for (x, less) in [(4, 0), (50, 1), (96, 2), (142, 5), (188, 12)] {
            canvas.draw(CRATE.sized(Vec2::px(40, 40)).filling(Rect::px(
                x,
                116 + less,
                40,
                40 - less,
            )));
        }
    }

    fn large(&self, canvas: &mut Canvas<'_>) {
        let less = (self.ticks % PAGE_TICKS / 12) as i32;
        canvas.draw(CRATE.sized(Vec2::px(128, 128)).filling(Rect::px(
            2,
            2 + less,
            128,
            128 - less,
        )));
        canvas.draw(BALL.filling(Rect::px(136, 20, 100, 100)));
        canvas.draw(LIFT.filling(Rect::px(-30, 140, 300, 16)));
    }

    fn ui(&self, canvas: &mut Canvas<'_>) {
        let mut ui = canvas.ui(FONT);
        let hearts = ["hud/health_full", "hud/health_empty"].map(SpriteId::named);
        ui.icons(Vec2::px(4, 4), Vec2::px(9, 0), 3, 5, hearts);
        ui.coloured(Colour::rgb(96, 224, 96)).bar(Rect::px(4, 16, 44, 7), 2, 3);
        ui.coloured(Colour::rgb(255, 96, 64)).bar(
            Rect::px(4, 28, 7, 50),
            (self.ticks % 60) as u8,
            80,
        );
        ui.right_aligned().label(Vec2::px(236, 2), format_args!("Score {:05}", self.ticks));
        ui.panel(Rect::px(64, 24, 112, 78));
        ui.centred().label(Vec2::px(120, 29), "Paused");
        let mut ui = ui.themed(Theme::DEFAULT.cursor(SpriteId::named("hud/arrow")));
        ui.menu(
            Rect::px(72, 46, 100, 50),
            &self.menu,
            ["Continue", "Options", "Stage select", "Quit"],
        );
        ui.dialogue(&self.dialogue, SPEECH);
        let mut window = ui.clipped(Rect::px(184, 40, 40, 30));
        window.sprite(HERO.at(Vec2::px(186, 76)));
        window.label(Vec2::px(196, 36), "Clipped\ntext here");
    }

    /// More angles than there are matrices, and art that is cut into parts to turn.
    fn turns(&self, canvas: &mut Canvas<'_>) {
        let angle = Angle::degrees(3) * self.ticks as i32;
        let large = Rect::px(140, 26, 72, 72);
        canvas.draw(CRATE.sized(large.size()).filling(large).rotated(angle));
        let hero = HERO.ticks(self.ticks).rotated(-angle).at(Vec2::px(36, 40));
        canvas.draw(hero.facing(Facing::Left).tinted(Colour::rgb(255, 96, 96)));
        canvas.draw(HERO.at(Vec2::px(96, 64)).scaled_xy(angle.cos() * 2, px(2)).translucent());
        let squished = Rect::px(20, 84, 20, 11);
        canvas.draw(BALL.sized(Vec2::px(16, 16)).filling(squished).rotated(angle));
        for (row, column) in (0..2).flat_map(|row| (0..16).map(move |column| (row, column))) {
            let rect = Rect::px(16 * column - 8, 124 + 22 * row, 16, 16);
            canvas.draw(BALL.filling(rect).rotated(angle + Angle::degrees(22 * column + 11 * row)));
        }
    }

    /// Boxes of 128 pixels that cross the top and the bottom of the screen.
    fn edges(&self, canvas: &mut Canvas<'_>) {
        let (moved, size) = ((self.ticks % PAGE_TICKS / 2) as i32, Vec2::px(64, 64));
        for y in [-20 - moved, 170 + moved] {
            let rect = |x, height| Rect::around(Vec2::px(x, y), Vec2::px(64, height));
            canvas.draw(CRATE.sized(size).filling(rect(40, 121)));
            canvas.draw(CRATE.sized(size).filling(rect(160, 64)).rotated(Angle::degrees(40)));
        }
    }

    /// More than the entries and the scanlines can take.
    fn crowd(&self, canvas: &mut Canvas<'_>) {
        let mut rng = Rng::new(self.ticks / 8);
        for (row, column) in (0..9).flat_map(|row| (0..15).map(move |column| (row, column))) {
            let squish = rng.int(0..3);
            canvas.draw(CRATE.filling(Rect::px(
                16 * column,
                144 - 15 * row + squish,
                16,
                16 - squish,
            )));
        }
        canvas.draw(HERO.ticks(self.ticks).at(Vec2::px(120, 100)).essential());
        canvas.ui(FONT).label(Vec2::px(4, 2), "The hero and the HUD stay");
    }
}

fn sizes(canvas: &mut Canvas<'_>) {
    let mut x = 2;
    for side in [4, 6, 8, 12, 16, 20, 24, 32, 48] {
        for (y, sprite) in [(50, CRATE), (102, BALL)] {
            canvas.draw(sprite.sized(Vec2::px(side, side)).filling(Rect::px(
                x,
                y - side,
                side,
                side,
            )));
        }
        x += side + 6;
    }
    for (x, y, width, height) in
        [(2, 110, 12, 8), (20, 110, 48, 8), (74, 110, 100, 8), (2, 124, 64, 16), (74, 124, 40, 4)]
    {
        canvas.draw(LIFT.sized(Vec2::px(width, height)).filling(Rect::px(x, y, width, height)));
    }
    canvas.draw(Sprite::new(SpriteId::named("heavy_crate")).filling(Rect::px(180, 108, 56, 50)));
}
