//! The [`Canvas`] that a game draws on. It hands each call to the painter of that kind of thing.

use core::fmt::Display;

use destructure_macros::link_optional;

use super::colour::Colour;
use super::compose::{MASK, Outline, Requests};
use super::effects::{LayerSet, Shade};
use super::page::{Page, PageStyle};
use super::screen_size::SCREEN;
use super::sprites::{
    BATCH, CachedEffect, Depth, DrawContext, EffectCache, Font, Painters, PixelRect, Queue, Queued,
    RectStyle, ShapePainter, Sprite, SpriteStyle, TextStyle,
};
use super::sprites::{Surface, SurfaceView, draw_surface};
use super::view::View;
use crate::assets::{EffectId, Pack};
use crate::input::Player;
use crate::math::{Fix, Rect, Vec2, pixel};
use crate::memory::optional::PartMemory;

/// What a game draws on. Places are in the level, and what is drawn later covers what came before.
///
/// Draw everything, every frame: what is off the screen costs little, and has large art fetched ahead.
#[repr(C)]
pub struct Canvas<'a> {
    queue: Queue,
    cx: DrawContext<'a>,
    painters: &'a mut Painters,
    page: &'a mut PartMemory<Page>,
    shapes: ShapePainter,
    /// How many lines of text have been drawn.
    text_lines: usize,
    ticks: u32,
    viewer: Player,
    requests: &'a mut Requests,
}

impl<'a> Canvas<'a> {
    #[inline(always)]
    pub(super) const fn new(
        cx: DrawContext<'a>,
        painters: &'a mut Painters,
        requests: &'a mut Requests,
        page: &'a mut PartMemory<Page>,
        view: &View<'_>,
    ) -> Self {
        Self {
            queue: Queue::EMPTY,
            cx,
            painters,
            page,
            shapes: ShapePainter::new(),
            text_lines: 0,
            ticks: view.tick,
            viewer: view.viewer,
            requests,
        }
    }

    /// Draws a sprite. One that the pack lacks draws nothing.
    #[inline(always)]
    pub fn draw(&mut self, sprite: Sprite) {
        if self.queue.push(sprite) {
            self.draw_queue();
        }
    }

    /// Fills a rectangle with a colour.
    pub fn fill(&mut self, rect: Rect, colour: Colour) {
        let rect = PixelRect::of(rect, self.cx.camera);
        self.rectangle(rect, PixelRect::SCREEN, RectStyle::filled(colour), SpriteStyle::PLAIN);
    }

    /// Draws a line of one pixel round the inside of a rectangle.
    pub fn outline(&mut self, rect: Rect, colour: Colour) {
        let rect = PixelRect::of(rect, self.cx.camera);
        self.rectangle(rect, PixelRect::SCREEN, RectStyle::outlined(colour), SpriteStyle::PLAIN);
    }

    /// Draws a line of one pixel between two points, both included.
    ///
    /// It takes a sprite for each 32 pixels on the screen, and is painted again when its slope or
    /// its length changes.
    pub fn line(&mut self, from: Vec2, to: Vec2, colour: Colour) {
        let ends = [self.cx.on_screen(from), self.cx.on_screen(to)];
        self.clipped_line(ends, PixelRect::SCREEN, colour, SpriteStyle::PLAIN);
    }

    /// Shows a surface, with its top-left corner at a point.
    ///
    /// It takes a palette, and a sprite for each 64×32 pixels. Only those that have changed are uploaded.
    pub fn surface<const COLUMNS: usize, const ROWS: usize>(
        &mut self,
        at: Vec2,
        surface: &Surface<COLUMNS, ROWS>,
    ) {
        let at = self.cx.on_screen(at);
        self.clipped_surface(&surface.view(), at, PixelRect::SCREEN, SpriteStyle::PLAIN);
    }

    /// The part of the level that is on the screen.
    #[inline]
    pub fn view(&self) -> Rect {
        let [x, y] = self.cx.camera;
        Rect::new(Vec2::px(x, y), SCREEN)
    }

    /// How many ticks have run: a clock for animations that never restart, and for blinking.
    #[inline]
    pub const fn ticks(&self) -> u32 {
        self.ticks
    }

    /// Whose screen this is, for a HUD of their own. In a game for one it is [`Player::One`].
    #[inline]
    pub const fn viewer(&self) -> Player {
        self.viewer
    }

