//! Draws a lobby or a notice, in the game's own font and colours.

use core::fmt::Display;

use super::settings::Multiplayer;
use crate::input::{Player, Players};
use crate::math::{Rect, Vec2};
use crate::ui::Ui;
use crate::video::{Canvas, HEIGHT, WIDTH};

const PANEL_WIDTH: i32 = 208;
const MARGIN: i32 = 9;
const SEAT: [i32; 2] = [40, 20];
const SEAT_GAP: i32 = 6;

/// What a platform has to tell the player while the game stands still.
#[derive(Clone, Copy)]
pub struct Panel<'a> {
    /// Its heading.
    pub title: &'a str,
    /// A lobby has these, and is shown without the game's sprites.
    pub seats: Option<Seats>,
    /// Each is centred. About 30 letters fit.
    pub lines: &'a [&'a dyn Display],
}

/// Who is in a lobby.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seats {
    /// Those who are ready to play.
    pub taken: Players,
    /// The one at this machine, once that is known.
    pub own: Option<Player>,
}

impl Panel<'_> {
    pub(crate) const fn hides_game(&self) -> bool {
        self.seats.is_some()
    }

    #[inline(never)]
    pub(crate) fn draw(&self, game: Multiplayer, canvas: &mut Canvas<'_>) {
        let mut ui = canvas.ui(game.font);
        let mut ui = ui.themed(game.theme);
        let mut ui = ui.centred();
        let text_height = ui.measure("A").y.to_num::<i32>();
        let (line_height, seats_height) = (text_height + 2, SEAT[1] + SEAT_GAP);
        let height = 2 * MARGIN
            + line_height * (1 + self.lines.len() as i32)
            + self.seats.map_or(0, |_| seats_height)
            + 2;
        let mut y = (HEIGHT - height) / 2;
        ui.panel(Rect::px((WIDTH - PANEL_WIDTH) / 2, y, PANEL_WIDTH, height));

        y += MARGIN;
        ui.coloured(game.theme.highlight_colour()).label(Vec2::px(WIDTH / 2, y), self.title);
        y += line_height + 4;
        if let Some(seats) = self.seats {
            seats.draw(game, &mut ui, y, text_height);
            y += seats_height;
        }
        for line in self.lines {
            ui.label(Vec2::px(WIDTH / 2, y), line);
            y += line_height;
        }
    }
}

impl Seats {
    fn draw(self, game: Multiplayer, ui: &mut Ui<'_, '_>, y: i32, text_height: i32) {
        let ([width, height], count) = (SEAT, game.most() as i32);
        let left = (WIDTH - count * (width + SEAT_GAP) + SEAT_GAP) / 2;
        for player in Players::first(game.most()) {
            let x = left + player.index() as i32 * (width + SEAT_GAP);
            let mut ui = match self.own == Some(player) {
                true => ui.coloured(game.theme.highlight_colour()),
                false => ui.themed(game.theme),
            };
            let middle = Vec2::px(x + width / 2, y + (height - text_height + 1) / 2);
            if self.taken.has(player) {
                ui.outline(Rect::px(x, y, width, height));
                ui.label(middle, format_args!("P{}", player.number()));
            } else {
                ui.label(middle, "- -");
            }
        }
    }
}
