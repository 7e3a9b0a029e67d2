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
    /// How far down the screen the middle of a menu's panel is.
    pub menu_y: u8,
}

impl Style {
    /// The font `text`, in the engine's own colours.
    pub const DEFAULT: Self = Self {
        font: FontId::named("text"),
        theme: Theme::DEFAULT,
        accent: Colour::rgb(255, 208, 72),
        language: Language::SOURCE,
        menu_y: 80,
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

    /// Ticks a menu by any player's buttons, with the sounds `menu_move` and `menu_accept`.
    pub fn tick_menu(cx: &mut Context<'_>, menu: &mut Menu, items: usize) -> Option<MenuEvent> {
        let event = menu.tick(cx.any_pad(), items)?;
        cx.audio.play(Self::sound_of(event));
        Some(event)
    }

    pub(crate) const fn sound_of(event: MenuEvent) -> SoundId {
        match event {
            MenuEvent::Chosen(_) => const { SoundId::named("menu_accept") },
            _ => const { SoundId::named("menu_move") },
        }
    }

    /// Draws a menu under a heading, on a panel. All are translated.
    pub fn draw_menu(
        &self,
        canvas: &mut Canvas<'_>,
        heading: &'static str,
        menu: &Menu,
        items: &[&'static str],
    ) {
        let assets = *canvas.assets();
        self.ui(canvas, |ui| {
            let lines = items.iter().map(|item| self.text(&assets, item));
            self.panel_menu(ui, self.text(&assets, heading), 144, menu, lines);
        });
    }

    /// Gives the area of the items that show. They appear one in each tick, after the panel, as painting
    /// all that at once could drop a frame.
    pub(crate) fn panel_menu(
        &self,
        ui: &mut Ui<'_, '_>,
        heading: &str,
        width: i32,
        menu: &Menu,
        items: impl ExactSizeIterator<Item = impl Display>,
    ) -> Rect {
        let (line, shown) = (line_height(ui), items.len().min(menu.age().saturating_sub(1).into()));
        let height = line * (1 + items.len() as i32) + 3 * MARGIN;
        let (left, top) =
            (MIDDLE - width / 2, (i32::from(self.menu_y) - height / 2).min(156 - height));
        ui.panel(Rect::px(left, top, width, height));
        if menu.age() > 0 {
            self.heading(ui, top + MARGIN, heading);
        }
        let area = Rect::px(
            left + MARGIN,
            top + line + 2 * MARGIN,
            width - 2 * MARGIN,
            line * shown as i32,
        );
        ui.menu(Rect { max: area.max + Vec2::px(0, MARGIN / 2), ..area }, menu, items.take(shown));
        area
    }
}

/// From one line of text to the next.
pub(crate) fn line_height(ui: &Ui<'_, '_>) -> i32 {
    (ui.measure(" \n ").y - ui.measure(" ").y).to_num()
}
