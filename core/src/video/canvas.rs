use super::sprites::{Area, Rings, Scene, Style};
use super::{Colour, Sprite};
use crate::math::{Rect, Vec2};

const QUEUE: usize = 16;

/// What a game draws on. Places are in the level, and what is drawn later covers what came before.
///
/// Draw everything, every frame: what is off the screen costs little, and has its art fetched ahead.
#[repr(C)]
pub struct Canvas<'a> {
    queued: usize,
    /// A call into fast memory costs as much as placing a sprite, so they go in batches.
    queue: [Sprite; QUEUE],
    scene: Scene<'a>,
    ticks: u32,
}

impl<'a> Canvas<'a> {
    #[inline(always)]
    pub(super) const fn new(scene: Scene<'a>, ticks: u32) -> Self {
        Self { queued: 0, queue: [Sprite::BLANK; QUEUE], scene, ticks }
    }

    /// Draws a sprite. One that the pack lacks draws nothing.
    #[inline(always)]
    pub fn draw(&mut self, sprite: Sprite) {
        let queued = self.queued;
        let place = &mut self.queue[queued % QUEUE];
        (place.id, place.style, place.at) = (sprite.id, sprite.style, sprite.at);
        if sprite.style.has(Style::EXTRA) {
            place.extra = sprite.extra;
        }
        self.queued = queued + 1;
        if queued == QUEUE - 1 {
            self.queued = 0;
            self.scene.draw(&self.queue);
        }
    }

    /// Fills a rectangle with a colour.
    pub fn fill(&mut self, rect: Rect, colour: Colour) {
        let scene = self.scene();
        scene.rectangle(
            Area::of(rect, scene.camera),
            Area::SCREEN,
            Rings::filled(colour),
            Style::PLAIN,
        );
    }

    /// Draws a line of one pixel round the inside of a rectangle.
    pub fn outline(&mut self, rect: Rect, colour: Colour) {
        let scene = self.scene();
        scene.rectangle(
            Area::of(rect, scene.camera),
            Area::SCREEN,
            Rings::outlined(colour),
            Style::PLAIN,
        );
    }

    /// The part of the level that is on the screen.
    #[inline]
    pub fn view(&self) -> Rect {
        let [x, y] = self.scene.camera;
        Rect::new(Vec2::px(x, y), super::SCREEN)
    }

    /// How many ticks have run: a clock for animations that never restart, and for blinking.
    #[inline]
    pub const fn ticks(&self) -> u32 {
        self.ticks
    }

    /// The game's assets, for the points and numbers that lay out a HUD.
    pub const fn assets(&self) -> &'a crate::assets::Pack {
        self.scene.pack
    }

    /// The scene, with all that is queued drawn.
    #[inline]
    pub(crate) fn scene(&mut self) -> &mut Scene<'a> {
        if self.queued > 0 {
            self.scene.draw(&self.queue[..core::mem::take(&mut self.queued).min(QUEUE)]);
        }
        &mut self.scene
    }
}
