//! [`Ui`], which draws labels, panels, bars, menus and dialogue boxes on a canvas.

use core::fmt::{Display, Write};

use super::dialogue::Dialogue;
use super::menu::Menu;
use super::text::{LineWriter, lines_that_fit, measure, take_line};
use super::theme::Theme;
use crate::assets::{FontId, SpriteId};
use crate::math::{Rect, Vec2, pixel};
use crate::video::sprites::{Align, Font, PixelRect, RectStyle, SpriteStyle, TextStyle};
use crate::video::{Canvas, Colour, Depth, Sprite};

/// The room that a menu's cursor takes to the left of an item.
const MENU_CURSOR: i32 = 11;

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
}

impl<'frame> Canvas<'frame> {
    /// Starts on the UI. If the pack lacks the font, all but text is still drawn.
    pub fn ui(&mut self, font: FontId) -> Ui<'_, 'frame> {
        let font = Font::open(self.assets(), font);
        Ui {
            canvas: self,
            font,
            theme: Theme::DEFAULT,
            align: Align::Left,
            clip: PixelRect::SCREEN,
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

    /// Writes text, a number or `format_args!`, with the top of its first line at a point.
    /// A `\n` begins another line.
    pub fn label(&mut self, at: Vec2, text: impl Display) {
        self.write([pixel(at.x), pixel(at.y)], &text);
    }

    /// Writes text in a rectangle, breaking lines between words. Lines that do not fit are left out.
    pub fn paragraph(&mut self, rect: Rect, text: &str) {
        let (Some(font), area, mut rest) = (self.font, pixels(rect), text) else { return };
        let lines = (0..lines_that_fit(&font, area))
            .map_while(|_| (!rest.is_empty()).then(|| take_line(&mut rest, &font, area.width())));
        self.lines(area, lines);
    }

    /// The width and the height that [`label`](Self::label) would take.
    pub fn measure(&self, text: impl Display) -> Vec2 {
        let Some(font) = &self.font else { return Vec2::ZERO };
        measure(font, &text)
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

    /// Draws a box with a border of two pixels, to put other things on.
    pub fn panel(&mut self, rect: Rect) {
        let theme = self.theme;
        self.rectangle(pixels(rect), RectStyle::rounded([theme.shadow, theme.border, theme.panel]));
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
        let (shown, all) = (lines_that_fit(&font, area) as usize, items.len().div_ceil(columns));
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
        if dialogue.is_closed() {
            return;
        }
        let (inside, mut ui) = (dialogue.inside(), self.in_font(dialogue.font));
        ui.panel(dialogue.rect);
        ui.lines(inside, dialogue.typed_lines(text));
        if let Some(font) = ui.font.filter(|_| dialogue.is_page_typed()) {
            ui.coloured(ui.theme.highlight)
                .cursor([inside.right, inside.bottom - font.height], dialogue.ticks);
        }
    }

    fn write(&mut self, at: [i32; 2], text: &dyn Display) {
        self.with_writer(at, |writer| _ = write!(writer, "{text}"));
    }

    /// Lines from the top of an area.
    fn lines<'a>(&mut self, area: PixelRect, lines: impl Iterator<Item = &'a str>) {
        self.with_writer([area.left + self.align.along(area.width()), area.top], |writer| {
            for line in lines {
                writer.push(line);
                writer.end_line();
            }
        });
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
        let Some(cursor) = self.theme.cursor else {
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
