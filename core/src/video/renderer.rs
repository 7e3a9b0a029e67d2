//! Makes a frame from the state: the layers, the sprites, and the effects and fades over them.

use destructure_macros::optional;

use super::canvas::Canvas;
use super::compose::{Composer, Requests, Scene};
use super::effects::Transition;
use super::fade::Fade;
use super::frame::{Controls, Frame};
use super::layers::record::PictureRecord;
use super::layers::room::Room;
use super::layers::{Layers, Style};
use super::loading::LoadTimer;
use super::page::Page;
use super::preloads::{Preload, Preloads};
use super::sprites::{Dropped, SpriteRenderer, sheet_blobs};
use super::tint::{Tint, Tints};
use super::view::{LoadStep, View};
use crate::assets::{Blobs, Cache, Pack, RENEW_TICKS};
use crate::math::pixel;
use crate::memory::optional::PartMemory;

/// Turns state into frames. It is no part of the state: a new one gives the same picture,
/// but that it shows at once any art that an old one is still painting.
pub struct Renderer {
    frame: Frame,
    cache: Cache,
    layers: PartMemory<Layers>,
    /// Shows the backdrop in a ROM that has no layers.
    bare_style: Style,
    sprites: SpriteRenderer,
    page: PartMemory<Page>,
    dropped: Dropped,
    tints: Tints,
    load_timer: LoadTimer,
    /// The registers as the level's layers left them, if the frame has others.
    level_controls: Option<Controls>,
    requests: Requests,
    composer: Composer,
}

impl Renderer {
    /// One that has shown nothing yet. It is far too large for the console's stack.
    pub const fn new() -> Self {
        Self {
            frame: Frame::new(),
            cache: Cache::new(),
            layers: PartMemory::new(Layers::new()),
            bare_style: Style::STALE,
            sprites: SpriteRenderer::new(),
            page: PartMemory::new(Page::new()),
            dropped: Dropped::NONE,
            tints: Tints::new(),
            load_timer: LoadTimer::new(),
            level_controls: None,
            requests: Requests::new(),
            composer: Composer::new(),
        }
    }

