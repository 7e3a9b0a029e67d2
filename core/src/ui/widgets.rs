//! [`Ui`], which draws labels, panels, bars, menus, dialogue boxes and pages on a canvas.

use core::fmt::{Display, Write};

use super::dialogue::{Dialogue, MARGINS};
use super::menu::Menu;
use super::rich::{Span, spans};
use super::text::{LineWriter, for_each_line, for_each_wrapped, measure};
use super::theme::{Art, Theme};
use crate::assets::{FontId, SpriteId};
use crate::math::{Rect, Vec2, pixel};
use crate::video::page::{PageStyle, Panel};
use crate::video::sprites::{
    Align, Animation, Font, LINE_BYTES, PixelRect, RectStyle, SpriteStyle, TextStyle,
};
use crate::video::typeset::{Ink, Typesetter};
use crate::video::{Canvas, Colour, Depth, Sprite};

/// The room that a menu's cursor takes to the left of an item.
const MENU_CURSOR: i32 = 11;
/// The thickest border that fits between the edge of a panel and its text.
const THIN_BORDER: u8 = 4;

/// Draws over everything, in the screen's pixels. Nothing that it draws gives way to other sprites.
///
/// Methods that change the style leave this one as it is, and return another:
///
/// ```
/// # use destructure_engine::prelude::*;
/// # fn draw(canvas: &mut Canvas, score: u32) {
/// let mut ui = canvas.ui(FontId::named("text"));
/// ui.label(Vec2::px(8, 4), format_args!("Score {score:05}"));
/// ui.coloured(Colour::rgb(255, 200, 0)).centred().label(Vec2::px(120, 70), "Paused");
/// # }
/// ```
pub struct Ui<'a, 'frame> {
    canvas: &'a mut Canvas<'frame>,
    font: Option<Font>,
    theme: Theme,
    align: Align,
    clip: PixelRect,
    /// The ink that text starts in, if it has markup.
    ink: Option<Ink>,
}

impl<'frame> Canvas<'frame> {
    /// Starts on the UI. If the pack lacks the font, all but text is still drawn.
    pub fn ui(&mut self, font: FontId) -> Ui<'_, 'frame> {
        // Text would have them drawn anyway, and deeper in the console's small stack.
        self.flush();
        let font = Font::open(self.assets(), font);
        Ui {
            canvas: self,
            font,
            theme: Theme::DEFAULT,
            align: Align::Left,
            clip: PixelRect::SCREEN,
            ink: None,
        }
    }
}

