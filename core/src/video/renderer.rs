use super::frame::Frame;
use super::layers::Layers;
use super::screen::Chore;
use super::sprites::SpriteRenderer;
use super::tint::Tints;
use super::{Camera, Canvas, Dropped, Screen};
use crate::assets::{Cache, Pack};
use crate::level::Patch;
use crate::math::pixel;

/// The state that a picture is made from.
#[derive(Clone, Copy)]
pub struct View<'a> {
    /// The assets.
    pub pack: &'a Pack,
    /// Where it looks.
    pub camera: &'a Camera,
    /// Which picture, and what is over it.
    pub screen: &'a Screen,
    /// The terrain's changes.
    pub patches: &'a [Patch],
    /// The terrain's, which differs whenever `patches` does from one tick to the next.
    pub revision: u16,
    /// How many ticks have run.
    pub tick: u32,
}

/// Turns state into frames. It is no part of the state: a new one gives the same picture.
pub struct Renderer {
    frame: Frame,
    cache: Cache,
    layers: Layers,
    sprites: SpriteRenderer,
    dropped: Dropped,
    tints: Tints,
}

impl Renderer {
    /// One that has shown nothing yet. It is far too large for the console's stack.
    pub const fn new() -> Self {
        Self {
            frame: Frame::new(),
            cache: Cache::new(),
            layers: Layers::new(),
            sprites: SpriteRenderer::new(),
            dropped: Dropped::NONE,
            tints: Tints::new(),
        }
    }

    /// Makes the next frame. The one before must have been committed.
    pub fn render(&mut self, view: &View<'_>, draw: impl FnOnce(&mut Canvas<'_>)) {
        self.frame.settle();
        self.cache.begin_frame(view.screen.is_hidden());
        self.layers.update(view, &mut self.frame, &mut self.cache);
        self.draw_sprites(view, |canvas| {
            if view.screen.chore() != Some(Chore::Setup) {
                draw(canvas);
            }
        });
        view.screen.keep().renew(view.pack, &mut self.cache);
        let (flash, fade) = view.screen.tints();
        self.tints.apply(&mut self.frame.palettes, flash, fade);
    }

    /// Fills in the frame's OAM, and adds the uploads and the palettes that it needs.
    #[inline(never)]
    fn draw_sprites(&mut self, view: &View<'_>, draw: impl FnOnce(&mut Canvas<'_>)) {
        /// Apart, so that the game's share of the small stack is free again when tiles are loaded.
        #[inline(never)]
        fn call(draw: impl FnOnce(&mut Canvas<'_>), canvas: &mut Canvas<'_>) {
            draw(canvas);
        }

        let Frame { oam, palettes, uploads, .. } = &mut self.frame;
        let corner = view.camera.view().min;
        let camera = [pixel(corner.x), pixel(corner.y)];
        let (cx, painters) =
            self.sprites.begin_frame(&mut oam.entries, &mut self.cache, view.pack, camera);
        let mut canvas = Canvas::new(cx, painters, view.tick);
        call(draw, &mut canvas);
        (oam.changed, self.dropped) = canvas.flush().finish(palettes, uploads);
    }

    /// The sprites that the frame had to leave out.
    pub const fn dropped(&self) -> Dropped {
        self.dropped
    }

    /// Sprite tiles that are neither free nor hold art, which would be a fault.
    pub fn leaked_tiles(&self) -> usize {
        self.sprites.leaked_tiles()
    }

    /// What has been inflated.
    pub const fn cache(&self) -> &Cache {
        &self.cache
    }

    /// The frame that was last made.
    pub const fn frame(&self) -> &Frame {
        &self.frame
    }

    /// The memory that the frame's uploads name, aligned to four bytes.
    pub fn staging(&self) -> &[u16] {
        self.cache.staging()
    }

    /// Inflates what will be needed soon, between a render and its commit. `spare` gives the cycles
    /// that may still be spent.
    pub fn stream(&mut self, spare: impl FnMut() -> u32) {
        self.cache.stream(spare);
    }
}

impl Default for Renderer {
    fn default() -> Self {
        Self::new()
    }
}
