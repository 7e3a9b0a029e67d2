//! A lobby's text, on its way to the game that draws it.

use std::fmt::Display;

use destructure_engine::input::{Player, Players};
use destructure_engine::platform::{Panel, Seats};
use destructure_engine::runtime::Game;
use destructure_engine::state::State;

use super::wire::{Sequence, Text};
use crate::picture::Picture;
use crate::session::Session;

/// A [`Panel`] that owns its text.
#[derive(Clone, Debug, State)]
pub struct PanelText {
    /// Its heading.
    pub title: Text,
    /// Who is seated, and which of them is at this machine.
    pub seats: Option<(Players, Option<Player>)>,
    /// What follows them.
    pub lines: Sequence<Text>,
}

impl PanelText {
    pub(super) fn draw<G: Game>(&self, session: &mut Session<G>) -> Picture {
        let lines = Vec::from_iter(self.lines.0.iter().map(|Text(line)| line as &dyn Display));
        let seats = self.seats.map(|(taken, own)| Seats { taken, own });
        session.picture_of_panel(&Panel { title: &self.title.0, seats, lines: &lines })
    }
}