impl<'frame> Ui<'_, 'frame> {
    /// With text, bars and rectangles in a colour. It tints the font, so draw fonts in white.
    #[must_use]
    pub fn coloured(&mut self, colour: Colour) -> Ui<'_, 'frame> {
        Ui { theme: self.theme.text(colour), ..self.reborrow() }
    }

    /// With other colours throughout.
    #[must_use]
    pub fn themed(&mut self, theme: Theme) -> Ui<'_, 'frame> {
        Ui { theme, ..self.reborrow() }
    }

    /// With another font.
    #[must_use]
    pub fn in_font(&mut self, font: FontId) -> Ui<'_, 'frame> {
        Ui { font: Font::open(self.canvas.assets(), font), ..self.reborrow() }
    }

    /// With each line of text centred.
    #[must_use]
    pub fn centred(&mut self) -> Ui<'_, 'frame> {
        Ui { align: Align::Centre, ..self.reborrow() }
    }

    /// With each line of text ending where it would have begun.
    #[must_use]
    pub fn right_aligned(&mut self) -> Ui<'_, 'frame> {
        Ui { align: Align::Right, ..self.reborrow() }
    }

    /// Drawing nothing outside a rectangle, nor outside any that it was clipped to before.
    #[must_use]
    pub fn clipped(&mut self, rect: Rect) -> Ui<'_, 'frame> {
        Ui { clip: self.clip.intersection(pixels(rect)), ..self.reborrow() }
    }

    /// With text read as markup. A tag that is faulty shows as it was typed.
    ///
    /// | Tag | |
    /// |---|---|
    /// | `[#ff8040]`, `[highlight]` | a colour, or the theme's highlight |
    /// | `[/]` | the usual colour again |
    /// | `[icon hero/walk]` | a sprite, by its name |
    /// | `[pause 30]` | holds a [rich dialogue](Dialogue::rich) for up to 255 ticks |
    /// | `[centre]` | centres the line that it begins |
    /// | `[[` | a `[`: see [`Plain`](super::Plain) |
    #[must_use]
    pub fn rich(&mut self) -> Ui<'_, 'frame> {
        Ui { ink: Some(Ink::Usual), ..self.reborrow() }
    }

    /// Writes text, a number or `format_args!`, with the top of its first line at a point.
    /// A `\n` begins another line.
    pub fn label(&mut self, at: Vec2, text: impl Display) {
        self.write([pixel(at.x), pixel(at.y)], &text);
    }

    /// Writes text in a rectangle, breaking lines between words. Lines that do not fit are left out.
    pub fn paragraph(&mut self, rect: Rect, text: &str) {
        let (Some(font), area, mut rest) = (self.font, pixels(rect), text) else { return };
        let setter = self.setter(&font);
        let lines = (0..setter.lines_that_fit(area))
            .map_while(|_| (!rest.is_empty()).then(|| setter.take_line(&mut rest, area.width())));
        self.lines(area, lines);
    }

    /// As [`paragraph`](Self::paragraph), but in a hardware layer of its own, so that a whole screen
    /// of text takes no sprites. A new page is painted over a few frames, and then appears at once.
    ///
    /// It holds 2,048 bytes, and lies under the rest of the UI. It is drawn with sprites after all
    /// if the level leaves no room for it, if it is clipped or larger than the screen, or if the
    /// frame already has a page.
    pub fn page(&mut self, rect: Rect, text: impl Display) {
        self.page_or_sprites(rect, Panel::None, [0; 4], &text);
    }

    /// As [`page`](Self::page), on a [`panel`](Self::panel) that is in the same layer.
    pub fn panel_page(&mut self, rect: Rect, text: impl Display) {
        let (panel, more) = self.theme_panel();
        self.page_or_sprites(rect, panel, [7 + more, 4 + more, 7 + more, 4 + more], &text);
    }

    /// The width and the height that [`label`](Self::label) would take.
    pub fn measure(&self, text: impl Display) -> Vec2 {
        let Some(font) = &self.font else { return Vec2::ZERO };
        if self.ink.is_none() {
            return measure(font, &text);
        }
        let (setter, mut width, mut height) =
            (self.setter(font), 0, font.height - font.line_height);
        for_each_line(&text, &mut |line| {
            (width, height) = (width.max(setter.width(line)), height + font.line_height);
        });
        Vec2::px(width, height)
    }

    /// Draws a sprite at a place on the screen.
    pub fn sprite(&mut self, sprite: Sprite) {
        let mut sprite = sprite.depth(Depth::Front).essential();
        sprite.at += self.canvas.view().min;
        if self.clip == PixelRect::SCREEN {
            self.canvas.draw(sprite);
        } else {
            self.canvas.draw_clipped(&sprite, self.clip);
        }
    }

    /// Draws a row of `most` icons, `step` apart: the first sprite for `value` of them, and the
    /// second for the rest.
    pub fn icons(
        &mut self,
        at: Vec2,
        step: Vec2,
        value: u8,
        most: u8,
        [full, empty]: [SpriteId; 2],
    ) {
        let mut at = at;
        for index in 0..most {
            self.sprite(Sprite::new(if index < value { full } else { empty }).at(at));
            at += step;
        }
    }

    /// Fills a rectangle with the text's colour.
    pub fn fill(&mut self, rect: Rect) {
        self.rectangle(pixels(rect), RectStyle::filled(self.theme.text));
    }

    /// Draws a line of the text's colour round the inside of a rectangle.
    pub fn outline(&mut self, rect: Rect) {
        self.rectangle(pixels(rect), RectStyle::outlined(self.theme.text));
    }

    /// Draws a box with a border of two pixels, or the theme's [art](Theme::panel_art), to put other
    /// things on.
    pub fn panel(&mut self, rect: Rect) {
        self.sprite_panel(pixels(rect), self.theme_panel().0);
    }

    /// Draws a bar in the text's colour. It fills from the left or, if it is upright, from the
    /// bottom. Only 0 looks empty, and only `most` looks full.
    pub fn bar(&mut self, rect: Rect, value: impl Into<i32>, most: impl Into<i32>) {
        let (theme, outer) = (self.theme, pixels(rect));
        self.rectangle(outer, RectStyle::rounded([theme.shadow, theme.panel, theme.panel]));
        let mut inner = outer.inset(1);
        if inner.height() > inner.width() {
            inner.top = inner.bottom - filled_length(inner.height(), value.into(), most.into());
        } else {
            inner.right = inner.left + filled_length(inner.width(), value.into(), most.into());
        }
        self.rectangle(inner, RectStyle::filled(theme.text));
    }

    /// Draws a menu's items from the top of a rectangle, a line each, with a cursor at the selected
    /// one. If they do not all fit, it shows those round the selected one.
    pub fn menu(
        &mut self,
        rect: Rect,
        menu: &Menu,
        items: impl IntoIterator<Item = impl Display, IntoIter: ExactSizeIterator>,
    ) {
        let Some(font) = self.font else { return };
        let (area, items, columns) = (pixels(rect), items.into_iter(), menu.columns());
        let (shown, all) =
            (self.setter(&font).lines_that_fit(area) as usize, items.len().div_ceil(columns));
        let top =
            (menu.selected() / columns).saturating_sub(shown / 2).min(all.saturating_sub(shown));
        let width = area.width() / columns as i32;
        let anchor = if self.align == Align::Left { MENU_CURSOR } else { self.align.along(width) };

        let (mut column, mut y) = (0, area.top);
        for (index, item) in items.enumerate().skip(top * columns).take(shown * columns) {
            let at = [area.left + column * width + anchor, y];
            if index == menu.selected() {
                self.selected_item(at, &item, menu.ticks);
            } else {
                self.write(at, &item);
            }
            column += 1;
            if column == columns as i32 {
                (column, y) = (0, y + font.line_height);
            }
        }
    }

    /// Draws a dialogue's box, and what has been typed of its page.
    pub fn dialogue(&mut self, dialogue: &Dialogue, text: &str) {
        self.dialogue_in(dialogue, text, |_, _, _, _| None);
    }

    /// As [`dialogue`](Self::dialogue), with its box and its text on a [`page`](Self::page).
    pub fn dialogue_page(&mut self, dialogue: &Dialogue, text: &str) {
        let (page, typed) = dialogue.page(text);
        self.dialogue_in(dialogue, text, |ui, area, panel, margins| {
            ui.try_page(area, panel, margins, (&page, typed))
        });
    }

    /// Draws a dialogue with sprites, unless `try_page` has a layer for its panel.
    fn dialogue_in(
        &mut self,
        dialogue: &Dialogue,
        text: &str,
        try_page: impl FnOnce(&mut Ui<'_, '_>, PixelRect, Panel, [u8; 4]) -> Option<bool>,
    ) {
        if dialogue.is_closed() {
            return;
        }
        let (inside, mut ui) = (dialogue.inside(), self.in_font(dialogue.font));
        ui.ink = dialogue.ink();
        // Where the text goes is state, so a thick border grows outward.
        let (panel, more) = ui.theme_panel();
        let area = pixels(dialogue.rect).inset(-i32::from(more));
        let is_shown =
            try_page(&mut ui, area, panel, MARGINS.map(|it| it + more)).unwrap_or_else(|| {
                ui.sprite_panel(area, panel);
                ui.lines(inside, dialogue.typed_lines(text));
                true
            });
        if let Some(font) = ui.font.filter(|_| is_shown && dialogue.is_page_typed()) {
            ui.ink = None;
            ui.coloured(ui.theme.highlight)
                .cursor([inside.right, inside.bottom - font.height], dialogue.ticks);
        }
    }

    #[inline(never)]
    fn page_or_sprites(&mut self, rect: Rect, panel: Panel, margins: [u8; 4], text: &dyn Display) {
        if self.try_page(pixels(rect), panel, margins, (text, usize::MAX)).is_none() {
            self.sprite_panel(pixels(rect), panel);
            self.wrapped(pixels(rect).within(margins), text);
        }
    }

    /// Says whether the page shows yet, or gives `None` if there is no layer for it.
    #[inline(always)]
    fn try_page(
        &mut self,
        area: PixelRect,
        panel: Panel,
        margins: [u8; 4],
        text: (&dyn Display, usize),
    ) -> Option<bool> {
        let font = self.font.as_ref().filter(|_| self.clip == PixelRect::SCREEN)?;
        let (size, colours) =
            ([area.width(), area.height()], [self.theme.text, self.theme.highlight]);
        let style = PageStyle {
            font: font.id,
            size,
            margins,
            panel,
            colours,
            ink: self.ink,
            align: self.align,
        };
        self.canvas.page((&style, font), [area.left, area.top], text)
    }

    /// The theme's panel, and how much thicker than [`THIN_BORDER`] its border is. Art that the pack
    /// lacks is flat.
    #[inline]
    fn theme_panel(&self) -> (Panel, u8) {
        let Theme { shadow, border, panel, art, .. } = self.theme;
        if let Art::Panel(id, _) = art
            && let Some(animation) = Animation::open(self.canvas.assets(), id)
        {
            let [across, down] = animation.sheet.border;
            return (Panel::Art(id), across.max(down).clamp(THIN_BORDER, 80) - THIN_BORDER);
        }
        (Panel::Flat([shadow, border, panel]), 0)
    }

    fn sprite_panel(&mut self, area: PixelRect, panel: Panel) {
        match panel {
            Panel::Flat(colours) => self.rectangle(area, RectStyle::rounded(colours)),
            Panel::Art(id) if !area.is_empty() => {
                let rect = Rect::px(area.left, area.top, area.width(), area.height());
                self.sprite(Sprite::new(id).sized(rect.size()).filling(rect));
            }
            _ => {}
        }
    }

    fn setter<'a>(&self, font: &'a Font) -> Typesetter<'a>
    where
        'frame: 'a,
    {
        Typesetter { font, markup: self.ink.map(|_| self.canvas.assets()) }
    }

    fn write(&mut self, at @ [x, mut y]: [i32; 2], text: &dyn Display) {
        match self.ink {
            None => self.with_writer(at, |writer| _ = write!(writer, "{text}")),
            Some(mut ink) => {
                for_each_line(text, &mut |line| self.rich_line(line, [x, x], &mut y, &mut ink));
            }
        }
    }

    /// A paragraph of formatted text.
    #[cold]
    fn wrapped(&mut self, area: PixelRect, text: &dyn Display) {
        let Some(font) = self.font else { return };
        let (setter, mut line_area, first_ink) = (self.setter(&font), area, self.ink);
        let mut lines_left = setter.lines_that_fit(area);
        for_each_wrapped(text, &mut |rest| {
            let line = setter.take_line(rest, area.width());
            self.lines(line_area, core::iter::once(line));
            self.ink = self.ink.map(|ink| setter.ink_after(line, ink));
            (line_area.top, lines_left) = (line_area.top + font.line_height, lines_left - 1);
            lines_left > 0
        });
        self.ink = first_ink;
    }

    /// Lines from the top of an area.
    fn lines<'a>(&mut self, area: PixelRect, lines: impl Iterator<Item = &'a str>) {
        if let Some(mut ink) = self.ink {
            let mut y = area.top;
            return lines
                .for_each(|it| self.rich_line(it, [area.left, area.right], &mut y, &mut ink));
        }
        self.with_writer([area.left + self.align.along(area.width()), area.top], |writer| {
            for line in lines {
                writer.push(line);
                writer.end_line();
            }
        });
    }

    /// Draws a line with markup between a left and a right edge, and moves `y` down to the next.
    #[inline(never)]
    fn rich_line(&mut self, line: &str, edges: [i32; 2], y: &mut i32, ink: &mut Ink) {
        let Some(font) = self.font else { return };
        let font = &font;
        let (setter, colours) = (self.setter(font), [self.theme.text, self.theme.highlight]);
        let mut x = setter.start(line, self.align, edges);
        spans(setter, line, (ink, colours), |span| match span {
            Span::Text(mut text, colour) => {
                let style = TextStyle { font, colour, align: Align::Left, clip: self.clip };
                while !text.is_empty() {
                    let (part, rest) = text.split_at(text.floor_char_boundary(LINE_BYTES));
                    (x, text) = (self.canvas.text_line(part, &style, [x, *y]), rest);
                }
            }
            Span::Icon(icon) => {
                let at = Vec2::px(x + i32::from(icon.offset[0]), *y + i32::from(icon.offset[1]));
                self.sprite(Sprite::new(icon.id).at(at).ticks(self.canvas.ticks()));
                x += i32::from(icon.advance);
            }
        });
        *y += font.line_height;
    }

    #[inline]
    fn with_writer(&mut self, [x, y]: [i32; 2], write: impl FnOnce(&mut LineWriter<'_, '_>)) {
        let Some(font) = &self.font else { return };
        let style = TextStyle { font, colour: self.theme.text, align: self.align, clip: self.clip };
        let mut writer = LineWriter::new(self.canvas, style, [x, y]);
        write(&mut writer);
        writer.end_line();
    }

    fn rectangle(&mut self, area: PixelRect, look: RectStyle) {
        self.canvas.rectangle(area, self.clip, look, SpriteStyle::UI);
    }

    fn selected_item(&mut self, [x, y]: [i32; 2], item: &dyn Display, ticks: u16) {
        let width = if self.align == Align::Left { 0 } else { self.measure(item).x.to_num() };
        let left = x - self.align.along(width) - MENU_CURSOR;
        let mut ui = self.coloured(self.theme.highlight);
        ui.write([x, y], item);
        ui.cursor([left, y], ticks);
    }

    /// The theme's cursor, at the top left of a line of text.
    fn cursor(&mut self, [x, y]: [i32; 2], ticks: u16) {
        let Some(cursor) = self.theme.art.cursor() else {
            let bob = i32::from(ticks >> 4 & 1);
            return Ui { align: Align::Left, ..self.reborrow() }.write([x + 1 + bob, y], &'>');
        };
        let y = y + self.font.map_or(0, |font| (font.height - 8) / 2);
        let cell = Rect::new(Vec2::px(x, y), Vec2::px(8, 8));
        self.sprite(Sprite::new(cursor).filling(cell).ticks(ticks.into()));
    }

    #[inline]
    fn reborrow(&mut self) -> Ui<'_, 'frame> {
        Ui { canvas: self.canvas, ..*self }
    }
}

