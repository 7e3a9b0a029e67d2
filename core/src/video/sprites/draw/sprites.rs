//! Draws a game's sprites: from a cached template if there is one, and else by splitting them.

use destructure_macros::optional;

use super::animations::AnimationCache;
use super::context::DrawContext;
use super::parts::{Split, split};
use super::queue::{Batch, Queue};
use super::templates::{CachedSprite, Key, TemplateCache, Validity, recolour, refresh};
use super::turned::{self, DrawTurned};
use crate::memory::overlay::Overlay;
use crate::video::sprites::oam::OamTemplate;
use crate::video::sprites::pixel_rect::PixelRect;
use crate::video::sprites::sprite::{Sprite, SpriteStyle};
use crate::video::{HEIGHT, WIDTH};

#[repr(C)]
pub struct SpritePainter {
    templates: TemplateCache,
    animations: AnimationCache,
}

impl SpritePainter {
    pub const fn new() -> Self {
        Self { templates: TemplateCache::new(), animations: AnimationCache::new() }
    }

    /// Forgets everything, for another pack.
    pub fn clear(&mut self) {
        self.templates.clear();
        self.animations.clear();
    }

    /// Draws what is queued, and empties the queue.
    #[inline(always)]
    pub fn draw(&mut self, cx: &mut DrawContext<'_>, queue: &mut Queue) {
        let mut batch = queue.take();
        cx.oam.mark_sorted();
        self.draw_cached(cx, &mut batch);
        if batch.peek(0).is_some() && self.draw_rest(cx, batch) {
            queue.clear_turns();
        }
    }

    /// Lets the console's assembly draw what it can.
    #[inline(always)]
    #[cfg_attr(not(target_os = "none"), expect(unused_variables, reason = "there is no assembly"))]
    fn draw_cached(&mut self, cx: &mut DrawContext<'_>, batch: &mut Batch<'_>) {
        #[cfg(target_os = "none")]
        super::arm::draw_cached(cx, batch, &mut self.templates, &self.animations);
    }

    /// Goes on from a sprite that the assembly cannot draw. Returns whether any was turned.
    #[inline(never)]
    fn draw_rest(&mut self, cx: &mut DrawContext<'_>, mut batch: Batch<'_>) -> bool {
        let mut has_turns = false;
        while let Some(sprite) = batch.peek(0) {
            has_turns |= sprite.is_turned();
            let is_drawn = sprite.is_turned()
                && optional!(turning: DrawTurned = turned::draw).is_some_and(|it| {
                    it(cx, &mut batch, &mut self.templates, &mut self.animations)
                });
            if !is_drawn {
                self.draw_one(cx, sprite);
                batch.advance(1);
            }
            if batch.peek(0).is_some_and(|it| !it.is_turned()) {
                self.draw_cached(cx, &mut batch);
            }
        }
        has_turns
    }

    /// Draws the part of a sprite that lies in a rectangle of the screen.
    pub fn draw_clipped(&mut self, cx: &mut DrawContext<'_>, sprite: &Sprite, clip: PixelRect) {
        let animation = self.animations.open(sprite.id, cx.pack, cx.cache);
        let parts = &mut self.templates.parts;
        if let Split::One(template) = split(cx, sprite, animation, Some(clip), parts) {
            cx.place(&template, cx.on_screen(sprite.at));
        }
    }

    /// The console's assembly does the same for cached sprites.
    #[inline(never)]
    fn draw_one(&mut self, cx: &mut DrawContext<'_>, sprite: &Sprite) {
        let at @ [x, y] = cx.on_screen(sprite.at);
        if sprite.style.has(SpriteStyle::EXTRA)
            && let Some([width, height]) = sprite.extra.fill.get()
            && (x >= WIDTH || y >= HEIGHT || x + width <= 0 || y + height <= 0)
        {
            // It is off the screen, but its frames are fetched ahead.
            self.animations.open(sprite.id, cx.pack, cx.cache);
            return;
        }
        let key = Key::of(sprite, |ticks| {
            let animation = self.animations.open(sprite.id, cx.pack, cx.cache);
            animation.map_or(u16::MAX, |it| it.first_piece(ticks))
        });
        let Some(row) = self.templates.find(&key) else {
            let row = self.templates.row_to_evict(&key, &cx.vram.versions);
            return self.draw_and_cache(cx, sprite, &key, row);
        };
        let cached = &mut self.templates.table[row];
        if let Validity::Parts { .. } = cached.validity {
            let Some(parts) = self.templates.parts_of(row, at, cx.vram) else {
                return self.draw_and_cache(cx, sprite, &key, row);
            };
            let mut begun = false;
            for part in parts {
                begun |= cx.oam.place(part, at, begun);
            }
        } else if cx.vram.versions.is_current(cached.version)
            || load_and_refresh(cx, cached)
            || recolour(cx, cached, &mut self.animations).is_some()
        {
            cx.place(&cached.template, at);
        } else if !self.templates.is_waiting_to_show(row, at, cx.vram) {
            self.draw_and_cache(cx, sprite, &key, row);
        }
    }

    #[inline(never)]
    fn draw_and_cache(&mut self, cx: &mut DrawContext<'_>, sprite: &Sprite, key: &Key, row: usize) {
        let start = self.templates.reserve_parts(&mut cx.vram.versions);
        let (filling, generation) = (self.templates.filling, cx.vram.tiles.generation());
        let animation = self.animations.open(sprite.id, cx.pack, cx.cache);
        let parts = &mut self.templates.parts;
        let (template, validity) = match split(cx, sprite, animation, None, parts) {
            Split::One(template) => {
                cx.oam.place_tall(&template, cx.on_screen(sprite.at), false);
                // The assembly cannot keep a box from wrapping round the screen.
                if template.may_wrap() {
                    return;
                }
                (template, Validity::of(template.entry, cx))
            }
            Split::Cached => {
                let end = parts.len() as u8;
                (OamTemplate::BLANK, Validity::Parts { start, end, filling, generation })
            }
            Split::Uncached => return parts.truncate(start.into()),
        };
        self.templates.insert(row, *key, template, validity, &cx.vram.versions);
        if cx.vram.tiles.slot(template.entry.slot()).is_reserved {
            // It must come back to the budget before it shows.
            self.templates.table[row].version = cx.vram.versions.vram.wrapping_sub(1);
        }
    }
}

#[inline(always)]
fn load_and_refresh(cx: &mut DrawContext<'_>, cached: &mut CachedSprite) -> bool {
    Overlay::Draw.load();
    refresh(cx, cached)
}
