use super::sprites::{Area, BATCH, Queue, Queued, Rings, Scene, Style, Trails};
use super::{Colour, Sprite};
use crate::math::{Rect, Vec2};

/// What a game draws on. Places are in the level, and what is drawn later covers what came before.
///
/// Draw everything, every frame: what is off the screen costs little, and has its art fetched ahead.
#[repr(C)]
pub struct Canvas<'a> {
    queue: Queue,
    scene: Scene<'a>,
    ticks: u32,
}

impl<'a> Canvas<'a> {
    #[inline(always)]
    pub(super) const fn new(scene: Scene<'a>, ticks: u32) -> Self {
        Self { queue: Queue::EMPTY, scene, ticks }
    }

    /// Draws a sprite. One that the pack lacks draws nothing.
    #[inline(always)]
    pub fn draw(&mut self, sprite: Sprite) {
        if self.queue.push(sprite) {
            self.scene.draw(&mut self.queue);
        }
    }

    /// Draws the particles that `fill` queues. It gives how many they are.
    #[inline]
    pub(crate) fn draw_batch(&mut self, fill: impl FnOnce(&Trails, &mut [Queued; BATCH]) -> usize) {
        self.scene();
        self.queue.fill(|places| fill(self.scene.trails(), places));
        self.scene();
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
        if !self.queue.is_empty() {
            self.scene.draw(&mut self.queue);
        }
        &mut self.scene
    }
}