    /// The game's assets, for the points and numbers that lay out a HUD.
    pub const fn assets(&self) -> &'a Pack {
        self.cx.pack
    }

    /// Draws what `clip` leaves of a rectangle. Both are in the screen's pixels.
    pub(crate) fn rectangle(
        &mut self,
        rect: PixelRect,
        clip: PixelRect,
        look: RectStyle,
        style: SpriteStyle,
    ) {
        self.flush();
        self.shapes.rectangle(&mut self.cx, rect, clip, look, style);
    }

    /// Draws what `clip` leaves of a line between two pixels of the screen.
    pub(crate) fn clipped_line(
        &mut self,
        ends: [[i32; 2]; 2],
        clip: PixelRect,
        colour: Colour,
        style: SpriteStyle,
    ) {
        link_optional!(lines);
        self.flush();
        self.shapes.line(&mut self.cx, ends, clip, colour, style);
    }

    /// Draws what `clip` leaves of a surface at a pixel of the screen.
    pub(crate) fn clipped_surface(
        &mut self,
        surface: &SurfaceView<'_>,
        at: [i32; 2],
        clip: PixelRect,
        style: SpriteStyle,
    ) {
        draw_surface(self.flush(), surface, at, clip, style);
    }

    /// Draws a line of text at a pixel of the screen, and returns where the next glyph would go.
    pub(crate) fn text_line(&mut self, text: &str, style: &TextStyle<'_>, at: [i32; 2]) -> i32 {
        self.flush();
        let number = self.text_lines;
        self.text_lines += 1;
        link_optional!(text_tables);
        let Some(painter) = self.painters.text.get() else { return at[0] };
        painter.draw_line(&mut self.cx, number, text, style, at)
    }

    /// Draws a page of text and its icons, as [`Page::draw`] does.
    #[inline(always)]
    pub(crate) fn page(
        &mut self,
        style: (&PageStyle, &Font),
        at: [i32; 2],
        text: (&dyn Display, usize),
    ) -> Option<bool> {
        link_optional!(page_tables);
        let is_shown = self.page.get()?.draw(&mut self.cx, style, at, text)?;
        if self.page.get()?.icon(0).is_some() {
            self.draw_page_icons();
        }
        Some(is_shown)
    }

    #[inline(never)]
    fn draw_page_icons(&mut self) {
        let mut index = 0;
        while let Some((id, [x, y])) = self.page.get().and_then(|page| page.icon(index)) {
            let icon = Sprite::new(id).at(self.view().min + Vec2::px(x, y)).ticks(self.ticks);
            self.draw(icon.depth(Depth::Front).essential());
            index += 1;
        }
    }

    /// Draws the part of a sprite that lies in a rectangle of the screen.
    pub(crate) fn draw_clipped(&mut self, sprite: &Sprite, clip: PixelRect) {
        self.flush();
        self.painters.sprites.draw_clipped(&mut self.cx, sprite, clip);
    }

    /// Readies the cache of effects. It must come before a frame's particles are drawn.
    #[inline]
    pub(crate) fn begin_particles(&mut self) {
        link_optional!(particle_tables);
        if let Some(effects) = self.painters.effects.get() {
            effects.use_pack(self.cx.pack);
        }
    }

    /// Draws the particles that `fill` queues. It returns how many they are.
    #[inline]
    pub(crate) fn draw_particles(
        &mut self,
        fill: impl FnOnce(&EffectCache, &mut [Queued; BATCH]) -> usize,
    ) {
        self.flush();
        if let Some(effects) = self.painters.effects.get() {
            self.queue.fill(|sprites| fill(effects, sprites));
        }
        self.flush();
    }

    pub(crate) fn cache_effect(&mut self, id: EffectId, effect: CachedEffect) {
        if let Some(effects) = self.painters.effects.get() {
            effects.insert(id, effect);
        }
    }

    /// Draws what is still queued, so that whatever comes next covers it.
    #[inline]
    pub(crate) fn flush(&mut self) -> &mut DrawContext<'a> {
        if !self.queue.is_empty() {
            self.draw_queue();
        }
        &mut self.cx
    }

    #[inline(never)]
    fn draw_queue(&mut self) {
        self.painters.sprites.draw(&mut self.cx, &mut self.queue);
    }
}

/// Windows, and tables of lines. Like sprites, they last for one frame.
///
/// Two windows can share a line of the screen, and the earlier is on top. One that finds no room is
/// left out. There can be eight in all, with two different shades.
impl Canvas<'_> {
    /// Lifts the screen's [shade](super::Screen::set_shade) from a circle.
    pub fn light(&mut self, centre: Vec2, radius: Fix) {
        self.circle(centre, radius, &Shade::NONE);
    }

    /// Gives a circle a shade of its own.
    pub fn circle_window(&mut self, centre: Vec2, radius: Fix, shade: Shade) {
        self.circle(centre, radius, &shade);
    }

    /// Gives a rectangle a shade of its own.
    pub fn window(&mut self, rect: Rect, shade: Shade) {
        link_optional!(marks);
        let outline = Outline::rect(PixelRect::of(rect, self.cx.camera));
        self.requests().add_window(outline, &shade);
    }

    /// Gives a sprite's shape a shade of its own, and does not show the sprite. There can be any
    /// number of masks, which all have the last one's shade, and lie under the other windows.
    pub fn mask(&mut self, sprite: Sprite, shade: Shade) {
        link_optional!(marks);
        let newest = self.flush().oam.newest();
        self.draw(sprite);
        self.flush().oam.turn_into_mask(newest);
        self.requests().set_shade(MASK, &shade);
    }

    /// Moves each line of some layers, right and down, by the pixels that `shift` gives for it.
    ///
    /// A line can show any other line of the screen. More than 4 px sideways wraps round at 256.
    pub fn shift_lines(&mut self, layers: impl Into<LayerSet>, shift: impl FnMut(i32) -> [i32; 2]) {
        self.requests().set_shifts(layers.into(), shift);
    }

    /// Gives each line the backdrop that `colour` gives for it, in place of any gradient.
    pub fn colour_lines(&mut self, colour: impl FnMut(i32) -> Colour) {
        self.requests().set_colours(colour);
    }

    #[inline(always)]
    fn circle(&mut self, centre: Vec2, radius: Fix, shade: &Shade) {
        link_optional!(circles);
        link_optional!(marks);
        let outline = Outline::circle(self.cx.on_screen(centre), pixel(radius));
        self.requests().add_window(outline, shade);
    }

    #[inline(always)]
    fn requests(&mut self) -> &mut Requests {
        link_optional!(effects);
        self.requests
    }
}
