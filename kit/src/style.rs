//! How the kit's text and menus look, sound and read.

use core::fmt::Display;

use destructure_engine::prelude::*;
use destructure_engine::story::Language;

const MIDDLE: i32 = 120;
/// From a panel's edge to its text, and from its heading to its items.
const MARGIN: i32 = 8;

/// The font, the colours and the language of menus and dialogue.
///
/// ```
/// # use destructure_kit::prelude::*;
/// # const PANEL: SpriteId = SpriteId::named("panel");
/// const STYLE: Style = Style::DEFAULT.themed(Theme::DEFAULT.panel_art(PANEL));
/// ```
#[derive(Clone, Copy, Debug, State)]
#[non_exhaustive]
#[must_use]
pub struct Style {
    /// The font of all text.
    pub font: FontId,
    /// The colours of text, and the look of panels and cursors.
    pub theme: Theme,
    /// The colour of headings, names and gauges.
    pub accent: Colour,
    /// What texts are translated into.
    pub language: Language,
}

impl Style {
    /// The font `text`, in the engine's own colours.
    pub const DEFAULT: Self = Self {
        font: FontId::named("text"),
        theme: Theme::DEFAULT,
        accent: Colour::rgb(255, 208, 72),
        language: Language::SOURCE,
    };

    /// With another font.
    pub const fn in_font(self, font: FontId) -> Self {
        Self { font, ..self }
    }

    /// With another theme.
    pub const fn themed(self, theme: Theme) -> Self {
        Self { theme, ..self }
    }

    /// With another accent.
    pub const fn accented(self, accent: Colour) -> Self {
        Self { accent, ..self }
    }

    /// A text in the present language.
    pub fn text(&self, assets: &Pack, text: &'static str) -> &'static str {
        self.language.translate(assets, text)
    }

    /// Draws in this font and theme.
    pub fn ui(&self, canvas: &mut Canvas<'_>, draw: impl FnOnce(&mut Ui<'_, '_>)) {
        draw(&mut canvas.ui(self.font).themed(self.theme));
    }

    /// Draws a line in the accent's colour, across the middle of the screen.
    pub fn heading(&self, ui: &mut Ui<'_, '_>, y: i32, text: impl Display) {
        ui.coloured(self.accent).centred().label(Vec2::px(MIDDLE, y), text);
    }

    /// Ticks a menu, with the sounds `menu_move` and `menu_accept`.
    pub fn tick_menu(cx: &mut Context<'_>, menu: &mut Menu, items: usize) -> Option<MenuEvent> {
        let event = menu.tick(cx.pad(), items)?;
        cx.audio.play(Self::sound_of(event));
        Some(event)
    }

    pub(crate) const fn sound_of(event: MenuEvent) -> SoundId {
        match event {
            MenuEvent::Chosen(_) => const { SoundId::named("menu_accept") },
            _ => const { SoundId::named("menu_move") },
        }
    }

    /// Draws a menu under a heading, on a panel in the middle of the screen. All are translated.
    pub fn draw_menu(
        &self,
        canvas: &mut Canvas<'_>,
        heading: &'static str,
        menu: &Menu,
        items: &[&'static str],
    ) {
        let assets = *canvas.assets();
        self.ui(canvas, |ui| {
            let area = self.dialog(ui, self.text(&assets, heading), 144, items.len());
            ui.menu(area, menu, items.iter().map(|item| self.text(&assets, item)));
        });
    }

    /// Draws a panel with a heading, and gives the area that is left for so many lines.
    pub(crate) fn dialog(
        &self,
        ui: &mut Ui<'_, '_>,
        heading: &str,
        width: i32,
        lines: usize,
    ) -> Rect {
        let line = line_height(ui);
        let items = line * lines as i32;
        let height = line + items + 3 * MARGIN;
        let (left, top) = (MIDDLE - width / 2, (160 - height) / 2);
        ui.panel(Rect::px(left, top, width, height));
        self.heading(ui, top + MARGIN, heading);
        Rect::px(left + MARGIN, top + line + 2 * MARGIN, width - 2 * MARGIN, items + MARGIN / 2)
    }
}

/// From one line of text to the next.
pub(crate) fn line_height(ui: &Ui<'_, '_>) -> i32 {
    (ui.measure(" \n ").y - ui.measure(" ").y).to_num()
}
