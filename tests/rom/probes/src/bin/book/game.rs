//! Each kind of page in turn, over one of Foundry's levels and under moving sprites.

use destructure_engine::prelude::*;
use destructure_engine::video::Waves;

const FONT: FontId = FontId::named("text");
const SCREEN: Rect = Rect::px(0, 0, 240, 160);
const WORDS: &str = "The furnace had been cold for a week when the [highlight]crates[/] began to \
    move by themselves. [icon ball/roll] Nobody on the night shift would say who had seen it first, \
    and nobody on the day shift would [#80c8ff]believe[/] it. They stacked them in threes, and by \
    morning they stood in fours. They chained them to the pistons, and found the chains folded \
    neatly on the floor. In the end the foreman wrote to the owners, who sent a small robot with \
    a spanner and no instructions at all. This is what it wrote in its report, é and ü and all.";

#[derive(State)]
pub struct Book {
    ticks: u32,
    dialogue: Dialogue,
}

impl Game for Book {
    type Bodies = Bodies<16>;

    fn start(cx: &mut Context<'_>) -> Self {
        cx.load_level(LevelId::named("crate_works"));
        Self { ticks: 0, dialogue: Dialogue::new(FONT, SCREEN).rich() }
    }

    fn tick(&mut self, cx: &mut Context<'_>) {
        self.ticks += 1;
        match self.ticks {
            70 => cx.screen.flash(Colour::WHITE, 8),
            130 => cx.screen.set_greyscale(Fix::ONE),
            140 => _ = cx.screen.set_waves([Waves::haze(cx.camera.view())]),
            160 => cx.screen.set_greyscale(Fix::ZERO),
            200..290 => _ = self.dialogue.tick(Pad::default(), &cx.assets, WORDS),
            290 => _ = self.dialogue.tick(Pad::default().then(Button::A.into()), &cx.assets, WORDS),
            330 => _ = cx.load_level(LevelId::named("cistern")),
            _ => {}
        }
    }

    fn draw(&self, _: &World<'_>, canvas: &mut Canvas<'_>) {
        let (ticks, mut ui) = (self.ticks as i32, canvas.ui(FONT));
        let art = Theme::DEFAULT.panel_art(SpriteId::named("crate"));
        match ticks {
            ..60 => ui.rich().panel_page(SCREEN, WORDS),
            60..90 => ui.rich().centred().page(SCREEN, format_args!("{WORDS}{}", ticks / 8)),
            90..120 => ui.themed(art).rich().panel_page(SCREEN, format_args!("{ticks} {WORDS}")),
            120..200 => {
                let corner = Vec2::px(5 * (ticks - 150), 3 * (ticks - 155));
                ui.rich().panel_page(Rect::new(corner, Vec2::px(150, 70)), WORDS);
            }
            _ => ui.dialogue_page(&self.dialogue, WORDS),
        }
        for index in 0..16 {
            let at = Vec2::px(index * 15, 16 + (ticks + 9 * index) % 144);
            ui.sprite(Sprite::new(SpriteId::named("ball/roll")).at(at).ticks(self.ticks));
        }
    }
}
