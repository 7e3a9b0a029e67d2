//! The screens around the puzzles. Behind them all the jelly plays in a meadow.

use destructure_engine::prelude::*;

use crate::Place;
use crate::assets::{effects, sounds, sprites};
use crate::hud::{self, GOLD};
use crate::progress::{PUZZLES, Progress};
use crate::props::{self, Kind};

const COLUMNS: u8 = 4;

fn accepts(cx: &mut Context) -> bool {
    let accepts = cx.pad().pressed(Button::A) || cx.pad().pressed(Button::Start);
    if accepts {
        cx.audio.play(sounds::MENU_ACCEPT);
    }
    accepts
}

fn chosen(cx: &mut Context, menu: &mut Menu, items: usize) -> Option<usize> {
    match menu.tick(cx.pad(), items)? {
        MenuEvent::Chosen(item) => return Some(item),
        MenuEvent::Cancelled => {}
        _ => cx.audio.play(sounds::MENU_MOVE),
    }
    None
}

fn hop_every(cx: &mut Context, ticks: u32) {
    if let Some(jelly) = Kind::Jelly.find(&cx.world).filter(|_| cx.ticks().is_multiple_of(ticks)) {
        cx.world.set_velocity(jelly.id(), Vec2::px(0, -4));
    }
}

fn blink(ui: &mut Ui, age: u32, text: &str) {
    hud::draw_help(ui, if age % 64 < 48 { text } else { "" });
}

pub fn tick_title(cx: &mut Context, progress: &Progress) -> Option<Place> {
    hop_every(cx, 100);
    accepts(cx).then(|| Place::Choice(progress.first_unsolved()))
}

pub fn draw_title(ui: &mut Ui, age: u32) {
    ui.sprite(Sprite::new(sprites::LOGO).at(Vec2::px(120, 40) + props::bob(age)));
    blink(ui, age, "Press A");
}

pub fn choice(selected: u8) -> Menu {
    let mut menu = Menu::grid(COLUMNS);
    menu.select(selected.into());
    menu
}

pub fn tick_choice(cx: &mut Context, menu: &mut Menu, progress: &Progress) -> Option<Place> {
    hop_every(cx, 160);
    if cx.pad().pressed(Button::B) {
        return Some(Place::Title);
    }
    let puzzle = chosen(cx, menu, PUZZLES.len())?;
    let is_open = progress.is_open(puzzle);
    cx.audio.play(if is_open { sounds::MENU_ACCEPT } else { sounds::REMOVE });
    is_open.then_some(Place::Puzzle(puzzle as u8))
}

pub fn draw_choice(ui: &mut Ui, menu: &Menu, progress: &Progress, age: u32) {
    for (puzzle, at) in (0..PUZZLES.len()).zip(0..) {
        let columns = i32::from(COLUMNS);
        let centre = Vec2::px(42 + 52 * (at % columns), 24 + 48 * (at / columns));
        let is_selected = puzzle == menu.selected();
        let icon = if is_selected { centre + props::bob(age) } else { centre };
        if !progress.is_open(puzzle) {
            ui.sprite(Sprite::new(sprites::LEVEL_ICON_LOCKED).at(icon));
        } else {
            let art =
                if is_selected { sprites::LEVEL_ICON_SELECTED } else { sprites::LEVEL_ICON_OPEN };
            ui.sprite(Sprite::new(art).at(icon));
            ui.centred().label(icon - Vec2::px(0, 7), at + 1);
            for star in 0..Progress::MOST {
                let place = centre + Vec2::px(15 * i32::from(star) - 15, 17);
                ui.sprite(hud::star(star < progress.stars(puzzle)).at(place));
            }
        }
        if is_selected {
            ui.sprite(Sprite::new(sprites::HUD_ARROW).at(centre - Vec2::px(27, 4)).ticks(age));
        }
    }
    hud::draw_help(ui, "A: play   Select leaves a puzzle");
}

pub fn tick_ending(cx: &mut Context, age: u32) -> Option<Place> {
    hop_every(cx, 50);
    if age % 45 == 1 {
        cx.particles.emit(effects::CONFETTI, Vec2::px(cx.rng.int(20..220), 128));
    }
    accepts(cx).then_some(Place::Title)
}

pub fn draw_ending(ui: &mut Ui, age: u32, progress: &Progress) {
    let most = PUZZLES.len() as u8 * Progress::MOST;
    ui.panel(Rect::px(48, 14, 144, 60));
    ui.coloured(GOLD).centred().label(Vec2::px(120, 20), "Home at last!");
    ui.sprite(hud::star(true).at(Vec2::px(92, 44)).ticks(age));
    ui.label(Vec2::px(104, 38), format_args!("{} of {most}", progress.total()));
    ui.centred().label(Vec2::px(120, 56), "Thank you for playing");
    blink(ui, age, "Press A");
}

const NEWER_SAVE_CHOICES: [&str; 2] = ["Play without saving", "Erase it"];

pub fn tick_newer_save(cx: &mut Context, menu: &mut Menu) -> Option<Place> {
    hop_every(cx, 160);
    if chosen(cx, menu, NEWER_SAVE_CHOICES.len())? == 1 {
        cx.save.erase();
    }
    cx.audio.play(sounds::MENU_ACCEPT);
    Some(Place::Title)
}

pub fn draw_newer_save(ui: &mut Ui, menu: &Menu) {
    ui.panel(Rect::px(40, 16, 160, 72));
    ui.paragraph(Rect::px(48, 22, 144, 28), "This save is from a newer version of Blast.");
    ui.menu(Rect::px(48, 54, 144, 28), menu, NEWER_SAVE_CHOICES);
}
