//! What is written over a puzzle.

use destructure_engine::prelude::*;

use crate::assets::sprites;
use crate::plan::Plan;

pub const GOLD: Colour = Colour::rgb(248, 216, 88);
const PLUM: Colour = Colour::rgb(56, 40, 88);
pub const THEME: Theme = Theme::DEFAULT
    .panel(PLUM)
    .border(Colour::rgb(248, 232, 200))
    .highlight(GOLD)
    .cursor(sprites::HUD_ARROW);

pub fn draw_heading(ui: &mut Ui, name: &str, plan: &Plan) {
    ui.label(Vec2::px(5, 3), name);
    let icons = [sprites::HUD_BOMB, sprites::HUD_BOMB_USED];
    ui.icons(Vec2::px(227, 5), Vec2::px(-10, 0), plan.left(), plan.allowed, icons);
}

pub fn draw_help(ui: &mut Ui, help: &str) {
    ui.coloured(PLUM).fill(Rect::px(0, 148, 240, 12));
    ui.centred().label(Vec2::px(120, 148), help);
}

pub const fn star(is_won: bool) -> Sprite {
    Sprite::new(if is_won { sprites::STAR_FULL } else { sprites::STAR_EMPTY })
}

/// How well a puzzle was solved.
#[derive(Clone, Copy, State)]
pub struct Score {
    par: i32,
    made_par: bool,
    has_star: bool,
}

impl Score {
    /// The confetti has the screen to itself for this long.
    const DELAY: u8 = 30;

    pub fn new(bombs: u8, par: i32, has_star: bool) -> Self {
        Self { par, made_par: i32::from(bombs) <= par, has_star }
    }

    pub fn stars(self) -> u8 {
        1 + u8::from(self.made_par) + u8::from(self.has_star)
    }

    pub fn draw(self, ui: &mut Ui, ticks: u8, age: u32) {
        let Some(shown_for) = ticks.checked_sub(Self::DELAY) else { return };
        ui.panel(Rect::px(56, 24, 128, 64));
        let bombs = if self.par == 1 { "bomb" } else { "bombs" };
        let rows: [(bool, &dyn core::fmt::Display); 3] = [
            (true, &"Home!"),
            (self.made_par, &format_args!("In {} {bombs}", self.par)),
            (self.has_star, &"With the star"),
        ];
        // One at a time.
        for ((is_won, text), row) in rows.into_iter().zip(0..=i32::from(shown_for / 8)) {
            ui.sprite(star(is_won).at(Vec2::px(72, 38 + 18 * row)).ticks(age));
            ui.label(Vec2::px(86, 32 + 18 * row), text);
        }
        draw_help(ui, "A: onward   B: try again");
    }
}