impl Ui<'_, '_> {
    /// Draws a line of the text's colour between two points, both included.
    pub fn line(&mut self, from: Vec2, to: Vec2) {
        let ends = [from, to].map(|end| [pixel(end.x), pixel(end.y)]);
        self.canvas.clipped_line(ends, self.clip, self.theme.text, SpriteStyle::UI);
    }

    /// Shows a surface, with its top-left corner at a point.
    pub fn surface<const COLUMNS: usize, const ROWS: usize>(
        &mut self,
        at: Vec2,
        surface: &crate::video::Surface<COLUMNS, ROWS>,
    ) {
        let at = [pixel(at.x), pixel(at.y)];
        self.canvas.clipped_surface(&surface.view(), at, self.clip, SpriteStyle::UI);
    }
}

const fn pixels(rect: Rect) -> PixelRect {
    PixelRect::of(rect, [0, 0])
}

/// How many of a bar's pixels are lit.
fn filled_length(length: i32, value: i32, most: i32) -> i32 {
    if value <= 0 || length <= 0 {
        return 0;
    }
    if value >= most {
        return length;
    }
    // The product must stay within 32 bits.
    let excess = (length.ilog2() + most.ilog2()).saturating_sub(29);
    (length * (value >> excess) / (most >> excess).max(1)).min(length - 1).max(1)
}

#[cfg(test)]
mod tests {
    use super::filled_length;

    #[test]
    fn only_nothing_looks_empty_and_only_everything_looks_full() {
        assert_eq!(
            [-5, 0, 1, 500, 999, 1000, 2000].map(|it| filled_length(50, it, 1000)),
            [0, 0, 1, 25, 49, 50, 50]
        );
        assert_eq!(filled_length(200, 1 << 29, 1 << 30), 100);
        assert_eq!(filled_length(200, 0, 0), 0);
    }
}
