//! The colours and the sprites that the UI is drawn with.

use crate::assets::SpriteId;
use crate::state::State;
use crate::video::Colour;

/// The look of a [`Ui`](super::Ui). Start from [`DEFAULT`](Self::DEFAULT).
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
#[must_use]
pub struct Theme {
    pub(super) text: Colour,
    pub(super) highlight: Colour,
    pub(super) panel: Colour,
    pub(super) border: Colour,
    pub(super) shadow: Colour,
    pub(super) art: Art,
}

/// A theme's sprites. With no panel it is saved as an `Option` of the cursor, as in version 0.1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
pub(super) enum Art {
    None,
    Cursor(SpriteId),
    Panel(SpriteId, Option<SpriteId>),
}

impl Art {
    pub const fn cursor(self) -> Option<SpriteId> {
        match self {
            Self::None => None,
            Self::Cursor(cursor) => Some(cursor),
            Self::Panel(_, cursor) => cursor,
        }
    }
}

impl Theme {
    /// White and gold on dark blue.
    pub const DEFAULT: Self = Self {
        text: Colour::WHITE,
        highlight: Colour::rgb(255, 208, 72),
        panel: Colour::rgb(40, 40, 80),
        border: Colour::rgb(184, 192, 216),
        shadow: Colour::rgb(16, 8, 32),
        art: Art::None,
    };

    /// The colour of text, bars and rectangles.
    pub const fn text(self, text: Colour) -> Self {
        Self { text, ..self }
    }

    /// The colour of a menu's selected item.
    pub const fn highlight(self, highlight: Colour) -> Self {
        Self { highlight, ..self }
    }

    pub(crate) const fn highlight_colour(self) -> Colour {
        self.highlight
    }

    /// The colour inside a panel, and of the empty part of a bar.
    pub const fn panel(self, panel: Colour) -> Self {
        Self { panel, ..self }
    }

    /// The colour of the line round a panel.
    pub const fn border(self, border: Colour) -> Self {
        Self { border, ..self }
    }

    /// The colour of the outermost line of a panel or a bar.
    pub const fn shadow(self, shadow: Colour) -> Self {
        Self { shadow, ..self }
    }

    /// An 8×8 sprite that points at a menu's selected item, in place of the font's `>`.
    pub const fn cursor(self, cursor: SpriteId) -> Self {
        let art = match self.art {
            Art::Panel(panel, _) => Art::Panel(panel, Some(cursor)),
            _ => Art::Cursor(cursor),
        };
        Self { art, ..self }
    }

    /// Nine-slice art for panels, in place of the flat box. Its first frame is
    /// [`sized`](crate::video::Sprite::sized) to each panel.
    pub const fn panel_art(self, panel: SpriteId) -> Self {
        Self { art: Art::Panel(panel, self.art.cursor()), ..self }
    }
}

impl Default for Theme {
    fn default() -> Self {
        Self::DEFAULT
    }
}
