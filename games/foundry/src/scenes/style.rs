//! What the screens share beside the kit's `Style`.

use core::fmt;

use destructure_kit::prelude::*;

use crate::assets::sounds;
use crate::site::Site;

pub const STYLE: Style = Site::STYLE;
/// Lines come one after another, which also spreads the work of painting them.
pub const BEAT: u32 = 6;
const MIDDLE: i32 = 120;
const GREY: Colour = Colour::rgb(168, 176, 200);

pub fn line(ui: &mut Ui, y: i32, text: impl fmt::Display) {
    ui.centred().label(Vec2::px(MIDDLE, y), text);
}

/// A blinking reminder that A goes on.
pub fn prompt(ui: &mut Ui, y: i32, clock: u32) {
    if clock & 48 != 48 {
        line(&mut ui.coloured(GREY), y, "Press A");
    }
}

/// Whether the player has asked to go on.
pub fn is_dismissed(cx: &mut Context) -> bool {
    let pressed = cx.any_pad().pressed(Button::A) || cx.any_pad().pressed(Button::Start);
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
