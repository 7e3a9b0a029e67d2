//! What a game says about playing together.

use crate::assets::FontId;
use crate::ui::Theme;

/// How many can play a game, and how its lobby looks: see
/// [`Game::MULTIPLAYER`](crate::runtime::Game::MULTIPLAYER).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Multiplayer {
    most: u8,
    pub(super) font: FontId,
    pub(super) theme: Theme,
}

impl Multiplayer {
    /// A game for one. Its ROM has no code for the cable.
    pub const OFF: Self = Self { most: 1, font: FontId::named("text"), theme: Theme::DEFAULT };

    /// A game for up to so many players. The lobby, and notices such as that of a pulled cable, are
    /// written in this font.
    ///
    /// # Panics
    ///
    /// Unless it is 2, 3 or 4. In a `const`, that stops the build.
    pub const fn up_to(players: usize, font: FontId) -> Self {
        assert!(2 <= players && players <= 4, "`Multiplayer::up_to` takes 2, 3 or 4 players");
        Self { most: players as u8, font, ..Self::OFF }
    }

    /// With the lobby and the notices in other colours.
    pub const fn themed(self, theme: Theme) -> Self {
        Self { theme, ..self }
    }

    /// How many can play.
    pub const fn most(self) -> usize {
        self.most as usize
    }

    /// Whether more than one can.
    pub const fn is_on(self) -> bool {
        self.most > 1
    }
}