    /// The console's, with `art_cache` as its staging memory.
    ///
    /// # Safety
    ///
    /// It may be called only once, as it takes the statics of the parts that the game uses.
    #[cfg(target_os = "none")]
    #[expect(unsafe_code, reason = "the console's tables are statics")]
    pub unsafe fn new_in(
        place: &'static mut core::mem::MaybeUninit<Self>,
        art_cache: &'static mut [u32],
    ) -> &'static mut Self {
        let this = place.write(const { Self::new() });
        crate::memory::optional::attach_optional!(this.layers, layer_tables: Layers);
        crate::memory::optional::attach_optional!(this.page, page_tables: Page);
        // SAFETY: the caller's promise.
        unsafe { this.sprites.attach() };
        this.cache.attach(art_cache, this.layers.get().is_some());
        this
    }

    /// Makes the next frame. The one before must have been committed.
    pub(crate) fn render(&mut self, view: &View<'_>, draw: impl FnOnce(&mut Canvas<'_>)) {
        self.frame.settle();
        if let Some(controls) = &self.level_controls {
            self.frame.registers.set_controls(controls);
            self.level_controls = None;
        }
        let (step, fade) = self.load_timer.step(view);
        self.cache.begin_frame(step.is_some());
        match (update_layers(), self.layers.get()) {
            (Some(update), Some(layers)) => {
                update(layers, view, step, &mut self.frame, &mut self.cache)
            }
            _ => self.bare_style.update(view.screen, None, &[], &mut self.frame),
        }
        if self.page.get().is_some() {
            self.begin_page(view);
        }
        self.draw_sprites(view, |canvas| {
            if !matches!(step, Some(LoadStep::Setup | LoadStep::LayersOnly)) {
                draw(canvas);
            }
        });
        if self.page.get().is_some() {
            self.finish_page();
        }
        renew(view.screen.preloads(), view.pack, &mut self.cache);
        let has_effects = view.screen.effects().is_used
            || self.requests.is_used
            || self.composer.is_busy
            || view.screen.transition() != Transition::Fade && fade.is_showing();
        let fade = if has_effects { self.compose(view, &fade) } else { fade.tint() };
        let flash = view.screen.present_flash().tint();
        self.tints.apply(&mut self.frame.palettes, flash, fade);
    }

    /// Adds the effects. Returns what the fade still has to do to the palettes.
    #[inline(never)]
    fn compose(&mut self, view: &View<'_>, fade: &Fade) -> Tint {
        let Some(compose) = optional!(effects: Compose = Composer::compose) else {
            return fade.tint();
        };
        let has_page = self.level_controls.is_some();
        if !has_page {
            self.level_controls = Some(self.frame.registers.controls());
        }
        let (layers, requests) = (self.layers.get(), &self.requests);
        let scene = &mut Scene { view, layers, requests, fade, has_page };
        compose(&mut self.composer, scene, &mut self.frame, &mut self.cache);
        (self.dropped.windows, self.dropped.affine_layer) =
            (requests.left_out, self.composer.lacks_affine);
        self.requests.clear();
        let grade = &self.composer.grade;
        if !grade.is_none() || self.tints.has_grade() {
            let page = self.page.get().and_then(|it| it.shown_bank()).map_or(0, |bank| 1 << bank);
            let spared = u32::from(self.sprites.banks_of_text_and_shapes()) << 16 | page;
            self.tints.set_grade(&mut self.frame.palettes, *grade, !spared);
        }
        self.composer.fade
    }

    /// What the level leaves free.
    fn room(&mut self) -> Room {
        self.layers.get().map_or(Room::ALL, |layers| layers.room())
    }

    #[inline(never)]
    fn begin_page(&mut self, view: &View<'_>) {
        // An affine layer has the video memory that a page would take.
        let bank = self.room().page_bank().filter(|_| view.screen.effects().affine.is_none());
        if let Some(page) = self.page.get() {
            page.begin_frame(bank, view.tick);
        }
    }

    /// Shows any page in front of the level, for this frame.
    #[inline(never)]
    fn finish_page(&mut self) {
        let page = self.page.get();
        if let Some(scroll) = page.and_then(|it| it.finish(&mut self.frame, &mut self.cache)) {
            self.level_controls = Some(self.frame.registers.controls());
            self.frame.registers.insert_front(Room::PAGE_CONTROL);
            self.frame.registers.scroll[0] = scroll;
        }
    }

    /// Whether the frame hides the picture, which may be so for longer than the game is told.
    pub const fn is_hidden(&self) -> bool {
        self.cache.is_hidden()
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
        let (cx, painters) = self.sprites.begin_frame(
            &mut oam.entries,
            &mut self.cache,
            view.pack,
            camera,
            view.tick,
        );
        let mut canvas = Canvas::new(cx, painters, &mut self.requests, &mut self.page, view);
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

type Compose = fn(&mut Composer, &mut Scene<'_>, &mut Frame, &mut Cache);
type UpdateLayers = fn(&mut Layers, &View<'_>, Option<LoadStep>, &mut Frame, &mut Cache);

#[inline(always)]
fn update_layers() -> Option<UpdateLayers> {
    optional!(layers: UpdateLayers = Layers::update)
}

/// Requests the preloads that are new, and the one whose turn it is.
#[inline]
fn renew(preloads: &Preloads, pack: &Pack, cache: &mut Cache) {
    let turn = (cache.now().wrapping_sub(RENEW_TICKS / 2) % RENEW_TICKS) as usize;
    for (index, preload) in preloads.iter().enumerate() {
        if index == turn || preload.age == 1 {
            request(preload, pack, cache);
        }
    }
}

#[inline(never)]
fn request(preload: &Preload, pack: &Pack, cache: &mut Cache) -> Option<()> {
    /// More of one asset would only push its own first blobs out.
    const BLOBS: usize = 96;

    let record = pack.record_by_key(preload.key)?;
    let want = |blob| match preload.ticks_left {
        Some(_) => cache.request(blob),
        None => cache.pin(blob),
    };
    if preload.is_picture {
        // Which of its chunks will be needed depends on where the camera starts.
        let picture = PictureRecord::open(record)?;
        picture.tile_blobs().chain(picture.frame_blobs()).take(BLOBS).for_each(want);
    } else {
        let blobs = sheet_blobs(pack, record).or_else(|| Some(Blobs::split(record)?.0))?;
        blobs.iter().take(BLOBS).for_each(want);
    }
    Some(())
}
