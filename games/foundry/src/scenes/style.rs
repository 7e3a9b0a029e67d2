//! The look and sound that the menus share.

use core::fmt;

use destructure_engine::prelude::*;

use crate::assets::{fonts, sounds, sprites};
use crate::stage::Stage;

pub const MIDDLE: i32 = 120;
pub const GOLD: Colour = Colour::rgb(255, 208, 72);
pub const GREY: Colour = Colour::rgb(168, 176, 200);
const THEME: Theme = Theme::DEFAULT.panel(Colour::rgb(32, 24, 56)).cursor(sprites::HUD_ARROW);

/// Draws in the game's font and colours.
pub fn ui(canvas: &mut Canvas, draw: impl FnOnce(&mut Ui)) {
    draw(&mut canvas.ui(fonts::TEXT).themed(THEME));
}

pub fn heading(ui: &mut Ui, y: i32, text: &str) {
    ui.coloured(GOLD).centred().label(Vec2::px(MIDDLE, y), text);
}

pub fn line(ui: &mut Ui, y: i32, text: impl fmt::Display) {
    ui.centred().label(Vec2::px(MIDDLE, y), text);
}

/// A blinking reminder that A goes on.
pub fn prompt(ui: &mut Ui, y: i32, clock: u32) {
    if clock & 48 != 48 {
        line(&mut ui.coloured(GREY), y, "Press A");
    }
}

/// The hero as part of the scenery, where the level has its start.
pub fn pose(canvas: &mut Canvas, stage: &Stage, art: SpriteId) {
    canvas.draw(Sprite::new(art).at(stage.site().start()).ticks(stage.site().clock()));
}

/// Ticks a menu, with its sounds.
pub fn tick_menu(cx: &mut Context, menu: &mut Menu, items: usize) -> Option<MenuEvent> {
    let event = menu.tick(cx.pad(), items)?;
    let is_choice = matches!(event, MenuEvent::Chosen(_));
    cx.audio.play(if is_choice { sounds::MENU_ACCEPT } else { sounds::MENU_MOVE });
    Some(event)
}

/// Whether the player has asked to go on.
pub fn is_dismissed(cx: &mut Context) -> bool {
    let pressed = cx.pad().pressed(Button::A) || cx.pad().pressed(Button::Start);
    if pressed {
        cx.audio.play(sounds::MENU_ACCEPT);
    }
    pressed
}

/// Seconds, shown as `1:05`.
pub struct Time(pub u16);

impl fmt::Display for Time {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:{:02}", self.0 / 60, self.0 % 60)
    }
}
