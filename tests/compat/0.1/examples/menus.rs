//! Screens as an enum: a title menu, a dialogue, a fade, and play with a pause.
#![cfg_attr(target_os = "none", no_std, no_main)]

mod assets;

use assets::*;
use destructure_engine::prelude::*;

destructure_engine::main!(Screen);

const ITEMS: [&str; 2] = ["Play", "Story"];
const STORY: &str =
    "The stars have fallen all over the meadow.\x0CSomeone had better pick them up.";

#[derive(State)]
enum Screen {
    Title(Menu),
    Story(Dialogue),
    FadingOut,
    Playing(Character),
}

impl Screen {
    fn play(cx: &mut Context) -> Self {
        let level = cx.load_level(levels::MEADOW).unwrap();
        Self::Playing(Character::spawn(&mut cx.world, &Tuning::MODERN, level.start(), 0).unwrap())
    }
}

impl Game for Screen {
    type Bodies = Bodies<1>;

    fn start(cx: &mut Context) -> Self {
        cx.load_level(levels::MEADOW);
        Self::Title(Menu::new())
    }

    fn tick(&mut self, cx: &mut Context) {
        let pad = cx.pad();
        match self {
            Self::Title(menu) => match menu.tick(pad, ITEMS.len()) {
                Some(MenuEvent::Chosen(0)) => {
                    cx.screen.fade_out(20);
                    *self = Self::FadingOut;
                }
                Some(MenuEvent::Chosen(_)) => {
                    *self = Self::Story(Dialogue::new(fonts::TEXT, Rect::px(8, 108, 224, 44)));
                }
                _ => {}
            },
            Self::Story(dialogue) => {
                dialogue.tick(pad, &cx.assets, STORY);
                if dialogue.is_closed() {
                    *self = Self::Title(Menu::new());
                }
            }
            Self::FadingOut if cx.screen.is_faded_out() => *self = Self::play(cx),
            Self::FadingOut => {}
            Self::Playing(hero) => {
                let is_paused = cx.world.is_paused() != pad.pressed(Button::Start);
                cx.world.set_paused(is_paused);
                if !is_paused {
                    hero.tick(&mut cx.world, &Tuning::MODERN, pad.into());
                    cx.camera.follow(hero.rect().centre());
                }
            }
        }
    }

    fn draw(&self, world: &World, canvas: &mut Canvas) {
        if let Self::Playing(hero) = self {
            canvas.draw(Sprite::new(sprites::HERO).on_character(hero, world));
        }
        let mut ui = canvas.ui(fonts::TEXT);
        match self {
            Self::Title(menu) => {
                ui.panel(Rect::px(80, 48, 80, 56));
                ui.centred().label(Vec2::px(120, 54), "Meadow");
                ui.menu(Rect::px(92, 72, 60, 26), menu, ITEMS);
            }
            Self::Story(dialogue) => ui.dialogue(dialogue, STORY),
            _ if world.is_paused() => ui.centred().label(Vec2::px(120, 72), "Paused"),
            _ => {}
        }
    }
}
